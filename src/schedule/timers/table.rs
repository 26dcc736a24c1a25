//! What timers run, by id. When they are due is in the queues.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::config::TimerClock;
use crate::base::Id;
use crate::base::direct::Keeper;
use crate::schedule::Callback;

pub(crate) struct TimerCallback {
    pub(crate) clock: TimerClock,
    pub(crate) group: Option<Id>,
    pub(crate) name: Option<Arc<str>>,
    /// `None` while it runs.
    pub(crate) run: Option<Callback>,
    /// It comes last, so that the group is released after the timer.
    pub(crate) _group_keeper: Option<Keeper>,
}

#[derive(Default)]
pub(crate) struct TimerTable {
    callbacks: FxHashMap<Id, TimerCallback>,
    /// Pairs of a group and a timer in it.
    members: BTreeSet<(Id, Id)>,
}

impl TimerTable {
    pub(crate) fn len(&self) -> usize {
        self.callbacks.len()
    }

    pub(crate) fn get(&self, id: Id) -> Option<&TimerCallback> {
        self.callbacks.get(&id)
    }

    pub(crate) fn callback_of(&mut self, id: Id) -> Option<&mut Option<Callback>> {
        self.callbacks.get_mut(&id).map(|timer| &mut timer.run)
    }

    pub(crate) fn insert(&mut self, id: Id, timer: TimerCallback) {
        self.members.extend(timer.group.map(|group| (group, id)));
        self.callbacks.insert(id, timer);
    }

    /// Dropping the result runs the host's `release`, so do that with nothing borrowed.
    #[must_use]
    pub(crate) fn remove(&mut self, id: Id) -> Option<TimerCallback> {
        let timer = self.callbacks.remove(&id)?;
        timer.group.inspect(|&group| _ = self.members.remove(&(group, id)));
        crate::schedule::shrink_if_sparse(&mut self.callbacks);
        Some(timer)
    }

    /// In the order they were added.
    pub(crate) fn ids(&self) -> Vec<Id> {
        crate::schedule::sorted_ids(&self.callbacks)
    }

    pub(crate) fn in_group(&self, group: Id) -> impl Iterator<Item = (Id, TimerClock)> {
        self.members.range((group, Id(0))..=(group, Id(u64::MAX))).map(|&(_, id)| (id, self.callbacks[&id].clock))
    }
}
