//! The plan: a scheduler's systems and groups, and the order that they run in. Running them is the executor's job.

mod batch;
mod config;
mod costs;
mod dot;
mod graph;
mod groups;
mod interval;
mod phase_plan;
mod planning;
mod registry;
mod shared_plan;
mod system;

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

pub(crate) use batch::{Batch, BatchGraph};
pub(crate) use config::List;
pub use config::{SystemConfig, SystemInfo};
pub(crate) use dot::plan_dot;
use groups::Group;
pub use groups::{GroupConfig, GroupInfo};
pub(crate) use phase_plan::PhasePlan;
use phase_plan::{Rank, Unplanned};
use registry::{Location, Registration, Registry};
pub(crate) use shared_plan::SharedPlan;
pub(crate) use system::{Body, Pass, System};

use super::context::FrameContext;
use super::simulation::{Switch, Switches};
use super::sorted_ids;
use crate::base::direct::Keeper;
use crate::base::{Id, Phase, Result, lend};

/// A set of phases, with a bit for each.
pub(crate) type Phases = u16;
pub(crate) const ALL_PHASES: Phases = (1 << Phase::COUNT) - 1;

pub(crate) const fn only(phase: Phase) -> Phases {
    1 << phase as u16
}

fn each_of(phases: Phases) -> impl Iterator<Item = Phase> {
    Phase::ALL.into_iter().filter(move |&phase| phases & only(phase) != 0)
}

/// Something that has been removed, and whose `release` waits until no driving call can be inside it.
enum Removed {
    /// A system that is still at this index of its phase's plan.
    InPlan(Phase, usize),
    System {
        _system: Option<Unplanned>,
    },
    Group {
        _group: Box<Group>,
    },
}

#[derive(Default)]
pub(crate) struct Systems {
    registry: RefCell<Registry>,
    /// Shared while systems run, and rearranged only by `commit`, when none does.
    plans: RefCell<[Option<Box<PhasePlan>>; Phase::COUNT]>,
    /// The phases whose plans have slots.
    occupied: Cell<Phases>,
    /// The phases that have changed since their last commit.
    changed: Cell<Phases>,
    /// Those of them in which dependencies or batches are involved, so that the whole phase has to be planned again.
    to_replan: Cell<Phases>,
    /// Counts the changes to FIXED, so that a tick can tell whether it has made one.
    fixed_changes: Cell<u64>,
    /// The systems that wait for a commit. Some may be gone again.
    added: RefCell<Vec<(Phase, Rank)>>,
    /// Each system comes with its group's keeper, which is dropped after it.
    removed: RefCell<Vec<(Removed, Option<Keeper>)>>,
}

/// Adding, removing and switching.
impl Systems {
    /// On failure `body` is dropped last, with nothing borrowed.
    pub(crate) fn add(&self, config: SystemConfig, body: Body) -> Result<Id> {
        let mut registry = self.registry.borrow_mut();
        let (name, phase, order) = (registry.check_system(&config)?, config.phase, config.order);
        let (id, ties) = registry.add_system(name, config, body);
        self.note_change(only(phase), ties);
        let mut added = self.added.borrow_mut();
        if added.len() > 2 * registry.systems.len() {
            added.retain(|(_, (_, id))| registry.systems.contains_key(id));
        }
        added.push((phase, (order, id)));
        Ok(id)
    }

    pub(crate) fn remove(&self, id: Id, switches: &mut Switches) -> Result {
        let mut registry = self.registry.borrow_mut();
        let system = registry.system(id)?;
        let phase = system.config.phase;
        self.note_change(only(phase), registry.phases_tied_to(system));
        switches.set(id, Switch::ON);
        self.removed.borrow_mut().extend(registry.remove_system(id).map(|system| self.retire(*system)));
        Ok(())
    }

    /// Keeps a system from running again.
    fn retire(&self, system: Registration) -> (Removed, Option<Keeper>) {
        let phase = system.config.phase;
        let removed = match (system.location, self.plan(phase)) {
            (Location::Planned(place), Some(plan)) => {
                let index = plan.index(place);
                plan.change(index, |system| system.removed.set(true));
                Removed::InPlan(phase, index)
            }
            (Location::Waiting(system), _) => Removed::System { _system: Some(system) },
            _ => Removed::System { _system: None },
        };
        (removed, system.group_keeper)
    }

    /// Systems go in the order they were added, and then groups, each child before its parent.
    pub(crate) fn remove_all(&self) {
        let Registry { mut systems, mut groups, .. } = self.registry.take();
        let systems = sorted_ids(&systems).into_iter().filter_map(|id| systems.remove(&id));
        let groups = sorted_ids(&groups).into_iter().rev().filter_map(|id| groups.remove(&id));
        let mut removed = self.removed.borrow_mut();
        removed.extend(systems.map(|system| self.retire(*system)));
        removed.extend(groups.map(|group| (Removed::Group { _group: Box::new(group) }, None)));
        self.added.take();
        [&self.occupied, &self.changed, &self.to_replan].into_iter().for_each(|phases| phases.set(0));
    }

