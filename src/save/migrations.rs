//! The steps between data versions, and finding and running a route through them.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard, ReentrantMutex};

use super::slot::Data;
use super::{Format, json};
use crate::base::limits::{self, SAVE_BYTES};
use crate::base::{Error, Gate, Id, Managed, Owned, Result, Status, memory};

/// How long a migration waits for one on another thread. The limit ends a deadlock between the host's steps.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Runs a step on data of the step's format. The result is bytes, because a C host's JSON need not be valid UTF-8.
///
/// It fails with LIMIT only when Aura itself could not hold the data. The host's failures are CALLBACK.
pub(crate) type Run = dyn Fn(&[u8]) -> Result<Vec<u8>> + Send + Sync;

/// One registered step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Migration {
    /// What `remove` takes.
    pub id: Id,
    /// The version it reads.
    pub from: u32,
    /// The version it gives.
    pub to: u32,
    /// What it changes.
    pub description: String,
    /// The kind of data that it reads and gives.
    pub format: Format,
}

struct Step {
    about: Migration,
    run: Box<Run>,
}

/// A step's `from` and `to`.
type Versions = (u32, u32);

#[derive(Default)]
struct Steps {
    by_versions: BTreeMap<Versions, Arc<Step>>,
    by_id: BTreeMap<Id, Versions>,
}

/// The steps that bring old data up to date.
///
/// Any thread may use a set at any time. Its steps run one at a time, so a migration waits for one on another thread.
#[derive(Clone)]
pub struct Migrations(Arc<Shared>);

struct Shared {
    /// Never locked while host code runs.
    steps: Mutex<Steps>,
    /// Held for the whole of a migration. Other threads wait here, and so never find the gate busy.
    running: ReentrantMutex<()>,
    /// A migration runs inside it, so that destroying the set takes effect when the migration ends.
    gate: Gate<()>,
}

impl Migrations {
    /// An empty set.
    pub fn new() -> Owned<Self> {
        Owned::new(Self(Arc::new(Shared {
            steps: Mutex::default(),
            running: ReentrantMutex::new(()),
            gate: Gate::new(()),
        })))
    }

    /// Registers a step from a lower version to a higher one. It is given JSON and gives JSON. It is `Fn` because it
    /// may itself migrate, such as a save within a save.
    pub fn add(
        &self,
        from: u32,
        to: u32,
        description: &str,
        step: impl Fn(&str) -> Result<String> + Send + Sync + 'static,
    ) -> Result<Id> {
        let run = move |json: &[u8]| {
            let json = std::str::from_utf8(json).expect("a JSON step is given checked text");
            step(json).map(String::into_bytes).map_err(Error::callback)
        };
        self.add_boxed(Format::Json, (from, to), description, Box::new(run), drop)
    }

    /// As [`add`](Self::add), for a step from bytes to bytes. It runs when a binary slot is loaded or upgraded.
    pub fn add_binary(
        &self,
        from: u32,
        to: u32,
        description: &str,
        step: impl Fn(&[u8]) -> Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Result<Id> {
        let run = move |bytes: &[u8]| step(bytes).map_err(Error::callback);
        self.add_boxed(Format::Binary, (from, to), description, Box::new(run), drop)
    }

    /// `announce` is given the id once the step is accepted, and before any thread can run it.
    pub(crate) fn add_boxed(
        &self,
        format: Format,
        (from, to): Versions,
        description: &str,
        run: Box<Run>,
        announce: impl FnOnce(Id),
    ) -> Result<Id> {
        const WHAT: &str = "a migration's description";
        if from >= to {
            return Err(Error::invalid(format!("the migration {from} -> {to} does not go up; `to` must be higher")));
        }
        json::check_size(WHAT, description.len(), limits::PAYLOAD_BYTES)?;
        let description = memory::copy_text(description, WHAT)?;
        let id = Id::next();
        // Made before the lock, so that a refused step is dropped after it.
        let step = Arc::new(Step { about: Migration { id, from, to, description, format }, run });
        let mut steps = self.steps()?;
        limits::check_room("migrations", steps.by_id.len())?;
        if let Some(taken) = steps.by_versions.get(&(from, to)) {
            let message = format!("{} is already registered; remove it first", taken.label());
            return Err(Error::new(Status::DUPLICATE, message));
        }
        announce(id);
        steps.by_versions.insert((from, to), step.clone());
        steps.by_id.insert(id, (from, to));
        Ok(id)
    }

    /// Removes a step. A migration in progress that still needs it fails.
    pub fn remove(&self, id: Id) -> Result {
        let mut steps = self.steps()?;
        let removed = steps.by_id.remove(&id).and_then(|versions| steps.by_versions.remove(&versions));
        // Dropping a step runs host code, so unlock first.
        drop(steps);
        removed.map(drop).ok_or_else(|| Error::new(Status::NOT_FOUND, format!("no migration has the id {id}")))
    }

    /// The steps, ordered by `from` and then `to`.
    pub fn list(&self) -> Result<Vec<Migration>> {
        const WHAT: &str = "the list of migrations";
        let steps = self.steps()?;
        let mut list = memory::with_capacity(steps.by_id.len(), WHAT)?;
        for step in steps.by_versions.values() {
            list.push(Migration { description: memory::copy_text(&step.about.description, WHAT)?, ..step.about });
        }
        Ok(list)
    }

    /// Whether JSON steps, or binary steps, lead from one version to the other. A version always reaches itself.
    pub fn has_path(&self, from: u32, to: u32) -> Result<bool> {
        let steps = self.steps()?;
        Ok([Format::Json, Format::Binary].into_iter().any(|format| steps.route(format, from, to).is_ok()))
    }

    /// Runs the fewest JSON steps that lead from one version to the other. If several routes are equally short, it
    /// takes the one whose first step goes furthest.
    pub fn migrate(&self, json: impl AsRef<[u8]>, from: u32, to: u32) -> Result<String> {
        let data = Data::Json(json::clean(json.as_ref(), "the data")?);
        match self.run(&data, from, to)?.unwrap_or(data) {
            Data::Json(text) => Ok(text),
            Data::Binary(_) => unreachable!("a step keeps its data's format"),
        }
    }

    /// Migrates data with the steps of its format. `None` if it is already at version `to`.
    pub(super) fn run(&self, data: &Data, from: u32, to: u32) -> Result<Option<Data>> {
        let format = data.format();
        let mut route = self.steps()?.route(format, from, to)?.into_iter();
        let Some(first) = route.next() else { return Ok(None) };
        let _running = self.0.running.try_lock_for(LONGEST_WAIT).ok_or_else(|| {
            let message = format!("another thread has been running these migrations for {LONGEST_WAIT:?}; try later");
            Error::new(Status::BUSY, message)
        })?;
        let destroyed = || {
            let message = format!("the migrations were destroyed on the way from version {from} to {to}");
            Error::new(Status::DISPOSED, message)
        };
        let apply = |data: &Data, versions: (u32, u32)| {
            // An earlier step, or another thread, may have destroyed the set or removed this step.
            let step = self.steps().map_err(|_| destroyed())?.by_versions.get(&versions).cloned();
            let step = step.filter(|step| step.about.format == format);
            step.ok_or_else(|| gap(format, from, to, versions.0))?.apply(data)
        };
        self.0.gate.enter(|()| route.try_fold(apply(data, first)?, |data, versions| apply(&data, versions))).map(Some)
    }

    fn steps(&self) -> Result<MutexGuard<'_, Steps>> {
        self.life().check_sound()?;
        let steps = self.0.steps.lock();
        // Checked under the lock, so that no step is added after the teardown has taken them all.
        if self.life().is_closing() { Err(Error::disposed("migration set")) } else { Ok(steps) }
    }
}

