use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::check_not_borrowed;
use super::id_map::IdMap;
use crate::base::direct::DirectOnce;
use crate::base::{
    Aliases, Driving, Error, Failure, FailureList, Finally, Gate, Id, Life, Managed, OnceCallback, Owned,
    ParallelSystem, Result, Status, WorkKind, in_parallel_system, limits,
};

const NOUN: &str = "task queue";

/// A queue keeps room for this many tasks, 2.5 MiB, once it has needed it. Any more is given back as the tasks leave.
const SPARE_TASKS: usize = 1 << 16;

pub(crate) enum Task {
    Closure(OnceCallback),
    Host(DirectOnce),
}

impl Task {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Closure(run) => run(),
            Self::Host(task) => task.call(),
        }
    }
}

#[derive(Default)]
struct Queue {
    tasks: IdMap<Task, SPARE_TASKS>,
    aliases: Aliases<Task>,
    /// The flushing thread has posted since the round began.
    reposted: bool,
    disposed: bool,
}

impl Queue {
    fn make_room(&mut self) -> Result {
        if self.disposed { Err(Error::disposed(NOUN)) } else { self.tasks.reserve("pending tasks") }
    }

    #[inline]
    fn pop_oldest(&mut self, last: Id) -> Option<(Id, Task)> {
        self.tasks.pop_oldest(last).map(|(key, task)| (self.aliases.remove(key), task))
    }

    fn remove(&mut self, id: Id) -> Option<Task> {
        let key = self.aliases.key_of(id);
        self.aliases.remove(key);
        self.tasks.remove(key).or_else(|| self.aliases.take_expected(id))
    }

    fn has(&self, id: Id) -> bool {
        self.aliases.is_expected(id) || self.tasks.get(self.aliases.key_of(id)).is_some()
    }

    /// For a flush that may run no more tasks. `last` is the last task of the round in progress.
    #[cold]
    fn check_finished(&self, last: Id) -> Result {
        if !self.tasks.iter().next().is_some_and(|(oldest, _)| oldest <= last || self.reposted) {
            return Ok(());
        }
        let (most, left) = (limits::ITEMS, self.tasks.len());
        let message =
            format!("a flush has run {most} tasks, the limit, and {left} still wait; make the tasks post fewer tasks");
        Err(Error::new(Status::LIMIT, message))
    }
}

/// The part that any thread may use, without entering the gate.
#[derive(Default)]
struct Inbox {
    queue: Mutex<Queue>,
    /// The queue's length, so that a frame with no tasks takes no lock.
    count: AtomicUsize,
}

impl Inbox {
    /// `change` must drop no task, since that runs `release`.
    fn change<R>(&self, change: impl FnOnce(&mut Queue) -> R) -> R {
        let mut queue = self.queue.lock();
        let result = change(&mut queue);
        self.count.store(queue.tasks.len(), Ordering::Release);
        result
    }
}

#[derive(Default)]
pub(crate) struct TasksCore {
    inbox: Arc<Inbox>,
    flushing: Driving,
}

impl AsRef<TasksCore> for TasksCore {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl TasksCore {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.inbox.count.load(Ordering::Acquire) == 0
    }

    /// Hands each due task to `run`, in order. Gives LIMIT if some are still due after [`limits::ITEMS`] have run.
    pub(crate) fn drain(&self, life: &Life, run: &mut dyn FnMut(Id, Task)) -> Result {
        let _flushing = self.flushing.start(NOUN, "flush")?;
        let mut count = 0;
        for round in 0..Tasks::ROUNDS {
            // A post from another thread starts no new round. Otherwise a busy worker could keep the frame here.
            let due = |queue: &mut Queue| (mem::take(&mut queue.reposted) || round == 0).then(|| queue.tasks.newest());
            let Some(last) = self.inbox.change(due).flatten() else { break };
            while !life.is_gone() {
                if count == limits::ITEMS {
                    return self.inbox.change(|queue| queue.check_finished(last));
                }
                let Some((id, task)) = self.inbox.change(|queue| queue.pop_oldest(last)) else { break };
                run(id, task);
                count += 1;
            }
        }
        Ok(())
    }

    pub(crate) fn dispose(&self) {
        drop(self.inbox.change(|queue| {
            queue.disposed = true;
            (mem::take(&mut queue.tasks), mem::take(&mut queue.aliases))
        }));
    }
}

/// Work that any thread posts, and the frame's thread runs in order.
///
/// ```
/// let tasks = aura::Tasks::new();
/// let poster = tasks.clone();
/// std::thread::spawn(move || poster.post(|| Ok(println!("loaded")))).join().unwrap()?;
/// assert_eq!(tasks.pending(), 1);
/// tasks.flush()?;
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Tasks {
    gate: Arc<Gate<dyn AsRef<TasksCore> + Send>>,
    inbox: Arc<Inbox>,
    borrowed: bool,
}

impl Tasks {
    /// The most rounds in one flush. A round runs the tasks that were waiting when it began.
    pub const ROUNDS: u32 = 64;

