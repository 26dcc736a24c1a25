//! # Engines
//!
//! `aura_engine_t`, and the handles that are borrowed from it.

use crate::ffi::boundary::{Handle, Parts, part};
use crate::ffi::common::aura_status_t;
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::ffi::services::diagnostics::aura_diagnostics_t;
use crate::ffi::services::events::aura_events_t;
use crate::ffi::services::logger::aura_logger_t;
use crate::ffi::services::scope::aura_scope_t;
use crate::ffi::services::tasks::aura_tasks_t;
use crate::{Engine, Result};

/// A scheduler with a lifecycle, plugins, a task queue, an event bus, diagnostics, a logger and a root scope.
pub struct aura_engine_t {
    _private: (),
}

impl Handle for aura_engine_t {
    type Object = Engine;
    const NAME: &'static str = "aura_engine_t";

    fn parts(engine: &Engine, parts: &mut Parts) -> Result {
        // The first to ask gets the gate's shortcut, and emits are more frequent than frames.
        parts.add::<aura_events_t>(engine.events().clone())?;
        parts.add::<aura_scheduler_t>(engine.scheduler().clone())?;
        parts.add::<aura_tasks_t>(engine.tasks().clone())?;
        parts.add::<aura_diagnostics_t>(engine.diagnostics().clone())?;
        parts.add::<aura_logger_t>(engine.logger().clone())?;
        parts.add::<aura_scope_t>(engine.scope().clone())
    }
}

/// Gets the engine's scheduler. Use it to add systems, to set the frame hook, or to run a frame with flags, in parts,
/// with your own ticks or with `aura_scheduler_advance`. Such frames also run the engine's tasks and emit its events.
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_scheduler(
    engine: *mut aura_engine_t,
    out: *mut *mut aura_scheduler_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// Gets the engine's task queue, which each frame runs after the systems of TASKS.
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_tasks(engine: *mut aura_engine_t, out: *mut *mut aura_tasks_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// Gets the event bus on which the engine emits the built-in events.
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_events(engine: *mut aura_engine_t, out: *mut *mut aura_events_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// Gets the engine's metrics, which include the counter "frames".
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_diagnostics(
    engine: *mut aura_engine_t,
    out: *mut *mut aura_diagnostics_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// Gets the engine's root logger, which also receives Aura's own messages.
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_logger(engine: *mut aura_engine_t, out: *mut *mut aura_logger_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// Gets the engine's root scope, which is disposed after the plugins.
///
/// The handle is borrowed, so do not destroy it. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_scope(engine: *mut aura_engine_t, out: *mut *mut aura_scope_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}
