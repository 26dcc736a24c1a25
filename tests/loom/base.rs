//! The library's own gate, on loom's atomics and locks.

#[path = "../../src/base/gate.rs"]
mod gate;
#[path = "../../src/base/life.rs"]
mod life;
#[path = "../../src/base/lock_word.rs"]
mod lock_word;
#[path = "../../src/base/status.rs"]
mod status;

pub(crate) use gate::{Gate, RawGate};
pub(crate) use life::Life;
pub(crate) use lock_word::{Level, LockWord};
pub(crate) use status::Status;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;
pub(crate) type OnceCallback = Box<dyn FnOnce() -> Result + Send>;

#[derive(Debug)]
pub(crate) struct Error(pub(crate) Status);

impl Error {
    fn new(status: Status, _message: &str) -> Self {
        Self(status)
    }
}

/// Stands in for src/base/sync.rs.
pub(crate) mod sync {
    use std::time::Instant;

    pub(crate) use loom::cell::UnsafeCell;
    pub(crate) use loom::sync::atomic::{AtomicPtr, AtomicU8, AtomicU64, AtomicUsize, Ordering};
    pub(crate) use loom::sync::{Condvar, MutexGuard};

    use super::LockWord;

    pub(crate) fn this_thread() -> usize {
        static NEXT: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(1);
        loom::thread_local!(static ID: usize = NEXT.fetch_add(1, Ordering::Relaxed));
        ID.with(|id| *id)
    }

    #[derive(Default)]
    pub(crate) struct Mutex<T>(loom::sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
            self.0.lock().unwrap()
        }
    }

    /// It has no deadline, so loom reports a lost notification as a deadlock.
    pub(crate) fn wait_until<'a, T>(changed: &Condvar, guard: MutexGuard<'a, T>, _: Instant) -> MutexGuard<'a, T> {
        changed.wait(guard).unwrap()
    }

    pub(crate) struct PooledWord(&'static LockWord);

    impl Default for PooledWord {
        fn default() -> Self {
            Self(Box::leak(Box::default()))
        }
    }

    impl std::ops::Deref for PooledWord {
        type Target = &'static LockWord;

        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }
}
