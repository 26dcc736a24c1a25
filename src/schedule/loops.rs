//! The two loops: `run`, which paces itself, and `pump`, which a display calls.

use std::cell::{Cell, RefCell};

use super::driver::Driver;
use super::{FrameFlags, Scheduler};
use crate::base::{Error, Failure, Result};
use crate::time::{FrameCap, Pacer, SystemSleeper};

type Hook = Box<dyn FnMut(f64) -> Result<FrameFlags> + Send>;

#[derive(Default)]
pub(crate) struct Loops {
    /// Whether a bare scheduler's `run` goes on.
    pub(super) running: Cell<bool>,
    target_fps: Cell<f64>,
    cap: RefCell<FrameCap>,
    hook: RefCell<Option<Hook>>,
    /// Set when the hook is replaced, so that one which is running is not put back.
    hook_replaced: Cell<bool>,
}

impl Loops {
    pub(crate) fn target_fps(&self) -> f64 {
        self.target_fps.get()
    }

    pub(crate) fn set_target_fps(&self, fps: f64) -> Result {
        if !(fps == 0.0 || fps >= 0.001) {
            return Err(Error::invalid(format!("target_fps is {fps:?}; it must be 0, at least 0.001, or infinity")));
        }
        self.target_fps.set(fps);
        Ok(())
    }

    /// Makes the loop's next frame take no time and reset the clock.
    pub(crate) fn restart(&self) {
        self.cap.take();
    }

    fn set_hook(&self, hook: Option<Hook>) {
        self.hook_replaced.set(true);
        drop(self.hook.replace(hook));
    }

    pub(super) fn release_hook(&self) {
        self.set_hook(None);
    }

    fn call_hook(&self, seconds: f64) -> Result<FrameFlags> {
        let Some(mut hook) = self.hook.take() else { return Ok(FrameFlags::NONE) };
        self.hook_replaced.set(false);
        let flags = hook(seconds);
        if !self.hook_replaced.get() {
            *self.hook.borrow_mut() = Some(hook);
        }
        flags
    }
}

impl Driver<'_> {
    /// Runs the frame for the timestamp `now`, unless a cap with this `period` in nanoseconds skips it.
    fn loop_frame(&self, now: u64, period: f64) -> Result {
        let loops = &self.core.loops;
        if loops.cap.borrow().is_fresh() {
            self.core.timeline.borrow_mut().reset();
        }
        let Some(elapsed) = loops.cap.borrow_mut().admit(now, period) else { return Ok(()) };
        let seconds = elapsed as f64 / 1e9;
        let flags = loops.call_hook(seconds).unwrap_or_else(|error| {
            self.home.report(&Failure::new("frame_hook", None, error));
            FrameFlags::NONE
        });
        self.core.budget.follow_cap(&mut loops.cap.borrow_mut());
        if self.is_halted() { Ok(()) } else { self.whole_frame(seconds, flags, false) }
    }

    /// The nanoseconds from one frame of `run` to the next.
    fn period(&self) -> u64 {
        let seconds = match self.core.loops.target_fps() {
            0.0 => self.core.timeline.borrow().accumulator.fixed_dt(),
            fps => 1.0 / fps,
        };
        (seconds * 1e9).round() as u64
    }
}

impl Scheduler {
    /// Runs frames at `target_fps` until [`stop`](Self::stop). If a frame cannot run, it returns that error.
    ///
    /// The first frame takes no time. The scheduler's clock measures the frames; the waiting is on the system's.
    pub fn run(&self) -> Result {
        self.driver(|driver| {
            driver.check_drivable("run")?;
            driver.check_no_open_frame("run")?;
            driver.home.start_loop()?;
            driver.core.loops.restart();
            driver.drive("run", || {
                let result = driver.check_no_open_frame("run").and_then(|()| self.run_until_stopped(driver));
                // An owner that is closing is stopped by its teardown.
                if !driver.life.is_closing() {
                    driver.home.stop_loop();
                }
                result
            })
        })
    }

    fn run_until_stopped(&self, driver: Driver<'_>) -> Result {
        let mut pacer = Pacer::new(SystemSleeper);
        let mut due = true;
        loop {
            self.gate.run_deferred_between_frames();
            if driver.is_halted() || !driver.home.is_looping() {
                return Ok(());
            }
            if due {
                driver.loop_frame(driver.core.now(), 0.0)?;
                driver.settle();
            }
            due = !due && pacer.wait(driver.period());
        }
    }

    /// Makes `run` return after the frame in progress; otherwise it does nothing. Any thread may call it.
    pub fn stop(&self) -> Result {
        let gate = self.gate.clone();
        let stop = move || {
            gate.enter(|home| {
                home.stop_loop();
                Ok(())
            })
        };
        if self.gate.is_mine() { stop() } else { self.gate.stop_when_free(Box::new(stop)) }
    }

    /// Runs the frame for one display callback, whose timestamp is `now_ns`.
    ///
    /// The first call takes no time, nor does a timestamp that goes back. With `target_fps` set, an early call is
    /// skipped and its time goes to the next frame.
    pub fn pump(&self, now_ns: u64) -> Result {
        self.driver(|driver| {
            driver.check_drivable("pump")?;
            if !driver.home.is_pumping()? {
                return Ok(());
            }
            driver.check_no_open_frame("pump")?;
            let fps = driver.core.loops.target_fps();
            driver.drive("pump", || driver.loop_frame(now_ns, if fps == 0.0 { 0.0 } else { 1e9 / fps }))
        })
    }

    /// Says that the host is back from the background: the loop's next frame takes no time and resets the clock.
    pub fn wake(&self) -> Result {
        self.live(|core| {
            core.loops.restart();
            Ok(())
        })
    }

    /// Sets the rate of `run` and the cap on `pump`. At 0, the default, `run` goes at the fixed step's rate and `pump`
    /// skips nothing. At infinity `run` never sleeps.
    pub fn set_target_fps(&self, fps: f64) -> Result {
        self.live(|core| core.loops.set_target_fps(fps))
    }

    /// Sets what `run` and `pump` call before each frame. It gets the unclamped seconds and returns the frame's flags.
    pub fn set_frame_hook(&self, hook: impl FnMut(f64) -> Result<FrameFlags> + Send + 'static) -> Result {
        self.replace_hook(Some(Box::new(hook)))
    }

    /// Removes the frame hook.
    pub fn clear_frame_hook(&self) -> Result {
        self.replace_hook(None)
    }

    fn replace_hook(&self, hook: Option<Hook>) -> Result {
        self.live(|core| {
            core.loops.set_hook(hook);
            Ok(())
        })
    }
}
