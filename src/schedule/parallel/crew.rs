//! Shares a batch between the driving thread and the workers.
//!
//! Nothing here relies on a worker ever starting. The driving thread runs whatever is ready, and waits only for systems
//! that another thread has begun. A worker never waits: it returns when nothing is ready. So a host may run a worker
//! inside `spawn`, beneath another system, or after the scheduler has gone.
#![allow(unsafe_code)]

use std::any::Any;
use std::ffi::c_void;
use std::mem::{self, ManuallyDrop};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::progress::{Progress, Ready, Timing};
use super::thread::spin_until;
use crate::base::sync::this_thread;

pub(super) type Spawn = Arc<dyn Fn(Worker) + Send + Sync>;

/// Runs one system on the worker with this number.
type RunSystem<'a> = &'a (dyn Fn(Ready, u32) -> Option<Timing> + Sync);

/// One worker's turn at a scheduler's parallel systems. Have your job system call [`run`](Self::run).
///
/// You may run it on any thread and at any time, even after the scheduler is gone. If you drop it instead, the other
/// workers do its share.
#[must_use = "a worker does nothing until it is run"]
pub struct Worker(Option<Arc<Crew>>);

impl Worker {
    /// Runs systems until none is ready. It never waits for another worker.
    pub fn run(mut self) {
        self.0.take().inspect(|crew| crew.run_worker());
    }

    pub(crate) fn into_token(self) -> *mut c_void {
        ManuallyDrop::new(self).0.take().map_or(std::ptr::null(), Arc::into_raw).cast_mut().cast()
    }

