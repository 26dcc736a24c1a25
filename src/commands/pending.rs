//! The commands that wait, arranged so that taking a tick's never looks at a later tick's.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::mem;
use std::ops::RangeInclusive;

use super::outgoing::Outgoing;
use super::payload::{Payload, Pool};
use super::recorder::{Caller, CommandRecorder};
use super::{Command, SavedCommands};
use crate::base::limits::{PENDING_PAYLOAD_BYTES, check_room};
use crate::base::memory::{self, out_of_memory};
use crate::base::{Error, Result, Status};

pub(super) struct Stored {
    /// Its place in push order, from 1.
    number: u64,
    /// Its place among the simulation's own commands in a recording, or 0.
    own: u64,
    pub(super) tick: u64,
    pub(super) kind: u32,
    pub(super) payload: Payload,
    /// Whether it was pushed from outside the simulation.
    is_live: bool,
    /// Under a rollback, whose it is.
    player: Option<u32>,
}

impl Stored {
    pub(super) fn command(&self) -> Command<'_> {
        Command { kind: self.kind, tick: self.tick, payload: self.payload.bytes(), player: self.player }
    }

    /// Its number as one of the simulation's own, if it is one and came after the command numbered `before`.
    pub(super) fn own_since(&self, before: u64) -> Option<u64> {
        (self.own != 0 && self.number > before).then_some(self.own)
    }
}

/// A command in a heap whose top has the lowest key.
struct Ranked(u64, Stored);

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Ranked {}

#[derive(Default)]
pub(super) struct Pending {
    /// Under a rollback, the players' commands of the ticks that have begun. They are taken ahead of all others.
    from_players: VecDeque<Stored>,
    /// From `push`. Both ticks and numbers rise.
    soon: VecDeque<Stored>,
    /// From `push_at`, pushed in tick order, as a replay's are. Both ticks and numbers rise.
    ahead: VecDeque<Stored>,
    /// The rest from `push_at`, by tick.
    scattered: BinaryHeap<Ranked>,
    /// Those of `scattered` that a `take` has found due, by number.
    due: BinaryHeap<Ranked>,
    /// From `push_keyed`, as key, kind and payload, until the next tick begins.
    keyed: Vec<(u64, u32, Payload)>,
    /// The commands in `soon` up to this number are due at this tick, whatever they were stamped with.
    restamped: (u64, u64),
    pub(super) pool: Pool,
    pushed: u64,
    bytes: usize,
    closed: bool,
    /// Names what waits now, so that a save can skip an unchanged buffer. It is 0 after a change.
    version: u64,
    versions: u64,
    /// There under a rollback.
    pub(super) outgoing: Option<Box<Outgoing>>,
    /// There during a recording or a playback.
    pub(super) recorder: Option<Box<CommandRecorder>>,
}

impl Pending {
    pub(super) fn len(&self) -> usize {
        self.soon.len()
            + self.ahead.len()
            + self.scattered.len()
            + self.due.len()
            + self.keyed.len()
            + self.from_players.len()
    }

    /// The last command's number.
    pub(super) fn newest(&self) -> u64 {
        self.pushed
    }

    pub(super) fn push_soon(&mut self, caller: Caller, tick: u64, kind: u32, payload: &[u8]) -> Result {
        self.soon.try_reserve(1).map_err(|_| out_of_memory("the command"))?;
        let payload = self.copy(payload)?;
        let stored = self.number(caller, tick, kind, payload);
        self.soon.push_back(stored);
        Ok(())
    }

    pub(super) fn push_at(&mut self, caller: Caller, tick: u64, kind: u32, payload: &[u8]) -> Result {
        let in_order = self.ahead.back().is_none_or(|last| last.tick <= tick);
        let room = if in_order { self.ahead.try_reserve(1) } else { self.scattered.try_reserve(1) };
        room.map_err(|_| out_of_memory("the command"))?;
        let payload = self.copy(payload)?;
        let stored = self.number(caller, tick, kind, payload);
        if in_order {
            self.ahead.push_back(stored);
        } else {
            self.scattered.push(Ranked(tick, stored));
        }
        Ok(())
    }

