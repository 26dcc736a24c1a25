//! The public handle to a budget, and budgets that have no scheduler.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::registry::check_drains;
use super::{BudgetCore, BudgetOwner, BudgetStats, DeferredQueue, QueueConfig, QueueInfo, QueueStats};
use crate::base::{Error, Failure, Gate, Id, Life, Managed, Owned, Phase, Reporter, Result, Status};
use crate::time::{Clock, HostCallbacks};

/// The settings of a budget that has no scheduler.
#[derive(Clone)]
#[must_use]
pub struct BudgetConfig {
    pub(crate) ms: f64,
    pub(crate) callbacks: HostCallbacks,
}

impl Default for BudgetConfig {
    fn default() -> Self {
        Self { ms: 4.0, callbacks: HostCallbacks::default() }
    }
}

impl BudgetConfig {
    /// The time that all queues share in a frame. Default 4.
    pub fn ms(self, ms: f64) -> Self {
        Self { ms, ..self }
    }

    /// Replaces the system's clock with one that returns monotonic nanoseconds.
    pub fn clock(mut self, clock: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        self.callbacks.clock = Clock::injected(clock);
        self
    }

    /// Sets the function that is called when a queue fails. Without one, each failure is logged to stderr once.
    pub fn on_error(mut self, handler: impl Fn(&Failure) + Send + Sync + 'static) -> Self {
        self.callbacks.on_error = Some(Arc::new(handler));
        self
    }
}

/// The owner of a budget that has no scheduler.
pub(crate) struct Standalone {
    core: BudgetCore,
    callbacks: RefCell<HostCallbacks>,
    reporter: Reporter,
    /// A bit for each phase that the open frame has yet to drain.
    undrained: Cell<u32>,
}

impl BudgetOwner for Standalone {
    fn budget(&self) -> &BudgetCore {
        &self.core
    }

    fn now(&self) -> u64 {
        let clock = self.callbacks.borrow().clock.clone();
        clock.now()
    }

    fn report(&self, failure: &Failure) {
        self.reporter.report(failure);
    }

    fn standalone(&self) -> Option<&Standalone> {
        Some(self)
    }
}

impl Standalone {
    fn begin_frame(&self, life: &Life) {
        self.undrained.set(u32::MAX);
        self.core.begin_frame(self, life, self.core.frame.get() + 1, false);
    }
}

/// One time budget a frame, shared by [`DeferredQueue`]s. Get a scheduler's, or make one and drive it yourself.
#[derive(Clone)]
pub struct Budget(Arc<Gate<dyn BudgetOwner + Send>>);

impl Budget {
    /// A budget with no scheduler.
    pub fn new(config: BudgetConfig) -> Result<Owned<Self>> {
        Ok(Owned::new(Self::within(Arc::new(Gate::new(Standalone {
            core: BudgetCore::new(config.ms)?,
            reporter: Reporter::new(config.callbacks.on_error.clone()),
            callbacks: RefCell::new(config.callbacks),
            undrained: Cell::new(0),
        })))))
    }

    pub(crate) fn within(gate: Arc<Gate<dyn BudgetOwner + Send>>) -> Self {
        Self(gate)
    }

    /// Adds a queue and calls its `attach`.
    pub fn register(&self, config: QueueConfig, queue: impl DeferredQueue) -> Result<Id> {
        self.register_announced(config, queue, |_| ())
    }

    /// As `register`, and gives `announce` the id before `attach` is called.
    pub(crate) fn register_announced(
        &self,
        config: QueueConfig,
        queue: impl DeferredQueue,
        announce: impl FnOnce(Id),
    ) -> Result<Id> {
        self.0.enter(|owner| owner.budget().register(config, Box::new(queue), announce))
    }

    /// Removes a queue and calls its `detach`. If one of the queue's methods is running, that happens when it returns.
    pub fn unregister(&self, queue: Id) -> Result {
        self.0.enter(|owner| owner.budget().unregister(queue))
    }

    /// Changes the budget from the next frame on. It must cover the queues' reserves.
    pub fn set_ms(&self, ms: f64) -> Result {
        self.0.enter(|owner| owner.budget().set_ms(ms))
    }

