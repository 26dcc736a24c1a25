use std::ops::Deref;

use super::{Finally, Gate, Life, Result};

/// Work that runs at most once, on any thread: a task, a disposer, or a call that waits for an object to be free.
pub(crate) type OnceCallback = Box<dyn FnOnce() -> Result + Send>;

/// How an object ends. Unnameable outside the crate, which seals [`Object`].
pub trait Managed: Clone + Send + Sync + 'static {
    /// An owner shares its gate with the parts that are borrowed from it.
    #[doc(hidden)]
    fn gate(&self) -> &Gate<impl Send + ?Sized>;

    /// Whether the object may still be used.
    #[doc(hidden)]
    #[inline]
    fn life(&self) -> &Life {
        self.gate().life()
    }

    /// Runs `call` as soon as no other call on the object is in progress.
    #[doc(hidden)]
    fn when_free(&self, call: OnceCallback) -> Result {
        self.gate().when_free(call)
    }

    /// Disposes. It runs once, with no other call in progress, and must leave no callback unreleased.
    #[doc(hidden)]
    fn teardown(&self) -> Result;
}

/// A view of a scheduler, an engine or a service. Its clones all reach the same object, from any thread.
pub trait Object: Managed {}

impl<T: Managed> Object for T {}

/// The one owner of an object. Dropping it disposes the object, even if callbacks hold views of it.
///
/// It dereferences to a view, so `owned.clone()` is how a callback gets one.
#[must_use = "dropping the owner disposes the object"]
pub struct Owned<T: Object>(T);

impl<T: Object> Owned<T> {
    pub(crate) fn new(object: T) -> Self {
        Self(object)
    }

    /// Drops the owner and returns the disposers' failures.
    ///
    /// It never waits. If a call is in progress, on this thread or another, this returns `Ok` at once. That call runs
    /// no further system, and disposes the object when it ends.
    pub fn destroy(self) -> Result {
        self.close_then(|| ()).unwrap_or(Ok(()))
    }

    /// Marks the object as closing, has it torn down, and then calls `after`. `None` if it was already closing.
    pub(crate) fn close_then(&self, after: impl FnOnce() + Send + 'static) -> Option<Result> {
        self.0.life().close().then(|| {
            let object = self.0.clone();
            self.0.when_free(Box::new(move || {
                let _after = Finally::new(after);
                let _teardown = object.life().begin_teardown();
                object.teardown()
            }))
        })
    }
}

impl<T: Object> Deref for Owned<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Object> Drop for Owned<T> {
    fn drop(&mut self) {
        let _ = self.close_then(|| ());
    }
}

impl<T: Object> std::fmt::Debug for Owned<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Owned<{}>", std::any::type_name::<T>())
    }
}
