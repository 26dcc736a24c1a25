//! Holds the Rust API to every release. Most of the test is that the frozen modules compile.
#![cfg(feature = "saves")]

mod host;

// `make freeze` adds a module here.
#[allow(warnings, clippy::all)]
#[rustfmt::skip]
#[path = "."]
mod frozen {
    #[path = "0.1.0/api.rs"] mod v0_1_0;
    #[path = "0.2.0/api.rs"] mod v0_2_0;
}
