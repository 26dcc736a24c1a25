//! # Rollback input
//!
//! Each player has an input of a fixed size for every tick. Set the local players' before each frame, and read every
//! player's in FIXED. If you use Aura's packets, they carry the inputs for you. With a protocol of your own, send what
//! `aura_rollback_local_commands` and `aura_rollback_local_input` give, and confirm it at the other end.

use std::ffi::c_void;

use super::session::aura_rollback_t;
use crate::ffi::boundary::{bytes, callback, copy_out, guard, required, using, with};
use crate::ffi::common::aura_status_t;
use crate::ffi::schedule::commands::{aura_command_fn, c_command};
use crate::schedule::MOST_INPUT_BYTES;
use crate::{Error, Result, Rollback, limits};

/// `pointer` must be NULL or have `size` readable bytes.
unsafe fn input<'a>(pointer: *const c_void, size: usize) -> Result<&'a [u8]> {
    check_size(size)?;
    // SAFETY: promised by the caller.
    unsafe { bytes(pointer, size, size, "input") }
}

fn check_size(size: usize) -> Result {
    if size <= MOST_INPUT_BYTES as usize {
        return Ok(());
    }
    Err(Error::invalid(format!("the input has {size} bytes, which is more than any input_size")))
}

/// Writes `out` only if `read` succeeds. `out` must be NULL or have `size` writable bytes.
unsafe fn copy_input(out: *mut c_void, size: usize, read: impl FnOnce(&mut [u8]) -> Result) -> Result {
    check_size(size)?;
    let input = &mut [0; MOST_INPUT_BYTES as usize][..size];
    read(input)?;
    // SAFETY: promised by the caller.
    unsafe { copy_out(input, out, size, std::ptr::null_mut()) }
}

/// Sets a local player's input. It first applies `input_delay` ticks after the next tick to begin, and repeats until
/// you set it again. Here and in the other calls that take or give an input, `size` must equal `input_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_set_input(
    rollback: *mut aura_rollback_t,
    player: u32,
    input: *const c_void,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(rollback, |rollback| rollback.set_input(player, unsafe { self::input(input, size) }?))
}

/// Copies out a player's input for the running tick, real or predicted. Any thread, but only during a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_input(
    rollback: *mut aura_rollback_t,
    player: u32,
    out: *mut c_void,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract. Each piece lies within `size` bytes.
    let write = move |at, piece: &[u8]| unsafe {
        out.cast::<u8>().add(at).copy_from_nonoverlapping(piece.as_ptr(), piece.len())
    };
    let read = move |rollback: &Rollback| match out.is_null() && size > 0 {
        true => Err(Error::invalid(format!("out is NULL, but size is {size}"))),
        false => rollback.input_pieces(player, size, write),
    };
    // Every run of every tick calls this, so it has its own copy of the lookup.
    guard(move || using(rollback, read))
}

/// Adds a command for this local player, which is delayed as their input is. Any thread, but not from a tick.
///
/// `aura_commands_push` does the same for the lowest local player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_push_command(
    rollback: *mut aura_rollback_t,
    player: u32,
    kind: u32,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        rollback.push_command(player, kind, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?)
    })
}

/// Copies out a local player's input for a tick below the stats' `local_input_ticks`. It is kept for ten seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_local_input(
    rollback: *mut aura_rollback_t,
    player: u32,
    tick: u64,
    out: *mut c_void,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(rollback, |rollback| unsafe { copy_input(out, size, |input| rollback.local_input(player, tick, input)) })
}

/// Calls `visit` with each of a local player's commands for a tick below the stats' `local_input_ticks`, in the
/// order they were pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_local_commands(
    rollback: *mut aura_rollback_t,
    player: u32,
    tick: u64,
    visit: aura_command_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(rollback, |rollback| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract; the command and its payload outlive the call.
        rollback.local_commands(player, tick, |command| callback(|| unsafe { visit(user, &c_command(command)) }))
    })
}

/// Gives the rollback a remote player's real input for a tick. Ticks may come in any order. If that tick has run on
/// another prediction, the next frame rewinds.
///
/// The same input again is harmless, and another one for the same tick is refused. A tick that is over ten seconds
/// ahead gives `AURA_ERR_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_confirm_input(
    rollback: *mut aura_rollback_t,
    player: u32,
    tick: u64,
    input: *const c_void,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(rollback, |rollback| rollback.confirm_input(player, tick, unsafe { self::input(input, size) }?))
}

/// Gives the rollback one of a remote player's commands. If its tick has run, the next frame rewinds.
///
/// Give each once, in the order they were pushed, and before that player's input for the same tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_confirm_command(
    rollback: *mut aura_rollback_t,
    player: u32,
    tick: u64,
    kind: u32,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        rollback.confirm_command(player, tick, kind, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?)
    })
}

/// Makes a player's input zero from `tick` on, and drops their commands from then.
///
/// Name the same tick on every peer. It must not be below the confirmed ticks.
#[unsafe(no_mangle)]
pub extern "C" fn aura_rollback_drop_player(rollback: *mut aura_rollback_t, player: u32, tick: u64) -> aura_status_t {
    with(rollback, |rollback| rollback.drop_player(player, tick))
}
