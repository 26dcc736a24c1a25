//! The profiler and the work hooks. The executor tells them of each callback, and gives them the clock.

mod batches;
mod groups;
mod hitch;
mod hooks;
mod labels;
mod profile;
mod ring;
mod trace;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub use batches::BatchProfile;
pub(crate) use batches::BatchRun;
pub(crate) use groups::GroupPath;
pub use groups::GroupProfile;
pub use hitch::{Culprit, Hitch};
pub(crate) use hooks::Hooks;
pub use hooks::WorkInfo;
pub(crate) use labels::SystemLabel;
pub(crate) use profile::{Profile, ProfileLimits};
pub use profile::{ProfileEntry, ProfileStats};

use crate::base::{Id, Result, Watch, Work};

type HitchHandler = Arc<dyn Fn(&Hitch) + Send + Sync>;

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

/// The start of a call that is being timed.
#[derive(Clone, Copy)]
pub(crate) struct CallStart {
    time: u64,
    finished_ns: u64,
    generation: u64,
}

#[derive(Default)]
pub(crate) struct Profiler {
    running: Cell<bool>,
    has_hooks: Cell<bool>,
    muted: Cell<bool>,
    /// It stays after a stop, to be read.
    profile: RefCell<Option<Box<Profile>>>,
    /// Counts the profiles, so that a call which began before this one is left out of it.
    generation: Cell<u64>,
    /// The total time of the calls that have ended. What it gains during a call is the work nested in that call.
    finished_ns: Cell<u64>,
    /// Holds the callbacks while it runs.
    config: RefCell<ProfilerConfig>,
    hooks: RefCell<Option<Arc<Hooks>>>,
    /// The calls between `enter` and `leave`. Each leaves the hooks that it entered, even if they have been replaced.
    open: RefCell<Vec<OpenCall>>,
}

struct OpenCall {
    hooks: Option<Arc<Hooks>>,
    start: Option<CallStart>,
}

impl Profiler {
    /// Whether it wants to be told of callbacks.
    #[inline]
    pub(crate) fn is_watching(&self) -> bool {
        (self.running.get() | self.has_hooks.get()) & !self.muted.get()
    }

