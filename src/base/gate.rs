//! The rule that one thread at a time uses an object.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::mem;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use super::sync::{Condvar, Mutex, MutexGuard, PooledWord, wait_until};
use super::{Error, Life, LockWord, OnceCallback, Result, Status};

/// How long a thread waits for deferred calls to end. It must give up in the end, because one of their callbacks may be
/// waiting for that very thread.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Lets one thread at a time use a `T`. That thread may enter again from a callback; any other gets BUSY.
///
/// An owner and all its parts sit behind one gate, so that a frame can never find one of its parts busy. Each part's
/// view holds the same `Arc`, coerced to `Gate<dyn AsRef<Part> + Send>`.
pub struct Gate<T: ?Sized> {
    raw: RawGate,
    inner: T,
}

// SAFETY: only `enter` reaches `inner`, and only while its thread holds the lock.
unsafe impl<T: Send + ?Sized> Sync for Gate<T> {}

impl<T> Gate<T> {
    pub(crate) fn new(inner: T) -> Self {
        Self { raw: RawGate::default(), inner }
    }
}

impl<T: ?Sized> Gate<T> {
    /// Runs `call` inside, or gives BUSY. A panic in it poisons the object.
    #[inline(always)]
    pub(crate) fn enter<R>(&self, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        self.raw.run_inside(
            #[inline(always)]
            || call(&self.inner),
        )
    }
}

impl<T: ?Sized> Deref for Gate<T> {
    type Target = RawGate;

    #[inline(always)]
    fn deref(&self) -> &RawGate {
        &self.raw
    }
}

/// The part of a [`Gate`] that does not depend on what is behind it.
///
/// A call that must never be BUSY, such as `destroy` or `stop`, is *deferred*: it waits in a queue, and the thread that
/// is inside runs it on its way out.
#[derive(Default)]
pub struct RawGate {
    life: Life,
    word: PooledWord,
    /// The word's flag for deferred calls changes only under this lock.
    deferred: Mutex<Deferred>,
    deferred_ended: Condvar,
}

#[derive(Default)]
struct Deferred {
    calls: VecDeque<DeferredCall>,
    /// How many calls have been queued. The latest one has this number.
    count: u64,
    /// The gate is locked only to run these calls. A thread that wants to enter then waits, instead of being BUSY.
    running: bool,
    waiting_threads: usize,
}

struct DeferredCall {
    number: u64,
    kind: Kind,
    run: OnceCallback,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ordinary,
    Stop,
    /// It may not run between the frames of a loop.
    AfterOutermost,
}

impl RawGate {
    #[inline]
    pub(crate) fn life(&self) -> &Life {
        &self.life
    }

    /// Whether this thread is inside.
    #[inline]
    pub(crate) fn is_mine(&self) -> bool {
        self.word.is_mine()
    }

