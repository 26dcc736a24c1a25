//! When the timers of one clock are due, as plain data. A heap lets a frame look only at those that are.
//!
//! A timer in a group has a time of its own, which runs at the group's pace. It counts from an anchor on the clock, and
//! the anchor moves up whenever the pace changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::config::Length;
use crate::base::{Id, float};
use crate::time::Span;

/// A slower pace holds a timer still. Dividing by it could overflow.
const LEAST_PACE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    /// The clock's time at which the timer's own time is 0.
    pub(crate) anchor: Span,
    /// The seconds of its own time in one of the clock's. At 0 it is held still.
    pub(crate) pace: f64,
    /// In its own time: when it started or was last due, and when it is next due.
    pub(crate) since: Span,
    pub(crate) due: Length,
    pub(crate) interval: Length,
    pub(crate) coalesce: bool,
    /// Its place in the order of starting, which decides between timers that are due together.
    pub(crate) serial: u64,
    /// Counts its alarms. An alarm with an earlier count is out of date.
    pub(crate) alarms: u32,
    /// It was started or rescheduled since the last pass began.
    pub(crate) is_new: bool,
}

impl Timer {
    pub(crate) fn new(now: Span, pace: f64, due: Length, interval: Length, coalesce: bool) -> Self {
        Self { anchor: now, pace, since: Span::ZERO, due, interval, coalesce, serial: 0, alarms: 0, is_new: true }
    }

    fn own_time(&self, now: Span) -> Span {
        (now - self.anchor).scaled(self.pace)
    }

    /// In its own time. It is negative if the timer is overdue.
    pub(crate) fn remaining(&self, now: Span) -> Span {
        self.due.span - self.own_time(now)
    }

    fn move_anchor(&mut self, now: Span) {
        let elapsed = self.own_time(now);
        self.anchor = now;
        self.since -= elapsed;
        self.due.span -= elapsed;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Alarm {
    /// On the clock.
    time: Span,
    serial: u64,
    id: Id,
    count: u32,
}

#[derive(Default)]
pub(crate) struct TimerQueue {
    timers: FxHashMap<Id, Timer>,
    /// An alarm that is out of date stays until it comes up or is swept.
    alarms: BinaryHeap<Reverse<Alarm>>,
    /// These join the heap before its next pass, so that a timer which starts another cannot hang a frame.
    new_alarms: Vec<Alarm>,
    started: u64,
}

impl Clone for TimerQueue {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    // The derived one would not reuse the buffers.
    fn clone_from(&mut self, source: &Self) {
        crate::schedule::copy_map(&mut self.timers, &source.timers);
        self.alarms.clone_from(&source.alarms);
        self.new_alarms.clone_from(&source.new_alarms);
        self.started = source.started;
    }
}

impl TimerQueue {
    /// In no order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &Timer)> {
        self.timers.iter().map(|(&id, timer)| (id, timer))
    }

    /// In the order they were started.
    pub(crate) fn in_order(&self) -> Vec<(Id, Timer)> {
        let mut order: Vec<_> = self.timers.iter().map(|(id, timer)| (timer.serial, id.to_bits())).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, id)| (Id(id), self.timers[&Id(id)])).collect()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.timers.is_empty()
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Timer> {
        self.timers.get(&id)
    }

    /// Starts a timer, or starts one again in place of what was left of it.
    pub(crate) fn start(&mut self, id: Id, timer: Timer) {
        self.started += 1;
        self.timers.insert(id, Timer { serial: self.started, is_new: true, ..timer });
        self.set_alarm(id);
    }

    pub(crate) fn remove(&mut self, id: Id) {
        self.timers.remove(&id);
        self.sweep();
    }

    pub(crate) fn set_pace(&mut self, id: Id, now: Span, pace: f64) {
        if let Some(timer) = self.timers.get_mut(&id).filter(|timer| timer.pace != pace) {
            timer.move_anchor(now);
            timer.pace = pace;
            self.set_alarm(id);
        }
    }

