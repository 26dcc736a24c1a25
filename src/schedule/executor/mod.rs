//! The one executor. Whole frames, split frames, host ticks, stepping, playback and reruns all run through it.
//!
//! Each file calls only those after it: `loops`, `frame`, `fixed`, `peers`, `rollback`, `tick`, `dispatch`, `batch`.

mod batch;
mod dispatch;
mod fixed;
mod frame;
mod loops;
mod peers;
mod rollback;
mod tick;

use super::context::FrameContext;
use super::core::{SchedulerCore, Stop};
use super::systems::{ALL_PHASES, only};
use crate::base::{Error, Failure, Life, Phase, Result, Status, Watch};
use crate::budget::{BudgetCore, BudgetOwner};

/// What a scheduler's owner adds to each frame. The defaults are those of a bare scheduler.
pub(crate) trait FrameHooks {
    /// May refuse a call that starts a frame, a tick or an `advance`. It runs before the call counts as driving.
    fn before_frame(&self, _call: &str) -> Result {
        Ok(())
    }

    /// Whether `run_tasks` has anything to do. If not, the clock is not read for it.
    fn has_tasks(&self) -> bool {
        false
    }

    /// After the systems of TASKS.
    fn run_tasks(&self, _life: &Life, _watch: Option<&dyn Watch>) {}

    /// After CLEANUP.
    fn after_frame(&self, _life: &Life, _context: &FrameContext) {}

    /// Takes the failure of any callback of the frame.
    fn report(&self, failure: &Failure);
}

/// One driving call's view of the scheduler.
#[derive(Clone, Copy)]
pub(crate) struct Executor<'a> {
    core: &'a SchedulerCore,
    hooks: &'a dyn FrameHooks,
    life: &'a Life,
}

impl<'a> Executor<'a> {
    #[inline(always)]
    pub(crate) fn new(core: &'a SchedulerCore, hooks: &'a dyn FrameHooks, life: &'a Life) -> Self {
        Self { core, hooks, life }
    }

    /// How much has been called off. A `destroy` from any thread counts as [`Stop::Now`].
    #[inline(always)]
    fn stop(&self) -> Stop {
        if self.life.is_closing() { Stop::Now } else { self.core.stop.get() }
    }

    /// Refuses a driving call from inside another, or after `dispose`.
    #[inline(always)]
    pub(crate) fn check_can_drive(&self, call: &str) -> Result {
        self.core.driving.check_off("scheduler", call)?;
        self.core.budget.check_idle(call)?;
        self.core.check_live()
    }

    pub(crate) fn check_can_start_frame(&self, call: &str) -> Result {
        self.check_can_drive(call)?;
        self.check_no_open_frame(call)
    }

    #[inline(always)]
    fn check_no_open_frame(&self, call: &str) -> Result {
        #[cold]
        fn refuse(call: &str) -> Error {
            Error::new(Status::LIFECYCLE, format!("{call} was called with a frame open; call end_frame first"))
        }
        if self.core.open_frame.borrow().is_none() { Ok(()) } else { Err(refuse(call)) }
    }

    /// Runs `body` as a driving call.
    #[inline(always)]
    fn drive(&self, call: &str, body: impl FnOnce() -> Result) -> Result {
        let _driving = self.core.driving.start("scheduler", call)?;
        let result = body();
        self.core.settle();
        result
    }

    #[inline(always)]
    fn drive_new_frame(&self, call: &str, body: impl FnOnce() -> Result) -> Result {
        self.check_can_drive(call)?;
        self.hooks.before_frame(call)?;
        self.check_no_open_frame(call)?;
        self.drive(call, body)
    }

    /// Brings the plan up to date. A half-run tick keeps FIXED's plan as it is, until it has ended.
    #[inline(always)]
    fn commit(&self) -> Result {
        let is_half_run = self.core.stepping.half_run.get().is_some();
        self.core.commits_before_tick.set(is_half_run);
        self.core.systems.commit(if is_half_run { ALL_PHASES & !only(Phase::Fixed) } else { ALL_PHASES })
    }
}

impl BudgetOwner for Executor<'_> {
    fn budget(&self) -> &BudgetCore {
        &self.core.budget
    }

    fn now(&self) -> u64 {
        self.core.now()
    }

    fn report(&self, failure: &Failure) {
        self.hooks.report(failure);
    }

    fn watch(&self) -> Option<&dyn Watch> {
        self.core.watch()
    }
}
