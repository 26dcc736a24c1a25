//! Tasks, events, diagnostics, a logger and scopes. Each works alone, or inside an engine's gate.

mod diagnostics;
mod events;
mod id_map;
mod listeners;
mod logger;
mod names;
mod nesting;
mod rate_limit;
mod scope;
mod snapshot;
mod tasks;

pub(crate) use diagnostics::DiagnosticsCore;
pub use diagnostics::{Diagnostics, DiagnosticsConfig, MetricId, MetricKey, MetricKind};
pub use events::{Event, EventId, Events};
pub(crate) use events::{EventsCore, RawError, RawEvent};
pub(crate) use listeners::Listener;
pub(crate) use logger::LoggerCore;
pub use logger::{LogLevel, LogRecord, Logger, LoggerConfig};
pub use scope::Scope;
pub(crate) use scope::ScopeCore;
pub use snapshot::{DiagnosticsSnapshot, Metric};
pub use tasks::Tasks;
pub(crate) use tasks::TasksCore;

use crate::base::{Error, Result, Status};

/// Why `dispose` is refused: an engine needs its parts until its own end.
pub(crate) fn borrowed(noun: &str) -> Error {
    Error::new(Status::LIFECYCLE, format!("this {noun} is borrowed from an engine; dispose the engine"))
}

fn check_not_borrowed(is_borrowed: bool, noun: &str) -> Result {
    if is_borrowed { Err(borrowed(noun)) } else { Ok(()) }
}
