//! # Engines
//!
//! An engine's states and loops.

use std::ffi::{c_char, c_void};

use super::parts::aura_engine_t;
use crate::ffi::boundary::{Out, destroy, failures, with};
use crate::ffi::common::{aura_error_fn, aura_status_t};
use crate::{Engine, EngineState, StateChange};

/// Plugins can be added.
pub const AURA_STATE_CREATED: u32 = 0;
/// The plugins' `init`s are running.
pub const AURA_STATE_INITIALIZING: u32 = 1;
/// Ready to start or step.
pub const AURA_STATE_INITIALIZED: u32 = 2;
/// `run` and `pump` run frames.
pub const AURA_STATE_RUNNING: u32 = 3;
/// It has run, and can start again.
pub const AURA_STATE_STOPPED: u32 = 4;
/// A plugin's `init` failed. All that is left is to dispose it.
pub const AURA_STATE_FAILED: u32 = 5;
/// The end.
pub const AURA_STATE_DISPOSED: u32 = 6;

/// The payload of `AURA_EVENT_STATE_CHANGED`.
#[repr(C)]
pub struct aura_state_change_t {
    /// The `AURA_STATE_` before.
    pub old_state: u32,
    /// The `AURA_STATE_` after.
    pub new_state: u32,
}

const _: () = assert!(size_of::<aura_state_change_t>() == size_of::<StateChange>());

/// A state's name as static text, such as "running"; "unknown" for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn aura_state_name(state: u32) -> *const c_char {
    EngineState::ALL.get(state as usize).map_or(c"unknown", |state| state.c_name()).as_ptr()
}

/// The engine's `AURA_STATE_`. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_state(engine: *mut aura_engine_t, out: *mut u32) -> aura_status_t {
    // SAFETY: the header's contract.
    with(engine, |engine| unsafe { Out::required(out, "out") }?.write(engine.state() as u32))
}

/// Initializes the plugins in order, unless that has been done. If one fails, those before it are disposed in
/// reverse, the engine has failed, and this gives `AURA_ERR_CALLBACK`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_init(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::init)
}

/// Goes from initialized or stopped to running.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_start(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::start)
}

/// Goes from running to stopped, and otherwise does nothing. Any thread: if another is driving, that one makes the
/// change after its frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_stop(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::stop)
}

/// Initializes a created engine, and runs one frame. It need not be running.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_step(engine: *mut aura_engine_t, seconds: f64) -> aura_status_t {
    with(engine, |engine| engine.step(seconds))
}

/// Initializes and starts if needed, and runs frames at `target_fps` until the engine is stopped. If a frame cannot
/// run, it stops and gives that status.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_run(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::run)
}

/// Runs the frame for one display callback, if the engine is running. The first after a start takes no time, nor does a
/// timestamp that goes back. With `target_fps` set, an early call is skipped and its time goes to the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_pump(engine: *mut aura_engine_t, now_ns: u64) -> aura_status_t {
    with(engine, |engine| engine.pump(now_ns))
}

/// Says that the host is back from the background: the loop's next frame takes no time and resets the clock.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_wake(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::wake)
}

/// Changes `target_fps`, even while running.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_set_target_fps(engine: *mut aura_engine_t, fps: f64) -> aura_status_t {
    with(engine, |engine| engine.set_target_fps(fps))
}

/// Stops, disposes the plugins in reverse and then the root scope, releases the tasks and systems, emits the last state
/// change, and releases the listeners and sinks. It goes on past failures, and then gives `AURA_ERR_CALLBACK`. It may
/// be repeated. From a callback it gives `AURA_OK`, and takes effect when the outermost call ends or, in `run`, after
/// the frame; the failures then go to `AURA_EVENT_ERROR`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_dispose(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::dispose)
}

/// Disposes the engine and ends the handle, with those borrowed from it. Failures also go to `AURA_EVENT_ERROR`.
/// Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_destroy(engine: *mut aura_engine_t) -> aura_status_t {
    destroy(engine)
}

/// Lists the failures of the last call on this handle that had any: `dispose`, or one that initialized. A source is
/// such as "plugin:audio" or "scope:engine/window".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_failures(
    engine: *mut aura_engine_t,
    visit: aura_error_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { failures(engine, visit, user) }
}
