use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::interval::{Interval, Staggers};
use super::lineup::{Place, Rank};
use super::{SystemConfig, SystemInfo};
use crate::base::direct::Direct;
use crate::base::limits::{check_name, check_room};
use crate::base::{Error, Id, Phase, Result, Status, sorted};
use crate::schedule::{Callback, FrameContext};

/// A system's index in the registry. It is used again once the system is gone.
pub(super) type Key = u32;

/// What a system runs.
pub(crate) enum Body {
    Direct(Direct<FrameContext>),
    /// `None` while it runs.
    Closure(Option<Callback>),
}

pub(super) struct System {
    pub(super) id: Id,
    pub(super) name: Arc<str>,
    pub(super) phase: Phase,
    order: i32,
    pub(super) after: Box<[String]>,
    pub(super) enabled: bool,
    pub(super) interval: Option<Interval>,
    pub(super) body: Body,
    /// `None` until it is lined up.
    pub(super) place: Option<Place>,
}

impl System {
    pub(super) fn rank(&self) -> Rank {
        (self.order, self.id)
    }

    pub(super) fn direct(&self) -> Option<Direct<FrameContext>> {
        match &self.body {
            Body::Direct(call) => Some(call.clone()),
            Body::Closure(_) => None,
        }
    }

    /// Whether dispatch can call it with no further checks.
    pub(super) fn always_runs(&self) -> bool {
        self.enabled && self.interval.is_none()
    }

    pub(super) fn is_due(&self, turn: u64) -> bool {
        self.enabled && self.interval.as_ref().is_none_or(|interval| interval.is_due(turn))
    }

    pub(super) fn info(&self) -> SystemInfo {
        SystemInfo {
            id: self.id,
            name: self.name.to_string(),
            phase: self.phase,
            order: self.order,
            after: self.after.to_vec(),
            every: self.interval.as_ref().map_or(1, Interval::every),
            enabled: self.enabled,
        }
    }
}

/// Every system, by key, id and name.
#[derive(Default)]
pub(super) struct Registry {
    slots: Vec<Option<System>>,
    free: Vec<Key>,
    by_id: FxHashMap<Id, Key>,
    by_name: FxHashMap<Arc<str>, Key>,
    /// How often each name stands in an `after`.
    awaited: FxHashMap<String, usize>,
    staggers: Staggers,
    /// Made-up names count from this, not from ids, so that they are the same in every run.
    registrations: u64,
}

impl Registry {
    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    /// One more than the highest key.
    pub(super) fn key_limit(&self) -> usize {
        self.slots.len()
    }

    /// Checks a new system, and returns its name.
    pub(super) fn admit(&self, config: &SystemConfig) -> Result<Arc<str>> {
        check_room("systems", self.len())?;
        config.after.iter().try_for_each(|name| check_name("a name in `after`", name))?;
        if config.name.is_empty() {
            let mut name = format!("system#{}", self.registrations + 1);
            while self.by_name.contains_key(&*name) {
                name.push('+');
            }
            return Ok(name.into());
        }
        check_name("a system's name", &config.name)?;
        if let Some(twin) = self.named(&config.name) {
            let message =
                format!("a system in {} is already named '{}'; pick another name", self[twin].phase, config.name);
            return Err(Error::new(Status::DUPLICATE, message));
        }
        Ok(config.name.as_str().into())
    }

    pub(super) fn insert(&mut self, name: Arc<str>, config: SystemConfig, body: Body) -> (Key, Id) {
        let key = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            (self.slots.len() - 1) as Key
        });
        let id = Id::next();
        self.registrations += 1;
        self.by_id.insert(id, key);
        self.by_name.insert(name.clone(), key);
        for name in &config.after {
            *self.awaited.entry(name.clone()).or_default() += 1;
        }
        let interval = self.staggers.join(&config);
        let SystemConfig { phase, order, after, .. } = config;
        self.slots[key as usize] =
            Some(System { id, name, phase, order, after: after.into(), enabled: true, interval, body, place: None });
        (key, id)
    }

    pub(super) fn remove(&mut self, key: Key) -> System {
        let system = self.slots[key as usize].take().expect("a live key");
        self.free.push(key);
        self.by_id.remove(&system.id);
        self.by_name.remove(&system.name);
        for name in &system.after {
            match self.awaited.get_mut(name) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = self.awaited.remove(name),
            }
        }
        system.interval.iter().for_each(|interval| self.staggers.leave(system.phase, interval));
        system
    }

    /// In the order they were registered.
    pub(super) fn into_systems(mut self) -> Vec<System> {
        sorted(self.by_id).into_iter().filter_map(|(_, key)| self.slots[key as usize].take()).collect()
    }

    /// Whether it depends on a system, or one depends on it.
    pub(super) fn has_ties(&self, system: &System) -> bool {
        !system.after.is_empty() || self.awaited.contains_key(&*system.name)
    }

    pub(super) fn has(&self, id: Id) -> bool {
        self.by_id.contains_key(&id)
    }

    pub(super) fn find(&self, id: Id) -> Result<Key> {
        let key = self.by_id.get(&id).copied();
        key.ok_or_else(|| Error::new(Status::NOT_FOUND, format!("this scheduler has no system with the id {id}")))
    }

    pub(super) fn named(&self, name: &str) -> Option<Key> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, key: Key) -> Option<&mut System> {
        self.slots.get_mut(key as usize)?.as_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Key, &System)> {
        (0..).zip(&self.slots).filter_map(|(key, slot)| Some((key, slot.as_ref()?)))
    }
}

impl Index<Key> for Registry {
    type Output = System;

    fn index(&self, key: Key) -> &System {
        self.slots[key as usize].as_ref().expect("a live key")
    }
}

impl IndexMut<Key> for Registry {
    fn index_mut(&mut self, key: Key) -> &mut System {
        self.get_mut(key).expect("a live key")
    }
}
