//! # Statuses, phases and versions
//!
//! What every other section uses: the statuses that calls return, the phases of a frame, and the library's version.

use std::ffi::{CStr, c_char, c_void};

use super::boundary::{self, guard_or};
use crate::Status;
use crate::base::last_error::{self, Origin};

/// The header's version. Later versions only add.
pub const AURA_VERSION_MAJOR: u32 = 0;
/// Rises when something is added.
pub const AURA_VERSION_MINOR: u32 = 1;
/// Rises with corrections.
pub const AURA_VERSION_PATCH: u32 = 0;
/// The three as one number: major * 1000000 + minor * 1000 + patch.
pub const AURA_VERSION: u32 = 1000;

/// `AURA_OK`, or what went wrong.
pub type aura_status_t = i32;

/// Success.
pub const AURA_OK: aura_status_t = 0;
/// An argument or a field has a value that is not allowed.
pub const AURA_ERR_INVALID_ARGUMENT: aura_status_t = 1;
/// A handle is NULL, destroyed or of another type, or `destroy` was given a borrowed one.
pub const AURA_ERR_INVALID_HANDLE: aura_status_t = 2;
/// Another thread is using the object.
pub const AURA_ERR_BUSY: aura_status_t = 3;
/// The object was driven from inside its own driving call.
pub const AURA_ERR_REENTRANT: aura_status_t = 4;
/// The object has been disposed.
pub const AURA_ERR_DISPOSED: aura_status_t = 5;
/// The call is not valid in the object's present state.
pub const AURA_ERR_LIFECYCLE: aura_status_t = 6;
/// The name or the thing is already registered.
pub const AURA_ERR_DUPLICATE: aura_status_t = 7;
/// Nothing has that id, name or path.
pub const AURA_ERR_NOT_FOUND: aura_status_t = 8;
/// A system runs after one that does not exist.
pub const AURA_ERR_MISSING_DEPENDENCY: aura_status_t = 9;
/// A system runs after one in another phase.
pub const AURA_ERR_CROSS_PHASE_DEPENDENCY: aura_status_t = 10;
/// Systems wait for each other.
pub const AURA_ERR_CYCLE: aura_status_t = 11;
/// A documented limit would be passed.
pub const AURA_ERR_LIMIT: aura_status_t = 12;
/// The caller's buffer is too small. `size` has been set to what it needs.
pub const AURA_ERR_BUFFER_TOO_SMALL: aura_status_t = 13;
/// A callback failed. It is also the usual thing for a failing callback to return.
pub const AURA_ERR_CALLBACK: aura_status_t = 14;
/// A fault inside Aura was caught. Only `destroy` accepts the handle now.
pub const AURA_ERR_PANIC: aura_status_t = 15;
/// The file system refused.
pub const AURA_ERR_IO: aura_status_t = 16;
/// Stored data is damaged.
pub const AURA_ERR_CORRUPT: aura_status_t = 17;
/// Stored data comes from a newer program.
pub const AURA_ERR_TOO_NEW: aura_status_t = 18;
/// Data does not fit its schema.
pub const AURA_ERR_SCHEMA_MISMATCH: aura_status_t = 19;
/// No chain of migrations joins two versions.
pub const AURA_ERR_NO_MIGRATION: aura_status_t = 20;

/// The category of `AURA_OK`.
pub const AURA_CATEGORY_NONE: u32 = 0;
/// An argument, a name, a graph or some data was refused.
pub const AURA_CATEGORY_VALIDATION: u32 = 1;
/// The object is in the wrong state for the call, or disposed.
pub const AURA_CATEGORY_LIFECYCLE: u32 = 2;
/// The call came with a bad handle, from a second thread, or from inside itself.
pub const AURA_CATEGORY_USAGE: u32 = 3;
/// The host's own code failed. Numbers that Aura does not know are here too.
pub const AURA_CATEGORY_CALLBACK: u32 = 4;
/// A save or a replay could not be read or written.
pub const AURA_CATEGORY_STORAGE: u32 = 5;
/// A fault inside Aura.
pub const AURA_CATEGORY_INTERNAL: u32 = 6;

