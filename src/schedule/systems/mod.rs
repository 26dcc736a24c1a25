//! A scheduler's systems: who is registered, the order they run in, and running them.

mod config;
mod dispatch;
mod graph;
mod inspected;
mod interval;
mod lineup;
mod registry;

use std::cell::{Cell, RefCell};

pub use config::{SystemConfig, SystemInfo};
use lineup::Lineup;
pub(crate) use registry::Body;
use registry::{Key, Registry, System};

use crate::base::{Id, Phase, Result};

/// With more additions than this to the middle of a phase, planning anew is quicker than moving the rest each time.
const MOST_INSERTS: usize = 32;

#[derive(Default)]
pub(super) struct Systems {
    registry: RefCell<Registry>,
    /// Shared during dispatch, and rearranged only by `commit`, when no system is running.
    lineups: RefCell<[Lineup; Phase::COUNT]>,
    /// A bit for each phase that has systems lined up.
    occupied: Cell<u32>,
    changes: RefCell<Changes>,
    has_changes: Cell<bool>,
    /// Kept until no driving call can be inside them.
    removed: RefCell<Vec<System>>,
}

/// What has happened since the last `commit`.
#[derive(Default)]
struct Changes {
    /// Dependencies are involved, so the whole plan has to be made again.
    replan: bool,
    /// Otherwise these are all that is new. Some may be gone again.
    added: Vec<(Key, Id)>,
}

impl Systems {
    /// On failure `body` is dropped last, with nothing borrowed.
    pub(super) fn add(&self, config: SystemConfig, body: Body) -> Result<Id> {
        let mut registry = self.registry.borrow_mut();
        let name = registry.admit(&config)?;
        let (key, id) = registry.insert(name, config, body);
        let mut changes = self.changes.borrow_mut();
        changes.replan |= registry.has_ties(&registry[key]) || changes.added.len() > 2 * registry.len() + MOST_INSERTS;
        if !changes.replan {
            changes.added.push((key, id));
        }
        self.has_changes.set(true);
        Ok(id)
    }

    pub(super) fn remove(&self, id: Id) -> Result {
        let mut registry = self.registry.borrow_mut();
        let key = registry.find(id)?;
        self.changes.borrow_mut().replan |= registry.has_ties(&registry[key]);
        self.has_changes.set(true);
        let system = registry.remove(key);
        if let Some(place) = system.place {
            self.lineups.borrow()[system.phase as usize].vacate(place);
        }
        self.removed.borrow_mut().push(system);
        Ok(())
    }

    pub(super) fn remove_all(&self) {
        self.lineups.borrow().iter().for_each(Lineup::vacate_all);
        self.occupied.set(0);
        self.changes.take();
        self.removed.borrow_mut().extend(self.registry.take().into_systems());
    }

    pub(super) fn set_enabled(&self, id: Id, enabled: bool) -> Result {
        let mut registry = self.registry.borrow_mut();
        let key = registry.find(id)?;
        let system = &mut registry[key];
        system.interval.iter_mut().filter(|_| !system.enabled).for_each(|interval| interval.resume());
        system.enabled = enabled;
        if let Some(place) = system.place {
            self.lineups.borrow()[system.phase as usize].switch(place, system.always_runs());
        }
        Ok(())
    }

    /// Drops removed systems, which runs their `release`. No system may be running.
    #[inline(always)]
    pub(super) fn release_removed(&self) {
        #[inline(never)]
        fn release(systems: &Systems) {
            systems.lineups.borrow_mut().iter_mut().for_each(Lineup::release_vacant);
            drop(systems.removed.take());
        }
        while !self.removed.borrow().is_empty() {
            release(self);
        }
    }

    #[inline]
    pub(super) fn has_any(&self, phase: Phase) -> bool {
        self.occupied.get() & (1 << phase as u32) != 0
    }

    pub(super) fn validate(&self) -> Result {
        if self.changes.borrow().replan { graph::order(&self.registry.borrow()).map(drop) } else { Ok(()) }
    }

    pub(super) fn list(&self) -> Result<Vec<SystemInfo>> {
        let registry = self.registry.borrow();
        Ok(graph::order(&registry)?.into_iter().map(|key| registry[key].info()).collect())
    }

    /// Brings the lineups up to date. No system may be running. On an error the changes stay waiting.
    #[inline]
    pub(super) fn commit(&self) -> Result {
        if self.has_changes.get() { self.commit_changes() } else { Ok(()) }
    }

    #[cold]
    fn commit_changes(&self) -> Result {
        let (registry, lineups) = (&mut *self.registry.borrow_mut(), &mut *self.lineups.borrow_mut());
        let changes = &mut *self.changes.borrow_mut();
        lineups.iter_mut().for_each(Lineup::release_vacant);
        let mut inserts = 0;
        for (key, id) in changes.added.drain(..) {
            if let Some(system) = registry.get_mut(key).filter(|system| system.id == id && !changes.replan) {
                inserts += usize::from(!lineups[system.phase as usize].insert(key, system));
                changes.replan = inserts > MOST_INSERTS;
            }
        }
        if changes.replan {
            let order = graph::order(registry)?;
            lineups.iter_mut().for_each(Lineup::clear);
            for key in order {
                lineups[registry[key].phase as usize].push(key, &mut registry[key]);
            }
            changes.replan = false;
        }
        lineups.iter_mut().for_each(Lineup::compact);
        self.occupied.set((0..).zip(&*lineups).map(|(bit, lineup)| u32::from(!lineup.is_empty()) << bit).sum());
        self.has_changes.set(false);
        Ok(())
    }
}
