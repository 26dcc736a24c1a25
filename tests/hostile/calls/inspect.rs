//! Calls on profilers, recordings, replays and playbacks.

use super::prelude::*;
use super::saves::stored;
use super::schedule::tick;

pub(super) const PROFILES: &[Move] = moves! {
    8 aura_scheduler_start_profiler(handle(), profiler_desc());
    2 aura_scheduler_stop_profiler(handle());
    2 aura_scheduler_clear_profile(handle());
    2 aura_scheduler_profile_stats(handle(), sized(), size());
    5 aura_scheduler_profile_entries(handle(), needed(on::PROFILE), visitor());
    4 aura_scheduler_profile_groups(handle(), needed(on::GROUP_PROFILE), visitor());
    3 aura_scheduler_trace(handle(), buffer(), size(), length());
    1 aura_scheduler_write_trace(handle(), path(&["trace.json"]));
    2 aura_scheduler_plan_dot(handle(), buffer(), size(), length());
    4 aura_scheduler_set_work_hooks(handle(), optional(on::WORK), optional(on::WORK), user(), release());
    2 aura_scheduler_clear_work_hooks(handle());
    1 aura_profiler_desc_init(sized(), size());
};

pub(super) const REPLAYS: &[Move] = moves! {
    6 aura_scheduler_start_recording(idle(handle()), recording_desc());
    2 aura_scheduler_flush_recording(handle());
    3 aura_scheduler_stop_recording(handle());
    1 aura_scheduler_recording_status(handle(), sized(), size());
    2 aura_replay_open(path(&["a.replay"]), created());
    3 aura_replay_from_bytes(tape(), size(), created());
    2 aura_replay_destroy(doomed(handle()));
    1 aura_replay_info(handle(), sized(), size());
    1 aura_replay_build(handle(), buffer(), size(), length());
    1 aura_replay_metadata(handle(), buffer(), size(), length());
    10 aura_scheduler_start_playback(idle(handle()), handle(), playback_desc());
    8 aura_scheduler_run_playback(handle(), tick());
    1 aura_scheduler_stop_playback(handle());
    1 aura_scheduler_playback_status(handle(), sized(), size());
    3 aura_scheduler_playback_divergence(handle(), needed(on::DIVERGENCE), visitor());
    1 aura_recording_desc_init(sized(), size());
    1 aura_playback_desc_init(sized(), size());
};

/// Often ends what is being recorded or played first.
fn idle(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    if one_in(2) {
        call!(aura_scheduler_stop_recording(exactly(scheduler.addr())));
        call!(aura_scheduler_stop_playback(exactly(scheduler.addr())));
    }
    scheduler
}

/// What this sequence last recorded, or a sample.
fn tape() -> *const std::ffi::c_void {
    let own = with(|host| host.tape.clone());
    stored(&[if own.is_empty() || one_in(2) { &crate::samples::REPLAYS[below(2)] } else { &own }])
}

fn profiler_desc() -> *const aura_profiler_desc_t {
    unless_null(desc!(aura_profiler_desc_init {
        frames: number(&[600, 1, 2]),
        ring_bytes: wide(pick(&[4096, 4097, 65_536])),
        hitch_ms: real(&[0.001, 2.0, 0.0]),
        on_hitch: optional(on::HITCH),
        user: user(),
        release: release(),
        reserved: reserved() as usize,
    }))
}

fn recording_desc() -> *const aura_recording_desc_t {
    let to_file = one_in(4);
    desc!(aura_recording_desc_init {
        flags: upto(2),
        flush_ticks: number(&[1, 1, 3]),
        reserved: reserved(),
        seed: wide(1),
        path: if to_file { path(&["a.replay"]) } else { null() },
        build: text(&["1.0"]),
        metadata: payload(&[0, 5]),
        metadata_size: size(),
        write: on::WRITE.filter(|_| to_file == one_in(64)),
        hash: on::HASH.filter(|_| !one_in(8)),
        user: user(),
        release: release(),
    })
}

fn playback_desc() -> *const aura_playback_desc_t {
    unless_null(desc!(aura_playback_desc_init {
        flags: upto(2),
        hash: optional(on::HASH),
        on_divergence: optional(on::DIVERGENCE),
        on_end: optional(on::END),
        user: user(),
        release: release(),
        reserved: reserved() as usize,
    }))
}
