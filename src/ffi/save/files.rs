//! # Save files
//!
//! Save files: writing, with_slot, loading, listing and deleting.

use std::ffi::{c_char, c_void};

use super::migrations::aura_save_migrations_t;
use super::schema::{aura_save_schema_t, copy_of};
use super::slot::{aura_save_slot_t, create_slot, format_number, with_optional, with_slot};
use super::{c_string, unknown_fields};
use crate::base::memory;
use crate::ffi::boundary::{self, callback, guard, required};
use crate::ffi::common::{AURA_OK, aura_status_t};
use crate::save::{self, Entry, Metadata, Slot, strings};
use crate::{Error, Result};

/// One save in a folder. The struct and its strings, which are never NULL, are valid until the visitor returns.
///
/// If `status` is not `AURA_OK`, only `path` and `message` are filled in.
#[repr(C)]
pub struct aura_save_entry_t {
    /// `AURA_OK`, `AURA_ERR_CORRUPT`, `AURA_ERR_TOO_NEW` (a newer file format), `AURA_ERR_IO` or `AURA_ERR_LIMIT`.
    pub status: aura_status_t,
    /// An `AURA_SAVE_FORMAT_`.
    pub format: u32,
    /// The data's version. If it is above your schema's, loading will give `AURA_ERR_TOO_NEW`.
    pub version: u32,
    /// The host's own flag.
    pub compressed: bool,
    /// Whether this describes the backup, because the save itself is damaged or missing.
    pub from_backup: bool,
    /// The metadata's "autoSave", or false.
    pub auto_save: bool,
    /// Always 0.
    pub reserved: u8,
    /// Unix milliseconds.
    pub timestamp_ms: i64,
    /// The data's size in bytes.
    pub data_size: u64,
    /// The metadata's "playTime", or 0.
    pub play_time: f64,
    /// What to read, load or delete.
    pub path: *const c_char,
    /// Why `status` is not `AURA_OK`, or empty.
    pub message: *const c_char,
    /// The slot's id.
    pub id: *const c_char,
    /// The metadata's "name", or empty.
    pub name: *const c_char,
    /// The metadata's "description", or empty.
    pub description: *const c_char,
    /// All the metadata, as a JSON object.
    pub metadata: *const c_char,
}

/// Receives one save of a listing, and may load or delete it. If it returns non-zero, the listing stops with
/// `AURA_ERR_CALLBACK`.
pub type aura_save_entry_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, entry: *const aura_save_entry_t) -> aura_status_t>;

/// Writes the slot atomically and durably, keeping the previous good save as `<path>.bak`. The folder must exist.
///
/// If the file at that path is no Aura save, or is a damaged save with no good backup, it is first renamed to
/// `<path>.kept-1`, or to the next free number. If it is a save with a newer data version or file format, the write
/// gives `AURA_ERR_TOO_NEW`. A write waits for another writer of the same path, and gives `AURA_ERR_BUSY` after 30
/// seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_write(slot: *mut aura_save_slot_t, path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| slot.write(unsafe { boundary::path(path, "path") }?))
}

/// Calls `aura_save_slot_validate`, and then `aura_save_slot_write` only if the slot passes. A save that the game could
/// not load then fails now, and the files stay as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_write_validated(
    slot: *mut aura_save_slot_t,
    path: *const c_char,
    schema: *mut aura_save_schema_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| slot.write_validated(unsafe { boundary::path(path, "path") }?, &copy_of(schema)?))
}

/// As `aura_save_slot_write`, even over a newer save, which becomes the backup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_force_write(slot: *mut aura_save_slot_t, path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    with_slot(slot, |slot| slot.force_write(unsafe { boundary::path(path, "path") }?))
}

/// Creates a slot from a save of any data version. If the save is damaged or missing its backup is read, and the
/// slot's info has `from_backup`.
///
/// It gives `AURA_ERR_NOT_FOUND` if neither file exists, `AURA_ERR_CORRUPT` if neither is good, and `AURA_ERR_TOO_NEW`
/// for a newer file format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_read(path: *const c_char, out: *mut *mut aura_save_slot_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create_slot(out, || Slot::read(boundary::path(path, "path")?)) }
}

