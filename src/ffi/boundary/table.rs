//! The process's table of handles.
//!
//! A handle is a number: its low bits are a slot's index, and its high bits count how often that slot has been used. A
//! slot whose count runs out is retired, so no number is ever used twice.

use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::slot::{Entered, Gated, Pin};
use crate::base::RawGate;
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
        if let Some(next) = self.handle.and_then(|handle| handle.checked_add(SLOTS)) {
            UNUSED.lock().recycled.push_back(next);
        }
    }
}

struct Unused {
    /// The next handle of each emptied slot, oldest first.
    recycled: VecDeque<usize>,
    fresh_index: usize,
}

static CHUNKS: [OnceCell<Box<[Slot; CHUNK]>>; SLOTS / CHUNK] = [const { OnceCell::new() }; SLOTS / CHUNK];
static UNUSED: Mutex<Unused> = Mutex::new(Unused { recycled: VecDeque::new(), fresh_index: 0 });
static LIVE: AtomicU64 = AtomicU64::new(0);

pub(crate) fn live_handles() -> u64 {
    LIVE.load(Ordering::SeqCst)
}

#[inline(always)]
fn slot(handle: usize) -> Option<&'static Slot> {
    let index = handle % SLOTS;
    CHUNKS[index / CHUNK].get().map(|chunk| &chunk[index % CHUNK])
}

#[inline(always)]
fn generation(handle: usize) -> u64 {
    (handle / SLOTS) as u64
}

/// Gives an entry a handle. With `shortcut`, [`enter`] works on that handle.
pub(super) fn insert(mut entry: Entry, shortcut: bool) -> Result<usize> {
    let handle = next_handle()?;
    let index = handle % SLOTS;
    entry.handle = Some(handle);
    LIVE.fetch_add(1, Ordering::SeqCst);
    CHUNKS[index / CHUNK].get_or_init(new_chunk)[index % CHUNK].fill(
        generation(handle),
        shortcut.then_some(handle),
        entry,
    );
    Ok(handle)
}

fn new_chunk() -> Box<[Slot; CHUNK]> {
    let slots: Box<[Slot]> = (0..CHUNK).map(|_| Slot::default()).collect();
    slots.try_into().unwrap_or_else(|_| unreachable!("there are CHUNK slots"))
}

fn next_handle() -> Result<usize> {
    let mut unused = UNUSED.lock();
    if let Some(handle) = unused.recycled.pop_front() {
        return Ok(handle);
    }
    if unused.fresh_index == SLOTS {
        return Err(Error::new(Status::LIMIT, format!("there are already {SLOTS} handles, the limit; destroy some")));
    }
    unused.fresh_index += 1;
    Ok(SLOTS + unused.fresh_index - 1)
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