    /// Runs `work` with none of its callbacks watched.
    pub(crate) fn muted(&self, work: impl FnOnce()) {
        self.muted.set(true);
        work();
        self.muted.set(false);
    }

    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        self.running.get()
    }

    /// Whether it runs, and there are no hooks.
    #[inline(always)]
    pub(crate) fn only_times(&self) -> bool {
        self.running.get() & !self.has_hooks.get()
    }

    #[inline]
    pub(crate) fn hooks(&self) -> Option<Arc<Hooks>> {
        if self.has_hooks.get() { self.hooks.borrow().clone() } else { None }
    }

    pub(crate) fn set_hooks(&self, hooks: Option<Arc<Hooks>>) {
        self.has_hooks.set(hooks.is_some());
        drop(self.hooks.replace(hooks));
    }

    pub(crate) fn start(&self, config: ProfilerConfig) -> Result {
        self.set_profile(Some(Profile::new(config.limits)?));
        self.running.set(true);
        drop(self.config.replace(config));
        Ok(())
    }

    pub(crate) fn stop(&self) {
        self.running.set(false);
        drop(self.config.take());
    }

    pub(crate) fn clear(&self) -> Result {
        let limits = self.is_running().then(|| self.config.borrow().limits);
        self.set_profile(limits.map(Profile::new).transpose()?);
        Ok(())
    }

    fn set_profile(&self, profile: Option<Box<Profile>>) {
        self.generation.set(self.generation.get() + 1);
        self.profile.replace(profile);
    }

    /// `None` if there is no profile. `read` must run no callback.
    pub(crate) fn read<R>(&self, read: impl FnOnce(&Profile) -> R) -> Option<R> {
        self.profile.borrow().as_deref().map(read)
    }

    /// Does nothing unless the profiler runs. `change` must run no callback.
    #[inline(always)]
    pub(crate) fn measure<R>(&self, change: impl FnOnce(&mut Profile) -> R) -> Option<R> {
        match &mut *self.profile.borrow_mut() {
            Some(profile) if self.is_running() => Some(change(profile)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn start_call(&self, time: u64) -> CallStart {
        CallStart { time, finished_ns: self.finished_ns.get(), generation: self.generation.get() }
    }

    #[inline(always)]
    pub(crate) fn end_system(&self, system: &SystemLabel, start: CallStart, end: u64) {
        self.end_call(start, end, |profile, ns, own_ns| profile.add_system_call(system, start.time, ns, own_ns));
    }

    /// Gives `add` the call's time with and without the work nested in it.
    #[inline(always)]
    fn end_call(&self, start: CallStart, end: u64, add: impl FnOnce(&mut Profile, u64, u64)) {
        let ns = end.saturating_sub(start.time);
        let nested_ns = self.finished_ns.replace(start.finished_ns.wrapping_add(ns)).wrapping_sub(start.finished_ns);
        let counts = start.generation == self.generation.get() && self.is_running();
        if let (Some(profile), true) = (&mut *self.profile.borrow_mut(), counts) {
            add(profile, ns, ns.saturating_sub(nested_ns));
        }
    }

    /// Before a queue, a task or a timer.
    pub(crate) fn enter(&self, work: &Work<'_>, now: impl FnOnce() -> u64) {
        let hooks = self.hooks();
        hooks.iter().for_each(|hooks| hooks.enter(work));
        let start = self.is_running().then(|| self.start_call(now()));
        self.open.borrow_mut().push(OpenCall { hooks, start });
    }

    pub(crate) fn leave(&self, work: &Work<'_>, now: impl FnOnce() -> u64, has_system: &dyn Fn(Id) -> bool) {
        let Some(OpenCall { hooks, start }) = self.open.borrow_mut().pop() else { return };
        if let Some(start) = start.filter(|_| self.is_running()) {
            self.end_call(start, now(), |profile, ns, own_ns| profile.add_call(work, start.time, ns, own_ns));
            self.measure(|profile| profile.tidy(has_system));
        }
        hooks.iter().for_each(|hooks| hooks.leave(work));
    }

    pub(crate) fn begin_frame(&self, now: impl FnOnce() -> u64) {
        if self.is_running() {
            let now = now();
            self.measure(|profile| profile.begin_frame(now));
        }
    }

    /// Tells the host of a hitch, unless `is_ended` says that no more callbacks may run.
    pub(crate) fn end_frame(&self, frame: u64, now: impl FnOnce() -> u64, is_ended: impl FnOnce() -> bool) {
        let now = self.is_running().then(now);
        let Some(hitch) = now.and_then(|now| self.measure(|profile| profile.end_frame(frame, now))?) else { return };
        let handler = self.config.borrow().on_hitch.clone();
        if let Some(handler) = handler.filter(|_| !is_ended()) {
            handler(&hitch);
        }
        self.measure(|profile| profile.recycle(hitch));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Phase, WorkKind};

    #[test]
    fn nested_work_is_taken_out_of_the_outer_call_and_follows_it_in_the_trace() {
        let profiler = Profiler::default();
        profiler.start(ProfilerConfig::default()).unwrap();
        profiler.begin_frame(|| 0);
        let start = profiler.start_call(0);
        let queue = Work { kind: WorkKind::Queue, id: Id(2), name: "stream", phase: Phase::Idle };
        profiler.enter(&queue, || 0);
        profiler.leave(&queue, || 60_000_000, &|_| true);
        profiler.end_system(&SystemLabel::new(Id(1), "load".into(), Phase::Update, None), start, 61_000_000);
        let hitch = profiler.measure(|profile| profile.end_frame(1, 61_000_000)).flatten().unwrap();
        let times: Vec<_> = hitch.culprits.iter().map(|culprit| (&*culprit.name, culprit.ms)).collect();
        assert_eq!((times, hitch.other_ms), (vec![("stream", 60.0), ("load", 1.0)], 0.0));

        let mut trace = Vec::new();
        profiler.read(|profile| profile.write_trace(&mut trace)).unwrap().unwrap();
        let trace: serde_json::Value = serde_json::from_slice(&trace).unwrap();
        assert!(trace["traceEvents"][3]["name"] == "load" && trace["traceEvents"][3]["dur"] == 61_000.0);
    }
}
