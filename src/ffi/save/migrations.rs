//! # Save migrations
//!
//! A migration is a callback that turns a save of one version into a later one. Aura chains them, so that an old save
//! still loads.

use std::ffi::{c_char, c_void};
use std::{mem, ptr};

use super::{aura_save_json_fn, json_in, show_json};
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, Plain, UserData, c_text, callback, check_flags, create, destroy, optional_text,
    publish, required, using, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::save::Migrations;
use crate::{Error, Id, Result, Status, limits};

/// The steps that bring old data up to date.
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

/// A step. It reads `json` (`size` bytes, then a NUL), and gives its result with `aura_save_output_append`.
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

/// A registered step. It and its string are valid during the call that shows it.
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
}

/// Is shown a registered step. A non-zero return stops the listing, with `AURA_ERR_CALLBACK`.
pub type aura_save_migration_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, migration: *const aura_save_migration_t) -> aura_status_t>;

/// Lends `run` an output handle, and gives what it appended.
fn collect(run: impl FnOnce(*mut aura_save_output_t) -> Result) -> Result<Vec<u8>> {
    struct Lent(*mut aura_save_output_t);
    impl Drop for Lent {
        fn drop(&mut self) {
            destroy(self.0);
        }
    }
    let output = Lent(publish(Plain::own(Ok(Vec::new())))?);
    run(output.0)?;
    let bytes = using(output.0, |output| output.change(|bytes| mem::replace(bytes, Ok(Vec::new()))))?;
    if bytes.is_empty() {
        return Err(Error::callback("it gave no JSON; pass its result to aura_save_output_append"));
    }
    Ok(bytes)
}

/// Copies `size` bytes to the end of a step's result, which may come in any number of pieces. Your memory stays yours.
/// If a piece is refused the step fails, whatever it returns.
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

/// Registers a step. A second one for the same two versions is `AURA_ERR_DUPLICATE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_migrations_add(
    migrations: *mut aura_save_migrations_t,
    desc: *const aura_save_migration_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract. `run` takes its `user` until `release`, and the text outlives each call.
    with(migrations, |migrations| unsafe {
        let desc = aura_save_migration_desc_t::read(desc)?;
        check_flags(desc.reserved, 0, "reserved")?;
        let run = required(desc.run, "run")?;
        let description = optional_text(desc.description, "description")?.unwrap_or_default();
        UserData::adopt_with_id(desc.user, desc.release, out, |user| {
            let step = move |json: &str| {
                collect(|output| show_json(json.into(), |json, size| run(user.pointer(), json, size, output)))
            };
            migrations.add_boxed(desc.from_version, desc.to_version, description, Box::new(step))
        })
    })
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
            let description = c_text(&step.description);
            let migration = aura_save_migration_t {
                from_version: step.from,
                to_version: step.to,
                id: step.id.0,
                description: description.as_ptr(),
                description_size: description.count_bytes(),
            };
            // SAFETY: `visit` takes its `user`, and the struct outlives the call.
            callback(|| unsafe { visit(user, &migration) }).map_err(Error::callback)
        })
    })
}

/// Whether steps lead from one version to the other. A version always reaches itself.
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

/// Runs the fewest steps from one version to the other, and shows the result to `visit`. A gap is
/// `AURA_ERR_NO_MIGRATION`, going down is `AURA_ERR_TOO_NEW`, and a step that fails or gives bad JSON is
/// `AURA_ERR_CALLBACK`.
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
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract. The text is copied before any step runs.
        let result = migrations.migrate(unsafe { json_in(json, size) }?, from_version, to_version)?;
        // SAFETY: `visit` takes its `user`, and the text outlives the call.
        show_json(result, |json, size| unsafe { visit(user, json, size) }).map_err(Error::callback)
    })
}
