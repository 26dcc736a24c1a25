use std::cell::Cell;
use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering, fence};
use std::time::Duration;

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};

use super::{Error, Id, Life, OnceCallback, Result, Status};

/// A job's callback may itself be waiting for the thread that wants to get in, so that thread gives up after this.
const PATIENCE: Duration = Duration::from_secs(1);

/// Admits one thread at a time, as often as that thread re-enters.
///
/// An owner and all its parts sit behind one gate, so that a frame can never find one of its parts busy. Each part's
/// view holds the same `Arc`, coerced to `Gate<dyn AsRef<Part> + Send>`.
pub struct Gate<T: ?Sized> {
    life: Life,
    jobs: Mutex<VecDeque<(Id, OnceCallback)>>,
    has_jobs: AtomicBool,
    /// Held while jobs run. A thread that finds the gate shut waits on this, so a job never makes it BUSY.
    deferred_lock: Mutex<()>,
    lock: ReentrantMutex<T>,
}

impl<T> Gate<T> {
    pub(crate) fn new(inner: T) -> Self {
        Self {
            life: Life::default(),
            jobs: Mutex::default(),
            has_jobs: AtomicBool::new(false),
            deferred_lock: Mutex::new(()),
            lock: ReentrantMutex::new(inner),
        }
    }
}

impl<T: ?Sized> Gate<T> {
    #[inline]
    pub(crate) fn life(&self) -> &Life {
        &self.life
    }

    /// Whether this thread is inside.
    #[inline]
    pub(crate) fn is_mine(&self) -> bool {
        self.lock.is_owned_by_current_thread()
    }

    /// Runs `call` inside, or gives BUSY. A panic in it poisons the object.
    #[inline(always)]
    pub(crate) fn enter<R>(&self, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        // Out of line, since a hundred copies of the locking would double the library's size.
        #[inline(never)]
        fn open<T: ?Sized>(gate: &Gate<T>) -> Result<Inside<'_, T>> {
            gate.open()
        }
        #[inline(never)]
        fn leave<T: ?Sized>(inside: Inside<'_, T>) {
            inside.leave();
        }
        let inside = open(self)?;
        let result = call(&inside.guard);
        leave(inside);
        result
    }

    /// As [`enter`](Self::enter), for the few calls where nanoseconds count.
    #[inline(always)]
    pub(crate) fn enter_inline<R>(&self, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        let inside = self.open()?;
        let result = call(&inside.guard);
        inside.leave();
        result
    }

    #[inline(always)]
    fn open(&self) -> Result<Inside<'_, T>> {
        self.life.check_sound()?;
        let guard = match self.lock.try_lock() {
            Some(guard) => guard,
            None => self.lock_after_deferred()?,
        };
        Ok(Inside { poison: Poison(self), guard })
    }

    /// Runs `job` inside as soon as no call is in progress, and never waits: now, giving its result, or else on the
    /// way out of the outermost call, on that call's thread.
    pub(crate) fn when_free(&self, job: OnceCallback) -> Result {
        self.submit(Id::next(), job)
    }

    /// As [`when_free`](Self::when_free), for a stop. Two in a row are one, or a thread that repeats it through a long
    /// frame would pile them up.
    pub(crate) fn stop_when_free(&self, stop: OnceCallback) -> Result {
        self.submit(Id(0), stop)
    }

    #[inline(never)]
    fn submit(&self, id: Id, job: OnceCallback) -> Result {
        let mut jobs = self.jobs.lock();
        if jobs.back().is_none_or(|last| last.0 != id) {
            jobs.push_back((id, job));
        }
        self.has_jobs.store(true, Ordering::SeqCst);
        drop(jobs);
        self.run_jobs_if_free(Some(id))
    }

    /// Lets a loop that stays inside run the waiting jobs between its frames. A teardown waits for the way out.
    pub(crate) fn run_deferred_between_frames(&self) {
        while let Some((_, job)) = self.next_job(|| !self.life.is_closing()) {
            let _ = job();
        }
    }

    /// Runs jobs whose callers have returned, so that nobody is left to take a failure.
    #[cold]
    pub(crate) fn run_deferred(&self) {
        let _ = self.run_jobs_if_free(None);
    }

    #[cold]
    fn lock_after_deferred(&self) -> Result<ReentrantMutexGuard<'_, T>> {
        let deferred_lock = if self.life.is_closing() { None } else { self.deferred_lock.try_lock_for(PATIENCE) };
        let inside = self.lock.try_lock();
        drop(deferred_lock);
        inside.ok_or_else(|| {
            // Holding `deferred_lock` may have turned away the thread that was to run them.
            self.run_deferred();
            Error::new(Status::BUSY, "another thread is using this object; use it from one thread at a time")
        })
    }

    /// Whoever lets go of either lock looks for jobs afterwards, so giving up here strands none. Returns the
    /// result of the job `own`, if it ran that.
    fn run_jobs_if_free(&self, own: Option<Id>) -> Result {
        let mut result = Ok(());
        while !self.is_mine() {
            fence(Ordering::SeqCst);
            if !self.has_jobs.load(Ordering::SeqCst) {
                break;
            }
            let Some(deferred_lock) = self.deferred_lock.try_lock() else { break };
            let Some(_inside) = self.lock.try_lock() else {
                drop(deferred_lock);
                fence(Ordering::SeqCst);
                if self.lock.is_locked() {
                    break;
                }
                continue;
            };
            while let Some((id, job)) = self.next_job(|| true) {
                let (poison, _teardown) = (Poison(self), self.life.begin_teardown_if_closing());
                let outcome = job();
                mem::forget(poison);
                if own == Some(id) {
                    result = outcome;
                }
            }
        }
        result
    }

    fn next_job(&self, wanted: impl FnOnce() -> bool) -> Option<(Id, OnceCallback)> {
        let mut jobs = self.jobs.lock();
        let job = if wanted() { jobs.pop_front() } else { None };
        self.has_jobs.store(!jobs.is_empty(), Ordering::SeqCst);
        job
    }

    #[inline(always)]
    fn jobs_wait(&self) -> bool {
        // The unlock must be seen before this load. On x86 its locked instruction is already a full barrier.
        if cfg!(not(any(target_arch = "x86", target_arch = "x86_64"))) {
            fence(Ordering::SeqCst);
        }
        self.has_jobs.load(Ordering::SeqCst)
    }
}

