//! # Timers
//!
//! A timer runs a callback after a delay, once or repeatedly. Its clock decides whether it follows the simulation, the
//! game's scaled time or real time.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::frame::c_context;
use super::scheduler::aura_scheduler_t;
use super::systems::aura_system_fn;
use crate::ffi::boundary::{
    Descriptor, Growable, UserData, callback, check_flags, check_reserved, optional_text, required, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, Id, Result, TimerClock, TimerConfig};

/// A timer on the fixed steps, so it is deterministic. It fires after the systems of FIXED.
pub const AURA_TIMER_CLOCK_TICKS: u32 = 0;
/// A timer on UPDATE's time, which the scale and the pause affect. It fires after the systems of UPDATE.
pub const AURA_TIMER_CLOCK_SCALED: u32 = 1;
/// A timer on real time, which runs on in a pause and at scale 0. It fires at the end of TASKS.
pub const AURA_TIMER_CLOCK_REAL: u32 = 2;
/// After a long frame, fires once for all the intervals that have passed, and not once for each. On the tick
/// clock that is once a step, since ticks must not depend on frames.
pub const AURA_TIMER_COALESCE: u32 = 1;

/// A one-shot or repeating timer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_timer_desc_t {
    /// Set by `aura_timer_desc_init`.
    pub struct_size: u32,
    /// An `AURA_TIMER_CLOCK_`. Default TICKS.
    pub clock: u32,
    /// 0 or `AURA_TIMER_COALESCE`.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The time until it first fires. For N ticks, give N * `fixed_dt`. Default 0: at the next chance.
    pub delay_seconds: f64,
    /// After that it repeats this often, with no drift. Default 0: never.
    pub interval_seconds: f64,
    /// For reports. It may be NULL, and need not be unique.
    pub name: *const c_char,
    /// Required. Its context's `dt` is the time that the firing stands for.
    pub run: aura_system_fn,
    /// For `run`.
    pub user: *mut c_void,
    /// Frees `user` when the timer is over or cancelled. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_timer_desc_t {
    const NAME: &'static str = "aura_timer_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_timer_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            clock: AURA_TIMER_CLOCK_TICKS,
            flags: 0,
            reserved: 0,
            delay_seconds: 0.0,
            interval_seconds: 0.0,
            name: ptr::null(),
            run: None,
            user: ptr::null_mut(),
            release: None,
        }
    }
}

fn timer_clock(number: u32) -> Result<TimerClock> {
    match number {
        AURA_TIMER_CLOCK_TICKS => Ok(TimerClock::Ticks),
        AURA_TIMER_CLOCK_SCALED => Ok(TimerClock::Scaled),
        AURA_TIMER_CLOCK_REAL => Ok(TimerClock::Real),
        _ => Err(Error::invalid(format!("clock is {number}; use one of the AURA_TIMER_CLOCK_ constants"))),
    }
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_timer_desc_init(desc: *mut aura_timer_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Starts a timer. Timers that are due together fire earliest first, then in the order they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_add_timer(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_timer_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract; the closure keeps `user` alive.
    with(scheduler, |scheduler| unsafe {
        let desc = Descriptor::read(desc)?;
        check_reserved(desc.reserved == 0, aura_timer_desc_t::NAME)?;
        check_flags(desc.flags, AURA_TIMER_COALESCE, "flags")?;
        let run = required(desc.run, "run")?;
        let config = TimerConfig::new(timer_clock(desc.clock)?, desc.delay_seconds)
            .name(optional_text(desc.name, "name")?.unwrap_or_default())
            .interval_seconds(desc.interval_seconds)
            .coalesce(desc.flags & AURA_TIMER_COALESCE != 0);
        UserData::register(scheduler, desc.user, desc.release, out, |user| {
            scheduler.add_timer(config, move |context| callback(|| run(user.pointer(), c_context(context))))
        })
    })
}

/// Stops a timer. One that has fired for the last time gives `AURA_ERR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_cancel_timer(scheduler: *mut aura_scheduler_t, timer: aura_id_t) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.cancel_timer(Id(timer)))
}
