//! The atomic state of a [`Gate`](super::Gate).
//!
//! One word says whether a thread is inside, and whether deferred calls are waiting. A thread that leaves learns both in
//! the same atomic step, so it cannot miss a deferred call, and no fence is needed on any processor.
//!
//! The rest of the word can hold the number of a C handle. Locking the word only if it holds that number then checks
//! the handle and enters the gate in one step. `ffi/boundary/slot.rs` uses this.
#![allow(unsafe_code)]

use super::sync::{AtomicU64, AtomicUsize, Ordering, this_thread};

const LOCKED: u64 = 1;
const DEFERRED: u64 = 2;
const FLAGS: u64 = LOCKED | DEFERRED;

/// Each word has a cache line to itself, so that threads that use different objects do not slow each other.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct LockWord {
    state: AtomicU64,
    /// The thread that holds the lock, or 0. Only that thread can ever read its own id here.
    owner: AtomicUsize,
}

/// How [`LockWord::enter_as`] got in.
pub(crate) enum Level {
    /// It took the lock, and the caller must release it.
    Outermost,
    /// This thread already held the lock.
    Nested,
}

/// The state of an unlocked word that is bound to `handle`. `None` for 0 and for a number that does not fit.
#[inline(always)]
fn key(handle: usize) -> Option<u64> {
    let handle = handle as u64;
    (handle.wrapping_sub(1) < u64::MAX / (FLAGS + 1)).then(|| handle * (FLAGS + 1))
}

impl LockWord {
    #[inline(always)]
    pub(super) fn is_mine(&self) -> bool {
        self.owner.load(Ordering::Relaxed) == this_thread()
    }

    #[inline(always)]
    pub(super) fn try_lock(&self) -> bool {
        let taken = self.state.fetch_or(LOCKED, Ordering::Acquire) & LOCKED == 0;
        if taken {
            self.owner.store(this_thread(), Ordering::Relaxed);
        }
        taken
    }

    /// Keeps the lock, but makes this thread a stranger to it until the result is dropped. Nobody can enter meanwhile.
    #[inline]
    pub(crate) fn step_out(&self) -> impl Drop {
        struct StepBack<'a>(&'a LockWord);
        impl Drop for StepBack<'_> {
            fn drop(&mut self) {
                self.0.owner.store(this_thread(), Ordering::Relaxed);
            }
        }
        assert!(self.is_mine(), "only the thread that is inside can step out");
        self.owner.store(0, Ordering::Relaxed);
        StepBack(self)
    }

    /// Releases the lock, unless deferred calls are waiting.
    ///
    /// # Safety
    /// This thread holds the lock, and no longer uses what is behind the gate.
    #[inline(always)]
    pub(crate) unsafe fn try_unlock(&self) -> bool {
        self.owner.store(0, Ordering::Relaxed);
        let unlock = |state| (state & DEFERRED == 0).then_some(state & !LOCKED);
        let released = self.state.fetch_update(Ordering::Release, Ordering::Relaxed, unlock).is_ok();
        if !released {
            self.owner.store(this_thread(), Ordering::Relaxed);
        }
        released
    }

    /// Releases the lock even if deferred calls are waiting. The promise is that of [`try_unlock`](Self::try_unlock).
    pub(super) unsafe fn unlock(&self) {
        self.owner.store(0, Ordering::Relaxed);
        self.state.fetch_and(!LOCKED, Ordering::Release);
    }

    #[inline]
    pub(super) fn has_deferred(&self) -> bool {
        self.state.load(Ordering::Relaxed) & DEFERRED != 0
    }

    pub(super) fn set_deferred(&self, waiting: bool) {
        if waiting {
            self.state.fetch_or(DEFERRED, Ordering::Relaxed);
        } else {
            self.state.fetch_and(!DEFERRED, Ordering::Relaxed);
        }
    }

    /// Lets `handle` enter through [`enter_as`](Self::enter_as). False if the word is bound to another handle already.
    pub(crate) fn bind(&self, handle: usize) -> bool {
        let bind = |state| key(handle).filter(|_| state & !FLAGS == 0).map(|key| state | key);
        self.state.fetch_update(Ordering::Release, Ordering::Relaxed, bind).is_ok()
    }

    pub(crate) fn unbind(&self) {
        self.state.fetch_and(FLAGS, Ordering::Relaxed);
    }

    /// Enters if the word is bound to `handle`, and is either free or held by this thread. Otherwise it changes
    /// nothing, so it is harmless on a word that now belongs to another gate.
    #[inline(always)]
    pub(crate) fn enter_as(&self, handle: usize) -> Option<Level> {
        let key = key(handle)?;
        if self.is_mine() {
            return (self.state.load(Ordering::Acquire) & !FLAGS == key).then_some(Level::Nested);
        }
        self.state.compare_exchange(key, key | LOCKED, Ordering::Acquire, Ordering::Relaxed).ok()?;
        self.owner.store(this_thread(), Ordering::Relaxed);
        Some(Level::Outermost)
    }

    /// For a word whose gate is gone.
    pub(super) fn reset(&self) {
        self.state.store(0, Ordering::Relaxed);
    }
}