    pub(crate) fn word(&self) -> &'static LockWord {
        *self.word
    }

    /// Every use of what is behind the gate goes through here.
    #[inline(always)]
    pub(super) fn run_inside<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        let inside = self.open()?;
        let result = match self.life.check_sound() {
            Ok(()) => call(),
            Err(poisoned) => Err(poisoned),
        };
        inside.leave();
        result
    }

    #[inline(always)]
    fn open(&self) -> Result<Inside<'_>> {
        let outermost = !self.is_mine();
        if outermost {
            self.lock()?;
        }
        Ok(Inside { gate: self, outermost })
    }

    /// The locked instruction costs far more than the call, so every entry shares this copy and that of `unlock`.
    #[inline(never)]
    fn lock(&self) -> Result {
        if self.word.try_lock() { Ok(()) } else { self.lock_after_deferred() }
    }

    /// The promise is that of `run_deferred_and_unlock`.
    #[inline(never)]
    unsafe fn unlock(&self) {
        // SAFETY: the same promise.
        unsafe {
            if !self.word.try_unlock() {
                self.run_deferred_and_unlock();
            }
        }
    }

    #[cold]
    fn lock_after_deferred(&self) -> Result {
        let (mut deferred, deadline) = (self.deferred.lock(), Instant::now() + LONGEST_WAIT);
        while !self.word.try_lock() {
            self.life.check_not_in_batch()?;
            if self.life.is_closing() {
                return Err(Error::new(Status::DISPOSED, "another thread has destroyed this object; create a new one"));
            }
            if !deferred.running || Instant::now() >= deadline {
                let message = "another thread is using this object; use it from one thread at a time";
                return Err(Error::new(Status::BUSY, message));
            }
            deferred.waiting_threads += 1;
            deferred = wait_until(&self.deferred_ended, deferred, deadline);
            deferred.waiting_threads -= 1;
        }
        Ok(())
    }

    /// Runs `call` inside, and never waits. If the gate is free, it runs now and this gives its result. Otherwise the
    /// thread that is inside runs it when its outermost call ends, or between the frames of a loop.
    pub(crate) fn when_free(&self, call: OnceCallback) -> Result {
        self.defer(Kind::Ordinary, call)
    }

    /// As [`when_free`](Self::when_free), for a stop. Two in a row count as one. Otherwise they would pile up while a
    /// thread repeats the call during a long frame.
    pub(crate) fn stop_when_free(&self, stop: OnceCallback) -> Result {
        self.defer(Kind::Stop, stop)
    }

    /// As [`when_free`](Self::when_free), but never between frames: every call that is inside now has ended first.
    pub(crate) fn after_outermost(&self, call: OnceCallback) -> Result {
        self.defer(Kind::AfterOutermost, call)
    }

    fn defer(&self, kind: Kind, run: OnceCallback) -> Result {
        let mut deferred = self.deferred.lock();
        if kind != Kind::Stop || deferred.calls.back().is_none_or(|last| last.kind != Kind::Stop) {
            deferred.count += 1;
            let number = deferred.count;
            deferred.calls.push_back(DeferredCall { number, kind, run });
        }
        // The flag comes first, so whoever holds the lock when `try_lock` fails will see it on the way out.
        self.word.set_deferred(true);
        // A thread that is waiting goes first, or repeated stops could keep it out. It then finds the flag too.
        if deferred.waiting_threads > 0 || !self.word.try_lock() {
            return Ok(());
        }
        let own = deferred.count;
        // SAFETY: this thread has just taken the lock.
        unsafe { self.run_and_unlock(deferred, Some(own)) }
    }

    /// Lets a loop that stays inside run the deferred calls between its frames. A teardown waits for the loop to end.
    pub(crate) fn run_deferred_between_frames(&self) {
        while self.word.has_deferred() {
            let mut deferred = self.deferred.lock();
            let may_run = deferred.calls.front().is_some_and(|call| call.kind != Kind::AfterOutermost);
            let call = if may_run && !self.life.is_closing() { deferred.calls.pop_front() } else { None };
            self.word.set_deferred(!deferred.calls.is_empty());
            drop(deferred);
            let Some(call) = call else { break };
            let _ = (call.run)();
        }
    }

    /// Ends an outermost call for which `try_unlock` failed. The callers of the deferred calls have returned, so nobody
    /// is left to take a failure.
    ///
    /// # Safety
    /// This thread holds the lock, and no longer uses what is behind the gate.
    #[cold]
    pub(crate) unsafe fn run_deferred_and_unlock(&self) {
        // SAFETY: the same promise.
        let _ = unsafe { self.run_and_unlock(self.deferred.lock(), None) };
    }

    /// Gives the result of the call with the number `own`. The promise is that of `run_deferred_and_unlock`.
    unsafe fn run_and_unlock<'a>(&'a self, mut deferred: MutexGuard<'a, Deferred>, own: Option<u64>) -> Result {
        let (mut result, mut panic) = (Ok(()), None);
        deferred.running = true;
        while let Some(call) = deferred.calls.pop_front() {
            drop(deferred);
            let teardown = self.life.begin_teardown_if_closing();
            // A panic is held back until the end, because a teardown may be waiting behind this call.
            match catch_unwind(AssertUnwindSafe(call.run)) {
                Ok(outcome) if own == Some(call.number) => result = outcome,
                Ok(_) => {}
                Err(payload) => {
                    self.life.poison();
                    panic.get_or_insert(payload);
                }
            }
            drop(teardown);
            deferred = self.deferred.lock();
        }
        deferred.calls.shrink_to(4);
        deferred.running = false;
        self.word.set_deferred(false);
        // SAFETY: promised by the caller, and the deferred calls have returned.
        unsafe { self.word.unlock() };
        drop(deferred);
        self.deferred_ended.notify_all();
        panic.map_or(result, |payload| resume_unwind(payload))
    }
}

