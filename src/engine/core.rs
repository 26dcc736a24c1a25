//! An engine's state behind its gate, and how it hooks into its scheduler's frames.

use std::cell::OnceCell;
use std::sync::{Arc, Weak};

use super::lifecycle::Lifecycle;
use super::plugin::Plugins;
use super::view::Views;
use super::{Engine, EngineConfig, EngineSettings, EngineState};
use crate::base::{Error, Failure, Life, Managed, Phase, Result, Status, Watch, Work, WorkKind, watched};
use crate::schedule::{FrameContext, FrameHooks, SchedulerCore, SchedulerOwner};
use crate::services::{
    DiagnosticsCore, Event, EventId, EventsCore, LoggerCore, MetricId, MetricKind, ScopeCore, TasksCore, borrowed,
};

pub(super) struct EngineCore {
    pub(super) scheduler: SchedulerCore,
    pub(super) tasks: TasksCore,
    pub(super) events: EventsCore,
    pub(super) diagnostics: DiagnosticsCore,
    pub(super) logger: Arc<LoggerCore>,
    pub(super) scope: ScopeCore,
    pub(super) plugins: Plugins,
    pub(super) lifecycle: Lifecycle,
    pub(super) auto_start: bool,
    /// The way from a call on any part to the whole. The owner keeps it alive until the teardown is over.
    pub(super) views: OnceCell<Weak<Views>>,
    diagnostics_history: u32,
    frames: MetricId,
}

impl EngineCore {
    pub(super) fn new(config: EngineConfig) -> Result<Self> {
        let diagnostics = DiagnosticsCore::new(config.diagnostics_history, config.scheduler.callbacks.clock.clone())?;
        let scheduler = SchedulerCore::new(config.scheduler)?;
        scheduler.loops.set_target_fps(config.target_fps)?;
        let logger = LoggerCore::standard();
        Ok(Self {
            scheduler,
            tasks: TasksCore::default(),
            events: EventsCore::new(logger.clone()),
            frames: diagnostics.resolve("frames".into(), MetricKind::Counter)?,
            diagnostics,
            logger,
            scope: ScopeCore::new("engine"),
            plugins: Plugins::default(),
            lifecycle: Lifecycle::default(),
            auto_start: config.auto_start,
            views: OnceCell::new(),
            diagnostics_history: config.diagnostics_history,
        })
    }

    fn engine(&self) -> Result<Engine> {
        self.views.get().and_then(Weak::upgrade).map(Engine).ok_or_else(|| Error::disposed("engine"))
    }

    pub(super) fn settings(&self) -> EngineSettings {
        let scheduler = self.scheduler.settings();
        let target_fps = scheduler.target_fps;
        let run_fps = if target_fps == 0.0 { 1.0 / scheduler.fixed_dt } else { target_fps };
        EngineSettings {
            target_fps,
            run_fps,
            auto_start: self.auto_start,
            diagnostics_history: self.diagnostics_history,
        }
    }
}

impl FrameHooks for EngineCore {
    fn before_frame(&self, call: &str) -> Result {
        if self.lifecycle.state().is_ready() { Ok(()) } else { self.init(&self.engine()?, call) }
    }

    fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    fn run_tasks(&self, life: &Life, watch: Option<&dyn Watch>) {
        if self.tasks.is_empty() {
            return;
        }
        let drained = self.tasks.drain(life, &mut |id, task| {
            let work = Work { kind: WorkKind::Task, id, name: "task", phase: Phase::Tasks };
            if let Err(error) = watched(watch, &work, || if life.is_closing() { Ok(()) } else { task.run() }) {
                self.report(&Failure::new(format!("task:{id}"), Some(Phase::Tasks), error).of_kind(WorkKind::Task));
            }
        });
        // REENTRANT is no failure: a task that was flushed by hand is running this frame, and that flush runs the rest.
        if let Some(error) = drained.err().filter(|error| error.status() == Status::LIMIT) {
            self.report(&Failure::new("tasks", Some(Phase::Tasks), error));
        }
    }

    fn after_frame(&self, life: &Life, context: &FrameContext) {
        // It fails only once the engine is disposed, and then no frame runs.
        let _ = self.diagnostics.update(self.frames.into(), MetricKind::Counter, 1.0);
        self.events.announce(&Event::built_in(EventId::FRAME, context, context), life);
    }

    fn report(&self, failure: &Failure) {
        let handled = self.scheduler.reporter.handle(failure);
        if let Ok(engine) = self.engine() {
            self.events.report(failure, handled, engine.life());
        }
    }
}

impl SchedulerOwner for EngineCore {
    #[inline]
    fn scheduler(&self) -> &SchedulerCore {
        &self.scheduler
    }

    #[inline]
    fn hooks(&self) -> &dyn FrameHooks {
        self
    }

    fn run(&self, life: &Life, between_frames: &dyn Fn()) -> Result {
        let executor = self.executor(life);
        executor.check_can_start_frame("run")?;
        self.prepare_to_run(&self.engine()?)?;
        let result = executor.run_loop(between_frames);
        // An engine that is closing is stopped by its teardown.
        if !life.is_closing() {
            self.stop(life);
        }
        result
    }

    fn pump(&self, life: &Life, now_ns: u64) -> Result {
        let executor = self.executor(life);
        executor.check_can_drive("pump")?;
        self.lifecycle.check_not_over("pump")?;
        if self.lifecycle.state() == EngineState::Running { executor.pump(now_ns) } else { Ok(()) }
    }

    fn stop_loop(&self, life: &Life) {
        self.stop(life);
    }

    fn dispose_scheduler(&self) -> Result {
        Err(borrowed("scheduler"))
    }
}

macro_rules! parts {
    ($($field:ident: $part:ty),*) => {
        $(impl AsRef<$part> for EngineCore {
            fn as_ref(&self) -> &$part {
                &self.$field
            }
        })*
    };
}

parts!(tasks: TasksCore, events: EventsCore, diagnostics: DiagnosticsCore, scope: ScopeCore);
