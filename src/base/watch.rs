use super::{Id, Phase};

/// What kind of callback a piece of a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WorkKind {
    /// A system.
    System,
    /// A deferred queue's turn.
    Queue,
    /// A task.
    Task,
    /// A timer's firing.
    Timer,
    /// A rollback saving the state after a tick.
    Save,
    /// A rollback loading the state as it rewinds.
    Load,
    /// A whole tick that a rollback runs again.
    Rerun,
}

impl WorkKind {
    pub(crate) fn noun(self) -> &'static str {
        ["system", "queue", "task", "timer", "save", "load", "rerun"][self as usize]
    }
}

/// One callback that a frame runs.
pub(crate) struct Work<'a> {
    pub(crate) kind: WorkKind,
    pub(crate) id: Id,
    pub(crate) name: &'a str,
    pub(crate) phase: Phase,
}

/// Is told of each callback, such as to time it. Both methods may run a host's callbacks.
pub(crate) trait Watch {
    fn enter(&self, work: &Work<'_>);
    fn leave(&self, work: &Work<'_>);
}

#[inline]
pub(crate) fn watched<R>(watch: Option<&dyn Watch>, work: &Work<'_>, run: impl FnOnce() -> R) -> R {
    let Some(watch) = watch else { return run() };
    watch.enter(work);
    let result = run();
    watch.leave(work);
    result
}
