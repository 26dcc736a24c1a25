//! Timers.

use super::Scheduler;
use crate::base::{Id, Result};
use crate::schedule::context::FrameContext;
use crate::schedule::timers::{TimerConfig, TimerInfo};

impl Scheduler {
    /// Starts a timer. Its context's `dt` is the time that the firing stands for.
    pub fn add_timer(
        &self,
        config: TimerConfig,
        run: impl FnMut(&FrameContext) -> Result + Send + 'static,
    ) -> Result<Id> {
        self.live(|core| core.add_timer(config, Box::new(run)))
    }

    /// Stops a timer. One that has fired for the last time is not found.
    pub fn cancel_timer(&self, timer: Id) -> Result {
        self.live(|core| core.cancel_timer(timer))
    }

    /// Makes a timer next fire `delay_seconds` from now. It keeps its id and its interval.
    ///
    /// A one-shot timer may reschedule itself while it fires.
    pub fn reschedule_timer(&self, timer: Id, delay_seconds: f64) -> Result {
        self.live(|core| core.reschedule_timer(timer, delay_seconds, 0))
    }

    /// As [`reschedule_timer`](Self::reschedule_timer), in ticks, for a timer on the TICKS clock.
    pub fn reschedule_timer_ticks(&self, timer: Id, delay_ticks: u64) -> Result {
        self.live(|core| core.reschedule_timer(timer, 0.0, delay_ticks))
    }

    /// What is left of a timer.
    pub fn timer_info(&self, timer: Id) -> Result<TimerInfo> {
        self.live(|core| core.timers().info(timer))
    }

    /// Every timer that waits, clock by clock, in the order they were started.
    pub fn timers(&self) -> Result<Vec<TimerInfo>> {
        self.live(|core| Ok(core.timers().list()))
    }
}
