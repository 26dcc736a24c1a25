//! # Save slots
//!
//! A slot is one save in memory: its data, its version, and metadata that a menu can show without reading the data.

use std::ffi::{c_char, c_void};

use super::migrations::aura_save_migrations_t;
use super::schema::{aura_save_schema_t, copy_of};
use super::unknown_fields;
use crate::base::memory;
use crate::ffi::boundary::{
    Growable, Handle, Plain, SizedOut, bytes, copy_out, copy_text_out, create, destroy, stream_sized_out,
    stream_text_out, text, using, with,
};
use crate::ffi::common::aura_status_t;
use crate::save::{CONTAINER_BYTES, Format, Migrations, SNAPSHOT_BYTES, Slot};
use crate::{Error, Result, limits};

/// One save, in memory.
pub struct aura_save_slot_t {
    _private: (),
}

impl Handle for aura_save_slot_t {
    type Object = Plain<Slot>;
    const NAME: &'static str = "aura_save_slot_t";
}

/// JSON text, which can be migrated and validated.
pub const AURA_SAVE_FORMAT_JSON: u32 = 0;
/// Bytes that only the host understands. They can be migrated, but not validated.
pub const AURA_SAVE_FORMAT_BINARY: u32 = 1;

/// A slot's numbers and flags.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_save_slot_info_t {
    /// Set by the call.
    pub struct_size: u32,
    /// An `AURA_SAVE_FORMAT_`.
    pub format: u32,
    /// The data's version. 0 means that it has none.
    pub version: u32,
    /// The host's own flag.
    pub compressed: bool,
    /// Whether it was read from the backup, because the save itself was damaged or missing.
    pub from_backup: bool,
    /// Always 0.
    pub reserved: u16,
    /// Unix milliseconds.
    pub timestamp_ms: i64,
    /// The data's size in bytes.
    pub data_size: u64,
}

// SAFETY: `repr(C)`, starts with its size, has no padding, and is never read from the host.
unsafe impl Growable for aura_save_slot_info_t {
    const NAME: &'static str = "aura_save_slot_info_t";
    const FIRST_SIZE: usize = size_through!(data_size);
}

pub(super) fn format_number(format: Format) -> u32 {
    match format {
        Format::Json => AURA_SAVE_FORMAT_JSON,
        Format::Binary => AURA_SAVE_FORMAT_BINARY,
    }
}

/// The body of an export that looks at a slot.
pub(super) fn with_slot(slot: *mut aura_save_slot_t, call: impl FnOnce(&Slot) -> Result) -> aura_status_t {
    with(slot, |slot| slot.read(call))
}

/// The body of an export that changes a slot.
pub(super) fn with_slot_mut(slot: *mut aura_save_slot_t, call: impl FnOnce(&mut Slot) -> Result) -> aura_status_t {
    with(slot, |slot| slot.change(call))
}

/// The body of an export that makes a slot. `out` must be NULL or writable.
pub(super) unsafe fn create_slot(
    out: *mut *mut aura_save_slot_t,
    make: impl FnOnce() -> Result<Slot>,
) -> aura_status_t {
    // SAFETY: the same promise.
    unsafe { create(out, || make().map(Plain::own)) }
}

fn set_on_slot(slot: *mut aura_save_slot_t, set: impl FnOnce(&mut Slot)) -> aura_status_t {
    with_slot_mut(slot, |slot| {
        set(slot);
        Ok(())
    })
}

pub(super) fn with_optional<R>(
    migrations: *mut aura_save_migrations_t,
    call: impl FnOnce(Option<&Migrations>) -> Result<R>,
) -> Result<R> {
    if migrations.is_null() { call(None) } else { using(migrations, |migrations| call(Some(migrations))) }
}

/// Creates an empty binary slot of version 0, stamped with the present time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_create(id: *const c_char, out: *mut *mut aura_save_slot_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create_slot(out, || Slot::new(text(id, "id")?)) }
}

/// Ends the handle. No file is touched.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_destroy(slot: *mut aura_save_slot_t) -> aura_status_t {
    destroy(slot)
}

/// Copies out the slot's id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_id(
    slot: *mut aura_save_slot_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe { copy_text_out(&slot.header().id, buffer, capacity, size) })
}

/// Copies out the slot's numbers and flags. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_info(
    slot: *mut aura_save_slot_t,
    out: *mut aura_save_slot_info_t,
    size: usize,
) -> aura_status_t {
    with_slot(slot, |slot| {
        let header = slot.header();
        // SAFETY: the header's contract.
        unsafe { SizedOut::new(out, size) }?.write(aura_save_slot_info_t {
            struct_size: 0,
            format: format_number(header.format),
            version: header.version,
            compressed: header.compressed,
            from_backup: header.from_backup,
            reserved: 0,
            timestamp_ms: header.timestamp_ms,
            data_size: header.size as u64,
        })
    })
}

