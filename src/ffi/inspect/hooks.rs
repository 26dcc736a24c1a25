//! # Profiling
//!
//! Hooks around each callback of a frame, for a host's own profiler.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use super::CName;
use crate::ffi::boundary::{UserData, with};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::{Error, Scheduler, WorkInfo};

/// A kind of work: a system.
pub const AURA_WORK_SYSTEM: u32 = 0;
/// A deferred queue's turn.
pub const AURA_WORK_QUEUE: u32 = 1;
/// A task. All are named "task".
pub const AURA_WORK_TASK: u32 = 2;
/// A timer's firing. One with no name is named "timer".
pub const AURA_WORK_TIMER: u32 = 3;
/// A rollback saving the state after a tick. A rollback's saves, loads and reruns all have the id 0.
pub const AURA_WORK_SAVE: u32 = 4;
/// A rollback loading the state as it rewinds.
pub const AURA_WORK_LOAD: u32 = 5;
/// A whole tick that a rollback runs again. Its systems and timers are not shown one by one.
pub const AURA_WORK_RERUN: u32 = 6;

/// The callback that a hook is told of. It and its name are valid during the call that shows it.
#[repr(C)]
pub struct aura_work_t {
    /// An `AURA_WORK_`.
    pub kind: u32,
    /// Its phase.
    pub phase: u32,
    /// Its id. An id's name never changes, so it can key a cache of markers.
    pub id: aura_id_t,
    /// Its name.
    pub name: *const c_char,
    /// The name's bytes, not counting the NUL.
    pub name_size: usize,
}

/// A hook that is called just before or just after a callback runs.
pub type aura_work_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, work: *const aura_work_t)>;

/// `hook` must take this `user`.
unsafe fn adapt(hook: aura_work_fn, user: Arc<UserData>) -> impl Fn(&WorkInfo<'_>) + Send + Sync {
    move |work| {
        let Some(hook) = hook else { return };
        let name = CName::new(work.name);
        let (kind, phase) = (work.kind as u32, work.phase as u32);
        let work = aura_work_t { kind, phase, id: work.id.0, name: name.as_ptr(), name_size: work.name.len() };
        // SAFETY: promised by the caller; the closure keeps `user` alive, and `work` outlives the call.
        unsafe { hook(user.pointer(), &work) };
    }
}

/// Calls `enter` before and `leave` after each system, queue, task and timer, with or without the profiler. A
/// rollback's saves, loads and reruns get the same calls.
///
/// One of the two may be NULL. It replaces the earlier hooks, but every `enter` still gets its own `leave`. For a
/// parallel system, both are called on its worker, so they must be thread-safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_set_work_hooks(
    scheduler: *mut aura_scheduler_t,
    enter: aura_work_fn,
    leave: aura_work_fn,
    user: *mut c_void,
    release: aura_release_fn,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        if enter.is_none() && leave.is_none() {
            return Err(Error::invalid("enter and leave are both NULL; to remove the hooks, call clear_work_hooks"));
        }
        // SAFETY: the header's contract.
        unsafe {
            UserData::adopt(user, release, |user| {
                scheduler.set_work_hooks(adapt(enter, user.clone()), adapt(leave, user))
            })
        }
    })
}

/// Removes the hooks.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_clear_work_hooks(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::clear_work_hooks)
}
