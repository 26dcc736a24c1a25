//! The threads that run parallel systems, and the shuffle that tests their declarations.

use super::Scheduler;
use crate::base::Result;
use crate::schedule::parallel::WorkersConfig;

impl Scheduler {
    /// Lets parallel systems overlap. The result is the same on any number of workers.
    ///
    /// It replaces the earlier workers, after waiting for calls to their `spawn` that are in progress.
    ///
    /// ```
    /// use aura::{FrameFlags, Phase, Scheduler, SchedulerConfig, SystemConfig, WorkersConfig};
    ///
    /// let scheduler = Scheduler::new(SchedulerConfig::default())?;
    /// let parallel = || SystemConfig::new(Phase::Update).parallel(true).reads("positions");
    /// scheduler.add_system(parallel().writes("sounds"), |_| Ok(()))?;
    /// scheduler.add_system(parallel().writes("poses"), |_| Ok(()))?;
    /// scheduler.set_workers(WorkersConfig::new(4))?;
    /// scheduler.frame(1.0 / 60.0, FrameFlags::NONE)?;
    /// # Ok::<(), aura::Error>(())
    /// ```
    pub fn set_workers(&self, config: WorkersConfig) -> Result {
        self.live(|core| core.parallel.set_workers(Some(config)))
    }

    /// Leaves parallel systems to the driving thread again, and joins Aura's own threads.
    pub fn clear_workers(&self) -> Result {
        self.read(|core| core.parallel.set_workers(None))
    }

    /// Runs parallel systems one at a time on the driving thread, in a random order that their declarations allow.
    ///
    /// Each run of a phase takes a new order, and the same seed gives the same orders. If the result then changes, a
    /// system uses something that it does not declare. A seed of 0 turns the shuffle off.
    pub fn set_shuffle(&self, seed: u64) -> Result {
        self.live(|core| {
            core.parallel.set_shuffle(seed);
            Ok(())
        })
    }
}
