//! # Commands
//!
//! Commands carry input to the simulation. Each belongs to one tick, so it is applied exactly once however many ticks a
//! frame runs, and it can be recorded.

use std::ffi::c_void;

use crate::ffi::boundary::{Handle, Out, bytes, callback, create, destroy, required, with};
use crate::ffi::common::aura_status_t;
use crate::{Commands, limits};

/// Holds input until its tick, so that each command is seen exactly once at any frame rate.
pub struct aura_commands_t {
    _private: (),
}

impl Handle for aura_commands_t {
    type Object = Commands;
    const NAME: &'static str = "aura_commands_t";
}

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
}

/// Is shown one command.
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
/// takes such commands after its others, ordered by `key`, then by `kind` and then by their bytes.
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
        commands.take(tick, |command| {
            let (payload, payload_size) = (command.payload.as_ptr().cast(), command.payload.len());
            let command = aura_command_t { kind: command.kind, reserved: 0, tick: command.tick, payload, payload_size };
            // SAFETY: the header's contract; the command and its payload outlive the call.
            callback(|| unsafe { visit(user, &command) })
        })
    })
}

/// Drops every pending command. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_commands_clear(commands: *mut aura_commands_t) -> aura_status_t {
    with(commands, |commands| {
        commands.clear();
        Ok(())
    })
}

/// Gives how many commands wait. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_commands_pending(commands: *mut aura_commands_t, out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    with(commands, |commands| unsafe { Out::required(out, "out") }?.write(commands.pending() as u64))
}

/// For a buffer with no scheduler: sets the tick that pushes aim at. Going back makes those already pushed due then.
#[unsafe(no_mangle)]
pub extern "C" fn aura_commands_set_next_tick(commands: *mut aura_commands_t, tick: u64) -> aura_status_t {
    with(commands, |commands| commands.set_next_tick(tick))
}
