//! Aura's own threads, for a host that has no job system.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::crew::{Spawn, Worker};
use super::thread::{Thread, spin_until};
use crate::base::{Error, Result, Status};

#[derive(Default)]
struct Queue {
    workers: Vec<Worker>,
    /// One thread at most spins for a moment before it sleeps, so that batches in quick succession wake nobody.
    has_spinner: bool,
    is_ending: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    /// What the spinning thread watches.
    has_work: AtomicBool,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, worker: Worker) {
        let mut queue = self.lock();
        queue.workers.push(worker);
        let needs_sleeper = queue.workers.len() > usize::from(queue.has_spinner);
        drop(queue);
        self.has_work.store(true, Ordering::Relaxed);
        if needs_sleeper {
            self.changed.notify_one();
        }
    }

    /// `None` when the pool ends.
    fn next(&self) -> Option<Worker> {
        let mut queue = self.lock();
        if queue.workers.is_empty() && !mem::replace(&mut queue.has_spinner, true) {
            self.has_work.store(false, Ordering::Relaxed);
            drop(queue);
            spin_until(|| self.has_work.load(Ordering::Relaxed));
            queue = self.lock();
            queue.has_spinner = false;
        }
        let is_idle = |queue: &mut Queue| queue.workers.is_empty() && !queue.is_ending;
        self.changed.wait_while(queue, is_idle).unwrap_or_else(PoisonError::into_inner).workers.pop()
    }
}

/// Dropping it ends the threads and joins them.
pub(super) struct Pool {
    shared: Arc<Shared>,
    threads: Vec<Thread>,
}

impl Pool {
    pub(super) fn start(threads: u32) -> Result<Self> {
        let mut pool = Self { shared: Arc::default(), threads: Vec::new() };
        pool.shared.lock().workers.reserve(threads as usize);
        for started in 0..threads {
            let shared = pool.shared.clone();
            let thread = Thread::start(move || std::iter::from_fn(|| shared.next()).for_each(Worker::run));
            pool.threads.push(thread.map_err(|error| {
                let message = format!("only {started} of {threads} threads could start ({error}); use fewer workers");
                Error::new(Status::LIMIT, message)
            })?);
        }
        Ok(pool)
    }

    pub(super) fn spawner(&self) -> Spawn {
        let shared = self.shared.clone();
        Arc::new(move |worker| shared.push(worker))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.lock().is_ending = true;
        self.shared.changed.notify_all();
    }
}
