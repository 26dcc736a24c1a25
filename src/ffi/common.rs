//! # Statuses, phases and versions
//!
//! What every other section uses: the statuses that calls return, the phases of a frame, and the library's version.

use std::ffi::{CStr, c_char, c_void};

use super::boundary::{self, guard_or};
use crate::Status;
use crate::base::last_error::{self, Origin};

/// The major version of this header. Later versions only add to the API, so existing programs keep working.
pub const AURA_VERSION_MAJOR: u32 = 0;
/// The minor version, which rises when a release adds something.
pub const AURA_VERSION_MINOR: u32 = 2;
/// The patch version, which rises when a release only fixes bugs.
pub const AURA_VERSION_PATCH: u32 = 0;
/// The whole version as one number: major * 1000000 + minor * 1000 + patch.
pub const AURA_VERSION: u32 = 2000;

/// The result of a call: `AURA_OK`, or an `AURA_ERR_` constant. After an error, `aura_last_error` explains it.
pub type aura_status_t = i32;

/// Success.
pub const AURA_OK: aura_status_t = 0;
/// An argument or a field has a value that is not allowed.
pub const AURA_ERR_INVALID_ARGUMENT: aura_status_t = 1;
/// A handle is NULL, destroyed or of another type, or `destroy` was given a borrowed one.
pub const AURA_ERR_INVALID_HANDLE: aura_status_t = 2;
/// Another thread is using the object.
pub const AURA_ERR_BUSY: aura_status_t = 3;
/// A callback tried to run the object that is running it, for example by starting a frame from inside a frame.
pub const AURA_ERR_REENTRANT: aura_status_t = 4;
/// The object has been disposed.
pub const AURA_ERR_DISPOSED: aura_status_t = 5;
/// The call is not valid in the object's present state.
pub const AURA_ERR_LIFECYCLE: aura_status_t = 6;
/// The name is already in use, or the same thing has already been added.
pub const AURA_ERR_DUPLICATE: aura_status_t = 7;
/// Nothing has that id, name or path.
pub const AURA_ERR_NOT_FOUND: aura_status_t = 8;
/// A system's `after` or `before` list names a system or group that does not exist.
pub const AURA_ERR_MISSING_DEPENDENCY: aura_status_t = 9;
/// A system's `after` or `before` list names a system in another phase.
pub const AURA_ERR_CROSS_PHASE_DEPENDENCY: aura_status_t = 10;
/// The `after` and `before` lists of some systems form a cycle, so none of them can run first.
pub const AURA_ERR_CYCLE: aura_status_t = 11;
/// The call would exceed one of the documented limits.
pub const AURA_ERR_LIMIT: aura_status_t = 12;
/// The caller's buffer is too small. `size` has been set to the size that is needed.
pub const AURA_ERR_BUFFER_TOO_SMALL: aura_status_t = 13;
/// One of your callbacks failed. This is also the usual status for a callback to return when it fails.
pub const AURA_ERR_CALLBACK: aura_status_t = 14;
/// Aura caught a bug in its own code. The only call that still accepts the handle is its `destroy`.
pub const AURA_ERR_PANIC: aura_status_t = 15;
/// A file could not be read or written.
pub const AURA_ERR_IO: aura_status_t = 16;
/// Stored data or a packet is damaged.
pub const AURA_ERR_CORRUPT: aura_status_t = 17;
/// Stored data was written by a newer version of the program.
pub const AURA_ERR_TOO_NEW: aura_status_t = 18;
/// Data does not fit its schema, or a peer's settings differ from this side's.
pub const AURA_ERR_SCHEMA_MISMATCH: aura_status_t = 19;
/// No sequence of migrations leads from a save's version to the one that was asked for.
pub const AURA_ERR_NO_MIGRATION: aura_status_t = 20;

/// The category of `AURA_OK`.
pub const AURA_CATEGORY_NONE: u32 = 0;
/// An argument, a name, a dependency between systems or some data is not valid.
pub const AURA_CATEGORY_VALIDATION: u32 = 1;
/// The object is in the wrong state for the call, or has been disposed.
pub const AURA_CATEGORY_LIFECYCLE: u32 = 2;
/// The call was made with a bad handle, while another thread was using the object, or from inside itself.
pub const AURA_CATEGORY_USAGE: u32 = 3;
/// Your own code failed. Any status that Aura does not know is also in this category.
pub const AURA_CATEGORY_CALLBACK: u32 = 4;
/// A save, a replay or a packet could not be read or written.
pub const AURA_CATEGORY_STORAGE: u32 = 5;
/// Aura caught a bug in its own code.
pub const AURA_CATEGORY_INTERNAL: u32 = 6;

