use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use super::json;
use crate::base::{Error, Gate, Id, Managed, Owned, Result, Status, limits};

/// A step gives bytes, because a C host's need not be UTF-8.
type Run = dyn Fn(&str) -> Result<Vec<u8>> + Send + Sync;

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
}

struct Step {
    about: Migration,
    run: Box<Run>,
}

type Steps = BTreeMap<(u32, u32), Arc<Step>>;

/// The steps that bring old data up to date.
#[derive(Clone)]
pub struct Migrations(Arc<Gate<RefCell<Steps>>>);

impl Migrations {
    /// An empty set.
    pub fn new() -> Owned<Self> {
        Owned::new(Self(Arc::new(Gate::new(RefCell::default()))))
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
        self.add_boxed(from, to, description, Box::new(move |json| step(json).map(String::into_bytes)))
    }

    pub(crate) fn add_boxed(&self, from: u32, to: u32, description: &str, run: Box<Run>) -> Result<Id> {
        if from >= to {
            return Err(Error::invalid(format!("the migration {from} -> {to} does not go up; `to` must be higher")));
        }
        json::check_size("a migration's description", description.len(), limits::PAYLOAD_BYTES)?;
        let step =
            Arc::new(Step { about: Migration { id: Id::next(), from, to, description: description.into() }, run });
        self.enter(|steps| {
            let mut steps = steps.borrow_mut();
            limits::check_room("migrations", steps.len())?;
            if let Some(taken) = steps.get(&(from, to)) {
                let message = format!("{} is already registered; remove it first", taken.label());
                return Err(Error::new(Status::DUPLICATE, message));
            }
            steps.insert((from, to), step.clone());
            Ok(step.about.id)
        })
    }

    /// Removes a step. A migration in progress that still needs it fails.
    pub fn remove(&self, id: Id) -> Result {
        self.enter(|steps| {
            let pair = steps.borrow().iter().find(|(_, step)| step.about.id == id).map(|(pair, _)| *pair);
            let pair = pair.ok_or_else(|| Error::new(Status::NOT_FOUND, format!("no migration has the id {id}")))?;
            let removed = steps.borrow_mut().remove(&pair);
            drop(removed);
            Ok(())
        })
    }

    /// The steps, ordered by `from` and then `to`.
    pub fn list(&self) -> Result<Vec<Migration>> {
        self.enter(|steps| Ok(steps.borrow().values().map(|step| step.about.clone()).collect()))
    }

    /// Whether `migrate` would find its way. A version always reaches itself.
    pub fn has_path(&self, from: u32, to: u32) -> Result<bool> {
        self.enter(|steps| Ok(route(&steps.borrow(), from, to).is_ok()))
    }

    /// Runs the fewest steps that lead from one version to the other. Among equals, the longest first step wins.
    pub fn migrate(&self, json: impl AsRef<[u8]>, from: u32, to: u32) -> Result<String> {
        let text = json::clean(json.as_ref(), "the data")?;
        Ok(self.migrate_clean(&text, from, to)?.unwrap_or(text))
    }

    /// `None` if no step was needed.
    pub(super) fn migrate_clean(&self, text: &str, from: u32, to: u32) -> Result<Option<String>> {
        self.enter(|steps| {
            let route = route(&steps.borrow(), from, to)?;
            let mut latest = None;
            for pair in route {
                // An earlier step may have ended the set, or removed this one.
                if self.life().is_closing() {
                    let message = format!("the migrations were destroyed on the way from version {from} to {to}");
                    return Err(Error::new(Status::DISPOSED, message));
                }
                let step = steps.borrow().get(&pair).cloned().ok_or_else(|| gap(from, to, pair.0))?;
                latest = Some(step.apply(latest.as_deref().unwrap_or(text))?);
            }
            Ok(latest)
        })
    }

    fn enter<R>(&self, call: impl FnOnce(&RefCell<Steps>) -> Result<R>) -> Result<R> {
        self.0.enter(|steps| if self.life().is_closing() { Err(Error::disposed("migration set")) } else { call(steps) })
    }
}

impl Step {
    fn label(&self) -> String {
        let Migration { from, to, description, .. } = &self.about;
        format!("the migration {from} -> {to} ('{description}')")
    }

    fn apply(&self, text: &str) -> Result<String> {
        // Always CALLBACK: a step's own NOT_FOUND must not read as "there is no save".
        let failed = |error| Error::callback(format!("{} failed: {error}", self.label()));
        (self.run)(text).and_then(|output| json::clean(&output, "its result")).map_err(failed)
    }
}

/// A breadth-first search, so the first route found is a shortest one.
fn route(steps: &Steps, from: u32, to: u32) -> Result<Vec<(u32, u32)>> {
    if from > to {
        return Err(Error::new(
            Status::TOO_NEW,
            format!("version {from} is newer than {to}, and migrations only go up"),
        ));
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
        for (&(_, next), _) in steps.range((version, version)..=(version, to)).rev() {
            came_from.entry(next).or_insert_with(|| {
                frontier.push_back(next);
                version
            });
        }
    }
    Err(gap(from, to, furthest))
}

pub(super) fn gap(from: u32, to: u32, furthest: u32) -> Error {
    let hint = if from == 0 { ", or set the data's version (0 means that it has none)" } else { "" };
    let message = format!("no migrations lead from version {from} to {to}; register one from {furthest} to {to}{hint}");
    Error::new(Status::NO_MIGRATION, message)
}

impl Managed for Migrations {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0
    }

    fn teardown(&self) -> Result {
        self.0.enter(|steps| {
            drop(steps.take());
            Ok(())
        })
    }
}
