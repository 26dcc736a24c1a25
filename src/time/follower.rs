//! Keeps the ticks in step with another clock, given noisy samples of how far ahead of it they are.

use std::collections::VecDeque;

use super::Span;
use crate::base::float::{self, guarded};

const SECOND: i128 = 1_000_000_000_000_000_000;
/// The lead is the mean of this many samples.
const SAMPLES: usize = 30;
/// A sample this much older than the newest is forgotten, so that rare samples do not hide a drift.
const OLDEST_SAMPLE: Span = Span(10 * SECOND);
/// The rate is set so that it would make up the whole lead in this many seconds.
const TIME_CONSTANT: f64 = 1.0;
/// A lead of fewer ticks than this is left alone.
const DEAD_BAND: f64 = 0.1;
/// The most that the rate differs from 1.
const MOST_SLEW: f64 = 0.03;
/// A lead of more ticks than this is made up by catching up or holding still.
const JUMP_TICKS: f64 = 15.0;
/// Samples that were taken before a jump ended are still on their way for about this long.
const SETTLING: Span = Span(SECOND / 2);

/// How a scheduler follows another clock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowStatus {
    /// Whether a lead has been reported since following last stopped.
    pub following: bool,
    /// How many ticks ahead this side is thought to be now. It is negative if behind, and 0 with no samples.
    pub lead_ticks: f64,
    /// What the rate of the ticks is multiplied by, from 0.97 to 1.03. Under host ticks, the host applies it.
    pub rate: f64,
    /// The time of the steps that are still to be caught up.
    pub owed_seconds: f64,
    /// How much longer the ticks hold still.
    pub hold_seconds: f64,
}

impl Default for FollowStatus {
    fn default() -> Self {
        Self { following: false, lead_ticks: 0.0, rate: 1.0, owed_seconds: 0.0, hold_seconds: 0.0 }
    }
}

/// Each `now` is the sum of the frames' time.
pub(crate) struct Follower {
    /// When each sample came, and its value less `gained` at that time. Adding today's `gained` then gives what the
    /// sample would say now. Without that, samples that come slowly would make the correction overshoot.
    samples: VecDeque<(Span, f64)>,
    mean: f64,
    /// The ticks that the changed rate has gained so far, or lost if it is negative.
    gained: f64,
    hold: Span,
    ignores_until: Span,
}

impl Follower {
    /// The most time that stays owed, and the longest hold. A larger error takes several turns.
    pub(crate) const LONGEST_JUMP: Span = Span(2 * SECOND);

    pub(crate) fn new(now: Span) -> Self {
        Self { samples: VecDeque::with_capacity(SAMPLES), mean: 0.0, gained: 0.0, hold: Span::ZERO, ignores_until: now }
    }

    /// `ticks_ahead` must have been checked against a range.
    pub(crate) fn report(&mut self, ticks_ahead: f64, now: Span) {
        if now < self.ignores_until {
            return;
        }
        while self.samples.len() == SAMPLES || self.samples.front().is_some_and(|&(at, _)| now - at > OLDEST_SAMPLE) {
            self.samples.pop_front();
        }
        self.samples.push_back((now, ticks_ahead - self.gained));
        self.mean = self.samples.iter().map(|&(_, lead)| lead).sum::<f64>() / guarded(self.samples.len() as f64);
    }

    /// The ticks have moved by more than the rate accounts for, so the samples so far no longer hold.
    pub(crate) fn forget_samples(&mut self, now: Span) {
        self.samples.clear();
        (self.mean, self.gained, self.ignores_until) = (0.0, 0.0, now + SETTLING);
    }

    /// As `forget_samples`, and ends a hold.
    pub(crate) fn reset(&mut self, now: Span) {
        self.forget_samples(now);
        self.hold = Span::ZERO;
    }

    fn lead(&self) -> f64 {
        self.mean + self.gained
    }

    fn slew(&self, fixed_dt: f64) -> f64 {
        let lead = self.lead();
        if lead.abs() <= DEAD_BAND { 0.0 } else { (-lead * fixed_dt / TIME_CONSTANT).clamp(-MOST_SLEW, MOST_SLEW) }
    }

    /// What `time` becomes at the present rate.
    pub(crate) fn slewed(&mut self, time: Span, fixed_dt: f64) -> Span {
        // A very long frame must not take the lead past 0.
        let most = self.lead().abs() * fixed_dt;
        let extra = float::clamp(time.seconds() * self.slew(fixed_dt), -most, most);
        self.gained += extra / fixed_dt;
        time + Span::from_seconds(extra)
    }

    /// The time that the accumulator gets for a frame's `time`: more in a catch-up, and none in a hold.
    pub(crate) fn steer(&mut self, mut time: Span, fixed_dt: f64, now: Span) -> Span {
        let lead = self.lead();
        if lead.abs() > JUMP_TICKS {
            let jump = Span::from_seconds(lead.abs() * fixed_dt).min(Self::LONGEST_JUMP);
            *(if lead > 0.0 { &mut self.hold } else { &mut time }) += jump;
            self.forget_samples(now);
        }
        if self.hold > Span::ZERO {
            let held = self.hold.min(time);
            self.hold -= held;
            time -= held;
            self.forget_samples(now);
        }
        self.slewed(time, fixed_dt)
    }

    pub(crate) fn status(&self, fixed_dt: f64, owed: Span) -> FollowStatus {
        FollowStatus {
            following: true,
            lead_ticks: self.lead(),
            rate: 1.0 + self.slew(fixed_dt),
            owed_seconds: owed.seconds(),
            hold_seconds: self.hold.seconds(),
        }
    }
}
