//! Aura owns the frame for an engine: phased systems, a fixed step, one time budget for deferred work, commands,
//! tasks, events, diagnostics, scopes and versioned saves.
//!
//! Constructors return an [`Owned`] value, which tears the object down when dropped. Cloning it gives a view that a
//! callback or another thread can keep.

mod base;
mod budget;
mod engine;
#[doc(hidden)]
pub mod ffi;
mod inspect;
#[cfg(feature = "saves")]
pub mod save;
mod schedule;
mod services;
mod time;

pub use base::{Category, Error, Failure, Id, Object, Owned, Phase, Result, Status, WorkKind, limits};
pub use budget::{
    Budget, BudgetConfig, BudgetStats, Deadline, DeferredQueue, JobStep, Jobs, QueueConfig, QueueInfo, QueueStats,
};
pub use engine::{Engine, EngineConfig, EngineSettings, EngineState, Plugin, StateChange};
pub use inspect::{Culprit, Divergence, Hitch, ProfileEntry, ProfileStats, Replay, ReplayInfo};
pub use schedule::{
    Command, Commands, FrameContext, FrameFlags, PlaybackConfig, PlaybackStatus, ProfilerConfig, RecordingConfig,
    RecordingStatus, ReplayState, Scheduler, SchedulerConfig, SchedulerSettings, SchedulerStats, SystemConfig,
    SystemInfo, TimerClock, TimerConfig, WorkInfo,
};
pub use services::{
    Diagnostics, DiagnosticsConfig, DiagnosticsSnapshot, Event, EventId, Events, LogLevel, LogRecord, Logger,
    LoggerConfig, Metric, MetricId, MetricKey, MetricKind, Scope, Tasks,
};
pub use time::{Accumulator, Smoothing, Steps};
