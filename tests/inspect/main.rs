//! The profiler and replays.

mod callbacks;
#[path = "../support/counting.rs"]
mod counting;
mod files;
mod game;
mod memory;
mod profiler;
mod replay;
mod stepping;
mod writers;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use aura::{Failure, FrameFlags, Hitch, Id, Owned, Phase, ProfilerConfig, Scheduler, SchedulerConfig, SystemConfig};

const STEP: f64 = 1.0 / 60.0;

/// Collects what callbacks see.
struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T> Log<T> {
    fn new() -> Self {
        Self(Arc::default())
    }

    fn push(&self, item: T) {
        self.0.lock().unwrap().push(item);
    }

    fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone, Default)]
struct Clock {
    ns: Arc<AtomicU64>,
    reads: Arc<AtomicU64>,
}

impl Clock {
    fn spend(&self, ms: f64) {
        self.ns.fetch_add((ms * 1e6).round() as u64, Ordering::Relaxed);
    }

    fn config(&self) -> SchedulerConfig {
        let clock = self.clone();
        SchedulerConfig::default().clock(move || {
            clock.reads.fetch_add(1, Ordering::Relaxed);
            clock.ns.load(Ordering::Relaxed)
        })
    }
}

/// A scheduler whose clock moves only when told to.
struct Rig {
    scheduler: Owned<Scheduler>,
    clock: Clock,
    failures: Log<Failure>,
}

impl Rig {
    fn new() -> Self {
        let (clock, failures) = (Clock::default(), Log::new());
        let log = failures.clone();
        let scheduler = Scheduler::new(clock.config().on_error(move |failure| log.push(failure.clone()))).unwrap();
        Self { scheduler, clock, failures }
    }

    /// Adds a system that takes `ms(frame)`.
    fn system(&self, phase: Phase, name: &str, ms: impl Fn(u64) -> f64 + Send + 'static) -> Id {
        let clock = self.clock.clone();
        self.on(SystemConfig::new(phase).name(name), move |_, context| clock.spend(ms(context.frame)))
    }

    fn on(&self, config: SystemConfig, mut run: impl FnMut(&Scheduler, &aura::FrameContext) + Send + 'static) -> Id {
        let scheduler = self.scheduler.clone();
        let run = move |context: &aura::FrameContext| {
            run(&scheduler, context);
            Ok(())
        };
        self.scheduler.add_system(config, run).unwrap()
    }

    fn profile(&self, config: ProfilerConfig) -> Log<Hitch> {
        let hitches = Log::new();
        let log = hitches.clone();
        self.scheduler.start_profiler(config.on_hitch(move |hitch| log.push(hitch.clone()))).unwrap();
        hitches
    }

    fn frames(&self, count: u32) {
        (0..count).for_each(|_| self.scheduler.frame(STEP, FrameFlags::NONE).unwrap());
    }

    /// The trace's timed events.
    fn events(&self) -> Vec<serde_json::Value> {
        let trace: serde_json::Value = serde_json::from_str(&self.scheduler.trace().unwrap()).unwrap();
        trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X").cloned().collect()
    }
}

#[track_caller]
fn assert_fails<T>(result: aura::Result<T>, status: aura::Status, part: &str) {
    let Err(error) = result else { panic!("wanted {status}") };
    assert!(error.status() == status && error.message().contains(part), "{}: {error}", error.status());
}
