//! # Tasks
//!
//! A task queue brings results from other threads to the frame's thread. Any thread can post a callback, and a flush
//! runs those that are waiting.

use std::ffi::c_void;
use std::mem::transmute;

use crate::ffi::boundary::{Handle, Out, create, destroy, failures, required, with};
use crate::ffi::common::{aura_error_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::services::HostTask;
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

/// Creates a task queue of its own, which runs tasks when it is flushed.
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

/// Queues a task. `release` follows once, on the thread that runs, cancels or drops it. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_post(
    tasks: *mut aura_tasks_t,
    run: aura_task_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    type Unsafe<R> = unsafe extern "C-unwind" fn(*mut c_void) -> R;
    type Safe<R> = extern "C-unwind" fn(*mut c_void) -> R;
    with(tasks, |tasks| {
        let run = required(run, "run")?;
        // SAFETY: the header's contract. A `HostTask` calls each function at most once, in order, and with `user`.
        let (run, release, out) = unsafe {
            let release = transmute::<Option<Unsafe<()>>, Option<Safe<()>>>(release);
            (transmute::<Unsafe<i32>, Safe<i32>>(run), release, Out::optional(out))
        };
        tasks.post_host(HostTask { run, release, user: user.into() }, |id| _ = out.write(id.0))
    })
}

/// Releases a task without running it. `AURA_ERR_NOT_FOUND` if it has begun or is gone. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_cancel(tasks: *mut aura_tasks_t, task: aura_id_t) -> aura_status_t {
    with(tasks, |tasks| tasks.cancel(Id(task)))
}

/// How many tasks wait. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_pending(tasks: *mut aura_tasks_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(tasks, |tasks| unsafe { Out::required(out, "out") }?.write(tasks.pending() as u64))
}

/// Runs the waiting tasks now, and those that they post, for up to 64 rounds. It goes on past failures, and then
/// gives `AURA_ERR_CALLBACK`; they do not go to an engine's error event.
#[unsafe(no_mangle)]
pub extern "C" fn aura_tasks_flush(tasks: *mut aura_tasks_t) -> aura_status_t {
    with(tasks, Tasks::flush)
}

/// Lists the failures of the last flush that had any. Each one's source is "task:" and its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_tasks_failures(
    tasks: *mut aura_tasks_t,
    visit: aura_error_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { failures(tasks, visit, user) }
}
