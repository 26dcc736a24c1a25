//! One pass over a schema and a JSON text together, which validates the text and can rewrite it.
//!
//! Its cost follows the size of the text and of the result, however many fields the schema has.

use std::fmt::Write;

use super::cursor::{self, Cursor};
use super::{Field, Kind, Problem, Schema, UnknownFields, json, strings};
use crate::base::limits::{NAME_BYTES, SAVE_BYTES};
use crate::base::{Result, memory};

/// How many problems an error's message spells out.
const SPELLED_OUT: usize = 20;
/// Names the result in messages.
pub(super) const RESULT: &str = "the data with its defaults";

pub(super) type Report<'a> = &'a mut dyn FnMut(&Problem) -> Result;

/// What a walk does besides finding problems. In all but `Validate`, a default stands in for a required field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Validate,
    /// Writes compact JSON, with the defaults filled in.
    Normalize,
    /// Works out the size that `Normalize` would give, without writing or expanding anything.
    Measure,
    /// As `Normalize`, but fills in no defaults.
    Compact,
}

enum Segment<'a> {
    Key(&'a str),
    Index(usize),
}

pub(super) struct Walk<'s, 'r> {
    task: Task,
    unknown: UnknownFields,
    report: Option<Report<'r>>,
    /// The result of `Normalize` or `Compact`.
    pub(super) text: String,
    /// The result of `Measure`.
    pub(super) size: u64,
    /// Whether a default may have made the result nest deeper than the input.
    pub(super) deepened: bool,
    path: Vec<Segment<'s>>,
    /// The positions of the fields that were found in each open object, outermost object first.
    present: Vec<usize>,
    problems: u64,
    first_problems: String,
}

impl<'s, 'r> Walk<'s, 'r> {
    pub(super) fn new(task: Task, unknown: UnknownFields, report: Option<Report<'r>>) -> Self {
        Self {
            task,
            unknown,
            report,
            text: String::new(),
            size: 0,
            deepened: false,
            path: Vec::new(),
            present: Vec::new(),
            problems: 0,
            first_problems: String::new(),
        }
    }

    /// The problems, for a message. `None` if there were none.
    pub(super) fn summary(&self) -> Option<String> {
        match self.problems.saturating_sub(SPELLED_OUT as u64) {
            0 => (self.problems > 0).then(|| self.first_problems.clone()),
            more => Some(format!("{}; and {more} more", self.first_problems)),
        }
    }

    /// Walks a whole text, which must be valid JSON.
    pub(super) fn root(&mut self, schema: &'s Schema, text: &str) -> Result {
        let mut cursor = Cursor::new(text);
        match cursor.piece() {
            "{" => self.object(schema, &mut cursor),
            first => {
                self.copy(cursor.finish(first))?;
                self.problem("object", Some(first))
            }
        }
    }

    /// Walks the value of one field.
    pub(super) fn field(&mut self, field: &'s Field, cursor: &mut Cursor) -> Result {
        self.path.push(Segment::Key(&field.name));
        match cursor.item().unwrap_or_default() {
            "null" if field.nullable => self.emit("null")?,
            first => self.value(&field.kind, first, cursor)?,
        }
        self.path.pop();
        Ok(())
    }

    fn object(&mut self, schema: &'s Schema, cursor: &mut Cursor) -> Result {
        let start = self.present.len();
        let mut is_empty = true;
        self.emit("{")?;
        while let Some(key) = cursor.item() {
            if let Some(position) = position_of(schema, key)? {
                memory::push(&mut self.present, position, "the data's keys")?;
                self.begin_member(key, &mut is_empty)?;
                self.field(&schema.fields()[position], cursor)?;
                continue;
            }
            let first = cursor.item().unwrap_or_default();
            let value = cursor.finish(first);
            if self.unknown == UnknownFields::Keep {
                self.begin_member(key, &mut is_empty)?;
                self.copy(value)?;
            }
        }
        if self.present.len() - start < schema.fields().len() {
            self.present[start..].sort_unstable();
            self.report_missing(schema, start)?;
            match self.task {
                Task::Normalize => self.fill_defaults(schema, start, is_empty)?,
                Task::Measure => self.measure_defaults(schema, start, is_empty),
                Task::Validate | Task::Compact => {}
            }
        }
        self.present.truncate(start);
        self.emit("}")
    }

    /// `start` is where the object's sorted fields begin in `present`, here and in the next three methods.
    fn is_absent(&self, start: usize, position: usize) -> bool {
        self.present[start..].binary_search(&position).is_err()
    }

    fn report_missing(&mut self, schema: &'s Schema, start: usize) -> Result {
        let positions =
            if self.task == Task::Validate { &schema.0.required } else { &schema.0.required_without_default };
        let found = self.present[start..].iter().filter(|position| positions.binary_search(position).is_ok()).count();
        let mut missing = positions.len() - found;
        for &position in positions {
            if missing == 0 || !self.wants_details() {
                break;
            }
            if self.is_absent(start, position) {
                let field = &schema.fields()[position];
                self.path.push(Segment::Key(&field.name));
                self.problem(field.kind.name(), None)?;
                self.path.pop();
                missing -= 1;
            }
        }
        self.problems += missing as u64;
        Ok(())
    }

    fn fill_defaults(&mut self, schema: &'s Schema, start: usize, mut is_empty: bool) -> Result {
        for &position in &schema.0.with_default {
            let field = &schema.fields()[position];
            let Some(default) = field.prepared_default(self.unknown).filter(|_| self.is_absent(start, position)) else {
                continue;
            };
            self.deepened |= matches!(field.kind, Kind::Array(_) | Kind::Object(_));
            self.begin_member(&default.key, &mut is_empty)?;
            self.field(field, &mut Cursor::new(&default.value))?;
        }
        Ok(())
    }