    /// # Safety
    /// `token` is NULL, or came from [`into_token`](Self::into_token) and is used once.
    pub(crate) unsafe fn from_token(token: *mut c_void) -> Self {
        // SAFETY: promised by the caller.
        Self((!token.is_null()).then(|| unsafe { Arc::from_raw(token.cast_const().cast()) }))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.take().inspect(|crew| crew.lock().unstarted -= 1);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Driver {
    Working,
    Spinning,
    Asleep,
}

// In this order, so that what changes with each system shares a cache line with the lock.
#[repr(C)]
struct State {
    /// How many systems have begun and not returned.
    running: usize,
    progress: Progress,
    /// There while a batch runs.
    run_system: Option<RunSystem<'static>>,
    /// The first panic of a system or of `spawn`. No further system starts, and the driving thread resumes it.
    panic: Option<Box<dyn Any + Send>>,
    driver: Driver,
    /// How many workers have been spawned and have not begun. Each of them will take one of the free numbers.
    unstarted: usize,
    free_numbers: Vec<u32>,
    /// `None` once the crew has been closed.
    spawn: Option<Spawn>,
    /// The thread of each call to `spawn` that is in progress.
    spawning: Vec<usize>,
}

impl State {
    fn ready_count(&self) -> usize {
        if self.run_system.is_some() && self.panic.is_none() { self.progress.ready_count() } else { 0 }
    }
}

#[repr(C, align(64))]
pub(crate) struct Crew {
    state: Mutex<State>,
    /// The driving thread included.
    pub(crate) count: u32,
    /// The driving thread watches this while it spins.
    driver_is_needed: AtomicBool,
    /// Wakes the driving thread, or the one that is closing the crew.
    changed: Condvar,
}

type Locked<'a> = MutexGuard<'a, State>;

impl Crew {
    pub(super) fn new(count: u32, spawn: Spawn) -> Arc<Self> {
        let state = State {
            run_system: None,
            progress: Progress::default(),
            running: 0,
            panic: None,
            driver: Driver::Working,
            unstarted: 0,
            free_numbers: (1..count).rev().collect(),
            spawn: Some(spawn),
            spawning: Vec::with_capacity(count as usize),
        };
        Arc::new(Self { count, state: Mutex::new(state), driver_is_needed: false.into(), changed: Condvar::new() })
    }

    fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a batch to its end. The calling thread is worker 0.
    pub(crate) fn run_batch(self: &Arc<Self>, progress: &mut Progress, run_system: RunSystem<'_>) {
        let mut state = self.lock();
        assert!(state.run_system.is_none(), "one thread at a time drives a scheduler");
        mem::swap(&mut state.progress, progress);
        // SAFETY: only the lifetime changes. A thread uses the reference only while it counts as running, and this
        // call takes it back once none does. It cannot unwind before then, because every callback's panic is caught.
        state.run_system = Some(unsafe { mem::transmute::<RunSystem<'_>, RunSystem<'static>>(run_system) });
        loop {
            state = self.work(state, 0);
            if state.running == 0 {
                break;
            }
            state = self.wait_until_needed(state);
        }
        state.run_system = None;
        mem::swap(&mut state.progress, progress);
        let panic = state.panic.take();
        drop(state);
        if let Some(payload) = panic {
            resume_unwind(payload);
        }
    }

    fn run_worker(self: &Arc<Self>) {
        let mut state = self.lock();
        state.unstarted -= 1;
        let number = state.free_numbers.pop().expect("a worker is spawned only if there is a number for it");
        self.work(state, number).free_numbers.push(number);
    }

    /// Runs systems until none is ready.
    fn work<'a>(self: &'a Arc<Self>, mut state: Locked<'a>, number: u32) -> Locked<'a> {
        loop {
            // Help is called before a system is taken, so that no system waits for a slow `spawn`.
            state = self.call_for_help(state);
            let Some(run_system) = state.run_system.filter(|_| state.ready_count() > 0) else { break };
            let Some(system) = state.progress.take_next() else { break };
            state.running += 1;
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(|| run_system(system, number)));
            state = self.lock();
            state.running -= 1;
            match outcome {
                Ok(timing) => state.progress.finish(system, timing),
                Err(payload) => _ = state.panic.get_or_insert(payload),
            }
        }
        if state.running == 0 {
            self.wake_driver(&mut state);
        }
        state
    }

    /// Finds a thread for each ready system but the one that this thread will take.
    fn call_for_help<'a>(self: &'a Arc<Self>, mut state: Locked<'a>) -> Locked<'a> {
        let takers = 1 + usize::from(state.ready_count() > 1 && self.wake_driver(&mut state));
        // It is bounded, because a host may drop the workers that it is given.
        for _ in 1..self.count {
            let on_their_way = state.unstarted + state.spawning.len();
            if state.ready_count() <= takers + on_their_way || state.unstarted == state.free_numbers.len() {
                break;
            }
            let Some(spawn) = state.spawn.clone() else { break };
            state.unstarted += 1;
            state.spawning.push(this_thread());
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(move || spawn(Worker(Some(self.clone())))));
            state = self.lock();
            state.spawning.iter().position(|&thread| thread == this_thread()).map(|at| state.spawning.swap_remove(at));
            if let Err(payload) = outcome {
                state.panic.get_or_insert(payload);
            }
            if state.spawn.is_none() {
                self.changed.notify_all();
            }
        }
        state
    }

    /// Returns whether it was waiting.
    fn wake_driver(&self, state: &mut State) -> bool {
        match state.driver {
            Driver::Working => return false,
            Driver::Spinning => self.driver_is_needed.store(true, Ordering::Relaxed),
            Driver::Asleep => self.changed.notify_all(),
        }
        state.driver = Driver::Working;
        true
    }

    /// It spins first, because the last system of a batch is often nearly over.
    fn wait_until_needed<'a>(&'a self, mut state: Locked<'a>) -> Locked<'a> {
        state.driver = Driver::Spinning;
        self.driver_is_needed.store(false, Ordering::Relaxed);
        drop(state);
        spin_until(|| self.driver_is_needed.load(Ordering::Relaxed));
        state = self.lock();
        while state.driver != Driver::Working {
            state.driver = Driver::Asleep;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state
    }

    /// Waits for the calls to `spawn` on other threads, and drops it. No batch may be running.
    pub(super) fn close(&self) {
        let mut state = self.lock();
        let spawn = state.spawn.take();
        let others_spawn = |state: &mut State| state.spawning.iter().any(|&thread| thread != this_thread());
        drop(self.changed.wait_while(state, others_spawn));
        drop(spawn);
    }
}
