//! Allocation that fails with [`Status::LIMIT`] instead of aborting the process.
//!
//! Use it for every buffer whose size comes from the host or a file. Each `what` names the buffer in the message, such
//! as "the save's data".

use std::io;

use super::{Error, Result, Status};

/// The error for a failed `try_reserve`, for collections that the functions here do not cover.
#[cold]
pub(crate) fn out_of_memory(what: &str) -> Error {
    Error::new(Status::LIMIT, format!("there is not enough memory for {what}; free some, or use less data"))
}

/// Makes room for `more` items. It grows as `Vec::reserve` does, or by less if there is no memory for that.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize, what: &str) -> Result {
    if try_grow(items, more) { Ok(()) } else { Err(out_of_memory(what)) }
}

/// As [`reserve`], for callers that report the failure later. False if there is no memory.
#[inline]
pub(crate) fn try_grow<T>(items: &mut Vec<T>, more: usize) -> bool {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize) -> bool {
        // The smaller step is still a share of the length, so that a run of pushes stays linear.
        items.try_reserve(more).is_ok() || items.try_reserve_exact(more.max(items.len() / 16)).is_ok()
    }
    items.capacity() - items.len() >= more || grow(items, more)
}

/// An empty vector with room for exactly `count` items.
pub(crate) fn with_capacity<T>(count: usize, what: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| out_of_memory(what))?;
    Ok(items)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T, what: &str) -> Result {
    reserve(items, 1, what)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(source: impl IntoIterator<Item = T>, what: &str) -> Result<Vec<T>> {
    let mut source = source.into_iter();
    let mut items = with_capacity(source.size_hint().0, what)?;
    source.try_for_each(|item| push(&mut items, item, what))?;
    Ok(items)
}

pub(crate) fn copy<T: Copy>(items: &[T], what: &str) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len(), what)?;
    copy.extend_from_slice(items);
    Ok(copy)
}

#[inline]
#[cfg_attr(not(feature = "saves"), allow(dead_code))]
pub(crate) fn push_text(text: &mut String, more: &str, what: &str) -> Result {
    if text.try_reserve(more.len()).is_err() && text.try_reserve_exact(more.len().max(text.len() / 16)).is_err() {
        return Err(out_of_memory(what));
    }
    text.push_str(more);
    Ok(())
}

#[cfg_attr(not(feature = "saves"), allow(dead_code))]
pub(crate) fn copy_text(text: &str, what: &str) -> Result<String> {
    let mut copy = String::new();
    copy.try_reserve_exact(text.len()).map_err(|_| out_of_memory(what))?;
    copy.push_str(text);
    Ok(copy)
}

/// Collects the UTF-8 text that `produce` writes.
pub(crate) fn write_text(what: &str, produce: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<String> {
    let mut buffer = Buffer(Vec::new());
    produce(&mut buffer).map_err(|_| out_of_memory(what))?;
    String::from_utf8(buffer.0).map_err(|error| Error::invalid(format!("{what} is not UTF-8: {error}")))
}

struct Buffer(Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !try_grow(&mut self.0, bytes.len()) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
