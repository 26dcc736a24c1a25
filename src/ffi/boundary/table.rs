//! The process's table of handles.
//!
//! A handle is a number: its low bits are a slot's index, and its high bits count how often that slot has been used. A
//! slot whose count runs out is retired, so no number is ever used twice.

use std::any::TypeId;
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use parking_lot::Mutex;

use super::slot::{Entered, Gated, Pin};
use crate::base::RawGate;
use crate::base::sync::free_spare_words;
use crate::{Error, Failure, Result, Status};

const INDEX_BITS: u32 = if usize::BITS == 64 { 22 } else { 18 };
const SLOTS: usize = 1 << INDEX_BITS;
const CHUNK: usize = 1024;

type Slot = super::slot::Slot<Entry>;

/// What a handle stands for.
pub(super) struct Entry {
    object: Box<dyn Gated>,
    /// `None` until it is in the table.
    handle: Option<usize>,
    /// The object's type, kept here to save each lookup a virtual call.
    kind: TypeId,
    /// The C type, for messages.
    pub(super) name: &'static str,
    /// The handles borrowed from this one, by C type.
    pub(super) parts: Vec<(&'static str, usize)>,
    /// From the last call on this handle that went on past failures.
    pub(super) failures: Mutex<Vec<Failure>>,
}

impl Entry {
    pub(super) fn new<T: Gated>(object: T, name: &'static str, parts: Vec<(&'static str, usize)>) -> Self {
        Self {
            object: Box::new(object),
            handle: None,
            kind: TypeId::of::<T>(),
            name,
            parts,
            failures: Mutex::default(),
        }
    }

    #[inline(always)]
    pub(super) fn object<T: Gated>(&self) -> Option<&T> {
        // SAFETY: `kind` is the type of what the box holds.
        (self.kind == TypeId::of::<T>()).then(|| unsafe { &*(&raw const *self.object).cast::<T>() })
    }
}

impl Gated for Entry {
    fn gate(&self) -> &RawGate {
        self.object.gate()
    }
}

impl Drop for Entry {
    /// Its slot is empty by now, and can be used again.
    fn drop(&mut self) {
        let Some(handle) = self.handle else { return };
        let mut unused = UNUSED.lock();
        unused.filled -= 1;
        unused.recycled.extend(handle.checked_add(SLOTS));
    }
}

struct Unused {
    /// The next handle of each emptied slot, oldest first.
    recycled: VecDeque<usize>,
    fresh_index: usize,
    /// Where fresh handles start. Freeing the table moves one of these past every handle that was given out.
    first_index: usize,
    first_generation: usize,
    highest_handle: usize,
    /// How many slots are filled. One stays filled after its handle has ended, for as long as a call pins it.
    filled: usize,
}

impl Unused {
    const fn starting_at(first_index: usize, first_generation: usize) -> Self {
        let highest_handle = first_generation * SLOTS;
        Self {
            recycled: VecDeque::new(),
            fresh_index: first_index,
            first_index,
            first_generation,
            highest_handle,
            filled: 0,
        }
    }

    /// Forgets the emptied slots, without ever giving out one of their handles again.
    fn restart(&self) -> Self {
        // With 32-bit pointers generations are scarce, so once half are gone it is the slots that are left behind.
        match self.highest_handle / SLOTS + 1 {
            generation if generation <= usize::MAX / SLOTS / 2 => Self::starting_at(self.first_index, generation),
            _ => Self::starting_at(self.fresh_index, self.first_generation),
        }
    }
}

/// Each is null or a leaked box. They change only while `UNUSED` is locked.
static CHUNKS: [AtomicPtr<[Slot; CHUNK]>; SLOTS / CHUNK] = [const { AtomicPtr::new(null_mut()) }; SLOTS / CHUNK];
static UNUSED: Mutex<Unused> = Mutex::new(Unused::starting_at(0, 1));
static LIVE: AtomicU64 = AtomicU64::new(0);

pub(crate) fn live_handles() -> u64 {
    LIVE.load(Ordering::SeqCst)
}

