//! The scheduler. Calls go one way: from `scheduler` (the public API) to `executor`, to `core`, to the parts.

mod config;
mod context;
mod core;
mod executor;
mod export;
mod frame_clock;
mod loop_state;
mod owner;
mod parallel;
mod rewind;
mod rollback;
mod scheduler;
mod simulation;
mod stats;
mod stepping;
mod systems;
mod timers;

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::base::{Id, Result};

pub(crate) use self::core::{SchedulerCore, Stop};
pub use config::{SchedulerConfig, SchedulerSettings};
pub use context::{FrameContext, FrameFlags};
pub(crate) use executor::FrameHooks;
pub(crate) use owner::SchedulerOwner;
pub use parallel::{Worker, WorkersConfig};
pub use rollback::{Desync, Effect, EffectStage, Prediction, RollbackConfig, RollbackState, RollbackStats};
pub(crate) use rollback::{MOST_INPUT_BYTES, check_state_size};
pub use scheduler::{Rollback, Scheduler, TimerFn};
pub use stats::SchedulerStats;
pub(crate) use systems::{Body, List};
pub use systems::{GroupConfig, GroupInfo, SystemConfig, SystemInfo};
pub use timers::{TimerClock, TimerConfig, TimerInfo};

/// A system's or a timer's closure.
type Callback = Box<dyn FnMut(&FrameContext) -> Result + Send>;

/// Gives back a map's memory once most of it is unused, so that its cost follows what it holds now.
fn shrink_if_sparse<K: Eq + Hash, V>(map: &mut FxHashMap<K, V>) {
    if map.capacity() > 8 * map.len().max(16) {
        map.shrink_to(2 * map.len());
    }
}

/// Makes `map` equal to `source`. Unlike `clone_from`, it keeps its buffer even if `source`'s has another size.
fn copy_map<K: Copy + Eq + Hash, V: Copy>(map: &mut FxHashMap<K, V>, source: &FxHashMap<K, V>) {
    map.clear();
    map.extend(source);
    shrink_if_sparse(map);
}

/// A map's ids in the order they were made.
fn sorted_ids<V>(map: &FxHashMap<Id, V>) -> Vec<Id> {
    let mut ids: Vec<_> = map.keys().copied().collect();
    ids.sort_unstable();
    ids
}
