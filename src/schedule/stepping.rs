//! The steps that a host has asked for in a pause, and the tick that they have left half run.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::base::limits::EXACT_STEPS;
use crate::base::{Error, Result, Status};

/// How far one step goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    EndOfTick,
    /// One system runs. If it is the tick's last, the tick ends too.
    NextSystem,
}

/// Where a tick stands.
#[derive(Clone, Copy)]
pub(crate) struct TickCursor {
    pub(crate) tick: u64,
    pub(crate) fixed_dt: f64,
    /// The index in FIXED's plan of the next system.
    pub(crate) next: usize,
}

#[derive(Default)]
pub(crate) struct Stepping {
    /// Oldest first, with each run of equal requests as one entry.
    requests: RefCell<VecDeque<(Until, u32)>>,
    count: Cell<u32>,
    /// How many of them were made before this frame began. The others wait for the next.
    due: Cell<u32>,
    pub(crate) half_run: Cell<Option<TickCursor>>,
}

impl Stepping {
    /// Whether FIXED has something to do here, whatever the frame's time.
    #[inline(always)]
    pub(crate) fn has_work(&self) -> bool {
        self.due.get() > 0 || self.half_run.get().is_some()
    }

    pub(crate) fn request(&self, until: Until, count: u32) -> Result {
        let total = self.count.get().saturating_add(count);
        if total > EXACT_STEPS {
            let message = format!("more than {EXACT_STEPS} steps would wait, which is the limit; run a frame first");
            return Err(Error::new(Status::LIMIT, message));
        }
        self.count.set(total);
        let mut requests = self.requests.borrow_mut();
        match requests.back_mut() {
            Some(last) if last.0 == until => last.1 += count,
            _ => requests.extend((count > 0).then_some((until, count))),
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn begin_frame(&self) {
        self.due.set(self.count.get());
    }

    /// Takes the next request that this frame is to run.
    pub(crate) fn next(&self) -> Option<Until> {
        self.due.set(self.due.get().checked_sub(1)?);
        self.count.set(self.count.get() - 1);
        let mut requests = self.requests.borrow_mut();
        let (until, count) = requests.pop_front()?;
        if count > 1 {
            requests.push_front((until, count - 1));
        }
        Some(until)
    }

    pub(crate) fn waits_for_system(&self) -> bool {
        self.requests.borrow().iter().any(|&(until, _)| until == Until::NextSystem)
    }

    pub(crate) fn forget_requests(&self) {
        let mut requests = self.requests.borrow_mut();
        requests.clear();
        requests.shrink_to(16);
        self.count.set(0);
        self.due.set(0);
    }
}
