//! # Tasks
//!
//! A task queue brings results from other threads to the frame's thread. Any thread can post a callback, and a flush
//! runs those that are waiting.

use std::ffi::c_void;

use crate::base::direct::DirectOnce;
use crate::ffi::boundary::{Handle, Out, create, destroy, failures, required, with};
use crate::ffi::common::{aura_error_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::{Id, Tasks};

/// Work that any thread posts, and one thread runs in order. An engine runs its queue after the TASKS phase.
pub struct aura_tasks_t {
    _private: (),
}

impl Handle for aura_tasks_t {
    type Object = Tasks;
    const NAME: &'static str = "aura_tasks_t";
}

/// A task. It runs at most once.
pub type aura_task_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void) -> aura_status_t>;

/// Creates a task queue that belongs to no engine. It runs its tasks when you flush it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_create(out: *mut *mut aura_tasks_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Tasks::new())) }
}

/// Releases the waiting tasks without running them, and refuses new ones. An engine's queue refuses this call.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_dispose(tasks: *mut aura_tasks_t) -> aura_status_t {
    with(tasks, Tasks::dispose)
}

/// Disposes the queue and ends the handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_destroy(tasks: *mut aura_tasks_t) -> aura_status_t {
    destroy(tasks)
}

/// Queues a task. `release` is called once: after the task has run, or on the thread that cancels it or disposes the
/// queue. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_post(
    tasks: *mut aura_tasks_t,
    run: aura_task_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(tasks, |tasks| {
        // SAFETY: the header's contract.
        let (task, out) = unsafe { (DirectOnce::new(required(run, "run")?, user, release), Out::optional(out)) };
        tasks.post_host(task, |id| _ = out.write(id.0))
    })
}

/// Releases a task without running it. `AURA_ERR_NOT_FOUND` if it has begun or is gone. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_cancel(tasks: *mut aura_tasks_t, task: aura_id_t) -> aura_status_t {
    with(tasks, |tasks| tasks.cancel(Id(task)))
}

/// Gives the number of waiting tasks. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_pending(tasks: *mut aura_tasks_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(tasks, |tasks| unsafe { Out::required(out, "out") }?.write(tasks.pending() as u64))
}

/// Runs the waiting tasks now, and then the tasks that they post, for up to 64 rounds.
///
/// If a task fails, the rest still run and the result is `AURA_ERR_CALLBACK`. Such a failure does not go to an engine's
/// error event. One flush runs at most a million tasks. If more are due, they stay in the queue, and the result is
/// `AURA_ERR_LIMIT` unless a task failed.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_flush(tasks: *mut aura_tasks_t) -> aura_status_t {
    with(tasks, Tasks::flush)
}

/// Lists the failures of the last flush that had any, up to the first 1,000. Each one's source is "task:" followed by
/// the task's id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_failures(
    tasks: *mut aura_tasks_t,
    visit: aura_error_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { failures(tasks, visit, user) }
}
