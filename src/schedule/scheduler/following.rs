//! Following another clock, such as a server's.

use super::Scheduler;
use crate::base::Result;
use crate::base::limits::check_range;
use crate::time::FollowStatus;

impl Scheduler {
    /// Says how many ticks this side is ahead of where it should be, or behind if it is negative, and starts following.
    ///
    /// Samples may be noisy, and come at any rate. The ticks then run up to 3% faster or slower, and nothing else
    /// changes speed. An error of over 15 ticks is made up at `max_substeps` a frame, or by holding still. While
    /// following, up to two seconds that a long frame would have lost are caught up in the same way.
    pub fn report_lead(&self, ticks_ahead: f64) -> Result {
        self.change(|core| {
            core.clock.borrow_mut().report_lead(check_range("ticks_ahead", ticks_ahead, -2e19, 2e19)?);
            Ok(())
        })
    }

    /// Returns the ticks to their normal rate until the next `report_lead`, and drops the steps that are owed.
    pub fn stop_following(&self) -> Result {
        self.change(|core| {
            core.clock.borrow_mut().stop_following();
            Ok(())
        })
    }

    /// The estimated lead, and what is being done about it.
    pub fn follow_status(&self) -> Result<FollowStatus> {
        self.read(|core| Ok(core.clock.borrow().follow_status()))
    }
}
