//! A ready-made deferred queue of callbacks.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Bound::{Excluded, Included};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{Budget, BudgetOwner, Deadline, DeferredQueue, QueueConfig};
use crate::base::limits::{ITEMS, check_room};
use crate::base::{
    Aliases, Driving, Error, Failure, Finally, Gate, Id, Managed, OnceCallback, Owned, ParallelSystem, Phase, Result,
    Status, in_parallel_system,
};

/// What a job says after each of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JobStep {
    /// It is finished.
    Done,
    /// Call it again as soon as there is time, ahead of later jobs.
    Again,
    /// It is waiting for something: go on to later jobs, and call it again in another frame.
    NextFrame,
}

type Step = Box<dyn FnMut() -> Result<JobStep> + Send>;

#[derive(Default)]
struct List {
    /// In push order. A step is `None` while it runs.
    jobs: BTreeMap<Id, Option<Step>>,
    aliases: Aliases<Option<Step>>,
    /// The registration, for as long as the budget drains the queue.
    queue: Option<Id>,
    /// Set when time runs out just after a job asked for the next frame: that job, and the newest job when that lap
    /// through the list began. The next turn finishes the lap first, so that every job gets a step.
    resume: Option<(Id, Id)>,
    disposed: bool,
}

struct Shared {
    /// Held while steps run. Pushing and cancelling take `list` alone, so they never make the driver BUSY.
    gate: Gate<Driving>,
    list: Mutex<List>,
    budget: Budget,
    phase: Phase,
    /// The queue as failures name it.
    source: OnceLock<String>,
}

/// Jobs that run a step at a time, in push order, in a budget's spare time.
///
/// ```
/// use aura::{Budget, BudgetConfig, JobStep, Jobs, Phase, QueueConfig};
///
/// let budget = Budget::new(BudgetConfig::default())?;
/// let jobs = Jobs::new(&budget, QueueConfig::new("meshing"))?;
/// let mut chunks = 0..100;
/// jobs.push(move || Ok(if chunks.next().is_some() { JobStep::Again } else { JobStep::Done }))?;
/// while jobs.pending() > 0 {
///     budget.drain(Phase::Idle)?;
/// }
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Jobs(Arc<Shared>);

impl Jobs {
    /// Registers an empty queue in `budget`. It leaves the budget when it is disposed.
    pub fn new(budget: &Budget, config: QueueConfig) -> Result<Owned<Self>> {
        let jobs = Self(Arc::new(Shared {
            gate: Gate::new(Driving::default()),
            list: Mutex::default(),
            budget: budget.clone(),
            phase: config.phase,
            source: OnceLock::new(),
        }));
        budget.inside(|owner| {
            let queue = budget.register(config, Registered(jobs.clone()))?;
            jobs.0.list.lock().queue = Some(queue);
            let name = owner.budget().queue_name(queue)?;
            jobs.0.source.get_or_init(|| format!("queue:{name}"));
            Ok(())
        })?;
        Ok(Owned::new(jobs))
    }

    /// Adds a job, from any thread. One that fails is reported to the budget's error handler and is over.
    pub fn push(&self, step: impl FnMut() -> Result<JobStep> + Send + 'static) -> Result<Id> {
        self.push_made(|_| Box::new(step))
    }

    /// Calls `make` only if the job is accepted, and before any thread can run it, so that the queue is the step's one
    /// owner from the start.
    pub(crate) fn push_made(&self, make: impl FnOnce(Id) -> Step) -> Result<Id> {
        let mut make = Some(make);
        let mut make = |id| make.take().map(|make| make(id));
        if let Some(result) = self.in_parallel_system(|system| self.push_later(system, &mut make)) {
            return result;
        }
        let mut list = self.0.list.lock();
        list.check_room()?;
        let id = Id::next();
        list.jobs.insert(id, make(id));
        Ok(id)
    }

