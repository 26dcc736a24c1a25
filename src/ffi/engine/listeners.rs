//! # Engines
//!
//! Listeners for the built-in events, which get a typed payload instead of a `void *`.

use std::ffi::c_void;
use std::ptr;

use super::lifecycle::aura_state_change_t;
use super::parts::aura_engine_t;
use crate::ffi::boundary::{UserData, callback, required, with, with_c_error};
use crate::ffi::common::{aura_error_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::ffi::schedule::frame::c_context;
use crate::ffi::schedule::systems::aura_system_fn;
use crate::{Engine, EventId, Failure, FrameContext, Result, StateChange};

/// A listener that is called when an engine's state changes.
pub type aura_state_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, change: *const aura_state_change_t) -> aura_status_t>;

/// `T` must be the type of the event's value. `release` and `out` must be valid, as the header requires.
unsafe fn listen<T: 'static>(
    engine: &Engine,
    event: EventId,
    call: impl Fn(*mut c_void, &T) -> Result + Send + 'static,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> Result {
    // SAFETY: promised by the caller; the listener keeps `user` alive.
    unsafe {
        UserData::register(engine, user, release, out, |data| {
            engine.events().on(event, move |event| call(data.pointer(), event.value().expect("the event's type")))
        })
    }
}

/// Calls `run` whenever the engine's state changes. Remove the listener with `aura_events_off`.
///
/// This is `aura_events_on` for `AURA_EVENT_STATE_CHANGED`, except that you need not cast the payload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_on_state_changed(
    engine: *mut aura_engine_t,
    run: aura_state_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract, and the two structs have one layout.
    with(engine, |engine| unsafe {
        let run = required(run, "run")?;
        let call = move |user, change: &StateChange| callback(|| run(user, ptr::from_ref(change).cast()));
        listen(engine, EventId::STATE_CHANGED, call, user, release, out)
    })
}

/// Calls `run` at the end of each frame, after CLEANUP. Remove the listener with `aura_events_off`.
///
/// This is `aura_events_on` for `AURA_EVENT_FRAME`, except that you need not cast the payload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_on_frame(
    engine: *mut aura_engine_t,
    run: aura_system_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract, and the two structs have one layout.
    with(engine, |engine| unsafe {
        let run = required(run, "run")?;
        let call = move |user, context: &FrameContext| callback(|| run(user, c_context(context)));
        listen(engine, EventId::FRAME, call, user, release, out)
    })
}

/// Calls `run` whenever a system, queue, timer, task or listener fails. Remove the listener with `aura_events_off`.
///
/// This is `aura_events_on` for `AURA_EVENT_ERROR`, except that you need not cast the payload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_on_error(
    engine: *mut aura_engine_t,
    run: aura_error_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(engine, |engine| unsafe {
        let run = required(run, "run")?;
        let call = move |user, failure: &Failure| {
            with_c_error(failure, |error| run(user, error));
            Ok(())
        };
        listen(engine, EventId::ERROR, call, user, release, out)
    })
}