/// Window and OS events. The phases run in this order.
pub const AURA_PHASE_PLATFORM: u32 = 0;
/// Turning input into commands.
pub const AURA_PHASE_INPUT: u32 = 1;
/// Results from other threads. An engine's task queue follows.
pub const AURA_PHASE_TASKS: u32 = 2;
/// The deterministic simulation, once per fixed step.
pub const AURA_PHASE_FIXED: u32 = 3;
/// Per-frame gameplay and cameras.
pub const AURA_PHASE_UPDATE: u32 = 4;
/// State to the scene, using `alpha`. The SCENE queues follow.
pub const AURA_PHASE_SCENE: u32 = 5;
/// Drawing.
pub const AURA_PHASE_RENDER: u32 = 6;
/// Work that can wait. The IDLE queues follow.
pub const AURA_PHASE_IDLE: u32 = 7;
/// The buffer swap, which may block.
pub const AURA_PHASE_PRESENT: u32 = 8;
/// The end of the frame.
pub const AURA_PHASE_CLEANUP: u32 = 9;
/// How many phases there are.
pub const AURA_PHASE_COUNT: u32 = 10;
/// In a report: not in any phase.
pub const AURA_PHASE_NONE: u32 = 255;

/// Names one registration. Never 0 and never reused. An `aura_id_t *out` may be NULL.
pub type aura_id_t = u64;

/// One callback's failure. It and its strings are valid during the call that shows it.
#[repr(C)]
pub struct aura_error_t {
    /// What the callback returned.
    pub status: aura_status_t,
    /// The phase it ran in, or `AURA_PHASE_NONE`.
    pub phase: u32,
    /// A system's name, or a kind and a name such as "queue:streaming".
    pub source: *const c_char,
    /// What the callback gave to `aura_set_error`, or the message of the failed call whose status it passed on.
    pub message: *const c_char,
}

/// Frees a callback's `user`. Called exactly once if the registration succeeded, and never if it failed.
pub type aura_release_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void)>;
/// Returns monotonic nanoseconds.
pub type aura_clock_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void) -> u64>;
/// Is told of a failure.
pub type aura_error_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, error: *const aura_error_t)>;

/// The running library's `AURA_VERSION`. It serves a program whose own `AURA_VERSION` is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn aura_version() -> u32 {
    AURA_VERSION
}

/// The running library's version as static text, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn aura_version_string() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The message of this thread's last failure, cut at 4095 bytes. Never NULL. The next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_last_error() -> *const c_char {
    guard_or(c"".as_ptr(), last_error::pointer)
}

/// Explains the failure that a callback is about to return. Copies `message`, and returns `AURA_ERR_CALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_set_error(message: *const c_char) -> aura_status_t {
    guard_or((), || {
        if !message.is_null() {
            // SAFETY: the header's contract. It is copied first, since it may be `aura_last_error()` itself.
            let message = unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned();
            last_error::set(Origin::Host, Status::CALLBACK, &message);
        }
    });
    AURA_ERR_CALLBACK
}

/// A status's constant as static text, such as "AURA_ERR_CYCLE"; "AURA_ERR_UNKNOWN" for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn aura_status_name(status: aura_status_t) -> *const c_char {
    Status(status).c_name().as_ptr()
}

/// A status's `AURA_CATEGORY_`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_status_category(status: aura_status_t) -> u32 {
    Status(status).category() as u32
}

/// A phase's name as static text, such as "FIXED"; "NONE" for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn aura_phase_name(phase: u32) -> *const c_char {
    guard_or(c"NONE", || boundary::phase(phase).map_or(c"NONE", |phase| phase.c_name())).as_ptr()
}

/// How many handles exist in the process, borrowed ones included. For leak checks: 0 once all is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn aura_live_handles() -> u64 {
    boundary::live_handles()
}
