//! The scheduler's public API. It only passes each call through the gate.

mod following;
mod frames;
mod peers;
mod profiling;
mod replays;
mod rollback;
mod settings;
mod systems;
mod timers;
mod workers;

use std::sync::Arc;

pub use rollback::{Rollback, TimerFn};

use super::config::SchedulerConfig;
use super::core::SchedulerCore;
use super::executor::Executor;
use super::owner::SchedulerOwner;
use super::stats::{Published, SchedulerStats};
use crate::base::{Gate, Managed, Owned, Result, in_parallel_system};
use crate::budget::Budget;
use crate::commands::Commands;

/// Runs a frame's phases: systems in order, the simulation at a fixed step, and deferred work within a budget.
///
/// ```
/// use aura::{FrameFlags, Phase, Scheduler, SchedulerConfig, SystemConfig};
///
/// let scheduler = Scheduler::new(SchedulerConfig::default())?;
/// scheduler.add_system(SystemConfig::new(Phase::Fixed).name("physics"), |context| {
///     println!("step {} of {} s", context.tick, context.dt);
///     Ok(())
/// })?;
/// for _ in 0..144 {
///     scheduler.frame(1.0 / 144.0, FrameFlags::NONE)?;
/// }
/// assert_eq!(scheduler.stats().tick, 60);
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Scheduler {
    gate: Arc<Gate<dyn SchedulerOwner>>,
    budget: Budget,
    commands: Commands,
    published: Arc<Published>,
}

impl Scheduler {
    /// Refuses a bad setting by name.
    pub fn new(config: SchedulerConfig) -> Result<Owned<Self>> {
        Self::within(&Arc::new(Gate::new(SchedulerCore::new(config)?))).map(Owned::new)
    }

    /// The view of the scheduler that sits behind an owner's gate.
    pub(crate) fn within<O: SchedulerOwner>(gate: &Arc<Gate<O>>) -> Result<Self> {
        gate.enter(|owner| {
            let core = owner.scheduler();
            core.parallel.lock.get_or_init(|| gate.word());
            Ok(Self {
                gate: gate.clone(),
                budget: Budget::within(gate.clone()),
                commands: Commands::within(gate.clone(), core.inbox.clone()),
                published: core.published.clone(),
            })
        })
    }

    /// The budget that its deferred queues share.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The buffer of commands for its ticks.
    pub fn commands(&self) -> &Commands {
        &self.commands
    }

    /// Any thread may call it. During a frame, other threads get the state from before that frame, and a parallel
    /// system gets that from the start of its batch.
    pub fn stats(&self) -> SchedulerStats {
        let current = || self.read(|core| Ok(core.stats())).ok();
        let at_batch_start = || in_parallel_system(self.life(), |system| system.stats.downcast_ref().copied())?;
        self.gate.is_mine().then(current).flatten().or_else(at_batch_start).unwrap_or_else(|| self.published.read())
    }

    /// Abandons an open frame, detaches the queues and drops every callback. It may be repeated.
    pub fn dispose(&self) -> Result {
        self.gate.enter(|owner| owner.dispose_scheduler())
    }

    /// Sets the handle that C systems find in their context.
    pub(crate) fn set_c_handle(&self, handle: usize) -> Result {
        self.read(|core| {
            core.clock.borrow_mut().handle = handle;
            Ok(())
        })
    }

    /// For a driving call.
    #[inline(always)]
    fn execute(&self, call: impl FnOnce(Executor<'_>) -> Result) -> Result {
        self.gate.enter(|owner| call(owner.executor(self.gate.life())))
    }

    /// For a call that still works after `dispose`.
    fn read<R>(&self, call: impl FnOnce(&SchedulerCore) -> Result<R>) -> Result<R> {
        self.gate.enter(|owner| call(owner.scheduler()))
    }

    /// For a call that does not.
    fn live<R>(&self, call: impl FnOnce(&SchedulerCore) -> Result<R>) -> Result<R> {
        self.read(|core| {
            core.check_live()?;
            call(core)
        })
    }

    /// For a call that may change the stats or remove a system.
    fn change(&self, call: impl FnOnce(&SchedulerCore) -> Result) -> Result {
        self.live(|core| {
            call(core)?;
            core.settle_if_idle();
            Ok(())
        })
    }
}

impl Managed for Scheduler {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn teardown(&self) -> Result {
        self.dispose()
    }
}
