# Calls the optimised library with floating-point traps on. A debug build would miss what the optimiser reorders.
TESTS += test-float-traps
.PHONY: test-float-traps

test-float-traps: $(BUILD)/tests/float_traps/cases
	@tests/float_traps/run.sh $<

$(BUILD)/tests/float_traps/cases: tests/float_traps/game.h
