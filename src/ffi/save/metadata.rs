//! # Save slots
//!
//! A slot's metadata, whole or key by key for hosts with no JSON library.

use std::ffi::c_char;
use std::io::Write;

use super::slot::{aura_save_slot_t, with_slot, with_slot_mut};
use super::{json_in, without_nul};
use crate::ffi::boundary::{Out, stream_text_out, text};
use crate::ffi::common::aura_status_t;
use crate::save::{Metadata, Slot, strings};
use crate::{Error, Result, Status};

/// Gives what `get` finds under `key`, or says why it found nothing. `key` must be NULL or a C string.
unsafe fn lookup<'a, T>(
    slot: &'a Slot,
    key: *const c_char,
    kind: &str,
    get: fn(&'a Metadata, &str) -> Option<T>,
) -> Result<T> {
    // SAFETY: the same promise.
    let key = unsafe { text(key, "key") }?;
    let metadata = &slot.header().metadata;
    get(metadata, key).ok_or_else(|| match metadata.get(key) {
        None => Error::new(Status::NOT_FOUND, format!("the metadata has no key '{key:.255}'")),
        Some(value) => Error::invalid(format!("the metadata '{key:.255}' is {value:.48}, not {kind}")),
    })
}

/// Merges a JSON object into the metadata: its keys are added or replaced whole, a `null` removes its key, and other
/// keys stay. Any key is allowed, up to 1 MiB in all. The usual ones are "name", "description", "playTime" (seconds),
/// "version" (the game's own, as text) and "autoSave".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_merge_metadata(
    slot: *mut aura_save_slot_t,
    json: *const c_char,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot_mut(slot, |slot| slot.metadata_mut().merge(unsafe { json_in(json, size) }?))
}

/// Copies out all the metadata, as a JSON object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_metadata(
    slot: *mut aura_save_slot_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe {
        stream_text_out(&|out| slot.header().metadata.write_json(out), buffer, capacity, size)
    })
}

/// Sets one key of the metadata to plain text, which needs no escaping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_set_metadata_text(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    value: *const c_char,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot_mut(slot, |slot| unsafe { slot.metadata_mut().set_text(text(key, "key")?, text(value, "value")?) })
}

/// Sets one key of the metadata to a finite number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_set_metadata_number(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    value: f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot_mut(slot, |slot| slot.metadata_mut().set_number(unsafe { text(key, "key") }?, value))
}

/// Sets one key of the metadata to a boolean; non-zero is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_set_metadata_bool(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    value: u32,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot_mut(slot, |slot| slot.metadata_mut().set_bool(unsafe { text(key, "key") }?, value != 0))
}

/// Copies out one key's text. It gives `AURA_ERR_NOT_FOUND` if there is no such key, and `AURA_ERR_INVALID_ARGUMENT` if
/// the value is not text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_metadata_text(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe {
        let quoted = lookup(slot, key, "text", |metadata, key| {
            metadata.get(key).filter(|value| strings::text_size(value).is_some())
        })?;
        let write = |out: &mut dyn Write| {
            strings::unescape(quoted, |text| without_nul(text, |piece| out.write_all(piece.as_bytes())))
        };
        stream_text_out(&write, buffer, capacity, size)
    })
}

/// Gives one key's number, as the nearest double. It fails as `aura_save_slot_metadata_text` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_metadata_number(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    out: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe {
        Out::required(out, "out")?.write(lookup(slot, key, "a number", Metadata::number)?)
    })
}

/// Gives one key's boolean. It fails as `aura_save_slot_metadata_text` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_metadata_bool(
    slot: *mut aura_save_slot_t,
    key: *const c_char,
    out: *mut bool,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe { Out::required(out, "out")?.write(lookup(slot, key, "a boolean", Metadata::bool)?) })
}
