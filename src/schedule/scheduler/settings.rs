//! Reading and changing the settings.

use super::Scheduler;
use crate::base::Result;
use crate::schedule::config::SchedulerSettings;
use crate::schedule::frame_clock::{FrameClock, usable_scale};
use crate::time::Smoothing;

impl Scheduler {
    /// The tick limit that holds no tick back.
    pub const NO_TICK_LIMIT: u64 = u64::MAX;

    /// The settings and the pause, as they are now.
    pub fn settings(&self) -> Result<SchedulerSettings> {
        self.read(|core| Ok(core.settings()))
    }

    /// Stops FIXED and UPDATE. Called in a tick, it ends FIXED with that tick, and the frame's other steps are dropped.
    pub fn pause(&self) -> Result {
        self.change(|core| core.set_paused(true))
    }

    /// Ends a pause, and drops the steps that were asked for and have not run.
    pub fn resume(&self) -> Result {
        self.change(|core| core.set_paused(false))
    }

    /// Changes what simulated time is multiplied by. A negative scale is 0, NaN is 1, and the most is a million.
    pub fn set_time_scale(&self, scale: f64) -> Result {
        self.change(|core| core.set_time_scale(usable_scale(scale)))
    }

    /// Changes the step from the next tick on, and keeps `alpha`.
    pub fn set_fixed_dt(&self, fixed_dt: f64) -> Result {
        self.change(|core| core.set_fixed_dt(fixed_dt))
    }

    /// Changes the most steps in a frame.
    pub fn set_max_substeps(&self, max_substeps: u32) -> Result {
        self.set(|clock| clock.accumulator.set_max_substeps(max_substeps))
    }

    /// Changes the longest time that a frame can count as.
    pub fn set_max_frame_seconds(&self, seconds: f64) -> Result {
        self.set(|clock| clock.intake.set_max_frame_seconds(seconds))
    }

    /// A frame within this many milliseconds of a whole number of steps counts as exactly that many. 0 turns it off.
    pub fn set_snap_ms(&self, ms: f64) -> Result {
        self.set(|clock| clock.intake.set_snap_ms(ms))
    }

    /// Changes how frame times are cleaned of jitter.
    pub fn set_smoothing(&self, smoothing: Smoothing) -> Result {
        self.set(|clock| {
            clock.intake.set_smoothing(smoothing);
            Ok(())
        })
    }

    /// Tells smoothing the display's rate; 0 is no hint.
    pub fn set_refresh_hint_hz(&self, hz: f64) -> Result {
        self.set(|clock| clock.intake.set_refresh_hint_hz(hz))
    }

    /// Supplies the alpha of frames with host ticks, from the next phase on. It is kept within [0, 1).
    pub fn set_alpha(&self, alpha: f64) -> Result {
        self.set(|clock| {
            clock.set_host_alpha(alpha);
            Ok(())
        })
    }

    /// Makes `tick` the next step's index, with no catching up. Commands from `push` become due then.
    ///
    /// Between the frames of a playback it is refused.
    pub fn set_tick(&self, tick: u64) -> Result {
        self.change(|core| core.set_tick(tick).map(|()| core.clock.borrow_mut().forget_lead()))
    }

    /// Keeps every tick with this index or above from running, as lockstep needs. The rest of each frame goes on.
    ///
    /// The time held back stays owed, up to `max_frame_seconds`, and later frames pay it at `max_substeps` each.
    pub fn set_tick_limit(&self, limit: u64) -> Result {
        self.set(|clock| {
            clock.tick_limit = limit;
            Ok(())
        })
    }

    /// Forgets the time that has not become steps yet, such as after a load. Under `run` and `pump`, the next frame
    /// also takes no time.
    pub fn reset_clock(&self) -> Result {
        self.change(|core| {
            core.reset_clock();
            Ok(())
        })
    }

    fn set(&self, change: impl FnOnce(&mut FrameClock) -> Result) -> Result {
        self.change(|core| change(&mut core.clock.borrow_mut()))
    }
}
