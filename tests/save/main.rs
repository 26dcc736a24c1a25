//! Saves, through the Rust API.
#![cfg(feature = "saves")]

mod container;
#[path = "../support/counting.rs"]
mod counting;
mod crashes;
mod files;
mod json;
mod kept;
mod memory;
mod migrations;
mod odd_files;
mod schema;
mod slots;

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use aura::save::Slot;
use aura::{Result, Status};
use tempfile::TempDir;

#[track_caller]
fn refused<T: Debug>(result: Result<T>, status: Status, part: &str) {
    let error = result.unwrap_err();
    assert!(error.status() == status && error.message().contains(part), "{}: {error}", error.status());
}

fn slot(version: u32, json: &str) -> Slot {
    let mut slot = Slot::new("slot").unwrap();
    slot.set_version(version);
    slot.set_json(json).unwrap();
    slot
}

/// A folder, and the path of a save in it.
fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sav");
    (folder, path)
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// What a later release might write: a sound preamble, and then anything.
fn newer_container() -> Vec<u8> {
    let preamble = b"AURASAVE\x02\0\0\0";
    [&preamble[..], &crc32fast::hash(preamble).to_le_bytes(), b"new"].concat()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
