//! Calls on schedulers, commands and accumulators.

use std::ffi::{c_char, c_void};
use std::ptr::without_provenance_mut;

use super::groups::{group_or_none, ticks};
use super::prelude::*;

pub(super) const FRAMES: &[Move] = moves! {
    1 aura_scheduler_create(scheduler_desc(), created());
    1 aura_scheduler_dispose(handle());
    2 aura_scheduler_destroy(doomed(handle()));
    2 aura_scheduler_stats(handle(), sized(), size());
    24 aura_scheduler_add_system(handle(), system_desc(), new_id());
    6 aura_scheduler_remove_system(handle(), removed("aura_scheduler_add_system"));
    4 aura_scheduler_set_system_enabled(handle(), id("aura_scheduler_add_system"), upto(2));
    2 aura_scheduler_validate(handle());
    2 aura_scheduler_plan(handle(), needed(on::PLAN), visitor());
    24 aura_scheduler_frame(handle(), seconds(), frame_flags());
    2 aura_scheduler_begin_frame(handle(), seconds(), frame_flags());
    2 aura_scheduler_run_through(split(handle()), upto(10));
    5 aura_scheduler_end_frame(split(handle()));
    3 aura_scheduler_tick(handle());
    3 aura_scheduler_advance(handle(), seconds(), time(&[0.0, 0.02, 0.1]));
    2 aura_scheduler_run(looping(handle()));
    1 aura_scheduler_stop(handle());
    6 aura_scheduler_pump(handle(), now(8_000_000));
    1 aura_scheduler_clear_frame_hook(if is_looping() { exactly(0) } else { handle() });
    3 aura_scheduler_set_frame_hook(handle(), hook(), user(), release());
    8 aura_scheduler_add_timer(handle(), timer_desc(), new_id());
    3 aura_scheduler_cancel_timer(handle(), removed("aura_scheduler_add_timer"));
};

pub(super) const SETTINGS: &[Move] = moves! {
    2 aura_scheduler_settings(handle(), sized(), size());
    2 aura_scheduler_pause(handle());
    4 aura_scheduler_resume(handle());
    4 aura_scheduler_set_time_scale(handle(), scale());
    4 aura_scheduler_set_fixed_dt(handle(), fixed_dt());
    4 aura_scheduler_set_max_substeps(handle(), number(&[4, 1, 8]));
    4 aura_scheduler_set_max_frame_seconds(handle(), time(&[0.25, 0.01, 1.0]));
    4 aura_scheduler_set_snap_ms(handle(), real(&[0.25, 0.0, 5.0]));
    4 aura_scheduler_set_smoothing(handle(), upto(3));
    4 aura_scheduler_set_refresh_hint_hz(handle(), real(&[60.0, 0.0, 144.0]));
    2 aura_scheduler_set_alpha(handle(), real(&[0.5, 1.0]));
    4 aura_scheduler_set_tick(handle(), pick(&[tick(), u64::MAX - 1]));
    2 aura_scheduler_reset_clock(handle());
    4 aura_scheduler_report_lead(handle(), real(&[0.5, -3.0, 40.0, -40.0, 1e18]));
    1 aura_scheduler_stop_following(handle());
    1 aura_scheduler_follow_status(handle(), sized(), size());
    2 aura_scheduler_wake(handle());
    4 aura_scheduler_set_target_fps(handle(), fps());
    1 aura_scheduler_desc_init(sized(), size());
    1 aura_system_desc_init(sized(), size());
    1 aura_timer_desc_init(sized(), size());
    1 aura_version();
    1 aura_version_string();
    1 aura_last_error();
    1 aura_set_error(text(&["for no reason"]));
    1 aura_status_name(upto(24) as i32);
    1 aura_status_category(upto(24) as i32);
    1 aura_phase_name(upto(11));
    1 aura_live_handles();
    1 aura_allocator_desc_init(sized(), size());
    1 aura_set_allocator(desc!(aura_allocator_desc_init { reserved: upto(1) }));
    1 aura_allocated_bytes(out());
    1 aura_free_cached_memory();
};

pub(super) const COMMANDS: &[Move] = moves! {
    1 aura_scheduler_commands(handle(), borrowed());
    1 aura_commands_create(created());
    1 aura_commands_destroy(doomed(handle()));
    10 aura_commands_push(handle(), upto(3), payload(&[0, 4, 40]), size());
    6 aura_commands_push_at(handle(), tick(), upto(3), payload(&[0, 4, 40]), size());
    4 aura_commands_push_keyed(handle(), wide(below(4) as u64), upto(3), payload(&[0, 4, 40]), size());
    10 aura_commands_take(handle(), tick(), needed(on::COMMAND), visitor());
    1 aura_commands_clear(handle());
    1 aura_commands_pending(handle(), out());
    2 aura_commands_set_next_tick(handle(), tick());
    1 aura_accumulator_create(real(&[0.02]), number(&[4]), created());
    1 aura_accumulator_destroy(doomed(handle()));
    3 aura_accumulator_add(handle(), real(&[0.016, 1.0, 1e18]), sized(), size());
    1 aura_accumulator_set_fixed_dt(handle(), real(&[0.01, 1e-6, 86_400.0]));
    1 aura_accumulator_set_max_substeps(handle(), number(&[1, 8]));
    1 aura_accumulator_reset(handle());
};

pub(super) fn seconds() -> f64 {
    time(&[1.0 / 60.0, 1.0 / 60.0, 0.007, 0.035, 0.1])
}

