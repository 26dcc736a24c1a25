//! # Logging
//!
//! A logger filters messages by level and rate, and passes them to your sinks.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::host_clock;
use crate::base::memory;
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, UserData, c_text, callback, create, destroy, guard, publish, required, text,
    using, with,
};
use crate::ffi::common::{aura_clock_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, Id, LogLevel, LogRecord, Logger, LoggerConfig, Result};

/// Detail for developers.
pub const AURA_LOG_DEBUG: u32 = 0;
/// The ordinary course of things.
pub const AURA_LOG_INFO: u32 = 1;
/// Something is amiss, and the program goes on.
pub const AURA_LOG_WARN: u32 = 2;
/// Something has failed.
pub const AURA_LOG_ERROR: u32 = 3;
/// For a logger: let nothing through. No message has this level.
pub const AURA_LOG_SILENT: u32 = 4;

/// Sends messages to sinks, or to stderr while it has none. Every call on it works from any thread.
pub struct aura_logger_t {
    _private: (),
}

impl Handle for aura_logger_t {
    type Object = Logger;
    const NAME: &'static str = "aura_logger_t";
}

/// How a logger starts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_logger_desc_t {
    /// Set by `aura_logger_desc_init`.
    pub struct_size: u32,
    /// The lowest `AURA_LOG_` level that is let through. Default `AURA_LOG_INFO`.
    pub level: u32,
    /// For the rate limit; called on any thread that logs. Default NULL: the system's clock.
    pub clock: aura_clock_fn,
    /// For `clock`.
    pub user: *mut c_void,
    /// Frees `user` when the logger is disposed.
    pub release: aura_release_fn,
}

// SAFETY: it is `repr(C)`, starts with its size, has no padding, and any bytes are a valid value.
unsafe impl Growable for aura_logger_desc_t {
    const NAME: &'static str = "aura_logger_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_logger_desc_t {
    fn defaults() -> Self {
        Self { struct_size: 0, level: AURA_LOG_INFO, clock: None, user: ptr::null_mut(), release: None }
    }
}

/// What a sink is shown.
#[repr(C)]
pub struct aura_log_record_t {
    /// `AURA_LOG_DEBUG` to `AURA_LOG_ERROR`.
    pub level: u32,
    /// How many repeats the rate limit held back since this message last passed.
    pub suppressed: u32,
    /// Such as "net.lobby"; "" for the root, and "aura" for the library's own messages.
    pub scope: *const c_char,
    /// The text.
    pub message: *const c_char,
}

/// A sink. It runs on the thread that logs, so several threads may run it at once. If it fails, it is removed.
pub type aura_sink_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, record: *const aura_log_record_t) -> aura_status_t>;

fn log_level(number: u32) -> Result<LogLevel> {
    let level = LogLevel::ALL.get(number as usize).copied();
    level.ok_or_else(|| Error::invalid(format!("level is {number}; use one of the AURA_LOG_ constants, 0 to 4")))
}

/// A level's name as static text, such as "warn"; "unknown" for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn aura_log_level_name(level: u32) -> *const c_char {
    LogLevel::ALL.get(level as usize).map_or(c"unknown", |level| level.c_name()).as_ptr()
}

/// Fills `desc` with the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_desc_init(desc: *mut aura_logger_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { aura_logger_desc_t::init(desc, size) }
}

/// Creates a root logger that belongs to no engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_create(
    desc_or_null: *const aura_logger_desc_t,
    out: *mut *mut aura_logger_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let out = Out::required(out, "out")?;
        let desc = aura_logger_desc_t::read_or_defaults(desc_or_null)?;
        let config = LoggerConfig::default().level(log_level(desc.level)?);
        out.write(UserData::adopt(desc.user, desc.release, |data| {
            publish(Logger::new(config.clock(host_clock(desc.clock, data))))
        })?)
    })
}

/// Creates a logger whose scope is this one's, a dot and `name`. It shares the root's sinks and rate limit, and follows
/// this one's level until it is given its own. The caller destroys the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_create_child(
    logger: *mut aura_logger_t,
    name: *const c_char,
    out: *mut *mut aura_logger_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || using(logger, |logger| logger.child(text(name, "name")?))) }
}

