//! A system as the executor sees it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use super::costs::Costs;
use super::interval::Interval;
use crate::base::Phase;
use crate::base::direct::Direct;
use crate::profiler::SystemLabel;
use crate::schedule::Callback;
use crate::schedule::context::FrameContext;
use crate::schedule::simulation::Switch;

/// What a system runs.
pub(crate) enum Body {
    Direct(Direct<FrameContext>),
    Closure(Callback),
}

/// What a group's condition, with those above it, last answered in each phase. The group's systems share it.
#[derive(Clone, Default)]
pub(super) struct Answers(Arc<AtomicU16>);

impl Answers {
    #[inline]
    pub(super) fn get(&self, phase: Phase) -> bool {
        self.0.load(Ordering::Relaxed) & 1 << phase as u16 != 0
    }

    pub(super) fn set(&self, phase: Phase, runs: bool) {
        let others = self.0.load(Ordering::Relaxed) & !(1 << phase as u16);
        self.0.store(others | u16::from(runs) << phase as u16, Ordering::Relaxed);
    }
}

/// One run of a phase's systems.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub(crate) context: &'a FrameContext,
    /// What intervals go by: in FIXED the tick, and elsewhere the number of the phase's earlier runs.
    pub(super) number: u64,
    /// The same for real-time systems, for which UPDATE also runs in a pause.
    pub(super) real_time_number: u64,
}

impl Pass<'_> {
    /// Whether this is UPDATE in a pause, which runs real-time systems alone.
    #[inline]
    pub(crate) fn is_real_time_only(&self) -> bool {
        self.context.paused && self.context.phase == Phase::Update
    }
}

pub(crate) struct System {
    pub(crate) label: SystemLabel,
    /// `None` for a direct call, which the plan holds.
    pub(super) closure: Option<RefCell<Callback>>,
    pub(super) interval: Option<Box<Interval>>,
    /// Its own switch combined with those of its groups. The scale is 1 in a phase that is never scaled.
    pub(super) switch: Cell<Switch>,
    /// It ignores the scheduler's pause and scale.
    pub(super) real_time: bool,
    /// Those of the nearest group above it that has a condition.
    pub(super) answers: Option<Answers>,
    pub(super) removed: Cell<bool>,
    /// It is the first of a batch, so a dense run of ordinary systems must stop here.
    pub(super) starts_batch: Cell<bool>,
    /// There if it is parallel.
    pub(crate) costs: Option<Box<Costs>>,
}

impl System {
    #[inline]
    pub(crate) fn is_removed(&self) -> bool {
        self.removed.get()
    }

    /// Whether it runs every time, with the phase's own context.
    pub(super) fn is_plain(&self) -> bool {
        let has_rules = self.interval.is_some() || self.real_time || self.answers.is_some() || self.starts_batch.get();
        !has_rules && self.switch.get() == Switch::ON && !self.is_removed()
    }

    pub(super) fn set_switch(&self, mut switch: Switch) {
        if !matches!(self.label.phase, Phase::Fixed | Phase::Update | Phase::Scene) {
            switch.scale = 1.0;
        }
        if !self.switch.replace(switch).enabled {
            self.interval.iter().for_each(|interval| interval.resume());
        }
    }

    #[inline]
    fn is_on(&self) -> bool {
        self.switch.get().enabled && self.answers.as_ref().is_none_or(|answers| answers.get(self.label.phase))
    }

    /// Whether it would run in this tick. A condition counts only once the tick has asked it.
    pub(crate) fn runs_in_tick(&self, tick: u64, conditions_asked: bool) -> bool {
        let is_on = if conditions_asked { self.is_on() } else { self.switch.get().enabled };
        is_on && !self.is_removed() && self.interval.as_ref().is_none_or(|interval| interval.is_due(tick))
    }

    /// Counts a run of its phase. Returns its `dt` if it is to run now.
    #[inline(always)]
    pub(crate) fn dt_if_due(&self, pass: &Pass<'_>) -> Option<f64> {
        if self.is_removed() || (pass.is_real_time_only() && !self.real_time) {
            return None;
        }
        let context = pass.context;
        let (dt, number) =
            if self.real_time { (context.real_dt, pass.real_time_number) } else { (context.dt, pass.number) };
        let dt = dt * self.switch.get().scale;
        match &self.interval {
            Some(interval) => interval.count_run(number, dt, context, self.is_on()),
            None => self.is_on().then_some(dt),
        }
    }
}
