//! Paces the frames of `run`. Times are in nanoseconds.
//!
//! A sleep may end late by a fixed time, by a share of its length (macOS allows itself up to a quarter), or both. The
//! pacer learns the first as the time that it spins for, and the second as a share by which it shortens each sleep.

use std::time::Duration;

use super::Clock;

/// The longest single sleep, so that a slow loop still notices a stop.
const LONGEST_SLEEP: u64 = 20_000_000;
/// A long sleep wakes late, from a deep idle state, so it ends this early and a short one follows.
const APPROACH: u64 = 600_000;
const LEAST_SPIN: u64 = 20_000;
const MOST_SPIN: u64 = 6_000_000;
/// `Pacer::stretch` counts in these parts of a sleep. At its largest, a sleep is three quarters of the time left.
const PARTS: u64 = 1024;
const MOST_STRETCH: u64 = PARTS / 3;
const STRETCH_STEP: u64 = PARTS / 16;

/// The clock and the sleep that the pacer uses, which tests replace.
pub(crate) trait Sleeper {
    fn now(&mut self) -> u64;
    fn sleep(&mut self, nanoseconds: u64);
}

pub(crate) struct SystemSleeper;

impl Sleeper for SystemSleeper {
    fn now(&mut self) -> u64 {
        Clock::default().now()
    }

    fn sleep(&mut self, nanoseconds: u64) {
        std::thread::sleep(Duration::from_nanos(nanoseconds));
    }
}

/// Starts frames on a grid of absolute deadlines, so that errors do not add up. It sleeps, then spins.
pub(crate) struct Pacer<S> {
    sleeper: S,
    /// When the last frame was due.
    due: u64,
    /// How late a short sleep may wake on this machine. This much of each wait is spent spinning.
    spin: u64,
    /// How much longer than asked a sleep may take, in `PARTS` of its length.
    stretch: u64,
    /// A long sleep made the last frame late.
    overslept: bool,
}

impl<S: Sleeper> Pacer<S> {
    pub(crate) fn new(mut sleeper: S) -> Self {
        Self { due: sleeper.now(), sleeper, spin: 150_000, stretch: 0, overslept: false }
    }

    /// Waits for the next frame, or for one sleep's worth of that. True once the frame is due.
    pub(crate) fn wait(&mut self, period: u64) -> bool {
        let due = self.due.saturating_add(period);
        let mut now = self.sleeper.now();
        let left = due.saturating_sub(now);
        if left > self.spin + 2 * APPROACH {
            let is_late = self.sleep(left - self.spin - APPROACH) > due;
            // One late wake is usually another process having the core, and should not add sleeps to later frames.
            if is_late && (self.overslept || self.stretch > 0) {
                self.stretch = (self.stretch + STRETCH_STEP).min(MOST_STRETCH);
                self.adjust_spin(true);
            }
            self.overslept |= is_late;
            return false;
        }
        if left > self.spin {
            now = self.sleep(left - self.spin);
        }
        if left > 0 {
            self.adjust_spin(now > due);
            (self.stretch, self.overslept) = (self.stretch.saturating_sub(1), false);
        }
        while now < due {
            std::hint::spin_loop();
            now = self.sleeper.now();
        }
        // After a stall the grid starts anew; keeping it would run the missed frames in a burst.
        self.due = if now - due > period / 2 { now } else { due };
        true
    }

    /// Sleeps for at most about `time`, and returns when it woke.
    fn sleep(&mut self, time: u64) -> u64 {
        self.sleeper.sleep((time.saturating_mul(PARTS) / (PARTS + self.stretch)).min(LONGEST_SLEEP));
        self.sleeper.now()
    }

