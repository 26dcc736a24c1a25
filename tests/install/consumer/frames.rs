//! A Rust user of the published crate.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use aura::{FrameFlags, Phase, Scheduler, SchedulerConfig, SystemConfig};

/// This would not compile if the crate had a global allocator too.
#[global_allocator]
static OWN: std::alloc::System = std::alloc::System;

fn main() -> aura::Result {
    let scheduler = Scheduler::new(SchedulerConfig::default())?;
    let ticks = Arc::new(AtomicU32::new(0));
    let counter = ticks.clone();
    scheduler.add_system(SystemConfig::new(Phase::Fixed), move |_| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(())
    })?;
    for _ in 0..30 {
        scheduler.frame(1.0 / 30.0, FrameFlags::default())?;
    }
    assert_eq!(ticks.load(Ordering::Relaxed), 60);
    Ok(())
}