    pub(super) fn push_keyed(&mut self, key: u64, kind: u32, payload: &[u8]) -> Result {
        memory::reserve(&mut self.keyed, 1, "the command")?;
        let payload = self.copy(payload)?;
        self.keyed.push((key, kind, payload));
        Ok(())
    }

    /// Equal keys are sorted by content, so that the order never depends on which thread came first.
    pub(super) fn queue_keyed(&mut self, tick: u64) {
        let mut keyed = mem::take(&mut self.keyed);
        keyed.sort_unstable_by(|a, b| (a.0, a.1, a.2.bytes()).cmp(&(b.0, b.1, b.2.bytes())));
        for (_, kind, payload) in keyed.drain(..) {
            let stored = self.number(Caller::Simulation, tick, kind, payload);
            self.soon.push_back(stored);
        }
        self.keyed = keyed;
    }

    /// Checks the limits, and copies the payload of a new command.
    fn copy(&mut self, payload: &[u8]) -> Result<Payload> {
        if self.closed {
            return Err(Error::disposed("command buffer"));
        }
        check_room("pending commands", self.len())?;
        if self.bytes + payload.len() > PENDING_PAYLOAD_BYTES {
            let message = format!("pending payloads would pass the limit of {PENDING_PAYLOAD_BYTES} bytes; take some");
            return Err(Error::new(Status::LIMIT, message));
        }
        let copy = self.pool.copy(payload)?;
        self.bytes += payload.len();
        Ok(copy)
    }

    /// Gives a command its place in push order.
    fn number(&mut self, caller: Caller, tick: u64, kind: u32, payload: Payload) -> Stored {
        (self.pushed, self.version) = (self.pushed + 1, 0);
        let recorder = self.recorder.as_mut().filter(|_| caller == Caller::Simulation);
        let (own, is_live) = (recorder.map_or(0, |recorder| recorder.count_own()), caller == Caller::Live);
        Stored { number: self.pushed, own, tick, kind, payload, is_live, player: None }
    }

    /// A recorded command, which is shown without ever having waited.
    pub(super) fn recorded(&mut self, tick: u64, kind: u32, payload: &[u8]) -> Result<Stored> {
        Ok(Stored { number: 0, own: 0, tick, kind, payload: self.pool.copy(payload)?, is_live: true, player: None })
    }

    /// What a `take` shows next: as `pop`, but by way of the recorder if there is one.
    #[inline]
    pub(super) fn next(&mut self, tick: u64, newest: u64) -> Option<Stored> {
        if self.recorder.is_none() {
            return self.pop(tick, newest);
        }
        self.with_recorder(|recorder, pending| recorder.next(pending, tick, newest))?
    }

    pub(super) fn with_recorder<R>(&mut self, call: impl FnOnce(&mut CommandRecorder, &mut Self) -> R) -> Option<R> {
        let mut recorder = self.recorder.take()?;
        let result = call(&mut recorder, self);
        self.recorder = Some(recorder);
        Some(result)
    }

    pub(super) fn discard_own(&mut self, numbers: RangeInclusive<u64>) {
        let mut stays = |stored: &Stored| {
            let goes = numbers.contains(&stored.own);
            self.bytes -= if goes { stored.payload.bytes().len() } else { 0 };
            !goes
        };
        for queue in [&mut self.soon, &mut self.ahead] {
            queue.retain(&mut stays);
        }
        for heap in [&mut self.scattered, &mut self.due] {
            heap.retain(|ranked| stays(&ranked.1));
        }
    }

    /// The first in push order that is due by `tick`, among those up to the number `newest`.
    pub(super) fn pop(&mut self, tick: u64, newest: u64) -> Option<Stored> {
        if self.from_players.front().is_some_and(|first| first.tick <= tick) {
            return self.from_players.pop_front().map(|stored| self.taken(stored));
        }
        while self.scattered.peek().is_some_and(|first| first.0 <= tick) {
            self.due.extend(self.scattered.pop().map(|Ranked(_, stored)| Ranked(stored.number, stored)));
        }
        // Left by a take for a later tick.
        while self.due.peek().is_some_and(|first| first.1.tick > tick) {
            self.scattered.extend(self.due.pop().map(|Ranked(_, stored)| Ranked(stored.tick, stored)));
        }
        if let Some(first) = self.soon.front_mut().filter(|first| first.number <= self.restamped.0) {
            first.tick = self.restamped.1;
        }
        let number = |first: Option<&Stored>| first.filter(|stored| stored.tick <= tick).map_or(u64::MAX, |s| s.number);
        let (soon, ahead) = (number(self.soon.front()), number(self.ahead.front()));
        let stored = match soon.min(ahead).min(number(self.due.peek().map(|first| &first.1))) {
            first if first > newest => None,
            first if first == soon => self.soon.pop_front(),
            first if first == ahead => self.ahead.pop_front(),
            _ => self.due.pop().map(|first| first.1),
        }?;
        Some(self.taken(stored))
    }

