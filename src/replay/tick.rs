//! One tick of a recording, as plain data that is used again for each tick.

use std::sync::Arc;

use crate::commands::CommandLog;

/// The state's folded hashes through one tick.
#[derive(Default)]
pub(crate) struct Hashes {
    /// Before the first system, if each system is hashed.
    pub(crate) start: Option<u32>,
    /// After each system. A recording keeps only the changes.
    pub(crate) systems: Vec<(Arc<str>, u32)>,
    /// After the systems and the timers.
    pub(crate) end: Option<u32>,
}

impl Hashes {
    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.start, self.end) = (None, None);
        self.systems.clear();
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.start, self.end) = (other.start, other.end);
        self.systems.clone_from(&other.systems);
    }

    /// The places in `systems` of those that changed the state.
    pub(super) fn changes(&self) -> impl Iterator<Item = usize> {
        let before = |place: usize| place.checked_sub(1).map(|place| self.systems[place].1).or(self.start);
        (0..self.systems.len()).filter(move |&place| before(place) != Some(self.systems[place].1))
    }
}

/// Shortens a hash to the 32 bits that the file stores. The bits are mixed first, so that a weak hash such as a counter
/// still shows every change.
#[inline]
pub(crate) fn fold_hash(hash: u64) -> u32 {
    ((hash ^ (hash >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

#[derive(Default)]
pub(crate) struct TickRecord {
    pub(crate) tick: u64,
    /// Whether `set_tick` was called since the tick before.
    pub(crate) jumped: bool,
    pub(crate) fixed_dt: f64,
    pub(crate) log: CommandLog,
    pub(crate) hashes: Hashes,
    /// Under a rollback, each player's input in turn.
    pub(crate) inputs: Vec<u8>,
}
