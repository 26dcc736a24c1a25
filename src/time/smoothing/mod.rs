//! Turns noisy frame times into whole periods of the display.
//!
//! `search` finds the grid of vsyncs, `grid` follows it, and this file decides how much time each frame is handed.

mod grid;
mod search;

use grid::{Grid, Trust};
use search::Search;

use super::Span;
use crate::base::float::guarded;

/// The furthest that the time handed out may be from wall time, in seconds. It is just under 2 ms, to allow for rounding.
const LEASH: f64 = 0.002 - 1e-12;
/// The share of its distance from the grid that the time handed out makes up in a frame.
const CATCH_UP: f64 = 0.03;
/// How far a display may be from a multiple or fraction of the step's rate, for the step to lock to it.
const LOCK_SHARE: f64 = 0.005;
/// The most that a frame may differ from its measured time while the step is locked: 5 ms.
const MOST_HIDDEN: Span = Span(5_000_000_000_000_000);
/// A crossing of the step's boundary waits until the time handed out is this many mean errors from the grid.
const MOST_WAIT: f64 = 3.0;
/// The seconds between a frame that is held back and the step's boundary, which cover the rounding.
const CLEARANCE: f64 = 1e-9;

/// The fixed step that the smoothed time is about to feed.
#[derive(Clone, Copy)]
pub(crate) struct Stepping {
    pub(crate) step: Span,
    /// What the accumulator holds.
    pub(crate) pending: Span,
    /// The time scale, or 0 if this frame will not reach the accumulator.
    pub(crate) scale: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Smoother {
    /// The rate that the host named, or 0.
    hint_hz: f64,
    search: Search,
    /// `None` while the frames have no rhythm.
    grid: Option<Grid>,
    /// The last timestamp was on the grid.
    on_grid: bool,
    step_locked: bool,
    /// Whether the last crossing of the step's boundary gained a step or lost one.
    gained_step: Option<bool>,
    /// Wall time less the time handed out, which later frames make up.
    lag: Span,
}

impl Smoother {
    /// `hint_hz` is the display's nominal rate, or 0. `lag` is time that earlier frames have yet to hand out.
    pub(crate) fn new(hint_hz: f64, lag: Span) -> Self {
        let search = Search::new();
        let mut smoother =
            Self { hint_hz: 0.0, search, grid: None, on_grid: false, step_locked: false, gained_step: None, lag };
        smoother.hint(hint_hz);
        smoother
    }

    /// Starts afresh from a nominal rate, unless that agrees with what has been measured. Below 1 Hz it is no hint.
    pub(crate) fn hint(&mut self, hz: f64) {
        self.hint_hz = if hz >= 1.0 { hz } else { 0.0 };
        if hz >= 1.0 && !self.grid.as_ref().is_some_and(|grid| grid.has_rate(hz)) {
            (self.grid, self.on_grid) = (Some(Grid::hinted(1.0 / guarded(hz))), true);
        }
    }

    /// Forgets the time that is owed, and where the vsyncs fall. The display is taken to be the same.
    pub(crate) fn reset(&mut self) {
        self.lag = Span::ZERO;
        self.interrupt();
    }

    /// Notes that time went by unseen, as in a frame that was clamped.
    pub(crate) fn interrupt(&mut self) {
        if let Some(grid) = &mut self.grid {
            grid.restart_phase();
        }
    }

    /// The display's rate, or 0 while the frames have no rhythm.
    pub(crate) fn refresh_hz(&self) -> f64 {
        self.grid.as_ref().map_or(0.0, |grid| 1.0 / guarded(grid.period))
    }

    /// The time that later frames are to make up.
    pub(crate) fn lag(&self) -> Span {
        self.lag
    }

    /// The time to hand out for a frame that was measured as `raw`. `lock_step` is for `Smoothing::Display`.
    pub(crate) fn smooth(&mut self, raw: Span, stepping: Stepping, lock_step: bool) -> Span {
        if raw <= Span::ZERO {
            return Span::ZERO;
        }
        self.lag += raw;
        let whole = self.track(raw.seconds());
        let was_on_grid = std::mem::replace(&mut self.on_grid, whole.is_some());
        let shown = match (&self.grid, whole) {
            (Some(grid), Some(whole)) => {
                let exact = if lock_step { locked_period(grid, stepping.step, self.step_locked) } else { None };
                self.step_locked = exact.is_some();
                if let Some(period) = exact.filter(|_| was_on_grid) {
                    self.lag = Span::ZERO;
                    return (period * nearest(whole / grid.period) as u64).clamp(raw - MOST_HIDDEN, raw + MOST_HIDDEN);
                }
                let (lag, last_crossing) = (self.lag.seconds(), &mut self.gained_step);
                // If the last frame was off the grid, it ended on its timestamp. This one takes that error back at once.
                let seconds =
                    if was_on_grid { glide(grid, whole, lag, stepping, last_crossing) } else { lag - grid.offset };
                Span::from_seconds(leashed(seconds, lag))
            }
            _ => self.lag,
        };
        let shown = shown.max(Span::ZERO);
        self.lag -= shown;
        shown
    }