    /// On failure the group's callbacks are dropped last, with nothing borrowed.
    pub(crate) fn add_group(&self, config: GroupConfig) -> Result<Id> {
        let mut registry = self.registry.borrow_mut();
        let name = registry.check_group(&config)?;
        self.note_change(0, registry.phases_mentioning(&name));
        Ok(registry.add_group(name, config))
    }

    /// Removes a group with its systems and its children. Returns the groups that are gone.
    pub(crate) fn remove_group(&self, id: Id, switches: &mut Switches) -> Result<Vec<Id>> {
        let (registry, mut groups) = (self.registry.borrow(), Vec::new());
        registry.group(id)?;
        registry.groups_within(id, &mut groups);
        let members = groups.iter().flat_map(|group| &registry.groups[group].systems);
        let mut systems: Vec<_> = members.map(|&(_, system)| system).collect();
        drop(registry);
        systems.sort_unstable();
        systems.into_iter().try_for_each(|system| self.remove(system, switches))?;

        let mut registry = self.registry.borrow_mut();
        for &id in &groups {
            let Some(group) = registry.remove_group(id) else { continue };
            self.note_change(0, registry.phases_mentioning(&group.path.name));
            switches.set(id, Switch::ON);
            self.removed.borrow_mut().push((Removed::Group { _group: Box::new(group) }, None));
        }
        Ok(groups)
    }

    fn note_change(&self, changed: Phases, to_replan: Phases) {
        self.changed.set(self.changed.get() | changed | to_replan);
        self.to_replan.set(self.to_replan.get() | to_replan);
        let touches_fixed = (changed | to_replan) & only(Phase::Fixed) != 0;
        self.fixed_changes.set(self.fixed_changes.get() + u64::from(touches_fixed));
    }

    /// The switch of a system or a group has changed. `changed_group` is told what now holds in each group that this
    /// reaches, and must run no callback.
    pub(crate) fn follow_switch(&self, id: Id, own: &dyn Fn(Id) -> Switch, changed_group: &dyn Fn(Id, Switch)) {
        let registry = self.registry.borrow();
        if let Some(system) = registry.systems.get(&id) {
            let switch = own(id).within(registry.switch_in(system.config.group));
            match (&system.location, self.plan(system.config.phase)) {
                (&Location::Planned(place), Some(plan)) => plan.change(plan.index(place), |it| it.set_switch(switch)),
                (Location::Waiting((system, _)), _) => system.set_switch(switch),
                _ => {}
            }
        } else if let Some(group) = registry.groups.get(&id) {
            let switch = own(id).within(registry.switch_in(group.parent()));
            if group.switch.replace(switch) != switch {
                changed_group(id, switch);
                let members = group.systems.iter().map(|(_, system)| system).chain(&group.children);
                members.for_each(|&member| self.follow_switch(member, own, changed_group));
            }
        }
    }

    /// Drops removed systems and groups, which runs their `release`. No system may be running.
    #[inline(always)]
    pub(crate) fn release_removed(&self) {
        #[cold]
        fn release(systems: &Systems) {
            systems.take_removed_from_plans();
            drop(systems.removed.take());
        }
        while !self.removed.borrow().is_empty() {
            release(self);
        }
    }

    fn take_removed_from_plans(&self) {
        let mut plans = self.plans.borrow_mut();
        for (removed, _) in self.removed.borrow_mut().iter_mut() {
            if let Removed::InPlan(phase, index) = *removed {
                *removed =
                    Removed::System { _system: plans[phase as usize].as_mut().and_then(|plan| plan.take(index)) };
            }
        }
    }
}

/// Reading.
impl Systems {
    #[inline(always)]
    pub(crate) fn has_any(&self, phase: Phase) -> bool {
        self.occupied.get() & only(phase) != 0
    }

    /// Whether UPDATE has systems that run in a pause.
    #[inline]
    pub(crate) fn has_real_time_updates(&self) -> bool {
        self.registry.borrow().real_time_updates > 0
    }

