# `make native` stages each platform's shared library in $(NATIVE)/RID/, and `make dist` packs them into dist/.
# A package adds its target to DISTS, and depends on `native`; a test depends on `native-host`.
NATIVE := build/native
HOST_RID := $(shell tools/rid.sh)
RIDS := $(sort $(HOST_RID) linux-arm64 win-x64)

# What building for each platform takes.
TOOLS_linux-arm64 := gcc-aarch64 rust-arm64 sysroot-linux-arm64
TOOLS_win-x64 := mingw rust-mingw
TOOLS_$(HOST_RID) := $(addprefix sysroot-,$(filter linux-x64 linux-arm64,$(HOST_RID)))

DISTS += dist-archives
.PHONY: dist dist-archives native native-host $(RIDS:%=native-%)

# The list is read once every makefile has added to it.
.SECONDEXPANSION:
dist: native $$(DISTS)

native: $(RIDS:%=native-%)
native-host: native-$(HOST_RID)

# A platform that is skipped has no folder, so that no package takes a stale library. This machine's can do
# without the old glibc.
$(RIDS:%=native-%): native-%:
	@rm -rf $(NATIVE)/$*
	$(WITH) $@ cmake $(TOOLS_$*) -- tools/native.sh $*
	@test $* != $(HOST_RID) || test -d $(NATIVE)/$* || $(WITH) $@ cmake -- tools/native.sh $*

dist-archives: native
	$(WITH) $@ cmake -- tools/archive.sh dist $(RIDS)
