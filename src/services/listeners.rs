//! One event's listeners.
//!
//! An emit keeps the list borrowed. A listener that is removed meanwhile is only marked, and one that is added waits in
//! a second list. `settle` applies those changes when the outermost emit of that event ends.

use std::cell::{Cell, RefCell};
use std::mem;

use elsa::FrozenVec;

use super::events::{Event, RawEvent};
use crate::base::direct::{Direct, DirectList};
use crate::base::{Error, Id, Life, Result};

type Closure = Box<dyn Fn(&Event<'_>) -> Result + Send>;

pub(crate) enum Listener {
    Closure(Closure),
    Host(Direct<RawEvent>),
}

struct Entry {
    id: Id,
    once: bool,
    live: Cell<bool>,
    listener: Option<Listener>,
}

impl Entry {
    fn direct(&self) -> Option<Direct<RawEvent>> {
        match &self.listener {
            Some(Listener::Host(direct)) if !self.once => Some(direct.clone()),
            _ => None,
        }
    }
}

#[derive(Default)]
struct List {
    /// For each of `entries`, its function if it needs only a plain call. Closures and once-listeners have none.
    direct: DirectList<RawEvent>,
    entries: Vec<Entry>,
    /// Those added during an emit.
    late: FrozenVec<Box<Entry>>,
    /// The listeners before this index have all been removed, so a repeated `clear` need not visit them again.
    cleared: Cell<usize>,
}

impl List {
    #[inline]
    fn len(&self) -> usize {
        self.entries.len() + self.late.len()
    }

    fn get(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index).or_else(|| self.late.get(index - self.entries.len()))
    }

    fn find(&self, id: Id) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if self.get(middle)?.id < id { low = middle + 1 } else { high = middle }
        }
        (self.get(low)?.id == id).then_some(low)
    }
}

/// What an emit tells its bus.
pub(super) trait Outcomes {
    /// A once-listener is about to run.
    fn spent(&self, listener: Id);
    fn failed(&self, event: &Event<'_>, error: Error, life: &Life);
}

#[derive(Default)]
pub(super) struct Listeners {
    list: RefCell<List>,
    live: Cell<usize>,
    unsettled: Cell<bool>,
}

impl Listeners {
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.live.get()
    }

    /// How many places the list uses. During an emit, that includes the listeners that have been removed.
    pub(super) fn held(&self) -> usize {
        if self.is_emitting() { self.list.borrow().len() } else { self.count() }
    }

    pub(super) fn is_emitting(&self) -> bool {
        self.list.try_borrow_mut().is_err()
    }

    pub(super) fn add(&self, id: Id, once: bool, listener: Listener) {
        let entry = Entry { id, once, live: Cell::new(true), listener: Some(listener) };
        self.live.set(self.count() + 1);
        match self.list.try_borrow_mut() {
            Ok(mut list) if list.len() == list.entries.len() => {
                list.direct.push(entry.direct(), true);
                list.entries.push(entry);
            }
            borrow => {
                drop(borrow);
                self.list.borrow().late.push(Box::new(entry));
                self.unsettled.set(true);
            }
        }
    }

    pub(super) fn remove(&self, id: Id) {
        let Some(index) = self.list.borrow().find(id) else { return };
        self.retire(&self.list.borrow(), index);
        let Ok(mut list) = self.list.try_borrow_mut() else { return };
        if index < list.direct.len() {
            list.direct.take(index);
        }
        let listener = list.entries.get_mut(index).and_then(|entry| entry.listener.take());
        let mostly_gaps = list.len() > 2 * self.count();
        drop(list);
        if mostly_gaps {
            self.settle();
        }
        drop(listener);
    }

    /// Stops every listener and tells `each` its id. `settle` then releases them.
    pub(super) fn retire_all(&self, each: &mut dyn FnMut(Id)) {
        let list = self.list.borrow();
        (list.cleared.replace(list.len())..list.len()).filter_map(|index| self.retire(&list, index)).for_each(each);
    }

    fn retire(&self, list: &List, index: usize) -> Option<Id> {
        let entry = list.get(index).filter(|entry| entry.live.replace(false))?;
        if index < list.direct.len() {
            list.direct.switch(index, false);
        }
        self.live.set(self.count() - 1);
        self.unsettled.set(true);
        Some(entry.id)
    }

    /// Takes in the late listeners and releases the removed ones, unless an emit is in progress.
    #[cold]
    pub(super) fn settle(&self) {
        let Ok(mut borrow) = self.list.try_borrow_mut() else { return };
        let list = &mut *borrow;
        self.unsettled.set(false);
        list.cleared.set(0);
        list.entries.extend(mem::take(&mut list.late).into_vec().into_iter().map(|entry| *entry));
        for entry in &list.entries[list.direct.len()..] {
            list.direct.push(entry.direct(), true);
        }
        list.direct.retain(|index| list.entries[index].live.get());
        let mut removed = Vec::new();
        list.entries.retain_mut(|entry| {
            removed.extend(entry.listener.take_if(|_| !entry.live.get()));
            entry.live.get()
        });
        if list.entries.capacity() > 4 * list.entries.len().max(64) {
            list.entries.shrink_to(2 * list.entries.len());
        }
        // The removed listeners are released after this, so their `release` may use the list.
        drop(borrow);
    }

    #[inline(always)]
    pub(super) fn emit(&self, event: &Event<'_>, life: &Life, outcomes: &dyn Outcomes) {
        let list = self.list.borrow();
        let end = list.len();
        match list.direct.run(0, &event.raw, life) {
            (reached, Ok(())) if reached == end => {}
            (reached, result) => self.emit_rest(&list, (reached, result), end, event, life, outcomes),
        }
        drop(list);
        if self.unsettled.get() {
            self.settle();
        }
    }

    /// Handles the listener at which the plain calls stopped, and goes on to `end`. It is kept out of line so that the
    /// common case stays short.
    #[inline(never)]
    fn emit_rest(
        &self,
        list: &List,
        (mut index, mut result): (usize, Result),
        end: usize,
        event: &Event<'_>,
        life: &Life,
        outcomes: &dyn Outcomes,
    ) {
        while index < end && !life.is_gone() {
            if let Err(error) = result.and_then(|()| self.call(list, index, event, outcomes)) {
                outcomes.failed(event, error, life);
            }
            (index, result) = match index + 1 {
                next if next < list.direct.len() => list.direct.run(next, &event.raw, life),
                next => (next, Ok(())),
            };
        }
    }

    fn call(&self, list: &List, index: usize, event: &Event<'_>, outcomes: &dyn Outcomes) -> Result {
        let Some(entry) = list.get(index).filter(|entry| entry.live.get()) else { return Ok(()) };
        if entry.once {
            self.retire(list, index);
            outcomes.spent(entry.id);
        }
        match &entry.listener {
            Some(Listener::Closure(listener)) => listener(event),
            Some(Listener::Host(direct)) => direct.call(&event.raw),
            None => Ok(()),
        }
    }
}
