//! Hosts that misuse the C ABI in every way that it promises to survive. docs/testing.md describes them.
//!
//! Every `unsafe` block here calls an export or reads what one shows, under the contract at the top of the header.
#![cfg(feature = "saves")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod api;
mod calls;
#[path = "../support/counting.rs"]
mod counting;
mod damage;
mod faults;
mod harness;
mod model;
mod packets;
mod races;
mod readers;
mod samples;
mod sequences;
mod soak;
