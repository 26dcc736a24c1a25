//! Bringing a phase's plan up to date with the systems that have been added and removed.

use std::mem;

use super::batch::{self, Batch};
use super::graph::Graph;
use super::phase_plan::{PhasePlan, Rank};
use super::{Phases, Systems, each_of, only};
use crate::base::{Id, Phase, Result};

/// With more additions than this to the middle of a phase, planning it anew is quicker than moving the rest each time.
const MOST_INSERTS: usize = 32;

/// A system of a phase, with its index in the present plan unless it is waiting to join.
type Member = (Id, Option<usize>);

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
        let needs_replan = |plan: &PhasePlan| {
            !plan.batches().is_empty() || added.partition_point(|&rank| !plan.would_append(rank)) > MOST_INSERTS
        };
        let replans = self.to_replan.get() & only(phase) != 0 || self.plan(phase).is_some_and(|it| needs_replan(&it));
        let sorted = replans.then(|| self.sort(phase, true)).transpose()?;

        let (registry, mut plans) = (&mut *self.registry.borrow_mut(), self.plans.borrow_mut());
        let plan = &mut **plans[phase as usize].get_or_insert_default();
        if let Some((members, batches)) = sorted {
            let (mut old, mut last) = (mem::replace(plan, plan.successor()), None);
            plan.reserve(members.len());
            for (id, index) in members {
                let planned = index.and_then(|index| old.take(index));
                registry.place(id, planned, |rank, system| *last.insert(plan.push(last, rank, system)));
            }
            plan.set_batches(batches);
        } else {
            plan.reserve(added.len());
            added.into_iter().for_each(|(_, id)| registry.place(id, None, |rank, system| plan.insert(rank, system)));
            plan.compact();
        }

        let mut added = self.added.borrow_mut();
        added.retain(|&(its_phase, _)| its_phase != phase);
        added.shrink_to(MOST_INSERTS);
        self.occupied.set(self.occupied.get() & !only(phase) | if plan.len() > 0 { only(phase) } else { 0 });
        self.changed.set(self.changed.get() & !only(phase));
        self.to_replan.set(self.to_replan.get() & !only(phase));
        Ok(())
    }

    /// The systems that wait to join a phase, by rank. Some may be gone again.
    fn added_to(&self, phase: Phase) -> Vec<Rank> {
        let added = self.added.borrow();
        let mut ranks: Vec<_> = added.iter().filter(|it| it.0 == phase).map(|&(_, rank)| rank).collect();
        ranks.sort_unstable();
        ranks
    }

    /// The order that the phase's next plan will have.
    pub(super) fn order(&self, phase: Phase) -> Result<Vec<Id>> {
        Ok(self.sort(phase, false)?.0.into_iter().map(|(id, _)| id).collect())
    }

    fn sort(&self, phase: Phase, finds_batches: bool) -> Result<(Vec<Member>, Vec<Batch>)> {
        let (registry, plan) = (self.registry.borrow(), self.plan(phase));
        let mut members = Vec::with_capacity(plan.as_ref().map_or(0, |plan| plan.len()) + self.added.borrow().len());
        members.extend(plan.iter().flat_map(|plan| plan.ids()).map(|(index, id)| (id, Some(index))));
        let waiting = self.added_to(phase).into_iter().filter(|(_, id)| registry.systems.contains_key(id));
        members.extend(waiting.map(|(_, id)| (id, None)));
        members.sort_unstable_by_key(|&(id, _)| id);

        let graph = Graph::new(&registry, phase, members.iter().map(|&(id, _)| id).collect())?;
        let sorted = graph.sorted()?;
        let batches = if finds_batches && graph.has_parallel() { batch::batches(&graph, &sorted) } else { Vec::new() };
        Ok((sorted.into_iter().filter_map(|node| members.get(node).copied()).collect(), batches))
    }

    pub(crate) fn validate(&self) -> Result {
        each_of(self.to_replan.get()).try_for_each(|phase| self.order(phase).map(drop))
    }
}
