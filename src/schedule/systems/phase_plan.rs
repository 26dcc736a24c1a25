//! One phase's systems in running order, as a dense array that a frame can walk as fast as a hand-written loop.
//!
//! Each slot carries a mark: the highest rank up to and including its own. Marks never fall, so binary search finds a
//! slot. A system with no dependencies and no dependants always sits where the mark first passes its rank, so it can
//! come and go without the plan being made again.

use std::cell::Cell;

use super::batch::Batch;
use super::system::{Pass, System};
use crate::base::direct::{Direct, DirectList};
use crate::base::{Id, Phase, Result};
use crate::schedule::context::FrameContext;

/// A system's `order`, then its registration.
pub(super) type Rank = (i32, Id);

/// A system with its direct call, while it is in no plan.
pub(super) type Unplanned = (Box<System>, Option<Direct<FrameContext>>);

/// Where a system is: so many slots after the first with this mark. Other systems can come and go without changing it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    mark: Rank,
    offset: u32,
}

struct Slot {
    mark: Rank,
    /// `None` once a removed system has been taken out.
    system: Option<Box<System>>,
}

#[derive(Default)]
pub(crate) struct PhasePlan {
    /// A call is switched on while its system is plain. The executor looks at the slot of any other.
    pub(crate) calls: DirectList<FrameContext>,
    slots: Vec<Slot>,
    vacant: usize,
    /// In running order. A plan that has any is made anew by each commit, so their indices stay right.
    batches: Vec<Batch>,
    /// How often the phase has run with systems in it: for ordinary systems, and for real-time ones.
    runs: [Cell<u64>; 2],
}

impl PhasePlan {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// Counts a run of the phase.
    #[inline]
    pub(crate) fn begin_pass<'a>(&self, context: &'a FrameContext) -> Pass<'a> {
        if context.phase == Phase::Fixed {
            return Pass { context, number: context.tick, real_time_number: context.tick };
        }
        let pass = Pass { context, number: self.runs[0].get(), real_time_number: self.runs[1].get() };
        self.runs[0].set(pass.number + u64::from(!pass.is_real_time_only()));
        self.runs[1].set(pass.real_time_number + 1);
        pass
    }

    /// The system at `index`. It stays there until the driving call ends, even if it is removed.
    #[inline]
    pub(crate) fn system(&self, index: usize) -> Option<&System> {
        self.slots[index].system.as_deref()
    }

    #[inline(always)]
    pub(crate) fn call(&self, index: usize, system: &System, context: &FrameContext) -> Result {
        match &system.closure {
            Some(closure) => closure.borrow_mut()(context),
            None => self.calls.entries()[index].as_ref().map_or(Ok(()), |direct| direct.call(context)),
        }
    }

    pub(crate) fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The batch that the system at `index` is in.
    #[inline]
    pub(crate) fn batch_at(&self, index: usize) -> Option<&Batch> {
        let batch = self.batches.get(self.batches.partition_point(|batch| batch.systems.end <= index))?;
        (batch.systems.start <= index).then_some(batch)
    }

    /// For a plan that has just been made.
    pub(super) fn set_batches(&mut self, batches: Vec<Batch>) {
        batches.iter().for_each(|batch| self.change(batch.systems.start, |first| first.starts_batch.set(true)));
        self.batches = batches;
    }

    /// The first system from `start` on that would run in this tick.
    pub(crate) fn next_in_tick(&self, start: usize, tick: u64) -> Option<&System> {
        (start..self.len()).filter_map(|index| self.system(index)).find(|system| system.runs_in_tick(tick, true))
    }

    /// The index and the id of each system that has not been removed.
    pub(super) fn ids(&self) -> impl Iterator<Item = (usize, Id)> {
        let id = |slot: &Slot| slot.system.as_ref().filter(|system| !system.is_removed()).map(|system| system.label.id);
        self.slots.iter().enumerate().filter_map(move |(index, slot)| Some((index, id(slot)?)))
    }

    pub(super) fn index(&self, place: Place) -> usize {
        self.first_with(place.mark) + place.offset as usize
    }

    fn first_with(&self, mark: Rank) -> usize {
        self.slots.partition_point(|slot| slot.mark < mark)
    }

    /// Changes a system, and switches its direct call on or off to match.
    pub(super) fn change(&self, index: usize, change: impl FnOnce(&System)) {
        if let Some(system) = self.system(index) {
            change(system);
            self.calls.switch(index, system.is_plain());
        }
    }

    /// An empty plan that goes on counting runs where this one stands.
    pub(super) fn successor(&self) -> Self {
        Self { runs: self.runs.clone(), ..Self::default() }
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.calls.reserve(more);
        self.slots.reserve(more);
    }

    /// Appends the next system of a whole plan. `last` is the place of the one before it.
    pub(super) fn push(&mut self, last: Option<Place>, rank: Rank, system: Unplanned) -> Place {
        let place = match last {
            Some(Place { mark, offset }) if mark > rank => Place { mark, offset: offset + 1 },
            _ => Place { mark: rank, offset: 0 },
        };
        self.put(self.len(), place.mark, system);
        place
    }

    /// Whether inserting a system of this rank would move no other.
    pub(super) fn would_append(&self, rank: Rank) -> bool {
        self.slots.last().is_none_or(|last| last.mark < rank)
    }

    /// Adds a system that has no dependencies and no dependants.
    pub(super) fn insert(&mut self, rank: Rank, system: Unplanned) -> Place {
        self.put(if self.would_append(rank) { self.len() } else { self.first_with(rank) }, rank, system);
        Place { mark: rank, offset: 0 }
    }

    fn put(&mut self, index: usize, mark: Rank, (system, direct): Unplanned) {
        system.starts_batch.set(false);
        self.calls.insert(index, direct, system.is_plain());
        self.slots.insert(index, Slot { mark, system: Some(system) });
    }

    pub(super) fn take(&mut self, index: usize) -> Option<Unplanned> {
        let system = self.slots[index].system.take()?;
        self.vacant += 1;
        Some((system, self.calls.take(index)))
    }

    /// Closes the gaps that removed systems have left, once there are enough of them to pay for it.
    pub(super) fn compact(&mut self) {
        if self.vacant * 64 > self.len() {
            self.calls.retain(|index| self.slots[index].system.is_some());
            self.slots.retain(|slot| slot.system.is_some());
            self.slots.shrink_to(4 * self.slots.len());
            self.vacant = 0;
        }
    }
}
