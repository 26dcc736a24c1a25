//! Systems that run on every Nth tick or frame.

use std::cell::Cell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::Phase;
use crate::schedule::context::FrameContext;
use crate::schedule::shrink_if_sparse;

pub(super) struct Interval {
    every: u32,
    offset: u32,
    /// The seconds since it last ran.
    owed: Cell<f64>,
    /// The real time at its phase's last run.
    last_run: Cell<Option<f64>>,
}

impl Interval {
    pub(super) fn new(every: u32, offset: u32) -> Self {
        Self { every, offset, owed: Cell::new(0.0), last_run: Cell::new(None) }
    }

    /// Counts the phase's run with this `number`, which covers `dt`. Returns the time since the system last ran, if it
    /// runs now. Time during which it was off does not count.
    pub(super) fn count_run(&self, number: u64, dt: f64, context: &FrameContext, is_on: bool) -> Option<f64> {
        let runs = is_on && self.is_due(number);
        let seconds = match context.phase {
            // From the tick alone, so that a replay or a peer that joins later gets the same.
            Phase::Fixed => return runs.then_some(dt * f64::from(self.every)),
            Phase::Update | Phase::Scene => dt,
            // This includes the frames that skipped the phase.
            _ => self.last_run.replace(Some(context.real_time)).map_or(dt, |last| context.real_time - last),
        };
        self.owed.set(self.owed.get() + if is_on { seconds } else { 0.0 });
        runs.then(|| self.owed.take())
    }

    /// Keeps frames that skipped its phase while it was disabled from counting.
    pub(super) fn resume(&self) {
        self.last_run.set(None);
    }

    pub(super) fn is_due(&self, number: u64) -> bool {
        let every = u64::from(self.every);
        (number % every + 1) % every == u64::from(self.offset)
    }
}

/// The numbers that are free, as ranges from a start to an end. They never touch, so there is one for each gap.
type FreeNumbers = BTreeMap<u32, u32>;

/// Numbers the staggered systems of each phase and interval. Each new one gets the lowest free number.
#[derive(Default)]
pub(super) struct Staggers(FxHashMap<(Phase, u32), FreeNumbers>);

impl Staggers {
    /// Returns the new system's number, and the offset that follows from it.
    pub(super) fn join(&mut self, phase: Phase, every: u32) -> (u32, u32) {
        let free = self.0.entry((phase, every)).or_default();
        let (number, end) = free.pop_first().unwrap_or((0, u32::MAX));
        if number + 1 < end {
            free.insert(number + 1, end);
        }
        (number, (every - number % every) % every)
    }

    pub(super) fn leave(&mut self, phase: Phase, every: u32, number: u32) {
        let Some(free) = self.0.get_mut(&(phase, every)) else { return };
        let end = free.remove(&(number + 1)).unwrap_or(number + 1);
        let before = free.range(..number).next_back().filter(|&(_, &end)| end == number);
        let start = before.map_or(number, |(&start, _)| start);
        free.insert(start, end);
        if (start, end) == (0, u32::MAX) {
            self.0.remove(&(phase, every));
            shrink_if_sparse(&mut self.0);
        }
    }
}
