//! Every system and group, by id and by name.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::mem;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::config::{List, SystemConfig, SystemInfo};
use super::groups::{Group, GroupConfig, GroupInfo};
use super::interval::{Interval, Staggers};
use super::phase_plan::{Place, Rank, Unplanned};
use super::system::{Answers, Body, System};
use crate::base::direct::Keeper;
use crate::base::limits::{check_name, check_range, check_room};
use crate::base::{Error, Id, Phase, Result, Status};
use crate::profiler::{GroupPath, SystemLabel};
use crate::schedule::simulation::{Switch, Switches};
use crate::schedule::{shrink_if_sparse, sorted_ids};

const MOST_DEPTH: usize = 64;

pub(super) enum Location {
    /// It joins its phase's plan at the next commit.
    Waiting(Unplanned),
    Planned(Place),
    /// It is on its way from one to the other.
    Moving,
}

pub(super) struct Registration {
    pub(super) name: Arc<str>,
    /// What it was added with. The name has moved out of it, and `offset` includes the stagger.
    pub(super) config: SystemConfig,
    stagger_number: Option<u32>,
    pub(super) location: Location,
    /// Its node in the graph that is being built, which saves a search for each dependency.
    pub(super) node: Cell<u32>,
    pub(super) group_keeper: Option<Keeper>,
}

impl Registration {
    pub(super) fn info(&self, id: Id, switches: &Switches) -> SystemInfo {
        let SystemConfig { phase, order, every, offset, group, parallel, .. } = self.config;
        let [after, before, reads, writes] = [List::After, List::Before, List::Reads, List::Writes]
            .map(|list| self.config.names_in(list).map(String::from).collect());
        let (name, enabled) = (self.name.to_string(), switches.get(id).enabled);
        let every = every.max(1);
        SystemInfo { id, name, phase, order, after, every, enabled, before, offset, group, parallel, reads, writes }
    }
}

#[derive(Default)]
pub(super) struct Registry {
    /// Boxed, because a table of whole registrations is slow to grow and too large for the cache.
    pub(super) systems: FxHashMap<Id, Box<Registration>>,
    pub(super) groups: FxHashMap<Id, Group>,
    /// Systems and groups share their names.
    names: FxHashMap<Arc<str>, Id>,
    /// How often the systems of each phase have a name in their `after` or `before`.
    mentions: FxHashMap<Arc<str>, [u32; Phase::COUNT]>,
    /// The groups that have a condition, with each phase in which they have systems. Parents sort first.
    pub(super) conditions: BTreeSet<(Phase, Id)>,
    /// How many systems in UPDATE's plan run in a pause.
    pub(super) real_time_updates: u32,
    staggers: Staggers,
    /// Made-up names count from these, not from ids, so that they are the same in every run.
    systems_added: u64,
    groups_added: u64,
}

impl Registry {
    pub(super) fn system(&self, id: Id) -> Result<&Registration> {
        self.systems.get(&id).map(Box::as_ref).ok_or_else(|| not_found("system", id))
    }

    pub(super) fn group(&self, id: Id) -> Result<&Group> {
        self.groups.get(&id).ok_or_else(|| not_found("group", id))
    }

    pub(super) fn named(&self, name: &str) -> Option<Id> {
        self.names.get(name).copied()
    }

    /// What holds in a group, or outside all groups.
    pub(super) fn switch_in(&self, group: Option<Id>) -> Switch {
        group.and_then(|group| self.groups.get(&group)).map_or(Switch::ON, |group| group.switch.get())
    }

    /// Checks a new name, or makes one up. `noun` is "system" or "group".
    fn new_name(&self, noun: &str, name: Option<Arc<str>>, number: u64) -> Result<Arc<str>> {
        let Some(name) = name.filter(|name| !name.is_empty()) else {
            let mut name = String::with_capacity(32);
            let _ = write!(name, "{noun}#{number}");
            while self.names.contains_key(&*name) {
                name.push('+');
            }
            return Ok(name.into());
        };
        check_name(if noun == "system" { "a system's name" } else { "a group's name" }, &name)?;
        let Some(twin) = self.named(&name) else { return Ok(name) };
        let twin =
            self.systems.get(&twin).map_or("a group".into(), |twin| format!("a system in {}", twin.config.phase));
        Err(Error::new(Status::DUPLICATE, format!("{twin} is already named '{name}'; pick another name")))
    }

    /// Checks a new system, and returns its name.
    pub(super) fn check_system(&self, config: &SystemConfig) -> Result<Arc<str>> {
        check_room("systems", self.systems.len())?;
        config.check()?;
        let name = self.new_name("system", config.name.clone(), self.systems_added + 1)?;
        if config.phase == Phase::Fixed {
            self.check_not_real_time(config.group, "a FIXED system")?;
        }
        config.group.map(|group| self.group(group)).transpose()?;
        Ok(name)
    }