/// `aura_save_slot_read` and `aura_save_slot_upgrade` in one call. Data newer than the schema is `AURA_ERR_TOO_NEW`.
/// The file is not changed. Several threads may load with the same schema and migrations at once.
///
/// If the save does not fit the schema or has no migration, its backup is tried too, which may run migration steps. The
/// load still fails, but the message says so if the backup would load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_load(
    path: *const c_char,
    schema: *mut aura_save_schema_t,
    migrations_or_null: *mut aura_save_migrations_t,
    flags: u32,
    out: *mut *mut aura_save_slot_t,
) -> aura_status_t {
    let load = || {
        // SAFETY: the header's contract. It is copied before any step runs.
        let path = unsafe { boundary::path(path, "path") }?.to_owned();
        let (schema, unknown) = (copy_of(schema)?, unknown_fields(flags)?);
        with_optional(migrations_or_null, |migrations| Slot::load(&path, &schema, migrations, unknown))
    };
    // SAFETY: the header's contract.
    unsafe { create_slot(out, load) }
}

/// Shows a folder's saves, newest first, without reading their data. Kept copies and files that are not saves are left
/// out. A missing folder gives `AURA_ERR_NOT_FOUND`. Any thread may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_list(
    folder: *const c_char,
    visit: aura_save_entry_fn,
    user: *mut c_void,
) -> aura_status_t {
    guard(|| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract.
        let entries = save::list(unsafe { boundary::path(folder, "folder") }?)?;
        // A path that is not UTF-8 could not be passed back in.
        for entry in entries.iter().filter(|entry| entry.path.to_str().is_some()) {
            // SAFETY: `visit` takes its `user`, and the entry outlives the call.
            with_c_entry(entry, |entry| callback(|| unsafe { visit(user, entry) }).map_err(Error::callback))?;
        }
        Ok(())
    })
}

fn with_c_entry(entry: &Entry, call: impl FnOnce(&aura_save_entry_t) -> Result) -> Result {
    const WHAT: &str = "a save's metadata";
    let (header, error) = (entry.header.as_ref().ok(), entry.header.as_ref().err());
    let none = Metadata::default();
    let metadata = header.map_or(&none, |header| &header.metadata);
    let text_of = |key| {
        let text = metadata.get(key).map(|value| strings::text(value, WHAT)).transpose()?;
        c_string(&text.flatten().unwrap_or_default(), WHAT)
    };
    let (name, description) = (text_of(Metadata::NAME)?, text_of(Metadata::DESCRIPTION)?);
    let json = memory::write_text(WHAT, |out| metadata.write_json(out).and_then(|()| out.write_all(&[0])))?;
    let path = entry.path.to_string_lossy();
    let [path, message, id] =
        [&*path, error.map_or("", Error::message), header.map_or("", |header| &header.id)].map(boundary::c_text);
    call(&aura_save_entry_t {
        status: error.map_or(AURA_OK, |error| error.status().0),
        format: header.map_or(0, |header| format_number(header.format)),
        version: header.map_or(0, |header| header.version),
        compressed: header.is_some_and(|header| header.compressed),
        from_backup: header.is_some_and(|header| header.from_backup),
        auto_save: metadata.bool(Metadata::AUTO_SAVE).unwrap_or(false),
        reserved: 0,
        timestamp_ms: header.map_or(0, |header| header.timestamp_ms),
        data_size: header.map_or(0, |header| header.size as u64),
        play_time: metadata.number(Metadata::PLAY_TIME).unwrap_or(0.0),
        path: path.as_ptr(),
        message: message.as_ptr(),
        id: id.as_ptr(),
        name: name.as_ptr().cast(),
        description: description.as_ptr().cast(),
        metadata: json.as_ptr().cast(),
    })
}

/// Deletes a save with its backup, and leaves its kept copies. Any thread may call it.
///
/// It gives `AURA_ERR_NOT_FOUND` if neither file exists. If the file is no Aura save, it gives `AURA_ERR_CORRUPT` and
/// deletes nothing. A damaged save can be deleted, and an empty or zero-filled file counts as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_delete(path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| save::delete(unsafe { boundary::path(path, "path") }?))
}
