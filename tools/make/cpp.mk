# The C++ layer: `make test-cpp`, `make bench-cpp`, `make run EXAMPLE=cpp` and `make run EXAMPLE=duel`.
CXXFLAGS ?= -O2 -g
CPP_HEADERS := include/aura.h $(shell find bindings/cpp/include -name '*.hpp')
CPP_PROGRAM = $(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS) -Iinclude -Ibindings/cpp/include -Ibenches $< $(STATIC_LIB) \
	$(SYSTEM_LIBS) -o $@

TESTS += test-cpp test-duel
BENCHES += bench-cpp
OTHER_EXAMPLES += cpp duel
.PHONY: test-cpp test-duel bench-cpp

test-cpp: $(STATIC_LIB)
	$(WITH) $@ g++ clang doctest -- bindings/cpp/tests/run.sh $(BUILD)/cpp $(STATIC_LIB) $(SYSTEM_LIBS)

# The compiler may have to be fetched first, so the example is built inside $(WITH).
test-duel: $(STATIC_LIB)
	$(WITH) $@ g++ -- $(MAKE) --no-print-directory -o $(STATIC_LIB) run EXAMPLE=duel

bench-cpp: $(BUILD)/cpp/bench
	@$<

$(BUILD)/cpp/bench: bindings/cpp/bench.cpp benches/bench.h $(CPP_HEADERS) $(STATIC_LIB)
	@mkdir -p $(@D)
	@$(CPP_PROGRAM)

$(BUILD)/examples-c/cpp: bindings/cpp/example.cpp $(CPP_HEADERS) $(STATIC_LIB)
	@mkdir -p $(@D)
	@$(CPP_PROGRAM)

$(BUILD)/examples-c/duel: bindings/cpp/duel.cpp $(CPP_HEADERS) $(STATIC_LIB)
	@mkdir -p $(@D)
	@$(CPP_PROGRAM)
