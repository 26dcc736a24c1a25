//! The players' commands for each recent and coming tick. Like their inputs, they come back in every rerun.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use crate::base::{Error, Result, Status, memory};

/// What one player's commands may take up while they are kept.
const MOST_COMMANDS: usize = 1 << 16;
const MOST_BYTES: usize = 16 << 20;
/// The room made for a player's first command. Ten seconds of ordinary play fit in it, and so allocate nothing.
const FIRST_COMMANDS: usize = 1 << 10;
const FIRST_BYTES: usize = 128 << 10;

struct Entry {
    tick: u64,
    kind: u32,
    payload: Range<usize>,
}

#[derive(Default)]
struct OfPlayer {
    /// By tick, and then in the order they came.
    entries: VecDeque<Entry>,
    bytes: Vec<u8>,
    /// How many of those bytes still belong to an entry.
    used: usize,
    /// The buffer that `bytes` is compacted into.
    spare: Vec<u8>,
}

impl OfPlayer {
    fn make_room(&mut self, size: usize) -> Result {
        let what = "a player's commands";
        let more = if self.entries.capacity() == 0 { FIRST_COMMANDS } else { 1 };
        self.entries.try_reserve(more).map_err(|_| memory::out_of_memory(what))?;
        if self.bytes.capacity() - self.bytes.len() >= size {
            return Ok(());
        }
        let capacity = (2 * (self.used + size)).max(FIRST_BYTES);
        self.spare.clear();
        memory::reserve(&mut self.spare, capacity, what)?;
        for entry in &mut self.entries {
            let start = self.spare.len();
            self.spare.extend_from_slice(&self.bytes[entry.payload.clone()]);
            entry.payload = start..self.spare.len();
        }
        mem::swap(&mut self.bytes, &mut self.spare);
        self.spare.clear();
        // The next compaction then needs no allocation. If there is no memory now, that one tries again.
        memory::try_grow(&mut self.spare, capacity);
        Ok(())
    }

    fn first_from(&self, tick: u64) -> usize {
        self.entries.partition_point(|entry| entry.tick < tick)
    }

    /// Returns how many they were.
    fn forget(&mut self, entries: Range<usize>) -> usize {
        self.used -= self.entries.drain(entries.clone()).map(|entry| entry.payload.len()).sum::<usize>();
        entries.len()
    }
}

pub(crate) struct PlayerCommands {
    players: Vec<OfPlayer>,
    /// How many commands they have in all. Most ticks find none.
    count: usize,
}

impl PlayerCommands {
    pub(super) fn new(players: u32) -> Self {
        Self { players: (0..players).map(|_| OfPlayer::default()).collect(), count: 0 }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn add(&mut self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result {
        let own = &mut self.players[player as usize];
        if own.entries.len() == MOST_COMMANDS || own.used + payload.len() > MOST_BYTES {
            let message = format!(
                "player {player} is at the limit of {MOST_COMMANDS} commands, or 16 MiB of them, in ten seconds"
            );
            return Err(Error::new(Status::LIMIT, message));
        }
        own.make_room(payload.len())?;
        let start = own.bytes.len();
        own.bytes.extend_from_slice(payload);
        own.used += payload.len();
        own.entries.insert(own.first_from(tick + 1), Entry { tick, kind, payload: start..own.bytes.len() });
        self.count += 1;
        Ok(())
    }

    /// One player's commands for a tick, as kind and payload.
    pub(crate) fn of(&self, player: u32, tick: u64) -> impl Iterator<Item = (u32, &[u8])> {
        let own = &self.players[player as usize];
        let entries = own.entries.range(own.first_from(tick)..).take_while(move |entry| entry.tick == tick);
        entries.map(|entry| (entry.kind, &own.bytes[entry.payload.clone()]))
    }

    pub(crate) fn nth(&self, player: u32, tick: u64, index: usize) -> Option<(u32, &[u8])> {
        let own = &self.players[player as usize];
        let entry = own.entries.get(own.first_from(tick) + index).filter(|entry| entry.tick == tick)?;
        Some((entry.kind, &own.bytes[entry.payload.clone()]))
    }

    /// All the commands for a tick, as player, kind and payload, in the order that the tick takes them.
    #[inline]
    pub(super) fn of_tick(&self, tick: u64) -> impl Iterator<Item = (u32, u32, &[u8])> {
        let players = (0..).zip(&self.players).filter(|(_, own)| !own.entries.is_empty());
        players.flat_map(move |(player, _)| self.of(player, tick).map(move |(kind, payload)| (player, kind, payload)))
    }

    pub(super) fn forget_before(&mut self, tick: u64) {
        for own in self.players.iter_mut().filter(|own| own.entries.front().is_some_and(|first| first.tick < tick)) {
            self.count -= own.forget(0..own.first_from(tick));
        }
    }

    /// Returns the first tick that has lost a command.
    pub(super) fn forget_from(&mut self, player: u32, tick: u64) -> Option<u64> {
        let own = &mut self.players[player as usize];
        let first = own.first_from(tick);
        let lost = own.entries.get(first).map(|entry| entry.tick);
        self.count -= own.forget(first..own.entries.len());
        lost
    }
}
