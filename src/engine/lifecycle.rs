//! The changes of state, and what each call may do in each.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use super::EngineState::{Created, Disposed, Failed, Initialized, Initializing, Running, Stopped};
use super::core::EngineCore;
use super::state::SharedState;
use super::{Engine, EngineState, Plugin, StateChange};
use crate::base::{Driving, Error, FailureList, Life, Managed, Result, Status};
use crate::schedule::FrameHooks;
use crate::services::{Event, EventId, Events};

const USABLE: &str = "created, initialized, running or stopped";

impl EngineState {
    /// Whether `init` has succeeded, and frames can run.
    #[inline]
    pub(super) fn is_ready(self) -> bool {
        matches!(self, Initialized | Running | Stopped)
    }
}

#[derive(Default)]
pub(super) struct Lifecycle {
    pub(super) shared: Arc<SharedState>,
    /// Changes that listeners made wait here, so that every listener hears of all changes in order.
    unannounced: RefCell<VecDeque<StateChange>>,
    announcing: Driving,
    /// How many changes the outermost one has led to.
    chain: Cell<u32>,
    disposing: Driving,
}

/// Where the failures of a disposal go, besides its result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Failures {
    Returned,
    /// The caller may be gone.
    AlsoReported,
}

impl Lifecycle {
    #[inline]
    pub(super) fn state(&self) -> EngineState {
        self.shared.get()
    }

    #[cold]
    fn refuse(&self, call: &str, needed: &str) -> Error {
        let message = format!("{call} was called while the engine is {}; it must be {needed}", self.state());
        Error::new(Status::LIFECYCLE, message)
    }

    #[inline]
    pub(super) fn check_not_over(&self, call: &str) -> Result {
        if matches!(self.state(), Failed | Disposed) { Err(self.refuse(call, USABLE)) } else { Ok(()) }
    }

    /// For a call that moves the engine on.
    fn check(&self, call: &str, allowed: &[EngineState], needed: &str) -> Result {
        if !allowed.contains(&self.state()) {
            return Err(self.refuse(call, needed));
        }
        if self.disposing.is_on() {
            let message = format!("{call} was called while the engine is {} and being disposed", self.state());
            return Err(Error::new(Status::LIFECYCLE, message + "; create a new one"));
        }
        Ok(())
    }
}

impl EngineCore {
    fn change_to(&self, new: EngineState, life: &Life) {
        let lifecycle = &self.lifecycle;
        lifecycle.unannounced.borrow_mut().push_back(StateChange { old: lifecycle.state(), new });
        lifecycle.shared.set(new);
        self.scheduler.set_running(new == Running);
        match lifecycle.announcing.start("engine", "announce") {
            Ok(_announcing) => {
                self.announce_changes(life);
                lifecycle.chain.set(0);
            }
            Err(_) => lifecycle.chain.set(lifecycle.chain.get() + 1),
        }
    }

    fn announce_changes(&self, life: &Life) {
        let next = || self.lifecycle.unannounced.borrow_mut().pop_front();
        while let Some(change) = next() {
            self.events.announce(&Event::built_in(EventId::STATE_CHANGED, &change, &change), life);
        }
    }

    pub(super) fn add_plugin(&self, name: &str, plugin: Box<dyn Plugin>) -> Result {
        self.lifecycle.check("add_plugin", &[Created], "created")?;
        self.plugins.add(name, plugin)
    }

    /// `call` is the one that needs the engine initialized. If a callback destroys the engine, this gives up with `Ok`.
    pub(super) fn init(&self, engine: &Engine, call: &str) -> Result {
        if self.lifecycle.state().is_ready() {
            return Ok(());
        }
        self.lifecycle.check(call, &[Created], USABLE)?;
        let life = engine.life();
        self.change_to(Initializing, life);
        if let Some(failure) = self.plugins.init(engine) {
            let mut failures = FailureList::default();
            failures.push(|| failure);
            self.plugins.dispose(engine, &mut failures);
            self.change_to(Failed, life);
            self.plugins.release();
            return Error::gather("initializing the engine", failures);
        }
        if life.is_closing() {
            return Ok(());
        }
        self.change_to(Initialized, life);
        let starts = self.auto_start && self.lifecycle.state() == Initialized && !life.is_closing();
        if starts { self.start(life, call) } else { Ok(()) }
    }

    pub(super) fn start(&self, life: &Life, call: &str) -> Result {
        self.lifecycle.check(call, &[Initialized, Stopped], "initialized or stopped")?;
        if self.lifecycle.chain.get() >= Events::DEPTH {
            let most = Events::DEPTH;
            let message = format!("state listeners have changed the state {most} times in a row; break their cycle");
            return Err(Error::new(Status::LIMIT, message));
        }
        self.scheduler.loops.restart();
        self.change_to(Running, life);
        Ok(())
    }

    pub(super) fn prepare_to_run(&self, engine: &Engine) -> Result {
        let life = engine.life();
        self.init(engine, "run")?;
        if self.lifecycle.state() != Running && !life.is_closing() {
            self.start(life, "run")?;
        }
        // If a state listener called `run`, the others must not wait for its end.
        self.announce_changes(life);
        Ok(())
    }

    pub(super) fn stop(&self, life: &Life) {
        if self.lifecycle.state() == Running {
            self.change_to(Stopped, life);
        }
    }

    /// Every step may be repeated, so a teardown finishes what a panic cut short.
    pub(super) fn dispose(&self, engine: &Engine, route: Failures) -> Result {
        let Ok(_disposing) = self.lifecycle.disposing.start("engine", "dispose") else { return Ok(()) };
        let (life, mut failures) = (engine.life(), FailureList::default());
        let _teardown = life.begin_teardown();
        self.stop(life);
        self.plugins.dispose(engine, &mut failures);
        self.scope.dispose_root(&mut failures);
        if route == Failures::AlsoReported {
            failures.iter().for_each(|failure| self.report(failure));
        }
        self.tasks.dispose();
        self.scheduler.dispose_between_frames();
        if self.lifecycle.state() != Disposed {
            self.change_to(Disposed, life);
            self.announce_changes(life);
        }
        self.events.dispose();
        self.plugins.release();
        self.diagnostics.dispose();
        self.logger.dispose();
        Error::gather("disposing the engine", failures)
    }
}
