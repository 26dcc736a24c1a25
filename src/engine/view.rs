use std::sync::Arc;

use super::core::EngineCore;
use super::lifecycle::Failures;
use super::state::SharedState;
use super::{EngineConfig, EngineSettings, EngineState, Plugin};
use crate::base::{Gate, Managed, Owned, Result};
use crate::schedule::{FrameFlags, FrameHooks, Scheduler, SchedulerOwner, Stop};
use crate::services::{Diagnostics, Events, Logger, Scope, Tasks};

/// All that can be reached without entering the gate.
pub(super) struct Views {
    gate: Arc<Gate<EngineCore>>,
    state: Arc<SharedState>,
    scheduler: Scheduler,
    tasks: Tasks,
    events: Events,
    diagnostics: Diagnostics,
    logger: Logger,
    scope: Scope,
}

/// A scheduler with a lifecycle, plugins and services.
///
/// ```
/// use aura::{Engine, EngineConfig, EngineState};
///
/// let engine = Engine::new(EngineConfig::default())?;
/// let view = engine.clone();
/// engine.tasks().post(move || view.stop())?;
/// engine.run()?;
/// assert_eq!(engine.state(), EngineState::Stopped);
/// assert_eq!(engine.diagnostics().value("frames")?, 1.0);
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Engine(pub(super) Arc<Views>);

impl Engine {
    /// Refuses a bad setting by name.
    pub fn new(config: EngineConfig) -> Result<Owned<Self>> {
        let gate = Arc::new(Gate::new(EngineCore::new(config)?));
        gate.enter(|core| {
            let views = Arc::new(Views {
                gate: gate.clone(),
                state: core.lifecycle.shared.clone(),
                scheduler: Scheduler::within(&gate)?,
                tasks: Tasks::within(gate.clone(), &core.tasks),
                events: Events::within(gate.clone()),
                diagnostics: Diagnostics::within(gate.clone(), &core.diagnostics),
                logger: Logger::within(gate.clone(), core.logger.clone()),
                scope: Scope::within(gate.clone(), &core.scope),
            });
            core.views.get_or_init(|| Arc::downgrade(&views));
            Ok(Owned::new(Self(views)))
        })
    }

    /// Its scheduler. A frame driven through it, whole, split or advanced, is the engine's frame.
    pub fn scheduler(&self) -> &Scheduler {
        &self.0.scheduler
    }

    /// The queue that each frame runs after the TASKS phase.
    pub fn tasks(&self) -> &Tasks {
        &self.0.tasks
    }

    /// The bus on which it emits the built-in events.
    pub fn events(&self) -> &Events {
        &self.0.events
    }

    /// Its metrics, among them the counter `frames`.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.0.diagnostics
    }

    /// Its root logger, which also gets the library's own messages.
    pub fn logger(&self) -> &Logger {
        &self.0.logger
    }

    /// Its root scope, which is disposed after the plugins.
    pub fn scope(&self) -> &Scope {
        &self.0.scope
    }

    /// Any thread may call it.
    pub fn state(&self) -> EngineState {
        self.0.state.get()
    }

    /// Its own settings, with the defaults filled in.
    pub fn settings(&self) -> Result<EngineSettings> {
        self.0.gate.enter(|core| Ok(core.settings()))
    }

    /// Adds a plugin with a unique name, while the engine is created.
    pub fn add_plugin(&self, name: &str, plugin: impl Plugin) -> Result {
        let plugin: Box<dyn Plugin> = Box::new(plugin);
        self.0.gate.enter(|core| core.add_plugin(name, plugin))
    }

    /// Initializes the plugins in order, unless that has been done. If one fails, those before it are disposed in
    /// reverse and the engine has failed.
    pub fn init(&self) -> Result {
        self.0.gate.enter(|core| core.init(self, "init"))
    }

    /// Goes from initialized or stopped to running.
    pub fn start(&self) -> Result {
        self.0.gate.enter(|core| core.start(self.life(), "start"))
    }

    /// Goes from running to stopped, and otherwise does nothing. Any thread may call it: if another is driving, that
    /// one makes the change after its frame.
    pub fn stop(&self) -> Result {
        self.scheduler().stop()
    }

    /// Initializes a created engine, and runs one frame of `seconds`.
    pub fn step(&self, seconds: f64) -> Result {
        self.0.gate.enter(|core| {
            // With a frame in progress the scheduler has the better refusal.
            if !core.scheduler.driving.is_on() {
                core.before_frame("step")?;
            }
            if self.life().is_closing() { Ok(()) } else { self.scheduler().frame(seconds, FrameFlags::NONE) }
        })
    }

    /// Initializes and starts if needed, and runs frames at `target_fps` until [`stop`](Self::stop). If a frame cannot
    /// run, it stops and returns that error.
    pub fn run(&self) -> Result {
        self.unless_over("run", |core| core.run(self.life(), &|| self.0.gate.run_deferred_between_frames()))
    }

    /// Runs the frame for one display callback, if the engine is running. See [`Scheduler::pump`].
    pub fn pump(&self, now_ns: u64) -> Result {
        self.unless_over("pump", |core| core.pump(self.life(), now_ns))
    }

    /// Says that the host is back from the background: the loop's next frame takes no time and resets the clock.
    pub fn wake(&self) -> Result {
        self.unless_over("wake", |_| self.scheduler().wake())
    }

    /// Changes the rate of `run` and the cap on `pump`. See [`EngineConfig::target_fps`].
    pub fn set_target_fps(&self, fps: f64) -> Result {
        self.unless_over("set_target_fps", |core| core.scheduler.loops.set_target_fps(fps))
    }

    fn unless_over(&self, name: &str, call: impl FnOnce(&EngineCore) -> Result) -> Result {
        self.0.gate.enter(|core| {
            core.lifecycle.check_not_over(name)?;
            call(core)
        })
    }

    /// Stops, disposes the plugins in reverse and then the root scope, drops the tasks and systems, emits the last
    /// state change, and drops the listeners and sinks. It goes on past failures and returns them together. It may be
    /// repeated.
    ///
    /// From a callback it returns `Ok`, and takes effect when the outermost call ends or, in `run` and `advance`, after
    /// the frame.
    /// The failures then go to the error event.
    pub fn dispose(&self) -> Result {
        let from_callback = self.0.gate.is_mine();
        self.0.gate.enter(|core| {
            if !from_callback {
                return core.dispose(self, Failures::Returned);
            }
            if !core.scheduler.request_stop(Stop::AfterFrame) {
                return Ok(());
            }
            let engine = self.clone();
            self.when_free(Box::new(move || {
                // The failures have been reported, and must not become the result of whichever call runs this.
                let _ = engine.teardown();
                Ok(())
            }))
        })
    }
}

impl Managed for Engine {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0.gate
    }

    fn teardown(&self) -> Result {
        self.0.gate.enter(|core| core.dispose(self, Failures::AlsoReported))
    }
}