/// Ends this logger. A root also releases the sinks, and its descendants then give `AURA_ERR_DISPOSED`. An engine's
/// logger refuses this call.
#[unsafe(no_mangle)]
pub extern "C" fn aura_logger_dispose(logger: *mut aura_logger_t) -> aura_status_t {
    with(logger, Logger::dispose)
}

/// Disposes the logger and ends the handle.
#[unsafe(no_mangle)]
pub extern "C" fn aura_logger_destroy(logger: *mut aura_logger_t) -> aura_status_t {
    destroy(logger)
}

/// Shows a message to each sink, on this thread, if its level and the rate limit let it through.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_log(
    logger: *mut aura_logger_t,
    level: u32,
    message: *const c_char,
) -> aura_status_t {
    with(logger, |logger| {
        // SAFETY: the header's contract.
        let message = unsafe { text(message, "message") }?;
        // The text is copied, because a sink may change or free it: it may even be the last error's buffer.
        let (mut short, mut long) = ([0; 512], Vec::new());
        let copy = if message.len() < short.len() {
            &mut short[..=message.len()]
        } else {
            memory::reserve(&mut long, message.len() + 1, "a copy of the message")?;
            long.resize(message.len() + 1, 0);
            &mut long[..]
        };
        copy[..message.len()].copy_from_slice(message.as_bytes());
        let copy = CStr::from_bytes_with_nul(copy).unwrap_or_default();
        logger.log_both(log_level(level)?, copy.to_str().unwrap_or_default(), Some(copy))
    })
}

/// Gives the lowest level that the logger lets through. Check it to avoid formatting a message that would be dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_level(logger: *mut aura_logger_t, out: *mut u32) -> aura_status_t {
    // SAFETY: the header's contract.
    with(logger, |logger| unsafe { Out::required(out, "out") }?.write(logger.level() as u32))
}

/// Sets the lowest level that is let through, here and in the descendants that have no level of their own.
#[unsafe(no_mangle)]
pub extern "C" fn aura_logger_set_level(logger: *mut aura_logger_t, level: u32) -> aura_status_t {
    with(logger, |logger| logger.set_level(log_level(level)?))
}

/// Lets each distinct message (level, scope and text) through `most` times in `seconds` (0.001 to 86400), for the
/// root and all its descendants. A `most` of 0, the default, is no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aura_logger_set_rate_limit(logger: *mut aura_logger_t, most: u32, seconds: f64) -> aura_status_t {
    with(logger, |logger| logger.set_rate_limit(most, seconds))
}

/// Adds a sink for the root and all its descendants. It may log, and is not shown those messages itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_logger_add_sink(
    logger: *mut aura_logger_t,
    run: aura_sink_fn,
    user: *mut c_void,
    release: aura_release_fn,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(logger, |logger| {
        let run = required(run, "run")?;
        // SAFETY: the header's contract; the sink keeps `user` alive.
        unsafe {
            UserData::adopt(user, release, |data| {
                let sink = move |record: &LogRecord<'_>| with_c_record(record, |record| run(data.pointer(), record));
                logger.add_shared_sink(Arc::new(sink), |id| _ = Out::optional(out).write(id.0)).map(drop)
            })
        }
    })
}

fn with_c_record(record: &LogRecord<'_>, call: impl FnOnce(&aura_log_record_t) -> aura_status_t) -> Result {
    let message = record.c_message.map_or_else(|| Cow::Owned(c_text(record.message)), Cow::Borrowed);
    let (level, suppressed, scope) = (record.level as u32, record.suppressed, record.c_scope.as_ptr());
    callback(|| call(&aura_log_record_t { level, suppressed, scope, message: message.as_ptr() }))
}

/// Removes a sink. If a thread is running it, that thread calls `release` when the sink returns.
#[unsafe(no_mangle)]
pub extern "C" fn aura_logger_remove_sink(logger: *mut aura_logger_t, sink: aura_id_t) -> aura_status_t {
    with(logger, |logger| logger.remove_sink(Id(sink)))
}
