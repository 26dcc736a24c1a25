//! A share in one part of what is behind a gate.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::Arc;

use super::{Gate, Life, RawGate, Result};

/// Does the job of an `Arc<Gate<dyn AsRef<T>>>`, but has looked up both addresses once. That is for a call so short that
/// the lookups would be a good part of its cost.
pub(crate) struct Part<T> {
    owner: Arc<Gate<dyn Send>>,
    /// These point into `owner`.
    gate: NonNull<RawGate>,
    part: NonNull<T>,
}

// SAFETY: as for `Gate`: only a thread that is inside reaches the part, and its owner is `Send`.
unsafe impl<T> Send for Part<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Part<T> {}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        Self { owner: self.owner.clone(), ..*self }
    }
}

impl<T: 'static> Part<T> {
    /// The owner's gate must be free, or this thread's.
    pub(crate) fn of<O: AsRef<T> + Send + 'static>(owner: Arc<Gate<O>>) -> Self {
        let part = owner.enter(|owner| Ok(NonNull::from(owner.as_ref()))).expect("the owner has just been made");
        Self { gate: NonNull::from(&**owner), part, owner }
    }

    pub(crate) fn owner(&self) -> &Gate<dyn Send> {
        &self.owner
    }

    #[inline(always)]
    fn gate(&self) -> &RawGate {
        // SAFETY: `owner` keeps it alive.
        unsafe { self.gate.as_ref() }
    }

    #[inline(always)]
    pub(crate) fn life(&self) -> &Life {
        self.gate().life()
    }

    /// As [`Gate::enter`].
    #[inline(always)]
    pub(crate) fn enter<R>(&self, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        // SAFETY: this thread is inside. The part was borrowed from the owner, which `self` keeps alive, and which a
        // gate never lends mutably.
        self.gate().run_inside(
            #[inline(always)]
            || call(unsafe { self.part.as_ref() }),
        )
    }

    /// As [`enter`](Self::enter), for a caller that is inside already, has found the object sound, and poisons it if
    /// `call` panics.
    #[inline(always)]
    pub(crate) fn use_inside<R>(&self, call: impl FnOnce(&T) -> R) -> R {
        assert!(self.gate().is_mine(), "only the thread that is inside can use a part");
        // SAFETY: as in `enter`. The call that entered is further up this thread's stack, and so outlasts `call`.
        call(unsafe { self.part.as_ref() })
    }
}
