//! Limits on emits inside emits.
//!
//! A limit on depth alone is not enough: two listeners that each emit again double the work at every level, and would
//! make 2^64 calls.

use std::cell::Cell;

use super::listeners::Listeners;
use crate::base::{Error, Result, Status, limits};

/// How deep emits may nest.
pub(super) const DEPTH: u32 = 64;
/// Listener calls are counted only inside this many emits, so a listener may still emit in a loop of any length.
const COUNTED_DEPTH: u32 = 8;

/// What has happened under the outermost emit in progress.
#[derive(Default)]
pub(super) struct Nesting {
    depth: Cell<u32>,
    reached_limit: Cell<bool>,
    deep_calls: Cell<usize>,
}

impl Nesting {
    /// Runs `emit` one level deeper, unless a limit forbids that.
    #[inline(always)]
    pub(super) fn within(&self, name: &str, listeners: &Listeners, emit: impl FnOnce()) -> Result {
        let depth = self.depth.get();
        if depth == 0 {
            self.reached_limit.set(false);
            self.deep_calls.set(0);
        } else if depth >= COUNTED_DEPTH || self.deep_calls.get() > 0 {
            self.check(name, listeners)?;
        }
        self.depth.set(depth + 1);
        emit();
        self.depth.set(depth);
        Ok(())
    }

    #[cold]
    fn check(&self, name: &str, listeners: &Listeners) -> Result {
        let refuse = |what| Err(Error::new(Status::LIMIT, format!("{what} at '{name}'; break the listeners' cycle")));
        // Once the limit has been reached, an event that is already in progress is part of the cycle.
        if self.depth.get() >= DEPTH || (self.reached_limit.get() && listeners.is_emitting()) {
            self.reached_limit.set(true);
            return refuse(format!("emits have nested {DEPTH} deep, the limit,"));
        }
        if self.deep_calls.get() >= limits::ITEMS {
            let most = limits::ITEMS;
            return refuse(format!("emits nested over {COUNTED_DEPTH} deep have called {most} listeners, the limit,"));
        }
        if self.depth.get() >= COUNTED_DEPTH {
            self.deep_calls.set(self.deep_calls.get() + listeners.count().max(1));
        }
        Ok(())
    }
}