    /// Returns the whole periods that the frame took, in seconds, if its timestamp is on a grid.
    fn track(&mut self, seconds: f64) -> Option<f64> {
        self.search.record(seconds);
        let is_sure = self.grid.as_ref().is_some_and(|grid| grid.trust == Trust::Measured);
        if let Some(fit) = if is_sure { None } else { self.search.find(self.hint_hz) } {
            let is_same = self.grid.as_ref().is_some_and(|grid| grid.has_rate(1.0 / guarded(fit.period)));
            match &mut self.grid {
                // The same display as before the restart, whose period the grid knows better than one fit does.
                Some(grid) if grid.trust == Trust::Restarted && is_same => {
                    grid.trust = Trust::Measured;
                }
                grid => {
                    self.on_grid &= is_same;
                    *grid = Some(Grid::fitted(&fit));
                    return Some(fit.last_vsyncs * fit.period);
                }
            }
        }
        let grid = self.grid.as_mut()?;
        let vsyncs = grid.follow(seconds);
        let is_as_hinted = grid.has_rate(self.hint_hz);
        if grid.is_lost() || (grid.trust == Trust::Hinted && !is_as_hinted) {
            (self.grid, self.step_locked) = (None, false);
            return None;
        }
        // Frames of several vsyncs may fit a wrong hint, so they pass through until the search has confirmed it.
        let vsyncs = vsyncs.filter(|&vsyncs| grid.trust != Trust::Hinted || vsyncs == 1.0)?;
        let whole = vsyncs * grid.period;
        if !is_as_hinted {
            grid.drop_unused_vsyncs(vsyncs);
        }
        Some(whole)
    }
}

/// The nearest time to `seconds` that leaves the time handed out close enough to wall time.
fn leashed(seconds: f64, lag: f64) -> f64 {
    seconds.clamp(lag - LEASH, lag + LEASH)
}

/// The frame's `whole` periods, plus a small share of its distance from the grid.
///
/// A display in time with the step sits on the step's boundary, and would cross it back and forth. So a crossing that
/// would undo the last one, which `gained_step` remembers, waits for as long as it can.
fn glide(grid: &Grid, whole: f64, lag: f64, stepping: Stepping, gained_step: &mut Option<bool>) -> f64 {
    let due = lag - grid.offset;
    let seconds = leashed(whole + CATCH_UP * (due - whole), lag);
    let Some(held) = without_crossing(grid, whole, seconds, stepping) else { return seconds };
    let gains = seconds > held;
    let can_wait = (due - held).abs() <= MOST_WAIT * grid.jitter && leashed(held, lag) == held;
    if can_wait && *gained_step == Some(!gains) {
        return held;
    }
    *gained_step = Some(gains);
    seconds
}

/// The multiple or fraction of the step that the display's period is close to.
fn locked_period(grid: &Grid, step: Span, was_locked: bool) -> Option<Span> {
    let ratio = grid.period / step.seconds();
    let period = if ratio >= 1.0 { step * nearest(ratio) as u64 } else { Span(step.0 / nearest(1.0 / ratio) as i128) };
    // Allow for the estimate's error, and for more of it once locked, so that the lock does not come and go.
    let benefit = grid.period_error() * if was_locked { 8.0 } else { 3.0 };
    ((period.seconds() - grid.period).abs() <= LOCK_SHARE * grid.period + benefit).then_some(period)
}

/// If the display is in time with the step, and `seconds` would run a step more or fewer than the frame's `whole`
/// periods call for, the nearest time that would not.
fn without_crossing(grid: &Grid, whole: f64, seconds: f64, stepping: Stepping) -> Option<f64> {
    let scale = stepping.scale.clamp(1e-3, 1e3);
    let step = stepping.step.seconds() / scale;
    // A display that is faster than the step meets its boundary on one vsync in several, and must keep to that one.
    let beat = step / nearest(step / grid.period).max(1.0);
    let beats = nearest(whole / beat);
    if scale != stepping.scale || (beats * beat - whole).abs() > LOCK_SHARE * whole {
        return None;
    }
    let position = (stepping.pending + Span::TOLERANCE).seconds() / scale;
    let least = (nearest(position / beat - 0.5) + beats) * beat - position;
    let is_crossing = seconds < least + CLEARANCE || seconds > least + beat - CLEARANCE;
    is_crossing.then(|| seconds.max(least + CLEARANCE).min(least + beat - CLEARANCE))
}

/// Rounds a number from -0.5 to 9e18, without the library call that `round` is on most targets.
fn nearest(value: f64) -> f64 {
    (value + 0.5) as i64 as f64
}