    pub(super) fn check_not_real_time(&self, group: Option<Id>, what: &str) -> Result {
        match group.map(|group| self.group(group)).transpose()? {
            Some(group) if group.real_time => Err(Error::invalid(format!(
                "group '{}' runs on real time, so it cannot hold {what}; use another group",
                group.path.name
            ))),
            _ => Ok(()),
        }
    }

    /// Returns its id, and the phases that are [tied to it](Self::phases_tied_to).
    pub(super) fn add_system(&mut self, name: Arc<str>, mut config: SystemConfig, body: Body) -> (Id, u16) {
        let (id, phase) = (Id::next(), config.phase);
        self.systems_added += 1;
        self.names.insert(name.clone(), id);
        config.name = None;
        for other in config.mentions() {
            self.mentions.entry(other.clone()).or_default()[phase as usize] += 1;
        }
        let stagger = (config.stagger && config.every > 1).then(|| self.staggers.join(phase, config.every));
        config.offset = stagger.map_or(config.offset, |(_, offset)| offset);

        let mut group = config.group.and_then(|group| self.groups.get_mut(&group));
        group.iter_mut().for_each(|group| _ = group.systems.insert((phase, id)));
        let group = group.as_deref();
        let group_keeper = group.and_then(|group| group.keeper.clone());
        let (direct, closure) = match body {
            Body::Direct(direct) => (Some(direct), None),
            Body::Closure(closure) => (None, Some(RefCell::new(closure))),
        };
        let system = Box::new(System {
            label: SystemLabel::new(id, name.clone(), phase, group.map(|group| group.path.clone())),
            closure,
            interval: (config.every > 1).then(|| Box::new(Interval::new(config.every, config.offset))),
            switch: Cell::new(Switch::ON),
            real_time: group.is_some_and(|group| group.real_time) && matches!(phase, Phase::Update | Phase::Scene),
            answers: group.and_then(|group| group.answers.clone()),
            removed: Cell::new(false),
            starts_batch: Cell::new(false),
            costs: config.parallel.then(Box::default),
        });
        system.set_switch(self.switch_in(config.group));
        let (stagger_number, location) = (stagger.map(|(number, _)| number), Location::Waiting((system, direct)));
        let system = Registration { name, config, stagger_number, location, node: Cell::new(0), group_keeper };
        let ties = self.phases_tied_to(&system);
        self.systems.insert(id, Box::new(system));
        (id, ties)
    }

    pub(super) fn remove_system(&mut self, id: Id) -> Option<Box<Registration>> {
        let system = self.systems.remove(&id)?;
        let SystemConfig { phase, every, group, .. } = system.config;
        self.names.remove(&system.name);
        for other in system.config.mentions() {
            let Some(counts) = self.mentions.get_mut(other) else { continue };
            counts[phase as usize] -= 1;
            if *counts == [0; Phase::COUNT] {
                self.mentions.remove(other);
            }
        }
        system.stagger_number.inspect(|&number| self.staggers.leave(phase, every, number));
        if let Location::Planned(_) = system.location {
            self.count_planned(phase, group, -1);
        }
        group.and_then(|group| self.groups.get_mut(&group)).map(|group| group.systems.remove(&(phase, id)));
        shrink_if_sparse(&mut self.systems);
        shrink_if_sparse(&mut self.names);
        shrink_if_sparse(&mut self.mentions);
        Some(system)
    }

    /// Has `put` give a system its place in a plan, unless it is gone. `planned` is what an earlier plan held of it.
    #[inline]
    pub(super) fn place(&mut self, id: Id, planned: Option<Unplanned>, put: impl FnOnce(Rank, Unplanned) -> Place) {
        let Some(system) = self.systems.get_mut(&id) else { return };
        let (unplanned, joins) = match mem::replace(&mut system.location, Location::Moving) {
            Location::Waiting(unplanned) => (unplanned, true),
            _ => (planned.expect("a system is either waiting or planned"), false),
        };
        system.location = Location::Planned(put((system.config.order, id), unplanned));
        if joins {
            let SystemConfig { phase, group, .. } = system.config;
            self.count_planned(phase, group, 1);
        }
    }

    /// A system of `group` has joined or left its phase's plan.
    fn count_planned(&mut self, phase: Phase, mut group: Option<Id>, change: i32) {
        let is_real_time = phase == Phase::Update && group.is_some_and(|group| self.groups[&group].real_time);
        let real_time_change = if is_real_time { change } else { 0 };
        self.real_time_updates = self.real_time_updates.wrapping_add_signed(real_time_change);
        while let Some(found) = group.and_then(|id| self.groups.get_mut(&id)) {
            found.real_time_updates = found.real_time_updates.wrapping_add_signed(real_time_change);
            let count = &mut found.planned[phase as usize];
            *count = count.wrapping_add_signed(change);
            if found.has_condition && *count > 0 {
                self.conditions.insert((phase, found.path.id));
            } else if found.has_condition {
                self.conditions.remove(&(phase, found.path.id));
            }
            group = found.parent();
        }
    }