/// The phase for window and OS events. It is the first: each frame runs the phases in the order of their numbers.
pub const AURA_PHASE_PLATFORM: u32 = 0;
/// The phase for turning input into commands.
pub const AURA_PHASE_INPUT: u32 = 1;
/// The phase for results from other threads. An engine's task queue runs after its systems.
pub const AURA_PHASE_TASKS: u32 = 2;
/// The phase for the deterministic simulation. It runs once per fixed step, so a frame may run it many times or never.
pub const AURA_PHASE_FIXED: u32 = 3;
/// The phase for gameplay that runs once per frame, and for cameras.
pub const AURA_PHASE_UPDATE: u32 = 4;
/// The phase for copying the simulation's state to the scene, interpolated with `alpha`. The deferred queues of this
/// phase run after its systems.
pub const AURA_PHASE_SCENE: u32 = 5;
/// The phase for drawing.
pub const AURA_PHASE_RENDER: u32 = 6;
/// The phase for work that can wait. The deferred queues of this phase run after its systems.
pub const AURA_PHASE_IDLE: u32 = 7;
/// The phase for the buffer swap, which may block.
pub const AURA_PHASE_PRESENT: u32 = 8;
/// The last phase, for tidying up at the end of the frame.
pub const AURA_PHASE_CLEANUP: u32 = 9;
/// How many phases there are.
pub const AURA_PHASE_COUNT: u32 = 10;
/// Appears in the report of something that did not run in any phase.
pub const AURA_PHASE_NONE: u32 = 255;

/// Identifies something that you added, such as a system or a timer. An id is never 0 and is never reused. If you do
/// not need the id, pass NULL for an `aura_id_t *out` parameter.
pub type aura_id_t = u64;

/// The report of a callback that failed. The struct and its strings are valid until the handler that gets it returns.
#[repr(C)]
pub struct aura_error_t {
    /// What the callback returned.
    pub status: aura_status_t,
    /// The phase it ran in, or `AURA_PHASE_NONE`.
    pub phase: u32,
    /// What failed: the name of a system, or for other callbacks a kind and a name, such as "queue:streaming".
    pub source: *const c_char,
    /// The text that the callback gave to `aura_set_error`. If it returned the status of a failed Aura call instead,
    /// this is that call's message.
    pub message: *const c_char,
}

/// Frees the `user` pointer of a callback when Aura has finished with it. Aura calls it exactly once if the call that
/// added the callback succeeded, and never if that call failed.
pub type aura_release_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void)>;
/// A clock of your own. It returns nanoseconds from any starting point, and must never go backwards.
pub type aura_clock_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void) -> u64>;
/// A handler that is called with the report of a failure.
pub type aura_error_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, error: *const aura_error_t)>;

/// Returns the `AURA_VERSION` of the library that is loaded. Your program works with it if this is at least the
/// `AURA_VERSION` that the program was compiled with.
#[unsafe(no_mangle)]
pub extern "C" fn aura_version() -> u32 {
    AURA_VERSION
}

/// Returns the version of the library that is loaded as a static string, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn aura_version_string() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Returns the message of the last call that failed on this thread. It is never NULL, and is cut off at 4095 bytes.
/// The thread's next failure overwrites it, so copy it if you want to keep it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_last_error() -> *const c_char {
    guard_or(c"".as_ptr(), last_error::pointer)
}

/// Lets a callback say why it fails: `return aura_set_error("why");`. It copies `message`, and returns
/// `AURA_ERR_CALLBACK`.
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

/// Returns the name of a status as a static string, such as "AURA_ERR_CYCLE". A number that is not a status gives
/// "AURA_ERR_UNKNOWN".
#[unsafe(no_mangle)]
pub extern "C" fn aura_status_name(status: aura_status_t) -> *const c_char {
    Status(status).c_name().as_ptr()
}

/// Returns the `AURA_CATEGORY_` constant of a status, so that you can handle related errors together.
#[unsafe(no_mangle)]
pub extern "C" fn aura_status_category(status: aura_status_t) -> u32 {
    Status(status).category() as u32
}

/// Returns the name of a phase as a static string, such as "FIXED". A number that is not a phase gives "NONE".
#[unsafe(no_mangle)]
pub extern "C" fn aura_phase_name(phase: u32) -> *const c_char {
    guard_or(c"NONE", || boundary::phase(phase).map_or(c"NONE", |phase| phase.c_name())).as_ptr()
}

/// Counts the handles in the process, including borrowed ones. Use it to find leaks: it is 0 once you have destroyed
/// everything that you created.
#[unsafe(no_mangle)]
pub extern "C" fn aura_live_handles() -> u64 {
    boundary::live_handles()
}
