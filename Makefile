# `make run`, `make test`, `make bench`, `make lint`. Each area adds its own targets in tools/make/.

CARGO ?= cargo
CARGO_TARGET_DIR ?= target
EXAMPLE ?= simulation
BUILD := build
RELEASE := $(CARGO_TARGET_DIR)/release
STATIC_LIB := $(RELEASE)/libaura.a
SYSTEM_LIBS := -lpthread -ldl -lm
WARNINGS := -Wall -Wextra -pedantic -Werror
CFLAGS ?= -O2 -g

EXAMPLES := $(patsubst examples-c/%.c,%,$(wildcard examples-c/*.c))
C_BENCHES := $(patsubst benches/%.c,bench-%,$(wildcard benches/*.c))

# The targets that `test`, `bench` and `lint` run.
TESTS := test-rust test-examples test-readme test-guides
BENCHES := $(C_BENCHES)
LINTS := lint-rust

.DEFAULT_GOAL := run
include $(sort $(wildcard tools/make/*.mk))

.PHONY: run library test bench lint check-dotnet check-native generate clean test-rust test-examples test-readme test-guides lint-rust FORCE
.NOTPARALLEL:
.SECONDARY:

ifneq ($(filter $(EXAMPLE),$(EXAMPLES) $(OTHER_EXAMPLES)),)
run: $(BUILD)/examples-c/$(EXAMPLE)
	@$< $(ARGS)
else
run:
	$(error there is no example '$(EXAMPLE)'; choose from: $(sort $(EXAMPLES) $(OTHER_EXAMPLES)))
endif

library: $(STATIC_LIB)
bench: $(BENCHES)
lint: $(LINTS)

# Most checks use one core, so two halves run side by side. Those that use .NET share build folders, so they stay
# together. The slow test of installation joins them, to make the halves about equal.
test: library
	@MAKE=$(MAKE) tools/side-by-side.sh check-native check-dotnet

CHECKS := $(if $(WITH_LINT),$(LINTS)) $(TESTS)
DOTNET_CHECKS := $(filter %-csharp %-packages test-install,$(CHECKS))
check-dotnet: $(DOTNET_CHECKS)
check-native: $(filter-out $(DOTNET_CHECKS),$(CHECKS))

$(STATIC_LIB): FORCE
	@$(CARGO) build --release --quiet --features allocator

# Any one-file C program: an example, a benchmark or a test.
$(BUILD)/%: %.c $(STATIC_LIB) $(wildcard include/*.h examples-c/*.h benches/*.h tests/c/*.h)
	@mkdir -p $(@D)
	@$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -Iinclude $< $(STATIC_LIB) $(SYSTEM_LIBS) -o $@

test-rust:
	$(CARGO) test

# An example checks its own results, and exits non-zero if they are wrong.
test-examples: $(addprefix $(BUILD)/examples-c/,$(EXAMPLES))
	@for example in $^; do echo "running $$example"; $$example >/dev/null || exit 1; done

test-readme: $(STATIC_LIB)
	tests/readme.sh

test-guides: $(STATIC_LIB)
	$(WITH) $@ g++ pkg-config taskflow tbb -- tests/guides.sh

$(C_BENCHES): bench-%: $(BUILD)/benches/%
	@$<

lint-rust:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets -- -D warnings
	$(CARGO) clippy --no-default-features --features allocator -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --no-deps --quiet

generate:
	@$(CARGO) run --quiet -p aura-generate

clean:
	rm -rf $(BUILD) dist
	$(CARGO) clean
