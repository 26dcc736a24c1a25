use super::context::FrameFlags;
use super::core::SchedulerCore;
use super::executor::{Executor, FrameHooks};
use crate::base::{Failure, Life, Result, Watch};
use crate::budget::{BudgetCore, BudgetOwner};

/// Whatever holds a scheduler behind its gate: the scheduler itself, or an engine. A scheduler's handle passes these
/// calls to its owner, so an engine behaves the same whichever of the two handles drives it.
pub(crate) trait SchedulerOwner: Send + 'static {
    fn scheduler(&self) -> &SchedulerCore;

    fn hooks(&self) -> &dyn FrameHooks;

    #[inline(always)]
    fn executor<'a>(&'a self, life: &'a Life) -> Executor<'a> {
        Executor::new(self.scheduler(), self.hooks(), life)
    }

    /// It is here so that the commonest call makes one virtual call, and builds its executor in place.
    fn frame(&self, life: &Life, seconds: f64, flags: FrameFlags) -> Result {
        self.executor(life).frame(seconds, flags)
    }

    /// `between_frames` lets in the calls that other threads have left waiting.
    fn run(&self, life: &Life, between_frames: &dyn Fn()) -> Result;

    fn pump(&self, life: &Life, now_ns: u64) -> Result;

    fn stop_loop(&self, life: &Life);

    /// `Scheduler::dispose`, which an owner may refuse.
    fn dispose_scheduler(&self) -> Result;
}

impl FrameHooks for SchedulerCore {
    fn report(&self, failure: &Failure) {
        self.reporter.report(failure);
    }
}

impl SchedulerOwner for SchedulerCore {
    #[inline]
    fn scheduler(&self) -> &SchedulerCore {
        self
    }

    #[inline]
    fn hooks(&self) -> &dyn FrameHooks {
        self
    }

    fn run(&self, life: &Life, between_frames: &dyn Fn()) -> Result {
        let executor = self.executor(life);
        executor.check_can_start_frame("run")?;
        self.set_running(true);
        let result = executor.run_loop(between_frames);
        self.set_running(false);
        result
    }

    fn pump(&self, life: &Life, now_ns: u64) -> Result {
        self.executor(life).pump(now_ns)
    }

    fn stop_loop(&self, _life: &Life) {
        self.set_running(false);
    }

    fn dispose_scheduler(&self) -> Result {
        self.dispose();
        Ok(())
    }
}

impl<O: SchedulerOwner> BudgetOwner for O {
    fn budget(&self) -> &BudgetCore {
        &self.scheduler().budget
    }

    fn now(&self) -> u64 {
        self.scheduler().now()
    }

    fn report(&self, failure: &Failure) {
        self.hooks().report(failure);
    }

    fn watch(&self) -> Option<&dyn Watch> {
        self.scheduler().watch()
    }
}
