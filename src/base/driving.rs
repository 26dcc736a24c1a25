use std::cell::Cell;

use super::{Error, Result, Status};

/// Marks a driving call in progress, so that a callback cannot start another on the same object.
#[derive(Default)]
pub(crate) struct Driving(Cell<bool>);

impl Driving {
    /// The mark lasts until the result is dropped. `noun` and `call` are for the message.
    #[inline(always)]
    pub(crate) fn start(&self, noun: &str, call: &str) -> Result<impl Drop + use<'_>> {
        struct Mark<'a>(&'a Cell<bool>);
        impl Drop for Mark<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.set(false);
            }
        }
        self.check_off(noun, call)?;
        self.0.set(true);
        Ok(Mark(&self.0))
    }

    /// Fails as `start` would.
    #[inline(always)]
    pub(crate) fn check_off(&self, noun: &str, call: &str) -> Result {
        if self.is_on() { Err(reentrant(noun, call)) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn is_on(&self) -> bool {
        self.0.get()
    }
}

#[cold]
fn reentrant(noun: &str, call: &str) -> Error {
    let message = format!("{call} was called from a callback that this {noun} is running; call it afterwards");
    Error::new(Status::REENTRANT, message)
}
