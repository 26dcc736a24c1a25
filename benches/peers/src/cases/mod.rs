//! The groups of cases. Each prints one table.

pub mod events;
pub mod pacing;
pub mod parallel;
pub mod rollback;
pub mod systems;
