//! One time budget a frame, shared by deferred queues.

mod account;
mod core;
mod deadline;
mod drain;
mod forecast;
mod jobs;
mod queue;
mod registry;
mod repeats;
mod target;
mod view;

pub(crate) use self::core::{BudgetCore, BudgetOwner};
pub use account::BudgetStats;
pub use deadline::Deadline;
pub use jobs::{JobStep, Jobs};
pub use queue::{DeferredQueue, QueueConfig, QueueInfo, QueueStats};
pub(crate) use registry::check_queue_name;
pub use view::{Budget, BudgetConfig};

use crate::base::limits::EXACT_SECONDS;
use crate::time::{milliseconds, nanoseconds};

/// The longest budget, target or reserve.
const MOST_MS: f64 = EXACT_SECONDS * 1000.0;
