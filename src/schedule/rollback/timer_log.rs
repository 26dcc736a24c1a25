//! The tick timers that unconfirmed ticks have started and ended. Their callbacks must outlast a rewind.

use std::collections::VecDeque;

use crate::base::Id;

/// These ids lie above all that a process hands out in turn.
const FROM_TICK: u64 = 1 << 63;
const BEFORE_FIRST_TICK: u64 = 1 << 62;
/// The low bits count the timers that one tick starts. That is room for more than a scheduler can hold.
const ORDER_BITS: u32 = 21;

#[derive(Default)]
pub(crate) struct TimerLog {
    /// Pairs of a tick and a timer, oldest first.
    started: VecDeque<(u64, Id)>,
    ended: VecDeque<(u64, Id)>,
    /// How many ids the running tick has taken, or how many were taken before the first tick.
    order: u64,
}

impl TimerLog {
    pub(crate) fn begin_tick(&mut self) {
        self.order = 0;
    }

    /// An id that is the same in every run of `tick`, and on every peer. `None` stands for before the first tick.
    pub(crate) fn next_id(&mut self, tick: Option<u64>) -> Id {
        self.order += 1;
        let place = tick.map_or(BEFORE_FIRST_TICK, |tick| (tick << ORDER_BITS) % BEFORE_FIRST_TICK);
        Id(FROM_TICK | (place + self.order))
    }

    pub(crate) fn note_start(&mut self, tick: u64, timer: Id) {
        self.started.push_back((tick, timer));
    }

    pub(crate) fn note_end(&mut self, tick: u64, timer: Id) {
        self.ended.push_back((tick, timer));
    }

    /// Undoes the ticks from `tick` on. Each call returns one more timer that they had started.
    pub(crate) fn undo(&mut self, tick: u64) -> Option<Id> {
        self.ended.truncate(self.ended.partition_point(|&(ended, _)| ended < tick));
        self.started.back().filter(|&&(started, _)| started >= tick)?;
        self.started.pop_back().map(|(_, timer)| timer)
    }

    /// The ticks below `confirmed` are final. Each call returns one more timer that they have ended.
    pub(crate) fn confirm(&mut self, confirmed: u64) -> Option<Id> {
        while self.started.front().is_some_and(|&(started, _)| started < confirmed) {
            self.started.pop_front();
        }
        self.ended.front().filter(|&&(ended, _)| ended < confirmed)?;
        self.ended.pop_front().map(|(_, timer)| timer)
    }
}
