//! A scheduler on a made-up clock, with systems and queues that only take time.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use aura::{
    Deadline, DeferredQueue, FrameFlags, Id, Owned, Phase, QueueConfig, QueueStats, Result, Scheduler, SchedulerConfig,
    SystemConfig,
};

use crate::Random;

#[derive(Clone, Default)]
pub struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, nanoseconds: u64) {
        self.0.store(nanoseconds, Relaxed);
    }

    pub fn spend(&self, ms: f64) {
        self.0.fetch_add((ms * 1e6).round() as u64, Relaxed);
    }
}

/// Gives the milliseconds that each call takes.
pub trait Cost: FnMut() -> f64 + Send + 'static {}

impl<F: FnMut() -> f64 + Send + 'static> Cost for F {}

pub fn uniform(seed: u64, least: f64, most: f64) -> impl Cost {
    let mut random = Random(seed);
    move || random.between(least, most)
}

/// `usual`, but `odd` for the calls whose numbers, from 0, are in `calls`.
pub fn except(usual: f64, calls: std::ops::Range<u32>, odd: f64) -> impl Cost {
    let mut numbers = 0..;
    move || if calls.contains(&numbers.next().unwrap()) { odd } else { usual }
}

/// A queue that has this many units in every frame.
struct Units<C>(Clock, u64, C);

impl<C: Cost> DeferredQueue for Units<C> {
    fn pending(&mut self, _frame: u64) -> u64 {
        self.1
    }

    fn run(&mut self, deadline: &Deadline<'_>) -> Result<u64> {
        let last = (1..=self.1).find(|_| {
            self.0.spend(self.2());
            deadline.passed()
        });
        Ok(last.unwrap_or(self.1))
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// The share of frames that reached PRESENT after they were due.
    pub late: f64,
    /// The queues' share of the time that the systems left.
    pub used: f64,
}

pub struct Game {
    pub scheduler: Owned<Scheduler>,
    pub clock: Clock,
    frame_ms: f64,
}

impl Game {
    /// Its target and its budget are both `frame_ms`, and PRESENT blocks until a whole number of frames have passed.
    pub fn new(frame_ms: f64) -> Self {
        let game = Self::without_present(frame_ms);
        let (display, period) = (game.clock.clone(), (frame_ms * 1e6).round() as u64);
        game.system(Phase::Present, move || (display.now().next_multiple_of(period) - display.now()) as f64 / 1e6);
        game
    }

    pub fn without_present(frame_ms: f64) -> Self {
        let clock = Clock::default();
        let reader = clock.clone();
        let scheduler =
            Scheduler::new(SchedulerConfig::default().budget_ms(frame_ms).clock(move || reader.now())).unwrap();
        scheduler.budget().set_target_ms(frame_ms).unwrap();
        Self { scheduler, clock, frame_ms }
    }

    pub fn system(&self, phase: Phase, mut cost: impl Cost) {
        let clock = self.clock.clone();
        let run = move |_: &_| {
            clock.spend(cost());
            Ok(())
        };
        self.scheduler.add_system(SystemConfig::new(phase), run).unwrap();
    }

    pub fn endless_queue(&self, config: QueueConfig, cost: impl Cost) -> Id {
        self.queue(config, u64::MAX, cost)
    }

    pub fn queue(&self, config: QueueConfig, units: u64, cost: impl Cost) -> Id {
        self.scheduler.budget().register(config, Units(self.clock.clone(), units, cost)).unwrap()
    }

    pub fn stats(&self, queue: Id) -> QueueStats {
        self.scheduler.budget().queue_stats(queue).unwrap()
    }

    /// The units that a queue runs in each of the next frames.
    pub fn units(&self, queue: Id, frames: usize) -> Vec<u64> {
        let one_frame = |_| {
            let before = self.stats(queue).ran_units;
            self.play(1);
            self.stats(queue).ran_units - before
        };
        (0..frames).map(one_frame).collect()
    }

    pub fn play(&self, frames: u32) -> Outcome {
        let (mut late, mut queued, mut spare) = (0, 0.0, 0.0);
        for _ in 0..frames {
            self.scheduler.frame(self.frame_ms / 1000.0, FrameFlags::NONE).unwrap();
            let busy: f64 = self.scheduler.stats().phase_ms[..Phase::Present as usize].iter().sum();
            let spent = self.scheduler.budget().stats().unwrap().spent_ms;
            late += u32::from(busy > self.frame_ms + 1e-6);
            queued += spent;
            spare += self.frame_ms - (busy - spent);
        }
        Outcome { late: f64::from(late) / f64::from(frames), used: queued / spare }
    }
}
