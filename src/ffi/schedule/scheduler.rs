//! # Schedulers
//!
//! A scheduler runs a frame: it calls your systems phase by phase, steps the simulation at a fixed rate, and gives
//! deferred work the time that the budget allows. Start here.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use super::commands::aura_commands_t;
use super::settings::{AURA_SMOOTHING_OFF, smoothing};
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, Parts, SizedOut, UserData, check_reserved, destroy, guard, part, publish, with,
};
use crate::ffi::budget::budget::aura_budget_t;
use crate::ffi::common::{aura_clock_fn, aura_error_fn, aura_release_fn, aura_status_t};
use crate::{Result, Scheduler, SchedulerConfig};

/// Runs a frame's phases: systems in order, the simulation at a fixed step, and deferred work within a budget.
pub struct aura_scheduler_t {
    _private: (),
}

impl Handle for aura_scheduler_t {
    type Object = Scheduler;
    const NAME: &'static str = "aura_scheduler_t";
    const SHORTCUT: bool = true;

    fn parts(scheduler: &Scheduler, parts: &mut Parts) -> Result {
        parts.add::<aura_budget_t>(scheduler.budget().clone())?;
        parts.add::<aura_commands_t>(scheduler.commands().clone())
    }

    fn published(scheduler: &Scheduler, handle: *mut Self) {
        scheduler.set_c_handle(handle.addr()).expect("nobody else has the scheduler yet");
    }
}

/// What a scheduler starts with. All but the callbacks can be changed later.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_scheduler_desc_t {
    /// Set by `aura_scheduler_desc_init`.
    pub struct_size: u32,
    /// The most steps that one frame runs. Time beyond them is dropped. A higher number keeps better time after a slow
    /// frame, but the extra steps can make the next frame slow too. Default 4.
    pub max_substeps: u32,
    /// An `AURA_SMOOTHING_`. Default off.
    pub smoothing: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The step in seconds, from a microsecond to a day. Default 1/60. Keep `max_frame_seconds` above a frame's
    /// time, or a loop with a long step runs slow.
    pub fixed_dt: f64,
    /// A longer frame, such as one with a breakpoint in it, counts as this long. Default 0.25.
    pub max_frame_seconds: f64,
    /// A frame within this many milliseconds of a whole number of steps counts as exactly that many, and the difference
    /// is carried into the next frame. Default 0.25; 0 turns it off.
    pub snap_ms: f64,
    /// The time that all deferred queues share in a frame. Default 4.
    pub budget_ms: f64,
    /// What simulated time is multiplied by, from 0 to a million. Default 1.
    pub time_scale: f64,
    /// The display's rate, if known, for smoothing to start from. Default 0, for none.
    pub refresh_hint_hz: f64,
    /// The clock that times the phases, the budget and the frames of `run`. If it is NULL, the system's clock is used.
    pub clock: aura_clock_fn,
    /// Is told each time a system, a queue or a timer fails. If it is NULL, each one's first failure is logged to
    /// stderr.
    pub on_error: aura_error_fn,
    /// For `clock` and `on_error`.
    pub user: *mut c_void,
    /// Frees `user` when the scheduler is disposed. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_scheduler_desc_t {
    const NAME: &'static str = "aura_scheduler_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_scheduler_desc_t {
    fn defaults() -> Self {
        let settings = SchedulerConfig::default().settings;
        Self {
            struct_size: 0,
            max_substeps: settings.max_substeps,
            smoothing: AURA_SMOOTHING_OFF,
            reserved: 0,
            fixed_dt: settings.fixed_dt,
            max_frame_seconds: settings.max_frame_seconds,
            snap_ms: settings.snap_ms,
            budget_ms: settings.budget_ms,
            time_scale: settings.time_scale,
            refresh_hint_hz: settings.refresh_hint_hz,
            clock: None,
            on_error: None,
            user: ptr::null_mut(),
            release: None,
        }
    }
}

