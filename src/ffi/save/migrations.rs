//! # Save migrations
//!
//! A migration is a callback that turns a save of one version into a later one. Aura chains them, so that an old save
//! still loads.

use std::ffi::{c_char, c_void};
use std::{mem, ptr};

use super::slot::format_number;
use super::{aura_save_json_fn, c_string, json_in, show_json};
use crate::base::memory;
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, Plain, UserData, callback, check_flags, create, destroy, optional_text, publish,
    required, using, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::save::{Format, Migrations};
use crate::{Error, Id, Result, Status, limits};

/// The steps that bring old data up to date.
///
/// Any thread may use a set at any time. Its steps run one at a time, so a migration waits for one on another thread,
/// and gives `AURA_ERR_BUSY` only after 30 seconds.
pub struct aura_save_migrations_t {
    _private: (),
}

impl Handle for aura_save_migrations_t {
    type Object = Migrations;
    const NAME: &'static str = "aura_save_migrations_t";
}

/// Collects the result of one call of a migration step. It ends when the step returns.
pub struct aura_save_output_t {
    _private: (),
}

impl Handle for aura_save_output_t {
    /// The bytes so far, or why some were refused.
    type Object = Plain<Result<Vec<u8>>>;
    const NAME: &'static str = "aura_save_output_t";
}

/// A migration step. It reads the old data, and passes the new data to `aura_save_output_append`.
///
/// `json` has `size` bytes, followed by a NUL. In a binary step they are the slot's bytes, and may contain NULs too.
pub type aura_save_step_fn = Option<
    unsafe extern "C-unwind" fn(
        user: *mut c_void,
        json: *const c_char,
        size: usize,
        output: *mut aura_save_output_t,
    ) -> aura_status_t,
>;

/// A step to register.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_save_migration_desc_t {
    /// Set by `aura_save_migration_desc_init`.
    pub struct_size: u32,
    /// The version it reads. 0 is that of data with no version.
    pub from_version: u32,
    /// The version it gives, which must be higher.
    pub to_version: u32,
    /// Must be 0.
    pub reserved: u32,
    /// What it changes, for lists and messages. Default NULL: empty.
    pub description: *const c_char,
    /// Required.
    pub run: aura_save_step_fn,
    /// Given to `run` and `release`.
    pub user: *mut c_void,
    /// May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, starts with its size, has no padding, and any bytes are valid.
unsafe impl Growable for aura_save_migration_desc_t {
    const NAME: &'static str = "aura_save_migration_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_save_migration_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            from_version: 0,
            to_version: 0,
            reserved: 0,
            description: ptr::null(),
            run: None,
            user: ptr::null_mut(),
            release: None,
        }
    }
}

/// A registered step. The struct and its string are valid until the visitor returns.
#[repr(C)]
pub struct aura_save_migration_t {
    /// The version it reads.
    pub from_version: u32,
    /// The version it gives.
    pub to_version: u32,
    /// What `aura_save_migrations_remove` takes.
    pub id: aura_id_t,
    /// What it changes.
    pub description: *const c_char,
    /// The description's length in bytes.
    pub description_size: usize,
    /// The `AURA_SAVE_FORMAT_` of the data that it migrates.
    pub format: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Receives one registered step. If it returns non-zero, the listing stops with `AURA_ERR_CALLBACK`.
pub type aura_save_migration_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, migration: *const aura_save_migration_t) -> aura_status_t>;

/// Runs a host's step on `data`, and gives what the step appended to its output.
fn run_step(
    format: Format,
    data: &[u8],
    step: impl FnOnce(*const c_char, usize, *mut aura_save_output_t) -> aura_status_t,
) -> Result<Vec<u8>> {
    struct OutputHandle(*mut aura_save_output_t);
    impl Drop for OutputHandle {
        fn drop(&mut self) {
            destroy(self.0);
        }
    }
    let mut terminated = memory::with_capacity(data.len() + 1, "a copy of its input")?;
    terminated.extend_from_slice(data);
    terminated.push(0);
    let output = OutputHandle(publish(Plain::own(Ok(Vec::new())))?);
    let returned = callback(|| step(terminated.as_ptr().cast(), data.len(), output.0));
    let appended = using(output.0, |output| output.change(|bytes| mem::replace(bytes, Ok(Vec::new()))));
    match (returned, appended) {
        // The step has most likely passed on this very error, and it is Aura's, not the host's.
        (_, Err(error)) if error.status() == Status::LIMIT => Err(error),
        (Err(error), _) => Err(Error::callback(error)),
        (Ok(()), Ok(bytes)) if bytes.is_empty() && format == Format::Json => {
            Err(Error::callback("it gave no JSON; pass its result to aura_save_output_append"))
        }
        (Ok(()), appended) => appended,
    }
}

