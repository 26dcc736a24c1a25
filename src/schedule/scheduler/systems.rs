//! Systems and groups.

use super::Scheduler;
use crate::base::{Id, Result};
use crate::schedule::context::FrameContext;
use crate::schedule::frame_clock::usable_scale;
use crate::schedule::simulation::Switch;
use crate::schedule::systems::{Body, GroupConfig, GroupInfo, SystemConfig, SystemInfo, plan_dot};

impl Scheduler {
    /// Adds a system, which starts with the next frame. Its dependencies are checked then, or by `validate`.
    ///
    /// A FIXED system that is added during a tick starts with the next tick.
    pub fn add_system(
        &self,
        config: SystemConfig,
        run: impl FnMut(&FrameContext) -> Result + Send + 'static,
    ) -> Result<Id> {
        self.add_body(config, Body::Closure(Box::new(run)))
    }

    pub(crate) fn add_body(&self, config: SystemConfig, body: Body) -> Result<Id> {
        self.live(|core| core.add_system(config, body))
    }

    /// Removes a system. It never runs again, even in this frame.
    pub fn remove_system(&self, system: Id) -> Result {
        self.change(|core| core.remove_system(system))
    }

    /// A disabled system does not run, but keeps its place and satisfies its dependants.
    pub fn set_system_enabled(&self, system: Id, enabled: bool) -> Result {
        self.live(|core| {
            core.systems.phase_of(system)?;
            core.change_switch(system, |switch| switch.enabled = enabled)
        })
    }

    /// A system's own switch. A rollback restores it when it rewinds, so ask here rather than keep a copy.
    pub fn is_system_enabled(&self, system: Id) -> Result<bool> {
        self.live(|core| core.systems.phase_of(system).map(|_| core.simulation.borrow().switches.get(system).enabled))
    }

    /// Adds a group, which systems, timers and other groups can then be put in.
    pub fn add_group(&self, config: GroupConfig) -> Result<Id> {
        self.live(|core| core.add_group(config))
    }

    /// Removes a group at once, with its systems, its timers and the groups inside it.
    pub fn remove_group(&self, group: Id) -> Result {
        self.change(|core| core.remove_group(group))
    }

    /// A disabled group's systems do not run and its timers hold still, and so do its children's. Each of them keeps
    /// its own switch.
    pub fn set_group_enabled(&self, group: Id, enabled: bool) -> Result {
        self.live(|core| {
            core.systems.switch_in(group)?;
            core.change_switch(group, |switch| switch.enabled = enabled)
        })
    }

    /// Changes a group's own time scale. A negative scale is 0, NaN is 1, and the most is a million.
    pub fn set_group_time_scale(&self, group: Id, scale: f64) -> Result {
        self.live(|core| {
            core.systems.switch_in(group)?;
            core.change_switch(group, |switch| switch.scale = usable_scale(scale))
        })
    }

    /// A group's own switch. A rollback restores it when it rewinds, so ask here rather than keep a copy.
    pub fn is_group_enabled(&self, group: Id) -> Result<bool> {
        self.group_switch(group).map(|switch| switch.enabled)
    }

    /// A group's own time scale, which a rollback also restores.
    pub fn group_time_scale(&self, group: Id) -> Result<f64> {
        self.group_switch(group).map(|switch| switch.scale)
    }

    fn group_switch(&self, group: Id) -> Result<Switch> {
        self.live(|core| core.systems.switch_in(group).map(|_| core.simulation.borrow().switches.get(group)))
    }

    /// The groups in the order they were added, so each comes after its parent.
    pub fn groups(&self) -> Result<Vec<GroupInfo>> {
        self.live(|core| Ok(core.systems.list_groups(&core.simulation.borrow().switches)))
    }

    /// Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame.
    pub fn validate(&self) -> Result {
        self.live(|core| core.systems.validate())
    }

    /// The systems in the order that the next frame will run them.
    pub fn plan(&self) -> Result<Vec<SystemInfo>> {
        self.live(|core| core.systems.list(&core.simulation.borrow().switches))
    }

    /// The [`plan`](Self::plan) as Graphviz DOT.
    pub fn plan_dot(&self) -> Result<String> {
        self.live(|_| Ok(plan_dot(&self.plan()?, &self.groups()?)))
    }
}
