//! A host's hooks around each callback of a frame.

use crate::base::{Id, Phase, Watch, Work, WorkKind};

type Hook = Box<dyn Fn(&WorkInfo<'_>) + Send + Sync>;

/// The callback that a hook is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkInfo<'a> {
    /// What it is.
    pub kind: WorkKind,
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: &'a str,
    /// Its phase.
    pub phase: Phase,
}

pub(crate) struct Hooks {
    pub(crate) enter: Hook,
    pub(crate) leave: Hook,
}

impl Watch for Hooks {
    fn enter(&self, &Work { kind, id, name, phase }: &Work<'_>) {
        (self.enter)(&WorkInfo { kind, id, name, phase });
    }

    fn leave(&self, &Work { kind, id, name, phase }: &Work<'_>) {
        (self.leave)(&WorkInfo { kind, id, name, phase });
    }
}
