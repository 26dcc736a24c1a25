//! # Parallel systems
//!
//! Systems with `AURA_SYSTEM_PARALLEL` can overlap, on your job system or on Aura's own threads. The result is the same
//! on any number of workers, including none. The parallel systems between two ordinary ones are a batch.
//!
//! A parallel system may make the calls that any thread may make, emit events, update metrics and make a rollback's
//! effects. What these change takes effect when the batch ends, on the driving thread, in plan order. Every other
//! call on its scheduler, or on that scheduler's engine and parts, gives `AURA_ERR_BUSY`. Work hooks and an
//! injected clock are called on the workers.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::scheduler::aura_scheduler_t;
use crate::ffi::boundary::{
    Descriptor, Growable, UserData, c_text, callback, check_reserved, guard_or, required, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, Worker, WorkersConfig};

/// Runs parallel systems until none is ready. It never waits for another worker.
pub type aura_worker_fn = Option<unsafe extern "C" fn(token: *mut c_void)>;

/// Arranges for `run(token)` to be called exactly once, on any thread and at any time: even inside this call, or after
/// the scheduler is gone. Any worker may call it, so it must be thread-safe.
pub type aura_spawn_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, run: aura_worker_fn, token: *mut c_void)>;

/// How many threads run parallel systems, and whose threads they are.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_workers_desc_t {
    /// Set by `aura_workers_desc_init`.
    pub struct_size: u32,
    /// The most systems that run at once, up to 1,024. It includes the driving thread, so 0 and 1 both leave that thread
    /// to work alone. Default 1.
    pub count: u32,
    /// Hands a worker to your job system. Default NULL: Aura starts `count` - 1 threads of its own.
    pub spawn: aura_spawn_fn,
    /// For `spawn`.
    pub user: *mut c_void,
    /// Frees `user` once the workers have been replaced and no call to `spawn` is in progress. May be NULL.
    pub release: aura_release_fn,
    /// Must be 0.
    pub reserved: usize,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_workers_desc_t {
    const NAME: &'static str = "aura_workers_desc_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Descriptor for aura_workers_desc_t {
    fn defaults() -> Self {
        Self { struct_size: 0, count: 1, spawn: None, user: ptr::null_mut(), release: None, reserved: 0 }
    }
}

/// A batch of parallel systems, as the profiler has measured it. The times are means over its runs.
#[repr(C)]
pub struct aura_batch_profile_t {
    /// The id of its first system.
    pub first: aura_id_t,
    /// How often it has run.
    pub runs: u64,
    /// Its phase.
    pub phase: u32,
    /// How many systems it has.
    pub systems: u32,
    /// How many workers its last run could use. It is 1 if that run stayed on the driving thread.
    pub workers: u32,
    /// 0.
    pub reserved: u32,
    /// The time from its start to its end.
    pub ms: f64,
    /// The sum of its systems' times.
    pub work_ms: f64,
    /// The time of the longest chain of systems that wait for each other. No number of workers can make the batch
    /// quicker.
    pub critical_path_ms: f64,
    /// The share of the workers' time that went into systems, from 0 to 1.
    pub busy: f64,
    /// The name of its first system.
    pub name: *const c_char,
    /// The names of the systems in the last run's longest chain, in order.
    pub critical_path: *const *const c_char,
    /// How many names `critical_path` has.
    pub critical_path_count: usize,
    /// 0.
    pub reserved2: usize,
}

/// A visitor that is called with each batch. If it fails, the listing stops.
pub type aura_batch_profile_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, batch: *const aura_batch_profile_t) -> aura_status_t>;

impl Worker {
    unsafe extern "C" fn run_token(token: *mut c_void) {
        // SAFETY: the host passes the token that came with this function, once.
        guard_or((), || unsafe { Self::from_token(token) }.run());
    }
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_workers_desc_init(desc: *mut aura_workers_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Sets the workers that run parallel systems. With NULL, the driving thread runs them all again.
///
/// The earlier workers end: this waits for calls to their `spawn` that are in progress, joins Aura's own threads, and
/// calls `release`. Disposing the scheduler does the same. Neither waits for a `run` that has not begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_set_workers(
    scheduler: *mut aura_scheduler_t,
    desc_or_null: *const aura_workers_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract. The closure keeps `user` alive.
    with(scheduler, |scheduler| unsafe {
        if desc_or_null.is_null() {
            return scheduler.clear_workers();
        }
        let desc = Descriptor::read(desc_or_null)?;
        check_reserved(desc.reserved == 0, aura_workers_desc_t::NAME)?;
        UserData::adopt(desc.user, desc.release, |user| {
            let mut config = WorkersConfig::new(desc.count);
            config.keeper = Some(user.clone());
            if let Some(spawn) = desc.spawn {
                config =
                    config.spawn(move |worker| spawn(user.pointer(), Some(Worker::run_token), worker.into_token()));
            }
            scheduler.set_workers(config)
        })
    })
}

/// Runs parallel systems one at a time on the driving thread, in a random order that their declarations allow.
///
/// Each run of a phase takes a new order, and the same seed gives the same orders. If the result then changes, a system
/// uses something that it does not declare. A seed of 0 turns the shuffle off.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_shuffle(scheduler: *mut aura_scheduler_t, seed: u64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_shuffle(seed))
}

/// Calls `visit` with each batch that the profiler has measured, starting with the one that has taken most time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_profile_batches(
    scheduler: *mut aura_scheduler_t,
    visit: aura_batch_profile_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        scheduler.profile_batches()?.iter().try_for_each(|batch| {
            let name = c_text(&batch.name);
            let names: Vec<_> = batch.critical_path.iter().map(|name| c_text(name)).collect();
            let path: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
            let batch = aura_batch_profile_t {
                first: batch.first.0,
                runs: batch.runs,
                phase: batch.phase as u32,
                systems: batch.systems,
                workers: batch.workers,
                reserved: 0,
                ms: batch.ms,
                work_ms: batch.work_ms,
                critical_path_ms: batch.critical_path_ms,
                busy: batch.busy,
                name: name.as_ptr(),
                critical_path: path.as_ptr(),
                critical_path_count: path.len(),
                reserved2: 0,
            };
            // SAFETY: the header's contract; `batch` and its names outlive the call.
            callback(|| unsafe { visit(user, &batch) }).map_err(Error::callback)
        })
    })
}
