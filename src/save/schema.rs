//! Schemas and their fields.

use std::collections::HashMap;
use std::sync::Arc;

use super::{UnknownFields, json};
use crate::base::limits::{self, JSON_DEPTH, SAVE_BYTES};
use crate::base::{Error, Result, Status, memory};

/// What a field holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Boolean,
    /// A whole number that fits an `i32`. `3.0` is whole.
    Int32,
    /// A whole number that fits a `u32`.
    Uint32,
    /// A whole number that fits an `i64`.
    Int64,
    /// A whole number that fits a `u64`.
    Uint64,
    /// A number that is finite as an `f32`.
    Float32,
    /// A number that is finite as an `f64`.
    Float64,
    /// Text.
    String,
    /// An array whose elements are all of one kind.
    Array(Box<Kind>),
    /// An object that fits the schema or, without one, any object.
    Object(Option<Schema>),
}

impl Kind {
    /// The kinds' names, in the order of their numbers in C.
    pub(crate) const NAMES: [&'static str; 10] =
        ["boolean", "int32", "uint32", "int64", "uint64", "float32", "float64", "string", "array", "object"];

    /// An array of `element`.
    pub fn array(element: Kind) -> Self {
        Self::Array(Box::new(element))
    }

    /// Puts a kind together from the flat form that descriptions and C share.
    pub(crate) fn from_parts(
        field: &str,
        kind: &str,
        element: Option<&str>,
        dimensions: u32,
        mut schema: Option<Schema>,
    ) -> Result<Self> {
        limits::check_name("a field's name", field)?;
        let refuse = |why: &str| Err(Error::invalid(format!("the field '{field}' {why}")));
        let (innermost, arrays) = match (kind, element) {
            ("array", None) if schema.is_some() => ("object", dimensions),
            ("array", None) => return refuse("is an array with no element kind; give it one, or a schema"),
            ("array", Some("array")) => {
                return refuse("has arrays as elements; give the innermost kind and dimensions");
            }
            ("array", Some(element)) => (element, dimensions),
            (_, None) if dimensions == 1 => (kind, 0),
            _ => return refuse("has an element kind or dimensions, which only an array takes"),
        };
        if !(1..JSON_DEPTH as u32).contains(&dimensions) {
            return refuse(&format!("has {dimensions} dimensions; give it 1 to {}", JSON_DEPTH - 1));
        }
        let innermost = match innermost {
            "boolean" => Self::Boolean,
            "int32" => Self::Int32,
            "uint32" => Self::Uint32,
            "int64" => Self::Int64,
            "uint64" => Self::Uint64,
            "float32" => Self::Float32,
            "float64" => Self::Float64,
            "string" => Self::String,
            "object" => Self::Object(schema.take()),
            other => return refuse(&format!("has the kind '{other:.48}'; use one of {}", Self::NAMES.join(", "))),
        };
        if schema.is_some() {
            return refuse("has a schema, which only an object or an array of objects takes");
        }
        Ok((0..arrays).fold(innermost, |element, _| Self::array(element)))
    }

    pub(super) fn name(&self) -> &'static str {
        Self::NAMES[match self {
            Self::Boolean => 0,
            Self::Int32 => 1,
            Self::Uint32 => 2,
            Self::Int64 => 3,
            Self::Uint64 => 4,
            Self::Float32 => 5,
            Self::Float64 => 6,
            Self::String => 7,
            Self::Array(_) => 8,
            Self::Object(_) => 9,
        }]
    }

    /// The schema of its objects, if it has one.
    fn schema(&self) -> Option<&Schema> {
        match self {
            Self::Array(element) => element.schema(),
            Self::Object(schema) => schema.as_ref(),
            _ => None,
        }
    }

    /// How many arrays and objects it nests.
    fn depth(&self) -> usize {
        match self {
            Self::Array(element) => 1 + element.depth(),
            Self::Object(schema) => schema.as_ref().map_or(1, |schema| schema.0.depth),
            _ => 0,
        }
    }
}

/// One key of an object. It is optional unless made required.
#[derive(Clone, Debug)]
#[must_use]
pub struct Field {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(crate) required: bool,
    pub(crate) nullable: bool,
    /// As the host gave it. Adding the field to a schema turns it into `prepared`.
    default: Option<String>,
    /// One for each value of [`UnknownFields`].
    prepared: Option<Arc<[PreparedDefault; 2]>>,
}

/// A field's default, checked and ready to fill in.
#[derive(Debug)]
pub(super) struct PreparedDefault {
    /// The field's name as a JSON string.
    pub(super) key: String,
    /// Compact JSON. The defaults of nested fields are not filled in, since they can multiply beyond any memory.
    pub(super) value: String,
    /// What filling it in adds to an object: a comma, the key, a colon and the value with its nested defaults.
    pub(super) bytes: u64,
}

