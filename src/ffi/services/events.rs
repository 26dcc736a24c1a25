//! # Events
//!
//! An event has a name and a payload of a fixed size. Emitting it calls its listeners immediately.

use std::ffi::{c_char, c_void};
use std::mem::{offset_of, transmute};
use std::ptr;

use crate::base::direct::{Direct, DirectFn};
use crate::ffi::boundary::{Handle, Out, UserData, bytes, create, destroy, required, text, with, with_shortcut};
use crate::ffi::common::{AURA_PHASE_NONE, aura_error_t, aura_id_t, aura_release_fn, aura_status_t};
use crate::services::{Listener, RawError, RawEvent};
use crate::{EventId, Events, Id, Result, limits};

/// An engine's state has changed. The payload is an `aura_state_change_t`. Its name is "aura.state_changed".
pub const AURA_EVENT_STATE_CHANGED: aura_id_t = 1;
/// An engine's frame has run CLEANUP. The payload is an `aura_frame_context_t`. Its name is "aura.frame".
pub const AURA_EVENT_FRAME: aura_id_t = 2;
/// A system, a queue, a task or a listener has failed. The payload is an `aura_error_t`. Its name is "aura.error".
pub const AURA_EVENT_ERROR: aura_id_t = 3;

/// Named events, whose listeners run in order, inside `aura_events_emit`.
pub struct aura_events_t {
    _private: (),
}

impl Handle for aura_events_t {
    type Object = Events;
    const NAME: &'static str = "aura_events_t";
    const SHORTCUT: bool = true;
}

/// What a listener is shown.
#[repr(C)]
pub struct aura_event_t {
    /// Which event this is.
    pub id: aura_id_t,
    /// The emitter's own pointer, not a copy. NULL if the size is 0.
    pub payload: *const c_void,
    /// In bytes.
    pub payload_size: usize,
}

// The bus builds these structs itself, so that a listener is called with nothing in between.
const _: () = {
    assert!(size_of::<aura_event_t>() == size_of::<RawEvent>());
    assert!(offset_of!(aura_event_t, payload) == offset_of!(RawEvent, payload));
    assert!(size_of::<aura_error_t>() == size_of::<RawError>());
    assert!(offset_of!(aura_error_t, phase) == offset_of!(RawError, phase));
    assert!(offset_of!(aura_error_t, source) == offset_of!(RawError, source));
    assert!(AURA_PHASE_NONE == RawError::NO_PHASE);
};

/// A listener. Its failure goes to `AURA_EVENT_ERROR`, and the other listeners still run.
pub type aura_listener_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, event: *const aura_event_t) -> aura_status_t>;

/// Creates an event bus that belongs to no engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_create(out: *mut *mut aura_events_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Events::new())) }
}

/// Removes every listener and refuses further use. An engine's bus refuses this call.
#[unsafe(no_mangle)]
pub extern "C" fn aura_events_dispose(events: *mut aura_events_t) -> aura_status_t {
    with(events, Events::dispose)
}

/// Disposes the bus and ends the handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_events_destroy(events: *mut aura_events_t) -> aura_status_t {
    destroy(events)
}

/// Gives the id, on this bus, of the event with this name. The first call for a name fixes its payload's size, at
/// most 1 MiB, and a later one with another size is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_resolve(
    events: *mut aura_events_t,
    name: *const c_char,
    payload_size: usize,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(events, |events| {
        // SAFETY: the header's contract.
        let (name, out) = unsafe { (text(name, "name")?, Out::optional(out)) };
        out.write(events.resolve(name, payload_size)?.0)
    })
}

unsafe fn listen(
    events: *mut aura_events_t,
    (event, once): (aura_id_t, bool),
    run: aura_listener_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(events, |events| {
        let run = required(run, "run")?;
        // SAFETY: the header's contract. The two event structs have one layout, and the listener holds its keeper.
        unsafe {
            let run = transmute::<DirectFn<aura_event_t>, DirectFn<RawEvent>>(run);
            UserData::register(events, user, release, out, |data| {
                events.listen(EventId(event), once, Listener::Host(Direct::new(run, user, data)))
            })
        }
    })
}

/// Adds a listener after the others. If it is added during an emit, it first runs in the next one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_on(
    events: *mut aura_events_t,
    event: aura_id_t,
    run: aura_listener_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { listen(events, (event, false), run, user, release, out) }
}

/// As `aura_events_on`, for a listener that is removed just before it runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_once(
    events: *mut aura_events_t,
    event: aura_id_t,
    run: aura_listener_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { listen(events, (event, true), run, user, release, out) }
}

/// Removes a listener. It does not run again. If its event is being emitted, `release` is called when that
/// emit ends.
#[unsafe(no_mangle)]
pub extern "C" fn aura_events_off(events: *mut aura_events_t, listener: aura_id_t) -> aura_status_t {
    with(events, |events| events.off(Id(listener)))
}

/// Runs the event's listeners, which see `payload` itself, not a copy. `size` must be the size that the event was
/// resolved with. A listener's failure does not fail this call. Only Aura emits the built-in events.
///
/// A listener may emit. That gives `AURA_ERR_LIMIT` if emits would nest more than 64 deep, or once those nested more
/// than 8 deep have called a million listeners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_emit(
    events: *mut aura_events_t,
    event: aura_id_t,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    #[inline(always)]
    unsafe fn emit(events: &Events, event: aura_id_t, payload: *const c_void, size: usize) -> Result {
        // SAFETY: the header's contract.
        unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?;
        events.emit_inside(EventId(event), ptr::slice_from_raw_parts(payload.cast(), size))
    }
    // A parallel system never gets in through the shortcut.
    #[inline(never)]
    unsafe fn emit_or_defer(
        events: *mut aura_events_t,
        event: aura_id_t,
        payload: *const c_void,
        size: usize,
    ) -> aura_status_t {
        // SAFETY: the header's contract.
        with(events, |events| unsafe {
            let bytes = bytes(payload, size, limits::PAYLOAD_BYTES, "payload")?;
            events.emit_later(EventId(event), bytes, false).unwrap_or_else(|| {
                events.emit_raw(EventId(event), ptr::slice_from_raw_parts(payload.cast(), size), &[])
            })
        })
    }
    // SAFETY: the same promise.
    unsafe {
        with_shortcut(
            events,
            #[inline(always)]
            move |events| emit(events, event, payload, size),
        )
        .unwrap_or_else(move || emit_or_defer(events, event, payload, size))
    }
}

/// Gives the number of listeners that an event has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_events_listener_count(
    events: *mut aura_events_t,
    event: aura_id_t,
    out: *mut u64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(events, |events| unsafe { Out::required(out, "out") }?.write(events.listener_count(EventId(event))? as u64))
}

/// Removes one event's listeners.
#[unsafe(no_mangle)]
pub extern "C" fn aura_events_clear(events: *mut aura_events_t, event: aura_id_t) -> aura_status_t {
    with(events, |events| events.clear(EventId(event)))
}

/// Removes every listener. Events' ids stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn aura_events_clear_all(events: *mut aura_events_t) -> aura_status_t {
    with(events, Events::clear_all)
}
