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

/// A turn in progress. There are several when a queue drives another budget.
struct Turn<'a> {
    token: usize,
    deadline: &'a Deadline<'a>,
    outer: *const (),
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        TURN.set(self.outer);
    }
}

thread_local! {
    /// The innermost `Turn`, which is on this thread's stack; or null.
    static TURN: Cell<*const ()> = const { Cell::new(ptr::null()) };
}

/// Gives `deadline` a token for the length of `call`.
pub(super) fn with_token<R>(deadline: &Deadline<'_>, call: impl FnOnce(*const aura_deadline_t) -> R) -> R {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    // Odd, so that it is not NULL even after it wraps.
    let turn = Turn { token: NEXT.fetch_add(2, Ordering::Relaxed) | 1, deadline, outer: TURN.get() };
    TURN.set(ptr::from_ref(&turn).cast());
    call(ptr::without_provenance(turn.token))
}

/// Whether a queue should stop. Ask after each unit; it reads the clock. A NULL or stale token, or another thread's,
/// has passed. With a target, it passes as soon as one more unit would not fit.
#[unsafe(no_mangle)]
pub extern "C" fn aura_deadline_passed(deadline: *const aura_deadline_t) -> bool {
    guard_or(true, || {
        let mut next = TURN.get();
        // SAFETY: a turn is linked only while its stack frame, further up this thread's stack, is alive.
        while let Some(turn) = unsafe { next.cast::<Turn<'_>>().as_ref() } {
            if turn.token == deadline.addr() {
                return turn.deadline.passed();
            }
            next = turn.outer;
        }
        true
    })
}
