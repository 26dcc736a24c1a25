//! # Recording and playback
//!
//! A recording that has been opened for playing.

use std::ffi::{c_char, c_void};

use crate::ffi::boundary::{
    Growable, Handle, Plain, SizedOut, bytes, copy_out, copy_text_out, create, destroy, text, with,
};
use crate::ffi::common::aura_status_t;
use crate::replay::BYTES_IN_MEMORY;
use crate::{Replay, Result};

/// A recording that has been checked from end to end, ready to play.
pub struct aura_replay_t {
    _private: (),
}

impl Handle for aura_replay_t {
    type Object = Plain<Replay>;
    const NAME: &'static str = "aura_replay_t";
}

/// What a recording holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_replay_info_t {
    /// The size that was passed.
    pub struct_size: u32,
    /// The version of its format.
    pub version: u32,
    /// 0 if it was cut short, as by a crash; else 1.
    pub complete: u32,
    /// 1 if it has hashes of the state.
    pub has_hashes: u32,
    /// 1 if it has them for each system.
    pub has_system_hashes: u32,
    /// 0.
    pub reserved: u32,
    /// The index of its first tick.
    pub first_tick: u64,
    /// How many whole ticks it has.
    pub ticks: u64,
    /// The commands in them.
    pub commands: u64,
    /// The host's random seed.
    pub seed: u64,
    /// The step of its first tick, in seconds.
    pub fixed_dt: f64,
    /// The sum of its steps.
    pub seconds: f64,
    /// The players of the rollback that recorded it, or 0 if there was none.
    pub players: u32,
    /// That rollback's `input_size`.
    pub input_size: u32,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_replay_info_t {
    const NAME: &'static str = "aura_replay_info_t";
    const FIRST_SIZE: usize = size_through!(seconds);
}

fn reading(replay: *mut aura_replay_t, read: &dyn Fn(&Replay) -> Result) -> aura_status_t {
    with(replay, |replay| replay.read(read))
}

/// `out` must be NULL or writable.
unsafe fn opening(out: *mut *mut aura_replay_t, open: &dyn Fn() -> Result<Replay>) -> aura_status_t {
    // SAFETY: the same promise.
    unsafe { create(out, || open().map(Plain::own)) }
}

/// Opens and checks a recording, which the caller destroys. The file stays open, and is never held in memory.
///
/// One that was cut short opens with its whole ticks. A damaged one gives `AURA_ERR_CORRUPT`, a newer format
/// `AURA_ERR_TOO_NEW`, and a missing file `AURA_ERR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_replay_open(path: *const c_char, out: *mut *mut aura_replay_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { opening(out, &|| Replay::open(text(path, "path")?)) }
}

/// As `aura_replay_open`, for what a recording's `write` was given. It copies up to 1 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_replay_from_bytes(
    data: *const c_void,
    size: usize,
    out: *mut *mut aura_replay_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { opening(out, &|| Replay::from_bytes(bytes(data, size, BYTES_IN_MEMORY, "data")?)) }
}

/// Ends the handle. A playback of it goes on. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_replay_destroy(replay: *mut aura_replay_t) -> aura_status_t {
    destroy(replay)
}

/// Gives what the recording holds. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_replay_info(
    replay: *mut aura_replay_t,
    out: *mut aura_replay_info_t,
    size: usize,
) -> aura_status_t {
    reading(replay, &|replay| {
        let info = replay.info();
        // SAFETY: the header's contract.
        unsafe { SizedOut::new(out, size) }?.write(aura_replay_info_t {
            struct_size: 0,
            version: info.version,
            complete: info.complete.into(),
            has_hashes: info.has_hashes.into(),
            has_system_hashes: info.has_system_hashes.into(),
            reserved: 0,
            first_tick: info.first_tick,
            ticks: info.ticks,
            commands: info.commands,
            seed: info.seed,
            fixed_dt: info.fixed_dt,
            seconds: info.seconds,
            players: info.players,
            input_size: info.input_size,
        })
    })
}

/// Copies out the host's name for the build that recorded it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_replay_build(
    replay: *mut aura_replay_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    reading(replay, &|replay| unsafe { copy_text_out(replay.build(), buffer, capacity, size) })
}

/// Copies out the host's own bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_replay_metadata(
    replay: *mut aura_replay_t,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    reading(replay, &|replay| unsafe { copy_out(replay.metadata(), buffer, capacity, size) })
}
