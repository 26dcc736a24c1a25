//! # Running a frame
//!
//! These calls run a frame from your own loop, either whole or a few phases at a time. The frame's context tells each
//! callback about the time.

use std::mem::offset_of;
use std::ptr;

use super::scheduler::aura_scheduler_t;
use crate::ffi::boundary::{self, check_flags, with, with_shortcut};
use crate::ffi::common::aura_status_t;
use crate::{FrameContext, FrameFlags, Result, Scheduler};

/// Runs the frame's time exactly as given, with no clamp, snap, smoothing or cap on steps. Such a frame may cover up to
/// a day, or ten million steps.
pub const AURA_FRAME_EXACT: u32 = 1;
/// Skips RENDER and PRESENT.
pub const AURA_FRAME_NO_RENDER: u32 = 2;
/// Skips INPUT, FIXED and UPDATE.
pub const AURA_FRAME_NO_SIMULATE: u32 = 4;
/// Leaves the accumulator alone: the host calls `aura_scheduler_tick` and `aura_scheduler_set_alpha`.
pub const AURA_FRAME_HOST_TICKS: u32 = 8;

/// What a system is told about the frame. Times are in seconds.
#[repr(C)]
pub struct aura_frame_context_t {
    /// The time that this call covers: `fixed_dt` in FIXED, scaled time in UPDATE and SCENE, `real_dt` elsewhere.
    /// In the first three, the time scale of the system's group multiplies it.
    pub dt: f64,
    /// The frame's time after the clamp and the snap. It is never scaled, and is not 0 in a pause.
    pub real_dt: f64,
    /// The length of one fixed step.
    pub fixed_dt: f64,
    /// A moving average of `real_dt`, for display.
    pub smoothed_dt: f64,
    /// How far time has got from the last step to the next: in [0, 1), even as a float. Interpolate with it.
    pub alpha: f64,
    /// What simulated time is multiplied by.
    pub time_scale: f64,
    /// The sum of UPDATE's `dt`.
    pub sim_time: f64,
    /// The sum of `real_dt`.
    pub real_time: f64,
    /// The frame's number. The first frame is 1.
    pub frame: u64,
    /// In FIXED, the index of the running tick. In other phases, the number of ticks that have run.
    pub tick: u64,
    /// The running phase.
    pub phase: u32,
    /// In FIXED, which of this frame's steps is running, from 0. In other phases it is 0.
    pub substep: u32,
    /// How many steps this frame runs. It is 0 in the phases before FIXED.
    pub fixed_steps: u32,
    /// Whether FIXED and UPDATE are paused.
    pub paused: bool,
    /// Whether `aura_scheduler_advance` runs this frame.
    pub scripted: bool,
    /// False under `AURA_FRAME_NO_SIMULATE`.
    pub simulated: bool,
    /// 0.
    pub reserved: u8,
    /// The scheduler that runs this frame.
    pub scheduler: *mut aura_scheduler_t,
    /// 0.
    pub reserved_word: usize,
    /// The worker that runs this system. It is 0 on the driving thread.
    pub worker: u32,
    /// Whether this tick has run before, and a rollback is running it again.
    pub resimulating: bool,
    /// 0.
    pub reserved_bytes: [u8; 3],
}

macro_rules! assert_same_layout {
    ($($field:ident),*) => {
        const _: () = {
            $(assert!(offset_of!(aura_frame_context_t, $field) == offset_of!(FrameContext, $field));)*
            assert!(offset_of!(aura_frame_context_t, scheduler) == offset_of!(FrameContext, handles));
            assert!(size_of::<aura_frame_context_t>() == size_of::<FrameContext>());
        };
    };
}
assert_same_layout!(dt, real_dt, fixed_dt, smoothed_dt, alpha, time_scale, sim_time, real_time, frame, tick);
assert_same_layout!(phase, substep, fixed_steps, paused, scripted, simulated, reserved, worker, resimulating);

/// The two have one layout, so C reads the frame's own context.
pub(crate) fn c_context(context: &FrameContext) -> *const aura_frame_context_t {
    ptr::from_ref(context).cast()
}

#[inline]
pub(crate) fn frame_flags(flags: u32) -> Result<FrameFlags> {
    let known = AURA_FRAME_EXACT | AURA_FRAME_NO_RENDER | AURA_FRAME_NO_SIMULATE | AURA_FRAME_HOST_TICKS;
    check_flags(flags, known, "flags").map(|()| FrameFlags(flags))
}

/// Runs one frame of `seconds`, with any `AURA_FRAME_` flags. A NaN, infinite or negative time is no time.
///
/// A callback that fails is reported to `on_error`, and the frame goes on. If a dependency is missing or forms a cycle,
/// the frame runs nothing, takes no time and returns that error.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_frame(scheduler: *mut aura_scheduler_t, seconds: f64, flags: u32) -> aura_status_t {
    with_shortcut(
        scheduler,
        #[inline(always)]
        move |scheduler| scheduler.frame(seconds, frame_flags(flags)?),
    )
    .unwrap_or_else(move || with(scheduler, move |scheduler| scheduler.frame(seconds, frame_flags(flags)?)))
}

/// Opens a frame that the host runs in parts, and runs no phase yet. Nothing is locked between the calls.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_begin_frame(
    scheduler: *mut aura_scheduler_t,
    seconds: f64,
    flags: u32,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.begin_frame(seconds, frame_flags(flags)?))
}

/// Runs the open frame up to and including `phase`. If that phase has already run, it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_run_through(scheduler: *mut aura_scheduler_t, phase: u32) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.run_through(boundary::phase(phase)?))
}

/// Runs the rest of the open frame and closes it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_end_frame(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::end_frame)
}

/// Runs FIXED once, in a split frame or between frames, for a host with its own step. In a pause, or at the
/// tick limit, it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_tick(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::tick)
}

/// Runs `seconds` of the game at once, for scenarios and tests. It runs round(seconds / dt) exact frames, which ignore
/// the time scale, skip RENDER and PRESENT, and drain the queues with no budget.
///
/// A `dt` that is not a positive number means `fixed_dt`. It resets the clock before and after.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_advance(scheduler: *mut aura_scheduler_t, seconds: f64, dt: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.advance(seconds, dt))
}