impl Field {
    /// It is checked when it is added to a schema.
    pub fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), kind, required: false, nullable: false, default: None, prepared: None }
    }

    /// Makes validation fail if the field is missing.
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Accepts `null` as its value.
    pub fn nullable(self) -> Self {
        Self { nullable: true, ..self }
    }

    /// The value that normalizing fills in, as JSON: a string needs its quotes.
    pub fn default_json(self, json: &str) -> Self {
        Self { default: Some(json.into()), ..self }
    }

    /// As `default_json`, for a text that may be too large to copy.
    pub(crate) fn copy_default(&mut self, json: &str) -> Result {
        const WHAT: &str = "a field's default";
        json::check_size(WHAT, json.len(), SAVE_BYTES)?;
        self.default = Some(memory::copy_text(json, WHAT)?);
        Ok(())
    }

    pub(super) fn prepared_default(&self, unknown: UnknownFields) -> Option<&PreparedDefault> {
        self.prepared.as_ref().map(|prepared| &prepared[unknown as usize])
    }
}

/// The shape of one version of a save's data. A clone is cheap, and later changes to either leave the other alone.
#[derive(Clone, Debug)]
pub struct Schema(pub(super) Arc<Shape>);

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    name: String,
    version: u32,
    fields: Vec<Field>,
    positions: HashMap<String, usize>,
    depth: usize,
    /// Ascending positions in `fields`. With these, checking an object does not have to visit every field.
    pub(super) required: Vec<usize>,
    pub(super) required_without_default: Vec<usize>,
    pub(super) with_default: Vec<usize>,
    /// What all the defaults add to an empty object, for each value of [`UnknownFields`].
    pub(super) default_bytes: [u64; 2],
    /// The most that defaults can add to any one object, at this depth or below.
    pub(super) most_default_bytes: u64,
}

impl Schema {
    /// A schema with no fields yet.
    pub fn new(name: &str, version: u32) -> Result<Self> {
        limits::check_name("a schema's name", name)?;
        Ok(Self(Arc::new(Shape { name: name.into(), version, depth: 1, ..Shape::default() })))
    }

    /// Its name, which messages use.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The data version that it describes.
    pub fn version(&self) -> u32 {
        self.0.version
    }

    /// Refuses an empty name, a name that is taken, and a default that does not fit the field.
    pub fn add_field(&mut self, mut field: Field) -> Result {
        limits::check_name("a field's name", &field.name)?;
        limits::check_room("fields", self.0.fields.len())?;
        if self.position(&field.name).is_some() {
            let message = format!("the schema '{}' already has a field '{}'; rename one", self.name(), field.name);
            return Err(Error::new(Status::DUPLICATE, message));
        }
        let depth = 1 + field.kind.depth();
        if depth > JSON_DEPTH {
            let message = format!("the field '{}' nests {depth} deep; the limit is {JSON_DEPTH}", field.name);
            return Err(Error::new(Status::LIMIT, message));
        }
        if let Some(default) = field.default.take() {
            let what = format!("the default of the field '{}'", field.name);
            let default = json::check(default.as_bytes(), &what)?;
            let prepare = |unknown| field.prepare_default(default, unknown, &what);
            field.prepared = Some(Arc::new([prepare(UnknownFields::Keep)?, prepare(UnknownFields::Drop)?]));
        }
        let shape = Arc::make_mut(&mut self.0);
        shape.reserve_field()?;
        shape.depth = shape.depth.max(depth);
        shape.push(field);
        Ok(())
    }

    pub(super) fn fields(&self) -> &[Field] {
        &self.0.fields
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.0.positions.get(name).copied()
    }
}

impl Shape {
    /// Makes room first, so that a lack of memory changes nothing.
    fn reserve_field(&mut self) -> Result {
        const WHAT: &str = "the schema's fields";
        self.positions.try_reserve(1).map_err(|_| memory::out_of_memory(WHAT))?;
        memory::reserve(&mut self.fields, 1, WHAT)?;
        let lists = [&mut self.required, &mut self.required_without_default, &mut self.with_default];
        lists.into_iter().try_for_each(|list| memory::reserve(list, 1, WHAT))
    }

    fn push(&mut self, field: Field) {
        let position = self.fields.len();
        if field.required {
            self.required.push(position);
        }
        if let Some(prepared) = &field.prepared {
            self.with_default.push(position);
            self.default_bytes = [0, 1].map(|unknown| self.default_bytes[unknown] + prepared[unknown].bytes);
        } else if field.required {
            self.required_without_default.push(position);
        }
        let nested = field.kind.schema().map_or(0, |schema| schema.0.most_default_bytes);
        let own = self.default_bytes[UnknownFields::Keep as usize];
        self.most_default_bytes = self.most_default_bytes.max(nested).max(own);
        self.positions.insert(field.name.clone(), position);
        self.fields.push(field);
    }
}
