//! # Jobs
//!
//! A job queue is a ready-made deferred queue. You push callbacks, and the budget runs each one in steps until it says
//! that it is done.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::budget::aura_budget_t;
use super::queues::aura_queue_desc_t;
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, UserData, callback, check_reserved, create, destroy, required, using, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, Id, JobStep, Jobs, Result};

/// A ready-made deferred queue: callbacks that run a step at a time, in push order, in a budget's spare time.
pub struct aura_jobs_t {
    _private: (),
}

impl Handle for aura_jobs_t {
    type Object = Jobs;
    const NAME: &'static str = "aura_jobs_t";
}

/// The job is finished.
pub const AURA_JOB_DONE: u32 = 0;
/// Call the job again as soon as there is time, ahead of later jobs.
pub const AURA_JOB_AGAIN: u32 = 1;
/// The job is waiting for something: go on to later jobs, and call it again in another frame.
pub const AURA_JOB_NEXT_FRAME: u32 = 2;

/// One small step of a job. `*next` starts as `AURA_JOB_DONE`; set it to another `AURA_JOB_` constant to be called again.
/// A failure ends the job, and goes to the budget's `on_error` as `queue:<name>`.
pub type aura_job_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, next: *mut u32) -> aura_status_t>;

/// How a job queue shares its budget. Fill it with `aura_jobs_desc_init`. The fields are those of `aura_queue_desc_t`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_jobs_desc_t {
    /// Set by `aura_jobs_desc_init`.
    pub struct_size: u32,
    /// `AURA_PHASE_SCENE` or, by default, `AURA_PHASE_IDLE`.
    pub phase: u32,
    /// With jobs pending, at least one step runs in this many frames. Default 4.
    pub min_every_frames: u32,
    /// Higher drains first. Default `AURA_PRIORITY_NORMAL`.
    pub priority: i32,
    /// `AURA_QUEUE_` flags. Default 0.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Time set aside in each frame that starts with jobs pending. Default 0.
    pub reserve_ms: f64,
    /// Unique among the budget's queues. If it is NULL, one is made up.
    pub name: *const c_char,
    /// Must be NULL.
    pub reserved_pointer: *const c_void,
}

// SAFETY: repr(C), starts with its size, has no padding, and any bytes are valid.
unsafe impl Growable for aura_jobs_desc_t {
    const NAME: &'static str = "aura_jobs_desc_t";
    const FIRST_SIZE: usize = size_through!(reserved_pointer);
}

impl Descriptor for aura_jobs_desc_t {
    fn defaults() -> Self {
        let queue = aura_queue_desc_t::defaults();
        Self {
            struct_size: 0,
            phase: queue.phase,
            min_every_frames: queue.min_every_frames,
            priority: queue.priority,
            flags: 0,
            reserved: 0,
            reserve_ms: queue.reserve_ms,
            name: ptr::null(),
            reserved_pointer: ptr::null(),
        }
    }
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_jobs_desc_init(desc: *mut aura_jobs_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { aura_jobs_desc_t::init(desc, size) }
}

/// Makes an empty job queue and registers it in `budget`. A NULL `desc` means the defaults.
/// The caller destroys it, before or after the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_jobs_create(
    budget: *mut aura_budget_t,
    desc: *const aura_jobs_desc_t,
    out: *mut *mut aura_jobs_t,
) -> aura_status_t {
    let make = || {
        // SAFETY: the header's contract.
        let desc = unsafe { aura_jobs_desc_t::read_or_defaults(desc) }?;
        check_reserved(desc.reserved == 0 && desc.reserved_pointer.is_null(), aura_jobs_desc_t::NAME)?;
        let aura_jobs_desc_t { name, phase, priority, reserve_ms, min_every_frames, flags, .. } = desc;
        let queue =
            aura_queue_desc_t { name, phase, priority, reserve_ms, min_every_frames, flags, ..Descriptor::defaults() };
        // SAFETY: the header's contract.
        let config = unsafe { queue.config() }?;
        using(budget, |budget| Jobs::new(budget, config))
    };
    // SAFETY: the header's contract.
    unsafe { create(out, make) }
}

/// Cancels every job and leaves the budget. It may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn aura_jobs_dispose(jobs: *mut aura_jobs_t) -> aura_status_t {
    with(jobs, Jobs::dispose)
}

/// Disposes the queue and ends its handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_jobs_destroy(jobs: *mut aura_jobs_t) -> aura_status_t {
    destroy(jobs)
}

/// Adds a job. `release` is called once when it is over, after its last step, whether it finished, failed or was
/// cancelled. Gives `AURA_ERR_DISPOSED` once the queue or its budget has been disposed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_jobs_push(
    jobs: *mut aura_jobs_t,
    step: aura_job_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(jobs, |jobs| {
        let step = required(step, "step")?;
        let run = move |data: &UserData| {
            let mut next = AURA_JOB_DONE;
            // SAFETY: the host's callback takes its `user`, which has not been released.
            callback(|| unsafe { step(data.pointer(), &raw mut next) })?;
            job_step(next)
        };
        // SAFETY: the header's contract.
        let make = |id: Id| unsafe {
            let _ = Out::optional(out).write(id.0);
            let data = UserData::new(user, release);
            move || run(&data)
        };
        jobs.push_made(|id| Box::new(make(id))).map(drop)
    })
}

fn job_step(next: u32) -> Result<JobStep> {
    match next {
        AURA_JOB_DONE => Ok(JobStep::Done),
        AURA_JOB_AGAIN => Ok(JobStep::Again),
        AURA_JOB_NEXT_FRAME => Ok(JobStep::NextFrame),
        _ => Err(Error::invalid(format!("its step set *next to {next}; use one of the AURA_JOB_ constants"))),
    }
}

/// Ends a job and releases it: now or, if its step is running, when that returns. Gives `AURA_ERR_NOT_FOUND` if the job
/// is over. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_jobs_cancel(jobs: *mut aura_jobs_t, job: aura_id_t) -> aura_status_t {
    with(jobs, |jobs| jobs.cancel(Id(job)))
}

/// Counts the jobs that are not over, a running one included. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_jobs_pending(jobs: *mut aura_jobs_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(jobs, |jobs| unsafe { Out::required(out, "out") }?.write(jobs.pending()))
}

/// Runs the pending jobs to their ends now, outside the budget, even a disposed one. Jobs that ask for the next frame
/// stay, as do those pushed meanwhile. Failures go to `on_error`. A job that asks to be called again a million times
/// in a row stays too, and gives `AURA_ERR_LIMIT`; the jobs after it then share one more million repeats.
#[unsafe(no_mangle)]
pub extern "C" fn aura_jobs_flush(jobs: *mut aura_jobs_t) -> aura_status_t {
    with(jobs, Jobs::flush)
}

/// The queue's id in its budget, for `aura_budget_queue_stats`. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_jobs_queue_id(jobs: *mut aura_jobs_t, out: *mut aura_id_t) -> aura_status_t {
    // SAFETY: the header's contract.
    with(jobs, |jobs| unsafe { Out::required(out, "out") }?.write(jobs.queue_id()?.0))
}