/// Appends `size` bytes to a step's result. Call it as often as you like. The bytes are copied, so you still own yours.
///
/// If this call fails, the step fails too, whatever the step returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_output_append(
    output: *mut aura_save_output_t,
    json: *const c_char,
    size: usize,
) -> aura_status_t {
    let append = |bytes: &mut Vec<u8>| {
        // SAFETY: the header's contract.
        let piece = unsafe { json_in(json, size) }?;
        if piece.len() > limits::SAVE_BYTES - bytes.len() {
            let message = format!("a step's result would pass {} bytes, the limit", limits::SAVE_BYTES);
            return Err(Error::new(Status::LIMIT, message));
        }
        memory::reserve(bytes, piece.len(), "a step's result")?;
        bytes.extend_from_slice(piece);
        Ok(())
    };
    with(output, |output| {
        output.change(|state| {
            let appended = state.as_mut().map_err(|error| error.clone()).and_then(append);
            appended.inspect_err(|error| *state = Err(error.clone()))
        })
    })
}

/// Fills a descriptor with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migration_desc_init(desc: *mut aura_save_migration_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Creates an empty set of migrations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_create(out: *mut *mut aura_save_migrations_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Migrations::new())) }
}

/// Releases every step and ends the handle. A migration in progress that has steps left gives `AURA_ERR_DISPOSED`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_migrations_destroy(migrations: *mut aura_save_migrations_t) -> aura_status_t {
    destroy(migrations)
}

/// Registers a step for JSON data. A second step for the same two versions gives `AURA_ERR_DUPLICATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_add(
    migrations: *mut aura_save_migrations_t,
    desc: *const aura_save_migration_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(migrations, |migrations| unsafe { add(migrations, Format::Json, desc, out) })
}

/// As `aura_save_migrations_add`, for a step from bytes to bytes. It runs when a binary slot is loaded or upgraded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_add_binary(
    migrations: *mut aura_save_migrations_t,
    desc: *const aura_save_migration_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(migrations, |migrations| unsafe { add(migrations, Format::Binary, desc, out) })
}

/// `desc` and `out` must keep the header's contract.
unsafe fn add(
    migrations: &Migrations,
    format: Format,
    desc: *const aura_save_migration_desc_t,
    out: *mut aura_id_t,
) -> Result {
    // SAFETY: promised by the caller. `run` takes its `user` until `release`, and the data outlives each call.
    unsafe {
        let desc = aura_save_migration_desc_t::read(desc)?;
        check_flags(desc.reserved, 0, "reserved")?;
        let run = required(desc.run, "run")?;
        let description = optional_text(desc.description, "description")?.unwrap_or_default();
        UserData::adopt(desc.user, desc.release, |user| {
            let step =
                move |data: &[u8]| run_step(format, data, |data, size, output| run(user.pointer(), data, size, output));
            let write_id = |id: Id| drop(Out::optional(out).write(id.0));
            migrations
                .add_boxed(format, (desc.from_version, desc.to_version), description, Box::new(step), write_id)
                .map(drop)
        })
    }
}

/// Removes a step and releases it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_migrations_remove(
    migrations: *mut aura_save_migrations_t,
    migration: aura_id_t,
) -> aura_status_t {
    with(migrations, |migrations| migrations.remove(Id(migration)))
}

/// Shows the steps that were registered when the call began, ordered by `from_version` and then `to_version`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_list(
    migrations: *mut aura_save_migrations_t,
    visit: aura_save_migration_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(migrations, |migrations| {
        let visit = required(visit, "visit")?;
        migrations.list()?.iter().try_for_each(|step| {
            let description = c_string(&step.description, "a migration's description")?;
            let migration = aura_save_migration_t {
                from_version: step.from,
                to_version: step.to,
                id: step.id.0,
                description: description.as_ptr().cast(),
                description_size: description.len() - 1,
                format: format_number(step.format),
                reserved: 0,
            };
            // SAFETY: `visit` takes its `user`, and the struct outlives the call.
            callback(|| unsafe { visit(user, &migration) }).map_err(Error::callback)
        })
    })
}

/// Gives whether JSON steps, or binary steps, lead from one version to the other. A version always reaches itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_has_path(
    migrations: *mut aura_save_migrations_t,
    from_version: u32,
    to_version: u32,
    out: *mut bool,
) -> aura_status_t {
    with(migrations, |migrations| {
        // SAFETY: the header's contract.
        unsafe { Out::required(out, "out") }?.write(migrations.has_path(from_version, to_version)?)
    })
}

/// Runs the fewest JSON steps that lead from one version to the other, and shows the result to `visit`.
///
/// It gives `AURA_ERR_NO_MIGRATION` if no steps lead there, `AURA_ERR_TOO_NEW` if `from_version` is the higher one, and
/// `AURA_ERR_CALLBACK` if a step fails or produces invalid JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_migrate(
    migrations: *mut aura_save_migrations_t,
    json: *const c_char,
    size: usize,
    from_version: u32,
    to_version: u32,
    visit: aura_save_json_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(migrations, |migrations| {
        required(visit, "visit")?;
        // SAFETY: the header's contract. The text is copied before any step runs.
        let result = migrations.migrate(unsafe { json_in(json, size) }?, from_version, to_version)?;
        // SAFETY: `visit` takes its `user`.
        unsafe { show_json(result, visit, user) }
    })
}
