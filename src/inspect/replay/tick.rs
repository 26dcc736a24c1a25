//! One tick of a recording, as plain data that is used again for each tick.

use std::ops::Range;
use std::sync::Arc;

use super::RECORD_BYTES;
use crate::base::memory::try_grow;

/// The most cues in a tick.
const MOST_CUES: usize = 4_000_000;

/// Something that came from outside the simulation.
#[derive(Clone)]
pub(crate) enum Cue {
    /// A command was taken. `payload` is its place in the script's bytes.
    Command { kind: u32, due: u64, payload: Range<usize> },
    /// The simulation's own commands with these numbers were removed, but not by a tick.
    Discard { first: u64, last: u64 },
}

/// A tick's cues, each with its turn. A turn is one look for the next due command, whether or not it finds any.
#[derive(Default)]
pub(crate) struct Script {
    pub(crate) cues: Vec<(u64, Cue)>,
    pub(crate) bytes: Vec<u8>,
    /// Why a cue was left out, if one was. The script is then of no use.
    pub(super) overflow: Option<Overflow>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overflow {
    /// The tick has more cues or bytes than the format allows.
    Limit,
    Memory,
}

impl Script {
    /// Empties it, and frees the extra memory that an unusually large tick needed.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.cues.clear();
        self.cues.shrink_to(1 << 16);
        self.bytes.clear();
        self.bytes.shrink_to(4 << 20);
        self.overflow = None;
    }

    #[inline]
    pub(crate) fn add_command(&mut self, turn: u64, kind: u32, due: u64, payload: &[u8]) {
        let place = self.bytes.len()..self.bytes.len() + payload.len();
        if place.end > RECORD_BYTES {
            self.overflow = Some(Overflow::Limit);
        } else if self.overflow.is_none() && !try_grow(&mut self.bytes, payload.len()) {
            self.overflow = Some(Overflow::Memory);
        }
        self.add(turn, Cue::Command { kind, due, payload: place });
        if self.overflow.is_none() {
            self.bytes.extend_from_slice(payload);
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, turn: u64, cue: Cue) {
        if self.overflow.is_some() {
            return;
        }
        if self.cues.len() == MOST_CUES {
            self.overflow = Some(Overflow::Limit);
        } else if try_grow(&mut self.cues, 1) {
            self.cues.push((turn, cue));
        } else {
            self.overflow = Some(Overflow::Memory);
        }
    }

    /// Counts the commands among the cues from `first` on.
    pub(crate) fn commands_from(&self, first: usize) -> u64 {
        self.cues[first..].iter().filter(|(_, cue)| matches!(cue, Cue::Command { .. })).count() as u64
    }
}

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
    pub(crate) script: Script,
    pub(crate) hashes: Hashes,
}