    #[inline(always)]
    pub(crate) fn plan(&self, phase: Phase) -> Option<Ref<'_, PhasePlan>> {
        Ref::filter_map(self.plans.borrow(), |plans| plans[phase as usize].as_deref()).ok()
    }

    #[inline(always)]
    pub(crate) fn fixed_changes(&self) -> u64 {
        self.fixed_changes.get()
    }

    /// The next system of a half-run tick.
    pub(crate) fn next_in_tick(&self, start: usize, tick: u64) -> Option<Id> {
        self.plan(Phase::Fixed)?.next_in_tick(start, tick).map(|system| system.label.id)
    }

    /// The first system of a tick that has not begun, and so has not asked its conditions.
    pub(crate) fn first_in_tick(&self, tick: u64) -> Result<Option<Id>> {
        let (order, registry, plan) = (self.order(Phase::Fixed)?, self.registry.borrow(), self.plan(Phase::Fixed));
        let runs = |id: &Id| match (&registry.systems[id].location, &plan) {
            (Location::Waiting((system, _)), _) => system.runs_in_tick(tick, false),
            (&Location::Planned(place), Some(plan)) => {
                plan.system(plan.index(place)).is_some_and(|system| system.runs_in_tick(tick, false))
            }
            _ => false,
        };
        Ok(order.into_iter().find(runs))
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.registry.borrow().systems.contains_key(&id)
    }

    /// Whether a batch of the present plan starts with this system.
    pub(crate) fn starts_batch(&self, id: Id) -> bool {
        let registry = self.registry.borrow();
        let Some(system) = registry.systems.get(&id) else { return false };
        let (&Location::Planned(place), Some(plan)) = (&system.location, self.plan(system.config.phase)) else {
            return false;
        };
        plan.system(plan.index(place)).is_some_and(|system| system.starts_batch.get())
    }

    /// The name of the system at this index of a phase's plan.
    pub(crate) fn name_at(&self, phase: Phase, index: usize) -> Option<Arc<str>> {
        self.plan(phase).filter(|plan| index < plan.len())?.system(index).map(|system| system.label.name.clone())
    }

    pub(crate) fn named(&self, name: &str) -> Option<Id> {
        self.registry.borrow().named(name)
    }

    /// Whether this is a FIXED system, or a group with one inside it or for which `also` holds, at any depth.
    pub(crate) fn reaches_fixed(&self, id: Id, also: &dyn Fn(Id) -> bool) -> bool {
        let registry = self.registry.borrow();
        let Some(group) = registry.groups.get(&id) else { return self.phase_of(id).is_ok_and(|it| it == Phase::Fixed) };
        let has_own = group.systems_in(Phase::Fixed).next().is_some() || also(id);
        has_own || group.children.iter().any(|&child| self.reaches_fixed(child, also))
    }

    pub(crate) fn phase_of(&self, system: Id) -> Result<Phase> {
        Ok(self.registry.borrow().system(system)?.config.phase)
    }

    /// What holds in a group.
    pub(crate) fn switch_in(&self, group: Id) -> Result<Switch> {
        Ok(self.registry.borrow().group(group)?.switch.get())
    }

    /// Keeps a group, and those above it, from being released.
    pub(crate) fn keeper_of(&self, group: Option<Id>) -> Option<Keeper> {
        self.registry.borrow().groups.get(&group?)?.keeper.clone()
    }

    pub(crate) fn check_not_real_time(&self, group: Option<Id>, what: &str) -> Result {
        self.registry.borrow().check_not_real_time(group, what)
    }

    pub(crate) fn info(&self, system: Id, switches: &Switches) -> Result<SystemInfo> {
        Ok(self.registry.borrow().system(system)?.info(system, switches))
    }

    pub(crate) fn list(&self, switches: &Switches) -> Result<Vec<SystemInfo>> {
        let orders = each_of(ALL_PHASES).map(|phase| self.order(phase)).collect::<Result<Vec<_>>>()?;
        orders.into_iter().flatten().map(|id| self.info(id, switches)).collect()
    }

    pub(crate) fn list_groups(&self, switches: &Switches) -> Vec<GroupInfo> {
        self.registry.borrow().list_groups(switches)
    }
}

/// Conditions.
impl Systems {
    /// The group after `previous` that has a condition and systems in this phase.
    #[inline]
    pub(crate) fn next_condition(&self, phase: Phase, previous: Id) -> Option<Id> {
        let conditions = &self.registry.borrow().conditions;
        conditions.range((phase, Id(previous.0 + 1))..=(phase, Id(u64::MAX))).next().map(|&(_, group)| group)
    }

    #[inline(always)]
    pub(crate) fn has_conditions(&self) -> bool {
        !self.registry.borrow().conditions.is_empty()
    }

    /// Asks a group's condition if the group is on, and keeps the answer for this run of the phase. Returns the group's
    /// name if the condition fails.
    pub(crate) fn ask_condition(&self, id: Id, context: &FrameContext) -> Option<(Arc<str>, crate::base::Error)> {
        let registry = self.registry.borrow();
        let group = registry.groups.get(&id)?;
        let has_systems = !(context.paused && context.phase == Phase::Update) || group.real_time_updates > 0;
        let (is_asked, path) = (has_systems && group.switch.get().enabled, group.path.clone());
        let outer = group.parent().and_then(|parent| registry.groups[&parent].answers.as_ref());
        let outer_runs = outer.is_none_or(|answers| answers.get(context.phase));
        drop(registry);

        let ask =
            || lend(&self.registry, |it| it.groups.get_mut(&id).map(|group| &mut group.condition), |ask| ask(context));
        let (answer, orphan) = is_asked.then(ask).flatten().unwrap_or((Ok(false), None));
        if let Some(answers) = self.registry.borrow().groups.get(&id).and_then(|group| group.answers.as_ref()) {
            answers.set(context.phase, outer_runs && matches!(answer, Ok(true)));
        }
        drop(orphan);
        answer.err().map(|error| (path.name.clone(), error))
    }
}
