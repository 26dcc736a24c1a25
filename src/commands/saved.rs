//! A copy of the commands that wait, for a rewind to put back.

use std::ops::Range;

use super::Command;
use crate::base::{Result, memory};

struct Entry {
    number: u64,
    player: Option<u32>,
    kind: u32,
    tick: u64,
    payload: Range<usize>,
}

/// Its buffers are reused from one save to the next.
#[derive(Default)]
pub(crate) struct SavedCommands {
    entries: Vec<Entry>,
    bytes: Vec<u8>,
    /// Which version of the buffer's contents this is. 0 matches none.
    pub(super) version: u64,
}

impl SavedCommands {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Replaces the copy with these commands, each of which comes with its place in push order.
    pub(super) fn fill<'a>(&mut self, commands: impl Iterator<Item = (u64, Command<'a>)>) -> Result {
        self.entries.clear();
        self.bytes.clear();
        commands.into_iter().try_for_each(|(number, command)| self.add(number, &command))?;
        self.entries.sort_unstable_by_key(|entry| entry.number);
        Ok(())
    }

    pub(crate) fn push(&mut self, command: &Command<'_>) -> Result {
        self.add(0, command)
    }

    fn add(&mut self, number: u64, &Command { kind, tick, payload, player }: &Command<'_>) -> Result {
        let (what, start) = ("a copy of the pending commands", self.bytes.len());
        memory::reserve(&mut self.bytes, payload.len(), what)?;
        self.bytes.extend_from_slice(payload);
        memory::push(&mut self.entries, Entry { number, player, kind, tick, payload: start..self.bytes.len() }, what)
    }

    /// In push order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Command<'_>> {
        self.entries.iter().map(|&Entry { player, kind, tick, ref payload, .. }| Command {
            kind,
            tick,
            payload: &self.bytes[payload.clone()],
            player,
        })
    }
}
