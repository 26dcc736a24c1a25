//! The scheduler. Calls go one way: from `scheduler` (the public API) to `executor`, to `core`, to the parts.

mod config;
mod context;
mod core;
mod executor;
mod frame_clock;
mod loop_state;
mod owner;
mod parallel;
mod scheduler;
mod simulation;
mod stats;
mod stepping;
mod systems;
mod timers;

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) use self::core::{SchedulerCore, Stop};
pub use config::{SchedulerConfig, SchedulerSettings};
pub use context::{FrameContext, FrameFlags};
pub(crate) use executor::FrameHooks;
pub(crate) use owner::SchedulerOwner;
pub use parallel::{Worker, WorkersConfig};
pub use scheduler::Scheduler;
pub use stats::SchedulerStats;
pub(crate) use systems::Body;
pub use systems::{GroupConfig, GroupInfo, SystemConfig, SystemInfo};
pub use timers::{TimerClock, TimerConfig, TimerInfo};

/// A system's or a timer's closure.
type Callback = Box<dyn FnMut(&FrameContext) -> crate::base::Result + Send>;

/// Gives back a map's memory once most of it is unused, so that its cost follows what it holds now.
fn shrink_if_sparse<K: Eq + Hash, V>(map: &mut FxHashMap<K, V>) {
    if map.capacity() > 8 * map.len().max(16) {
        map.shrink_to(2 * map.len());
    }
}
