//! Bringing a phase's plan up to date with the systems that have been added and removed.

use std::mem;

use super::batch::{self, Batch};
use super::graph::Graph;
use super::registry::Location;
use super::{Phases, Systems, each_of, only};
use crate::base::{Id, Phase, Result};

/// With more additions than this to the middle of a phase, planning it anew is quicker than moving the rest each time.
const MOST_INSERTS: usize = 32;

impl Systems {
    /// Brings the plans of these phases up to date. No system may be running. On an error the changes stay waiting.
    #[inline(always)]
    pub(crate) fn commit(&self, phases: Phases) -> Result {
        match self.changed.get() & phases {
            0 => Ok(()),
            changed => each_of(changed).try_for_each(|phase| self.commit_phase(phase)),
        }
    }

    #[cold]
    fn commit_phase(&self, phase: Phase) -> Result {
        self.take_removed_from_plans();
        let added = self.added_to(phase);
        let is_inserted = |id: &&Id| {
            let rank = self.registry.borrow().systems[id].rank(**id);
            self.plan(phase).is_some_and(|plan| !plan.would_append(rank))
        };
        let has_batches = self.plan(phase).is_some_and(|plan| !plan.batches().is_empty())
            || added.iter().any(|id| self.registry.borrow().systems[id].config.parallel);
        let replans = has_batches
            || self.to_replan.get() & only(phase) != 0
            || added.iter().filter(is_inserted).count() > MOST_INSERTS;
        let (order, batches) = replans.then(|| self.sort(phase, has_batches)).transpose()?.unzip();

        let (registry, mut plans) = (&mut *self.registry.borrow_mut(), self.plans.borrow_mut());
        let plan = &mut **plans[phase as usize].get_or_insert_default();
        added.iter().for_each(|id| registry.count_planned(phase, registry.systems[id].config.group, 1));
        let mut old = order.is_some().then(|| mem::replace(plan, plan.successor()));
        for id in order.unwrap_or(added) {
            let system = registry.systems.get_mut(&id).expect("only present systems are planned");
            let unplanned = match (mem::replace(&mut system.location, Location::Moving), &mut old) {
                (Location::Waiting(unplanned), _) => Some(unplanned),
                (Location::Planned(place), Some(old)) => old.take(old.index(place)),
                _ => None,
            };
            let (rank, unplanned) = (system.rank(id), unplanned.expect("a system is either waiting or planned"));
            system.location =
                Location::Planned(if replans { plan.push(rank, unplanned) } else { plan.insert(rank, unplanned) });
        }
        plan.set_batches(batches.unwrap_or_default());
        plan.compact();

        let mut added = self.added.borrow_mut();
        added.retain(|id| registry.systems.get(id).is_some_and(|system| system.config.phase != phase));
        added.shrink_to(MOST_INSERTS);
        self.occupied.set(self.occupied.get() & !only(phase) | if plan.len() > 0 { only(phase) } else { 0 });
        self.changed.set(self.changed.get() & !only(phase));
        self.to_replan.set(self.to_replan.get() & !only(phase));
        Ok(())
    }

    /// The systems that wait to join a phase, by rank.
    fn added_to(&self, phase: Phase) -> Vec<Id> {
        let (registry, added) = (self.registry.borrow(), self.added.borrow());
        let systems = added.iter().filter_map(|&id| Some((id, registry.systems.get(&id)?)));
        let mut ranks: Vec<_> =
            systems.filter(|(_, it)| it.config.phase == phase).map(|(id, it)| it.rank(id)).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|(_, id)| id).collect()
    }

    /// The order that the phase's next plan will have.
    pub(super) fn order(&self, phase: Phase) -> Result<Vec<Id>> {
        self.sort(phase, false).map(|(order, _)| order)
    }

    fn sort(&self, phase: Phase, finds_batches: bool) -> Result<(Vec<Id>, Vec<Batch>)> {
        let mut ids = self.added_to(phase);
        ids.extend(self.plan(phase).iter().flat_map(|plan| plan.ids()));
        let registry = self.registry.borrow();
        let graph = Graph::new(&registry, phase, ids)?;
        let sorted = graph.sorted()?;
        Ok((graph.system_ids(&sorted), if finds_batches { batch::batches(&graph, &sorted) } else { Vec::new() }))
    }

    pub(crate) fn validate(&self) -> Result {
        each_of(self.to_replan.get()).try_for_each(|phase| self.order(phase).map(drop))
    }
}
