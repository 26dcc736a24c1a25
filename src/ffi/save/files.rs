//! # Save files
//!
//! Save files: writing, reading, loading, listing and deleting.

use std::ffi::{c_char, c_void};

use super::migrations::aura_save_migrations_t;
use super::schema::{aura_save_schema_t, copy_of};
use super::slot::{aura_save_slot_t, format_number, making, reading, with_optional};
use super::unknown_fields;
use crate::Error;
use crate::ffi::boundary::{c_text, callback, guard, required, text};
use crate::ffi::common::{AURA_OK, aura_status_t};
use crate::save::{self, Entry, Metadata, Slot};

/// One save in a folder. It and its strings, which are never NULL, are valid during the call that shows it.
/// Unless `status` is `AURA_OK`, only `path` and `message` say anything.
#[repr(C)]
pub struct aura_save_entry_t {
    /// `AURA_OK`, `AURA_ERR_CORRUPT`, `AURA_ERR_TOO_NEW` (a newer container) or `AURA_ERR_IO`.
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

/// Is shown a save, which it may load or delete. A non-zero return stops the listing, with `AURA_ERR_CALLBACK`.
pub type aura_save_entry_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, entry: *const aura_save_entry_t) -> aura_status_t>;

/// Writes the slot atomically and durably, keeping the previous good save as `<path>.bak`. The folder must exist.
/// `AURA_ERR_TOO_NEW` if the save that is there has a newer data version or container. It waits for another writer of
/// the same path, and after 30 seconds gives `AURA_ERR_BUSY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_write(slot: *mut aura_save_slot_t, path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    reading(slot, &|slot| slot.write(unsafe { text(path, "path") }?))
}

/// As `aura_save_slot_write`, even over a newer save, which becomes the backup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_force_write(slot: *mut aura_save_slot_t, path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    reading(slot, &|slot| slot.force_write(unsafe { text(path, "path") }?))
}

/// Creates a slot from a save of any data version. If the save is damaged or missing its backup is read, and the
/// slot's info has `from_backup`. With no good backup it is `AURA_ERR_CORRUPT`, and with neither file
/// `AURA_ERR_NOT_FOUND`. A newer container is `AURA_ERR_TOO_NEW`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_slot_read(path: *const c_char, out: *mut *mut aura_save_slot_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { making(out, &|| Slot::read(text(path, "path")?)) }
}

/// `aura_save_slot_read` and `aura_save_slot_upgrade` in one call. Data newer than the schema is `AURA_ERR_TOO_NEW`.
/// The file is not changed.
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
        let path = unsafe { text(path, "path") }?.to_owned();
        let (schema, unknown) = (copy_of(schema)?, unknown_fields(flags)?);
        with_optional(migrations_or_null, |migrations| Slot::load(&path, &schema, migrations, unknown))
    };
    // SAFETY: the header's contract.
    unsafe { making(out, &load) }
}

/// Shows a folder's saves, newest first, without reading their data. Files that are not saves are left out. A missing
/// folder is `AURA_ERR_NOT_FOUND`. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_list(
    folder: *const c_char,
    visit: aura_save_entry_fn,
    user: *mut c_void,
) -> aura_status_t {
    guard(|| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract.
        let entries = save::list(unsafe { text(folder, "folder") }?)?;
        // A path that is not UTF-8 could not be passed back in.
        for entry in entries.iter().filter(|entry| entry.path.to_str().is_some()) {
            // SAFETY: `visit` takes its `user`, and the entry outlives the call.
            callback(|| with_c_entry(entry, |entry| unsafe { visit(user, entry) })).map_err(Error::callback)?;
        }
        Ok(())
    })
}

fn with_c_entry(entry: &Entry, call: impl FnOnce(&aura_save_entry_t) -> aura_status_t) -> aura_status_t {
    let (header, error) = (entry.header.as_ref().ok(), entry.header.as_ref().err());
    let none = Metadata::default();
    let metadata = header.map_or(&none, |header| &header.metadata);
    let [path, message, id, name, description, json] = [
        &*entry.path.to_string_lossy(),
        error.map_or("", |error| error.message()),
        header.map_or("", |header| &header.id),
        &metadata.text(Metadata::NAME).unwrap_or_default(),
        &metadata.text(Metadata::DESCRIPTION).unwrap_or_default(),
        metadata.json(),
    ]
    .map(c_text);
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
        name: name.as_ptr(),
        description: description.as_ptr(),
        metadata: json.as_ptr(),
    })
}

/// Deletes a save with its backup. `AURA_ERR_NOT_FOUND` if there is neither. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_delete(path: *const c_char) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| save::delete(unsafe { text(path, "path") }?))
}
