//! Each thread's last failure, for C hosts. It is a fixed buffer, because a thread-local with a destructor crashes a
//! host that has unloaded the library.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};

use super::{Error, Result, Status};

const CAPACITY: usize = 4096;
const CUT: &str = "...";

/// What set the message.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// There is no message, or it has already explained a failure.
    Nothing,
    /// A callback set it to explain its own failure.
    Host,
    /// A failing Aura call set it. It explains a callback's failure only if the callback returns the same status.
    Call,
}

thread_local! {
    static MESSAGE: RefCell<[u8; CAPACITY]> = const { RefCell::new([0; CAPACITY]) };
    static STATUS: Cell<Status> = const { Cell::new(Status::OK) };
    static ORIGIN: Cell<Origin> = const { Cell::new(Origin::Nothing) };
    /// Counts the messages, so that one from before a callback is not taken for that callback's.
    pub(super) static SERIAL: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn set(origin: Origin, status: Status, message: &str) {
    let mut end = message.len();
    let mut tail = "";
    if end >= CAPACITY {
        end = (0..CAPACITY - CUT.len()).rfind(|&at| message.is_char_boundary(at)).unwrap_or(0);
        tail = CUT;
    }
    MESSAGE.with_borrow_mut(|buffer| {
        let text = message[..end].bytes().chain(tail.bytes()).map(|byte| if byte == 0 { b'?' } else { byte });
        buffer.iter_mut().zip(text.chain([0])).for_each(|(slot, byte)| *slot = byte);
    });
    STATUS.set(status);
    ORIGIN.set(origin);
    SERIAL.set(SERIAL.get().wrapping_add(1));
}

/// Valid for as long as the thread lives.
pub(crate) fn pointer() -> *const c_char {
    MESSAGE.with(|buffer| buffer.as_ptr().cast_const().cast())
}

/// Calls a host's function, and turns a non-zero status into an error with the message that the host left.
#[inline(always)]
pub(crate) fn callback(call: impl FnOnce() -> i32) -> Result {
    let before = SERIAL.get();
    match call() {
        0 => Ok(()),
        status => Err(explain(Status(status), before)),
    }
}

/// `before` is the serial from when the callback began.
#[cold]
pub(super) fn explain(status: Status, before: u32) -> Error {
    let origin = if SERIAL.get() == before { Origin::Nothing } else { ORIGIN.replace(Origin::Nothing) };
    let explained = match origin {
        Origin::Nothing => false,
        Origin::Host => MESSAGE.with_borrow(|buffer| buffer[0] != 0),
        Origin::Call => STATUS.get() == status,
    };
    if !explained {
        return Error::new(status, format!("the callback returned {status}"));
    }
    MESSAGE.with_borrow(|buffer| {
        Error::new(status, CStr::from_bytes_until_nul(buffer).unwrap_or_default().to_string_lossy())
    })
}
