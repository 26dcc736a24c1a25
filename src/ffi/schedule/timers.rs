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
    Descriptor, Growable, SizedOut, UserData, c_text, callback, check_flags, check_reserved, optional_text, required,
    with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, Id, Result, TimerClock, TimerConfig, TimerInfo};

/// A timer on the fixed steps, so it is deterministic. It fires after the systems of FIXED.
pub const AURA_TIMER_CLOCK_TICKS: u32 = 0;
/// A timer on UPDATE's time, which the scale and the pause affect. It fires after the systems of UPDATE.
pub const AURA_TIMER_CLOCK_SCALED: u32 = 1;
/// A timer on real time, which runs on in a pause and at scale 0. It fires at the end of TASKS.
pub const AURA_TIMER_CLOCK_REAL: u32 = 2;
/// A timer on the frames' time before the clamp, for time-outs that must hold in a throttled tab. It fires after the
/// REAL timers, and leaves out the gap before a `wake`.
pub const AURA_TIMER_CLOCK_WALL: u32 = 3;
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
    /// The time until it first fires. With 0, the default, it fires the next time that its clock's timers do.
    pub delay_seconds: f64,
    /// After that it repeats this often, with no drift. With 0, the default, it fires only once.
    pub interval_seconds: f64,
    /// For reports and saves. It may be NULL, and need not be unique.
    pub name: *const c_char,
    /// Required. Its context's `dt` is the time that the firing stands for.
    pub run: aura_system_fn,
    /// For `run`.
    pub user: *mut c_void,
    /// Frees `user` when the timer is over or cancelled. May be NULL.
    pub release: aura_release_fn,
    /// The group that it is in. Default 0, for none.
    pub group: aura_id_t,
    /// On the TICKS clock, the delay in ticks, in place of `delay_seconds`. With 1 it fires in the next tick to begin.
    pub delay_ticks: u64,
    /// On the TICKS clock, the interval in ticks, in place of `interval_seconds`.
    pub interval_ticks: u64,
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
            group: 0,
            delay_ticks: 0,
            interval_ticks: 0,
        }
    }
}

/// The state of a timer that has not ended. It has all that a save needs to start the timer again.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_timer_info_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// An `AURA_TIMER_CLOCK_`.
    pub clock: u32,
    /// 0 or `AURA_TIMER_COALESCE`.
    pub flags: u32,
    /// 0.
    pub reserved: u32,
    /// Its id.
    pub id: aura_id_t,
    /// The group that it is in, or 0.
    pub group: aura_id_t,
    /// The time until it next fires, as the `delay_seconds` of a new timer on the same clock and in the same group.
    pub remaining_seconds: f64,
    /// On the TICKS clock, the same as a number of ticks, rounded up. It is 0 on the other clocks. In a scaled group,
    /// only the seconds are exact.
    pub remaining_ticks: u64,
    /// How often it repeats, or 0.
    pub interval_seconds: f64,
    /// Its interval in ticks, if it was given so, or else 0.
    pub interval_ticks: u64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_timer_info_t {
    const NAME: &'static str = "aura_timer_info_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// A visitor that is called with each timer and its name, which may be empty. If it fails, the listing stops.
pub type aura_timer_info_fn = Option<
    unsafe extern "C-unwind" fn(
        user: *mut c_void,
        name: *const c_char,
        timer: *const aura_timer_info_t,
    ) -> aura_status_t,
>;

pub(crate) fn c_timer_info(timer: &TimerInfo) -> aura_timer_info_t {
    aura_timer_info_t {
        struct_size: size_of::<aura_timer_info_t>() as u32,
        clock: timer.clock as u32,
        flags: if timer.coalesce { AURA_TIMER_COALESCE } else { 0 },
        reserved: 0,
        id: timer.id.0,
        group: Id::or_zero(timer.group),
        remaining_seconds: timer.remaining_seconds,
        remaining_ticks: timer.remaining_ticks,
        interval_seconds: timer.interval_seconds,
        interval_ticks: timer.interval_ticks,
    }
}

fn timer_clock(number: u32) -> Result<TimerClock> {
    match number {
        AURA_TIMER_CLOCK_TICKS => Ok(TimerClock::Ticks),
        AURA_TIMER_CLOCK_SCALED => Ok(TimerClock::Scaled),
        AURA_TIMER_CLOCK_REAL => Ok(TimerClock::Real),
        AURA_TIMER_CLOCK_WALL => Ok(TimerClock::Wall),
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
        let mut config = TimerConfig::new(timer_clock(desc.clock)?, desc.delay_seconds)
            .name(optional_text(desc.name, "name")?.unwrap_or_default())
            .interval_seconds(desc.interval_seconds)
            .coalesce(desc.flags & AURA_TIMER_COALESCE != 0)
            .interval_ticks(desc.interval_ticks);
        (config.group, config.delay_ticks) = (Id::from_bits(desc.group), desc.delay_ticks);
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

/// Makes a timer next fire `delay_seconds` from now. It keeps its id and its interval.
///
/// A one-shot timer may reschedule itself while it fires.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_reschedule_timer(
    scheduler: *mut aura_scheduler_t,
    timer: aura_id_t,
    delay_seconds: f64,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.reschedule_timer(Id(timer), delay_seconds))
}

/// As `aura_scheduler_reschedule_timer`, in ticks, for a timer on the TICKS clock.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_reschedule_timer_ticks(
    scheduler: *mut aura_scheduler_t,
    timer: aura_id_t,
    delay_ticks: u64,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.reschedule_timer_ticks(Id(timer), delay_ticks))
}

/// Reads a timer's remaining time and its settings into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_timer_info(
    scheduler: *mut aura_scheduler_t,
    timer: aura_id_t,
    out: *mut aura_timer_info_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        unsafe { SizedOut::new(out, size) }?.write(c_timer_info(&scheduler.timer_info(Id(timer))?))
    })
}

/// Calls `visit` with every timer that has not ended, clock by clock, in the order they were started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_timers(
    scheduler: *mut aura_scheduler_t,
    visit: aura_timer_info_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        scheduler.timers()?.iter().try_for_each(|timer| {
            let (name, info) = (c_text(&timer.name), c_timer_info(timer));
            // SAFETY: the header's contract; `info` and the name outlive the call.
            callback(|| unsafe { visit(user, name.as_ptr(), &info) }).map_err(Error::callback)
        })
    })
}
