//! Aura owns the frame for an engine: phased systems, a fixed step, one time budget for deferred work, commands,
//! tasks, events, diagnostics, scopes and versioned saves.
//!
//! Constructors return an [`Owned`] value, which tears the object down when dropped. Cloning it gives a view that a
//! callback or another thread can keep.

mod base;
mod budget;
mod commands;
mod engine;
#[doc(hidden)]
pub mod ffi;
mod net;
mod profiler;
mod replay;
#[cfg(feature = "saves")]
pub mod save;
mod schedule;
mod services;
mod time;

pub use base::{Category, Error, Failure, Id, Object, Owned, Phase, Result, Status, WorkKind, limits};
pub use budget::{
    Budget, BudgetConfig, BudgetStats, Deadline, DeferredQueue, JobStep, Jobs, QueueConfig, QueueInfo, QueueStats,
};
pub use commands::{Command, Commands};
pub use engine::{Engine, EngineConfig, EngineSettings, EngineState, Plugin, StateChange};
pub use net::{PeerChange, PeerEvent, PeerState, PeerStats};
pub use profiler::{BatchProfile, Culprit, GroupProfile, Hitch, ProfileEntry, ProfileStats, ProfilerConfig, WorkInfo};
pub use replay::{
    Divergence, PlaybackConfig, PlaybackStatus, RecordingConfig, RecordingStatus, Replay, ReplayInfo, ReplayState,
};
pub use schedule::{
    Desync, Effect, EffectStage, FrameContext, FrameFlags, GroupConfig, GroupInfo, Prediction, Rollback,
    RollbackConfig, RollbackState, RollbackStats, Scheduler, SchedulerConfig, SchedulerSettings, SchedulerStats,
    SystemConfig, SystemInfo, TimerClock, TimerConfig, TimerFn, TimerInfo, Worker, WorkersConfig,
};
pub use services::{
    Diagnostics, DiagnosticsConfig, DiagnosticsSnapshot, Event, EventId, Events, LogLevel, LogRecord, Logger,
    LoggerConfig, Metric, MetricId, MetricKey, MetricKind, Scope, Tasks,
};
pub use time::{Accumulator, FollowStatus, Smoothing, Steps};