/// Poisons the object unless it is forgotten, as it is when no panic unwinds.
struct Poison<'a, T: ?Sized>(&'a Gate<T>);

impl<T: ?Sized> Drop for Poison<'_, T> {
    fn drop(&mut self) {
        self.0.life.poison();
    }
}

struct Inside<'a, T: ?Sized> {
    // Dropped in this order, so that no other thread gets in before the poison.
    poison: Poison<'a, T>,
    guard: ReentrantMutexGuard<'a, T>,
}

impl<T: ?Sized> Inside<'_, T> {
    #[inline(always)]
    fn leave(self) {
        let gate = self.poison.0;
        mem::forget(self.poison);
        drop(self.guard);
        if gate.jobs_wait() {
            gate.run_deferred();
        }
    }
}

/// Marks a driving call in progress, so that a callback cannot start another on the same object.
#[derive(Default)]
pub(crate) struct Driving(Cell<bool>);

impl Driving {
    /// The mark lasts until the result is dropped. `noun` and `call` are for the message.
    #[inline(always)]
    pub(crate) fn start(&self, noun: &str, call: &str) -> Result<impl Drop + use<'_>> {
        struct Mark<'a>(&'a Cell<bool>);
        impl Drop for Mark<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.set(false);
            }
        }
        self.check_off(noun, call)?;
        self.0.set(true);
        Ok(Mark(&self.0))
    }

    /// Fails as `start` would.
    #[inline(always)]
    pub(crate) fn check_off(&self, noun: &str, call: &str) -> Result {
        if self.is_on() { Err(reentrant(noun, call)) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn is_on(&self) -> bool {
        self.0.get()
    }
}

#[cold]
fn reentrant(noun: &str, call: &str) -> Error {
    let message = format!("{call} was called from a callback that this {noun} is running; call it afterwards");
    Error::new(Status::REENTRANT, message)
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Arc;
    use std::sync::atomic::AtomicU32;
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
    fn a_job_waits_for_the_outermost_call() {
        let (gate, count) = (Gate::new(()), Arc::default());
        let inside = gate.enter(|()| {
            gate.enter(|()| gate.when_free(counting(&count)))?;
            Ok(count.load(Ordering::SeqCst))
        });
        assert_eq!((inside.unwrap(), count.load(Ordering::SeqCst)), (0, 1));
    }

    #[test]
    fn jobs_from_another_thread_all_run_and_never_make_the_driver_busy() {
        let (gate, count) = (Gate::new(()), Arc::default());
        thread::scope(|s| {
            s.spawn(|| (0..20_000).for_each(|_| gate.when_free(counting(&count)).unwrap()));
            (0..200_000).for_each(|_| gate.enter(|()| Ok(())).unwrap());
        });
        assert_eq!(count.load(Ordering::SeqCst), 20_000);
    }

    #[test]
    fn a_job_that_waits_for_a_thread_that_wants_in_is_no_deadlock() {
        let gate = Arc::new(Gate::new(()));
        let other = gate.clone();
        let join_worker = move || thread::spawn(move || other.enter(|()| Ok(()))).join().unwrap();
        assert_eq!(gate.when_free(Box::new(join_worker)).unwrap_err().status(), Status::BUSY);
    }

    #[test]
    fn a_caller_gets_its_own_jobs_result_alone() {
        let gate = Arc::new(Gate::new(()));
        let inner = gate.clone();
        gate.when_free(Box::new(move || inner.when_free(Box::new(|| Err(Error::callback("another's")))))).unwrap();
    }

    #[test]
    fn a_panic_poisons() {
        let gate = Gate::new(());
        assert!(catch_unwind(AssertUnwindSafe(|| gate.enter::<()>(|()| panic!("on purpose")))).is_err());
        assert_eq!(gate.enter(|()| Ok(())).unwrap_err().status(), Status::PANIC);
    }
}
