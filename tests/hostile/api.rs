//! All of `aura.h` under one name, and its patterns of call.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

pub use aura::ffi::budget::{budget::*, deadline::*, jobs::*, queues::*};
pub use aura::ffi::common::*;
pub use aura::ffi::engine::{config::*, lifecycle::*, listeners::*, parts::*, plugin::*};
pub use aura::ffi::inspect::{hooks::*, playback::*, profiler::*, recording::*, replay::*};
pub use aura::ffi::memory::*;
pub use aura::ffi::rollback::{inputs::*, peers::*, session::*, state::*};
pub use aura::ffi::save::{AURA_SAVE_DROP_UNKNOWN, files::*, metadata::*, migrations::*, schema::*, slot::*};
pub use aura::ffi::schedule::{
    accumulator::*, commands::*, following::*, frame::*, groups::*, loops::*, scheduler::*, settings::*, stepping::*,
    systems::*, timers::*, workers::*,
};
pub use aura::ffi::services::{diagnostics::*, events::*, logger::*, scope::*, snapshot::*, tasks::*};

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(aura_last_error()) }.to_str().expect("a message is UTF-8").to_owned()
}

#[track_caller]
pub fn ok(status: aura_status_t) {
    assert!(status == AURA_OK, "status {status}: {}", last_error());
}

/// Whether a call that may refuse its input took it.
#[track_caller]
pub fn survived(status: aura_status_t) -> bool {
    assert!(status != AURA_ERR_PANIC, "{}", last_error());
    status == AURA_OK
}

/// The out-parameter of a call that may refuse its input.
#[track_caller]
pub fn made<T>(call: impl FnOnce(*mut T) -> aura_status_t) -> Option<T> {
    let mut out = MaybeUninit::uninit();
    survived(call(out.as_mut_ptr())).then(|| unsafe { out.assume_init() })
}

#[track_caller]
pub fn must<T>(call: impl FnOnce(*mut T) -> aura_status_t) -> T {
    let Some(out) = made(call) else { panic!("{}", last_error()) };
    out
}

/// A growable struct that a call fills.
#[track_caller]
pub fn filled<T>(call: impl FnOnce(*mut T, usize) -> aura_status_t) -> T {
    must(|out| call(out, size_of::<T>()))
}

/// A descriptor as its `init` fills it.
pub fn defaults<T>(init: unsafe extern "C" fn(*mut T, usize)) -> T {
    filled(|out, size| {
        unsafe { init(out, size) };
        AURA_OK
    })
}

/// A result of unknown length.
#[track_caller]
pub fn copied<T>(call: impl Fn(*mut T, usize, *mut usize) -> aura_status_t) -> Vec<u8> {
    let mut size = 0;
    survived(call(null_mut(), 0, &mut size));
    let mut bytes = vec![0u8; size];
    ok(call(bytes.as_mut_ptr().cast(), size, null_mut()));
    bytes
}
