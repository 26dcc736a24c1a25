//! # Save files
//!
//! These calls write a save so that a crash cannot lose it, read it back, upgrade it to the game's current version, and
//! list or delete saves.

use std::ffi::{c_char, c_void};

use super::boundary::{bytes, callback, check_flags};
use super::common::aura_status_t;
use crate::save::UnknownFields;
use crate::{Result, limits};

// The header follows this order.
pub mod slot;

pub mod files;
pub mod metadata;
pub mod migrations;
pub mod schema;

/// When normalizing, upgrading or loading: leave out the fields that the schema does not know.
pub const AURA_SAVE_DROP_UNKNOWN: u32 = 1;

/// Is shown a JSON result: `size` bytes, then a NUL. A non-zero return gives `AURA_ERR_CALLBACK`.
pub type aura_save_json_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, json: *const c_char, size: usize) -> aura_status_t>;

/// `json` must be NULL or have `size` bytes that outlive `'a`.
unsafe fn json_in<'a>(json: *const c_char, size: usize) -> Result<&'a [u8]> {
    // SAFETY: the same promise.
    unsafe { bytes(json.cast(), size, limits::SAVE_BYTES, "json") }
}

/// Shows JSON to C for the length of `call`, with a NUL after it.
fn show_json(mut json: String, call: impl FnOnce(*const c_char, usize) -> aura_status_t) -> Result {
    let size = json.len();
    json.reserve_exact(1);
    json.push('\0');
    callback(|| call(json.as_ptr().cast(), size))
}

fn unknown_fields(flags: u32) -> Result<UnknownFields> {
    check_flags(flags, AURA_SAVE_DROP_UNKNOWN, "flags")?;
    Ok(if flags == 0 { UnknownFields::Keep } else { UnknownFields::Drop })
}
