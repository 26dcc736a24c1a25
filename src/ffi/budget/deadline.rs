//! # Deferred queues
//!
//! A deferred queue is your own list of work, which a budget runs a little at a time. The queue does units of work
//! until the deadline that it is given has passed. A deadline is valid only on the thread that runs its queue.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Deadline;
use crate::ffi::boundary::guard_or;

/// A token for one call of a queue's `run`.
pub struct aura_deadline_t {
    _private: (),
}

/// The token of a `run` that is in progress. They form a stack, since a queue may drain another budget.
struct ActiveToken<'a> {
    token: usize,
    deadline: &'a Deadline<'a>,
    outer: *const (),
}

impl Drop for ActiveToken<'_> {
    fn drop(&mut self) {
        INNERMOST.set(self.outer);
    }
}

thread_local! {
    /// The innermost `ActiveToken`, which is on this thread's stack; or null.
    static INNERMOST: Cell<*const ()> = const { Cell::new(ptr::null()) };
}

/// Gives `deadline` a token for the length of `call`.
pub(super) fn with_token<R>(deadline: &Deadline<'_>, call: impl FnOnce(*const aura_deadline_t) -> R) -> R {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    // Odd, so that it is not NULL even after it wraps.
    let active = ActiveToken { token: NEXT.fetch_add(2, Ordering::Relaxed) | 1, deadline, outer: INNERMOST.get() };
    INNERMOST.set(ptr::from_ref(&active).cast());
    call(ptr::without_provenance(active.token))
}

/// Whether a queue should stop. Ask after each unit; it reads the clock. A NULL or stale token, or another thread's,
/// has passed. With a target, it passes as soon as one more unit would not fit.
#[unsafe(no_mangle)]
pub extern "C" fn aura_deadline_passed(deadline: *const aura_deadline_t) -> bool {
    guard_or(true, || {
        let mut next = INNERMOST.get();
        // SAFETY: a token is linked only while its stack frame, further up this thread's stack, is alive.
        while let Some(active) = unsafe { next.cast::<ActiveToken<'_>>().as_ref() } {
            if active.token == deadline.addr() {
                return active.deadline.passed();
            }
            next = active.outer;
        }
        true
    })
}
