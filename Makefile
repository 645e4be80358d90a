# `make` builds build/tdcheck. The README lists the other targets.
VERSION := 0.2.0
BUILD ?= build
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
LIBRARIES := libpcre2-8 jansson libarchive zlib libutf8proc expat

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wformat=2
OWN_CPPFLAGS = -std=c11 -D_GNU_SOURCE -DTDCHECK_VERSION='"$(VERSION)"' -Iinclude -I$(BUILD) \
	$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null)
# Only the tests link libarchive, zlib and Expat. The program loads each when a file needs it.
LDLIBS ?= -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm -ldl
COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread

# files_under FOLDERS,PATTERNS: at any depth.
files_under = $(sort $(foreach entry,$(wildcard $(1:=/*)),$(filter $(2),$(entry)) $(call files_under,$(entry),$(2))))

SOURCES := $(filter-out src/packaging/%,$(call files_under,src parsers,%.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/laid_out.o $(EXTRA_OBJECTS)
LIBRARY_OBJECTS := $(filter-out $(BUILD)/src/cli/main.o,$(OBJECTS))
RULE_FILES := $(call files_under,rules,%.json)
WORDING_ASSETS := $(filter rules/en/% rules/zh/%,$(RULE_FILES))
NAME_FILES := $(filter rules/measure/activities/%,$(RULE_FILES))
TABLES := chips events names rows
JSON_ASSETS := $(filter-out $(WORDING_ASSETS) $(NAME_FILES) $(TABLES:%=rules/measure/%.json),$(RULE_FILES)) rules/measure/activities/waits.json
ASSETS := $(JSON_ASSETS) $(filter-out src/packaging/%,$(call files_under,src,%.sh %.awk %.html %.css %.js))

.PHONY: all clean
all: $(BUILD)/tdcheck

$(BUILD)/tdcheck: $(OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c $(BUILD)/version-$(VERSION) | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/version-$(VERSION):
	@mkdir -p $(@D) && touch $@

# Names what is missing, before a compiler fails on its header.
require = @for library in $(1); do $(PKG_CONFIG) --exists $$library 2>/dev/null || missing="$$missing $$library"; done; \
	[ -z "$$missing" ] || { echo "$(PKG_CONFIG) is missing, or does not find:$$missing." \
	'Run `sh src/packaging/setup.sh`, which installs or names the packages.' >&2; exit 1; }; mkdir -p $(@D) && touch $@
$(BUILD)/libraries-found:
	$(call require,$(LIBRARIES))
$(BUILD)/check-found:
	$(call require,$(if $(LIBRARIES),check))

# Link-time optimisation loses the symbols of its assembly.
$(BUILD)/src/base/assets.o: override CFLAGS += -fno-lto
$(BUILD)/src/base/assets.o: $(BUILD)/assets.inc
# A folder changes when a file leaves it.
$(BUILD)/assets.inc: $(ASSETS) $(sort $(dir $(ASSETS)))
	@mkdir -p $(@D)
	@for path in $(ASSETS); do echo "ASSET(asset_$$(echo $$path | tr -c 'a-z0-9\n' _), \"$$path\")"; done >$@

clean:
	rm -rf $(BUILD)

-include $(wildcard $(OBJECTS:.o=.d) $(BUILD)/tests/*/*.d)
include src/packaging/packaging.mk tests/tests.mk
$(UNIT_OBJECTS): | $(BUILD)/check-found
