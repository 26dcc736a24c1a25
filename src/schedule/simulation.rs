//! What a tick may change and a rewind must restore. It is plain data; the callbacks are kept elsewhere, by id.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::timers::TimerQueue;
use crate::base::Id;
use crate::time::Span;

/// A value that knows whether it has changed, so that a save can skip copying it. Most ticks start no timer.
#[derive(Clone, Default)]
pub(crate) struct Versioned<T> {
    value: T,
    /// Two with the same version are equal. It is 0 after a change, until the next save.
    version: u64,
}

impl<T> Deref for Versioned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Versioned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.version = 0;
        &mut self.value
    }
}

impl<T: Clone> Versioned<T> {
    #[inline(always)]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.version != 0 && self.version == other.version
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        if !self.is_same(other) {
            self.value.clone_from(&other.value);
            self.version = other.version;
        }
    }

    #[inline(always)]
    fn save_to(&mut self, saved: &mut Self, versions: &Cell<u64>) {
        if self.version == 0 {
            self.version = versions.get() + 1;
            versions.set(self.version);
        }
        saved.copy_from(self);
    }
}

#[derive(Clone, Default)]
pub(crate) struct SimulationState {
    /// The index of the next tick that has not begun.
    pub(crate) tick: u64,
    /// The sum of the steps so far, which is the time on the TICKS clock. Unlike `tick`, it never jumps.
    pub(crate) time: Span,
    pub(crate) timers: Versioned<TimerQueue>,
    pub(crate) switches: Versioned<Switches>,
    /// How many versions of those two have been saved.
    versions: Cell<u64>,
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

    /// Whether there is no tick timer, and every switch is [`Switch::ON`].
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.timers.is_empty() && self.switches.0.is_empty()
    }

    pub(super) fn at(tick: u64, time: Span) -> Self {
        Self { tick, time, ..Self::default() }
    }

    /// Copies it into `saved`, whose buffers are reused.
    #[inline(always)]
    pub(super) fn save_to(&mut self, saved: &mut Self) {
        (saved.tick, saved.time) = (self.tick, self.time);
        self.timers.save_to(&mut saved.timers, &self.versions);
        self.switches.save_to(&mut saved.switches, &self.versions);
    }

    pub(super) fn load_from(&mut self, saved: &Self) {
        (self.tick, self.time) = (saved.tick, saved.time);
        self.timers.copy_from(&saved.timers);
        self.switches.copy_from(&saved.switches);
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
#[derive(Default)]
pub(crate) struct Switches(FxHashMap<Id, Switch>);

impl Clone for Switches {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    // The derived one would not reuse the buffer.
    fn clone_from(&mut self, source: &Self) {
        super::copy_map(&mut self.0, &source.0);
    }
}

impl Switches {
    /// Those that differ from [`Switch::ON`], in no order.
    pub(crate) fn ids(&self) -> impl Iterator<Item = Id> {
        self.0.keys().copied()
    }

    /// The systems and groups whose switch is not the same in `other`. One may come twice.
    pub(super) fn differences(&self, other: &Self) -> impl Iterator<Item = Id> {
        self.ids().chain(other.ids()).filter(|&id| self.get(id) != other.get(id))
    }

    pub(crate) fn sorted_ids(&self) -> Vec<Id> {
        super::sorted_ids(&self.0)
    }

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
