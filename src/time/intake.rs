use super::smoothing::{Smoother, Stepping};
use super::{Accumulator, Span};
use crate::base::Result;
use crate::base::limits::{EXACT_SECONDS, check_range};

/// How a frame's measured time is cleaned of jitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Smoothing {
    /// Frame times are not smoothed, although `snap_ms` still applies.
    #[default]
    Off,
    /// Frames last whole periods of the display, and keep to wall time.
    Wall,
    /// As `Wall`, and the step locks to a display that is within 0.5% of a multiple or fraction of its rate.
    Display,
}

/// What became of the time that frames were given.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct IntakeStats {
    pub(crate) clamped: Span,
    /// Time taken in and not yet handed out; negative if more was handed out.
    pub(crate) residue: Span,
    /// The display's rate as smoothing estimates it, or 0.
    pub(crate) refresh_hz: f64,
}

/// Makes a frame's `real_dt` from its measured seconds: clamps, then snaps or smooths.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intake {
    max_frame_seconds: f64,
    max_frame: Span,
    snap_ms: f64,
    snap: Span,
    smoothing: Smoothing,
    refresh_hint_hz: f64,
    /// Boxed, so that a scheduler without smoothing stays small.
    smoother: Option<Box<Smoother>>,
    /// The part of the residue that earlier smoothing gave up, and that no frame is to make up.
    forgone: Span,
    stats: IntakeStats,
}

impl Intake {
    /// `scale` is what the result will be multiplied by before it goes to `accumulator`: 0 if it will not go there.
    #[inline(always)]
    pub(crate) fn clean(&mut self, given: Span, accumulator: &Accumulator, scale: f64) -> Span {
        if given == Span::ZERO {
            return Span::ZERO;
        }
        let (time, clamped) = (given.min(self.max_frame), given > self.max_frame);
        if clamped {
            self.stats.clamped += given - time;
        }
        if self.smoother.is_none() {
            self.snapped(time, accumulator.step())
        } else {
            self.smoothed(time, clamped, accumulator, scale)
        }
    }

    #[inline(never)]
    fn smoothed(&mut self, time: Span, clamped: bool, accumulator: &Accumulator, scale: f64) -> Span {
        let Some(smoother) = &mut self.smoother else { return time };
        if clamped {
            smoother.interrupt();
            return time;
        }
        let stepping = Stepping { step: accumulator.step(), pending: accumulator.pending(), scale };
        let real = smoother.smooth(time, stepping, self.smoothing == Smoothing::Display);
        self.stats.residue += time - real;
        self.stats.refresh_hz = smoother.refresh_hz();
        real
    }

    #[inline(always)]
    fn snapped(&mut self, time: Span, step: Span) -> Span {
        let total = time + self.stats.residue - self.forgone;
        let nearest = match (total + Span(step.0 >> 1)).whole(step) {
            0 | 1 => step,
            steps => step * steps,
        };
        let near = self.snap > Span::ZERO && (total - nearest).abs() <= self.snap;
        let real = if near { nearest } else { total.max(Span::ZERO) };
        self.stats.residue += time - real;
        real
    }

    /// Forgets the residue.
    pub(crate) fn reset(&mut self) {
        (self.stats.residue, self.forgone) = (Span::ZERO, Span::ZERO);
        self.smoother.iter_mut().for_each(|smoother| smoother.reset());
    }

    #[inline(always)]
    pub(crate) fn stats(&self) -> IntakeStats {
        self.stats
    }

    pub(crate) fn max_frame_seconds(&self) -> f64 {
        self.max_frame_seconds
    }

    pub(crate) fn max_frame(&self) -> Span {
        self.max_frame
    }

    pub(crate) fn set_max_frame_seconds(&mut self, seconds: f64) -> Result {
        self.max_frame_seconds = check_range("max_frame_seconds", seconds, 1e-6, EXACT_SECONDS)?;
        self.max_frame = Span::from_seconds(self.max_frame_seconds);
        Ok(())
    }

    pub(crate) fn snap_ms(&self) -> f64 {
        self.snap_ms
    }

    pub(crate) fn set_snap_ms(&mut self, ms: f64) -> Result {
        let ms = check_range("snap_ms", ms, 0.0, 1000.0)?;
        self.snap_ms = ms;
        self.snap = Span::from_seconds(ms / 1000.0);
        Ok(())
    }

    pub(crate) fn smoothing(&self) -> Smoothing {
        self.smoothing
    }

    pub(crate) fn set_smoothing(&mut self, smoothing: Smoothing) {
        self.smoothing = smoothing;
        if smoothing != Smoothing::Off {
            let lag = self.stats.residue - self.forgone;
            self.smoother.get_or_insert_with(|| Box::new(Smoother::new(self.refresh_hint_hz, lag)));
        } else if let Some(smoother) = self.smoother.take() {
            (self.forgone, self.stats.refresh_hz) = (self.stats.residue - smoother.lag(), 0.0);
        }
    }

    pub(crate) fn refresh_hint_hz(&self) -> f64 {
        self.refresh_hint_hz
    }

    /// 0 is no hint.
    pub(crate) fn set_refresh_hint_hz(&mut self, hz: f64) -> Result {
        let hz = check_range("refresh_hint_hz", hz, 0.0, 10_000.0)?;
        // A host may repeat its hint in every frame.
        if std::mem::replace(&mut self.refresh_hint_hz, hz) != hz {
            self.smoother.iter_mut().for_each(|smoother| smoother.hint(hz));
        }
        Ok(())
    }
}
