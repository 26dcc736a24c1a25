//! # Scheduler settings
//!
//! These calls pause a scheduler, scale its time, and read or change its settings while it runs.

use super::scheduler::aura_scheduler_t;
use crate::ffi::boundary::{Growable, SizedOut, with};
use crate::ffi::common::aura_status_t;
use crate::{Error, Result, Scheduler, Smoothing};

/// Frame times are not smoothed, although `snap_ms` still applies.
pub const AURA_SMOOTHING_OFF: u32 = 0;
/// Frames last whole periods of the display, and keep to wall time.
pub const AURA_SMOOTHING_WALL: u32 = 1;
/// As WALL, and the step locks to a display that is within 0.5% of a whole multiple or fraction of its rate.
pub const AURA_SMOOTHING_DISPLAY: u32 = 2;

pub(super) fn smoothing(number: u32) -> Result<Smoothing> {
    match number {
        AURA_SMOOTHING_OFF => Ok(Smoothing::Off),
        AURA_SMOOTHING_WALL => Ok(Smoothing::Wall),
        AURA_SMOOTHING_DISPLAY => Ok(Smoothing::Display),
        _ => Err(Error::invalid(format!("smoothing is {number}; use one of the AURA_SMOOTHING_ constants"))),
    }
}

/// A scheduler's settings as they are now. `aura_scheduler_desc_t` explains them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_scheduler_settings_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// The most steps in a frame.
    pub max_substeps: u32,
    /// An `AURA_SMOOTHING_`.
    pub smoothing: u32,
    /// 1 if FIXED and UPDATE are paused, else 0.
    pub paused: u32,
    /// The step, in seconds.
    pub fixed_dt: f64,
    /// A longer frame counts as this long.
    pub max_frame_seconds: f64,
    /// A frame within this many milliseconds of a whole number of steps counts as exactly that many.
    pub snap_ms: f64,
    /// The queues' time in a frame. `aura_budget_set_ms` changes it.
    pub budget_ms: f64,
    /// What simulated time is multiplied by.
    pub time_scale: f64,
    /// The display's rate as the host gave it, or 0.
    pub refresh_hint_hz: f64,
    /// The rate of `run` and the cap on `pump`, as it was set.
    pub target_fps: f64,
    /// No tick with this index or above runs, unless it is `AURA_NO_TICK_LIMIT`.
    pub tick_limit: u64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_scheduler_settings_t {
    const NAME: &'static str = "aura_scheduler_settings_t";
    const FIRST_SIZE: usize = size_through!(target_fps);
}

/// Fills `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_settings(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_scheduler_settings_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let settings = scheduler.settings()?;
        out.write(aura_scheduler_settings_t {
            struct_size: 0,
            max_substeps: settings.max_substeps,
            smoothing: settings.smoothing as u32,
            paused: settings.paused.into(),
            fixed_dt: settings.fixed_dt,
            max_frame_seconds: settings.max_frame_seconds,
            snap_ms: settings.snap_ms,
            budget_ms: settings.budget_ms,
            time_scale: settings.time_scale,
            refresh_hint_hz: settings.refresh_hint_hz,
            target_fps: settings.target_fps,
            tick_limit: settings.tick_limit,
        })
    })
}

/// Stops FIXED and UPDATE. A frame reads the pause and the scale once, just before FIXED.
///
/// Called in a tick, it ends FIXED with that tick, and the frame's other steps are dropped.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_pause(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::pause)
}

/// Ends a pause, and drops the steps that were asked for and have not run.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_resume(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::resume)
}

/// Changes what simulated time is multiplied by. A negative scale is 0, NaN is 1, and the most is a million.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_time_scale(scheduler: *mut aura_scheduler_t, scale: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_time_scale(scale))
}

/// Changes the step, in seconds, from the next tick on. It keeps `alpha`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_fixed_dt(scheduler: *mut aura_scheduler_t, fixed_dt: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_fixed_dt(fixed_dt))
}

/// Changes the most steps in a frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_max_substeps(
    scheduler: *mut aura_scheduler_t,
    max_substeps: u32,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_max_substeps(max_substeps))
}

/// Changes the longest time that a frame can count as.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_max_frame_seconds(
    scheduler: *mut aura_scheduler_t,
    seconds: f64,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_max_frame_seconds(seconds))
}

/// A frame within `ms` milliseconds of a whole number of steps counts as exactly that many. 0 turns it off.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_snap_ms(scheduler: *mut aura_scheduler_t, ms: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_snap_ms(ms))
}

/// Changes to another `AURA_SMOOTHING_`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_smoothing(scheduler: *mut aura_scheduler_t, mode: u32) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_smoothing(smoothing(mode)?))
}

/// Tells smoothing the display's rate; 0 is no hint.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_refresh_hint_hz(scheduler: *mut aura_scheduler_t, hz: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_refresh_hint_hz(hz))
}

/// Supplies the alpha of frames under `AURA_FRAME_HOST_TICKS`, from the next phase on. It is kept within [0, 1).
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_alpha(scheduler: *mut aura_scheduler_t, alpha: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_alpha(alpha))
}

/// Makes `tick` the next step's index, with no catching up. Commands from `aura_commands_push` become due then.
///
/// Between the frames of a playback it gives `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_tick(scheduler: *mut aura_scheduler_t, tick: u64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_tick(tick))
}

/// Forgets the time that has not become steps yet, such as after a load. Under `run` and `pump`, the next frame also
/// takes no time.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_reset_clock(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::reset_clock)
}
