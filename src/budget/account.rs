//! How one frame's budget is shared out and spent.

use super::milliseconds;

/// The budget's last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BudgetStats {
    /// The budget as it is now set.
    pub ms: f64,
    /// The time that the queues took.
    pub spent_ms: f64,
    /// How far they went over the budget. The next frame's queues get this much less.
    pub debt_ms: f64,
    /// The target as it is now set, or 0.
    pub target_ms: f64,
    /// The time taken by the queues that drain whole. It is not part of `spent_ms`.
    pub whole_ms: f64,
    /// With a target, the time that is kept back from the SCENE queues for the systems after them.
    pub expected_render_ms: f64,
}

/// What limits a frame's queues.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Quota,
    /// The quota and the frame's deadline, with no debt.
    Target,
    Unbounded,
}

/// One frame's accounts, in nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameAccount {
    budget: u64,
    /// Reserves and common time together, at the frame's start.
    granted: u64,
    /// What is left for any queue, beyond its own reserve.
    common: u64,
    spent: u64,
    pub(super) whole: u64,
    pub(super) mode: Mode,
}

impl FrameAccount {
    /// The next frame's account. Debt is repaid from the common time alone, and what that cannot repay is forgiven.
    #[inline]
    pub(super) fn next(&self, budget: u64, reserved: u64, mode: Mode) -> Self {
        let debt = if mode == Mode::Quota { self.debt() } else { 0 };
        let common = budget.saturating_sub(reserved).saturating_sub(debt);
        Self { budget, granted: reserved + common, common, spent: 0, whole: 0, mode }
    }

    /// The time for a queue with this much set aside; `None` for no limit.
    pub(super) fn allowance(&self, reserved: u64) -> Option<u64> {
        (self.mode != Mode::Unbounded).then_some(reserved + self.common)
    }

    pub(super) fn charge(&mut self, spent: u64, reserved: u64) {
        self.spent = self.spent.saturating_add(spent);
        self.common = self.common.saturating_sub(spent.saturating_sub(reserved));
    }

    #[inline]
    fn debt(&self) -> u64 {
        if self.mode == Mode::Quota { self.spent.saturating_sub(self.granted).min(self.budget) } else { 0 }
    }

    pub(super) fn stats(&self) -> BudgetStats {
        BudgetStats {
            spent_ms: milliseconds(self.spent),
            debt_ms: milliseconds(self.debt()),
            whole_ms: milliseconds(self.whole),
            ..BudgetStats::default()
        }
    }
}
