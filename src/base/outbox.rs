//! Calls that a parallel system makes, kept until its batch ends.
//!
//! A call that changes something asks [`in_parallel_system`] first. If the answer is yes, it leaves a closure and a copy
//! of its payload in the batch's outbox. The driving thread later runs those closures in plan order, so the result
//! does not depend on which worker got there first.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::Cell;
use std::cmp::Reverse;
use std::mem::{self, MaybeUninit};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};

use super::limits::{ITEMS, PENDING_PAYLOAD_BYTES};
use super::{Error, Life, Result, Status, memory};

const WHAT: &str = "a call from a parallel system";
/// An outbox keeps this much memory for the next batch. After a larger burst it gives all of it back.
const MOST_SPARE_BYTES: usize = 32 << 20;

/// Closures and payloads are stored in these, which aligns them for any struct.
#[repr(align(16))]
struct Block {
    _bytes: [u8; 16],
}

const fn blocks_for(bytes: usize) -> usize {
    bytes.div_ceil(size_of::<Block>())
}

struct Call {
    /// The caller's index in its phase's plan.
    system: u32,
    number: u32,
    /// The closure starts at this block, and the payload follows it.
    block: u32,
    payload_size: u32,
    finish: unsafe fn(*mut Block, Option<usize>) -> Result,
}

/// Runs the closure at `block` with a payload of this size or, with no size, only drops it.
///
/// # Safety
/// `block` holds an `F` that is not used again, followed by the payload.
unsafe fn finish<F: FnOnce(&mut [u8]) -> Result>(block: *mut Block, payload_size: Option<usize>) -> Result {
    // SAFETY: promised by the caller.
    unsafe {
        let (apply, payload) = (block.cast::<F>().read(), block.add(blocks_for(size_of::<F>())));
        payload_size.map_or(Ok(()), |size| apply(slice::from_raw_parts_mut(payload.cast(), size)))
    }
}

/// Closures of any type in one buffer, so that a steady frame allocates nothing for them. They are all `Send`.
#[derive(Default)]
struct Calls {
    list: Vec<Call>,
    blocks: Vec<MaybeUninit<Block>>,
    payload_bytes: usize,
}

impl Calls {
    fn check_room(&self, payload: &[u8]) -> Result {
        if self.list.len() < ITEMS && self.payload_bytes + payload.len() <= PENDING_PAYLOAD_BYTES {
            return Ok(());
        }
        let limit = format!("the limit of {ITEMS} calls or {PENDING_PAYLOAD_BYTES} bytes of payload");
        Err(Error::new(Status::LIMIT, format!("the systems of this parallel batch would pass {limit}; make fewer")))
    }

    fn push<F>(&mut self, system: usize, payload: &[u8], make: impl FnOnce() -> F) -> Result
    where
        F: FnOnce(&mut [u8]) -> Result + Send + 'static,
    {
        const { assert!(align_of::<F>() <= align_of::<Block>()) };
        let (start, closure_blocks) = (self.blocks.len(), blocks_for(size_of::<F>()));
        let blocks = closure_blocks + blocks_for(payload.len());
        memory::reserve(&mut self.list, 1, WHAT)?;
        memory::reserve(&mut self.blocks, blocks, WHAT)?;
        // SAFETY: there is room for both, the blocks are aligned for `F`, and they need not be initialized.
        unsafe {
            let block = self.blocks.as_mut_ptr().add(start);
            block.cast::<F>().write(make());
            block.add(closure_blocks).cast::<u8>().copy_from_nonoverlapping(payload.as_ptr(), payload.len());
            self.blocks.set_len(start + blocks);
        }
        let [system, number, block, payload_size] = [system, self.list.len(), start, payload.len()].map(|n| n as u32);
        self.list.push(Call { system, number, block, payload_size, finish: finish::<F> });
        self.payload_bytes += payload.len();
        Ok(())
    }

    /// Runs or drops the last call. Returns its system and its result.
    fn pop(&mut self, runs: bool) -> Option<(usize, Result)> {
        let call = self.list.pop()?;
        // SAFETY: `push` put this call's closure and payload there, and the call has just left the list.
        let result = unsafe {
            let block = self.blocks.as_mut_ptr().add(call.block as usize);
            (call.finish)(block.cast(), runs.then_some(call.payload_size as usize))
        };
        Some((call.system as usize, result))
    }
}

impl Drop for Calls {
    fn drop(&mut self) {
        while self.pop(false).is_some() {}
    }
}

