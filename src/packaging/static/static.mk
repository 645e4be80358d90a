# `make static` builds $(BUILD)/static-ARCH/tdcheck, which needs no file of the machine that it runs on.
# ARCH is x86_64 or aarch64. LIBICONV names a libiconv.a of your own, in place of conda-forge's.
HOST_ARCH := $(shell uname -m)
ARCH := $(HOST_ARCH)
STATIC_BUILD = $(BUILD)/static-$(ARCH)
STATIC_CC = $(ARCH)-linux-gnu-gcc
STATIC_ROOT = $(STATIC_BUILD)/root
FETCHED_LIBICONV = $(STATIC_BUILD)/libiconv/lib/libiconv.a
LIBICONV ?= $(FETCHED_LIBICONV)
STATIC_LIBRARIES := pcre2-8 jansson archive utf8proc expat z lzma zstd lz4 xxhash bz2 nettle m
STATIC_CPPFLAGS = -DWITHOUT_LOCALE_FILES -DLINKS_LIBRARIES -isystem $(STATIC_ROOT)/usr/include \
	-isystem $(STATIC_ROOT)/usr/include/$(ARCH)-linux-gnu
STATIC_LDFLAGS = -static -s -Wl,--gc-sections -L$(STATIC_ROOT)/usr/lib/$(ARCH)-linux-gnu
STATIC_MAKE = $(MAKE) BUILD=$(STATIC_BUILD) CC='$(STATIC_CC)' LIBRARIES= CHECK_LIBS='-lcheck -lsubunit' \
	CPPFLAGS='$(STATIC_CPPFLAGS)' LDFLAGS='$(STATIC_LDFLAGS)' LDLIBS='$(STATIC_LIBRARIES:%=-l%) $(LIBICONV)' \
	EXTRA_OBJECTS=$(STATIC_BUILD)/src/packaging/static/iconv.o

.PHONY: static
static: $(STATIC_ROOT)/fetched $(LIBICONV) | $(BUILD)/libraries-found
	+$(STATIC_MAKE) all

$(STATIC_ROOT)/fetched: src/packaging/static/fetch.sh
	@command -v $(STATIC_CC) >/dev/null || \
		{ echo '$(STATIC_CC) is missing. For AArch64, run `sh src/packaging/setup.sh aarch64`.' >&2; exit 1; }
	sh $< $(subst aarch64,arm64,$(subst x86_64,amd64,$(ARCH))) $(@D)
	@touch $@

$(FETCHED_LIBICONV): src/packaging/static/fetch-libiconv.sh
	sh $< $(ARCH) $(STATIC_BUILD)/libiconv
