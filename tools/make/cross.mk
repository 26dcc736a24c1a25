# Other platforms and the oldest Rust. These take minutes and large tools, so `make test` leaves them out.
MINIMUM_RUST := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
CHECK_MINIMUM := cargo check --quiet --locked --lib --target-dir $(CARGO_TARGET_DIR)/cross/minimum

LINTS += lint-workflows
.PHONY: test-cross test-windows test-arm64 test-targets test-minimum-rust lint-workflows

test-cross: test-minimum-rust test-windows test-arm64 test-targets

test-windows:
	$(WITH) $@ cmake $(TOOLS_win-x64) wine -- tests/cross/run.sh win-x64

test-arm64:
	$(WITH) $@ cmake $(TOOLS_linux-arm64) qemu -- tests/cross/run.sh linux-arm64

test-targets:
	$(WITH) $@ rust-targets gcc-aarch64 -- tests/cross/build.sh

test-minimum-rust:
	$(WITH) $@ rust-$(MINIMUM_RUST) -- sh -c '$(CHECK_MINIMUM) && $(CHECK_MINIMUM) --no-default-features'

lint-workflows:
	$(WITH) $@ actionlint shellcheck -- actionlint $(wildcard .github/workflows/*.yml)