    /// From the next frame on, queues get what is left of a frame of this length, up to the budget, and stop before
    /// a unit that would not fit. There is no debt. 0, the default, switches this deadline mode off.
    pub fn set_target_ms(&self, frame_ms: f64) -> Result {
        self.0.enter(|owner| owner.budget().set_target_ms(frame_ms))
    }

    /// The frame length that queues keep to, or 0.
    pub fn target_ms(&self) -> Result<f64> {
        self.0.enter(|owner| Ok(owner.budget().target_ms.get()))
    }

    /// Switches the budget off or on from the next frame. While it is off, each queue with work is run once a frame
    /// with no deadline, and makes no debt.
    pub fn set_unbounded(&self, unbounded: bool) -> Result {
        self.0.enter(|owner| {
            owner.budget().unbounded.set(unbounded);
            Ok(())
        })
    }

    /// Whether the budget is switched off, by `set_unbounded` or for a frame of `advance`.
    pub fn is_unbounded(&self) -> Result<bool> {
        self.0.enter(|owner| Ok(owner.budget().is_unbounded()))
    }

    /// Flushes each queue once, outside the budget. Failures go to the error handler.
    pub fn flush_all(&self) -> Result {
        self.0.enter(|owner| owner.budget().flush_all(owner, self.life()))
    }

    /// The settings, and the time that the last frame spent.
    pub fn stats(&self) -> Result<BudgetStats> {
        self.0.enter(|owner| Ok(owner.budget().stats()))
    }

    /// One queue's record.
    pub fn queue_stats(&self, queue: Id) -> Result<QueueStats> {
        self.0.enter(|owner| owner.budget().queue_stats(queue))
    }

    /// The queues in the order that they drain, job queues included.
    pub fn queues(&self) -> Result<Vec<QueueInfo>> {
        self.0.enter(|owner| owner.budget().list_queues())
    }

    /// Starts a frame. Only for a budget with no scheduler.
    pub fn begin_frame(&self) -> Result {
        self.drive("begin_frame", |owner| owner.begin_frame(self.life()))
    }

    /// Gives the queues of SCENE or IDLE their turns. It begins a frame if none has been begun since that phase was
    /// last drained. Only for a budget with no scheduler.
    pub fn drain(&self, phase: Phase) -> Result {
        check_drains(phase)?;
        self.drive("drain", |owner| {
            let bit = 1 << phase as u32;
            if owner.undrained.get() & bit == 0 {
                owner.begin_frame(self.life());
            }
            owner.undrained.set(owner.undrained.get() & !bit);
            owner.core.drain(owner, self.life(), phase);
            owner.core.end_frame(&[0; Phase::COUNT]);
        })
    }

    /// Detaches every queue and releases the clock and the handler. It may be repeated. Only for a budget with no
    /// scheduler.
    pub fn dispose(&self) -> Result {
        self.standalone("dispose", |owner| {
            owner.core.dispose();
            owner.reporter.release();
            drop(owner.callbacks.take());
            Ok(())
        })
    }

    /// Runs `call` while this thread holds the budget's gate.
    pub(super) fn inside<R>(&self, call: impl FnOnce(&dyn BudgetOwner) -> Result<R>) -> Result<R> {
        self.0.enter(|owner| call(owner))
    }

    /// Unregisters a queue now or, if another thread is using the budget, when that call ends. It never waits.
    pub(super) fn unregister_soon(&self, queue: Id) {
        // It can fail only if the queue is gone already.
        let budget = self.clone();
        let unregister = move || budget.unregister(queue).or(Ok(()));
        let _ = if self.0.is_mine() { unregister() } else { self.0.when_free(Box::new(unregister)) };
    }

    fn drive(&self, call: &str, run: impl FnOnce(&Standalone)) -> Result {
        self.standalone(call, |owner| {
            owner.core.check_idle(call)?;
            owner.core.check_live()?;
            run(owner);
            Ok(())
        })
    }

    fn standalone(&self, call: &str, run: impl FnOnce(&Standalone) -> Result) -> Result {
        self.0.enter(|owner| {
            run(owner.standalone().ok_or_else(|| {
                Error::new(Status::LIFECYCLE, format!("this budget belongs to a scheduler; leave {call} to that"))
            })?)
        })
    }
}

impl Managed for Budget {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0
    }

    fn teardown(&self) -> Result {
        self.dispose()
    }
}
