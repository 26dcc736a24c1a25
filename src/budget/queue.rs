use super::Deadline;
use crate::base::{Id, Phase, Result};

/// Work that can be done a unit at a time, and that no simulation's outcome depends on.
pub trait DeferredQueue: Send + 'static {
    /// The units that could run in this frame. At 0 the queue is not run.
    fn pending(&mut self, frame: u64) -> u64;

    /// Runs at least one unit, then more until the deadline has passed. Returns how many ran.
    fn run(&mut self, deadline: &Deadline<'_>) -> Result<u64>;

    /// Runs everything, and returns how many units ran. It is given what `pending` has just said.
    fn flush(&mut self, pending: u64) -> Result<u64> {
        if pending == 0 { Ok(0) } else { self.run(&Deadline::NEVER) }
    }

    /// The budget drains the queue from now on, so its owner should stop doing so.
    fn attach(&mut self) {}

    /// Draining is the owner's job again. Called once.
    fn detach(&mut self) {}
}

/// How a queue shares the budget.
#[derive(Clone, Debug)]
#[must_use]
pub struct QueueConfig {
    pub(crate) name: String,
    pub(crate) phase: Phase,
    pub(crate) priority: i32,
    pub(crate) reserve_ms: f64,
    pub(crate) min_every_frames: u32,
    pub(crate) drain_whole: bool,
    /// What makes two C queues the same one: their `run` and `user`.
    pub(crate) identity: Option<(usize, usize)>,
}

impl QueueConfig {
    /// For what the player is waiting to see.
    pub const PRIORITY_HIGH: i32 = 200;
    /// The default.
    pub const PRIORITY_NORMAL: i32 = 100;
    /// For prefetching and housekeeping.
    pub const PRIORITY_LOW: i32 = 0;

    /// `name` is unique in the budget. If it is empty, one is made up.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            phase: Phase::Idle,
            priority: Self::PRIORITY_NORMAL,
            reserve_ms: 0.0,
            min_every_frames: 4,
            drain_whole: false,
            identity: None,
        }
    }

    /// [`Phase::Scene`] or, by default, [`Phase::Idle`].
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    /// A higher priority drains first. Equal ones drain in the order of registration.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Time set aside for this queue in each frame that it starts with work. Default 0.
    pub fn reserve_ms(self, reserve_ms: f64) -> Self {
        Self { reserve_ms, ..self }
    }

    /// With work, it runs at least once in this many frames, even with no time left. Default 4.
    pub fn min_every_frames(self, min_every_frames: u32) -> Self {
        Self { min_every_frames, ..self }
    }

    /// Runs it with no deadline in every frame, and counts its time apart from the budget. Default false.
    pub fn drain_whole(self, drain_whole: bool) -> Self {
        Self { drain_whole, ..self }
    }
}

/// One queue in the list that [`Budget::queues`](super::Budget::queues) gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueInfo {
    /// The id for [`Budget::queue_stats`](super::Budget::queue_stats).
    pub id: Id,
    /// Its name, given or made up.
    pub name: String,
    /// The phase that it drains in.
    pub phase: Phase,
    /// Its priority.
    pub priority: i32,
}

/// One queue's record. `pending` and `frames_waiting` describe the last frame; the totals count from registration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct QueueStats {
    /// The units left after its last turn.
    pub pending: u64,
    /// The units run.
    pub ran_units: u64,
    /// The frames in a row in which it had work and did not run.
    pub frames_waiting: u64,
    /// The longest such wait.
    pub max_frames_waiting: u64,
    /// How often `min_every_frames` made it run although there was no time left.
    pub forced: u64,
    /// The time it took.
    pub spent_ms: f64,
    /// The longest that its next unit, or whole drain, is expected to take. It is learnt only under a target.
    pub unit_ms: f64,
}
