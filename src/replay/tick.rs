//! One tick of a recording, as plain data that is used again for each tick.

use std::sync::Arc;

use crate::base::{Result, memory};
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
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.start, self.end) = (None, None);
        if !self.systems.is_empty() {
            self.systems.clear();
        }
    }

    /// Adds the hash after a system, if the tick is hashed by system.
    pub(crate) fn add_system(&mut self, name: &Arc<str>, hash: u32) -> Result {
        if self.start.is_some() {
            self.reserve_systems(1)?;
            self.systems.push((name.clone(), hash));
        }
        Ok(())
    }

    pub(crate) fn copy_from(&mut self, other: &Self) -> Result {
        (self.start, self.end) = (other.start, other.end);
        self.reserve_systems(other.systems.len().saturating_sub(self.systems.len()))?;
        self.systems.clone_from(&other.systems);
        Ok(())
    }

    /// If it fails, the tick is hashed at its end alone, because part of a list would blame the wrong system.
    fn reserve_systems(&mut self, more: usize) -> Result {
        memory::reserve(&mut self.systems, more, "a tick's hashes after each system").inspect_err(|_| {
            self.start = None;
            self.systems.clear();
        })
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