    /// The step has changed. What was given in ticks keeps its number of ticks.
    pub(crate) fn change_step(&mut self, now: Span, old: Span, new: Span) {
        let convert = |length: &mut Length| {
            if length.in_ticks && length.span > Span::ZERO {
                let ticks = length.span.whole(old);
                let whole = Span(new.0.saturating_mul(ticks.into())).min(Span::LONGEST);
                length.span = whole + (length.span - old * ticks).scaled(new.seconds() / float::guarded(old.seconds()));
            }
        };
        let mut changed = Vec::new();
        for (&id, timer) in self.timers.iter_mut().filter(|(_, timer)| timer.due.in_ticks || timer.interval.in_ticks) {
            timer.move_anchor(now);
            convert(&mut timer.due);
            convert(&mut timer.interval);
            changed.push(id);
        }
        changed.into_iter().for_each(|id| self.set_alarm(id));
    }

    /// Replaces a timer's alarm. One that is held still gets none.
    fn set_alarm(&mut self, id: Id) {
        let Some(timer) = self.timers.get_mut(&id) else { return };
        timer.alarms = timer.alarms.wrapping_add(1);
        if timer.pace < LEAST_PACE {
            return;
        }
        let time = timer.anchor + timer.due.span.scaled(1.0 / float::guarded(timer.pace));
        let alarm = Alarm { time, serial: timer.serial, id, count: timer.alarms };
        if timer.is_new {
            self.new_alarms.push(alarm);
        } else {
            self.alarms.push(Reverse(alarm));
        }
        self.sweep();
    }

    /// Drops the alarms that are out of date, once they outnumber the rest.
    fn sweep(&mut self) {
        let Self { timers, alarms, new_alarms, .. } = self;
        let most = 2 * timers.len() + 16;
        if alarms.len() + new_alarms.len() > most {
            alarms.retain(|Reverse(alarm)| is_current(timers, alarm));
            new_alarms.retain(|alarm| is_current(timers, alarm));
            alarms.shrink_to(2 * most);
            new_alarms.shrink_to(2 * most);
            crate::schedule::shrink_if_sparse(timers);
        }
    }

    /// Whether a pass at `now` would change anything.
    #[inline]
    pub(crate) fn needs_pass(&self, now: Span) -> bool {
        !self.new_alarms.is_empty() || self.alarms.peek().is_some_and(|Reverse(alarm)| alarm.time <= now)
    }

    pub(crate) fn begin_pass(&mut self) {
        for alarm in self.new_alarms.drain(..) {
            if let Some(timer) = self.timers.get_mut(&alarm.id) {
                timer.is_new = false;
                self.alarms.push(Reverse(alarm));
            }
        }
    }

    /// Takes the earliest timer that is due, with the seconds that its firing stands for. A one-shot timer leaves the
    /// queue. A repeating one that has missed more than `most_missed` intervals fires once for them all.
    pub(crate) fn next_due(&mut self, now: Span, most_missed: u64) -> Option<(Id, f64)> {
        loop {
            let Reverse(alarm) = *self.alarms.peek().filter(|Reverse(alarm)| alarm.time <= now)?;
            self.alarms.pop();
            if !is_current(&self.timers, &alarm) {
                continue;
            }
            let timer = self.timers.get_mut(&alarm.id)?;
            let (since, mut due) = (timer.since, timer.due.span);
            if timer.interval.span == Span::ZERO {
                self.remove(alarm.id);
            } else {
                let missed = (timer.own_time(now) - due).whole(timer.interval.span);
                if timer.coalesce || missed > most_missed {
                    due += timer.interval.span * missed;
                }
                timer.since = due;
                timer.due = Length { span: due + timer.interval.span, ..timer.interval };
                if timer.pace != 1.0 {
                    // Scaled time is rounded, and the error would grow with the distance from the anchor.
                    timer.move_anchor(alarm.time.max(timer.anchor));
                }
                self.set_alarm(alarm.id);
            }
            return Some((alarm.id, (due - since).seconds()));
        }
    }
}

fn is_current(timers: &FxHashMap<Id, Timer>, alarm: &Alarm) -> bool {
    timers.get(&alarm.id).is_some_and(|timer| (timer.serial, timer.alarms) == (alarm.serial, alarm.count))
}
