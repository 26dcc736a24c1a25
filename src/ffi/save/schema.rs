//! # Save schemas
//!
//! A schema lists the fields that a JSON save should have. It checks a save against them and fills in defaults.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{aura_save_json_fn, json_in, show_json, unknown_fields};
use crate::base::{Gate, Managed, memory};
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, c_text, callback, check_flags, copy_text_out, create, destroy, guard,
    optional_text, required, text, using, with,
};
use crate::ffi::common::aura_status_t;
use crate::save::{Field, Kind, Schema};
use crate::{Error, Owned, Result};

/// The shape of one version of a save's JSON data. Any thread may use it at any time.
pub struct aura_save_schema_t {
    _private: (),
}

impl Handle for aura_save_schema_t {
    type Object = SharedSchema;
    const NAME: &'static str = "aura_save_schema_t";
}

/// A schema behind a handle. Loads on several threads share one, so it has a lock and is never busy.
#[derive(Clone)]
pub(crate) struct SharedSchema(Arc<(Mutex<Schema>, Gate<()>)>);

impl SharedSchema {
    fn own(schema: Schema) -> Owned<Self> {
        Owned::new(Self(Arc::new((Mutex::new(schema), Gate::new(())))))
    }

    fn schema(&self) -> &Mutex<Schema> {
        &self.0.0
    }
}

impl Managed for SharedSchema {
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0.1
    }

    fn teardown(&self) -> Result {
        Ok(())
    }
}

/// No kind: the `element_kind` of a field that is not an array.
pub const AURA_SAVE_KIND_NONE: u32 = 0;
/// `true` or `false`.
pub const AURA_SAVE_KIND_BOOLEAN: u32 = 1;
/// A whole number that fits an int32_t. 3.0 is whole.
pub const AURA_SAVE_KIND_INT32: u32 = 2;
/// A whole number that fits a uint32_t.
pub const AURA_SAVE_KIND_UINT32: u32 = 3;
/// A whole number that fits an int64_t.
pub const AURA_SAVE_KIND_INT64: u32 = 4;
/// A whole number that fits a uint64_t.
pub const AURA_SAVE_KIND_UINT64: u32 = 5;
/// A number that is finite as a float.
pub const AURA_SAVE_KIND_FLOAT32: u32 = 6;
/// A number that is finite as a double.
pub const AURA_SAVE_KIND_FLOAT64: u32 = 7;
/// Text.
pub const AURA_SAVE_KIND_STRING: u32 = 8;
/// An array. It needs an `element_kind` or a `schema`.
pub const AURA_SAVE_KIND_ARRAY: u32 = 9;
/// An object that fits `schema` or, without one, any object.
pub const AURA_SAVE_KIND_OBJECT: u32 = 10;

/// Validation fails if the field is missing.
pub const AURA_SAVE_FIELD_REQUIRED: u32 = 1;
/// The field's value may be `null`.
pub const AURA_SAVE_FIELD_NULLABLE: u32 = 2;

/// One field of a schema.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_save_field_desc_t {
    /// Set by `aura_save_field_desc_init`.
    pub struct_size: u32,
    /// An `AURA_SAVE_KIND_`. Required.
    pub kind: u32,
    /// An array's innermost kind. With a `schema` it may stay `AURA_SAVE_KIND_NONE`, the default.
    pub element_kind: u32,
    /// How many arrays are nested: 2 for a grid. Default 1.
    pub dimensions: u32,
    /// `AURA_SAVE_FIELD_` bits. Default 0.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The key. Required.
    pub name: *const c_char,
    /// What normalizing fills in, as JSON: a string needs its quotes. Default NULL: none.
    pub default_json: *const c_char,
    /// For an object or an array of objects. It is copied as it is now, and stays yours. Default NULL.
    pub schema: *mut aura_save_schema_t,
}

// SAFETY: `repr(C)`, starts with its size, has no padding, and any bytes are valid.
unsafe impl Growable for aura_save_field_desc_t {
    const NAME: &'static str = "aura_save_field_desc_t";
    const FIRST_SIZE: usize = size_through!(schema);
}

impl Descriptor for aura_save_field_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            kind: AURA_SAVE_KIND_NONE,
            element_kind: AURA_SAVE_KIND_NONE,
            dimensions: 1,
            flags: 0,
            reserved: 0,
            name: ptr::null(),
            default_json: ptr::null(),
            schema: ptr::null_mut(),
        }
    }
}

/// One way in which data does not fit its schema. The struct and its strings are valid until the visitor returns.
#[repr(C)]
pub struct aura_save_problem_t {
    /// Such as `inventory[3].count`. The whole data is `$`.
    pub path: *const c_char,
    /// A kind's name, such as "uint32".
    pub expected: *const c_char,
    /// The value, cut short if long, or "an object", "an array" or "nothing".
    pub found: *const c_char,
}

/// Receives one problem. If it returns non-zero, the validation stops with `AURA_ERR_CALLBACK`.
pub type aura_save_problem_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, problem: *const aura_save_problem_t) -> aura_status_t>;

/// A cheap copy, so that callbacks are free to change or destroy the original.
pub(super) fn copy_of(schema: *mut aura_save_schema_t) -> Result<Schema> {
    using(schema, |shared| Ok(shared.schema().lock().clone()))
}