/// What the systems of one batch have asked for so far.
#[derive(Default)]
pub(crate) struct Outbox(Mutex<Calls>);

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Calls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the calls out, with the first in plan order last. `None` if there are none.
    fn take(&self) -> Option<Calls> {
        let mut calls = Some(self.lock()).filter(|it| !it.list.is_empty()).map(|mut it| mem::take(&mut *it))?;
        calls.list.sort_unstable_by_key(|call| Reverse((call.system, call.number)));
        Some(calls)
    }

    /// Runs the calls in plan order while `goes_on` says so, and drops the rest. `failed` gets the system's index.
    pub(crate) fn apply(&self, goes_on: impl Fn() -> bool, failed: impl Fn(usize, Error)) {
        let Some(mut calls) = self.take() else { return };
        while let Some((system, result)) = calls.pop(goes_on()) {
            result.unwrap_or_else(|error| failed(system, error));
        }
        calls.blocks.clear();
        calls.payload_bytes = 0;
        if calls.blocks.capacity() <= blocks_for(MOST_SPARE_BYTES) {
            *self.lock() = calls;
        }
    }

    /// Gives up the calls. Dropping the result may run a host's `release`.
    pub(crate) fn abandon(&self) -> impl Sized + use<> {
        self.take()
    }
}

thread_local! {
    /// The innermost parallel system that this thread is running.
    static CURRENT: Cell<*const ParallelSystem<'static>> = const { Cell::new(ptr::null()) };
}

/// A parallel system that this thread is running.
pub(crate) struct ParallelSystem<'a> {
    /// Says which gate the system's scheduler is behind.
    life: &'a Life,
    outbox: &'a Outbox,
    /// The scheduler's stats at the start of the batch.
    pub(crate) stats: &'a dyn Any,
    /// Its index in its phase's plan. A thread that runs several in a row moves it on.
    pub(crate) index: Cell<usize>,
    /// The system that this one runs beneath, which may be another scheduler's.
    outer: *const ParallelSystem<'static>,
}

impl ParallelSystem<'_> {
    /// Makes this thread count as the parallel system at `index` for the length of `run`.
    #[inline]
    pub(crate) fn enter<R>(
        life: &Life,
        outbox: &Outbox,
        stats: &dyn Any,
        index: usize,
        run: impl FnOnce(&ParallelSystem<'_>) -> R,
    ) -> R {
        struct Restore(*const ParallelSystem<'static>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let system = ParallelSystem { life, outbox, stats, index: Cell::new(index), outer: CURRENT.get() };
        let _restore = Restore(CURRENT.replace(ptr::from_ref(&system).cast()));
        run(&system)
    }

    /// Has `apply` called on the driving thread when the batch ends, with a copy of `payload` that is aligned to 16
    /// bytes. If it fails, that is reported as this system's failure.
    pub(crate) fn defer(&self, payload: &[u8], apply: impl FnOnce(&mut [u8]) -> Result + Send + 'static) -> Result {
        self.defer_made(payload, || apply)
    }

    /// As [`defer`](Self::defer), but calls `make` only if the call is accepted. It must run no callback.
    pub(crate) fn defer_made<F>(&self, payload: &[u8], make: impl FnOnce() -> F) -> Result
    where
        F: FnOnce(&mut [u8]) -> Result + Send + 'static,
    {
        let mut calls = self.outbox.lock();
        calls.check_room(payload)?;
        calls.push(self.index.get(), payload, make)
    }

    /// Keeps the system's own failure, to be reported in its turn. The limit on calls does not apply to it.
    #[cold]
    pub(crate) fn fail(&self, error: Error) {
        // With no memory for this, there would be none for the report either.
        let _ = self.outbox.lock().push(self.index.get(), &[], || |_: &mut [u8]| Err(error));
    }
}

/// Runs `call` if this thread is in a parallel system of the scheduler that shares a gate with `life`.
#[inline(always)]
pub(crate) fn in_parallel_system<R>(life: &Life, call: impl FnOnce(&ParallelSystem<'_>) -> R) -> Option<R> {
    #[cold]
    #[inline(never)]
    fn find<R>(life: &Life, call: impl FnOnce(&ParallelSystem<'_>) -> R) -> Option<R> {
        // SAFETY: each of them is on this thread's stack, in a call to `enter` that has not returned.
        let mut systems = unsafe { std::iter::successors(CURRENT.get().as_ref(), |system| system.outer.as_ref()) };
        systems.find(|system| ptr::eq(system.life, life)).map(call)
    }
    if life.is_in_batch() { find(life, call) } else { None }
}
