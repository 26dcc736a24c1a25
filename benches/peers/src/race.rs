//! Times several pieces of work in turns, so that other load on the machine hits them alike.

use std::time::{Duration, Instant};

/// Does some work a given number of times, checks it, and returns how long the work alone took.
pub type Work = Box<dyn FnMut(u64) -> Duration>;

/// A round short enough to fall between interruptions, for work that costs the same every time.
pub const SHORT_ROUND: Duration = Duration::from_micros(200);

/// A virtual machine can run at two thirds of its speed for seconds on end. Short turns in a long race give every entrant
/// a share of the quick spells.
const TURN: Duration = Duration::from_millis(2);
/// Work that takes this long just once gets two rounds in all, to keep the whole run short.
const SLOW: Duration = Duration::from_millis(500);
const LEAST_TURNS: u32 = 3;
const LEAST_TIME: Duration = Duration::from_secs(3);

pub fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) }, 0);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The lesser of wall and processor time. The wall clock is the finer, but a long round on a busy machine always
/// includes other programs' turns. None of the work blocks.
pub fn timed(work: impl FnOnce()) -> Duration {
    let cpu = cpu_time();
    let start = Instant::now();
    work();
    start.elapsed().min(cpu_time() - cpu)
}

struct Lane {
    work: Work,
    repeats: u64,
    best: f64,
    turns_left: u32,
}

impl Lane {
    /// The first rounds find how many repeats fill one, and count only for slow work.
    fn new(mut work: Work, round: Duration) -> Self {
        let first = work(1);
        if first > SLOW {
            return Self { work, repeats: 1, best: first.as_nanos() as f64, turns_left: 1 };
        }
        let mut repeats = 1;
        // Asked twice, since one interruption would make a round look full.
        while (0..2).any(|_| work(repeats) < round) {
            repeats *= 2;
        }
        Self { work, repeats, best: f64::INFINITY, turns_left: u32::MAX }
    }

    fn take_turn(&mut self) {
        let Some(left) = self.turns_left.checked_sub(1) else { return };
        self.turns_left = left;
        let start = Instant::now();
        while start.elapsed() < TURN {
            self.best = self.best.min((self.work)(self.repeats).as_nanos() as f64 / self.repeats as f64);
        }
    }
}

/// The nanoseconds of one repeat in each entrant's best round. A round lasts `round` or longer.
pub fn race<const N: usize>(round: Duration, entrants: [Option<Work>; N]) -> [Option<f64>; N] {
    let mut lanes = entrants.map(|work| Some(Lane::new(work?, round)));
    let (start, mut turns) = (Instant::now(), 0);
    while turns < LEAST_TURNS || start.elapsed() < LEAST_TIME {
        lanes.iter_mut().flatten().for_each(Lane::take_turn);
        turns += 1;
    }
    lanes.map(|lane| Some(lane?.best))
}
