//! # Following another clock
//!
//! A client keeps its ticks in step with a server's by passing on how far ahead the server says it is. This needs no
//! rollback.

use super::scheduler::aura_scheduler_t;
use crate::Scheduler;
use crate::ffi::boundary::{Growable, SizedOut, with};
use crate::ffi::common::aura_status_t;

/// How a scheduler follows another clock.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_follow_status_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// 1 if a lead has been reported since following last stopped, else 0.
    pub following: u32,
    /// How many ticks ahead this side is thought to be now. It is negative if behind, and 0 with no samples.
    pub lead_ticks: f64,
    /// What the rate of the ticks is multiplied by, from 0.97 to 1.03. Under `AURA_FRAME_HOST_TICKS`, you apply it.
    pub rate: f64,
    /// The time of the steps that are still to be caught up.
    pub owed_seconds: f64,
    /// How much longer the ticks hold still.
    pub hold_seconds: f64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_follow_status_t {
    const NAME: &'static str = "aura_follow_status_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// Says how many ticks this side is ahead of where it should be, or behind if it is negative, and starts following.
///
/// Samples may be noisy, and come at any rate. The ticks then run up to 3% faster or slower, and nothing else changes
/// speed. An error of over 15 ticks is made up at `max_substeps` a frame, or by holding still. While following, up to
/// two seconds that a long frame would have lost are caught up in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_report_lead(scheduler: *mut aura_scheduler_t, ticks_ahead: f64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.report_lead(ticks_ahead))
}

/// Returns the ticks to their normal rate until the next `aura_scheduler_report_lead`, and drops the steps that are
/// owed.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_stop_following(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::stop_following)
}

/// Reads how the ticks are following the other clock into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_follow_status(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_follow_status_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let status = scheduler.follow_status()?;
        out.write(aura_follow_status_t {
            struct_size: 0,
            following: status.following.into(),
            lead_ticks: status.lead_ticks,
            rate: status.rate,
            owed_seconds: status.owed_seconds,
            hold_seconds: status.hold_seconds,
        })
    })
}
