//! # Tick limit and stepping
//!
//! A lockstep game holds its ticks back with the tick limit until the other players' input has come. A debugger steps a
//! paused game by whole ticks, or by one FIXED system at a time.

use std::ffi::c_void;

use super::scheduler::aura_scheduler_t;
use super::systems::{aura_system_info_fn, show};
use crate::Scheduler;
use crate::ffi::boundary::{required, with};
use crate::ffi::common::aura_status_t;

/// The tick limit that holds no tick back.
pub const AURA_NO_TICK_LIMIT: u64 = u64::MAX;

/// Keeps every tick with the index `limit` or above from running. The rest of each frame goes on.
///
/// Up to `max_frame_seconds` of the time that is held back is kept. When the limit rises, frames catch up with up to
/// `max_substeps` steps each. While a step is waiting, `alpha` is just under 1.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_tick_limit(scheduler: *mut aura_scheduler_t, limit: u64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_tick_limit(limit))
}

/// In a pause, has the next frame run `count` ticks. The rest of a half-run tick counts as one of them.
///
/// Calls add up, and ignore `max_substeps`. Steps that the tick limit holds back wait until it rises, or until
/// `aura_scheduler_resume` drops them. Outside a pause it gives `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_step_ticks(scheduler: *mut aura_scheduler_t, count: u32) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.step_ticks(count))
}

/// In a pause, has the next frame run one more FIXED system. After the last, the timers fire and the tick ends.
///
/// After a resume, the next frame first finishes a half-run tick. Outside a pause, or under a rollback, it gives
/// `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_step_system(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::step_system)
}

/// Calls `visit` with the system that the next step would run. If there is none, `visit` is not called.
///
/// Between ticks, the groups' conditions have not been asked yet, so one of them may still skip it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_next_system(
    scheduler: *mut aura_scheduler_t,
    visit: aura_system_info_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract.
        scheduler.next_system()?.iter().try_for_each(|system| show(system, |info| unsafe { visit(user, info) }))
    })
}
