//! # Budgets
//!
//! A budget limits how long deferred work may take in each frame, and shares that time between queues. Every scheduler
//! has one, and you can also use one on its own.

use std::ffi::c_void;
use std::ptr;

use crate::ffi::boundary::{
    self, Descriptor, Growable, Handle, Out, SizedOut, UserData, check_reserved, destroy, guard, publish, with,
};
use crate::ffi::common::{aura_clock_fn, aura_error_fn, aura_release_fn, aura_status_t};
use crate::{Budget, BudgetConfig};

/// One time budget a frame, shared by deferred queues.
pub struct aura_budget_t {
    _private: (),
}

impl Handle for aura_budget_t {
    type Object = Budget;
    const NAME: &'static str = "aura_budget_t";
}

/// The settings of a budget that has no scheduler.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_budget_desc_t {
    /// Set by `aura_budget_desc_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The time that all queues share in a frame. Default 4.
    pub ms: f64,
    /// The clock that times the queues. If it is NULL, the system's is used.
    pub clock: aura_clock_fn,
    /// Is called when a queue fails. If it is NULL, each failure is logged to stderr once.
    pub on_error: aura_error_fn,
    /// Passed to `clock` and `on_error`.
    pub user: *mut c_void,
    /// Frees `user` when the budget is disposed. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_budget_desc_t {
    const NAME: &'static str = "aura_budget_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_budget_desc_t {
    fn defaults() -> Self {
        let ms = BudgetConfig::default().ms;
        Self { struct_size: 0, reserved: 0, ms, clock: None, on_error: None, user: ptr::null_mut(), release: None }
    }
}

/// The budget's last frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_budget_stats_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// 1 if the budget is now switched off, by `aura_budget_set_unbounded` or for a frame of `advance`; else 0.
    pub unbounded: u32,
    /// The budget as it is now set.
    pub ms: f64,
    /// The time that the queues took.
    pub spent_ms: f64,
    /// How far they went over the budget. The next frame's queues get this much less.
    pub debt_ms: f64,
    /// The target as it is now set, or 0.
    pub target_ms: f64,
    /// The time taken by the queues that drain whole. It is not part of `spent_ms`.
    pub whole_ms: f64,
    /// With a target, the time that is kept back from the SCENE queues for the systems after them.
    pub expected_render_ms: f64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_budget_stats_t {
    const NAME: &'static str = "aura_budget_stats_t";
    const FIRST_SIZE: usize = size_through!(expected_render_ms);
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_desc_init(desc: *mut aura_budget_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Makes a budget with no scheduler, which the caller drains and destroys. A NULL `desc` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_create(
    desc: *const aura_budget_desc_t,
    out: *mut *mut aura_budget_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let out = Out::required(out, "out")?;
        let desc = Descriptor::read_or_defaults(desc)?;
        check_reserved(desc.reserved == 0, aura_budget_desc_t::NAME)?;
        out.write(UserData::adopt(desc.user, desc.release, |user| {
            publish(Budget::new(BudgetConfig {
                ms: desc.ms,
                callbacks: user.host_callbacks(desc.clock, desc.on_error),
            })?)
        })?)
    })
}

/// For a budget with no scheduler: detaches every queue. It may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_dispose(budget: *mut aura_budget_t) -> aura_status_t {
    with(budget, Budget::dispose)
}

/// Disposes and ends a budget from `aura_budget_create`. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_destroy(budget: *mut aura_budget_t) -> aura_status_t {
    destroy(budget)
}

/// For a budget with no scheduler: starts a frame, which renews the budget.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_begin_frame(budget: *mut aura_budget_t) -> aura_status_t {
    with(budget, Budget::begin_frame)
}

/// For a budget with no scheduler: gives the queues of SCENE or IDLE their turns. It begins a frame if none has been
/// begun since that phase was last drained.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_drain(budget: *mut aura_budget_t, phase: u32) -> aura_status_t {
    with(budget, |budget| budget.drain(boundary::phase(phase)?))
}

/// Flushes each queue once, outside the budget, such as behind a loading screen. Failures go to `on_error`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_flush_all(budget: *mut aura_budget_t) -> aura_status_t {
    with(budget, Budget::flush_all)
}

/// Changes the budget from the next frame on. It must cover the queues' reserves.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_set_ms(budget: *mut aura_budget_t, ms: f64) -> aura_status_t {
    with(budget, |budget| budget.set_ms(ms))
}

/// Switches to the deadline mode from the next frame on. Queues get what is left of a frame of `frame_ms`, less what
/// RENDER is expected to need, and stop before a unit that would not fit. They still get no more than the budget, so
/// raise that too. There is no debt, and reserves and `min_every_frames` still apply. Under a frame cap, `pump`
/// shortens the frames that have to end sooner. 0, the default, gives the queues the same budget in every frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_set_target_ms(budget: *mut aura_budget_t, frame_ms: f64) -> aura_status_t {
    with(budget, |budget| budget.set_target_ms(frame_ms))
}

/// Reads the frame length that `aura_budget_set_target_ms` set, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_target_ms(budget: *mut aura_budget_t, out: *mut f64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(budget, |budget| unsafe { Out::required(out, "out") }?.write(budget.target_ms()?))
}

/// Switches the budget off from the next frame on, or back on if `unbounded` is 0. While it is off, each queue with work
/// is run once a frame with a deadline that never passes, and makes no debt.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_set_unbounded(budget: *mut aura_budget_t, unbounded: u32) -> aura_status_t {
    with(budget, |budget| budget.set_unbounded(unbounded != 0))
}

/// Reads the budget's settings and its last frame into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_stats(
    budget: *mut aura_budget_t,
    out: *mut aura_budget_stats_t,
    size: usize,
) -> aura_status_t {
    with(budget, |budget| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let (stats, unbounded) = (budget.stats()?, budget.is_unbounded()?.into());
        out.write(aura_budget_stats_t {
            struct_size: 0,
            unbounded,
            ms: stats.ms,
            spent_ms: stats.spent_ms,
            debt_ms: stats.debt_ms,
            target_ms: stats.target_ms,
            whole_ms: stats.whole_ms,
            expected_render_ms: stats.expected_render_ms,
        })
    })
}
