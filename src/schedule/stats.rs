use std::sync::atomic::{AtomicU64, Ordering, fence};

use crate::base::Phase;
use crate::time::{Span, milliseconds};

/// Where a scheduler's time stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SchedulerStats {
    /// How many frames have begun.
    pub frame: u64,
    /// The index of the next step.
    pub tick: u64,
    /// The steps that the last whole frame ran.
    pub substeps_last_frame: u32,
    /// How far time has got towards the next step, in [0, 1).
    pub alpha: f64,
    /// All the time lost to `max_substeps`.
    pub dropped_seconds: f64,
    /// All the time lost to `max_frame_seconds`.
    pub clamped_seconds: f64,
    /// The time that has not become steps yet. A step may run up to a microsecond early, which makes this slightly
    /// negative.
    pub pending_seconds: f64,
    /// The time that the snap or smoothing has taken from earlier frames, and has not yet given to later ones.
    pub drift_seconds: f64,
    /// The display's rate as smoothing estimates it, or 0.
    pub refresh_hz: f64,
    /// What each phase took in the last whole frame, with its queues, tasks and timers. Index it with `phase as usize`.
    pub phase_ms: [f64; Phase::COUNT],
    /// All the time of frames that ran under `NO_SIMULATE`.
    pub unsimulated_seconds: f64,
}

const WORDS: usize = 15 + Phase::COUNT;

/// The stats as a frame keeps them. Converting is left to whoever reads.
pub(super) struct Snapshot<'a> {
    /// The frame, the tick and the last frame's substeps.
    pub(super) counts: [u64; 3],
    /// Alpha and the refresh rate.
    pub(super) ratios: [f64; 2],
    /// Dropped, clamped, pending, drift and unsimulated.
    pub(super) spans: [Span; 5],
    pub(super) phase_ns: &'a [u64; Phase::COUNT],
}

/// Carries a snapshot to other threads. It is a sequence lock, so the frame never waits and takes no locked
/// instruction; a reader that overlaps a write tries again.
#[derive(Default)]
pub(super) struct Published {
    /// Odd during a write.
    version: AtomicU64,
    words: [AtomicU64; WORDS],
}

impl Published {
    /// One thread at a time may write.
    #[inline(always)]
    pub(super) fn write(&self, snapshot: &Snapshot<'_>) {
        let version = self.version.load(Ordering::Relaxed);
        self.version.store(version + 1, Ordering::Relaxed);
        fence(Ordering::Release);
        let store = |index: usize, word: u64| self.words[index].store(word, Ordering::Relaxed);
        (0..3).for_each(|at| store(at, snapshot.counts[at]));
        (0..2).for_each(|at| store(3 + at, snapshot.ratios[at].to_bits()));
        (0..10).for_each(|at| store(5 + at, (snapshot.spans[at / 2].0 >> (at % 2 * 64)) as u64));
        (0..Phase::COUNT).for_each(|at| store(15 + at, snapshot.phase_ns[at]));
        self.version.store(version + 2, Ordering::Release);
    }

    pub(super) fn read(&self) -> SchedulerStats {
        let words = loop {
            let version = self.version.load(Ordering::Acquire);
            let words = self.words.each_ref().map(|word| word.load(Ordering::Relaxed));
            fence(Ordering::Acquire);
            if version % 2 == 0 && self.version.load(Ordering::Relaxed) == version {
                break words;
            }
            std::thread::yield_now();
        };
        let [frame, tick, substeps, alpha, refresh_hz, rest @ ..] = words;
        let span = |index: usize| Span(i128::from(rest[2 * index + 1] as i64) << 64 | i128::from(rest[2 * index]));
        let snapshot = Snapshot {
            counts: [frame, tick, substeps],
            ratios: [alpha, refresh_hz].map(f64::from_bits),
            spans: std::array::from_fn(span),
            phase_ns: words.last_chunk().expect("the phases come last"),
        };
        snapshot.stats()
    }
}

impl Snapshot<'_> {
    pub(super) fn stats(&self) -> SchedulerStats {
        let ([frame, tick, substeps], [alpha, refresh_hz]) = (self.counts, self.ratios);
        let [dropped_seconds, clamped_seconds, pending_seconds, drift_seconds, unsimulated_seconds] =
            self.spans.map(Span::seconds);
        SchedulerStats {
            frame,
            tick,
            substeps_last_frame: substeps as u32,
            alpha,
            dropped_seconds,
            clamped_seconds,
            pending_seconds,
            drift_seconds,
            refresh_hz,
            phase_ms: self.phase_ns.map(milliseconds),
            unsimulated_seconds,
        }
    }
}
