//! Calls on rollbacks, and the callbacks that only they have.

use std::ffi::{c_char, c_void};

use super::callbacks::{inside, read_text, verdict};
use super::prelude::*;
use super::saves::stored;
use super::schedule::{frame_flags, seconds, tick};
use super::{play_from, play_named};

pub(super) const MOVES: &[Move] = moves! {
    1 aura_rollback_create(simulating(handle()), rollback_desc(), created());
    1 aura_rollback_destroy(doomed(handle()));
    4 aura_rollback_add_state(handle(), state_desc());
    6 aura_rollback_set_input(handle(), player(0), input(), size());
    4 aura_rollback_push_command(handle(), player(0), upto(3), payload(&[0, 4, 40]), size());
    2 aura_rollback_local_input(handle(), player(0), open_tick(), input_out(), size());
    4 aura_rollback_local_commands(handle(), player(0), open_tick(), needed(on::COMMAND), visitor());
    20 aura_rollback_confirm_input(handle(), player(1), open_tick(), input(), size());
    4 aura_rollback_confirm_command(handle(), player(1), open_tick(), upto(3), payload(&[0, 4, 40]), size());
    1 aura_rollback_drop_player(handle(), player(1), open_tick());
    2 aura_rollback_export_state(handle(), buffer(), size(), length());
    4 aura_rollback_import_state(handle(), exported(), size(), needed(IMPORT_TIMER), visitor());
    1 aura_rollback_stats(handle(), sized(), size());
    1 aura_rollback_desc_init(sized(), size());
    1 aura_rollback_state_desc_init(sized(), size());
    24 aura_scheduler_frame(handle(), seconds(), frame_flags());
};

/// What a simulation does. The system that `simulating` adds makes these calls.
pub(super) const IN_TICK: &[Move] = moves! {
    2 aura_rollback_input(handle(), upto(2), input_out(), size());
    4 aura_rollback_effect(handle(), upto(2), wide(below(3) as u64), payload(&[0, 4, 40]), size());
    3 aura_scheduler_add_timer(handle(), tick_timer_desc(), new_id());
    1 aura_scheduler_cancel_timer(handle(), removed("aura_scheduler_add_timer"));
};

/// Mostly gives the scheduler a FIXED system first, since a rollback soon refuses new ones.
fn simulating(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    unsafe extern "C-unwind" fn run(user: *mut c_void, _: *const aura_frame_context_t) -> aura_status_t {
        inside("tick", user, 6, || {
            if one_in(2) {
                play_from(IN_TICK);
            }
            verdict()
        })
    }
    let desc =
        || desc!(aura_system_desc_init { phase: AURA_PHASE_FIXED, run: Some(run), user: user(), release: release() });
    if !one_in(8) {
        call!(aura_scheduler_add_system(exactly(scheduler.addr()), desc(), new_id()));
    }
    scheduler
}

/// Mostly gives a new rollback some state. A sequence would seldom do that before the first tick.
pub(super) fn furnish(rollback: usize) {
    for _ in 0..pick(&[1, 1, 2, 0]) {
        with(|host| host.forced = Some(rollback));
        play_named("aura_rollback_add_state");
    }
}

fn player(usual: u32) -> u32 {
    if one_in(16) { upto(3) } else { usual }
}

fn input() -> *const c_void {
    let size = if one_in(32) { pick(&[0, 1, 256, 257]) } else { 4 };
    data(vec![byte() % 2; size])
}

fn input_out() -> *mut c_void {
    sized::<[u8; 4]>().cast()
}

/// Mostly a tick near the first that the call's rollback has not confirmed.
fn open_tick() -> u64 {
    let rollback = std::ptr::without_provenance_mut(subject());
    let stats = made(|out| unsafe { aura_rollback_stats(rollback, out, size_of::<aura_rollback_stats_t>()) });
    match stats.filter(|_| !one_in(8)) {
        Some(stats) => stats.confirmed_ticks + pick(&[0, 0, 0, 1, 2, 600]),
        None => tick(),
    }
}

/// The latest export, which is often made now.
fn exported() -> *const c_void {
    let (rollback, mut bytes, mut size) = (subject(), vec![0u8; 4096], 0);
    if with(|host| host.exported.is_empty()) || one_in(2) {
        let buffer = bytes.as_mut_ptr().cast();
        if call!(aura_rollback_export_state(exactly(rollback), buffer, 4096, &mut size)) == AURA_OK {
            with(|host| host.exported = bytes[..size].to_vec());
        }
    }
    stored(&[&with(|host| host.exported.clone())])
}

fn rollback_desc() -> *const aura_rollback_desc_t {
    let wild = one_in(6);
    let window = if wild { number(&[0, 1, 1000]) } else { pick(&[4, 12]) };
    unless_null(desc!(aura_rollback_desc_init {
        flags: upto(2),
        players: if wild { number(&[1, 3, 16]) } else { 2 },
        local_players: if wild { number(&[0, 1, 2, 3]) } else { pick(&[1, 1, 3]) },
        input_size: if wild { number(&[4, 4, 0, 256]) } else { 4 },
        window: window,
        input_delay: if wild { number(&[0, 2, 1000]) } else { pick(&[0, 0, 2]) },
        check_distance: number(&[0, 0, 1, 3]),
        on_effect: optional(on::EFFECT),
        on_desync: optional(on::DESYNC),
        predict: optional(on::PREDICT),
        on_peer: needed(on::PEER),
        quiet_seconds: if wild { real(&[0.5]) } else { pick(&[0.001, 0.5]) },
        timeout_seconds: if wild { real(&[5.0]) } else { pick(&[0.002, 5.0]) },
        user: user(),
        release: release(),
    }))
}

fn state_desc() -> *const aura_rollback_state_desc_t {
    let (is_plain, size) = (one_in(2), pick(&[16, 1, 0, 300]));
    desc!(aura_rollback_state_desc_init {
        reserved: reserved(),
        name: name(),
        save: on::SAVE.filter(|_| is_plain == one_in(64)),
        load: on::LOAD.filter(|_| is_plain == one_in(64)),
        hash: on::HASH.filter(|_| one_in(2)),
        user: user(),
        release: release(),
        memory: if is_plain { ledger::memory_until_release(size) } else { null_mut() },
        size: if one_in(64) { pick(&[(1 << 30) + 1, usize::MAX]) } else { size * usize::from(is_plain) },
    })
}

fn tick_timer_desc() -> *const aura_timer_desc_t {
    desc!(aura_timer_desc_init {
        clock: AURA_TIMER_CLOCK_TICKS,
        delay_ticks: super::groups::ticks(),
        interval_ticks: super::groups::ticks(),
        name: name(),
        run: on::TIMER,
        user: user(),
        release: release(),
    })
}

const IMPORT_TIMER: aura_import_timer_fn = {
    unsafe extern "C-unwind" fn run(
        user: *mut c_void,
        name: *const c_char,
        _: aura_id_t,
        out: *mut aura_timer_callback_t,
    ) -> aura_status_t {
        inside("aura_import_timer_fn", user, 1, || {
            read_text(name);
            let status = verdict();
            if status == AURA_OK {
                let (run, user) = (needed(on::TIMER), ledger::adopted_user());
                unsafe { out.write(aura_timer_callback_t { run, user, release: on::RELEASE }) };
            }
            status
        })
    }
    Some(run)
};
