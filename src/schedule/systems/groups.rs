//! Groups, which own systems, timers and other groups.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::system::Answers;
use crate::base::direct::Keeper;
use crate::base::{Id, Phase, Result};
use crate::profiler::GroupPath;
use crate::schedule::context::FrameContext;
use crate::schedule::simulation::Switch;

pub(crate) type Condition = Box<dyn FnMut(&FrameContext) -> Result<bool> + Send>;

/// A group of systems, timers and other groups, such as a level, a game state or a mod.
#[must_use]
pub struct GroupConfig {
    pub(crate) name: String,
    pub(crate) parent: Option<Id>,
    pub(crate) time_scale: f64,
    pub(crate) real_time: bool,
    pub(crate) condition: Option<Condition>,
    pub(crate) keeper: Option<Keeper>,
}

impl GroupConfig {
    /// The name is unique among groups and systems. If it is empty, one is made up.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), parent: None, time_scale: 1.0, real_time: false, condition: None, keeper: None }
    }

    /// Puts it inside another group. Groups nest up to 64 deep.
    pub fn parent(self, parent: Id) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Multiplies the `dt` of its FIXED, UPDATE and SCENE systems, and the pace of its TICKS and SCALED timers. It is
    /// from 0 to a million. Default 1.
    pub fn time_scale(self, time_scale: f64) -> Self {
        Self { time_scale, ..self }
    }

    /// Makes its UPDATE and SCENE systems, and its children's, ignore the scheduler's pause and scale, as a menu's
    /// must. Such a group refuses FIXED systems, and TICKS and SCALED timers.
    pub fn real_time(self, real_time: bool) -> Self {
        Self { real_time, ..self }
    }

    /// Is asked at the start of each run of a phase in which the group is on and has systems. If it says no or fails,
    /// its systems and its children's do not run that time. It does not hold timers.
    pub fn condition(self, condition: impl FnMut(&FrameContext) -> Result<bool> + Send + 'static) -> Self {
        Self { condition: Some(Box::new(condition)), ..self }
    }
}

/// A group as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupInfo {
    /// What `add_group` returned.
    pub id: Id,
    /// Its name, given or made up.
    pub name: String,
    /// The group that it is in.
    pub parent: Option<Id>,
    /// Its own switch.
    pub enabled: bool,
    /// Whether it and all the groups above it are enabled.
    pub active: bool,
    /// Its own time scale.
    pub time_scale: f64,
    /// Whether it, or a group above it, is a real-time group.
    pub real_time: bool,
}

pub(super) struct Group {
    pub(super) path: Arc<GroupPath>,
    /// Its own flag, or that of a group above it.
    pub(super) real_time: bool,
    /// Its own switch combined with those above it.
    pub(super) switch: Cell<Switch>,
    pub(super) has_condition: bool,
    /// `None` while it runs.
    pub(super) condition: Option<Condition>,
    /// Those of the nearest group with a condition, starting with this one.
    pub(super) answers: Option<Answers>,
    pub(super) children: BTreeSet<Id>,
    /// Its own systems, without its children's.
    pub(super) systems: BTreeSet<(Phase, Id)>,
    /// How many systems it and its children have in each phase's plan.
    pub(super) planned: [u32; Phase::COUNT],
    /// How many of those in UPDATE run in a pause.
    pub(super) real_time_updates: u32,
    /// It holds the keeper of the group above too. All that the group owns has a share in it, and so is released first.
    pub(super) keeper: Option<Keeper>,
}

impl Group {
    pub(super) fn parent(&self) -> Option<Id> {
        self.path.parent.as_ref().map(|parent| parent.id)
    }

    pub(super) fn systems_in(&self, phase: Phase) -> impl Iterator<Item = Id> {
        self.systems.range((phase, Id(0))..=(phase, Id(u64::MAX))).map(|&(_, id)| id)
    }
}