#[inline(always)]
fn slot(handle: usize) -> Option<&'static Slot> {
    let index = handle % SLOTS;
    // SAFETY: a chunk lives until `free_table`, which is not called while any slot is in use.
    let chunk = unsafe { CHUNKS[index / CHUNK].load(Ordering::Acquire).as_ref() }?;
    Some(&chunk[index % CHUNK])
}

#[inline(always)]
fn generation(handle: usize) -> u64 {
    (handle / SLOTS) as u64
}

/// Gives an entry a handle. With `shortcut`, [`enter`] works on that handle.
pub(super) fn insert(mut entry: Entry, shortcut: bool) -> Result<usize> {
    let handle = next_handle()?;
    entry.handle = Some(handle);
    LIVE.fetch_add(1, Ordering::SeqCst);
    slot(handle).expect("next_handle made its chunk").fill(generation(handle), shortcut.then_some(handle), entry);
    Ok(handle)
}

fn new_chunk() -> Box<[Slot; CHUNK]> {
    let slots: Box<[Slot]> = (0..CHUNK).map(|_| Slot::default()).collect();
    slots.try_into().unwrap_or_else(|_| unreachable!("there are CHUNK slots"))
}

fn next_handle() -> Result<usize> {
    let mut unused = UNUSED.lock();
    if let Some(handle) = unused.recycled.pop_front() {
        unused.highest_handle = unused.highest_handle.max(handle);
        unused.filled += 1;
        return Ok(handle);
    }
    if unused.fresh_index == SLOTS {
        return Err(Error::new(Status::LIMIT, format!("there are already {SLOTS} handles, the limit; destroy some")));
    }
    let index = unused.fresh_index;
    if slot(index).is_none() {
        CHUNKS[index / CHUNK].store(Box::into_raw(new_chunk()), Ordering::Release);
    }
    unused.fresh_index += 1;
    unused.filled += 1;
    Ok(unused.first_generation * SLOTS + index)
}

/// Frees the table and the spare lock words, if no handle is in use. No other thread may be in a call.
pub(crate) unsafe fn free_table() -> Result {
    let mut unused = UNUSED.lock();
    if unused.filled != 0 {
        let message =
            format!("{} handles are still in use; destroy them, and call this outside any callback", unused.filled);
        return Err(Error::new(Status::LIFECYCLE, message));
    }
    for chunk in CHUNKS.iter().map(|chunk| chunk.swap(null_mut(), Ordering::AcqRel)).filter(|chunk| !chunk.is_null()) {
        // SAFETY: it was a box. This thread pins none of its slots, and the caller promises that no other does.
        drop(unsafe { Box::from_raw(chunk) });
    }
    *unused = unused.restart();
    // SAFETY: the same promise, and the slots that could point to one are gone.
    unsafe { free_spare_words() };
    Ok(())
}

/// Ends a handle and those borrowed from it.
pub(super) fn remove(handle: usize) {
    let Some(pin) = pin(handle) else { return };
    pin.parts.iter().for_each(|&(_, part)| remove(part));
    if pin.end() {
        LIVE.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Keeps a live handle's entry in place for one call.
#[inline(always)]
pub(super) fn pin(handle: usize) -> Option<Pin<Entry>> {
    slot(handle)?.pin(generation(handle))
}

/// As [`pin`], and enters the gate too. `None` if that cannot be done in one step.
#[inline(always)]
pub(super) fn enter(handle: usize) -> Option<Entered<Entry>> {
    // SAFETY: a handle's number decides its slot.
    unsafe { slot(handle)?.enter(handle) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freed_table_starts_past_every_handle_that_it_gave_out() {
        let restart = |highest_handle| {
            let next = Unused { fresh_index: 9, highest_handle, ..Unused::starting_at(4, 2) }.restart();
            (next.fresh_index, next.first_generation)
        };
        assert_eq!(restart(7 * SLOTS + 5), (4, 8));
        assert_eq!(restart(usize::MAX), (9, 2));
    }
}
