use std::sync::Arc;

use crate::base::Failure;
use crate::budget::BudgetConfig;
use crate::time::{Clock, HostCallbacks, Smoothing};

/// A scheduler's settings as they are now. [`SchedulerConfig`] explains them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SchedulerSettings {
    /// The step, in seconds.
    pub fixed_dt: f64,
    /// The most steps in a frame.
    pub max_substeps: u32,
    /// A longer frame counts as this long.
    pub max_frame_seconds: f64,
    /// A frame within this many milliseconds of a whole number of steps counts as exactly that many.
    pub snap_ms: f64,
    /// The queues' time in a frame.
    pub budget_ms: f64,
    /// What simulated time is multiplied by.
    pub time_scale: f64,
    /// How frame times are cleaned of jitter.
    pub smoothing: Smoothing,
    /// The display's rate as the host gave it, or 0.
    pub refresh_hint_hz: f64,
    /// The rate of `run` and the cap on `pump`, as it was set.
    pub target_fps: f64,
    /// Whether FIXED and UPDATE are paused.
    pub paused: bool,
    /// No tick with this index or above runs. [`Scheduler::NO_TICK_LIMIT`](crate::Scheduler::NO_TICK_LIMIT) is none.
    pub tick_limit: u64,
}

/// What a scheduler starts with. All but the clock and the handler can be changed later.
#[derive(Clone)]
#[must_use]
pub struct SchedulerConfig {
    pub(crate) settings: SchedulerSettings,
    pub(crate) callbacks: HostCallbacks,
}

impl Default for SchedulerConfig {
    fn default() -> Self {
        let settings = SchedulerSettings {
            fixed_dt: 1.0 / 60.0,
            max_substeps: 4,
            max_frame_seconds: 0.25,
            snap_ms: 0.25,
            budget_ms: BudgetConfig::default().ms,
            time_scale: 1.0,
            smoothing: Smoothing::Off,
            refresh_hint_hz: 0.0,
            target_fps: 0.0,
            paused: false,
            tick_limit: u64::MAX,
        };
        Self { settings, callbacks: HostCallbacks::default() }
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty;)*) => {
        $($(#[$doc])* pub fn $name(mut self, $name: $type) -> Self {
            self.settings.$name = $name;
            self
        })*
    };
}

pub(super) use setters;

impl SchedulerConfig {
    setters! {
        /// The step in seconds, from a microsecond to a day. Default 1/60.
        fixed_dt: f64;
        /// The most steps in a frame; time beyond them is dropped. Default 4.
        max_substeps: u32;
        /// A longer frame counts as this long. Default 0.25.
        max_frame_seconds: f64;
        /// A frame within this many milliseconds of a whole number of steps counts as exactly that many. Default 0.25;
        /// 0 turns it off.
        snap_ms: f64;
        /// The time that all deferred queues share in a frame. Default 4.
        budget_ms: f64;
        /// What simulated time is multiplied by, from 0 to a million. Default 1.
        time_scale: f64;
        /// How frame times are cleaned of jitter. Default off.
        smoothing: Smoothing;
        /// The display's rate, if known, for smoothing to start from. Default 0, for none.
        refresh_hint_hz: f64;
    }

    /// Replaces the system's clock with one that returns monotonic nanoseconds.
    pub fn clock(mut self, clock: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        self.callbacks.clock = Clock::injected(clock);
        self
    }

    /// Is told of every failing system, queue and timer. With none, each is logged to stderr once.
    pub fn on_error(mut self, handler: impl Fn(&Failure) + Send + Sync + 'static) -> Self {
        self.callbacks.on_error = Some(Arc::new(handler));
        self
    }
}
