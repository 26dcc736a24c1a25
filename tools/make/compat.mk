# A release's public APIs may only be added to. tests/compat/ keeps those of each release; `cargo test` checks Rust's.
TESTS += test-compat-c test-compat-csharp
.PHONY: test-compat test-compat-c test-compat-csharp test-semver freeze

test-compat: test-compat-c test-compat-csharp

test-compat-c: $(STATIC_LIB)
	@$(WITH) $@ g++ -- tests/compat/check.sh $(RELEASE)

test-compat-csharp: $(STATIC_LIB)
	$(WITH) $@ dotnet -- $(CSHARP) compat

# cargo-semver-checks takes many minutes to install, so `make test` leaves it out.
test-semver:
	$(WITH) $@ cargo-semver-checks -- tests/compat/semver.sh

# Part of making a release. Every check must really run, so a missing tool is a failure.
freeze: export CI = true
freeze: generate test-compat test-semver
	$(CARGO) test --quiet --test compat
	$(WITH) $@ clang dotnet python -- tools/freeze/freeze.sh
