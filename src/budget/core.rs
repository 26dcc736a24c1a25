//! A budget's state and settings, and the registering and removing of its queues.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::account::{FrameAccount, Mode};
use super::registry::{Entry, Rank, Registry};
use super::repeats::RepeatLimit;
use super::target::Target;
use super::view::Standalone;
use super::{BudgetStats, DeferredQueue, MOST_MS, QueueConfig, QueueInfo, QueueStats, milliseconds, nanoseconds};
use crate::base::limits::check_range;
use crate::base::{Driving, Error, Failure, Id, Phase, Result, Watch, memory};
use crate::time::FrameCap;

/// What a budget needs from its owner, which is a scheduler or just a clock and an error handler.
pub(crate) trait BudgetOwner {
    fn budget(&self) -> &BudgetCore;
    fn now(&self) -> u64;
    fn report(&self, failure: &Failure);

    fn watch(&self) -> Option<&dyn Watch> {
        None
    }

    /// `None` if a scheduler drives and disposes the budget.
    fn standalone(&self) -> Option<&Standalone> {
        None
    }
}

/// Times are in nanoseconds, unless a name says otherwise.
#[derive(Default)]
pub(crate) struct BudgetCore {
    pub(super) queues: RefCell<Registry>,
    ms: Cell<f64>,
    pub(super) budget: Cell<u64>,
    pub(super) target_ms: Cell<f64>,
    pub(super) target_length: Cell<Option<u64>>,
    /// What a frame cap leaves of the target, for the next frame alone.
    pub(super) capped_length: Cell<Option<u64>>,
    /// Made when a target is first set.
    target: RefCell<Option<Box<Target>>>,
    pub(super) unbounded: Cell<bool>,
    /// An `advance` is running.
    pub(super) advancing: Cell<bool>,
    pub(super) repeats: Cell<RepeatLimit>,
    pub(super) frame: Cell<u64>,
    pub(super) account: Cell<FrameAccount>,
    pub(super) last_frame: Cell<FrameAccount>,
    /// The clock's last reading, and the sum of its steps forward.
    clock: Cell<(u64, u64)>,
    pub(super) driving: Driving,
    disposed: Cell<bool>,
}

impl BudgetCore {
    pub(crate) fn new(ms: f64) -> Result<Self> {
        let core = Self::default();
        core.set_ms(ms)?;
        Ok(core)
    }

    pub(crate) fn ms(&self) -> f64 {
        self.ms.get()
    }

    pub(super) fn set_ms(&self, ms: f64) -> Result {
        let ms = check_range("budget_ms", ms, 0.0, MOST_MS)?;
        self.queues.borrow().check_reserves(0.0, ms)?;
        self.ms.set(ms);
        self.budget.set(nanoseconds(ms));
        Ok(())
    }

    pub(super) fn set_target_ms(&self, ms: f64) -> Result {
        let ms = check_range("target_ms", ms, 0.0, MOST_MS)?;
        if ms > 0.0 {
            self.target.borrow_mut().get_or_insert_default();
        }
        self.target_ms.set(ms);
        self.target_length.set((ms > 0.0).then(|| nanoseconds(ms)));
        Ok(())
    }

    /// Makes the next frame's deferred work end before the display callback that `cap` needs for the frame after it.
    pub(crate) fn follow_cap(&self, cap: &mut FrameCap) {
        let target = self.target_length.get().filter(|_| !self.unbounded.get() && !self.queues.borrow().is_empty());
        self.capped_length.set(target.map(|target| cap.frame_length(target)));
    }

    pub(super) fn is_unbounded(&self) -> bool {
        self.unbounded.get() || self.advancing.get()
    }

    /// Whether a job that has just run `steps` times in a row may run again.
    pub(super) fn allows_repeat(&self, steps: usize) -> bool {
        let mut repeats = self.repeats.get();
        let is_allowed = repeats.allows(steps);
        self.repeats.set(repeats);
        is_allowed
    }

