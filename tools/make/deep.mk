# Loom, sanitizers, fuzzers and a long run. These take an hour, so `make test` leaves them out.
DEEP := tests/hostile/deep.sh
FUZZERS := $(patsubst fuzz/targets/%.rs,test-fuzz-%,$(wildcard fuzz/targets/*.rs))

LINTS += lint-fuzz
.PHONY: test-deep test-loom test-asan test-tsan test-soak test-fuzz $(FUZZERS) fuzz-seeds lint-fuzz

test-deep: test-loom test-asan test-tsan test-soak test-fuzz test-semver
test-fuzz: $(FUZZERS)

test-loom:
	$(CARGO) run --quiet --manifest-path tests/loom/Cargo.toml --target-dir $(CARGO_TARGET_DIR)/deep/loom

test-asan:
	$(WITH) $@ clang -- $(DEEP) asan

test-tsan:
	$(WITH) $@ rust-src -- $(DEEP) tsan

test-soak:
	$(DEEP) soak

fuzz-seeds:
	AURA_CORPUS=$(CURDIR)/fuzz/corpus $(CARGO) test --quiet --test hostile -- seeds --ignored

$(FUZZERS): test-fuzz-%: fuzz-seeds
	$(WITH) $@ g++ cargo-fuzz -- $(DEEP) fuzz $*

lint-fuzz:
	$(CARGO) fmt --manifest-path fuzz/Cargo.toml --check
	$(CARGO) fmt --manifest-path tests/loom/Cargo.toml --check
