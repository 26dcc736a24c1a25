//! The scheduler through its Rust API: properties, scale, memory and threads.

mod batches;
mod callbacks;
mod commands;
#[path = "../support/counting.rs"]
mod counting;
mod following;
mod game;
mod groups;
mod memory;
mod order;
mod peers;
mod rig;
mod rollback;
mod rollback_state;
mod sync_test;
mod threads;
mod ticks;
mod time;
mod timers;
mod together;
mod workers;

use std::sync::Arc;

use aura::{FrameFlags, Owned, Scheduler, SchedulerConfig};
use parking_lot::Mutex;
use proptest::test_runner::{Config, RngSeed};

const STEP: f64 = 1.0 / 60.0;

type Shared<T> = Arc<Mutex<T>>;

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn scheduler() -> Owned<Scheduler> {
    Scheduler::new(SchedulerConfig::default().clock(|| 0)).unwrap()
}

fn frame(scheduler: &Scheduler) {
    scheduler.frame(STEP, FrameFlags::NONE).unwrap();
}
