use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::arguments::null;
use super::{Out, c_text};
use crate::base::{ErrorHandler, Managed};
use crate::ffi::common::{AURA_PHASE_NONE, aura_clock_fn, aura_error_fn, aura_error_t, aura_id_t, aura_release_fn};
use crate::time::{Clock, HostCallbacks};
use crate::{Failure, Id, Result};

/// A host's `user` pointer. Dropping this calls `release`, so drop it with no borrow or lock held.
pub(crate) struct UserData {
    user: *mut c_void,
    release: aura_release_fn,
    disowned: AtomicBool,
}

// SAFETY: the header says that callbacks and `release` run on whichever thread uses their object.
unsafe impl Send for UserData {}
// SAFETY: a shared reference only copies the pointer out.
unsafe impl Sync for UserData {}

impl UserData {
    /// `release` must be sound to call once with `user`.
    pub(crate) unsafe fn new(user: *mut c_void, release: aura_release_fn) -> Self {
        Self { user, release, disowned: AtomicBool::new(false) }
    }

    /// Hands `user` to `register`. If that fails, `release` is never called. The promise is that of `new`.
    pub(crate) unsafe fn adopt<R>(
        user: *mut c_void,
        release: aura_release_fn,
        register: impl FnOnce(Arc<Self>) -> Result<R>,
    ) -> Result<R> {
        struct Trial(Option<Arc<UserData>>);
        impl Drop for Trial {
            fn drop(&mut self) {
                self.0.iter().for_each(|data| data.disown());
            }
        }
        // SAFETY: the same promise.
        let data = Arc::new(unsafe { Self::new(user, release) });
        let mut trial = Trial(Some(data.clone()));
        let registered = register(data)?;
        trial.0 = None;
        Ok(registered)
    }

    /// As [`adopt`](Self::adopt), for a callback that runs inside `owner`'s gate. It writes the id to `out`, which is
    /// NULL or writable, before it leaves that gate and while it still holds `user`. So no other thread can run the
    /// callback first, and `out` may point into `user`.
    pub(crate) unsafe fn register(
        owner: &impl Managed,
        user: *mut c_void,
        release: aura_release_fn,
        out: *mut aura_id_t,
        register: impl FnOnce(Arc<Self>) -> Result<Id>,
    ) -> Result {
        // SAFETY: the same promises.
        owner
            .gate()
            .enter(|_| unsafe { Self::adopt(user, release, |data| Out::optional(out).write(register(data)?.0)) })
    }

    /// Leaves `user` to the host, after a registration that failed.
    pub(crate) fn disown(&self) {
        self.disowned.store(true, Ordering::Relaxed);
    }

    /// `clock` and `on_error` must take this `user`.
    pub(crate) unsafe fn host_callbacks(
        self: Arc<Self>,
        clock: aura_clock_fn,
        on_error: aura_error_fn,
    ) -> HostCallbacks {
        let (for_clock, for_errors) = (self.clone(), self.clone());
        // SAFETY: promised by the caller; the closure keeps `user` alive.
        let clock = clock.map(|clock| Clock::injected(move || unsafe { clock(for_clock.pointer()) }));
        let on_error = on_error.map(|on_error| -> ErrorHandler {
            // SAFETY: as for the clock; the error outlives the call.
            Arc::new(move |failure| with_c_error(failure, |error| unsafe { on_error(for_errors.pointer(), error) }))
        });
        HostCallbacks { clock: clock.unwrap_or_default(), on_error, _keeper: Some(self) }
    }

    #[inline]
    pub(crate) fn pointer(&self) -> *mut c_void {
        self.user
    }
}

impl Drop for UserData {
    fn drop(&mut self) {
        if let Some(release) = self.release.filter(|_| !*self.disowned.get_mut()) {
            // SAFETY: promised to `new`, and a value is dropped once.
            unsafe { release(self.user) };
        }
    }
}

/// Refuses a NULL function pointer.
#[inline]
pub(crate) fn required<F>(function: Option<F>, what: &str) -> Result<F> {
    function.ok_or_else(|| null(what))
}

/// Shows a failure to C for the length of `call`.
pub(crate) fn with_c_error<R>(failure: &Failure, call: impl FnOnce(&aura_error_t) -> R) -> R {
    let (source, message) = (c_text(&failure.source), c_text(&failure.message));
    let phase = failure.phase.map_or(AURA_PHASE_NONE, |phase| phase as u32);
    call(&aura_error_t { status: failure.status.0, phase, source: source.as_ptr(), message: message.as_ptr() })
}
