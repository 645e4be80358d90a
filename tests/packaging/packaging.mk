.PHONY: ci-test install-test static-test aarch64-test

ci-test:
	sh tests/packaging/ci.sh

# Needs git, jq and bash-completion.
install-test: $(BUILD)/tdcheck
	bash tests/packaging/completion.sh $<
	+sh tests/packaging/install.sh $(VERSION) $<

# The unit tests, linked as the static binary is, and then that binary. Needs jq, zip, xz and zstd.
static-test: $(BUILD)/tdcheck static
	+$(STATIC_MAKE) unit-test
	sh tests/packaging/static.sh $< $(STATIC_BUILD)/tdcheck $(RUN)

aarch64-test: $(BUILD)/tdcheck
	$(MAKE) ARCH=aarch64 $(if $(filter aarch64,$(HOST_ARCH)),,RUN=qemu-aarch64) static-test
