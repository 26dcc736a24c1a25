//! # Scopes
//!
//! A scope collects clean-up callbacks, and runs them in reverse order when it is disposed. Scopes can be nested.

use std::ffi::{c_char, c_void};

use crate::ffi::boundary::{
    Handle, Out, UserData, callback, create, destroy, failures, optional_text, required, stream_text_out, text, using,
    with,
};
use crate::ffi::common::{aura_error_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::{Id, Scope};

/// A stack of clean-up work, with child scopes that are disposed first. A root and its descendants count as one
/// object for threads.
pub struct aura_scope_t {
    _private: (),
}

impl Handle for aura_scope_t {
    type Object = Scope;
    const NAME: &'static str = "aura_scope_t";
}

/// Cleans something up. It runs at most once.
pub type aura_disposer_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void) -> aura_status_t>;

/// Creates a root scope that belongs to no engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_create(name: *const c_char, out: *mut *mut aura_scope_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Scope::new(text(name, "name")?)) }
}

/// Creates a child scope, at most 64 deep. The caller destroys the handle, even if the parent disposes the child.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_create_child(
    scope: *mut aura_scope_t,
    name: *const c_char,
    out: *mut *mut aura_scope_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || using(scope, |scope| scope.child(text(name, "name")?))) }
}

/// Disposes the children and then runs the disposers, both newest first, and removes the scope from its parent.
/// If a disposer fails, the rest still run and the result is `AURA_ERR_CALLBACK`. An engine's root scope refuses this
/// call.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scope_dispose(scope: *mut aura_scope_t) -> aura_status_t {
    with(scope, Scope::dispose)
}

/// Disposes the scope and ends the handle. A child is disposed at once, even from a callback. But if another thread is
/// in a call on any scope with the same root, that thread disposes it when its call ends. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scope_destroy(scope: *mut aura_scope_t) -> aura_status_t {
    destroy(scope)
}

/// Pushes a disposer. The name is for reports, and need not be unique. `AURA_ERR_DISPOSED` once disposal has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_add(
    scope: *mut aura_scope_t,
    name_or_null: *const c_char,
    run: aura_disposer_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(scope, |scope| {
        let run = required(run, "run")?;
        // SAFETY: the header's contract; the disposer keeps `user` alive.
        unsafe {
            let name = optional_text(name_or_null, "name")?;
            UserData::register(scope, user, release, out, |data| {
                scope.add(name, move || callback(|| run(data.pointer())))
            })
        }
    })
}

/// Releases a disposer without running it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scope_remove(scope: *mut aura_scope_t, disposer: aura_id_t) -> aura_status_t {
    with(scope, |scope| scope.remove(Id(disposer)))
}

/// Gives the number of disposers that the scope and its descendants hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_count(scope: *mut aura_scope_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scope, |scope| unsafe { Out::required(out, "out") }?.write(scope.count()? as u64))
}

/// Whether disposal has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_is_disposed(scope: *mut aura_scope_t, out: *mut bool) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scope, |scope| unsafe { Out::required(out, "out") }?.write(scope.is_disposed()?))
}

/// Writes what is still held as an indented tree: a line for each scope, ending in a slash, and for each disposer.
/// It is empty once the scope is disposed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_report(
    scope: *mut aura_scope_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scope, |scope| scope.with_report(|report| unsafe { stream_text_out(report, buffer, capacity, size) }))
}

/// Lists the failures of this handle's `aura_scope_dispose`, up to the first 1,000. A source looks like
/// "scope:game/level/textures".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scope_failures(
    scope: *mut aura_scope_t,
    visit: aura_error_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { failures(scope, visit, user) }
}
