//! # Accumulators
//!
//! An accumulator turns the time of each frame into a number of fixed steps. Use one if you want that arithmetic
//! without a scheduler.

use crate::Accumulator;
use crate::ffi::boundary::{Growable, Handle, Plain, SizedOut, create, destroy, with};
use crate::ffi::common::aura_status_t;

/// Turns seconds into whole fixed steps with no drift, for a host that wants nothing else.
pub struct aura_accumulator_t {
    _private: (),
}

impl Handle for aura_accumulator_t {
    type Object = Plain<Accumulator>;
    const NAME: &'static str = "aura_accumulator_t";
}

/// What an accumulator made of one frame's seconds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_steps_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// The steps to run now.
    pub count: u32,
    /// How far into the next step time has got, in [0, 1).
    pub alpha: f64,
    /// The time thrown away because more than `max_substeps` were due.
    pub dropped_seconds: f64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_steps_t {
    const NAME: &'static str = "aura_steps_t";
    const FIRST_SIZE: usize = size_through!(dropped_seconds);
}

/// Makes an accumulator, which the caller destroys. The two values are as in `aura_scheduler_desc_t`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_accumulator_create(
    fixed_dt: f64,
    max_substeps: u32,
    out: *mut *mut aura_accumulator_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Accumulator::new(fixed_dt, max_substeps).map(Plain::own)) }
}

/// Ends the handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_accumulator_destroy(accumulator: *mut aura_accumulator_t) -> aura_status_t {
    destroy(accumulator)
}

/// Takes a frame's seconds, and fills `size` bytes of `out`. A NaN, infinite or negative time counts as 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_accumulator_add(
    accumulator: *mut aura_accumulator_t,
    seconds: f64,
    out: *mut aura_steps_t,
    size: usize,
) -> aura_status_t {
    with(accumulator, |accumulator| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let steps = accumulator.change(|accumulator| Ok(accumulator.add(seconds)))?;
        let (count, alpha, dropped_seconds) = (steps.count, steps.alpha, steps.dropped_seconds);
        out.write(aura_steps_t { struct_size: 0, count, alpha, dropped_seconds })
    })
}

/// Changes the step, in seconds, and keeps `alpha`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_accumulator_set_fixed_dt(accumulator: *mut aura_accumulator_t, fixed_dt: f64) -> aura_status_t {
    with(accumulator, |accumulator| accumulator.change(|accumulator| accumulator.set_fixed_dt(fixed_dt)))
}

/// Changes the most steps that one frame gives.
#[unsafe(no_mangle)]
pub extern "C" fn aura_accumulator_set_max_substeps(
    accumulator: *mut aura_accumulator_t,
    max_substeps: u32,
) -> aura_status_t {
    with(accumulator, |accumulator| accumulator.change(|accumulator| accumulator.set_max_substeps(max_substeps)))
}

/// Forgets the pending time.
#[unsafe(no_mangle)]
pub extern "C" fn aura_accumulator_reset(accumulator: *mut aura_accumulator_t) -> aura_status_t {
    with(accumulator, |accumulator| {
        accumulator.change(|accumulator| {
            accumulator.reset();
            Ok(())
        })
    })
}
