//! Reads a schema from its JSON description.

use std::borrow::Cow;

use super::{Field, Kind, Schema, cursor, json, strings};
use crate::base::limits::NAME_BYTES;
use crate::base::{Error, Result};

/// The members of one checked object that have known keys.
pub(super) struct Record<'a> {
    what: &'a str,
    keys: &'static [&'static str],
    /// One for each of `keys`.
    values: Vec<Option<&'a str>>,
    /// The first other key, still quoted.
    unknown_key: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub(super) fn new(text: &'a str, what: &'a str, keys: &'static [&'static str]) -> Result<Self> {
        json::check_object(text, what)?;
        let mut record = Self { what, keys, values: vec![None; keys.len()], unknown_key: None };
        for (key, value) in cursor::members(text) {
            match keys.iter().position(|known| strings::code_points(key).eq(known.chars().map(u32::from))) {
                Some(position) => record.values[position] = Some(value),
                None => record.unknown_key = record.unknown_key.or(Some(key)),
            }
        }
        Ok(record)
    }

    fn raw(&self, key: &str) -> Option<&'a str> {
        self.values[self.keys.iter().position(|&known| known == key).expect("a known key")]
    }

    /// `null` counts as absent, since many serializers write it for that.
    pub(super) fn value(&self, key: &str) -> Option<&'a str> {
        self.raw(key).filter(|&value| value != "null")
    }

    pub(super) fn wrong(&self, key: &str, expected: &str) -> Error {
        let found = self.raw(key).map_or("missing".into(), cursor::describe);
        Error::invalid(format!("\"{key}\" in {} is {found}; it must be {expected}", self.what))
    }

    /// A string's text. One of more than `most` bytes is refused before it is copied.
    pub(super) fn text(&self, key: &str, most: usize) -> Result<Cow<'a, str>> {
        let (value, what) = (self.value(key).unwrap_or_default(), format!("\"{key}\" in {}", self.what));
        json::check_size(&what, strings::text_size(value).unwrap_or(0), most)?;
        strings::text(value, &what)?.ok_or_else(|| self.wrong(key, "a string of whole characters"))
    }

    pub(super) fn name(&self, key: &str) -> Result<Cow<'a, str>> {
        self.text(key, NAME_BYTES)
    }

    /// False if absent.
    pub(super) fn flag(&self, key: &str) -> Result<bool> {
        self.value(key).map_or(Some(false), cursor::boolean).ok_or_else(|| self.wrong(key, "true or false"))
    }

    pub(super) fn count(&self, key: &str, absent: Option<u32>) -> Result<u32> {
        let count = self.value(key).map_or(absent, |value| cursor::integer(value)?.try_into().ok());
        count.ok_or_else(|| self.wrong(key, "a whole number from 0 to 4294967295"))
    }

    /// Refuses unknown keys. Otherwise a misspelled key would silently drop a rule.
    fn strict(self) -> Result<Self> {
        let Some(key) = self.unknown_key.map(cursor::describe) else { return Ok(self) };
        Err(Error::invalid(format!("{} has the unknown key {key}; it takes {}", self.what, self.keys.join(", "))))
    }
}

impl Schema {
    /// Reads `{"name": .., "version": .., "fields": [..]}`. A field has `name` and `kind`, and may have `required`,
    /// `nullable`, `default`, `element`, `dimensions` and `schema`.
    pub fn from_json(description: impl AsRef<[u8]>) -> Result<Self> {
        read_schema(json::check(description.as_ref(), "the schema's description")?, "the schema", None)
    }
}

/// A nested schema may leave out its version, and its name, which is then that of its `field`.
fn read_schema(text: &str, what: &str, field: Option<&str>) -> Result<Schema> {
    let record = Record::new(text, what, &["name", "version", "fields", "description"])?.strict()?;
    let name = match field {
        Some(field) if record.value("name").is_none() => field.into(),
        _ => record.name("name")?,
    };
    let mut schema = Schema::new(&name, record.count("version", field.map(|_| 0))?)?;
    let fields = record.value("fields").filter(|fields| fields.starts_with('['));
    for (index, text) in cursor::items(fields.ok_or_else(|| record.wrong("fields", "an array"))?).enumerate() {
        schema.add_field(read_field(text, &format!("fields[{index}] of the schema '{name}'"))?)?;
    }
    Ok(schema)
}

fn read_field(text: &str, what: &str) -> Result<Field> {
    const KEYS: &[&str] =
        &["name", "kind", "required", "nullable", "default", "element", "dimensions", "schema", "description"];
    let record = Record::new(text, what, KEYS)?.strict()?;
    let name = record.name("name")?;
    let element = record.value("element").map(|_| record.name("element")).transpose()?;
    let nested = |text| read_schema(text, &format!("the schema of the field '{name}'"), Some(&name));
    let schema = record.value("schema").map(nested).transpose()?;
    let dimensions = record.count("dimensions", Some(1))?;
    let kind = Kind::from_parts(&name, &record.name("kind")?, element.as_deref(), dimensions, schema)?;
    let mut field = Field::new(&name, kind);
    field.required = record.flag("required")?;
    field.nullable = record.flag("nullable")?;
    record.raw("default").map_or(Ok(()), |json| field.copy_default(json))?;
    Ok(field)
}
