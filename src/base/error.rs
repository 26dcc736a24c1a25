use std::fmt::{self, Write};

use super::{Phase, Status, WorkKind, limits};

/// The message of a call with many failures names no more of them once it is this long.
const SUMMARY_BYTES: usize = 4000;

/// The result of a fallible call or callback.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A status, and a message that names the thing, the value and the way out.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    status: Status,
    message: String,
    failures: Vec<Failure>,
}

impl Error {
    /// An error with any status but [`Status::OK`], which becomes [`Status::CALLBACK`].
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self::boxed(status, message.into())
    }

    #[cold]
    #[inline(never)]
    fn boxed(status: Status, message: String) -> Self {
        let status = if status == Status::OK { Status::CALLBACK } else { status };
        Self(Box::new(Details { status, message, failures: Vec::new() }))
    }

    /// What a callback returns to fail. Takes other errors too: `.map_err(Error::callback)?`.
    pub fn callback(message: impl fmt::Display) -> Self {
        Self::new(Status::CALLBACK, message.to_string())
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Status::INVALID_ARGUMENT, message)
    }

    #[cold]
    pub(crate) fn disposed(noun: &str) -> Self {
        Self::new(Status::DISPOSED, format!("the {noun} has been disposed; create a new one"))
    }

    /// The outcome of a call that went on past failures: `Ok` if there were none, and otherwise one error that counts
    /// them and names the first ones.
    pub(crate) fn gather(doing: &str, failures: FailureList) -> Result {
        let FailureList { kept, count } = failures;
        if count == 0 {
            return Ok(());
        }
        let mut message = format!("{doing}: {count} failed: ");
        let mut named = 0;
        while named < kept.len() && message.len() < SUMMARY_BYTES {
            let _ = write!(message, "{}{}", if named == 0 { "" } else { "; " }, kept[named]);
            named += 1;
        }
        if named < count {
            let _ = write!(message, "; and {} more", count - named);
        }
        Err(Self(Box::new(Details { status: Status::CALLBACK, message, failures: kept })))
    }

    /// What kind of thing went wrong.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The text that `Display` prints.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// For a call that goes on past failing callbacks, such as `dispose`, each of them in order, up to
    /// [`limits::FAILURES`].
    pub fn failures(&self) -> &[Failure] {
        &self.0.failures
    }
}

/// The failures of a call that goes on past them. It keeps the first [`limits::FAILURES`] and counts the rest.
#[derive(Default)]
pub(crate) struct FailureList {
    kept: Vec<Failure>,
    count: usize,
}

impl FailureList {
    /// `describe` runs only if the failure is kept.
    pub(crate) fn push(&mut self, describe: impl FnOnce() -> Failure) {
        self.count += 1;
        if self.kept.len() < limits::FAILURES {
            self.kept.push(describe());
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Failure> {
        self.kept.iter()
    }
}

/// One callback's failure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What the callback returned.
    pub status: Status,
    /// The phase it ran in, if it ran in a frame.
    pub phase: Option<Phase>,
    /// A system's name, or a kind and a name such as `queue:streaming`.
    pub source: String,
    /// The callback's message.
    pub message: String,
    /// What failed, if it is a system, a queue, a task or a timer.
    pub(crate) kind: Option<WorkKind>,
}

impl Failure {
    pub(crate) fn new(source: impl Into<String>, phase: Option<Phase>, error: Error) -> Self {
        Self { status: error.0.status, phase, source: source.into(), message: error.0.message, kind: None }
    }

    pub(crate) fn of_kind(self, kind: WorkKind) -> Self {
        Self { kind: Some(kind), ..self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.source)?;
        if let Some(phase) = self.phase {
            write!(f, " in {phase}")?;
        }
        write!(f, ": {}", self.message)
    }
}
