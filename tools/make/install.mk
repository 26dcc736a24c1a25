TESTS += test-install
.PHONY: test-install

# CASES picks some of them: make test-install CASES="pkg_config unload"
test-install: native-host library
	$(WITH) $@ cmake pkg-config g++ valgrind $(TOOLS_$(HOST_RID)) -- tests/install/run.sh $(CASES)