    /// The time on a clock that never steps back, whatever the host's does. It may wrap, so use `wrapping_sub`.
    pub(super) fn now(&self, owner: &dyn BudgetOwner) -> u64 {
        let reading = owner.now();
        let (last_reading, total) = self.clock.get();
        let total = total.wrapping_add(reading.saturating_sub(last_reading));
        self.clock.set((reading, total));
        total
    }

    /// Calls `change`, which must run no callback, if this frame has a target.
    #[inline(always)]
    pub(super) fn with_target<R>(&self, change: impl FnOnce(&mut Target) -> R) -> Option<R> {
        if self.account.get().mode != Mode::Target {
            return None;
        }
        self.target.borrow_mut().as_deref_mut().map(change)
    }

    pub(super) fn is_disposed(&self) -> bool {
        self.disposed.get()
    }

    pub(super) fn check_live(&self) -> Result {
        if self.disposed.get() { Err(Error::disposed("budget")) } else { Ok(()) }
    }

    /// `announce` is given the queue's id before any of the queue's methods runs.
    pub(super) fn register(
        &self,
        config: QueueConfig,
        queue: Box<dyn DeferredQueue>,
        announce: impl FnOnce(Id),
    ) -> Result<Id> {
        self.check_live()?;
        let name = self.queues.borrow().check_new(&config, self.ms.get())?;
        let rank @ (_, id) = self.queues.borrow_mut().insert(name, config, queue);
        announce(id);
        self.call_queue(rank, |queue| queue.attach());
        Ok(id)
    }

    pub(super) fn unregister(&self, id: Id) -> Result {
        let queue = self.queues.borrow_mut().remove(id)?;
        queue.into_iter().for_each(|mut queue| queue.detach());
        Ok(())
    }

    /// Calls a queue with no borrow held. `None` if it has been removed, or if one of its methods is already running.
    pub(super) fn call_queue<R>(&self, rank: Rank, call: impl FnOnce(&mut dyn DeferredQueue) -> R) -> Option<R> {
        let mut queue = self.update(rank, |entry| entry.queue.take())??;
        let result = call(&mut *queue);
        let mut queue = Some(queue);
        self.update(rank, |entry| entry.queue = queue.take());
        // If it was unregistered during the call, there was no entry to put it back in.
        queue.into_iter().for_each(|mut queue| queue.detach());
        Some(result)
    }

    /// `change` must run no callback.
    pub(super) fn update<R>(&self, rank: Rank, change: impl FnOnce(&mut Entry) -> R) -> Option<R> {
        self.queues.borrow_mut().get_mut(rank).map(change)
    }

    pub(super) fn stats(&self) -> BudgetStats {
        BudgetStats {
            ms: self.ms.get(),
            target_ms: self.target_ms.get(),
            expected_render_ms: milliseconds(self.with_target(|target| target.expected_render()).unwrap_or(0)),
            ..self.last_frame.get().stats()
        }
    }

    pub(super) fn queue_stats(&self, id: Id) -> Result<QueueStats> {
        self.queues
            .borrow()
            .find(id)
            .map(|entry| QueueStats { unit_ms: milliseconds(entry.expected_unit()), ..entry.stats })
    }

    pub(super) fn queue_name(&self, id: Id) -> Result<Arc<str>> {
        Ok(self.queues.borrow().find(id)?.name.clone())
    }

    pub(super) fn list_queues(&self) -> Result<Vec<QueueInfo>> {
        const WHAT: &str = "the list of queues";
        let (queues, mut list) = (self.queues.borrow(), Vec::new());
        for phase in [Phase::Scene, Phase::Idle] {
            for entry in queues.after(None).filter(|entry| entry.config.phase == phase) {
                let name = memory::copy_text(&entry.name, WHAT)?;
                memory::push(
                    &mut list,
                    QueueInfo { id: entry.id, name, phase, priority: entry.config.priority },
                    WHAT,
                )?;
            }
        }
        Ok(list)
    }

    pub(crate) fn dispose(&self) {
        self.disposed.set(true);
        self.queues.take().into_queues().for_each(|mut queue| queue.detach());
    }
}
