# `make bench-peers` measures Aura beside other libraries; ARGS picks groups, as in ARGS="frames events".
# It and `lint-peers` compile Bevy and flecs, so `make bench` and `make lint` leave them out.
LINTS += lint-peers-format
.PHONY: bench-peers lint-peers lint-peers-format

PEERS_CRATE := --manifest-path benches/peers/Cargo.toml
PEERS_CARGO = $(WITH) $@ g++ pkg-config entt sdl3 taskflow -- env AURA_LIB_DIR=$(abspath $(BUILD)/prefix/$(HOST_RID)/lib) $(CARGO)

# It measures the library that ships.
bench-peers: native-host
	@$(PEERS_CARGO) run --quiet --release --locked $(PEERS_CRATE) -- $(ARGS)

lint-peers: lint-peers-format native-host
	$(PEERS_CARGO) clippy --release --locked $(PEERS_CRATE) -- -D warnings

lint-peers-format:
	$(CARGO) fmt --check $(PEERS_CRATE)
