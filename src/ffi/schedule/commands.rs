//! # Commands
//!
//! Commands carry input to the simulation. Each belongs to one tick, so it is applied exactly once however many ticks a
//! frame runs, and it can be recorded.

use std::ffi::c_void;

use crate::ffi::boundary::{Handle, Out, bytes, callback, create, destroy, required, with};
use crate::ffi::common::aura_status_t;
use crate::{Command, Commands, limits};

/// Holds input until its tick, so that each command is seen exactly once at any frame rate.
pub struct aura_commands_t {
    _private: (),
}

impl Handle for aura_commands_t {
    type Object = Commands;
    const NAME: &'static str = "aura_commands_t";
}

/// The `player` of a command that is no player's.
pub const AURA_NO_PLAYER: u32 = 0xFFFF_FFFF;

/// One command, as `aura_commands_take` shows it.
#[repr(C)]
pub struct aura_command_t {
    /// The host's own number.
    pub kind: u32,
    /// 0.
    pub reserved: u32,
    /// The tick that it was due at.
    pub tick: u64,
    /// Aligned to 16 bytes, and valid during the visit.
    pub payload: *const c_void,
    /// In bytes.
    pub payload_size: usize,
    /// Under a rollback, the player whose command it is. It is `AURA_NO_PLAYER` for the simulation's own, and with no
    /// rollback.
    pub player: u32,
    /// 0.
    pub reserved2: u32,
}

pub(crate) fn c_command(&Command { kind, tick, payload, player }: &Command<'_>) -> aura_command_t {
    let (payload, payload_size, player) = (payload.as_ptr().cast(), payload.len(), player.unwrap_or(AURA_NO_PLAYER));
    aura_command_t { kind, reserved: 0, tick, payload, payload_size, player, reserved2: 0 }
}

/// A visitor that is called with each command.
pub type aura_command_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, command: *const aura_command_t) -> aura_status_t>;

/// Makes a buffer with no scheduler, which the caller destroys. Its next tick is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_create(out: *mut *mut aura_commands_t) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Commands::new())) }
}

/// Ends a buffer from `aura_commands_create`. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_commands_destroy(commands: *mut aura_commands_t) -> aura_status_t {
    destroy(commands)
}

/// Adds a command for the next tick that has not begun, and copies its payload of up to 1 MiB. Any thread.
///
/// Under a rollback, one from outside a tick is the lowest local player's, and is delayed as their input is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_push(
    commands: *mut aura_commands_t,
    kind: u32,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(commands, |commands| commands.push(kind, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?))
}

/// Adds a command for `tick`. One for a tick that has passed goes to the next take. Any thread.
///
/// Under a rollback only a tick may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_push_at(
    commands: *mut aura_commands_t,
    tick: u64,
    kind: u32,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    with(commands, |commands| {
        // SAFETY: the header's contract.
        commands.push_at(tick, kind, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?)
    })
}

/// Adds a command of the simulation's own, for the next tick that has not begun. Any thread.
///
/// It is for jobs that a FIXED system forks. A recording leaves it out, because the playback will push it again. A tick
/// takes such commands after its others, ordered by `key`, then by `kind` and then by their bytes. Under a rollback you
/// can call it only while a tick runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_push_keyed(
    commands: *mut aura_commands_t,
    key: u64,
    kind: u32,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    with(commands, |commands| {
        // SAFETY: the header's contract.
        commands.push_keyed(key, kind, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?)
    })
}

/// Removes and shows, in push order, the commands due by `tick`. Those pushed meanwhile wait for the next call.
/// Under a rollback the players' commands come first, player by player, and only a tick finds any.
///
/// If `visit` fails, that command is consumed, the rest stay, and the status is `AURA_ERR_CALLBACK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_take(
    commands: *mut aura_commands_t,
    tick: u64,
    visit: aura_command_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(commands, |commands| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract; the command and its payload outlive the call.
        commands.take(tick, |command| callback(|| unsafe { visit(user, &c_command(command)) }))
    })
}

/// Drops every pending command. Any thread. Under a rollback only a tick may do that.
#[unsafe(no_mangle)]
pub extern "C" fn aura_commands_clear(commands: *mut aura_commands_t) -> aura_status_t {
    with(commands, Commands::try_clear)
}

/// Gives how many commands wait. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_pending(commands: *mut aura_commands_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(commands, |commands| unsafe { Out::required(out, "out") }?.write(commands.pending() as u64))
}

/// Sets the tick that `aura_commands_push` adds commands for, in a buffer with no scheduler. If it is earlier than
/// before, the commands that are waiting become due at that tick too.
#[unsafe(no_mangle)]
pub extern "C" fn aura_commands_set_next_tick(commands: *mut aura_commands_t, tick: u64) -> aura_status_t {
    with(commands, |commands| commands.set_next_tick(tick))
}
