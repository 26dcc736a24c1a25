//! The queues that a budget has, indexed so that adding or removing one never looks at the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use super::forecast::Forecast;
use super::target::Claim;
use super::{DeferredQueue, MOST_MS, QueueConfig, QueueStats, milliseconds, nanoseconds};
use crate::base::limits::{QUEUES, check_name, check_range};
use crate::base::{Error, Id, Phase, Result, Status, float};

/// A queue's place in the order of draining.
pub(super) type Rank = (Reverse<i32>, Id);

/// A registered queue.
pub(super) struct Entry {
    pub(super) id: Id,
    pub(super) name: Arc<str>,
    pub(super) config: QueueConfig,
    /// The nanoseconds that are set aside for it in this frame.
    pub(super) reserved: u64,
    pub(super) stats: QueueStats,
    /// What its units cost. It is made at the queue's first turn under a target.
    pub(super) unit: Option<Box<Forecast>>,
    pub(super) claim: Claim,
    /// `None` while one of its methods runs.
    pub(super) queue: Option<Box<dyn DeferredQueue>>,
}

impl Entry {
    pub(super) fn rank(&self) -> Rank {
        (Reverse(self.config.priority), self.id)
    }

    pub(super) fn expected_unit(&self) -> u64 {
        self.unit.as_ref().map_or(0, |unit| unit.high())
    }
}

#[derive(Default)]
pub(super) struct Registry {
    entries: BTreeMap<Rank, Box<Entry>>,
    ranks: BTreeMap<Id, Rank>,
    names: BTreeSet<Arc<str>>,
    /// The name of each C queue, by its `run` and `user`.
    identities: BTreeMap<(usize, usize), Arc<str>>,
    /// The sum of the reserves, in picoseconds so that three thirds of the budget do not round to more than it.
    reserves: u128,
    scene_queues: usize,
    /// How many queues there have ever been, which numbers those that have no name.
    registrations: u64,
}

impl Registry {
    #[inline(always)]
    pub(super) fn has_any(&self, phase: Phase) -> bool {
        match phase {
            Phase::Scene => self.scene_queues > 0,
            Phase::Idle => self.entries.len() > self.scene_queues,
            _ => false,
        }
    }

    #[inline(always)]
    pub(super) fn has_reserves(&self) -> bool {
        self.reserves > 0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn newest(&self) -> Id {
        self.ranks.last_key_value().map_or(Id(0), |(&id, _)| id)
    }

    /// The queues that drain after `rank`, or all of them, in order.
    pub(super) fn after(&self, rank: Option<Rank>) -> impl Iterator<Item = &Entry> {
        self.entries.range((rank.map_or(Unbounded, Excluded), Unbounded)).map(|(_, entry)| &**entry)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.values_mut().map(|entry| &mut **entry)
    }

    pub(super) fn get_mut(&mut self, rank: Rank) -> Option<&mut Entry> {
        self.entries.get_mut(&rank).map(|entry| &mut **entry)
    }

    pub(super) fn find(&self, id: Id) -> Result<&Entry> {
        self.ranks.get(&id).map(|rank| &*self.entries[rank]).ok_or_else(|| not_found(id))
    }

    /// Refuses reserves that, with `more_ms`, would not fit in the budget.
    pub(super) fn check_reserves(&self, more_ms: f64, budget_ms: f64) -> Result {
        let total = ((self.reserves + picoseconds(more_ms) + 500) / 1000) as u64;
        if total <= nanoseconds(budget_ms) {
            return Ok(());
        }
        let total = milliseconds(total);
        Err(Error::invalid(format!(
            "the queues' reserve_ms would total {total}, more than the budget_ms of {budget_ms}; lower one or raise the other"
        )))
    }

    /// Checks that a queue can be added, and returns its name.
    pub(super) fn check_new(&self, config: &QueueConfig, budget_ms: f64) -> Result<Arc<str>> {
        let made_up = config.name.is_empty().then(|| self.make_up_name());
        let name = made_up.as_deref().unwrap_or(&config.name);
        check_queue_name(name)?;
        check_drains(config.phase)?;
        let reserve_ms = check_range("reserve_ms", config.reserve_ms, 0.0, MOST_MS)?;
        if config.min_every_frames == 0 {
            return Err(Error::invalid(format!("min_every_frames of queue '{name}' is 0; it must be at least 1")));
        }
        if config.drain_whole && reserve_ms > 0.0 {
            let message = format!("queue '{name}' drains whole, so it takes no reserve_ms; leave that 0");
            return Err(Error::invalid(message));
        }
        if self.names.contains(name) {
            return Err(Error::new(Status::DUPLICATE, format!("a queue is already named '{name}'; pick another name")));
        }
        if let Some(twin) = config.identity.and_then(|identity| self.identities.get(&identity)) {
            let message = format!("queue '{name}' has the same run and user as '{twin}'; register it once");
            return Err(Error::new(Status::DUPLICATE, message));
        }
        if self.entries.len() >= QUEUES {
            return Err(Error::new(Status::LIMIT, format!("there are already {QUEUES} queues, the limit")));
        }
        self.check_reserves(reserve_ms, budget_ms)?;
        Ok(name.into())
    }

    fn make_up_name(&self) -> String {
        let mut name = format!("#{}", self.registrations + 1);
        while self.names.contains(name.as_str()) {
            name.push('+');
        }
        name
    }

    /// Adds a queue under the name that `check_new` returned.
    pub(super) fn insert(&mut self, name: Arc<str>, config: QueueConfig, queue: Box<dyn DeferredQueue>) -> Rank {
        self.registrations += 1;
        self.reserves += picoseconds(config.reserve_ms);
        self.scene_queues += usize::from(config.phase == Phase::Scene);
        self.names.insert(name.clone());
        self.identities.extend(config.identity.map(|identity| (identity, name.clone())));
        let (stats, claim) = Default::default();
        let entry = Entry { id: Id::next(), name, config, reserved: 0, stats, unit: None, claim, queue: Some(queue) };
        let rank = entry.rank();
        self.ranks.insert(entry.id, rank);
        self.entries.insert(rank, Box::new(entry));
        rank
    }

    /// Returns the queue, unless one of its methods is running.
    pub(super) fn remove(&mut self, id: Id) -> Result<Option<Box<dyn DeferredQueue>>> {
        let entry = self.ranks.remove(&id).and_then(|rank| self.entries.remove(&rank)).ok_or_else(|| not_found(id))?;
        self.reserves -= picoseconds(entry.config.reserve_ms);
        self.scene_queues -= usize::from(entry.config.phase == Phase::Scene);
        self.names.remove(&entry.name);
        if let Some(identity) = entry.config.identity {
            self.identities.remove(&identity);
        }
        Ok(entry.queue)
    }

    /// The queues in order, apart from one whose method is running.
    pub(super) fn into_queues(self) -> impl Iterator<Item = Box<dyn DeferredQueue>> {
        self.entries.into_values().filter_map(|entry| entry.queue)
    }
}

fn picoseconds(ms: f64) -> u128 {
    float::to_u64(float::guarded(ms) * 1e9).into()
}

fn not_found(id: Id) -> Error {
    Error::new(Status::NOT_FOUND, format!("this budget has no queue with the id {id}"))
}

pub(crate) fn check_queue_name(name: &str) -> Result {
    check_name("a queue's name", name)
}

pub(super) fn check_drains(phase: Phase) -> Result {
    match phase {
        Phase::Scene | Phase::Idle => Ok(()),
        _ => Err(Error::invalid(format!("phase is {phase}; queues drain in SCENE or IDLE"))),
    }
}
