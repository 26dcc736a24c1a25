//! One phase's systems in running order, as a dense array that a frame can walk as fast as a hand-written loop.
//!
//! Each seat carries the highest rank up to and including its own. Those never fall, so a seat is found by binary
//! search. A system with no dependencies and no dependants always sits where that mark first passes its rank, so it
//! can come and go without the plan being made again.

use std::cell::{Cell, RefCell};

use super::registry::{Key, System};
use crate::base::direct::DirectList;
use crate::base::{Id, Phase};
use crate::schedule::FrameContext;

const VACANT: Key = Key::MAX;

/// A system's `order`, then its registration.
pub(super) type Rank = (i32, Id);

/// Where a system sits: so many seats after the first with this mark.
#[derive(Clone, Copy)]
pub(super) struct Place {
    mark: Rank,
    offset: u32,
}

/// The mark is split up to keep a seat to 16 bytes.
struct Seat {
    mark_id: Id,
    mark_order: i32,
    key: Cell<Key>,
}

impl Seat {
    fn mark(&self) -> Rank {
        (self.mark_order, self.mark_id)
    }
}

#[derive(Default)]
pub(super) struct Lineup {
    /// Off for a seat that is vacant or needs more than a call.
    pub(super) calls: DirectList<FrameContext>,
    /// The vacant seats whose calls are still held.
    unreleased: RefCell<Vec<usize>>,
    seats: Vec<Seat>,
    vacant: Cell<usize>,
    /// How often the phase has run with systems in it.
    runs: Cell<u64>,
}

impl Lineup {
    pub(super) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    /// Counts a run of the phase, and returns the number that intervals go by.
    #[inline]
    pub(super) fn next_turn(&self, context: &FrameContext) -> u64 {
        let runs = self.runs.replace(self.runs.get() + 1);
        if context.phase == Phase::Fixed { context.tick } else { runs }
    }

    /// Who sits at `index`, unless they have been removed.
    #[inline]
    pub(super) fn key(&self, index: usize) -> Option<Key> {
        Some(self.seats[index].key.get()).filter(|&key| key != VACANT)
    }

    pub(super) fn clear(&mut self) {
        self.calls.clear();
        self.seats.clear();
        self.vacant.set(0);
    }

    /// Seats the next system of a whole plan.
    pub(super) fn push(&mut self, key: Key, system: &mut System) {
        let mark = self.seats.last().map_or(system.rank(), |last| last.mark().max(system.rank()));
        let offset = if mark == system.rank() { 0 } else { self.seats.len() - self.first_with(mark) };
        self.seat(self.seats.len(), Place { mark, offset: offset as u32 }, key, system);
    }

    /// Seats a system that has no dependencies and no dependants. True if nobody had to move.
    pub(super) fn insert(&mut self, key: Key, system: &mut System) -> bool {
        let index = self.first_with(system.rank());
        self.seat(index, Place { mark: system.rank(), offset: 0 }, key, system);
        index + 1 == self.seats.len()
    }

    fn seat(&mut self, index: usize, place: Place, key: Key, system: &mut System) {
        system.place = Some(place);
        self.calls.insert(index, system.direct(), system.always_runs());
        self.seats.insert(index, Seat { mark_order: place.mark.0, mark_id: place.mark.1, key: Cell::new(key) });
    }

    fn first_with(&self, mark: Rank) -> usize {
        self.seats.partition_point(|seat| seat.mark() < mark)
    }

    pub(super) fn index(&self, place: Place) -> usize {
        self.first_with(place.mark) + place.offset as usize
    }

    pub(super) fn switch(&self, place: Place, on: bool) {
        self.calls.switch(self.index(place), on);
    }

    pub(super) fn vacate(&self, place: Place) {
        self.vacate_at(self.index(place));
    }

    pub(super) fn vacate_all(&self) {
        (0..self.seats.len()).filter(|&index| self.key(index).is_some()).for_each(|index| self.vacate_at(index));
    }

    fn vacate_at(&self, index: usize) {
        self.calls.switch(index, false);
        self.unreleased.borrow_mut().push(index);
        self.seats[index].key.set(VACANT);
        self.vacant.set(self.vacant.get() + 1);
    }

    /// Lets go of the calls of removed systems. The systems themselves still hold them, so no `release` runs.
    pub(super) fn release_vacant(&mut self) {
        self.unreleased.take().into_iter().for_each(|index| drop(self.calls.take(index)));
    }

    /// Closes the gaps once there are enough of them to pay for it.
    pub(super) fn compact(&mut self) {
        if self.vacant.get() * 64 > self.seats.len() {
            self.calls.retain(|index| self.seats[index].key.get() != VACANT);
            self.seats.retain(|seat| seat.key.get() != VACANT);
            self.vacant.set(0);
        }
    }
}
