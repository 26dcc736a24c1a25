//! Input past one of these is refused with [`Status::LIMIT`].

use super::float::{self, Shown};
use super::{Error, Result, Status};

/// The longest name, in bytes.
pub const NAME_BYTES: usize = 255;
/// The longest path of a file, in bytes.
pub const PATH_BYTES: usize = if cfg!(windows) { 3 * 32_767 } else { 4096 };
/// The largest payload of one command or event, in bytes.
pub const PAYLOAD_BYTES: usize = 1 << 20;
/// The most payload that pending commands hold together, in bytes.
pub const PENDING_PAYLOAD_BYTES: usize = 256 << 20;
/// The most systems, pending commands, pending tasks or other registrations of one kind in one object.
pub const ITEMS: usize = 1_000_000;
/// The most failures that one call keeps for listing. It counts the rest.
pub const FAILURES: usize = 1000;
/// The most queues in one budget.
pub const QUEUES: usize = 10_000;
/// The most workers of one scheduler, the driving thread included.
pub const WORKERS: u32 = 1024;
/// The longest exact frame or `advance`, in seconds.
pub const EXACT_SECONDS: f64 = 86_400.0;
/// The most steps in one exact frame or `advance`.
pub const EXACT_STEPS: u32 = 10_000_000;
/// The largest packet between peers, in bytes.
pub const PACKET_BYTES: usize = 1200;
/// The most packets that one frame makes for one peer.
pub(crate) const PACKETS_PER_FRAME: usize = 8;
/// The most peers of one rollback, spectators included.
pub const PEERS: usize = 16;
/// The most bytes that a peer may leave unacknowledged before its link fails.
pub const PEER_BACKLOG_BYTES: usize = 32 << 20;
/// The deepest nesting of JSON.
pub const JSON_DEPTH: usize = 128;
/// The largest save, in bytes.
pub const SAVE_BYTES: usize = 1 << 30;

/// Refuses an empty or overlong name, and one that C could not read back. `what` is such as "a system's name".
pub(crate) fn check_name(what: &str, name: &str) -> Result {
    if name.is_empty() {
        return Err(Error::invalid(format!("{what} is empty; give it 1 to {NAME_BYTES} bytes")));
    }
    if name.len() > NAME_BYTES {
        let start: String = name.chars().take(32).collect();
        let message = format!("{what} ('{start}...') is {} bytes long; the limit is {NAME_BYTES}", name.len());
        return Err(Error::new(Status::LIMIT, message));
    }
    if name.contains('\0') {
        return Err(Error::invalid(format!("{what} ({name:?}) holds a NUL character; remove it")));
    }
    Ok(())
}

/// Refuses one more when `held` is at the limit. `what` is such as "pending tasks".
#[inline]
pub(crate) fn check_room(what: &str, held: usize) -> Result {
    if held >= ITEMS {
        return Err(Error::new(
            Status::LIMIT,
            format!("there are already {ITEMS} {what}, the limit; remove some first"),
        ));
    }
    Ok(())
}

/// Refuses a number outside `least..=most`, and NaN, without raising a floating-point exception. Compute with the
/// number that it returns, which the optimiser cannot use ahead of the check.
pub(crate) fn check_range(name: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    if float::within(value, least, most) {
        return Ok(float::guarded(value));
    }
    Err(Error::invalid(format!("{name} is {}; it must be from {least} to {most}", Shown(value))))
}
