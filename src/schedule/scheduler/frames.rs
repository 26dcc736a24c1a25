//! Running frames, ticks and loops, and stepping through a pause.

use super::Scheduler;
use crate::base::{Error, Managed, ParallelSystem, Phase, Result, Status, in_parallel_system};
use crate::schedule::context::FrameFlags;
use crate::schedule::loop_state::FrameHook;
use crate::schedule::stepping::Until;
use crate::schedule::systems::SystemInfo;

impl Scheduler {
    /// Runs one frame of `seconds`. Failing callbacks go to the error handler, and are no error here.
    #[inline(always)]
    pub fn frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.gate.enter(
            #[inline(always)]
            move |owner| owner.frame(self.gate.life(), seconds, flags),
        )
    }

    /// Opens a frame that the host runs in parts, and runs no phase yet.
    pub fn begin_frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.execute(|executor| executor.begin_frame(seconds, flags))
    }

    /// Runs the open frame up to and including `phase`. If that phase has already run, it does nothing.
    pub fn run_through(&self, phase: Phase) -> Result {
        self.execute(|executor| executor.run_through(phase))
    }

    /// Runs the rest of the open frame and closes it.
    pub fn end_frame(&self) -> Result {
        self.execute(|executor| executor.end_frame())
    }

    /// Runs FIXED once, in a split frame or between frames, for a host with its own step. In a pause, or at
    /// the tick limit, it does nothing.
    pub fn tick(&self) -> Result {
        self.execute(|executor| executor.host_tick())
    }

    /// Runs `seconds` at once as exact frames of `dt`, unscaled, unrendered and with no budget. A `dt` that is not a
    /// positive number means `fixed_dt`.
    pub fn advance(&self, seconds: f64, dt: f64) -> Result {
        self.execute(|executor| executor.advance(seconds, dt))
    }

    /// In a pause, has the next frame run `count` ticks. The rest of a half-run tick counts as one of them.
    ///
    /// Calls add up, and ignore `max_substeps`. Steps that the tick limit holds back wait until it rises, or until
    /// `resume` drops them. Outside a pause it gives [`Status::LIFECYCLE`].
    pub fn step_ticks(&self, count: u32) -> Result {
        self.step("step_ticks", Until::EndOfTick, count)
    }

    /// In a pause, has the next frame run one more FIXED system. After the last, the timers fire and the tick ends.
    pub fn step_system(&self) -> Result {
        self.step("step_system", Until::NextSystem, 1)
    }

    fn step(&self, call: &str, until: Until, count: u32) -> Result {
        self.live(|core| {
            if !core.clock.borrow().paused {
                return Err(Error::new(Status::LIFECYCLE, format!("{call} works only in a pause; call pause first")));
            }
            if until == Until::NextSystem && core.rollback().is_some() {
                let message = "step_system does not work under a rollback, which saves whole ticks; use step_ticks";
                return Err(Error::new(Status::LIFECYCLE, message));
            }
            core.stepping.request(until, count)
        })
    }

    /// The system that the next step would run, if any.
    ///
    /// Between ticks, the groups' conditions have not been asked yet, so one of them may still skip it.
    pub fn next_system(&self) -> Result<Option<SystemInfo>> {
        self.live(|core| {
            let switches = &core.simulation.borrow().switches;
            let next = match core.stepping.half_run.get() {
                Some(cursor) => core.systems.next_in_tick(cursor.next, cursor.tick),
                None => core.systems.first_in_tick(core.next_tick())?,
            };
            next.map(|id| core.systems.info(id, switches)).transpose()
        })
    }

    /// Runs frames at `target_fps` until [`stop`](Self::stop). If a frame cannot run, it returns that error.
    ///
    /// The first frame takes no time. The scheduler's clock measures the frames; the waiting is on the system's.
    pub fn run(&self) -> Result {
        self.gate.enter(|owner| owner.run(self.life(), &|| self.gate.run_deferred_between_frames()))
    }

    /// Makes `run` return after the frame in progress; otherwise it does nothing. Any thread may call it.
    pub fn stop(&self) -> Result {
        let later = |system: &ParallelSystem<'_>| {
            let scheduler = self.clone();
            system.defer(&[], move |_| scheduler.stop())
        };
        // If the batch has no room for it, it is a stop from another thread.
        if let Some(Ok(())) = in_parallel_system(self.life(), later) {
            return Ok(());
        }
        let gate = self.gate.clone();
        let stop = move || {
            gate.enter(|owner| {
                owner.stop_loop(gate.life());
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
        self.gate.enter(|owner| owner.pump(self.life(), now_ns))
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

    fn replace_hook(&self, hook: Option<FrameHook>) -> Result {
        self.live(|core| {
            core.loops.set_hook(hook);
            Ok(())
        })
    }
}
