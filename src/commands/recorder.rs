//! A command buffer's part in a recording or a playback.
//!
//! What a tick pushes on its own thread is the simulation's own: it will be pushed again on playback, so it is not
//! recorded. All else is live input, which is recorded with its place among the commands that the tick took.

use std::mem;

use super::pending::{Pending, Stored};
use super::{CommandLog, LogEntry};

#[derive(Default)]
pub(super) struct CommandRecorder {
    playing: bool,
    pub(super) in_tick: bool,
    /// Commands up to this number were pushed before the recorder began, so a playback will not push them.
    before: u64,
    /// How many commands of its own the simulation has pushed.
    own: u64,
    turn: u64,
    log: CommandLog,
    /// The next entry to play.
    cursor: usize,
    /// Own commands that were removed from outside, and that no log tells of yet.
    discarded: Vec<(u64, u64)>,
    pub(super) jumped: bool,
}

/// Who is calling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caller {
    Live,
    Simulation,
    /// Live input during a playback.
    Ignored,
}

impl CommandRecorder {
    /// `before` is the number of the newest command so far.
    pub(super) fn new(playing: bool, before: u64) -> Self {
        Self { playing, before, ..Self::default() }
    }

    /// Takes the log to play, or an empty one to fill. Returns whether `set_tick` was called since the last tick.
    pub(super) fn begin_tick(&mut self, log: &mut CommandLog) -> bool {
        mem::swap(&mut self.log, log);
        (self.in_tick, self.turn, self.cursor) = (true, 0, 0);
        mem::take(&mut self.jumped)
    }

    pub(super) fn caller(&self, is_driver: bool) -> Caller {
        match (self.in_tick && is_driver, self.playing) {
            (true, _) => Caller::Simulation,
            (false, true) => Caller::Ignored,
            (false, false) => Caller::Live,
        }
    }

    /// The number of a new command of the simulation's own, from 1.
    pub(super) fn count_own(&mut self) -> u64 {
        self.own += 1;
        self.own
    }

    /// The recorded commands that a played tick has yet to take.
    pub(super) fn untaken(&self) -> u64 {
        if self.playing && self.in_tick { self.log.commands_from(self.cursor) } else { 0 }
    }

    pub(super) fn note_clear(&mut self) {
        self.discarded.clear();
        self.discarded.extend((self.own > 0).then_some((1, self.own)));
    }

    /// One turn of a `take`.
    pub(super) fn next(&mut self, pending: &mut Pending, tick: u64, newest: u64) -> Option<Stored> {
        let stored = if self.playing { self.play(pending, tick, newest) } else { self.record(pending, tick, newest) };
        self.turn += 1;
        stored
    }

    fn record(&mut self, pending: &mut Pending, tick: u64, newest: u64) -> Option<Stored> {
        if self.in_tick {
            self.record_discards();
        }
        let stored = pending.pop(tick, newest)?;
        match (stored.own_since(self.before), self.in_tick) {
            (None, true) => self.log.add_command(self.turn, stored.kind, stored.tick, stored.payload.bytes()),
            (Some(own), false) => match self.discarded.last_mut() {
                Some((_, last)) if *last + 1 == own => *last = own,
                _ => self.discarded.push((own, own)),
            },
            _ => {}
        }
        Some(stored)
    }

    fn record_discards(&mut self) {
        self.discarded.drain(..).for_each(|(first, last)| self.log.add(self.turn, LogEntry::Discard { first, last }));
    }

    fn play(&mut self, pending: &mut Pending, tick: u64, newest: u64) -> Option<Stored> {
        if !self.in_tick {
            return None;
        }
        while let Some((_, entry)) = self.log.entries.get(self.cursor).filter(|(turn, _)| *turn <= self.turn) {
            self.cursor += 1;
            match entry.clone() {
                LogEntry::Command { kind, due, payload } => {
                    let command = pending.recorded(due, kind, &self.log.bytes[payload]).ok();
                    // Short of memory it stays untaken, which the playback reports as a divergence.
                    self.cursor -= usize::from(command.is_none());
                    return command;
                }
                LogEntry::Discard { first, last } => pending.discard_own(first..=last),
                LogEntry::Player(_) => {}
            }
        }
        pending.pop(tick, newest)
    }

    /// Gives the log back. Returns how many recorded commands were not taken.
    pub(super) fn end_tick(&mut self, pending: &mut Pending, log: &mut CommandLog) -> u64 {
        let untaken = self.untaken();
        self.in_tick = false;
        if self.playing {
            for (_, entry) in &self.log.entries[self.cursor..] {
                if let LogEntry::Discard { first, last } = *entry {
                    pending.discard_own(first..=last);
                }
            }
        } else {
            self.record_discards();
        }
        mem::swap(&mut self.log, log);
        untaken
    }
}
