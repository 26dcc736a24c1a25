//! The constants of the file format. docs/replay-format.md has the layout, which every later version must still read.

use super::layout::RollbackLayout;

pub(super) const MAGIC: &[u8; 8] = b"AURAPLAY";
/// The newest version, which a scheduler with a rollback writes. One with none writes version 1.
pub(super) const VERSION: u32 = 2;
/// The most metadata in a recording.
pub(crate) const METADATA_BYTES: usize = 16 << 20;
/// The largest recording that is copied from a host's bytes. A file may be any size.
pub(crate) const BYTES_IN_MEMORY: usize = 1 << 30;
/// The largest record.
pub(super) const RECORD_BYTES: usize = 512 << 20;
/// How many system names a writer or a reader remembers at once.
pub(super) const NAME_SLOTS: usize = 1 << 16;

/// The low three bits of an item's first number.
pub(super) mod item {
    pub(crate) const COMMAND: u64 = 0;
    pub(crate) const SKIP: u64 = 1;
    pub(crate) const LATE: u64 = 2;
    pub(crate) const DISCARD: u64 = 3;
    pub(crate) const HASH: u64 = 4;
    pub(crate) const NAME: u64 = 5;
    pub(crate) const SET: u64 = 6;
    pub(crate) const END: u64 = 7;
}

/// The values of a SET item.
pub(super) mod set {
    pub(crate) const TICK: u64 = 0;
    pub(crate) const STEP: u64 = 1;
    pub(crate) const INPUTS: u64 = 2;
    pub(crate) const PLAYER: u64 = 3;
}

/// A recording's first record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) first_tick: u64,
    pub(crate) fixed_dt: f64,
    pub(crate) seed: u64,
    pub(crate) build: String,
    pub(crate) metadata: Vec<u8>,
    pub(crate) rollback: Option<RollbackLayout>,
}

impl Header {
    pub(super) fn version(&self) -> u32 {
        if self.rollback.is_some() { 2 } else { 1 }
    }
}
