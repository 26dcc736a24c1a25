//! Starting a thread, and waiting for a moment without sleeping.
#![allow(unsafe_code)]

use std::hint;

use crate::time::Clock;

/// About what it costs to put a thread to sleep and wake it again.
const SPIN_NS: u64 = 50_000;
/// The platforms' defaults go as low as 128 KiB, and a system must not overflow only when it lands on a worker.
const STACK_BYTES: usize = 8 << 20;

/// Returns when `is_done` says so, or after a few tens of microseconds.
pub(super) fn spin_until(is_done: impl Fn() -> bool) {
    let clock = Clock::default();
    let deadline = clock.now() + SPIN_NS;
    while !is_done() && clock.now() < deadline {
        hint::spin_loop();
    }
}

pub(super) use platform::Thread;

/// `std::thread::spawn` gives the calling thread a thread-local with a destructor, which would keep the host from
/// unloading the library.
#[cfg(unix)]
mod platform {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;
    use std::{io, ptr};

    /// Dropping it waits for the thread to end.
    pub(crate) struct Thread(libc::pthread_t);

    // SAFETY: any thread may join a thread. On some platforms the id is a pointer.
    unsafe impl Send for Thread {}

    impl Thread {
        pub(crate) fn start<F: FnOnce() + Send + 'static>(run: F) -> io::Result<Self> {
            extern "C" fn main<F: FnOnce()>(run: *mut c_void) -> *mut c_void {
                // SAFETY: `start` has given this thread the box.
                unsafe { Box::from_raw(run.cast::<F>())() };
                ptr::null_mut()
            }
            let check = |code| if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) };
            let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
            // SAFETY: each value is used only once the call that fills it has succeeded, and the box has one owner.
            unsafe {
                check(libc::pthread_attr_init(attributes.as_mut_ptr()))?;
                libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), super::STACK_BYTES);
                let run = Box::into_raw(Box::new(run));
                let code = libc::pthread_create(thread.as_mut_ptr(), attributes.as_ptr(), main::<F>, run.cast());
                libc::pthread_attr_destroy(attributes.as_mut_ptr());
                check(code).inspect_err(|_| drop(Box::from_raw(run)))?;
                Ok(Self(thread.assume_init()))
            }
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            // SAFETY: the thread was started, and is joined once.
            unsafe { libc::pthread_join(self.0, ptr::null_mut()) };
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::thread::{Builder, JoinHandle};

    /// Dropping it waits for the thread to end.
    pub(crate) struct Thread(Option<JoinHandle<()>>);

    impl Thread {
        pub(crate) fn start(run: impl FnOnce() + Send + 'static) -> io::Result<Self> {
            Builder::new().stack_size(super::STACK_BYTES).spawn(run).map(|thread| Self(Some(thread)))
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            drop(self.0.take().map(JoinHandle::join));
        }
    }
}
