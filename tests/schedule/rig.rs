//! A scheduler whose callbacks write words into a log.

use std::ops::Deref;

use aura::{
    FrameContext, FrameFlags, GroupConfig, Id, Owned, Phase, Scheduler, SchedulerConfig, Status, SystemConfig,
    TimerConfig,
};

use crate::Shared;

/// What a callback is given: the scheduler and the log.
#[derive(Clone)]
pub struct Host {
    scheduler: Scheduler,
    log: Shared<Vec<String>>,
}

/// Its step is 10 ms, and it does not snap. A failure is logged as "!" and its source.
pub struct Rig {
    _owner: Owned<Scheduler>,
    host: Host,
}

impl Rig {
    pub fn new() -> Self {
        Self::with_clock(|| 0)
    }

    pub fn with_clock(clock: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        let log = Shared::<Vec<String>>::default();
        let failures = log.clone();
        let config = SchedulerConfig::default().clock(clock).fixed_dt(0.01).snap_ms(0.0);
        let owner = Scheduler::new(config.on_error(move |it| failures.lock().push(format!("!{}", it.source)))).unwrap();
        Self { host: Host { scheduler: owner.clone(), log }, _owner: owner }
    }
}

impl Deref for Rig {
    type Target = Host;

    fn deref(&self) -> &Host {
        &self.host
    }
}

impl Deref for Host {
    type Target = Scheduler;

    fn deref(&self) -> &Scheduler {
        &self.scheduler
    }
}

impl Host {
    pub fn note(&self, word: impl ToString) {
        self.log.lock().push(word.to_string());
    }

    /// The words since the last call.
    pub fn words(&self) -> String {
        std::mem::take(&mut *self.log.lock()).join(" ")
    }

    /// Runs a frame of `ms`, and returns the words.
    pub fn play(&self, ms: u32) -> String {
        self.frame(f64::from(ms) / 1000.0, FrameFlags::NONE).unwrap();
        self.words()
    }

    /// Runs this many frames of one step each.
    pub fn play_steps(&self, count: u32) -> String {
        (0..count).for_each(|_| self.frame(0.01, FrameFlags::NONE).unwrap());
        self.words()
    }

    pub fn group(&self, config: GroupConfig) -> Id {
        self.add_group(config).unwrap()
    }

    pub fn callback<F: FnMut(&Host, &FrameContext) + Send + 'static>(
        &self,
        mut run: F,
    ) -> impl FnMut(&FrameContext) -> aura::Result + Send + use<F> {
        let host = self.clone();
        move |context| {
            run(&host, context);
            Ok(())
        }
    }

    pub fn on(&self, config: SystemConfig, run: impl FnMut(&Host, &FrameContext) + Send + 'static) -> Id {
        self.add_system(config, self.callback(run)).unwrap()
    }

    /// Adds a FIXED system that acts in one tick.
    pub fn at_tick(&self, tick: u64, mut act: impl FnMut(&Host) + Send + 'static) -> Id {
        self.on(fixed(), move |host, context| {
            if context.tick == tick {
                act(host);
            }
        })
    }

    /// Adds a system of this name, which logs the name.
    pub fn say(&self, name: &'static str, config: SystemConfig) -> Id {
        self.on(config.name(name), move |host, _| host.note(name))
    }

    /// The same, with the tick after the name.
    pub fn say_tick(&self, name: &'static str, config: SystemConfig) -> Id {
        self.on(config.name(name), move |host, context| host.note(format!("{name}{}", context.tick)))
    }

    /// The same, with `dt` in milliseconds.
    pub fn say_dt(&self, name: &'static str, config: SystemConfig) -> Id {
        self.on(config.name(name), move |host, context| host.note(format!("{name}+{:.0}", context.dt * 1000.0)))
    }

    /// Adds a timer of this name, which logs the name and the tick.
    pub fn timer(&self, name: &'static str, config: TimerConfig) -> Id {
        let run = self.callback(move |host, context| host.note(format!("{name}{}", context.tick)));
        self.add_timer(config.name(name), run).unwrap()
    }
}

pub fn fixed() -> SystemConfig {
    SystemConfig::new(Phase::Fixed)
}

pub fn update() -> SystemConfig {
    SystemConfig::new(Phase::Update)
}

#[track_caller]
pub fn assert_fails<T>(result: aura::Result<T>, status: Status, part: &str) {
    let Err(error) = result else { panic!("wanted {status}") };
    assert!(error.status() == status && error.message().contains(part), "{}: {error}", error.status());
}

#[track_caller]
pub fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}");
}
