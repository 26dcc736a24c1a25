//! Sound input of each stored kind, for damaging.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use crate::api::*;

pub const SCHEMA: &str = r#"{"name":"hero","version":3,"fields":[
{"name":"hp","kind":"int32","required":true},{"name":"name","kind":"string","default":"Ada","nullable":true},
{"name":"grid","kind":"array","element":"float32","dimensions":2},{"name":"seed","kind":"uint64","default":7},
{"name":"bag","kind":"array","default":[{}],"schema":{"name":"item","version":1,"fields":[
{"name":"count","kind":"uint32","default":1},{"name":"worn","kind":"boolean"},{"name":"tag","kind":"object"}]}}]}"#;

pub const DATA: &[&str] = &[
    r#"{"hp":3}"#,
    "\u{feff}{\"hp\":3.0,\r\n\"name\":\"\\u4e16\\ud83c\\udfae\",\"grid\":[[1e3,-0.5]],\"bag\":[{\"worn\":true}],\"x\":null}",
    r#"{"hp":"x\u0000","seed":18446744073709551616,"bag":[{"count":-1},7],"name":4}"#,
];

pub const SNAPSHOTS: &[&str] = &[
    r#"{"id":"a","format":"json","timestamp":5,"metadata":{"name":"A"},"data":"{\"hp\":3}","dataVersion":1}"#,
    r#"{"id":"b","format":"binary","compressed":true,"metadata":{"playTime":2.5,"autoSave":true},"data":"AAEC/w=="}"#,
];

pub const SAVES: &[&[u8]] =
    &[include_bytes!("../fixtures/container-1-json.sav"), include_bytes!("../fixtures/container-1-binary.sav")];

/// A few ticks with commands, with a hash for each tick or for each system. The first two are in format 1 and change the
/// step. The others are a rollback's, in format 2, and change the inputs.
pub static REPLAYS: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
    let each_system = AURA_RECORDING_HASH_SYSTEMS;
    [record(0, false), record(each_system, false), record(0, true), record(each_system, true)]
});

/// What a [`Game`] exports before its first tick, and after a few.
pub static STATES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [0, 5].map(|ticks| {
        let game = Game::default();
        game.play(ticks);
        game.export()
    })
});

#[repr(C)]
struct Recorded {
    /// First, so that `hash` and `take_commands` can have the same `user`.
    state: u64,
    bytes: Vec<u8>,
}

fn record(flags: u32, has_rollback: bool) -> Vec<u8> {
    unsafe extern "C-unwind" fn write(user: *mut c_void, data: *const c_void, size: usize) -> aura_status_t {
        unsafe { (*user.cast::<Recorded>()).bytes.extend(std::slice::from_raw_parts(data.cast::<u8>(), size)) };
        AURA_OK
    }
    let mut recorded = Recorded { state: 0, bytes: Vec::new() };
    let user = (&raw mut recorded).cast();
    let scheduler = must(|out| unsafe { aura_scheduler_create(null(), out) });
    let commands = must(|out| unsafe { aura_scheduler_commands(scheduler, out) });
    take_commands(scheduler, user);
    let rollback = has_rollback.then(|| add_rollback(scheduler, 2, 1, user));
    let (write, build) = (Some(write as _), c"1.0".as_ptr());
    let desc =
        aura_recording_desc_t { flags, build, write, hash: Some(hash), user, ..defaults(aura_recording_desc_init) };
    ok(unsafe { aura_scheduler_start_recording(scheduler, &desc) });
    for kind in 0..3 {
        ok(unsafe { aura_commands_push(commands, kind, c"left".as_ptr().cast(), kind as usize) });
        ok(aura_scheduler_advance(scheduler, 0.04, 0.0));
        let Some(rollback) = rollback else {
            ok(aura_scheduler_set_fixed_dt(scheduler, 0.02));
            continue;
        };
        ok(unsafe { aura_rollback_set_input(rollback, kind % 2, c"up".as_ptr().cast(), 1) });
        ok(unsafe { aura_rollback_push_command(rollback, 1, kind, null(), 0) });
    }
    ok(aura_scheduler_destroy(scheduler));
    rollback.into_iter().for_each(|rollback| ok(aura_rollback_destroy(rollback)));
    recorded.bytes
}

/// `user` is a `u64`.
pub unsafe extern "C-unwind" fn hash(user: *mut c_void, out: *mut u64) -> aura_status_t {
    unsafe { *out = *user.cast::<u64>() };
    AURA_OK
}

/// Adds a system that sums its commands into the `u64` at `user`.
pub fn take_commands(scheduler: *mut aura_scheduler_t, user: *mut c_void) {
    unsafe extern "C-unwind" fn visit(user: *mut c_void, command: *const aura_command_t) -> aura_status_t {
        let (state, command) = unsafe { (&mut *user.cast::<u64>(), &*command) };
        let payload = (0..command.payload_size).map(|at| unsafe { *command.payload.cast::<u8>().add(at) });
        *state = payload.fold(*state + 1, |sum, byte| sum + u64::from(byte)) % 100;
        AURA_OK
    }
    unsafe extern "C-unwind" fn run(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
        let commands = must(|out| unsafe { aura_scheduler_commands((*context).scheduler, out) });
        unsafe { aura_commands_take(commands, (*context).tick, Some(visit), user) }
    }
    let (phase, name) = (AURA_PHASE_FIXED, c"take".as_ptr());
    let desc = aura_system_desc_t { phase, name, run: Some(run), user, ..defaults(aura_system_desc_init) };
    ok(unsafe { aura_scheduler_add_system(scheduler, &desc, null_mut()) });
}

