//! A host's function pointer, called with no closure in between. A boxed closure around it would double the cost of
//! dispatch.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;
use std::ptr;

use super::last_error::{self, SERIAL};
use super::{Life, Result, Status};

pub(crate) type DirectFn<A> = unsafe extern "C-unwind" fn(user: *mut c_void, argument: *const A) -> i32;

/// Keeps a host's `user` pointer alive. Dropping the last clone runs the host's `release`.
pub(crate) type Keeper = std::sync::Arc<dyn Send + Sync>;

/// A host's function, its `user`, and the keeper that makes calling it sound.
pub(crate) struct Direct<A> {
    run: DirectFn<A>,
    user: *mut c_void,
    keeper: Keeper,
}

impl<A> Clone for Direct<A> {
    fn clone(&self) -> Self {
        Self { run: self.run, user: self.user, keeper: self.keeper.clone() }
    }
}

// SAFETY: `new` was promised that any thread may make the call.
unsafe impl<A> Send for Direct<A> {}
// SAFETY: as for `Send`. A shared reference changes nothing.
unsafe impl<A> Sync for Direct<A> {}

impl<A> Direct<A> {
    /// # Safety
    /// For as long as `keeper` lives, `run(user, argument)` must be sound with any `argument`, on each thread that the
    /// header says may run this kind of callback.
    pub(crate) unsafe fn new(run: DirectFn<A>, user: *mut c_void, keeper: Keeper) -> Self {
        Self { run, user, keeper }
    }

    #[inline(always)]
    pub(crate) fn call(&self, argument: &A) -> Result {
        // SAFETY: promised to `new`, and `self` holds the keeper for the whole call.
        last_error::callback(|| unsafe { (self.run)(self.user, argument) })
    }
}

/// A host's function that runs at most once, with its `user`. Dropping it runs `release`.
///
/// It needs no [`Keeper`], so making one allocates nothing.
pub(crate) struct DirectOnce {
    run: unsafe extern "C-unwind" fn(user: *mut c_void) -> i32,
    user: *mut c_void,
    release: Option<unsafe extern "C-unwind" fn(user: *mut c_void)>,
}

// SAFETY: `new` was promised that any thread may make the calls.
unsafe impl Send for DirectOnce {}

impl DirectOnce {
    /// # Safety
    /// On any thread, it must be sound to call `run(user)` once or not at all, and then `release(user)` once.
    pub(crate) unsafe fn new(
        run: unsafe extern "C-unwind" fn(user: *mut c_void) -> i32,
        user: *mut c_void,
        release: Option<unsafe extern "C-unwind" fn(user: *mut c_void)>,
    ) -> Self {
        Self { run, user, release }
    }

    pub(crate) fn call(self) -> Result {
        // SAFETY: promised to `new`. This consumes `self`, so it happens once, and before `release`.
        last_error::callback(|| unsafe { (self.run)(self.user) })
    }

    /// Leaves `user` to the host, after a registration that failed.
    pub(crate) fn disown(mut self) {
        self.release = None;
    }
}

impl Drop for DirectOnce {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: promised to `new`, and a value is dropped once.
            unsafe { release(self.user) };
        }
    }
}

/// What the dispatch loop reads for one entry. It is half the size of a [`Direct`].
struct Slot<A> {
    /// `None` while the entry is switched off.
    run: Cell<Option<DirectFn<A>>>,
    user: *mut c_void,
}

/// A list of calls that runs as fast as a hand-written loop over function pointers.
///
/// An entry may be empty, which holds a place for something that needs more than a plain call. A callback can switch
/// any entry off or on while the list runs, but an entry leaves only through `&mut self`. So no keeper is dropped
/// while its function may be running.
///
/// `retain` drops what it removes. If that could be the last clone, use `take` first, and drop the result
/// when nothing is borrowed: the host's `release` may call back.
pub(crate) struct DirectList<A> {
    /// A slot that is switched on holds the function and the `user` of the entry with the same index.
    slots: Vec<Slot<A>>,
    entries: Vec<Option<Direct<A>>>,
}

// SAFETY: the slots hold only copies of what is in the entries, which are `Send`.
unsafe impl<A> Send for DirectList<A> {}

impl<A> Default for DirectList<A> {
    fn default() -> Self {
        Self { slots: Vec::new(), entries: Vec::new() }
    }
}

