//! # Save files
//!
//! These calls write a save so that a crash cannot lose it, read it back, upgrade it to the game's current version, and
//! list or delete saves.

use std::ffi::{c_char, c_void};

use super::boundary::{bytes, callback, check_flags, required};
use super::common::aura_status_t;
use crate::base::memory;
use crate::save::UnknownFields;
use crate::{Error, Result, limits};

// The header follows this order.
pub mod slot;

pub mod files;
pub mod metadata;
pub mod migrations;
pub mod schema;

/// A flag for normalizing, upgrading and loading. It leaves out the fields that the schema does not know.
pub const AURA_SAVE_DROP_UNKNOWN: u32 = 1;

/// Receives a JSON result of `size` bytes, followed by a NUL. If it returns non-zero, the call that it was passed to
/// gives `AURA_ERR_CALLBACK`.
pub type aura_save_json_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, json: *const c_char, size: usize) -> aura_status_t>;

/// `json` must be NULL or have `size` bytes that outlive `'a`.
unsafe fn json_in<'a>(json: *const c_char, size: usize) -> Result<&'a [u8]> {
    // SAFETY: the same promise.
    unsafe { bytes(json.cast(), size, limits::SAVE_BYTES, "json") }
}

/// Shows a result to a visitor, with a NUL after it. `visit` must take this `user`.
unsafe fn show_json(mut json: String, visit: aura_save_json_fn, user: *mut c_void) -> Result {
    let (visit, size) = (required(visit, "visit")?, json.len());
    json.try_reserve_exact(1).map_err(|_| memory::out_of_memory("the result"))?;
    json.push('\0');
    // SAFETY: promised by the caller, and the text outlives the call.
    callback(|| unsafe { visit(user, json.as_ptr().cast(), size) }).map_err(Error::callback)
}

/// Gives `emit` a text with each NUL replaced, since a NUL would cut it short in C.
fn without_nul<E>(text: &str, mut emit: impl FnMut(&str) -> std::result::Result<(), E>) -> std::result::Result<(), E> {
    text.split('\0').flat_map(|piece| ["\u{fffd}", piece]).skip(1).try_for_each(&mut emit)
}

/// A copy of a text that may be large, as a C string: it ends with a NUL and has no other.
fn c_string(text: &str, what: &str) -> Result<String> {
    memory::write_text(what, |out| {
        without_nul(text, |piece| out.write_all(piece.as_bytes()))?;
        out.write_all(&[0])
    })
}

fn unknown_fields(flags: u32) -> Result<UnknownFields> {
    check_flags(flags, AURA_SAVE_DROP_UNKNOWN, "flags")?;
    Ok(if flags & AURA_SAVE_DROP_UNKNOWN == 0 { UnknownFields::Keep } else { UnknownFields::Drop })
}