fn kind_name(number: u32, what: &str) -> Result<&'static str> {
    let name = Kind::NAMES.get((number as usize).wrapping_sub(1)).copied();
    name.ok_or_else(|| Error::invalid(format!("{what} is {number}; use one of the AURA_SAVE_KIND_ constants, 1 to 10")))
}

/// Fills a descriptor with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_field_desc_init(desc: *mut aura_save_field_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Creates a schema with no fields yet, for data of this version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_create(
    name: *const c_char,
    version: u32,
    out: *mut *mut aura_save_schema_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Schema::new(text(name, "name")?, version).map(SharedSchema::own)) }
}

/// Creates a schema from {"name": .., "version": .., "fields": [..]}. A field has "name" and "kind", and may have
/// "required", "nullable", "default", "element", "dimensions" and "schema".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_from_json(
    json: *const c_char,
    size: usize,
    out: *mut *mut aura_save_schema_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Schema::from_json(json_in(json, size)?).map(SharedSchema::own)) }
}

/// Ends the handle. Schemas that it was nested in keep their copies.
#[unsafe(no_mangle)]
pub extern "C" fn aura_save_schema_destroy(schema: *mut aura_save_schema_t) -> aura_status_t {
    destroy(schema)
}

/// Adds a field. It gives `AURA_ERR_DUPLICATE` if the name is taken, and `AURA_ERR_INVALID_ARGUMENT` if the default
/// does not fit the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_add_field(
    schema: *mut aura_save_schema_t,
    desc: *const aura_save_field_desc_t,
) -> aura_status_t {
    with(schema, |shared| {
        // SAFETY: the header's contract.
        let (desc, name, default) = unsafe {
            let desc = aura_save_field_desc_t::read(desc)?;
            (desc, text(desc.name, "name")?, optional_text(desc.default_json, "default_json")?)
        };
        check_flags(desc.flags, AURA_SAVE_FIELD_REQUIRED | AURA_SAVE_FIELD_NULLABLE, "flags")?;
        check_flags(desc.reserved, 0, "reserved")?;
        let element = (desc.element_kind != AURA_SAVE_KIND_NONE).then(|| kind_name(desc.element_kind, "element_kind"));
        let nested = (!desc.schema.is_null()).then(|| copy_of(desc.schema)).transpose()?;
        let kind =
            Kind::from_parts(name, kind_name(desc.kind, "kind")?, element.transpose()?, desc.dimensions, nested)?;
        let mut field = Field::new(name, kind);
        field.required = desc.flags & AURA_SAVE_FIELD_REQUIRED != 0;
        field.nullable = desc.flags & AURA_SAVE_FIELD_NULLABLE != 0;
        default.map_or(Ok(()), |json| field.copy_default(json))?;
        shared.schema().lock().add_field(field)
    })
}

/// Copies out the schema's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_name(
    schema: *mut aura_save_schema_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe { copy_text_out(copy_of(schema)?.name(), buffer, capacity, size) })
}

/// Gives the data version that the schema describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_version(schema: *mut aura_save_schema_t, out: *mut u32) -> aura_status_t {
    guard(|| {
        let version = copy_of(schema)?.version();
        // SAFETY: the header's contract.
        unsafe { Out::required(out, "out") }?.write(version)
    })
}

/// Checks JSON against the schema, and shows every problem to `visit`, which may be NULL.
///
/// It gives `AURA_ERR_SCHEMA_MISMATCH` if there was a problem. Text that is not JSON gives `AURA_ERR_INVALID_ARGUMENT`,
/// and the message has the line and column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_validate(
    schema: *mut aura_save_schema_t,
    json: *const c_char,
    size: usize,
    visit: aura_save_problem_fn,
    user: *mut c_void,
) -> aura_status_t {
    guard(|| {
        let schema = copy_of(schema)?;
        // SAFETY: the header's contract.
        let json = unsafe { json_in(json, size) }?;
        let Some(visit) = visit else { return schema.validate(json) };
        // Copied, since the visitor may change or free the original.
        let json = memory::copy(json, "the data")?;
        schema.validate_each(&json, &mut |problem| {
            let [path, expected, found] = [&*problem.path, problem.expected, &*problem.found].map(c_text);
            let problem =
                aura_save_problem_t { path: path.as_ptr(), expected: expected.as_ptr(), found: found.as_ptr() };
            // SAFETY: `visit` takes its `user`, and the problem outlives the call.
            callback(|| unsafe { visit(user, &problem) }).map_err(Error::callback)
        })
    })
}

/// Fills in defaults at every depth, and shows the compact result to `visit`. A value that does not fit is left as it
/// is. `flags` is 0 or `AURA_SAVE_DROP_UNKNOWN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_save_schema_normalize(
    schema: *mut aura_save_schema_t,
    json: *const c_char,
    size: usize,
    flags: u32,
    visit: aura_save_json_fn,
    user: *mut c_void,
) -> aura_status_t {
    guard(|| {
        let schema = copy_of(schema)?;
        required(visit, "visit")?;
        // SAFETY: the header's contract.
        let result = schema.normalize(unsafe { json_in(json, size) }?, unknown_fields(flags)?)?;
        // SAFETY: `visit` takes its `user`.
        unsafe { show_json(result, visit, user) }
    })
}