    /// Runs `call` if this thread is in a parallel system of the scheduler whose budget drains the queue.
    fn in_parallel_system<R>(&self, call: impl FnOnce(&ParallelSystem<'_>) -> R) -> Option<R> {
        in_parallel_system(self.0.budget.life(), call)
    }

    /// The job gets its id now, and its place in the queue when the batch ends.
    fn push_later(&self, system: &ParallelSystem<'_>, make: impl FnOnce(Id) -> Option<Step>) -> Result<Id> {
        self.0.list.lock().check_room()?;
        let id = Id::next();
        system.defer_made(&[], || {
            let (jobs, same, step) = (self.clone(), self.clone(), make(id));
            self.0.list.lock().aliases.expect(id, step);
            let release_if_left = Finally::new(move || {
                let step = same.0.list.lock().aliases.take_expected(id);
                drop(step);
            });
            move |_: &mut [u8]| {
                let _release_if_left = release_if_left;
                let mut list = jobs.0.list.lock();
                if list.aliases.is_expected(id) {
                    list.check_room()?;
                }
                let arrived = list.aliases.arrive(id);
                list.jobs.extend(arrived);
                Ok(())
            }
        })?;
        Ok(id)
    }

    /// Ends a job, from any thread. A step that is running finishes, and is its last.
    pub fn cancel(&self, job: Id) -> Result {
        let later = |system: &ParallelSystem<'_>| {
            let (jobs, is_pending) = (self.clone(), self.0.list.lock().has(job));
            is_pending.then(|| system.defer(&[], move |_| jobs.cancel(job).or(Ok(()))))
        };
        let now = || {
            let removed = self.0.list.lock().remove(job);
            removed.map(|_| Ok(()))
        };
        self.in_parallel_system(later).unwrap_or_else(now).unwrap_or_else(|| {
            let message = format!("this queue has no job with the id {job}; it may be over already");
            Err(Error::new(Status::NOT_FOUND, message))
        })
    }

    /// The jobs that are not over, a running one included. Any thread.
    pub fn pending(&self) -> u64 {
        self.0.list.lock().jobs.len() as u64
    }

    /// The queue's id in its budget, for [`Budget::queue_stats`].
    pub fn queue_id(&self) -> Result<Id> {
        self.0.list.lock().registration()
    }

    /// Runs the pending jobs to their ends now, outside the budget. Those that say [`JobStep::NextFrame`] stay, as
    /// do those pushed meanwhile. It still works once the budget has been disposed.
    pub fn flush(&self) -> Result {
        if self.0.list.lock().disposed {
            return Err(Error::disposed("job queue"));
        }
        self.0.budget.inside(|owner| {
            // If a step disposes the budget, the flush stops. One that began with a disposed budget runs to its end.
            let has_budget = !self.has_lost_budget(owner);
            self.0.list.lock().resume = None;
            owner.budget().repeats.take();
            self.run(owner, "flush", &|| has_budget && self.has_lost_budget(owner)).map(drop)
        })
    }

    /// Cancels every job and leaves the budget. It may be repeated.
    pub fn dispose(&self) -> Result {
        self.in_parallel_system(|_| self.0.budget.life().check_not_in_batch()).unwrap_or_else(|| self.close())
    }

    fn close(&self) -> Result {
        let closed = List { disposed: true, ..List::default() };
        let list = self.0.gate.enter(|_| Ok(mem::replace(&mut *self.0.list.lock(), closed)))?;
        list.queue.into_iter().for_each(|queue| self.0.budget.unregister_soon(queue));
        Ok(())
    }

    fn has_lost_budget(&self, owner: &dyn BudgetOwner) -> bool {
        self.0.budget.life().is_gone() || owner.budget().is_disposed()
    }