impl Step {
    fn label(&self) -> String {
        let Migration { from, to, description, .. } = &self.about;
        format!("the migration {from} -> {to} ('{description:.255}')")
    }

    fn apply(&self, data: &Data) -> Result<Data> {
        const WHAT: &str = "its result";
        let result = (self.run)(data.bytes()).and_then(|bytes| match data {
            Data::Json(_) => {
                let text = json::examine(&bytes, WHAT)?.map_err(Error::callback)?;
                json::copy_with_lf(text, WHAT).map(Data::Json)
            }
            Data::Binary(_) => json::check_size(WHAT, bytes.len(), SAVE_BYTES).map(|()| Data::Binary(bytes)),
        });
        result.map_err(|error| {
            // No other status gets through. A step's NOT_FOUND, for one, would read as "there is no save".
            let status = if error.status() == Status::LIMIT { Status::LIMIT } else { Status::CALLBACK };
            Error::new(status, format!("{} failed: {error}", self.label()))
        })
    }
}

impl Steps {
    /// A breadth-first search, so the first route found is a shortest one.
    fn route(&self, format: Format, from: u32, to: u32) -> Result<Vec<Versions>> {
        if from > to {
            let message = format!("version {from} is newer than {to}, and migrations only go up");
            return Err(Error::new(Status::TOO_NEW, message));
        }
        let mut came_from: HashMap<u32, u32> = HashMap::new();
        let mut frontier = VecDeque::from([from]);
        let mut furthest = from;
        while let Some(version) = frontier.pop_front() {
            if version == to {
                let step_to = |end: u32| Some((*came_from.get(&end)?, end));
                let mut route: Vec<_> = std::iter::successors(step_to(to), |step| step_to(step.0)).collect();
                route.reverse();
                return Ok(route);
            }
            furthest = furthest.max(version);
            let onward = self.by_versions.range((version, version)..=(version, to)).rev();
            for (&(_, next), _) in onward.filter(|(_, step)| step.about.format == format) {
                came_from.entry(next).or_insert_with(|| {
                    frontier.push_back(next);
                    version
                });
            }
        }
        Err(gap(format, from, to, furthest))
    }
}

/// The error for versions that no route joins. `furthest` is the highest version that steps do reach.
pub(super) fn gap(format: Format, from: u32, to: u32, furthest: u32) -> Error {
    let steps = if format == Format::Binary { "binary migrations" } else { "migrations" };
    let hint = if from == 0 { ", or set the data's version (0 means that it has none)" } else { "" };
    let message = format!("no {steps} lead from version {from} to {to}; register one from {furthest} to {to}{hint}");
    Error::new(Status::NO_MIGRATION, message)
}

impl Managed for Migrations {
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0.gate
    }

    fn teardown(&self) -> Result {
        let steps = std::mem::take(&mut *self.0.steps.lock());
        drop(steps);
        Ok(())
    }
}