impl<A> DirectList<A> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// Every entry, on or off. Unlike the list, this can be shared with other threads.
    #[inline]
    pub(crate) fn entries(&self) -> &[Option<Direct<A>>] {
        &self.entries
    }

    #[inline]
    pub(crate) fn is_on(&self, index: usize) -> bool {
        self.slots[index].run.get().is_some()
    }

    /// Sets whether [`run`](Self::run) calls an entry. An empty entry stays off.
    pub(crate) fn switch(&self, index: usize, on: bool) {
        self.slots[index].run.set(self.entries[index].as_ref().filter(|_| on).map(|direct| direct.run));
    }

    pub(crate) fn reserve(&mut self, more: usize) {
        self.slots.reserve(more);
        self.entries.reserve(more);
    }

    pub(crate) fn push(&mut self, entry: Option<Direct<A>>, on: bool) {
        self.insert(self.len(), entry, on);
    }

    pub(crate) fn insert(&mut self, index: usize, entry: Option<Direct<A>>, on: bool) {
        let user = entry.as_ref().map_or(ptr::null_mut(), |direct| direct.user);
        self.entries.insert(index, entry);
        self.slots.insert(index, Slot { run: Cell::new(None), user });
        self.switch(index, on);
    }

    /// Empties an entry. The others keep their indices.
    pub(crate) fn take(&mut self, index: usize) -> Option<Direct<A>> {
        self.switch(index, false);
        self.entries[index].take()
    }

    /// Keeps the entries whose indices `keep` accepts, and gives back memory once most of it is unused.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut kept = 0;
        for index in (0..self.len()).filter(|&index| keep(index)) {
            self.slots.swap(kept, index);
            self.entries.swap(kept, index);
            kept += 1;
        }
        self.truncate(kept);
        if self.slots.capacity() > 4 * kept.max(64) {
            self.slots.shrink_to(2 * kept);
            self.entries.shrink_to(2 * kept);
        }
    }

    fn truncate(&mut self, len: usize) {
        // The slots go first, so that a `release` that unwinds leaves none without its keeper.
        self.slots.truncate(len);
        self.entries.truncate(len);
    }

    /// Calls the entries from `start` on, until one is off or fails, or `life` is closing.
    ///
    /// Returns the index at which it stopped, which is `len` if it called them all, and that entry's failure if any.
    #[inline(always)]
    pub(crate) fn run(&self, start: usize, argument: &A, life: &Life) -> (usize, Result) {
        self.run_range(start..self.len(), argument, life, |_| ())
    }

    /// As [`run`](Self::run), for some of the entries. `before_call` is told the index of each.
    #[inline(always)]
    pub(crate) fn run_range(
        &self,
        entries: Range<usize>,
        argument: &A,
        life: &Life,
        before_call: impl Fn(usize),
    ) -> (usize, Result) {
        // Looked up once, because in a shared library each use of a thread-local can be a call.
        // SAFETY: it has no destructor, so it lasts as long as this thread.
        let serial = unsafe { &*SERIAL.with(ptr::from_ref) };
        let len = entries.end;
        let mut rest = &self.slots[entries];
        macro_rules! call {
            ($($offset:literal)*) => {$(
                let (slot, index) = (&rest[$offset], || len - rest.len() + $offset);
                let Some(run) = slot.run.get().filter(|_| !life.is_closing()) else { return (index(), Ok(())) };
                before_call(index());
                let before = serial.get();
                // SAFETY: the slot is on, so its entry holds the keeper, and cannot leave while `self` is borrowed.
                let status = unsafe { run(slot.user, argument) };
                if status != 0 {
                    return (index(), Err(last_error::explain(Status(status), before)));
                }
            )*};
        }
        // The compiler does not unroll a loop with these exits, and its branch would cost about a third of the speed.
        while rest.len() >= 8 {
            call!(0 1 2 3 4 5 6 7);
            rest = &rest[8..];
        }
        while !rest.is_empty() {
            call!(0);
            rest = &rest[1..];
        }
        (len, Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::sync::Arc;

    use super::*;

    #[derive(Default)]
    struct Probe {
        list: DirectList<Probe>,
        ran: RefCell<Vec<usize>>,
    }

    /// Entry 2 switches entry 9 off, and entry 10 fails.
    unsafe extern "C-unwind" fn record(user: *mut c_void, probe: *const Probe) -> i32 {
        // SAFETY: the list passes a reference.
        let probe = unsafe { &*probe };
        probe.ran.borrow_mut().push(user.addr());
        if user.addr() == 2 {
            probe.list.switch(9, false);
        }
        i32::from(user.addr() == 10)
    }

    #[test]
    fn a_run_stops_at_an_entry_that_is_off_or_fails_and_keepers_leave_with_their_entries() {
        let (mut probe, life, keeper) = (Probe::default(), Life::default(), Arc::new(()));
        for number in 0..12 {
            // SAFETY: `record` never reads through `user`.
            let direct = unsafe { Direct::new(record, ptr::without_provenance_mut(number), keeper.clone()) };
            probe.list.push(Some(direct), true);
        }
        let run = |probe: &Probe, start| {
            let (index, result) = probe.list.run(start, probe, &life);
            (index, result.is_ok(), probe.ran.take())
        };
        assert_eq!(run(&probe, 0), (9, true, (0..9).collect()));
        assert_eq!(run(&probe, 10), (10, false, vec![10]));
        assert_eq!(Arc::strong_count(&keeper), 13);

        drop(probe.list.take(11));
        probe.list.retain(|index| index % 4 == 3);
        probe.list.switch(2, true);
        assert_eq!(run(&probe, 0), (2, true, vec![3, 7]));
        assert_eq!(Arc::strong_count(&keeper), 3);
    }
}
