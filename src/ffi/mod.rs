//! The C ABI: one file per noun, and no policy. `include/aura.h` is generated from it. Not a Rust API.
//!
//! Every export relies on one contract, stated at the top of the header: a pointer that is not a handle is NULL or
//! valid for its type and size, and a callback can be called with its `user` until `release`.
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

#[macro_use]
mod boundary;
pub mod common;

// The header follows this order.
pub mod schedule;

pub mod rollback;

pub mod budget;

pub mod engine;
pub mod inspect;
#[cfg(feature = "saves")]
pub mod save;
pub mod services;

pub mod memory;
