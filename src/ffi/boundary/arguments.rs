//! Reading a host's pointers and writing its results. Each `what` names the argument in a message.

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::{io, ptr, slice};

use crate::base::{files, memory};
use crate::{Error, Phase, Result, Status};

/// An out-parameter, checked before the call has any effect and written on success only.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    /// `pointer` must be NULL or writable.
    #[inline]
    pub(crate) unsafe fn required(pointer: *mut T, what: &str) -> Result<Self> {
        if pointer.is_null() { Err(null(what)) } else { Ok(Self(pointer)) }
    }

    /// `pointer` must be NULL or writable.
    #[inline]
    pub(crate) unsafe fn optional(pointer: *mut T) -> Self {
        Self(pointer)
    }

    /// Always `Ok`, so that it can end an export's body.
    #[inline]
    pub(crate) fn write(self, value: T) -> Result {
        if !self.0.is_null() {
            // SAFETY: promised when this was made.
            unsafe { self.0.write_unaligned(value) };
        }
        Ok(())
    }
}

#[cold]
pub(super) fn null(what: &str) -> Error {
    Error::invalid(format!("{what} is NULL, and is required"))
}

/// `pointer` must be NULL or a C string that outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, what: &str) -> Result<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: promised by the caller.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map(Some).map_err(|error| Error::invalid(format!("{what} is not UTF-8 ({error}); convert it first")))
}

/// `pointer` must be NULL or a C string that outlives `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str> {
    // SAFETY: the same promise.
    unsafe { optional_text(pointer, what) }?.ok_or_else(|| null(what))
}

/// As [`text`], for the path of a file. An overlong one is refused.
pub(crate) unsafe fn path<'a>(pointer: *const c_char, what: &str) -> Result<&'a Path> {
    // SAFETY: the same promise.
    let path = Path::new(unsafe { text(pointer, what) }?);
    files::check_path(path).map(|()| path)
}

/// `pointer` must be NULL or have `count` items that outlive `'a`. A count over `most` is refused unread.
#[inline]
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, most: usize, what: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > most || pointer.is_null() || !pointer.is_aligned() {
        return Err(bad_array(what, count, most));
    }
    // SAFETY: promised by the caller, and just checked to be non-null, aligned and of a sane size.
    Ok(unsafe { slice::from_raw_parts(pointer, count) })
}

#[cold]
fn bad_array(what: &str, count: usize, most: usize) -> Error {
    if count > most {
        return Error::new(Status::LIMIT, format!("{what} has a size of {count}; the limit is {most}"));
    }
    Error::invalid(format!("{what} is NULL or misaligned, but has a size of {count}"))
}

/// As [`array`], for a `void` pointer.
#[inline]
pub(crate) unsafe fn bytes<'a>(pointer: *const c_void, size: usize, most: usize, what: &str) -> Result<&'a [u8]> {
    // SAFETY: the same promise.
    unsafe { array(pointer.cast(), size, most, what) }
}

/// Copies a result to a caller's buffer of `capacity` bytes. `size` gets its length even if the buffer is too small.
pub(crate) unsafe fn copy_out(data: &[u8], buffer: *mut c_void, capacity: usize, size: *mut usize) -> Result {
    // SAFETY: promised by the caller.
    unsafe { copy_padded(data, 0, buffer.cast(), capacity, size) }
}

/// As [`copy_out`], with a NUL after the text. `size` counts the NUL.
pub(crate) unsafe fn copy_text_out(text: &str, buffer: *mut c_char, capacity: usize, size: *mut usize) -> Result {
    // SAFETY: promised by the caller.
    unsafe { copy_padded(text.as_bytes(), 1, buffer.cast(), capacity, size) }
}

unsafe fn copy_padded(data: &[u8], zeros: usize, buffer: *mut u8, capacity: usize, size: *mut usize) -> Result {
    let needed = data.len() + zeros;
    // SAFETY: promised by the caller.
    unsafe { report_size(needed, buffer, capacity, size) }?;
    if needed != 0 {
        // SAFETY: the buffer is not NULL, and has room for `needed` bytes.
        unsafe {
            ptr::copy(data.as_ptr(), buffer, data.len());
            buffer.add(data.len()).write_bytes(0, zeros);
        }
    }
    Ok(())
}

