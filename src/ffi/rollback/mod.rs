//! Exports for rollback.

// The header follows this order.
pub mod session;

pub mod state;

pub mod inputs;

pub mod peers;
