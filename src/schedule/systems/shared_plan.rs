//! The part of a plan that workers may use.
#![allow(unsafe_code)]

use super::phase_plan::PhasePlan;
use crate::base::{Result, Work};
use crate::schedule::context::FrameContext;

/// Lets any thread call the systems of a batch.
pub(crate) struct SharedPlan<'a>(&'a PhasePlan);

// SAFETY: the methods read only what cannot change while the plan is borrowed: the slots, the names and the direct
// calls, which are `Sync`. The exception is the cell around a closure, which is `Send`. A run of a batch hands each
// system out once, under the crew's lock, so one thread at a time uses that cell.
unsafe impl Sync for SharedPlan<'_> {}

impl<'a> SharedPlan<'a> {
    pub(crate) fn new(plan: &'a PhasePlan) -> Self {
        Self(plan)
    }

    pub(crate) fn work(&self, index: usize) -> Option<Work<'a>> {
        self.0.system(index).map(|system| system.label.work())
    }

    /// Only the thread that has been handed this system may call it.
    pub(crate) fn call(&self, index: usize, context: &FrameContext) -> Result {
        self.0.system(index).map_or(Ok(()), |system| self.0.call(index, system, context))
    }
}
