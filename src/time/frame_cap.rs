//! The frame cap of `pump`. Times are in nanoseconds.

use crate::base::float;

/// A display whose rate is this close to the cap runs every call, since a skip now and then would be a visible hitch.
const ABOUT_THE_SAME: f64 = 0.97;
/// If the cap's period is within `NEAR_WHOLE` of a whole number of the display's, frames keep to that many calls until
/// they are `HOLD` further from their turn. Otherwise jitter would change the number back and forth. Both are in the
/// display's periods.
const NEAR_WHOLE: f64 = 0.1;
const HOLD: f64 = 0.35;
/// The calls that the mean interval is taken over.
const MOST_SAMPLES: f64 = 24.0;
/// When the display's period has not been seen for this many frames, one frame is left empty to measure it. That is
/// done sooner after a callback that came at an unexpected time.
const PROBE_EVERY: u32 = 64;
const PROBE_SOON: u32 = 8;
/// Deferred work ends this much before a callback that the game needs, as a share of the display's period. Within this
/// range, it is the time that the host's target leaves free in a capped frame.
const LEAST_HEADROOM: f64 = 0.03;
const MOST_HEADROOM: f64 = 0.25;

/// Picks which of a display's callbacks run a frame, and how much time each of those gets.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameCap {
    last_call: Option<u64>,
    /// The time since the last frame that ran.
    unspent: u64,
    /// The callbacks since then.
    calls: f64,
    /// The cap's period, or 0 if there is no cap.
    period: f64,
    /// How far the next frame's turn has come. It is negative after a frame that ran early.
    credit: f64,
    /// The mean time between callbacks, over about `samples` of them.
    interval: f64,
    samples: f64,
    display: DisplayPeriod,
    /// The callback that the last frame's deferred work was to end before, counted from that frame; or 0.
    awaited: f64,
}

/// The display's period. Deferred work hides it, because a display does not call while a frame is running, so it is
/// taken only from the intervals in which none was allowed.
#[derive(Clone, Debug, Default)]
struct DisplayPeriod {
    /// The latest intervals, the newest first.
    intervals: [u64; 5],
    /// Their median when the last frame began, or 0 if there are none.
    median: u64,
    frames_unseen: u32,
    in_doubt: bool,
}

impl DisplayPeriod {
    fn add(&mut self, interval: u64) {
        self.intervals.rotate_right(1);
        self.intervals[0] = interval;
        (self.frames_unseen, self.in_doubt) = (0, false);
    }

    fn begin_frame(&mut self) {
        let mut sorted = self.intervals;
        sorted.sort_unstable();
        let missing = sorted.partition_point(|&interval| interval == 0);
        self.median = sorted[(missing + sorted.len() - 1) / 2];
        self.frames_unseen = self.frames_unseen.saturating_add(1);
    }

    fn needs_probe(&self) -> bool {
        self.median == 0 || self.frames_unseen >= if self.in_doubt { PROBE_SOON } else { PROBE_EVERY }
    }

    /// Never 0, so that it is safe to divide by.
    fn get(&self) -> f64 {
        self.median.max(1) as f64
    }
}

impl FrameCap {
    /// Whether the next call is the first, which takes no time.
    pub(crate) fn is_fresh(&self) -> bool {
        self.last_call.is_none()
    }

    /// Takes a callback's timestamp. Returns the frame's time, or `None` to skip this call. A `period` of 0 is no cap.
    pub(crate) fn on_callback(&mut self, now: u64, period: f64) -> Option<u64> {
        self.period = period;
        let awaited = std::mem::take(&mut self.awaited);
        let Some(last) = self.last_call.replace(now) else { return Some(0) };
        let elapsed = now.saturating_sub(last);
        self.unspent = self.unspent.saturating_add(elapsed);
        (period == 0.0 || self.is_due(elapsed, awaited)).then(|| std::mem::take(&mut self.unspent))
    }

    /// How long the frame that is starting may take, if deferred work is to fill it up to `target`.
    ///
    /// Capped frames are short and long by turns, and a short one must end before the callback that the next frame
    /// needs. 0 asks for a frame with as little deferred work as can be, to measure the display.
    pub(crate) fn frame_length(&mut self, target: u64) -> u64 {
        if self.period == 0.0 {
            return target;
        }
        self.display.begin_frame();
        if self.display.needs_probe() {
            return 0;
        }
        let display = self.display.get();
        let earliest = (((self.period - self.credit) / display).floor() - 1.0).max(1.0);
        let mut candidates = [earliest, earliest + 1.0, earliest + 2.0].into_iter();
        let calls = candidates.find(|&calls| self.credit + calls * display >= self.threshold(calls, display));
        self.awaited = calls.unwrap_or(earliest + 3.0);
        let headroom = (self.period - target as f64).clamp(LEAST_HEADROOM * display, MOST_HEADROOM * display);
        target.min(float::to_u64(self.awaited * display - headroom))
    }

    fn is_due(&mut self, elapsed: u64, awaited: f64) -> bool {
        let period = self.period.max(1.0);
        // Count the callbacks that deferred work kept the display from making.
        let calls = if awaited > 0.0 {
            let periods = elapsed as f64 / self.display.get();
            self.display.in_doubt |= periods > awaited + 0.5 || (periods - periods.round()).abs() > 0.15;
            periods.round().min(awaited).max(1.0)
        } else {
            self.display.add(elapsed);
            1.0
        };
        let sample = (elapsed as f64 / calls).min(2.0 * period);
        self.samples = (self.samples + 1.0).min(MOST_SAMPLES);
        self.interval += (sample - self.interval) / self.samples;
        let interval = self.interval.clamp(1.0, period);
        self.credit += elapsed as f64;
        self.calls += calls;
        if self.credit < self.threshold(self.calls, interval) {
            return false;
        }
        self.calls = 0.0;
        let owed = if interval >= ABOUT_THE_SAME * period { 0.0 } else { -period };
        self.credit = (self.credit - period).clamp(owed, interval);
        true
    }

    /// The credit at which the callback that is `calls` after the last frame runs the next one. As a rule, that is
    /// the callback nearest to the frame's turn.
    fn threshold(&self, calls: f64, interval: f64) -> f64 {
        let ratio = self.period / interval;
        let usual = ratio.round();
        let hold = if usual >= 2.0 && (ratio - usual).abs() < NEAR_WHOLE { HOLD } else { 0.0 };
        self.period - interval * if calls < usual { 0.5 - hold } else { 0.5 + hold }
    }
}