/// Writes a result piece by piece. It must write the same bytes each time, and fail only for lack of memory.
type Producer<'a> = &'a dyn Fn(&mut dyn io::Write) -> io::Result<()>;

/// As [`copy_out`], for a result that is too large to build in memory first.
///
/// `produce` runs once to measure the result and, if that fits, once more to fill the caller's buffer.
unsafe fn stream_out(produce: Producer, buffer: *mut c_void, capacity: usize, size: *mut usize) -> Result {
    let needed = BufferWriter { start: ptr::null_mut(), capacity: 0, size: 0 }.run(produce)?;
    // SAFETY: promised by the caller.
    unsafe { stream_sized_out(needed, produce, buffer, capacity, size) }
}

/// As [`stream_out`], for a result that is known to take `needed` bytes.
pub(crate) unsafe fn stream_sized_out(
    needed: usize,
    produce: Producer,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> Result {
    // SAFETY: promised by the caller.
    unsafe { report_size(needed, buffer.cast(), capacity, size) }?;
    BufferWriter { start: buffer.cast(), capacity, size: 0 }.run(produce).map(drop)
}

/// As [`stream_out`], with a NUL after the text. `size` counts the NUL.
pub(crate) unsafe fn stream_text_out(
    produce: Producer,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> Result {
    // SAFETY: promised by the caller.
    unsafe { stream_out(&|out| produce(out).and_then(|()| out.write_all(&[0])), buffer.cast(), capacity, size) }
}

/// Counts all that is written, and stores as much as fits in the `capacity` writable bytes at `start`.
struct BufferWriter {
    start: *mut u8,
    capacity: usize,
    size: usize,
}

impl BufferWriter {
    /// Gives the size of what `produce` wrote.
    fn run(mut self, produce: Producer) -> Result<usize> {
        produce(&mut self).map(|()| self.size).map_err(|_| memory::out_of_memory("the result"))
    }
}

impl io::Write for BufferWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = self.size.saturating_add(bytes.len());
        if end <= self.capacity && !bytes.is_empty() {
            // SAFETY: the range lies within the buffer that the host gave.
            unsafe { ptr::copy(bytes.as_ptr(), self.start.add(self.size), bytes.len()) };
        }
        self.size = end;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes `needed` to `size`, which must be NULL or writable, and refuses a buffer that cannot hold that much.
unsafe fn report_size(needed: usize, buffer: *mut u8, capacity: usize, size: *mut usize) -> Result {
    if buffer.is_null() && capacity != 0 {
        return Err(Error::invalid(format!("buffer is NULL, but its capacity is {capacity}; pass 0 to ask the size")));
    }
    // SAFETY: promised by the caller.
    unsafe { Out::optional(size) }.write(needed)?;
    if capacity < needed {
        let message = format!("the buffer holds {capacity} bytes, and the result needs {needed}");
        return Err(Error::new(Status::BUFFER_TOO_SMALL, message));
    }
    Ok(())
}

/// Text for a callback. A NUL inside it would cut it short, so it is replaced.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

#[inline]
pub(crate) fn phase(number: u32) -> Result<Phase> {
    let phase = Phase::ALL.get(number as usize).copied();
    phase.ok_or_else(|| Error::invalid(format!("phase is {number}; use one of the AURA_PHASE_ constants, 0 to 9")))
}

/// Refuses bits that this version does not know, since a later one may give them a meaning.
#[inline]
pub(crate) fn check_flags(flags: u32, known: u32, what: &str) -> Result {
    match flags & !known {
        0 => Ok(()),
        unknown => Err(unknown_bits(what, unknown)),
    }
}

#[cold]
fn unknown_bits(what: &str, bits: u32) -> Error {
    Error::invalid(format!("{what} has the unknown bits {bits:#x}; clear them"))
}

/// Refuses a reserved field that is set, since a later version may give it a meaning.
pub(crate) fn check_reserved(is_zero: bool, name: &str) -> Result {
    if is_zero { Ok(()) } else { Err(Error::invalid(format!("a reserved field of {name} is set; leave it 0"))) }
}