/// One call's stay inside a gate. It ends with `leave`, so it is dropped only by a panic.
struct Inside<'a> {
    gate: &'a RawGate,
    outermost: bool,
}

impl Inside<'_> {
    #[inline(always)]
    fn leave(self) {
        let Self { gate, outermost } = self;
        mem::forget(self);
        if outermost {
            // SAFETY: the outermost call holds the lock, and has ended.
            unsafe { gate.unlock() };
        }
    }
}

impl Drop for Inside<'_> {
    /// Deferred calls stay in the queue for the next thread that enters, because a second panic would abort.
    fn drop(&mut self) {
        self.gate.life.poison();
        if self.outermost {
            // SAFETY: the outermost call holds the lock, and has unwound.
            unsafe { self.gate.word.unlock() };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::thread;

    use super::*;

    fn counting(count: &Arc<AtomicU32>) -> OnceCallback {
        let count = count.clone();
        Box::new(move || {
            count.fetch_add(1, Ordering::SeqCst);
            Ok(())
        })
    }

    #[test]
    fn a_second_thread_is_busy_and_the_first_may_re_enter() {
        let gate = Gate::new(());
        let other = gate.enter(|()| gate.enter(|()| Ok(thread::scope(|s| s.spawn(|| gate.enter(|()| Ok(()))).join()))));
        assert_eq!(other.unwrap().unwrap().unwrap_err().status(), Status::BUSY);
    }

    #[test]
    fn a_deferred_call_waits_for_the_outermost_call() {
        let (gate, count) = (Gate::new(()), Arc::default());
        let inside = gate.enter(|()| {
            gate.enter(|()| gate.when_free(counting(&count)))?;
            Ok(count.load(Ordering::SeqCst))
        });
        assert_eq!((inside.unwrap(), count.load(Ordering::SeqCst)), (0, 1));
    }

    #[test]
    fn deferred_calls_from_another_thread_all_run_and_never_make_the_driver_busy() {
        let (gate, count) = (Gate::new(()), Arc::default());
        thread::scope(|s| {
            s.spawn(|| (0..20_000).for_each(|_| gate.when_free(counting(&count)).unwrap()));
            (0..200_000).for_each(|_| gate.enter(|()| Ok(())).unwrap());
        });
        assert_eq!(count.load(Ordering::SeqCst), 20_000);
    }

    #[test]
    fn a_deferred_call_that_waits_for_a_thread_that_wants_in_is_no_deadlock() {
        let gate = Arc::new(Gate::new(()));
        let other = gate.clone();
        let join_worker = move || thread::spawn(move || other.enter(|()| Ok(()))).join().unwrap();
        assert_eq!(gate.when_free(Box::new(join_worker)).unwrap_err().status(), Status::BUSY);
    }

    #[test]
    fn a_call_that_a_destroy_overtakes_is_told_so_and_is_not_busy() {
        let gate = Arc::new(Gate::new(()));
        let other = gate.clone();
        gate.life().close();
        let teardown = move || thread::spawn(move || other.enter(|()| Ok(()))).join().unwrap();
        assert_eq!(gate.when_free(Box::new(teardown)).unwrap_err().status(), Status::DISPOSED);
    }

    #[test]
    fn a_caller_gets_its_own_deferred_calls_result_alone() {
        let gate = Arc::new(Gate::new(()));
        let inner = gate.clone();
        gate.when_free(Box::new(move || inner.when_free(Box::new(|| Err(Error::callback("another's")))))).unwrap();
    }

    #[test]
    fn a_deferred_call_that_panics_does_not_strand_the_next() {
        let (gate, count) = (Gate::new(()), Arc::default());
        let defer_both =
            |(): &()| gate.when_free(Box::new(|| panic!("on purpose"))).and(gate.when_free(counting(&count)));
        assert!(catch_unwind(AssertUnwindSafe(|| gate.enter(defer_both))).is_err());
        assert_eq!(count.load(Ordering::SeqCst), 1);
        assert_eq!(gate.enter(|()| Ok(())).unwrap_err().status(), Status::PANIC);
    }

    #[test]
    fn a_panic_poisons() {
        let gate = Gate::new(());
        assert!(catch_unwind(AssertUnwindSafe(|| gate.enter::<()>(|()| panic!("on purpose")))).is_err());
        assert_eq!(gate.enter(|()| Ok(())).unwrap_err().status(), Status::PANIC);
    }
}