    fn measure_defaults(&mut self, schema: &Schema, start: usize, is_empty: bool) {
        let defaults =
            self.present[start..].iter().filter_map(|&at| schema.fields()[at].prepared_default(self.unknown));
        let added = schema.0.default_bytes[self.unknown as usize] - defaults.map(|unused| unused.bytes).sum::<u64>();
        // Each default counts a comma, which an object's first member does not have.
        self.size = self.size.saturating_add(added.saturating_sub(is_empty.into()));
    }

    fn array(&mut self, element: &'s Kind, cursor: &mut Cursor) -> Result {
        self.emit("[")?;
        for index in 0.. {
            let Some(first) = cursor.item() else { break };
            if index > 0 {
                self.emit(",")?;
            }
            self.path.push(Segment::Index(index));
            self.value(element, first, cursor)?;
            self.path.pop();
        }
        self.emit("]")
    }

    fn value(&mut self, kind: &'s Kind, first: &str, cursor: &mut Cursor) -> Result {
        let fits = match (kind, first) {
            (Kind::Object(Some(schema)), "{") => return self.object(schema, cursor),
            (Kind::Array(element), "[") => return self.array(element, cursor),
            (Kind::Int32, _) => return self.integer(kind, i32::MIN.into(), i32::MAX.into(), cursor.finish(first)),
            (Kind::Uint32, _) => return self.integer(kind, 0, u32::MAX.into(), cursor.finish(first)),
            (Kind::Int64, _) => return self.integer(kind, i64::MIN.into(), i64::MAX.into(), cursor.finish(first)),
            (Kind::Uint64, _) => return self.integer(kind, 0, u64::MAX.into(), cursor.finish(first)),
            (Kind::Float32, _) => first.parse().is_ok_and(f32::is_finite),
            (Kind::Float64, _) => first.parse().is_ok_and(f64::is_finite),
            (Kind::String, _) => first.starts_with('"'),
            (Kind::Boolean, "true" | "false") | (Kind::Object(None), "{") => true,
            _ => false,
        };
        self.copy(cursor.finish(first))?;
        if fits { Ok(()) } else { self.problem(kind.name(), Some(first)) }
    }

    fn integer(&mut self, kind: &Kind, least: i128, most: i128, value: &str) -> Result {
        let Some(number) = cursor::integer(value).filter(|number| (least..=most).contains(number)) else {
            self.copy(value)?;
            return self.problem(kind.name(), Some(value));
        };
        // `3.0` is written as `3`, so that the host's parser takes it as an integer too.
        let is_plain = number != 0 && !value.contains(['.', 'e', 'E']) || value == "0";
        if is_plain { self.emit(value) } else { self.emit(&number.to_string()) }
    }

    fn begin_member(&mut self, quoted_key: &str, is_first: &mut bool) -> Result {
        if !std::mem::take(is_first) {
            self.emit(",")?;
        }
        self.copy(quoted_key)?;
        self.emit(":")
    }

    #[inline]
    fn emit(&mut self, text: &str) -> Result {
        match self.task {
            Task::Validate => {}
            Task::Measure => self.size = self.size.saturating_add(text.len() as u64),
            Task::Normalize | Task::Compact => {
                json::check_size(RESULT, self.text.len() + text.len(), SAVE_BYTES)?;
                memory::push_text(&mut self.text, text, RESULT)?;
            }
        }
        Ok(())
    }

    fn copy(&mut self, value: &str) -> Result {
        if self.task == Task::Validate { Ok(()) } else { cursor::compact(value, &mut |piece| self.emit(piece)) }
    }

    /// False once further problems only need to be counted.
    fn wants_details(&self) -> bool {
        self.report.is_some() || self.problems < SPELLED_OUT as u64
    }

    /// `found` is the value's text or its first piece, or `None` for a missing field.
    fn problem(&mut self, expected: &'static str, found: Option<&str>) -> Result {
        if self.wants_details() {
            let found = found.map_or_else(|| "nothing".into(), cursor::describe);
            let problem = Problem { path: self.path_text(), expected, found };
            if self.problems < SPELLED_OUT as u64 {
                let _ = write!(self.first_problems, "{}{problem}", if self.problems == 0 { "" } else { "; " });
            }
            self.report.as_mut().map_or(Ok(()), |report| report(&problem))?;
        }
        self.problems += 1;
        Ok(())
    }

    fn path_text(&self) -> String {
        let mut path = String::from(if self.path.is_empty() { "$" } else { "" });
        for segment in &self.path {
            let _ = match segment {
                Segment::Index(index) => write!(path, "[{index}]"),
                Segment::Key(key) if key.contains(['.', '[', '$']) => write!(path, "[{}]", strings::quote(key)),
                Segment::Key(key) if path.is_empty() => write!(path, "{key}"),
                Segment::Key(key) => write!(path, ".{key}"),
            };
        }
        path
    }
}

/// Where the schema has the field with this key.
fn position_of(schema: &Schema, quoted_key: &str) -> Result<Option<usize>> {
    if !quoted_key.contains('\\') {
        return Ok(schema.position(strings::inside(quoted_key)));
    }
    if strings::text_size(quoted_key).is_none_or(|size| size > NAME_BYTES) {
        return Ok(None);
    }
    Ok(strings::text(quoted_key, "a key")?.and_then(|name| schema.position(&name)))
}
