//! Smoothing, the deadline budget and jobs.

mod allocation;
mod capped;
#[path = "../support/counting.rs"]
mod counting;
mod deadline;
mod display;
mod jobs;
mod load;
mod pump;
mod queues;
mod shapes;
mod smoothing;

const STEP: f64 = 1.0 / 60.0;

/// A seeded generator, so that every run sees the same frames.
struct Random(u64);

impl Random {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(3_037_000_493);
        least + (most - least) * (self.0 >> 32) as f64 / 2f64.powi(32)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }
}
