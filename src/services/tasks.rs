use std::ffi::c_void;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::check_not_borrowed;
use super::id_map::IdMap;
use crate::base::{
    Driving, Error, Failure, Gate, Id, Life, Managed, OnceCallback, Owned, Result, Status, last_error, limits,
};

const NOUN: &str = "task queue";

/// A C host's task, held in place so that posting it allocates nothing. Dropping it runs `release`.
pub(crate) struct HostTask {
    pub(crate) run: extern "C-unwind" fn(*mut c_void) -> i32,
    pub(crate) release: Option<extern "C-unwind" fn(*mut c_void)>,
    pub(crate) user: AtomicPtr<c_void>,
}

impl Drop for HostTask {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            release(*self.user.get_mut());
        }
    }
}

pub(crate) enum Task {
    Closure(OnceCallback),
    Host(HostTask),
}

impl Task {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Closure(run) => run(),
            Self::Host(mut task) => last_error::callback(|| (task.run)(*task.user.get_mut())),
        }
    }
}

#[derive(Default)]
struct Queue {
    tasks: IdMap<Task>,
    /// The flushing thread has posted since the round began.
    reposted: bool,
    disposed: bool,
}

/// What any thread may touch.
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

    /// Hands each due task to `run`, in order.
    pub(crate) fn drain(&self, life: &Life, run: &mut dyn FnMut(Id, Task)) -> Result {
        let _flushing = self.flushing.start(NOUN, "flush")?;
        for round in 0..Tasks::ROUNDS {
            // Other threads' posts start no round, or a busy worker could hold the frame for all of them.
            let due = |queue: &mut Queue| (mem::take(&mut queue.reposted) || round == 0).then(|| queue.tasks.newest());
            let Some(last) = self.inbox.change(due).flatten() else { break };
            while !life.is_gone() {
                let Some((id, task)) = self.inbox.change(|queue| queue.tasks.pop_oldest(last)) else { break };
                run(id, task);
            }
        }
        Ok(())
    }

    pub(crate) fn dispose(&self) {
        drop(self.inbox.change(|queue| {
            queue.disposed = true;
            mem::take(&mut queue.tasks)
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
    pub(crate) fn post_host(&self, task: HostTask, tell: impl FnOnce(Id)) -> Result {
        let mut task = Some(Task::Host(task));
        let posted = self.accept(&mut task, tell);
        if let Some(Task::Host(refused)) = &mut task {
            refused.release = None;
        }
        posted.map(drop)
    }

    /// Takes the task only on success.
    fn accept(&self, task: &mut Option<Task>, tell: impl FnOnce(Id)) -> Result<Id> {
        let inside = self.gate.is_mine();
        self.inbox.change(|queue| {
            if queue.disposed {
                return Err(Error::disposed(NOUN));
            }
            limits::check_room("pending tasks", queue.tasks.len())?;
            let id = Id::next();
            tell(id);
            queue.tasks.push(id, task.take().expect("the caller gives a task"));
            queue.reposted |= inside;
            Ok(id)
        })
    }

    /// Drops a task that has not begun, on this thread. Any thread.
    pub fn cancel(&self, task: Id) -> Result {
        let cancelled = self.inbox.change(|queue| queue.tasks.remove(task));
        cancelled.map(drop).ok_or_else(|| {
            Error::new(Status::NOT_FOUND, format!("task {task} is not waiting here; it has begun or was cancelled"))
        })
    }

    /// How many tasks wait. Any thread.
    pub fn pending(&self) -> usize {
        self.inbox.count.load(Ordering::Acquire)
    }

    /// Runs the waiting tasks now, and those that they post. It goes on past failures, and returns them together.
    pub fn flush(&self) -> Result {
        self.gate.enter(|core| {
            if self.inbox.queue.lock().disposed {
                return Err(Error::disposed(NOUN));
            }
            let mut failures = Vec::new();
            core.as_ref().drain(self.gate.life(), &mut |id, task| {
                failures.extend(task.run().err().map(|error| Failure::new(format!("task:{id}"), None, error)));
            })?;
            Error::gather("flushing the tasks", failures)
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
