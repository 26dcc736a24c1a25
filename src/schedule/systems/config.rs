use std::sync::Arc;

use crate::base::limits::check_name;
use crate::base::{Error, Id, Phase, Result};

/// Which of a system's lists a name is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum List {
    After,
    Before,
    Reads,
    Writes,
}

impl List {
    pub(crate) fn word(self) -> &'static str {
        ["after", "before", "reads", "writes"][self as usize]
    }

    /// What a message calls one of its names.
    pub(crate) fn noun(self) -> &'static str {
        ["a name in `after`", "a name in `before`", "a name in `reads`", "a name in `writes`"][self as usize]
    }
}

/// Where and how often a system runs.
#[derive(Clone, Debug)]
#[must_use]
pub struct SystemConfig {
    pub(crate) phase: Phase,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) order: i32,
    pub(crate) optional_dependencies: bool,
    pub(crate) group: Option<Id>,
    pub(crate) every: u32,
    pub(crate) offset: u32,
    pub(crate) stagger: bool,
    pub(crate) parallel: bool,
    /// All four lists in one, which keeps the many systems that have none small.
    pub(crate) listed: Vec<(List, Arc<str>)>,
}

impl SystemConfig {
    /// The `order` for the system that takes a tick's commands, ahead of those that use them.
    pub const ORDER_COMMANDS: i32 = -10_000;

    /// An unnamed system that runs each time its phase does.
    pub fn new(phase: Phase) -> Self {
        let (name, order, optional_dependencies, group, offset, stagger, parallel, listed) = Default::default();
        Self { phase, name, order, optional_dependencies, group, every: 1, offset, stagger, parallel, listed }
    }

    /// The name is unique among systems and groups. Without one, or with an empty one, a name is made up.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into().into()), ..self }
    }

    /// Lower runs first; ties go by registration. Default 0.
    pub fn order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Names a system of the same phase that runs first, or a group whose systems all do. It may be added later.
    pub fn after(self, name: impl Into<String>) -> Self {
        self.list(List::After, name.into())
    }

    /// Names a system of the same phase that runs later, or a group whose systems all do. It may be added later.
    pub fn before(self, name: impl Into<String>) -> Self {
        self.list(List::Before, name.into())
    }

    /// Ignores a name in `after` or `before` for as long as nothing has that name. By default it stops every frame.
    pub fn optional_dependencies(self, optional_dependencies: bool) -> Self {
        Self { optional_dependencies, ..self }
    }

    /// Puts it in a group, which can switch it off, scale its time and remove it.
    pub fn group(self, group: Id) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Makes it run only on every Nth frame, or in FIXED on every Nth tick. Its `dt` is then the time since it last
    /// ran. 0 is the same as 1.
    pub fn every(self, every: u32) -> Self {
        Self { every, ..self }
    }

    /// Picks its turn among the `every`: it runs when (n + 1) mod `every` equals `offset`. In FIXED n is the tick's
    /// index, and elsewhere it is the number of the phase's earlier runs. Default 0.
    pub fn offset(self, offset: u32) -> Self {
        Self { offset, ..self }
    }

    /// Spreads the systems of a phase that have the same `every` evenly over that many ticks or frames.
    ///
    /// A system's turn then depends on what was added before it, so two peers can disagree. They should use `offset`.
    pub fn stagger(self, stagger: bool) -> Self {
        Self { stagger, ..self }
    }

    /// Lets it run on a worker, at the same time as other parallel systems. Two of them still run in plan order if one
    /// is ordered after the other, or writes what the other reads or writes.
    ///
    /// It may make the calls that any thread may make, emit events and update metrics. These take effect when its batch
    /// ends. Every other call on its scheduler, or on that scheduler's engine and parts, gives BUSY.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// Names something that a parallel system reads. The names are your own, and need not be registered.
    pub fn reads(self, name: impl Into<String>) -> Self {
        self.list(List::Reads, name.into())
    }

    /// Names something that a parallel system changes. It may read it too.
    pub fn writes(self, name: impl Into<String>) -> Self {
        self.list(List::Writes, name.into())
    }

    fn list(mut self, list: List, name: String) -> Self {
        self.listed.push((list, name.into()));
        self
    }

    pub(super) fn names_in(&self, list: List) -> impl Iterator<Item = &str> {
        self.listed.iter().filter(move |(its_list, _)| *its_list == list).map(|(_, name)| &**name)
    }

    /// The names in `after` and `before`.
    pub(super) fn mentions(&self) -> impl Iterator<Item = &Arc<str>> {
        self.listed.iter().filter(|(list, _)| matches!(list, List::After | List::Before)).map(|(_, name)| name)
    }

    pub(super) fn check(&self) -> Result {
        self.listed.iter().try_for_each(|(list, name)| check_name(list.noun(), name))?;
        let (offset, every) = (self.offset, self.every.max(1));
        if offset >= every {
            return Err(Error::invalid(format!("offset is {offset}; it must be below `every`, which is {every}")));
        }
        if offset > 0 && self.stagger {
            return Err(Error::invalid(format!(
                "offset is {offset}, but stagger picks an offset itself; use one of them"
            )));
        }
        Ok(())
    }
}

/// One line of a scheduler's plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemInfo {
    /// What `add_system` returned.
    pub id: Id,
    /// Its name, given or made up.
    pub name: String,
    /// Its phase.
    pub phase: Phase,
    /// Its `order`.
    pub order: i32,
    /// The systems and groups that it runs after.
    pub after: Vec<String>,
    /// It runs on every Nth frame or tick. This is 1 for most systems.
    pub every: u32,
    /// Its own switch. It runs only if its groups are enabled too.
    pub enabled: bool,
    /// The systems and groups that it runs before.
    pub before: Vec<String>,
    /// Its turn among the `every`, as it was given or as stagger chose it.
    pub offset: u32,
    /// The group that it is in.
    pub group: Option<Id>,
    /// Whether it may run on a worker.
    pub parallel: bool,
    /// The names of what it reads.
    pub reads: Vec<String>,
    /// The names of what it changes.
    pub writes: Vec<String>,
}
