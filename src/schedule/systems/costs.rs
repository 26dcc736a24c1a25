//! What a parallel system has cost on the real clock. It decides where and when a system starts, never what it sees.

use std::cell::Cell;

pub(crate) struct Costs {
    /// A moving average, or 0 before the first measurement.
    call_ns: Cell<u64>,
    /// If a batch starts with this system: a bit for each of its last 64 runs that was worth sharing out.
    heavy_runs: Cell<u64>,
}

impl Default for Costs {
    /// A new batch counts as heavy for one run, which measures it.
    fn default() -> Self {
        Self { call_ns: Cell::new(0), heavy_runs: Cell::new(0b11 << 62) }
    }
}

impl Costs {
    /// It is never 0, so that the longest chain goes first even before anything has been measured.
    pub(crate) fn expected_ns(&self) -> u64 {
        self.call_ns.get().max(1)
    }

    pub(crate) fn count_call(&self, ns: u64) {
        let old = self.call_ns.get();
        self.call_ns.set(if old == 0 { ns } else { old - old / 4 + ns / 4 });
    }

    /// One heavy run may only have been interrupted. Two are believed, even if most runs between them were cheap, as
    /// they are when the heavy systems have an interval.
    pub(crate) fn batch_is_heavy(&self) -> bool {
        self.heavy_runs.get().count_ones() >= 2
    }

    pub(crate) fn count_batch(&self, was_heavy: bool) {
        self.heavy_runs.set((self.heavy_runs.get() << 1) | u64::from(was_heavy));
    }
}
