use super::Span;
use crate::base::limits::{EXACT_SECONDS, EXACT_STEPS, check_range};
use crate::base::{Error, Result, Status, float};

/// Turns seconds into whole fixed steps, in integers, so that it never drifts.
///
/// ```
/// let mut accumulator = aura::Accumulator::new(1.0 / 60.0, 4)?;
/// let due = accumulator.add(0.025);
/// assert_eq!(due.count, 1);
/// assert!((due.alpha - 0.5).abs() < 1e-9);
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Accumulator {
    fixed_dt: f64,
    step: Span,
    tolerance: Span,
    max_substeps: u32,
    /// Slightly negative after a step that ran early.
    pending: Span,
}

/// What an [`Accumulator`] made of one frame's seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steps {
    /// The steps to run now.
    pub count: u32,
    /// How far into the next step time has got, in [0, 1).
    pub alpha: f64,
    /// The time thrown away because more than `max_substeps` were due.
    pub dropped_seconds: f64,
}

impl Accumulator {
    /// `fixed_dt` is from a microsecond to a day, and `max_substeps` at least 1.
    pub fn new(fixed_dt: f64, max_substeps: u32) -> Result<Self> {
        let mut new = Self { fixed_dt, step: Span::ZERO, tolerance: Span::ZERO, max_substeps, pending: Span::ZERO };
        new.set_fixed_dt(fixed_dt)?;
        new.set_max_substeps(max_substeps)?;
        Ok(new)
    }

    /// Takes a frame's seconds. NaN, infinite and negative ones are no time.
    pub fn add(&mut self, seconds: f64) -> Steps {
        let (count, dropped) = self.feed(Span::from_seconds(usable_seconds(seconds)), self.max_substeps);
        Steps { count, alpha: self.alpha(), dropped_seconds: dropped.seconds() }
    }

    /// How far into the next step time has got: in [0, 1), even as an `f32`.
    #[inline(always)]
    pub fn alpha(&self) -> f64 {
        if self.pending <= Span::ZERO { 0.0 } else { clamp_alpha(self.pending.seconds() / self.fixed_dt) }
    }

    /// Forgets the pending time.
    pub fn reset(&mut self) {
        self.pending = Span::ZERO;
    }

    /// The step, in seconds.
    #[inline(always)]
    pub fn fixed_dt(&self) -> f64 {
        self.fixed_dt
    }

    /// Changes the step and keeps `alpha`.
    pub fn set_fixed_dt(&mut self, fixed_dt: f64) -> Result {
        let fixed_dt = check_range("fixed_dt", fixed_dt, 1e-6, EXACT_SECONDS)?;
        if self.pending > Span::ZERO {
            self.pending = self.pending.scaled(fixed_dt / self.fixed_dt);
        }
        self.fixed_dt = fixed_dt;
        self.step = Span::from_seconds(fixed_dt);
        self.tolerance = Span::TOLERANCE.min(Span(self.step.0 / 2));
        Ok(())
    }

    /// The most steps that one frame gives.
    #[inline(always)]
    pub fn max_substeps(&self) -> u32 {
        self.max_substeps
    }

    /// Changes the most steps that one frame gives.
    pub fn set_max_substeps(&mut self, max_substeps: u32) -> Result {
        if !(1..=EXACT_STEPS).contains(&max_substeps) {
            return Err(Error::invalid(format!("max_substeps is {max_substeps}; it must be from 1 to {EXACT_STEPS}")));
        }
        self.max_substeps = max_substeps;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn step(&self) -> Span {
        self.step
    }

    /// How early a step may run.
    pub(crate) fn tolerance(&self) -> Span {
        self.tolerance
    }

    #[inline(always)]
    pub(crate) fn pending(&self) -> Span {
        self.pending
    }

    /// The steps that adding `time` would make due.
    #[inline(always)]
    pub(crate) fn due_with(&self, time: Span) -> u64 {
        (self.pending + time + self.tolerance).whole(self.step)
    }

    /// Returns the steps to run and the time dropped: all that is left, if more than `cap` were due.
    #[inline(always)]
    pub(crate) fn feed(&mut self, time: Span, cap: u32) -> (u32, Span) {
        let due = self.due_with(time);
        self.pending += time;
        if due > u64::from(cap) {
            return (cap, std::mem::take(&mut self.pending) - self.step * u64::from(cap));
        }
        self.pending -= self.step * due;
        (due as u32, Span::ZERO)
    }

    /// Takes back the time of steps that did not run. It may then hold more than a step.
    pub(crate) fn give_back(&mut self, time: Span) {
        self.pending += time;
    }

    /// Returns the time that was over `most`.
    pub(crate) fn drop_beyond(&mut self, most: Span) -> Span {
        let excess = (self.pending - most).max(Span::ZERO);
        self.pending -= excess;
        excess
    }
}

/// Makes a NaN, an infinite or a negative time 0, and caps any other at 30,000 years.
#[inline(always)]
pub(crate) fn usable_seconds(seconds: f64) -> f64 {
    // Compared as integers, which raises no floating-point exception, and puts the negative numbers above infinity.
    let bits = std::hint::black_box(seconds.to_bits());
    float::guarded(f64::from_bits(if bits < f64::INFINITY.to_bits() { bits.min(1e12f64.to_bits()) } else { 0 }))
}

/// Below 1 even after a host narrows it to a float. NaN is 0.
#[inline(always)]
pub(crate) fn clamp_alpha(alpha: f64) -> f64 {
    const BELOW_ONE: f64 = 1.0 - f32::EPSILON as f64 / 2.0;
    if alpha > 0.0 { alpha.min(BELOW_ONE) } else { 0.0 }
}

/// Refuses unclamped time that would keep the caller for too long.
pub(crate) fn check_exact(what: &str, seconds: f64, steps: u64) -> Result {
    let excess = if seconds > EXACT_SECONDS {
        format!("{seconds:?} seconds is over the limit of a day")
    } else if steps > u64::from(EXACT_STEPS) {
        format!("{steps} steps is over the limit of {EXACT_STEPS}")
    } else {
        return Ok(());
    };
    Err(Error::new(Status::LIMIT, format!("{what} of {excess}; split it")))
}
