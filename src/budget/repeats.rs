//! Keeps jobs that never end from multiplying the length of a flush or an `advance`.

use crate::base::limits::ITEMS;

/// What endless jobs may still take in each further frame of an `advance`.
const REPEATS_PER_FRAME: usize = 1000;

/// Counts how often jobs ask to be called again, across all the job queues of a budget.
///
/// Any job may repeat `ITEMS` times in a row. Once one has, the rest of that frame or flush shares `ITEMS` more
/// repeats. Otherwise each endless job, in each queue and in each frame of an `advance`, would cost as much as the first.
#[derive(Clone, Copy, Default)]
pub(super) struct RepeatLimit {
    /// `None` until a job has turned out to be endless.
    left: Option<usize>,
    /// A job was stopped in this frame.
    reached: bool,
}

impl RepeatLimit {
    /// The limit for the next frame of an `advance`.
    pub(super) fn carried_over(self) -> Self {
        Self { left: self.reached.then_some(REPEATS_PER_FRAME), reached: false }
    }

    /// Whether a job that has just run `steps` times in a row may run again.
    pub(super) fn allows(&mut self, steps: usize) -> bool {
        let is_allowed = steps < ITEMS && self.left != Some(0);
        self.left = self.left.map(|left| left.saturating_sub(1)).or((!is_allowed).then_some(ITEMS));
        self.reached |= !is_allowed;
        is_allowed
    }
}
