//! The two loops: `run`, which paces itself, and `pump`, which a display calls.

use super::Executor;
use crate::base::{Failure, Result, float};
use crate::schedule::context::FrameFlags;
use crate::schedule::core::Stop;
use crate::time::{Pacer, SystemSleeper};

impl Executor<'_> {
    /// Runs frames for as long as the owner has the loop running. `between_frames` may stop it.
    pub(crate) fn run_loop(&self, between_frames: &dyn Fn()) -> Result {
        self.core.loops.restart();
        self.drive("run", || {
            self.check_no_open_frame("run")?;
            let mut pacer = Pacer::new(SystemSleeper);
            let mut due = true;
            loop {
                between_frames();
                if self.stop() == Stop::Now || !self.core.loops.running.get() {
                    return Ok(());
                }
                if due {
                    self.loop_frame(self.core.now(), 0.0)?;
                    self.core.settle();
                }
                let period =
                    self.core.loops.period().unwrap_or_else(|| self.core.clock.borrow().accumulator.fixed_dt());
                due = !due && pacer.wait(float::to_u64((period * 1e9).round()));
            }
        })
    }

    pub(crate) fn pump(&self, now_ns: u64) -> Result {
        self.check_can_start_frame("pump")?;
        self.drive("pump", || self.loop_frame(now_ns, self.core.loops.period().map_or(0.0, |period| period * 1e9)))
    }

    /// Runs the frame for the timestamp `now`, unless a cap with this `period` in nanoseconds skips it.
    fn loop_frame(&self, now: u64, period: f64) -> Result {
        let loops = &self.core.loops;
        if loops.cap.borrow().is_fresh() {
            self.core.clock.borrow_mut().reset();
        }
        let Some(elapsed) = loops.cap.borrow_mut().on_callback(now, period) else { return Ok(()) };
        let seconds = elapsed as f64 / 1e9;
        let flags = loops.call_hook(seconds).unwrap_or_else(|error| {
            self.hooks.report(&Failure::new("frame_hook", None, error));
            FrameFlags::NONE
        });
        self.core.budget.follow_cap(&mut loops.cap.borrow_mut());
        if self.stop() == Stop::Now { Ok(()) } else { self.whole_frame(seconds, flags, false) }
    }
}
