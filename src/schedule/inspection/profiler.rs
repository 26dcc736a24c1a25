//! Timing a scheduler's callbacks, and telling a host's hooks of them.

use std::cell::{Cell, RefCell};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use crate::base::{Error, Id, Phase, Result, Status, Watch, Work, WorkKind, files, memory};
use crate::inspect::{Hitch, PlanNode, Profile, ProfileEntry, ProfileLimits, ProfileStats, plan_dot};
use crate::schedule::driver::Driver;
use crate::schedule::{Scheduler, SchedulerCore};

type HitchHandler = Arc<dyn Fn(&Hitch) + Send + Sync>;
type Hook = Box<dyn Fn(&WorkInfo<'_>) + Send + Sync>;

/// What the profiler keeps, and whom it tells of a hitch.
#[derive(Clone, Default)]
#[must_use]
pub struct ProfilerConfig {
    pub(crate) limits: ProfileLimits,
    on_hitch: Option<HitchHandler>,
}

impl ProfilerConfig {
    /// The recent frames to keep, up to a million. Default 600.
    pub fn frames(mut self, frames: u32) -> Self {
        self.limits.frames = frames;
        self
    }

    /// The ring's size, from 4 KiB to 1 GiB. A call takes 24 bytes and a frame 48. Default 4 MiB.
    pub fn ring_bytes(mut self, ring_bytes: u64) -> Self {
        self.limits.ring_bytes = ring_bytes;
        self
    }

    /// A frame that takes longer is a hitch; 0 is never. Default 50.
    pub fn hitch_ms(mut self, hitch_ms: f64) -> Self {
        self.limits.hitch_ms = hitch_ms;
        self
    }

    /// Is told of each hitch as its frame ends.
    pub fn on_hitch(self, handler: impl Fn(&Hitch) + Send + Sync + 'static) -> Self {
        Self { on_hitch: Some(Arc::new(handler)), ..self }
    }
}

/// The callback that a hook is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkInfo<'a> {
    /// What it is.
    pub kind: WorkKind,
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: &'a str,
    /// Its phase.
    pub phase: Phase,
}

pub(in crate::schedule) struct Hooks {
    enter: Hook,
    leave: Hook,
}

impl Watch for Hooks {
    fn enter(&self, &Work { kind, id, name, phase }: &Work<'_>) {
        (self.enter)(&WorkInfo { kind, id, name, phase });
    }

    fn leave(&self, &Work { kind, id, name, phase }: &Work<'_>) {
        (self.leave)(&WorkInfo { kind, id, name, phase });
    }
}

#[derive(Default)]
pub(in crate::schedule) struct Profiler {
    running: Cell<bool>,
    /// It stays after a stop, to be read.
    profile: RefCell<Option<Box<Profile>>>,
    /// Holds the callbacks while it runs.
    config: RefCell<ProfilerConfig>,
    hooks: RefCell<Option<Arc<Hooks>>>,
    /// The hooks that each open call entered. It leaves the same, even if they have been replaced.
    entered: RefCell<Vec<Option<Arc<Hooks>>>>,
}

impl Profiler {
    #[inline]
    pub(in crate::schedule) fn is_running(&self) -> bool {
        self.running.get()
    }

    #[inline]
    pub(in crate::schedule) fn has_hooks(&self) -> bool {
        self.hooks.borrow().is_some()
    }

    #[inline]
    pub(in crate::schedule) fn hooks(&self) -> Option<Arc<Hooks>> {
        self.hooks.borrow().clone()
    }

    /// Does nothing unless the profiler runs. `change` must run no callback.
    #[inline(always)]
    pub(in crate::schedule) fn measure(&self, change: impl FnOnce(&mut Profile)) {
        if let Some(profile) = self.profile.borrow_mut().as_mut().filter(|_| self.is_running()) {
            change(profile);
        }
    }
}

impl Watch for SchedulerCore {
    fn enter(&self, work: &Work<'_>) {
        let hooks = self.profiler().hooks();
        hooks.iter().for_each(|hooks| hooks.enter(work));
        self.profiler().entered.borrow_mut().push(hooks);
        self.measure_now(&mut |profile, now| profile.open(work, now));
    }

    fn leave(&self, work: &Work<'_>) {
        self.measure_now(&mut Profile::close);
        self.tidy_profile();
        let hooks = self.profiler().entered.borrow_mut().pop().flatten();
        hooks.iter().for_each(|hooks| hooks.leave(work));
    }
}

impl SchedulerCore {
    fn profiler(&self) -> &Profiler {
        &self.inspection.state().profiler
    }

    fn measure_now(&self, change: &mut dyn FnMut(&mut Profile, u64)) {
        if self.profiler().is_running() {
            let now = self.now();
            self.profiler().measure(|profile| change(profile, now));
        }
    }

    pub(in crate::schedule) fn tidy_profile(&self) {
        self.profiler().measure(|profile| profile.tidy(&|id| self.systems.has(id)));
    }

    #[inline(never)]
    pub(in crate::schedule) fn begin_profiled_frame(&self) {
        self.measure_now(&mut Profile::begin_frame);
    }

    fn set_profiler(&self, running: bool, config: ProfilerConfig) {
        let profiler = self.profiler();
        profiler.running.set(running);
        self.inspection.watching.set(running || profiler.has_hooks());
        drop(profiler.config.replace(config));
    }

    pub(super) fn stop_profiler(&self) {
        self.set_profiler(false, ProfilerConfig::default());
    }

