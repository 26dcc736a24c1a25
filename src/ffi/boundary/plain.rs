use std::cell::RefCell;
use std::sync::Arc;

use crate::base::{Gate, Managed};
use crate::{Owned, Result};

/// Puts an ordinary Rust value behind a handle, with the same rule of one thread at a time.
pub(crate) struct Plain<T>(Arc<Gate<RefCell<T>>>);

impl<T: Send + 'static> Plain<T> {
    pub(crate) fn own(value: T) -> Owned<Self> {
        Owned::new(Self(Arc::new(Gate::new(RefCell::new(value)))))
    }

    /// `call` must run no callback, not even a `release`: take what it needs out, and call afterwards.
    pub(crate) fn read<R>(&self, call: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        self.0.enter(|value| call(&value.borrow()))
    }

    /// `call` must run no callback, as for `read`.
    pub(crate) fn change<R>(&self, call: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        self.0.enter(|value| call(&mut value.borrow_mut()))
    }
}

impl<T> Clone for Plain<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + 'static> Managed for Plain<T> {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.0
    }

    fn teardown(&self) -> Result {
        Ok(())
    }
}
