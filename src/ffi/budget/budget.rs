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
    /// NULL: the system's clock.
    pub clock: aura_clock_fn,
    /// Is told of every failing queue. NULL: each is logged to stderr once.
    pub on_error: aura_error_fn,
    /// For `clock` and `on_error`.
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
    /// 1 if the budget is now switched off, else 0.
    pub unbounded: u32,
    /// The budget as it is now set.
    pub ms: f64,
    /// What the queues took.
    pub spent_ms: f64,
    /// What they took too much, which the next frame repays.
    pub debt_ms: f64,
    /// The target as it is now set, or 0.
    pub target_ms: f64,
    /// What the queues that drain whole took. It is no part of `spent_ms`.
    pub whole_ms: f64,
    /// With a target, what is kept back from the SCENE queues for the systems after them.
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
                surroundings: user.surroundings(desc.clock, desc.on_error),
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

/// For a budget with no scheduler: starts a frame's accounts.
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

/// From the next frame on, queues get what is left of a frame of `frame_ms`, less what RENDER is expected to need, and
/// stop before a unit that would not fit. They still get no more than the budget, so raise that too. There is no debt;
/// reserves and `min_every_frames` hold. 0, the default, is the plain quota.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_set_target_ms(budget: *mut aura_budget_t, frame_ms: f64) -> aura_status_t {
    with(budget, |budget| budget.set_target_ms(frame_ms))
}

/// The frame length that queues keep to, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_target_ms(budget: *mut aura_budget_t, out: *mut f64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(budget, |budget| unsafe { Out::required(out, "out") }?.write(budget.target_ms()?))
}

/// While not 0, from the next frame, each queue with work is run once a frame with no deadline, and makes no debt.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_set_unbounded(budget: *mut aura_budget_t, unbounded: u32) -> aura_status_t {
    with(budget, |budget| budget.set_unbounded(unbounded != 0))
}

/// Fills `size` bytes of `out`.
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
