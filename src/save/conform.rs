//! Validating and normalizing JSON against a schema.

use std::fmt;

use super::cursor::Cursor;
use super::schema::PreparedDefault;
use super::walk::{RESULT, Report, Task, Walk};
use super::{Field, Schema, json, strings};
use crate::base::limits::{self, SAVE_BYTES};
use crate::base::{Error, Result, Status, memory};

/// One way in which data does not fit its schema.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Such as `inventory[3].count`. The whole data is `$`.
    pub path: String,
    /// A kind's name, such as `uint32`.
    pub expected: &'static str,
    /// The value, cut short if long, or `an object`, `an array` or `nothing`.
    pub found: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: expected {}, found {}", self.path, self.expected, self.found)
    }
}

/// What normalizing does with fields that the schema does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnknownFields {
    /// They stay where they are.
    #[default]
    Keep,
    /// They are left out, at every depth that has a schema.
    Drop,
}

impl Schema {
    /// [`Status::SCHEMA_MISMATCH`] if the data does not fit. The message spells out the first problems.
    pub fn validate(&self, json: impl AsRef<[u8]>) -> Result {
        self.verdict(&self.validated(json.as_ref(), None)?)
    }

    /// Every way in which the data does not fit, up to a million. Problems are no failure; text that is not JSON is.
    pub fn problems(&self, json: impl AsRef<[u8]>) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        let mut keep = |problem: &Problem| {
            limits::check_room("problems", problems.len())?;
            memory::push(&mut problems, problem.clone(), "the list of problems")
        };
        self.validated(json.as_ref(), Some(&mut keep))?;
        Ok(problems)
    }

    /// Fills in defaults at every depth, and gives compact JSON. A value that does not fit is left as it is.
    pub fn normalize(&self, json: impl AsRef<[u8]>, unknown: UnknownFields) -> Result<String> {
        into_text(self.normalized(json::check(json.as_ref(), "the data")?, unknown)?)
    }

    /// As `validate`, showing each problem on the way.
    pub(crate) fn validate_each(&self, json: &[u8], report: Report) -> Result {
        self.verdict(&self.validated(json, Some(report))?)
    }

    /// Normalizes checked text, and refuses a result that does not fit.
    pub(super) fn conform(&self, text: &str, unknown: UnknownFields) -> Result<String> {
        let walk = self.normalized(text, unknown)?;
        self.verdict(&walk)?;
        into_text(walk)
    }

    /// Refuses checked text that would not fit after normalizing, without building the result.
    pub(super) fn check_conforms(&self, text: &str) -> Result {
        self.verdict(&self.measured(text, UnknownFields::Keep)?)
    }

    fn validated<'r>(&self, json: &[u8], report: Option<Report<'r>>) -> Result<Walk<'_, 'r>> {
        let mut walk = Walk::new(Task::Validate, UnknownFields::Keep, report);
        walk.root(self, json::check(json, "the data")?)?;
        Ok(walk)
    }

    fn measured(&self, text: &str, unknown: UnknownFields) -> Result<Walk<'_, 'static>> {
        let mut walk = Walk::new(Task::Measure, unknown, None);
        walk.root(self, text)?;
        if walk.size > SAVE_BYTES as u64 {
            let message = format!("{RESULT} would take more than {SAVE_BYTES} bytes, the limit; use smaller defaults");
            return Err(Error::new(Status::LIMIT, message));
        }
        Ok(walk)
    }

    fn normalized(&self, text: &str, unknown: UnknownFields) -> Result<Walk<'_, 'static>> {
        // Defaults multiply, in arrays and in other defaults. If they could pass the limit, measure before writing any.
        let most_objects = text.len() as u64 / 2;
        if most_objects.saturating_mul(self.0.most_default_bytes).saturating_add(text.len() as u64) > SAVE_BYTES as u64
        {
            self.measured(text, unknown)?;
        }
        let mut walk = Walk::new(Task::Normalize, unknown, None);
        walk.root(self, text)?;
        Ok(walk)
    }

    fn verdict(&self, walk: &Walk) -> Result {
        let Some(problems) = walk.summary() else { return Ok(()) };
        let message =
            format!("the data does not fit the schema '{}' version {}: {problems}", self.name(), self.version());
        Err(Error::new(Status::SCHEMA_MISMATCH, message))
    }
}

fn into_text(walk: Walk) -> Result<String> {
    if walk.deepened {
        json::check(walk.text.as_bytes(), RESULT)?;
    }
    Ok(walk.text)
}

impl Field {
    /// Refuses a default that does not fit the field. `default` is checked JSON, and `what` names it.
    pub(super) fn prepare_default(&self, default: &str, unknown: UnknownFields, what: &str) -> Result<PreparedDefault> {
        let walk = |task| {
            let mut walk = Walk::new(task, unknown, None);
            walk.field(self, &mut Cursor::new(default)).map(|()| walk)
        };
        let measured = walk(Task::Measure)?;
        if let Some(problems) = measured.summary() {
            return Err(Error::invalid(format!("{what} does not fit it: {problems}")));
        }
        let key = strings::quote(&self.name);
        // Any size past the limit is as good as another, and capping it keeps the sums from overflowing.
        let bytes = measured.size.min(SAVE_BYTES as u64) + key.len() as u64 + 2;
        Ok(PreparedDefault { key, value: walk(Task::Compact)?.text, bytes })
    }
}
