use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Failure, WorkKind};

/// The most sources whose first failure is logged. It bounds the memory that made-up names can take.
const MOST_LOGGED: usize = 1 << 16;

pub(crate) type ErrorHandler = Arc<dyn Fn(&Failure) + Send + Sync>;

/// Takes the failures of callbacks to the host's `on_error`.
#[derive(Default)]
pub(crate) struct Reporter {
    handler: RefCell<Option<ErrorHandler>>,
    /// A hash of each source that has been logged.
    logged: RefCell<FxHashSet<u64>>,
    /// The failures that came after `logged` was full.
    unlogged: Cell<u64>,
}

impl Reporter {
    pub(crate) fn new(handler: Option<ErrorHandler>) -> Self {
        Self { handler: RefCell::new(handler), ..Self::default() }
    }

    /// To the handler every time or, with none, to stderr once per source.
    pub(crate) fn report(&self, failure: &Failure) {
        if !self.handle(failure) && self.is_first(failure) {
            // A closed stderr must not take the frame down.
            let _ = writeln!(io::stderr(), "aura: {failure} (logged once; set on_error to see every failure)");
        }
    }

    /// False if there is no handler.
    pub(crate) fn handle(&self, failure: &Failure) -> bool {
        let handler = self.handler.borrow().clone();
        handler.map(|handler| handler(failure)).is_some()
    }

    /// Whether to log this failure: once for each source. Every task is a new source, so tasks go by their message.
    ///
    /// Once too many sources have failed, the failures of further ones are logged at ever longer intervals.
    pub(crate) fn is_first(&self, failure: &Failure) -> bool {
        let text = if failure.kind == Some(WorkKind::Task) { &failure.message } else { &failure.source };
        let mut hasher = DefaultHasher::new();
        (failure.kind, text).hash(&mut hasher);
        let (key, mut logged) = (hasher.finish(), self.logged.borrow_mut());
        if logged.len() < MOST_LOGGED || logged.contains(&key) {
            return logged.insert(key);
        }
        self.unlogged.set(self.unlogged.get() + 1);
        self.unlogged.get().is_power_of_two()
    }

    pub(crate) fn release(&self) {
        drop(self.handler.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn each_source_is_logged_once_however_many_fail() {
        let reporter = Reporter::default();
        let is_first =
            |source: &usize| reporter.is_first(&Failure::new(source.to_string(), None, Error::callback("no")));
        assert_eq!([0, 1, 0, 1].map(|source| is_first(&source)), [true, true, false, false]);
        assert_eq!((2..MOST_LOGGED).filter(is_first).count(), MOST_LOGGED - 2);
        assert_eq!((0..MOST_LOGGED + 1000).filter(is_first).count(), 10);
        assert_eq!(reporter.logged.borrow().len(), MOST_LOGGED);
    }

    #[test]
    fn a_system_with_a_tasks_name_is_still_a_system() {
        let reporter = Reporter::default();
        let is_first =
            |kind, message| reporter.is_first(&Failure::new("task:1", None, Error::callback(message)).of_kind(kind));
        assert_eq!(["a", "b"].map(|message| is_first(WorkKind::System, message)), [true, false]);
        assert_eq!(["a", "b", "a"].map(|message| is_first(WorkKind::Task, message)), [true, true, false]);
    }
}
