use std::sync::Arc;

use crate::base::float;

/// Monotonic nanoseconds, from the system or from the host.
///
/// An injected clock is a callback, so hold no borrow while reading it. It may also step back.
#[derive(Clone, Default)]
pub(crate) struct Clock(Option<Arc<dyn Fn() -> u64 + Send + Sync>>);

impl Clock {
    pub(crate) fn injected(read: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(read)))
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> u64 {
        match &self.0 {
            None => system_now(),
            Some(read) => read(),
        }
    }
}

/// `Instant` would make each read 50% slower, and the profiler reads the clock once for every system.
#[cfg(target_os = "linux")]
#[inline(always)]
fn system_now() -> u64 {
    let now = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}

#[cfg(not(target_os = "linux"))]
fn system_now() -> u64 {
    static START: once_cell::sync::Lazy<std::time::Instant> = once_cell::sync::Lazy::new(std::time::Instant::now);
    START.elapsed().as_nanos() as u64
}

/// `ms` must have been checked against a range.
pub(crate) fn nanoseconds(ms: f64) -> u64 {
    float::to_u64((float::guarded(ms) * 1e6).round())
}

pub(crate) fn milliseconds(nanoseconds: u64) -> f64 {
    nanoseconds as f64 / 1e6
}
