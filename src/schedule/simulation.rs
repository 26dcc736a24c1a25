//! What a tick may change and a rewind must restore. It is plain data; the callbacks are kept elsewhere, by id.

use rustc_hash::FxHashMap;

use super::timers::TimerQueue;
use crate::base::Id;
use crate::time::Span;

#[derive(Clone, Default)]
pub(crate) struct SimulationState {
    /// The index of the next tick that has not begun.
    pub(crate) tick: u64,
    /// The sum of the steps so far, which is the time on the TICKS clock. Unlike `tick`, it never jumps.
    pub(crate) time: Span,
    pub(crate) timers: TimerQueue,
    pub(crate) switches: Switches,
}

impl SimulationState {
    /// Returns the tick's index.
    #[inline(always)]
    pub(super) fn begin_tick(&mut self, step: Span) -> u64 {
        let index = self.tick;
        self.tick = index.saturating_add(1);
        self.time += step;
        index
    }
}

/// Whether a system or a group is on, and what its time is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switch {
    pub(crate) enabled: bool,
    pub(crate) scale: f64,
}

impl Switch {
    pub(crate) const ON: Self = Self { enabled: true, scale: 1.0 };
    pub(crate) const MOST_SCALE: f64 = 1e6;

    /// What holds for something with this switch inside a group for which `outer` holds.
    pub(super) fn within(self, outer: Self) -> Self {
        Self { enabled: self.enabled && outer.enabled, scale: (self.scale * outer.scale).min(Self::MOST_SCALE) }
    }
}

/// The own switch of each system and group. Only those that differ from [`Switch::ON`] are stored.
#[derive(Clone, Default)]
pub(crate) struct Switches(FxHashMap<Id, Switch>);

impl Switches {
    pub(crate) fn get(&self, id: Id) -> Switch {
        self.0.get(&id).copied().unwrap_or(Switch::ON)
    }

    pub(crate) fn set(&mut self, id: Id, switch: Switch) {
        if switch != Switch::ON {
            self.0.insert(id, switch);
        } else if self.0.remove(&id).is_some() {
            super::shrink_if_sparse(&mut self.0);
        }
    }
}
