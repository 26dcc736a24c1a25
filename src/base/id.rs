use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

static NEXT: AtomicU64 = AtomicU64::new(1);

/// Names one registration: a system, a queue, a task and so on. Never 0, and never reused in the process, so an id
/// given to the wrong object is not found there.
///
/// Under a rollback a tick timer is the exception: its id follows from its tick, so that peers and reruns agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u64);

impl Id {
    /// The id as a number, such as to keep it in a rollback's state. It is never 0.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for, or `None` for 0.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        if bits == 0 { None } else { Some(Self(bits)) }
    }

    /// C has 0 for no id.
    pub(crate) fn or_zero(id: Option<Self>) -> u64 {
        id.map_or(0, |id| id.0)
    }

    /// Keeps `next` from giving an id that has come from another process. No process counts as far as 2^48.
    pub(crate) fn reserve(self) {
        NEXT.fetch_max(if self.0 < 1 << 48 { self.0 + 1 } else { 0 }, Ordering::Relaxed);
    }

    /// Ids made under one lock rise in the order they were made.
    pub(crate) fn next() -> Self {
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
