//! The hosts of tests/hostile, for libFuzzer. `make test-fuzz` runs them.

#[path = "../../tests/hostile/api.rs"]
pub mod api;
#[path = "../../tests/hostile/calls/mod.rs"]
pub mod calls;
#[path = "../../tests/hostile/packets.rs"]
pub mod packets;
#[path = "../../tests/hostile/readers.rs"]
pub mod readers;
#[path = "../../tests/hostile/samples.rs"]
pub mod samples;
