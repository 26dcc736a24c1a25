//! # Engines
//!
//! An engine is a scheduler with a lifecycle, plugins and one of each service: tasks, events, diagnostics, a logger and
//! a scope.

use std::ffi::c_void;
use std::ptr;

use super::parts::aura_engine_t;
use crate::ffi::boundary::{Descriptor, Growable, Out, SizedOut, check_reserved, guard, publish, with};
use crate::ffi::common::aura_status_t;
use crate::ffi::schedule::scheduler::aura_scheduler_desc_t;
use crate::{Diagnostics, Engine, EngineConfig};

/// The settings for `aura_engine_create`. Call `aura_engine_desc_init` first, then change the fields that you need.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_engine_desc_t {
    /// Set by `aura_engine_desc_init`.
    pub struct_size: u32,
    /// If this is not 0, the engine starts as soon as `aura_engine_init` succeeds. Default 0.
    pub auto_start: u32,
    /// How many of its latest values each metric keeps. Default 120.
    pub diagnostics_history: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The frames per second that `aura_engine_run` keeps, and the most that `aura_engine_pump` runs. With 0, the
    /// default, `run` runs one frame per fixed step and `pump` runs a frame on every call. With infinity `run` never
    /// sleeps; use that if your buffer swap waits for vsync.
    pub target_fps: f64,
    /// The settings of the engine's scheduler, or NULL for the defaults. The diagnostics' timers use its clock too.
    pub scheduler: *const aura_scheduler_desc_t,
    /// Must be NULL.
    pub reserved_pointer: *const c_void,
}

// SAFETY: it is `repr(C)`, starts with its size, has no padding, and any bytes are a valid value.
unsafe impl Growable for aura_engine_desc_t {
    const NAME: &'static str = "aura_engine_desc_t";
    const FIRST_SIZE: usize = size_through!(reserved_pointer);
}

impl Descriptor for aura_engine_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            auto_start: 0,
            diagnostics_history: Diagnostics::DEFAULT_HISTORY,
            reserved: 0,
            target_fps: 0.0,
            scheduler: ptr::null(),
            reserved_pointer: ptr::null(),
        }
    }
}

/// An engine's current settings. For those of its scheduler, call `aura_scheduler_settings`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_engine_settings_t {
    /// The `size` that was passed to `aura_engine_settings`.
    pub struct_size: u32,
    /// 1 if the engine starts as soon as `aura_engine_init` succeeds, otherwise 0.
    pub auto_start: u32,
    /// How many of its latest values each metric keeps.
    pub diagnostics_history: u32,
    /// Always 0.
    pub reserved: u32,
    /// The `target_fps` that you set, which may be 0 or infinity.
    pub target_fps: f64,
    /// The frames per second that `aura_engine_run` keeps. This is `target_fps`, or 1 / `fixed_dt` if that is 0.
    pub run_fps: f64,
}

// SAFETY: it is `repr(C)`, starts with its size and has no padding.
unsafe impl Growable for aura_engine_settings_t {
    const NAME: &'static str = "aura_engine_settings_t";
    const FIRST_SIZE: usize = size_through!(run_fps);
}

/// Fills `desc` with the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_desc_init(desc: *mut aura_engine_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { aura_engine_desc_t::init(desc, size) }
}

/// Creates an engine in the state `AURA_STATE_CREATED`. Free it with `aura_engine_destroy`.
///
/// A NULL descriptor means the defaults. If a setting is not valid, the error message names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_create(
    desc_or_null: *const aura_engine_desc_t,
    out: *mut *mut aura_engine_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let out = Out::required(out, "out")?;
        let desc = aura_engine_desc_t::read_or_defaults(desc_or_null)?;
        check_reserved(desc.reserved == 0 && desc.reserved_pointer.is_null(), aura_engine_desc_t::NAME)?;
        let scheduler = aura_scheduler_desc_t::read_or_defaults(desc.scheduler)?;
        let config = EngineConfig::default()
            .target_fps(desc.target_fps)
            .auto_start(desc.auto_start != 0)
            .diagnostics_history(desc.diagnostics_history);
        out.write(scheduler.configure(|scheduler| publish(Engine::new(config.scheduler(scheduler))?))?)
    })
}

/// Reads the engine's current settings. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_settings(
    engine: *mut aura_engine_t,
    out: *mut aura_engine_settings_t,
    size: usize,
) -> aura_status_t {
    with(engine, |engine| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let settings = engine.settings()?;
        out.write(aura_engine_settings_t {
            struct_size: 0,
            auto_start: settings.auto_start.into(),
            diagnostics_history: settings.diagnostics_history,
            reserved: 0,
            target_fps: settings.target_fps,
            run_fps: settings.run_fps,
        })
    })
}