    pub(super) fn set_work_hooks(&self, hooks: Option<Arc<Hooks>>) {
        self.inspection.watching.set(hooks.is_some() || self.profiler().is_running());
        drop(self.profiler().hooks.replace(hooks));
    }
}

impl Driver<'_> {
    #[inline(never)]
    pub(in crate::schedule) fn end_profiled_frame(&self, frame: u64) {
        let (profiler, mut hitch) = (self.core.profiler(), None);
        self.core.measure_now(&mut |profile, now| hitch = profile.end_frame(frame, now));
        let Some(hitch) = hitch else { return };
        let handler = profiler.config.borrow().on_hitch.clone();
        if let Some(handler) = handler.filter(|_| !self.is_halted()) {
            handler(&hitch);
        }
        profiler.measure(|profile| profile.recycle(hitch));
    }
}

impl Scheduler {
    /// Starts timing systems, queues, tasks, timers and frames. What an earlier start measured is dropped.
    pub fn start_profiler(&self, config: ProfilerConfig) -> Result {
        self.live(|core| {
            core.profiler().profile.replace(Some(Profile::new(config.limits)?));
            core.set_profiler(true, config);
            Ok(())
        })
    }

    /// Stops timing and drops the hitch handler. What was measured stays readable. It may be repeated.
    pub fn stop_profiler(&self) -> Result {
        self.inspect(&mut |core| {
            core.stop_profiler();
            Ok(())
        })
    }

    /// Forgets what was measured. A profiler that runs goes on; one that has stopped gives its memory back.
    pub fn clear_profile(&self) -> Result {
        self.inspect(&mut |core| {
            let mut profile = core.profiler().profile.borrow_mut();
            let running = profile.as_ref().filter(|_| core.profiler().is_running());
            *profile = running.map(|profile| Profile::new(profile.limits)).transpose()?;
            Ok(())
        })
    }

    /// The times of frames. All is 0 if nothing has been measured.
    pub fn profile_stats(&self) -> Result<ProfileStats> {
        let mut stats = ProfileStats::default();
        self.inspect(&mut |core| {
            stats = core.profiler().profile.borrow().as_deref().map(Profile::stats).transpose()?.unwrap_or_default();
            stats.running = core.profiler().is_running();
            Ok(())
        })?;
        Ok(stats)
    }

    /// The times of all that has run but removed systems, starting with what has taken most.
    pub fn profile_entries(&self) -> Result<Vec<ProfileEntry>> {
        let mut entries = Vec::new();
        self.inspect(&mut |core| {
            if let Some(profile) = &*core.profiler().profile.borrow() {
                entries = profile.entries(&|id| core.systems.has(id))?;
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// The recent frames as Chrome trace JSON. [`Status::LIFECYCLE`] if there is no profile.
    pub fn trace(&self) -> Result<String> {
        let mut json = String::new();
        self.with_profile(&mut |profile| {
            json = memory::write_text("the trace", |out| profile.write_trace(out))?;
            Ok(())
        })?;
        Ok(json)
    }

    /// Writes the [`trace`](Self::trace) to a file, which it replaces.
    pub fn write_trace(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        files::check_path(path)?;
        self.with_profile(&mut |profile| {
            let written = files::create(path).map(BufWriter::new).and_then(|mut file| {
                profile.write_trace(&mut file)?;
                file.flush()
            });
            let name = path.display();
            written.map_err(|error| {
                Error::new(files::status_of(&error), format!("the trace '{name}' cannot be written: {error}"))
            })
        })
    }

    /// Calls `enter` before and `leave` after each system, queue, task and timer, with or without the profiler.
    ///
    /// Every `enter` gets its `leave`, even if the hooks are replaced in between.
    pub fn set_work_hooks(
        &self,
        enter: impl Fn(&WorkInfo<'_>) + Send + Sync + 'static,
        leave: impl Fn(&WorkInfo<'_>) + Send + Sync + 'static,
    ) -> Result {
        let hooks = Arc::new(Hooks { enter: Box::new(enter), leave: Box::new(leave) });
        self.live(|core| {
            core.set_work_hooks(Some(hooks));
            Ok(())
        })
    }

    /// Removes the hooks.
    pub fn clear_work_hooks(&self) -> Result {
        self.inspect(&mut |core| {
            core.set_work_hooks(None);
            Ok(())
        })
    }

    /// The [`plan`](Self::plan) as Graphviz DOT.
    pub fn plan_dot(&self) -> Result<String> {
        let plan = self.plan()?;
        let nodes = plan.iter().map(|system| PlanNode {
            name: &system.name,
            phase: system.phase,
            order: system.order,
            after: &system.after,
            every: system.every,
            enabled: system.enabled,
        });
        Ok(plan_dot(&nodes.collect::<Vec<_>>()))
    }

    /// For calls that still work after `dispose`. One copy of the gate's code serves them all.
    pub(super) fn inspect(&self, call: &mut dyn FnMut(&SchedulerCore) -> Result) -> Result {
        self.gate.enter(|home| call(home.scheduler()))
    }

    pub(crate) fn with_profile(&self, read: &mut dyn FnMut(&Profile) -> Result) -> Result {
        self.inspect(&mut |core| match &*core.profiler().profile.borrow() {
            Some(profile) => read(profile),
            None => Err(Error::new(Status::LIFECYCLE, "there is no profile to trace; call start_profiler first")),
        })
    }
}
