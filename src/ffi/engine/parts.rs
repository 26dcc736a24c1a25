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

/// A scheduler with a lifecycle, plugins and services.
pub struct aura_engine_t {
    _private: (),
}

impl Handle for aura_engine_t {
    type Object = Engine;
    const NAME: &'static str = "aura_engine_t";

    fn parts(engine: &Engine, parts: &mut Parts) -> Result {
        parts.add::<aura_scheduler_t>(engine.scheduler().clone())?;
        parts.add::<aura_tasks_t>(engine.tasks().clone())?;
        parts.add::<aura_events_t>(engine.events().clone())?;
        parts.add::<aura_diagnostics_t>(engine.diagnostics().clone())?;
        parts.add::<aura_logger_t>(engine.logger().clone())?;
        parts.add::<aura_scope_t>(engine.scope().clone())
    }
}

/// The engine's scheduler. A frame driven through it, with flags, split, host-ticked or advanced, is the engine's
/// frame. The loops' frame hook is set on it too. Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_scheduler(
    engine: *mut aura_engine_t,
    out: *mut *mut aura_scheduler_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// The queue that each frame runs after the TASKS phase. Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_tasks(engine: *mut aura_engine_t, out: *mut *mut aura_tasks_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// The bus on which the engine emits the built-in events. Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_events(engine: *mut aura_engine_t, out: *mut *mut aura_events_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// The engine's metrics, among them the counter "frames". Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_diagnostics(
    engine: *mut aura_engine_t,
    out: *mut *mut aura_diagnostics_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// The engine's root logger, which also gets the library's own messages. Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_logger(engine: *mut aura_engine_t, out: *mut *mut aura_logger_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}

/// The engine's root scope, which is disposed after the plugins. Borrowed. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_scope(engine: *mut aura_engine_t, out: *mut *mut aura_scope_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { part(engine, out) }
}