    /// Large steps up and small ones down settle where about one wake in sixty is late, by however much.
    fn adjust_spin(&mut self, was_late: bool) {
        let spin = if was_late { self.spin + self.spin / 8 } else { self.spin - self.spin / 512 };
        self.spin = spin.clamp(LEAST_SPIN, MOST_SPIN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: u64 = 16_666_667;

    #[derive(Default)]
    struct Fake {
        now: u64,
        slept: u64,
        sleeps: u64,
        oversleep: u64,
        /// A sleep takes this share longer, up to `most_leeway`.
        leeway: f64,
        most_leeway: u64,
    }

    impl Sleeper for Fake {
        fn now(&mut self) -> u64 {
            self.now += 1_000;
            self.now
        }

        fn sleep(&mut self, nanoseconds: u64) {
            let took = nanoseconds + self.oversleep + ((nanoseconds as f64 * self.leeway) as u64).min(self.most_leeway);
            (self.now, self.slept, self.sleeps) = (self.now + took, self.slept + took, self.sleeps + 1);
        }
    }

    fn next_frame(pacer: &mut Pacer<Fake>) -> u64 {
        while !pacer.wait(PERIOD) {}
        pacer.sleeper.now
    }

    #[test]
    fn frames_stay_on_the_grid_and_most_of_the_wait_is_sleep() {
        let mut pacer = Pacer::new(Fake { oversleep: 60_000, ..Fake::default() });
        let start = pacer.due;
        for frame in 1..=1000 {
            assert!(next_frame(&mut pacer) - (start + frame * PERIOD) < 10_000);
        }
        assert!(pacer.sleeper.slept > pacer.sleeper.now / 100 * 99);
        assert_eq!(pacer.sleeper.sleeps, 2000);
    }

    #[test]
    fn a_coarse_sleep_is_learned() {
        let mut pacer = Pacer::new(Fake { oversleep: 500_000, ..Fake::default() });
        let start = pacer.due;
        let late = (1..=300).filter(|frame| next_frame(&mut pacer) - (start + frame * PERIOD) > 10_000).count();
        assert!(late < 20, "{late}");
    }

    /// Plays frames that take up to half the period, and checks those after the first 100. Returns the share of the
    /// time that was spent spinning.
    #[track_caller]
    fn assert_learns(sleeper: Fake, period: u64) -> f64 {
        let (mut pacer, mut random) = (Pacer::new(sleeper), fastrand::Rng::with_seed(1));
        let (mut lateness, mut worked) = (Vec::new(), 0);
        for _ in 0..1100 {
            let (due, work) = (pacer.due + period, random.u64(..period / 2));
            (pacer.sleeper.now, worked) = (pacer.sleeper.now + work, worked + work);
            while !pacer.wait(period) {}
            lateness.push(pacer.sleeper.now - due);
        }
        let late = lateness[100..].iter().filter(|&&late| late > 10_000).count();
        let Fake { now, slept, oversleep, leeway, .. } = pacer.sleeper;
        assert!(late <= 30, "{late} late frames of {period} ns, with an oversleep of {oversleep} ns and {leeway}");
        (now - slept - worked) as f64 / now as f64
    }

    #[test]
    fn a_constant_oversleep_of_up_to_five_milliseconds_is_learned() {
        for period in [PERIOD / 4, PERIOD, 2 * PERIOD] {
            for oversleep in [800_000, 2_000_000, 5_000_000] {
                let spun = assert_learns(Fake { oversleep, ..Fake::default() }, period);
                assert!(spun < 1.2 * oversleep as f64 / period as f64, "{spun}");
            }
        }
    }

    #[test]
    fn an_oversleep_in_proportion_is_learned_without_spinning() {
        for period in [PERIOD / 2, PERIOD, 2 * PERIOD, 6 * PERIOD] {
            for (leeway, most_leeway) in [(0.125, 1_000_000), (0.25, 5_000_000)] {
                let spun = assert_learns(Fake { oversleep: 50_000, leeway, most_leeway, ..Fake::default() }, period);
                assert!(spun < 0.04, "{spun}");
            }
        }
    }

    #[test]
    fn one_late_wake_adds_no_sleeps_to_later_frames() {
        let mut pacer = Pacer::new(Fake { oversleep: 4_000_000, ..Fake::default() });
        next_frame(&mut pacer);
        (pacer.sleeper.oversleep, pacer.sleeper.sleeps) = (0, 0);
        (0..10).for_each(|_| _ = next_frame(&mut pacer));
        assert_eq!(pacer.sleeper.sleeps, 20);
    }

    #[test]
    fn a_stall_is_not_followed_by_a_burst() {
        let mut pacer = Pacer::new(Fake::default());
        pacer.sleeper.now += 10 * PERIOD;
        let stalled = next_frame(&mut pacer);
        assert!(next_frame(&mut pacer) - stalled >= PERIOD);
    }
}
