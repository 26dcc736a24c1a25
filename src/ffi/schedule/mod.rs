//! Exports for the scheduler and its parts.

// The header follows this order.
pub mod scheduler;

pub mod systems;

pub mod groups;

pub mod workers;

pub mod frame;

pub mod settings;

pub mod stepping;

pub mod following;

pub mod loops;

pub mod timers;

pub mod commands;

pub mod accumulator;
