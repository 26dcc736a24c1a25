//! Measures a link: its round trip, its loss, and how far apart the two sides' ticks are.

use super::packet::{Echo, Header, PER_TICK};
use crate::base::float::{self, guarded};

/// A packet that this many later ones have overtaken counts as lost, and is ignored.
const REORDER_PACKETS: u64 = 64;
/// The loss is a mean over about this many packets, and the others over about this many samples.
const LOSS_PACKETS: u32 = 256;
const SAMPLES: u32 = 16;
/// The position is not carried forward from a frame for longer than this many seconds.
const LONGEST_FRAME: f64 = 0.1;

/// Where the ticks stood at a frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment {
    /// The scheduler's clock, in nanoseconds.
    pub(crate) now: u64,
    pub(crate) tick: u64,
    pub(crate) alpha: f64,
    /// 0 while the ticks stand still.
    pub(crate) ticks_per_second: f64,
    pub(crate) frame_seconds: f64,
}

impl Moment {
    /// How far the ticks have got from `start` at `now`.
    pub(super) fn position(&self, start: u64, now: u64) -> f64 {
        let elapsed = (now.saturating_sub(self.now) as f64 / 1e9).min(LONGEST_FRAME);
        self.tick.saturating_sub(start) as f64 + self.alpha + elapsed * self.ticks_per_second
    }

    /// The position when a packet that is received `now` really came. A host looks for packets once a frame, so that
    /// was half a frame ago on average. Without this, a peer with a lower frame rate would seem to be ahead.
    pub(super) fn position_at_arrival(&self, start: u64, now: u64) -> f64 {
        self.position(start, now) - self.frame_seconds.min(LONGEST_FRAME) / 2.0 * self.ticks_per_second
    }
}

/// The mean of the first samples, and then a moving average.
#[derive(Clone, Copy, Default)]
struct Average {
    value: f64,
    count: u32,
}

impl Average {
    fn add(&mut self, sample: f64, most: u32) {
        self.count = (self.count + 1).min(most);
        self.value += (sample - self.value) / guarded(f64::from(self.count));
    }
}

#[derive(Default)]
pub(super) struct Meter {
    /// The highest packet number so far, and a bit for it and each of the 63 before it that has come.
    newest: u64,
    seen: u64,
    /// The number of the first packet that came.
    first: u64,
    /// The newest packet's `time_ms`, and the clock when it came.
    stamp: (u16, u64),
    loss: Average,
    round_trip_ms: Average,
    jitter_ms: Average,
    /// How far this side's position is beyond that in the peer's packets: the lead, plus the time that they take.
    advantage: f64,
    advantage_this_frame: Average,
    /// The same as the peer measures it.
    their_advantage: Option<f64>,
    lead: Average,
}

pub(super) fn time_ms(now: u64) -> u16 {
    (now / 1_000_000) as u16
}

impl Meter {
    /// Whether a packet is neither a repeat nor too old.
    pub(super) fn is_new(&self, number: u64) -> bool {
        number > self.newest
            || (self.newest - number < REORDER_PACKETS && (self.seen >> (self.newest - number)) & 1 == 0)
    }

    /// Takes in a new packet. `position` is this side's when it came, counted from the peer's start.
    pub(super) fn record(&mut self, header: &Header, position: f64, now: u64) {
        self.advantage_this_frame.add(position - header.position as f64 / PER_TICK as f64, LOSS_PACKETS);
        self.advantage = self.advantage_this_frame.value;
        if let Some(echo) = header.echo {
            // Both clocks are rounded to milliseconds, so on a fast link this can be just below 0.
            let round_trip = f64::from((time_ms(now).wrapping_sub(echo.time_ms) as i16).max(0));
            self.round_trip_ms.add(round_trip, SAMPLES);
            self.jitter_ms.add((round_trip - self.round_trip_ms.value).abs(), SAMPLES);
        }
        if header.number > self.newest {
            self.move_on_to(header.number);
            self.stamp = (header.time_ms, now);
            self.their_advantage = header.echo.map(|echo| echo.advantage as f64 / PER_TICK as f64);
        }
        self.seen |= 1 << (self.newest - header.number);
    }

    fn move_on_to(&mut self, number: u64) {
        // What was sent before this side listened was not lost on the way.
        if self.newest == 0 {
            (self.first, self.seen) = (number, u64::MAX);
        } else {
            for step in 0..(number - self.newest).min(LOSS_PACKETS.into()) {
                if self.newest - self.first + step >= REORDER_PACKETS - 1 {
                    self.loss.add(if self.seen >> 63 == 0 { 1.0 } else { 0.0 }, LOSS_PACKETS);
                }
                self.seen <<= 1;
            }
        }
        self.newest = number;
    }

    pub(super) fn echo(&self, now: u64) -> Option<Echo> {
        let (stamp, came) = self.stamp;
        (self.newest > 0).then(|| Echo {
            time_ms: stamp.wrapping_add(time_ms(now.saturating_sub(came))),
            advantage: float::to_i64(self.advantage * PER_TICK as f64),
        })
    }

    /// A sample of this side's lead, if packets have come since the last. The time that packets take is in both
    /// sides' advantage, so it cancels. The sample is kept within `least..=most`.
    pub(super) fn take_lead(&mut self, (least, most): (f64, f64)) -> Option<f64> {
        let has_news = std::mem::take(&mut self.advantage_this_frame).count > 0;
        let lead = ((self.advantage - self.their_advantage.filter(|_| has_news)?) / 2.0).max(least).min(most);
        self.lead.add(lead, SAMPLES);
        Some(lead)
    }

    pub(super) fn lead(&self) -> f64 {
        self.lead.value
    }

    pub(super) fn loss(&self) -> f64 {
        self.loss.value
    }

    pub(super) fn round_trip_ms(&self) -> f64 {
        self.round_trip_ms.value
    }

    /// The ticks within which most packets arrive.
    pub(super) fn one_way_ticks(&self, fixed_dt: f64) -> u32 {
        let seconds = (self.round_trip_ms.value / 2.0 + self.jitter_ms.value) / 1e3;
        float::to_u64((seconds / fixed_dt).ceil()).try_into().unwrap_or(u32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loss_counts_no_packet_from_before_the_first() {
        let mut meter = Meter::default();
        for number in (500..600).step_by(3) {
            let header = Header {
                hello: None,
                number,
                time_ms: 0,
                position: 0,
                echo: None,
                check: None,
                acknowledged: 0,
                offset: 0,
            };
            meter.record(&header, 0.0, 0);
        }
        assert!((meter.loss() - 2.0 / 3.0).abs() < 0.02, "{}", meter.loss());
    }
}
