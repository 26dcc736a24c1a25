//! What a recording keeps of the commands that one tick took.

use std::ops::Range;

use crate::base::memory::try_grow;

/// The most entries in a tick.
const MOST_ENTRIES: usize = 4_000_000;
const MOST_BYTES: usize = 512 << 20;

/// Something that came from outside the simulation.
#[derive(Clone)]
pub(crate) enum LogEntry {
    /// A command was taken. `payload` is its place in the log's bytes.
    Command { kind: u32, due: u64, payload: Range<usize> },
    /// The simulation's own commands with these numbers were removed, but not by a tick.
    Discard { first: u64, last: u64 },
    /// Under a rollback, the commands that follow are this player's.
    Player(u32),
}

/// A tick's entries, each with its turn. A turn is one look by `take` for the next due command, whether or not it finds
/// any.
#[derive(Default)]
pub(crate) struct CommandLog {
    pub(crate) entries: Vec<(u64, LogEntry)>,
    pub(crate) bytes: Vec<u8>,
    /// Why an entry was left out, if one was. The log is then of no use.
    pub(crate) overflow: Option<Overflow>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overflow {
    /// The tick has more entries or bytes than the format allows.
    Limit,
    Memory,
}

impl CommandLog {
    /// Empties it, and frees the extra memory that an unusually large tick needed.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.entries.shrink_to(1 << 16);
        self.bytes.clear();
        self.bytes.shrink_to(4 << 20);
        self.overflow = None;
    }

    #[inline]
    pub(crate) fn add_command(&mut self, turn: u64, kind: u32, due: u64, payload: &[u8]) {
        let place = self.bytes.len()..self.bytes.len() + payload.len();
        if place.end > MOST_BYTES {
            self.overflow = Some(Overflow::Limit);
        } else if self.overflow.is_none() && !try_grow(&mut self.bytes, payload.len()) {
            self.overflow = Some(Overflow::Memory);
        }
        self.add(turn, LogEntry::Command { kind, due, payload: place });
        if self.overflow.is_none() {
            self.bytes.extend_from_slice(payload);
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, turn: u64, entry: LogEntry) {
        if self.overflow.is_some() {
            return;
        }
        if self.entries.len() == MOST_ENTRIES {
            self.overflow = Some(Overflow::Limit);
        } else if try_grow(&mut self.entries, 1) {
            self.entries.push((turn, entry));
        } else {
            self.overflow = Some(Overflow::Memory);
        }
    }

    /// Counts the commands among the entries from `first` on.
    pub(crate) fn commands_from(&self, first: usize) -> u64 {
        self.entries[first..].iter().filter(|(_, entry)| matches!(entry, LogEntry::Command { .. })).count() as u64
    }
}
