//! # Engines
//!
//! An engine's states and loops.

use std::ffi::{c_char, c_void};

use super::parts::aura_engine_t;
use crate::ffi::boundary::{Out, destroy, failures, with};
use crate::ffi::common::{aura_error_fn, aura_status_t};
use crate::{Engine, EngineState, StateChange};

/// The engine is new. This is the only state in which you can add plugins.
pub const AURA_STATE_CREATED: u32 = 0;
/// The engine is calling the `init` of each plugin.
pub const AURA_STATE_INITIALIZING: u32 = 1;
/// The plugins are initialized, and you can start or step the engine.
pub const AURA_STATE_INITIALIZED: u32 = 2;
/// The engine has started. `aura_engine_run` and `aura_engine_pump` run frames only in this state.
pub const AURA_STATE_RUNNING: u32 = 3;
/// The engine has been stopped, and you can start it again.
pub const AURA_STATE_STOPPED: u32 = 4;
/// A plugin's `init` failed. You can only dispose or destroy the engine.
pub const AURA_STATE_FAILED: u32 = 5;
/// The engine has cleaned up and cannot run again. You still have to destroy its handle.
pub const AURA_STATE_DISPOSED: u32 = 6;

/// The payload of `AURA_EVENT_STATE_CHANGED`.
#[repr(C)]
pub struct aura_state_change_t {
    /// The `AURA_STATE_` constant of the state that the engine left.
    pub old_state: u32,
    /// The `AURA_STATE_` constant of the state that the engine entered.
    pub new_state: u32,
}

const _: () = assert!(size_of::<aura_state_change_t>() == size_of::<StateChange>());

/// Returns the name of a state as a static string, such as "running". A number that is not a state gives "unknown".
#[unsafe(no_mangle)]
pub extern "C" fn aura_state_name(state: u32) -> *const c_char {
    EngineState::ALL.get(state as usize).map_or(c"unknown", |state| state.c_name()).as_ptr()
}

/// Reads the engine's state, which is one of the `AURA_STATE_` constants. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_state(engine: *mut aura_engine_t, out: *mut u32) -> aura_status_t {
    // SAFETY: the header's contract.
    with(engine, |engine| unsafe { Out::required(out, "out") }?.write(engine.state() as u32))
}

/// Calls the `init` of each plugin, in the order they were added. It does nothing if the engine is already initialized.
///
/// If a plugin fails, the plugins before it are disposed in reverse order, the state becomes `AURA_STATE_FAILED`, and
/// this returns `AURA_ERR_CALLBACK`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_init(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::init)
}

/// Puts an initialized or stopped engine into the running state, so that `aura_engine_pump` runs frames.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_start(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::start)
}

/// Stops a running engine, which makes `aura_engine_run` return. In any other state it does nothing.
///
/// Any thread may call this. If another thread is running a frame, that thread changes the state when the frame ends.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_stop(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::stop)
}

/// Runs one frame of `seconds`. It initializes the engine first if needed, and the engine does not have to be started.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_step(engine: *mut aura_engine_t, seconds: f64) -> aura_status_t {
    with(engine, |engine| engine.step(seconds))
}

/// Runs frames at `target_fps` until `aura_engine_stop` is called. It first initializes and starts the engine if
/// that is needed.
///
/// If a frame cannot run, for example because a dependency is missing, this stops the engine and returns that status.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_run(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::run)
}

/// Runs the frame for one display callback, whose timestamp is `now_ns`. It runs none unless the engine is running.
///
/// The first frame after a start has a time of zero, and a timestamp that is earlier than the last one adds no time. If
/// `target_fps` is set, a call that comes too early is skipped, and its time is added to the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_pump(engine: *mut aura_engine_t, now_ns: u64) -> aura_status_t {
    with(engine, |engine| engine.pump(now_ns))
}

/// Call this when the app returns from the background, so that the game does not make up for the time it was away. The
/// next frame of `aura_engine_run` or `aura_engine_pump` has a time of zero, and resets the clock.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_wake(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::wake)
}

/// Changes `target_fps`, which `aura_engine_desc_t` explains. You can call this while the engine is running.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_set_target_fps(engine: *mut aura_engine_t, fps: f64) -> aura_status_t {
    with(engine, |engine| engine.set_target_fps(fps))
}

/// Shuts the engine down, but keeps its handle valid. Calling it again does nothing.
///
/// It stops the engine, disposes the plugins in reverse order and then the root scope, releases the tasks and systems,
/// emits the last state change, and releases the listeners and sinks. If any step fails, it still does the others, and
/// then returns `AURA_ERR_CALLBACK`.
///
/// If you call it from a callback, it returns `AURA_OK`, and the shutdown happens when the outermost call on the engine
/// ends or, under `aura_engine_run`, after the frame. Any failures then go to `AURA_EVENT_ERROR`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_dispose(engine: *mut aura_engine_t) -> aura_status_t {
    with(engine, Engine::dispose)
}

/// Disposes the engine and frees it. Its handle, and every handle borrowed from it, becomes invalid.
///
/// Failures are returned, and also go to `AURA_EVENT_ERROR`. Any thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn aura_engine_destroy(engine: *mut aura_engine_t) -> aura_status_t {
    destroy(engine)
}

/// Calls `visit` with each failure of the last call on this handle that failed to initialize or to dispose the engine.
///
/// The `source` of a failure says where it came from, such as "plugin:audio" or "scope:engine/window".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_failures(
    engine: *mut aura_engine_t,
    visit: aura_error_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { failures(engine, visit, user) }
}