fn fixed_dt() -> f64 {
    time(&[1.0 / 60.0, 0.01, 0.05])
}

pub(super) fn scale() -> f64 {
    time(&[1.0, 1.0, 0.5, 2.0, 0.0])
}

pub(super) fn tick() -> u64 {
    wide(below(24) as u64)
}

pub(super) fn frame_flags() -> u32 {
    if one_in(3) { upto(16) } else { 0 }
}

fn is_looping() -> bool {
    with(|host| host.stack.iter().any(|call| call.name.ends_with("_run")))
}

/// A loop must not be made to sleep.
pub(super) fn fps() -> f64 {
    if is_looping() { pick(&[f64::INFINITY, 1e6, f64::MAX, f64::NAN, -1.0]) } else { real(&[0.0, 60.0, 30.0]) }
}

/// A loop must keep the hook that stops it.
fn hook() -> aura_frame_hook_fn {
    if is_looping() { on::HOOK } else { optional(on::HOOK) }
}

/// Readies a scheduler for a `run` that ends.
pub(super) fn looping(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    with(|host| host.loops.push(scheduler.addr()));
    call!(aura_scheduler_set_target_fps(exactly(scheduler.addr()), f64::INFINITY));
    call!(aura_scheduler_set_frame_hook(exactly(scheduler.addr()), on::HOOK, user(), release()));
    scheduler
}

pub(super) fn maybe_stop_loops() {
    if is_looping() && byte() < 96 {
        let loops = with(|host| host.loops.clone());
        loops.into_iter().for_each(|scheduler| _ = aura_scheduler_stop(without_provenance_mut(scheduler)));
    }
}

/// Mostly opens a frame first.
fn split(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    if !one_in(4) {
        call!(aura_scheduler_begin_frame(exactly(scheduler.addr()), seconds(), frame_flags()));
    }
    scheduler
}

/// In an extreme sequence, gives a scheduler systems that burn the fuel, so that no frame goes on for long.
pub(super) fn mind(scheduler: usize) {
    extern "C-unwind" fn minder(_: *mut c_void, _: *const aura_frame_context_t) -> aura_status_t {
        on::burn_fuel();
        AURA_OK
    }
    for phase in [AURA_PHASE_PLATFORM, AURA_PHASE_FIXED].into_iter().filter(|_| with(|host| host.extreme)) {
        let desc = aura_system_desc_t { phase, run: Some(minder), ..defaults(aura_system_desc_init) };
        unsafe { aura_scheduler_add_system(without_provenance_mut(scheduler), &desc, null_mut()) };
    }
}

pub(super) fn scheduler_desc() -> *const aura_scheduler_desc_t {
    let wild = one_in(4);
    let desc = desc!(aura_scheduler_desc_init {
        max_substeps: if wild { number(&[4, 1, 8]) } else { 4 },
        smoothing: if wild { upto(3) } else { 0 },
        reserved: reserved(),
        fixed_dt: if wild { fixed_dt() } else { 1.0 / 60.0 },
        max_frame_seconds: if wild { time(&[0.25, 1.0]) } else { 0.25 },
        snap_ms: if wild { real(&[0.25, 0.0]) } else { 0.25 },
        budget_ms: if wild { real(&[4.0, 0.0]) } else { 4.0 },
        time_scale: if wild { scale() } else { 1.0 },
        refresh_hint_hz: if wild { real(&[0.0, 60.0]) } else { 0.0 },
        clock: optional(on::CLOCK),
        on_error: optional(on::ERROR),
        user: user(),
        release: release(),
    });
    unless_null(desc)
}

/// Mostly a sound graph: the systems "a", "b" and "c" are in FIXED, and others there may run before or after them.
fn system_desc() -> *const aura_system_desc_t {
    let (linked, count) = (one_in(6), below(3));
    let names = || keep((0..count).map(|_| text(&["a", "a", "b", "c", "g"])).collect::<Vec<*const c_char>>());
    let (waits, leads) = (linked && one_in(4), linked && one_in(8));
    desc!(aura_system_desc_init {
        phase: if linked { AURA_PHASE_FIXED } else { upto(10) },
        every: number(&[1, 1, 1, 2, 3]),
        offset: if one_in(16) { upto(3) } else { 0 },
        flags: upto(4),
        group: group_or_none(),
        order: signed(),
        reserved: reserved(),
        name: if linked { text(&["a", "b", "c"]) } else { name() },
        after: if waits { names() } else { null_mut() },
        after_count: if one_in(128) { usize::MAX } else { count * usize::from(waits) },
        before: if leads { names() } else { null_mut() },
        before_count: if one_in(128) { usize::MAX } else { count * usize::from(leads) },
        run: needed(on::SYSTEM),
        user: user(),
        release: release(),
    })
}

fn timer_desc() -> *const aura_timer_desc_t {
    let in_ticks = one_in(4);
    desc!(aura_timer_desc_init {
        clock: if in_ticks { upto(1) } else { upto(4) },
        group: group_or_none(),
        delay_ticks: if in_ticks { ticks() } else { 0 },
        interval_ticks: if in_ticks { ticks() } else { 0 },
        flags: upto(2),
        reserved: reserved(),
        delay_seconds: real(if in_ticks { &[0.0] } else { &[0.0, 0.02, 0.1] }),
        interval_seconds: real(if in_ticks { &[0.0] } else { &[0.0, 0.01, 0.05] }),
        name: name(),
        run: needed(on::TIMER),
        user: user(),
        release: release(),
    })
}
