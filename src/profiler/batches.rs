//! How well each batch of parallel systems uses its workers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::labels::SystemLabel;
use crate::base::{Id, Phase};
use crate::time::milliseconds;

/// A batch of parallel systems. The times are means over its runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchProfile {
    /// The id of its first system.
    pub first: Id,
    /// That system's name.
    pub name: Arc<str>,
    /// Its phase.
    pub phase: Phase,
    /// How many systems it has.
    pub systems: u32,
    /// How many workers its last run could use. It is 1 if that run stayed on the driving thread.
    pub workers: u32,
    /// How often it has run.
    pub runs: u64,
    /// The time from its start to its end.
    pub ms: f64,
    /// The sum of its systems' times.
    pub work_ms: f64,
    /// The longest chain of systems that wait for each other. No number of workers can make the batch quicker.
    pub critical_path_ms: f64,
    /// The share of the workers' time that went into systems, from 0 to 1.
    pub busy: f64,
    /// The names of the systems in the last run's longest chain, in order.
    pub critical_path: Vec<Arc<str>>,
}

/// One run of a batch.
pub(crate) struct BatchRun<'a> {
    pub(crate) first: &'a SystemLabel,
    pub(crate) systems: usize,
    pub(crate) workers: u32,
    pub(crate) ns: u64,
    pub(crate) work_ns: u64,
}

struct Totals {
    name: Arc<str>,
    phase: Phase,
    systems: usize,
    workers: u32,
    runs: u64,
    ns: u64,
    work_ns: u64,
    path_ns: u64,
    /// The sum of each run's time multiplied by its workers.
    available_ns: u64,
    path: Vec<Arc<str>>,
}

impl Totals {
    fn new(run: &BatchRun<'_>) -> Self {
        let (name, phase, systems) = (run.first.name.clone(), run.first.phase, run.systems);
        let (workers, runs, ns, work_ns, path_ns, available_ns) = Default::default();
        let path = Vec::with_capacity(systems);
        Self { name, phase, systems, workers, runs, ns, work_ns, path_ns, available_ns, path }
    }

    fn profile(&self, first: Id) -> BatchProfile {
        let mean = |ns| milliseconds(ns) / self.runs.max(1) as f64;
        BatchProfile {
            first,
            name: self.name.clone(),
            phase: self.phase,
            systems: self.systems as u32,
            workers: self.workers,
            runs: self.runs,
            ms: mean(self.ns),
            work_ms: mean(self.work_ns),
            critical_path_ms: mean(self.path_ns),
            busy: self.work_ns.min(self.available_ns) as f64 / self.available_ns.max(1) as f64,
            critical_path: self.path.clone(),
        }
    }
}

/// The batches by their first systems. `starts_batch` says whether a system still is the first of one.
#[derive(Default)]
pub(super) struct Batches {
    totals: BTreeMap<Id, Totals>,
    sweep_at: usize,
}

impl Batches {
    pub(super) fn add<'a>(
        &mut self,
        run: &BatchRun<'_>,
        path: impl Iterator<Item = (&'a SystemLabel, u64)>,
        starts_batch: &dyn Fn(Id) -> bool,
    ) {
        if self.totals.len() > self.sweep_at {
            self.totals.retain(|&first, _| starts_batch(first));
            self.sweep_at = 2 * self.totals.len();
        }
        let totals = self.totals.entry(run.first.id).or_insert_with(|| Totals::new(run));
        if totals.systems != run.systems {
            *totals = Totals::new(run);
        }
        (totals.workers, totals.runs) = (run.workers, totals.runs + 1);
        totals.ns = totals.ns.saturating_add(run.ns);
        totals.work_ns = totals.work_ns.saturating_add(run.work_ns);
        totals.available_ns = totals.available_ns.saturating_add(run.ns.saturating_mul(run.workers.into()));
        totals.path.clear();
        for (system, ns) in path {
            totals.path.push(system.name.clone());
            totals.path_ns = totals.path_ns.saturating_add(ns);
        }
    }

    /// The one that has taken most time comes first.
    pub(super) fn list(&self, starts_batch: &dyn Fn(Id) -> bool) -> Vec<BatchProfile> {
        let mut batches: Vec<_> = self.totals.iter().filter(|&(&first, _)| starts_batch(first)).collect();
        batches.sort_unstable_by_key(|&(&first, totals)| (!totals.ns, first));
        batches.into_iter().map(|(&first, totals)| totals.profile(first)).collect()
    }
}
