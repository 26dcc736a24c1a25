use std::sync::Arc;

use super::driver::Driver;
use super::stats::Published;
use super::timeline::Timeline;
use super::{
    Body, Commands, FrameContext, FrameFlags, Home, SchedulerConfig, SchedulerCore, SchedulerSettings, SchedulerStats,
    SystemConfig, SystemInfo, TimerConfig,
};
use crate::base::{Gate, Id, Managed, Owned, Phase, Result};
use crate::budget::Budget;
use crate::time::Smoothing;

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
    pub(super) gate: Arc<Gate<dyn Home>>,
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
    pub(crate) fn within<H: Home>(gate: &Arc<Gate<H>>) -> Result<Self> {
        gate.enter(|home| {
            let core = home.scheduler();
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

    /// Adds a system, which starts with the next frame. Its dependencies are checked then, or by `validate`.
    pub fn add_system(
        &self,
        config: SystemConfig,
        run: impl FnMut(&FrameContext) -> Result + Send + 'static,
    ) -> Result<Id> {
        self.add_body(config, Body::Closure(Some(Box::new(run))))
    }

    pub(crate) fn add_body(&self, config: SystemConfig, body: Body) -> Result<Id> {
        self.live(|core| core.systems.add(config, body))
    }

    /// Removes a system. It never runs again, even in this frame.
    pub fn remove_system(&self, system: Id) -> Result {
        self.live(|core| {
            core.systems.remove(system)?;
            core.release_removed_if_idle();
            Ok(())
        })
    }

    /// A disabled system does not run, but keeps its place and satisfies its dependants.
    pub fn set_system_enabled(&self, system: Id, enabled: bool) -> Result {
        self.live(|core| core.systems.set_enabled(system, enabled))
    }

    /// Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame.
    pub fn validate(&self) -> Result {
        self.live(|core| core.systems.validate())
    }

    /// The systems in the order that the next frame will run them.
    pub fn plan(&self) -> Result<Vec<SystemInfo>> {
        self.live(|core| core.systems.list())
    }

    /// Starts a timer. Its context's `dt` is the time that the firing stands for.
    pub fn add_timer(
        &self,
        config: TimerConfig,
        run: impl FnMut(&FrameContext) -> Result + Send + 'static,
    ) -> Result<Id> {
        self.live(|core| {
            let now = core.timeline.borrow().time_on(config.clock);
            core.timers.add(config, now, Box::new(run))
        })
    }

    /// Stops a timer. One that has fired for the last time is not found.
    pub fn cancel_timer(&self, timer: Id) -> Result {
        self.live(|core| core.timers.cancel(timer))
    }

    /// Runs one frame of `seconds`. Failing callbacks go to the error handler, and are no error here.
    #[inline(always)]
    pub fn frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.gate.enter(|home| Driver { core: home.scheduler(), home, life: self.life() }.frame(seconds, flags))
    }

    /// Opens a frame that the host runs in parts, and runs no phase yet.
    pub fn begin_frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.driver(|driver| driver.begin_frame(seconds, flags))
    }

    /// Runs the open frame up to and including `phase`. One already passed does nothing.
    pub fn run_through(&self, phase: Phase) -> Result {
        self.driver(|driver| driver.run_through(phase))
    }

    /// Runs the rest of the open frame and closes it.
    pub fn end_frame(&self) -> Result {
        self.driver(|driver| driver.end_frame())
    }

    /// Runs FIXED once, in a split frame or between frames, for a host with its own step. Paused, it does nothing.
    pub fn tick(&self) -> Result {
        self.driver(|driver| driver.tick())
    }

    /// Runs `seconds` at once as exact frames of `dt`, unscaled, unrendered and with no budget. A `dt` that is not a
    /// positive number means `fixed_dt`.
    pub fn advance(&self, seconds: f64, dt: f64) -> Result {
        self.driver(|driver| driver.advance(seconds, dt))
    }

    /// Stops FIXED and UPDATE.
    pub fn pause(&self) -> Result {
        self.set(|timeline| timeline.paused = true)
    }

    /// Ends a pause.
    pub fn resume(&self) -> Result {
        self.set(|timeline| timeline.paused = false)
    }

    /// A negative scale is 0, NaN is 1, and the most is a million.
    pub fn set_time_scale(&self, scale: f64) -> Result {
        self.set(|timeline| timeline.set_scale(scale))
    }

    /// Changes the step and keeps `alpha`.
    pub fn set_fixed_dt(&self, fixed_dt: f64) -> Result {
        self.set(|timeline| timeline.accumulator.set_fixed_dt(fixed_dt))?
    }

    /// Changes the most steps in a frame.
    pub fn set_max_substeps(&self, max_substeps: u32) -> Result {
        self.set(|timeline| timeline.accumulator.set_max_substeps(max_substeps))?
    }

    /// Changes the clamp.
    pub fn set_max_frame_seconds(&self, seconds: f64) -> Result {
        self.set(|timeline| timeline.intake.set_max_frame_seconds(seconds))?
    }

    /// Changes the snap's reach; 0 is off.
    pub fn set_snap_ms(&self, ms: f64) -> Result {
        self.set(|timeline| timeline.intake.set_snap_ms(ms))?
    }

    /// Changes how frame times are cleaned of jitter.
    pub fn set_smoothing(&self, smoothing: Smoothing) -> Result {
        self.set(|timeline| timeline.intake.set_smoothing(smoothing))
    }

    /// Tells smoothing the display's rate; 0 is no hint.
    pub fn set_refresh_hint_hz(&self, hz: f64) -> Result {
        self.set(|timeline| timeline.intake.set_refresh_hint_hz(hz))?
    }

    /// Supplies the alpha of frames under [`FrameFlags::HOST_TICKS`], from the next phase on. It is kept within [0, 1).
    pub fn set_alpha(&self, alpha: f64) -> Result {
        self.set(|timeline| timeline.set_host_alpha(alpha))
    }

    /// Makes `tick` the next step's index, with no catching up. Commands from `push` become due then.
    pub fn set_tick(&self, tick: u64) -> Result {
        self.live(|core| {
            core.timeline.borrow_mut().tick = tick;
            core.inbox.jump_to(tick);
            core.publish_if_idle();
            Ok(())
        })
    }

    /// Forgets the accumulator's time and the snap's residue, such as after a load.
    pub fn reset_clock(&self) -> Result {
        self.set(Timeline::reset)
    }

    /// The settings and the pause, as they are now.
    pub fn settings(&self) -> Result<SchedulerSettings> {
        self.gate.enter(|home| Ok(home.scheduler().settings()))
    }

    /// Any thread may call it. During a frame, other threads get the state from before that frame.
    pub fn stats(&self) -> SchedulerStats {
        let current = || self.gate.enter(|home| Ok(home.scheduler().timeline.borrow().snapshot().stats())).ok();
        self.gate.is_mine().then(current).flatten().unwrap_or_else(|| self.published.read())
    }

    /// Abandons an open frame, detaches the queues and drops every callback. It may be repeated.
    pub fn dispose(&self) -> Result {
        self.gate.enter(|home| home.dispose_scheduler())
    }

    /// Sets the handle that C systems find in their context.
    pub(crate) fn set_c_handle(&self, handle: usize) -> Result {
        self.set(|timeline| timeline.handle = handle)
    }

    #[inline]
    pub(super) fn driver(&self, call: impl FnOnce(Driver<'_>) -> Result) -> Result {
        self.gate.enter(|home| call(Driver { core: home.scheduler(), home, life: self.gate.life() }))
    }

    pub(super) fn live<R>(&self, call: impl FnOnce(&SchedulerCore) -> Result<R>) -> Result<R> {
        self.gate.enter(|home| {
            home.scheduler().check_live()?;
            call(home.scheduler())
        })
    }

    fn set<R>(&self, change: impl FnOnce(&mut Timeline) -> R) -> Result<R> {
        self.live(|core| {
            let result = change(&mut core.timeline.borrow_mut());
            core.publish_if_idle();
            Ok(result)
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
