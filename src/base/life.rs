use super::sync::{AtomicU8, AtomicUsize, Ordering, this_thread};
use super::{Error, Result, Status};

const CLOSING: u8 = 1;
const POISONED: u8 = 2;

/// Whether an object, with all that is borrowed from it, may still be used. Any thread can read and end it.
#[derive(Default)]
pub struct Life {
    flags: AtomicU8,
    /// The thread that is running the teardown, or 0.
    teardown_thread: AtomicUsize,
    /// 1 while parallel systems run. Only the driving thread writes it.
    in_batch: AtomicU8,
}

impl Life {
    /// Whether the owner has let go. A driving call checks this between callbacks, and runs no more of them.
    #[inline(always)]
    pub(crate) fn is_closing(&self) -> bool {
        self.flags.load(Ordering::Relaxed) & CLOSING != 0
    }

    /// Whether the object is closing and this thread is not the one tearing it down.
    #[inline(always)]
    pub(crate) fn is_gone(&self) -> bool {
        self.is_closing() && !self.is_teardown_thread()
    }

    #[inline(always)]
    pub(crate) fn is_in_batch(&self) -> bool {
        self.in_batch.load(Ordering::Relaxed) != 0
    }

    /// Says that parallel systems are running, until the result is dropped.
    #[inline]
    pub(crate) fn begin_batch(&self) -> impl Drop {
        struct BatchGuard<'a>(&'a Life);
        impl Drop for BatchGuard<'_> {
            fn drop(&mut self) {
                self.0.in_batch.store(0, Ordering::Relaxed);
            }
        }
        self.in_batch.store(1, Ordering::Relaxed);
        BatchGuard(self)
    }

    /// Refuses a call that is not allowed while parallel systems run.
    pub(crate) fn check_not_in_batch(&self) -> Result {
        let message = "parallel systems are running, and this call is not one that they or other threads may make; \
                       make it from an ordinary system or a task";
        if self.is_in_batch() { Err(Error::new(Status::BUSY, message)) } else { Ok(()) }
    }

    /// True for the first caller alone.
    pub(super) fn close(&self) -> bool {
        self.flags.fetch_or(CLOSING, Ordering::SeqCst) & CLOSING == 0
    }

    pub(crate) fn poison(&self) {
        self.flags.fetch_or(POISONED, Ordering::SeqCst);
    }

    /// Refuses a poisoned object to all but its teardown.
    #[inline(always)]
    pub(crate) fn check_sound(&self) -> Result {
        if self.flags.load(Ordering::Relaxed) & POISONED == 0 { Ok(()) } else { self.refuse_poisoned() }
    }

    #[cold]
    fn refuse_poisoned(&self) -> Result {
        if self.is_teardown_thread() {
            return Ok(());
        }
        Err(Error::new(Status::PANIC, "an earlier call on this object panicked; destroy it"))
    }

    /// Lets this thread, and no other, use a closing object until the result is dropped.
    ///
    /// A clean-up holds this while it is inside the gate, so that its callbacks keep their handles even if one of them
    /// calls `destroy`.
    pub(crate) fn begin_teardown(&self) -> impl Drop {
        struct TeardownGuard<'a>(&'a Life, usize);
        impl Drop for TeardownGuard<'_> {
            fn drop(&mut self) {
                self.0.teardown_thread.store(self.1, Ordering::Relaxed);
            }
        }
        TeardownGuard(self, self.teardown_thread.swap(this_thread(), Ordering::Relaxed))
    }

    /// Makes a deferred call that runs just before the teardown count as part of it. A poisoned object is left out,
    /// because only the teardown itself may use that.
    pub(super) fn begin_teardown_if_closing(&self) -> Option<impl Drop> {
        (self.flags.load(Ordering::Relaxed) == CLOSING).then(|| self.begin_teardown())
    }

    #[cold]
    fn is_teardown_thread(&self) -> bool {
        self.teardown_thread.load(Ordering::Relaxed) == this_thread()
    }
}