    fn taken(&mut self, stored: Stored) -> Stored {
        (self.bytes, self.version) = (self.bytes - stored.payload.bytes().len(), 0);
        stored
    }

    pub(super) fn recycle(&mut self, stored: Stored) {
        self.pool.recycle(stored.payload);
    }

    /// Makes the commands from `push` due at `tick`.
    pub(super) fn restamp(&mut self, tick: u64) {
        (self.restamped, self.version) = ((self.pushed, tick), 0);
    }

    pub(super) fn clear(&mut self) {
        let ranked = self.scattered.drain().chain(self.due.drain()).map(|ranked| ranked.1);
        self.soon
            .drain(..)
            .chain(self.ahead.drain(..))
            .chain(self.from_players.drain(..))
            .chain(ranked)
            .for_each(|stored| self.pool.recycle(stored.payload));
        self.keyed.drain(..).for_each(|(_, _, payload)| self.pool.recycle(payload));
        (self.bytes, self.version) = (0, 0);
    }

    pub(super) fn close(&mut self) {
        *self = Self { closed: true, ..Self::default() };
    }
}

/// Under a rollback, what waits here is part of the simulation's state.
impl Pending {
    /// Live input that waits for the next tick becomes the default player's, if there is one.
    pub(super) fn start_rollback(&mut self, default_player: Option<u32>) {
        let mut outgoing = Outgoing::new(default_player);
        let bytes = &mut self.bytes;
        self.soon.retain(|stored| {
            let moves = stored.is_live && outgoing.push(None, stored.kind, stored.payload.bytes()).is_ok();
            *bytes -= if moves { stored.payload.bytes().len() } else { 0 };
            !moves
        });
        (self.outgoing, self.version) = (Some(Box::new(outgoing)), 0);
    }

    pub(super) fn stop_rollback(&mut self, next_tick: u64) {
        let Some(mut outgoing) = self.outgoing.take() else { return };
        outgoing.drain(|_, kind, payload| self.push_soon(Caller::Live, next_tick, kind, payload).is_ok());
    }

    pub(super) fn push_from_player(&mut self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result {
        let payload = self.copy(payload)?;
        let stored = self.number(Caller::Live, tick, kind, payload);
        self.from_players.push_back(Stored { player: Some(player), ..stored });
        Ok(())
    }

    pub(super) fn save(&mut self, saved: &mut SavedCommands) -> Result {
        if self.version == 0 {
            self.versions += 1;
            self.version = self.versions;
        }
        if mem::take(&mut saved.version) != self.version {
            let (last, tick) = self.restamped;
            self.soon.iter_mut().take_while(|stored| stored.number <= last).for_each(|stored| stored.tick = tick);
            let heaps = self.scattered.iter().chain(&self.due).map(|ranked| &ranked.1);
            let all = self.from_players.iter().chain(&self.soon).chain(&self.ahead).chain(heaps);
            saved.fill(all.map(|stored| (stored.number, stored.command())))?;
        }
        saved.version = self.version;
        Ok(())
    }

    pub(super) fn restore(&mut self, saved: &SavedCommands) -> Result {
        if saved.version != 0 && saved.version == self.version {
            return Ok(());
        }
        self.clear();
        saved.iter().try_for_each(|Command { kind, tick, payload, player }| match player {
            Some(player) => self.push_from_player(player, tick, kind, payload),
            None => self.push_at(Caller::Simulation, tick, kind, payload),
        })?;
        self.version = saved.version;
        Ok(())
    }
}