/// A rollback whose players are all local, and whose state is the `u64` at `memory`.
pub fn add_rollback(
    scheduler: *mut aura_scheduler_t,
    players: u32,
    input_size: u32,
    memory: *mut c_void,
) -> *mut aura_rollback_t {
    let local_players = (1 << players) - 1;
    let desc = aura_rollback_desc_t { players, local_players, input_size, ..defaults(aura_rollback_desc_init) };
    let rollback = must(|out| unsafe { aura_rollback_create(scheduler, &desc, out) });
    let (name, size) = (c"sum".as_ptr(), size_of::<u64>());
    let desc = aura_rollback_state_desc_t { name, memory, size, ..defaults(aura_rollback_state_desc_init) };
    ok(unsafe { aura_rollback_add_state(rollback, &desc) });
    rollback
}

/// A game with one of everything that an export holds.
pub struct Game {
    scheduler: *mut aura_scheduler_t,
    rollback: *mut aura_rollback_t,
    state: *mut u64,
}

impl Default for Game {
    fn default() -> Self {
        let scheduler = must(|out| unsafe { aura_scheduler_create(null(), out) });
        let state = Box::into_raw(Box::new(0));
        take_commands(scheduler, state.cast());
        let rollback = add_rollback(scheduler, 2, 1, state.cast());

        let desc = aura_group_desc_t { name: c"level".as_ptr(), time_scale: 0.5, ..defaults(aura_group_desc_init) };
        let group = must(|out| unsafe { aura_scheduler_add_group(scheduler, &desc, out) });
        let (phase, name, run) = (AURA_PHASE_FIXED, c"off".as_ptr(), Some(push_for_later as _));
        let desc = aura_system_desc_t { phase, name, run, group, ..defaults(aura_system_desc_init) };
        let system = must(|out| unsafe { aura_scheduler_add_system(scheduler, &desc, out) });
        ok(aura_scheduler_set_system_enabled(scheduler, system, 0));
        let timer = aura_timer_desc_t { clock: AURA_TIMER_CLOCK_TICKS, run, ..defaults(aura_timer_desc_init) };
        for desc in [
            aura_timer_desc_t { name: c"wave".as_ptr(), delay_ticks: 1, interval_ticks: 2, ..timer },
            aura_timer_desc_t { name: c"fuse".as_ptr(), delay_seconds: 0.1, group, ..timer },
        ] {
            ok(unsafe { aura_scheduler_add_timer(scheduler, &desc, null_mut()) });
        }
        Self { scheduler, rollback, state }
    }
}

impl Game {
    pub fn play(&self, ticks: u32) {
        (0..ticks).for_each(|_| ok(aura_scheduler_tick(self.scheduler)));
    }

    pub fn export(&self) -> Vec<u8> {
        copied(|buffer, capacity, size| unsafe { aura_rollback_export_state(self.rollback, buffer, capacity, size) })
    }

    /// False if the bytes are refused.
    pub fn import(&self, bytes: &[u8]) -> bool {
        /// A damaged timer may rightly fire millions of times in one tick, so each stops itself after a few.
        unsafe extern "C-unwind" fn fire(id: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
            let commands = must(|out| unsafe { aura_scheduler_commands((*context).scheduler, out) });
            if must(|out| unsafe { aura_commands_pending(commands, out) }) > 20 {
                return aura_scheduler_cancel_timer(unsafe { (*context).scheduler }, id.addr() as u64);
            }
            unsafe { push_for_later(id, context) }
        }
        unsafe extern "C-unwind" fn timer(
            _: *mut c_void,
            _: *const c_char,
            id: aura_id_t,
            out: *mut aura_timer_callback_t,
        ) -> aura_status_t {
            unsafe { ((*out).run, (*out).user) = (Some(fire as _), std::ptr::without_provenance_mut(id as usize)) };
            AURA_OK
        }
        let data = bytes.as_ptr().cast();
        survived(unsafe { aura_rollback_import_state(self.rollback, data, bytes.len(), Some(timer), null_mut()) })
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        ok(aura_rollback_destroy(self.rollback));
        ok(aura_scheduler_destroy(self.scheduler));
        drop(unsafe { Box::from_raw(self.state) });
    }
}

unsafe extern "C-unwind" fn push_for_later(_: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    let commands = must(|out| unsafe { aura_scheduler_commands((*context).scheduler, out) });
    unsafe { aura_commands_push_at(commands, (*context).tick + 3, 1, c"boom".as_ptr().cast(), 4) }
}
