//! The synchronisation that the gate and the handle table are built from. `tests/loom` compiles those files against
//! loom's versions of these names, and explores the ways in which threads can interleave.

use std::ops::Deref;
use std::ptr;
pub(crate) use std::sync::atomic::{AtomicPtr, AtomicU8, AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

pub(crate) use parking_lot::{Condvar, Mutex, MutexGuard};

use super::LockWord;

/// The address of a thread-local, which is never 0 and differs between live threads. `thread::current()` would register
/// a destructor, which crashes a host that has unloaded the library.
#[inline(always)]
pub(crate) fn this_thread() -> usize {
    thread_local!(static MARKER: u8 = const { 0 });
    MARKER.with(|marker| ptr::from_ref(marker).addr())
}

/// Waits for a notification, or until `deadline`.
pub(crate) fn wait_until<'a, T>(
    changed: &Condvar,
    mut guard: MutexGuard<'a, T>,
    deadline: Instant,
) -> MutexGuard<'a, T> {
    changed.wait_until(&mut guard, deadline);
    guard
}

/// A cell whose reads and writes loom can check for races.
#[derive(Default)]
pub(crate) struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

impl<T> UnsafeCell<T> {
    #[inline(always)]
    pub(crate) fn with<R>(&self, read: impl FnOnce(*const T) -> R) -> R {
        read(self.0.get())
    }

    pub(crate) fn with_mut<R>(&self, write: impl FnOnce(*mut T) -> R) -> R {
        write(self.0.get())
    }
}

static SPARE_WORDS: Mutex<Vec<&'static LockWord>> = Mutex::new(Vec::new());

/// A gate's lock word. Its memory is reused rather than freed, so a stale pointer to it is still safe to read.
pub(crate) struct PooledWord(&'static LockWord);

impl Default for PooledWord {
    fn default() -> Self {
        Self(SPARE_WORDS.lock().pop().unwrap_or_else(|| Box::leak(Box::default())))
    }
}

impl Deref for PooledWord {
    type Target = &'static LockWord;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Drop for PooledWord {
    fn drop(&mut self) {
        self.0.reset();
        let mut spare = SPARE_WORDS.lock();
        // Short of memory, losing one word is better than aborting a `destroy`.
        if spare.try_reserve(1).is_ok() {
            spare.push(self.0);
        }
    }
}

/// Frees the words that no gate has. No thread may still hold a stale pointer to one.
#[allow(unsafe_code)]
pub(crate) unsafe fn free_spare_words() {
    for word in std::mem::take(&mut *SPARE_WORDS.lock()) {
        // SAFETY: it is a leaked box, and the caller promises that nothing else points to it.
        drop(unsafe { Box::from_raw(std::ptr::from_ref(word).cast_mut()) });
    }
}