    /// Asks `must_stop` after each step. Returns how many ran.
    fn run(&self, owner: &dyn BudgetOwner, call: &str, must_stop: &dyn Fn() -> bool) -> Result<u64> {
        self.0.gate.enter(|driving| {
            let _driving = driving.start("job queue", call)?;
            let mut list = self.0.list.lock();
            let newest = list.jobs.last_key_value().map_or(Id(0), |(&id, _)| id);
            let (resume, lap_end) = list.resume.take().unwrap_or((Id(0), Id(0)));
            drop(list);
            let (mut steps, mut streak, mut endless) = (0, (Id(0), 0), None);
            // The rest of the unfinished lap, then the jobs before it, then the newer ones. Each part has its range of
            // ids, and the end of the lap that it belongs to.
            let parts = [(resume, lap_end, lap_end), (Id(0), resume, newest), (lap_end, newest, newest)];
            'turn: for (mut passed, last, lap_end) in parts.into_iter().filter(|(after, last, _)| after < last) {
                while let Some((id, step)) = self.take_next(passed, last) {
                    let said = self.step(owner, id, step);
                    steps += 1;
                    streak = (id, if streak.0 == id { streak.1 + 1 } else { 1 });
                    if said != JobStep::Again {
                        passed = id;
                    } else if !owner.budget().allows_repeat(streak.1) {
                        (passed, endless) = (id, endless.or(Some((self.0.list.lock().aliases.id_of(id), streak.1))));
                    }
                    if self.life().is_closing() || must_stop() {
                        self.0.list.lock().resume = (said == JobStep::NextFrame).then_some((id, lap_end));
                        break 'turn;
                    }
                }
            }
            endless.map_or(Ok(steps), |(id, streak)| Err(too_many_repeats(id, streak)))
        })
    }

    fn take_next(&self, after: Id, newest: Id) -> Option<(Id, Step)> {
        let mut list = self.0.list.lock();
        list.jobs.range_mut((Excluded(after), Included(newest))).find_map(|(&id, step)| Some((id, step.take()?)))
    }

    /// Runs one step, then puts the job back or ends it.
    fn step(&self, owner: &dyn BudgetOwner, key: Id, mut step: Step) -> JobStep {
        let result = step();
        let said = *result.as_ref().unwrap_or(&JobStep::Done);
        let mut step = Some(step);
        let mut list = self.0.list.lock();
        let id = list.aliases.id_of(key);
        if said == JobStep::Done {
            list.remove(id);
        } else if let Some(place) = list.jobs.get_mut(&key) {
            *place = step.take();
        }
        drop(list);
        if let Err(error) = result {
            let error = Error::new(error.status(), format!("job {id}: {error}"));
            let source = self.0.source.get().cloned().unwrap_or_default();
            owner.report(&Failure::new(source, Some(self.0.phase), error));
        }
        said
    }
}

fn too_many_repeats(job: Id, streak: usize) -> Error {
    let cause = if streak == ITEMS {
        format!("job {job} asked to be called again {ITEMS} times in a row, the limit")
    } else {
        format!("job {job} was left pending, since an endless job has used up the budget's limit on repeated steps")
    };
    Error::new(Status::LIMIT, format!("{cause}; a job that waits for something should ask for the next frame"))
}

impl List {
    fn check_room(&self) -> Result {
        self.registration().and_then(|_| check_room("pending jobs", self.jobs.len()))
    }

    fn has(&self, id: Id) -> bool {
        self.aliases.is_expected(id) || self.jobs.contains_key(&self.aliases.key_of(id))
    }

    /// Gives `Some(None)` for a job whose step is running.
    fn remove(&mut self, id: Id) -> Option<Option<Step>> {
        let key = self.aliases.key_of(id);
        self.aliases.remove(key);
        self.jobs.remove(&key).or_else(|| self.aliases.take_expected(id))
    }

    fn registration(&self) -> Result<Id> {
        if self.disposed {
            return Err(Error::disposed("job queue"));
        }
        self.queue.ok_or_else(|| {
            Error::new(
                Status::DISPOSED,
                "the job queue's budget has been disposed or has unregistered it; create a new one",
            )
        })
    }
}

impl Managed for Jobs {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0.gate
    }

    /// A parallel system's `destroy` must not release the jobs on a worker, so it waits for the frame to end.
    fn when_free(&self, call: OnceCallback) -> Result {
        match self.in_parallel_system(|_| ()) {
            Some(()) => {
                let jobs = self.clone();
                self.0.budget.when_free(Box::new(move || jobs.0.gate.when_free(call)))
            }
            None => self.0.gate.when_free(call),
        }
    }

    fn teardown(&self) -> Result {
        self.close()
    }
}

/// The queue as its budget holds it.
struct Registered(Jobs);

impl DeferredQueue for Registered {
    fn pending(&mut self, _frame: u64) -> u64 {
        if self.0.life().is_closing() { 0 } else { self.0.pending() }
    }

    fn run(&mut self, deadline: &Deadline<'_>) -> Result<u64> {
        let jobs = &self.0;
        let ran = jobs.0.budget.inside(|owner| {
            jobs.run(owner, "a drain of its budget", &|| jobs.has_lost_budget(owner) || deadline.passed())
        });
        match ran {
            // Another thread is tearing it down.
            Err(error) if error.status() == Status::DISPOSED && jobs.life().is_closing() => Ok(0),
            ran => ran,
        }
    }

    fn detach(&mut self) {
        self.0.0.list.lock().queue = None;
    }
}