    /// A bit for each phase with a system that names this in its `after` or `before`.
    pub(super) fn phases_mentioning(&self, name: &str) -> u16 {
        let Some(counts) = self.mentions.get(name) else { return 0 };
        (0..).zip(counts).map(|(phase, &count)| u16::from(count > 0) << phase).sum()
    }

    /// A bit for each phase whose order or batches may depend on this system being there.
    pub(super) fn phases_tied_to(&self, system: &Registration) -> u16 {
        let own = 1 << system.config.phase as u16;
        let groups = system.config.group.iter().flat_map(|group| self.groups[group].path.upwards());
        let through_groups = groups.fold(0, |phases, group| phases | self.phases_mentioning(&group.name));
        let has_ties = system.config.parallel || system.config.mentions().next().is_some();
        (if has_ties { own } else { 0 }) | (through_groups & own) | self.phases_mentioning(&system.name)
    }

    /// Checks a new group, and returns its name.
    pub(super) fn check_group(&self, config: &GroupConfig) -> Result<Arc<str>> {
        check_room("groups", self.groups.len())?;
        check_range("time_scale", config.time_scale, 0.0, Switch::MOST_SCALE)?;
        let name = self.new_name("group", Some(config.name.as_str().into()), self.groups_added + 1)?;
        let parent = config.parent.map(|parent| self.group(parent)).transpose()?;
        if parent.is_some_and(|parent| parent.path.upwards().count() == MOST_DEPTH) {
            let message = format!("group '{name}' would be nested more than {MOST_DEPTH} deep, which is the limit");
            return Err(Error::new(Status::LIMIT, message));
        }
        Ok(name)
    }

    pub(super) fn add_group(&mut self, name: Arc<str>, config: GroupConfig) -> Id {
        let id = Id::next();
        self.groups_added += 1;
        self.names.insert(name.clone(), id);
        let switch = Switch { enabled: true, scale: config.time_scale }.within(self.switch_in(config.parent));
        let mut parent = config.parent.and_then(|parent| self.groups.get_mut(&parent));
        parent.iter_mut().for_each(|parent| _ = parent.children.insert(id));
        let (parent, has_condition) = (parent.as_deref(), config.condition.is_some());
        let group = Group {
            path: Arc::new(GroupPath { id, name, parent: parent.map(|parent| parent.path.clone()) }),
            real_time: config.real_time || parent.is_some_and(|parent| parent.real_time),
            switch: Cell::new(switch),
            has_condition,
            condition: config.condition,
            answers: if has_condition { Some(Answers::default()) } else { parent.and_then(|it| it.answers.clone()) },
            children: BTreeSet::new(),
            systems: BTreeSet::new(),
            planned: [0; Phase::COUNT],
            real_time_updates: 0,
            keeper: match (config.keeper, parent.and_then(|parent| parent.keeper.clone())) {
                (Some(own), Some(above)) => Some(Arc::new((own, above))),
                (own, above) => own.or(above),
            },
        };
        self.groups.insert(id, group);
        id
    }

    /// Its systems and its children must be gone.
    pub(super) fn remove_group(&mut self, id: Id) -> Option<Group> {
        let group = self.groups.remove(&id)?;
        self.names.remove(&group.path.name);
        group.parent().and_then(|parent| self.groups.get_mut(&parent)).map(|parent| parent.children.remove(&id));
        shrink_if_sparse(&mut self.groups);
        shrink_if_sparse(&mut self.names);
        Some(group)
    }

    /// A group and all those inside it, with each child before its parent.
    pub(super) fn groups_within(&self, id: Id, found: &mut Vec<Id>) {
        self.groups[&id].children.iter().for_each(|&child| self.groups_within(child, found));
        found.push(id);
    }

    /// In the order they were added.
    pub(super) fn list_groups(&self, switches: &Switches) -> Vec<GroupInfo> {
        let info = |(&id, group): (&Id, &Group)| GroupInfo {
            id,
            name: group.path.name.to_string(),
            parent: group.parent(),
            enabled: switches.get(id).enabled,
            active: group.switch.get().enabled,
            time_scale: switches.get(id).scale,
            real_time: group.real_time,
        };
        sorted_ids(&self.groups).iter().map(|id| info((id, &self.groups[id]))).collect()
    }
}

fn not_found(noun: &str, id: Id) -> Error {
    Error::new(Status::NOT_FOUND, format!("this scheduler has no {noun} with the id {id}"))
}
