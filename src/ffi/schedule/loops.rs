//! # Loops
//!
//! If you have no loop of your own, `run` is one that paces itself. If the platform calls you for each frame, call
//! `pump` with its timestamp.

use std::ffi::c_void;

use super::frame::frame_flags;
use super::scheduler::aura_scheduler_t;
use crate::Scheduler;
use crate::ffi::boundary::{UserData, callback, required, with};
use crate::ffi::common::{aura_release_fn, aura_status_t};

/// Runs before each frame of `run` and `pump`, with the unclamped real seconds. It may set `AURA_FRAME_` bits in
/// `*flags`, such as `AURA_FRAME_NO_SIMULATE`. If it fails, that is reported and the frame runs with no flags.
pub type aura_frame_hook_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, seconds: f64, flags: *mut u32) -> aura_status_t>;

/// Runs frames at `target_fps` until `aura_scheduler_stop`. If a frame cannot run, it returns that status.
///
/// The first frame takes no time. The scheduler's clock measures the frames; the waiting is on the system's.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_run(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::run)
}

/// Makes `aura_scheduler_run` return after the frame in progress; otherwise it does nothing. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_stop(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::stop)
}

/// Runs the frame for one display callback, whose timestamp is `now_ns`.
///
/// The first call takes no time, nor does a timestamp that goes back. With `target_fps` set, an early call is skipped
/// and its time goes to the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_pump(scheduler: *mut aura_scheduler_t, now_ns: u64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.pump(now_ns))
}

/// Says that the host is back from the background: the loop's next frame takes no time and resets the clock.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_wake(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::wake)
}

/// Sets the rate of `run` and the cap on `pump`. At 0, the default, `run` goes at the fixed step's rate and `pump` skips
/// nothing. At infinity `run` never sleeps.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_target_fps(scheduler: *mut aura_scheduler_t, fps: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_target_fps(fps))
}

/// Sets or replaces the frame hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_set_frame_hook(
    scheduler: *mut aura_scheduler_t,
    hook: aura_frame_hook_fn,
    user: *mut c_void,
    release: aura_release_fn,
) -> aura_status_t {
    // SAFETY: the header's contract; the closure keeps `user` alive.
    with(scheduler, |scheduler| unsafe {
        let hook = required(hook, "hook")?;
        UserData::adopt(user, release, |user| {
            scheduler.set_frame_hook(move |seconds| {
                let mut flags = 0;
                callback(|| hook(user.pointer(), seconds, &mut flags))?;
                frame_flags(flags)
            })
        })
    })
}

/// Removes the frame hook, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_clear_frame_hook(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::clear_frame_hook)
}