impl aura_scheduler_desc_t {
    /// Hands `make` the config that this describes. The callbacks must take `user` until `release`.
    pub(crate) unsafe fn configure<R>(&self, make: impl FnOnce(SchedulerConfig) -> Result<R>) -> Result<R> {
        check_reserved(self.reserved == 0, Self::NAME)?;
        let mut config = SchedulerConfig::default()
            .max_substeps(self.max_substeps)
            .smoothing(smoothing(self.smoothing)?)
            .fixed_dt(self.fixed_dt)
            .max_frame_seconds(self.max_frame_seconds)
            .snap_ms(self.snap_ms)
            .budget_ms(self.budget_ms)
            .time_scale(self.time_scale)
            .refresh_hint_hz(self.refresh_hint_hz);
        let register = |user: Arc<UserData>| {
            // SAFETY: promised by the caller.
            config.callbacks = unsafe { user.host_callbacks(self.clock, self.on_error) };
            make(config)
        };
        // SAFETY: promised by the caller.
        unsafe { UserData::adopt(self.user, self.release, register) }
    }
}

/// Where a scheduler's time stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_scheduler_stats_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// The steps that the last whole frame ran.
    pub substeps_last_frame: u32,
    /// How many frames have begun.
    pub frame: u64,
    /// The index of the next step.
    pub tick: u64,
    /// How far time has got towards the next step, in [0, 1).
    pub alpha: f64,
    /// All the time lost to `max_substeps`.
    pub dropped_seconds: f64,
    /// All the time lost to `max_frame_seconds`.
    pub clamped_seconds: f64,
    /// The time that has not become steps yet. A step may run up to a microsecond early, which makes this slightly
    /// negative.
    pub pending_seconds: f64,
    /// The time that the snap or smoothing has taken from earlier frames, and has not yet given to later ones.
    pub drift_seconds: f64,
    /// The display's rate as smoothing estimates it, or 0.
    pub refresh_hz: f64,
    /// What each phase took in the last whole frame, with its queues, tasks and timers.
    pub phase_ms: [f64; 10],
    /// All the time of frames that ran under `AURA_FRAME_NO_SIMULATE`.
    pub unsimulated_seconds: f64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_scheduler_stats_t {
    const NAME: &'static str = "aura_scheduler_stats_t";
    const FIRST_SIZE: usize = size_through!(phase_ms);
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_desc_init(desc: *mut aura_scheduler_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Makes a scheduler, which the caller destroys. A NULL `desc` means the defaults. If a value is out of range, the
/// error names its field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_create(
    desc: *const aura_scheduler_desc_t,
    out: *mut *mut aura_scheduler_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let out = Out::required(out, "out")?;
        out.write(Descriptor::read_or_defaults(desc)?.configure(|config| publish(Scheduler::new(config)?))?)
    })
}

/// Abandons an open frame, detaches the queues, and drops every system, timer and command. It may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_dispose(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::dispose)
}

/// Disposes if needed, and ends the handle and those borrowed from it. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_destroy(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    destroy(scheduler)
}

/// Borrows the budget that the scheduler's deferred queues share. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_budget(
    scheduler: *mut aura_scheduler_t,
    out: *mut *mut aura_budget_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(scheduler, out) }
}

/// Borrows the buffer of commands for the scheduler's ticks. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_commands(
    scheduler: *mut aura_scheduler_t,
    out: *mut *mut aura_commands_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(scheduler, out) }
}

/// Fills `size` bytes of `out`. Any thread; during a frame, other threads get the state from before that frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_stats(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_scheduler_stats_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let stats = scheduler.stats();
        out.write(aura_scheduler_stats_t {
            struct_size: 0,
            substeps_last_frame: stats.substeps_last_frame,
            frame: stats.frame,
            tick: stats.tick,
            alpha: stats.alpha,
            dropped_seconds: stats.dropped_seconds,
            clamped_seconds: stats.clamped_seconds,
            pending_seconds: stats.pending_seconds,
            drift_seconds: stats.drift_seconds,
            refresh_hz: stats.refresh_hz,
            phase_ms: stats.phase_ms,
            unsimulated_seconds: stats.unsimulated_seconds,
        })
    })
}
