//! Follows a display's vsyncs through noisy timestamps, with an alpha-beta filter. Times are in seconds.
//!
//! Nothing here asks whether the errors look random, because real ones linger from frame to frame.

use super::nearest;
use super::search::{Fit, LEAST_PERIOD};
use crate::base::float::guarded;

/// A timestamp is a stray if it is further from every vsync than this share of the period, or than this many seconds.
const STRAY_SHARE: f64 = 0.35;
const STRAY_SECONDS: f64 = 0.005;
/// The rhythm is given up when this many of the last 64 timestamps were strays. Each restart of the phase takes two.
const MOST_STRAYS: u32 = 6;
/// It is also given up when the mean error is this share of the period, as with frames of one and a half periods.
const MOST_JITTER: f64 = 0.12;
/// Two rates that are within this share of each other belong to the same display.
const SAME_SHARE: f64 = 0.02;
/// The range of the filter's memory, in frames.
const LEAST_MEMORY: f64 = 24.0;
const MOST_MEMORY: f64 = 500.0;
/// The errors are averaged over about this many frames.
const AVERAGED_FRAMES: f64 = 32.0;
/// The errors lean one way when their mean is this share of their mean size. The memory then shrinks by `SHRINK`.
const LEAN_SHARE: f64 = 0.7;
const SHRINK: f64 = 0.95;
/// Frames that use only every second (or Nth) vsync for this long are taken for a slower display. A game that was
/// already taking several vsyncs a frame when the grid was found gets longer.
const PATIENCE: f64 = 1.0;
const LONG_PATIENCE: f64 = 15.0;

/// Until a grid is `Measured`, the search goes on beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Trust {
    /// It rests on the host's hint alone.
    Hinted,
    /// Its phase has moved, which may be a stall or another display.
    Restarted,
    #[default]
    Measured,
}

/// An estimate of when the display's vsyncs fall.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) period: f64,
    pub(super) trust: Trust,
    /// How long after its vsync the last timestamp came.
    pub(super) offset: f64,
    /// The mean size of the timestamps' errors.
    pub(super) jitter: f64,
    mean_error: f64,
    /// The filter weighs each timestamp as a line through this many would.
    memory: f64,
    /// The timestamps that the phase rests on, which are few after a restart.
    phase_samples: f64,
    /// A bit for each recent timestamp, the latest lowest, which is set for a stray.
    strays: u64,
    /// For the last `stride_seconds`, every frame has taken a multiple of `stride` vsyncs.
    stride: u64,
    stride_seconds: f64,
    patience: f64,
}

impl Grid {
    pub(super) fn hinted(period: f64) -> Self {
        let trust = Trust::Hinted;
        Self { period, trust, memory: LEAST_MEMORY, phase_samples: 1.0, patience: PATIENCE, ..Self::default() }
    }

    pub(super) fn fitted(fit: &Fit) -> Self {
        Self {
            period: fit.period,
            offset: fit.offset,
            jitter: fit.spread / 4.0,
            memory: fit.frames as f64,
            phase_samples: fit.frames as f64,
            patience: if fit.several_vsyncs { LONG_PATIENCE } else { PATIENCE },
            ..Self::default()
        }
    }

    pub(super) fn has_rate(&self, hz: f64) -> bool {
        (guarded(self.period) * hz - 1.0).abs() <= SAME_SHARE
    }

    /// Roughly how far off `period` may be.
    pub(super) fn period_error(&self) -> f64 {
        4.0 * self.jitter / (self.memory * self.memory.sqrt())
    }

    pub(super) fn is_lost(&self) -> bool {
        self.strays.count_ones() >= MOST_STRAYS || self.jitter > MOST_JITTER * self.period
    }

    /// Keeps the period, and takes the last timestamp for a vsync.
    pub(super) fn restart_phase(&mut self) {
        (self.offset, self.mean_error, self.phase_samples) = (0.0, 0.0, 1.0);
    }

    /// Takes a frame's time. Returns the vsyncs since the last timestamp on the grid, or `None` for a stray.
    pub(super) fn follow(&mut self, seconds: f64) -> Option<f64> {
        self.offset += seconds;
        let vsyncs = nearest(self.offset / self.period);
        let error = self.offset - vsyncs * self.period;
        let is_stray = vsyncs < 1.0 || error.abs() > (STRAY_SHARE * self.period).min(STRAY_SECONDS);
        self.strays = self.strays << 1 | u64::from(is_stray);
        if is_stray {
            // One stray leaves the grid where it was. Two in a row mean that it has moved.
            if self.strays & 2 != 0 {
                self.restart_phase();
                self.trust = if self.trust == Trust::Hinted { Trust::Hinted } else { Trust::Restarted };
            }
            return None;
        }

        self.mean_error += (error - self.mean_error) / AVERAGED_FRAMES;
        self.jitter += (error.abs() - self.jitter) / AVERAGED_FRAMES;
        let leans = self.mean_error.abs() > LEAN_SHARE * self.jitter;
        self.memory = if leans { self.memory * SHRINK } else { self.memory + 1.0 }.clamp(LEAST_MEMORY, MOST_MEMORY);
        self.phase_samples += 1.0;

        self.offset = error - error / (self.memory / 4.0).min(self.phase_samples);
        let correction = 6.0 * error / (self.memory * self.memory * guarded(vsyncs));
        self.period = (self.period + correction).max(LEAST_PERIOD);
        Some(vsyncs)
    }

    /// Notices a move to a display whose rate is a whole fraction of this one's, on which no timestamp is a stray.
    pub(super) fn drop_unused_vsyncs(&mut self, vsyncs: f64) {
        self.stride = greatest_common_divisor(self.stride, vsyncs as u64);
        self.stride_seconds += (vsyncs * self.period).min(PATIENCE / 16.0);
        let is_slower = self.stride > 1 && self.stride_seconds > self.patience;
        if is_slower {
            (self.period, self.memory) = (self.period * self.stride as f64, LEAST_MEMORY);
        }
        if is_slower || self.stride == 1 {
            (self.stride, self.stride_seconds) = (0, 0.0);
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { greatest_common_divisor(b % a, a) }
}