/// Replaces the data, up to 1 GiB, and stamps the slot with the present time. `format` is an `AURA_SAVE_FORMAT_`.
///
/// JSON is checked first, and its `size` must not count a closing NUL. A byte-order mark is dropped, and CRLF becomes
/// LF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_set_data(
    slot: *mut aura_save_slot_t,
    format: u32,
    data: *const c_void,
    size: usize,
) -> aura_status_t {
    with_slot_mut(slot, |slot| {
        // SAFETY: the header's contract.
        let data = unsafe { bytes(data, size, limits::SAVE_BYTES, "data") }?;
        match format {
            AURA_SAVE_FORMAT_JSON => slot.set_json(data),
            AURA_SAVE_FORMAT_BINARY => slot.set_binary(memory::copy(data, "the data")?),
            _ => Err(Error::invalid(format!("format is {format}; use AURA_SAVE_FORMAT_JSON or _BINARY"))),
        }
    })
}

/// Copies out the data as bytes. No NUL is added, even to JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_data(
    slot: *mut aura_save_slot_t,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe { copy_out(slot.data(), buffer, capacity, size) })
}

/// Sets the data's version.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_set_version(slot: *mut aura_save_slot_t, version: u32) -> aura_status_t {
    set_on_slot(slot, |slot| slot.set_version(version))
}

/// Sets the time in Unix milliseconds. From then on, setting this slot's data leaves the time alone.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_set_timestamp_ms(slot: *mut aura_save_slot_t, timestamp_ms: i64) -> aura_status_t {
    set_on_slot(slot, |slot| slot.set_timestamp_ms(timestamp_ms))
}

/// Sets the host's own flag; non-zero is true. Aura compresses nothing.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_set_compressed(slot: *mut aura_save_slot_t, compressed: u32) -> aura_status_t {
    set_on_slot(slot, |slot| slot.set_compressed(compressed != 0))
}

/// Migrates the data to the schema's version, fills in defaults and validates. A failure changes nothing.
///
/// `flags` is 0 or `AURA_SAVE_DROP_UNKNOWN`. Binary data takes the steps from `aura_save_migrations_add_binary`, and
/// needs a schema with no fields.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_upgrade(
    slot: *mut aura_save_slot_t,
    schema: *mut aura_save_schema_t,
    migrations_or_null: *mut aura_save_migrations_t,
    flags: u32,
) -> aura_status_t {
    with(slot, |slot| {
        let (schema, unknown) = (copy_of(schema)?, unknown_fields(flags)?);
        // The steps work on a copy, so they are free to use the slot.
        let mut copy = slot.read(|slot| Ok(slot.without_metadata()))?;
        with_optional(migrations_or_null, |migrations| copy.upgrade(&schema, migrations, unknown))?;
        slot.change(|slot| {
            slot.take_data_of(copy);
            Ok(())
        })
    })
}

/// Checks that the slot would load with this schema and no migrations: it has the schema's version, and its data fits
/// once defaults are filled in. If not, it gives `AURA_ERR_SCHEMA_MISMATCH`. The slot is not changed.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_slot_validate(
    slot: *mut aura_save_slot_t,
    schema: *mut aura_save_schema_t,
) -> aura_status_t {
    with_slot(slot, |slot| slot.validate(&copy_of(schema)?))
}

/// Copies out the bytes of the slot's file, for a host with its own storage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_to_bytes(
    slot: *mut aura_save_slot_t,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe {
        stream_sized_out(slot.container_size(), &|out| slot.write_container(out), buffer, capacity, size)
    })
}

/// Creates a slot from the result of `aura_save_slot_to_bytes`. Damaged bytes give `AURA_ERR_CORRUPT`, and bytes from a
/// newer file format give `AURA_ERR_TOO_NEW`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_from_bytes(
    data: *const c_void,
    size: usize,
    out: *mut *mut aura_save_slot_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create_slot(out, || Slot::from_bytes(bytes(data, size, CONTAINER_BYTES, "data")?)) }
}

/// Copies out a snapshot, for exchange with other programs.
///
/// It is a JSON object with "id", "format", "timestamp", "metadata", "compressed" and "data", and with "dataVersion"
/// unless that is 0. The data is a string, in base64 if it is binary.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_to_snapshot(
    slot: *mut aura_save_slot_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| unsafe { stream_text_out(&|out| slot.write_snapshot(out), buffer, capacity, size) })
}

/// Creates a slot from a snapshot that Aura or another program wrote. `size` must not count a closing NUL.
///
/// Data that is marked "json" but is empty, or is compressed and so is no JSON, gives a binary slot that holds the
/// string's UTF-8 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_from_snapshot(
    json: *const c_char,
    size: usize,
    out: *mut *mut aura_save_slot_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create_slot(out, || Slot::from_snapshot(bytes(json.cast(), size, SNAPSHOT_BYTES, "json")?)) }
}