    /// A queue of its own, which runs tasks when it is flushed.
    pub fn new() -> Owned<Self> {
        let core = TasksCore::default();
        Owned::new(Self { inbox: core.inbox.clone(), gate: Arc::new(Gate::new(core)), borrowed: false })
    }

    /// A view of `core`, which is behind `gate`.
    pub(crate) fn within(gate: Arc<Gate<dyn AsRef<TasksCore> + Send>>, core: &TasksCore) -> Self {
        Self { gate, inbox: core.inbox.clone(), borrowed: true }
    }

    /// Queues a task. Any thread.
    pub fn post(&self, task: impl FnOnce() -> Result + Send + 'static) -> Result<Id> {
        self.accept(&mut Some(Task::Closure(Box::new(task))), drop)
    }

    /// If the task is refused, its `release` is not called. Otherwise `tell` gets its id before any thread can run it.
    pub(crate) fn post_host(&self, task: DirectOnce, tell: impl FnOnce(Id)) -> Result {
        let mut task = Some(Task::Host(task));
        let posted = self.accept(&mut task, tell);
        if let Some(Task::Host(refused)) = task {
            refused.disown();
        }
        posted.map(drop)
    }

    /// Takes the task only on success, so that a refused one is not dropped under the lock.
    fn accept(&self, task: &mut Option<Task>, tell: impl FnOnce(Id)) -> Result<Id> {
        let mut tell = Some(tell);
        let mut tell = |id| tell.take().into_iter().for_each(|tell| tell(id));
        if let Some(result) = in_parallel_system(self.life(), |system| self.accept_later(system, task, &mut tell)) {
            return result;
        }
        let inside = self.gate.is_mine();
        self.inbox.change(|queue| {
            queue.make_room()?;
            let id = Id::next();
            tell(id);
            queue.tasks.push(id, task.take().expect("the caller gives a task"));
            queue.reposted |= inside;
            Ok(id)
        })
    }

    /// The task gets its id now, and its place in the queue when the batch ends.
    fn accept_later(&self, system: &ParallelSystem<'_>, task: &mut Option<Task>, tell: impl FnOnce(Id)) -> Result<Id> {
        self.inbox.change(Queue::make_room)?;
        let id = Id::next();
        system.defer_made(&[], || {
            tell(id);
            self.inbox.change(|queue| queue.aliases.expect(id, task.take().expect("the caller gives a task")));
            let (inbox, same) = (self.inbox.clone(), self.inbox.clone());
            let release_if_left = Finally::new(move || drop(same.change(|queue| queue.aliases.take_expected(id))));
            move |_: &mut [u8]| {
                let _release_if_left = release_if_left;
                inbox.change(|queue| {
                    if queue.aliases.is_expected(id) {
                        queue.make_room()?;
                    }
                    if let Some((key, task)) = queue.aliases.arrive(id) {
                        queue.tasks.push(key, task);
                        queue.reposted = true;
                    }
                    Ok(())
                })
            }
        })?;
        Ok(id)
    }

    /// Drops a task that has not begun, on this thread. Any thread.
    pub fn cancel(&self, task: Id) -> Result {
        let later = |system: &ParallelSystem<'_>| {
            let inbox = self.inbox.clone();
            let cancel = move |_: &mut [u8]| {
                drop(inbox.change(|queue| queue.remove(task)));
                Ok(())
            };
            self.inbox.change(|queue| queue.has(task)).then(|| system.defer(&[], cancel))
        };
        let now = || self.inbox.change(|queue| queue.remove(task)).map(|_| Ok(()));
        in_parallel_system(self.life(), later).unwrap_or_else(now).unwrap_or_else(|| {
            let message = format!("task {task} is not waiting here; it has begun or was cancelled");
            Err(Error::new(Status::NOT_FOUND, message))
        })
    }

    /// How many tasks wait. Any thread.
    pub fn pending(&self) -> usize {
        self.inbox.count.load(Ordering::Acquire)
    }

    /// Runs the waiting tasks now, and those that they post. It goes on past failures, and returns them together.
    ///
    /// It runs at most [`limits::ITEMS`] tasks. If more are due, they stay in the queue and the result is an error.
    pub fn flush(&self) -> Result {
        self.gate.enter(|core| {
            if self.inbox.queue.lock().disposed {
                return Err(Error::disposed(NOUN));
            }
            let mut failures = FailureList::default();
            let drained = core.as_ref().drain(self.gate.life(), &mut |id, task| {
                if let Err(error) = task.run() {
                    failures.push(|| Failure::new(format!("task:{id}"), None, error).of_kind(WorkKind::Task));
                }
            });
            Error::gather("flushing the tasks", failures).and(drained)
        })
    }

    /// Drops the waiting tasks and refuses new ones. An engine's queue ends with the engine, and refuses this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(self.borrowed, NOUN)?;
        self.teardown()
    }
}

impl Managed for Tasks {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn teardown(&self) -> Result {
        self.gate.enter(|core| {
            core.as_ref().dispose();
            Ok(())
        })
    }
}
