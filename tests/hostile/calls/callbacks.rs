//! One callback of each kind. Each reads all that it is shown, makes calls of its own, and may fail.

use std::ffi::{CStr, c_char, c_void};
use std::hint::black_box;

use super::prelude::*;

/// After this many callbacks the host destroys everything, which must end whatever is running.
const FUEL: u32 = 2000;
const DEEPEST: usize = 4;

/// How often a kind of callback makes calls: one time in this many. Those that run all the time would use up the input.
const OFTEN: u8 = 1;
const SOMETIMES: u8 = 4;
const SELDOM: u8 = 12;

pub(super) fn burn_fuel() {
    let burnt = with(|host| {
        host.callbacks += 1;
        host.callbacks
    });
    if burnt >= FUEL {
        with(|host| host.input = Vec::new().into_iter());
        destroy_all();
    }
    assert!(burnt < 10 * FUEL, "callbacks go on after everything was destroyed");
}

pub(super) fn inside<R>(kind: &'static str, user: *mut c_void, rarity: u8, then: impl FnOnce() -> R) -> R {
    let depth = with(|host| {
        host.enter(kind, user);
        host.inside.len()
    });
    burn_fuel();
    if depth <= DEEPEST && !is_spent() && one_in(rarity.saturating_mul(depth as u8)) {
        match below(4) {
            3 => super::any_move(),
            count => (0..=count).for_each(|_| super::next_move()),
        }
    }
    if depth <= 2 && !is_spent() {
        super::go_on_tour(kind);
    }
    let result = then();
    with(|host| host.leave(user));
    result
}

pub(super) fn verdict() -> aura_status_t {
    match byte() {
        252.. => pick(&[-1, i32::MIN, i32::MAX, AURA_ERR_DISPOSED, AURA_ERR_REENTRANT]),
        236.. => call!(aura_set_error(text(&["on purpose"]))),
        _ => AURA_OK,
    }
}

pub(super) fn read_text(text: *const c_char) {
    assert!(!text.is_null() && unsafe { CStr::from_ptr(text) }.to_str().is_ok(), "the library showed bad text");
}

fn read<T: Copy>(items: *const T, count: usize) {
    if count > 0 {
        black_box(unsafe { (items.read_unaligned(), items.add(count - 1).read_unaligned()) });
    }
}

/// The body runs after the callback's own calls, since what it is shown has to outlast them.
macro_rules! callbacks {
    ($($name:ident: $kind:ident $rarity:ident |$($argument:ident: $type:ty),*| $(-> $result:ty)? $body:block)*) => {$(
        pub(super) const $name: Option<unsafe extern "C-unwind" fn(*mut c_void, $($type),*) $(-> $result)?> = {
            unsafe extern "C-unwind" fn run(user: *mut c_void, $($argument: $type),*) $(-> $result)? {
                #[allow(unused_unsafe)]
                inside(stringify!($kind), user, $rarity, || unsafe { $body })
            }
            Some(run)
        };
    )*};
}

callbacks! {
    RELEASE: aura_release_fn SOMETIMES | | {}
    CLOCK: aura_clock_fn SELDOM | | -> u64 { now(700_000) }
    ERROR: aura_error_fn OFTEN |error: *const aura_error_t| {
        [(*error).source, (*error).message].into_iter().for_each(read_text);
    }
    SYSTEM: aura_system_fn SOMETIMES |context: *const aura_frame_context_t| -> aura_status_t {
        check_context(&*context);
        verdict()
    }
    TIMER: timer SOMETIMES |context: *const aura_frame_context_t| -> aura_status_t {
        check_context(&*context);
        verdict()
    }
    PLAN: aura_system_info_fn OFTEN |system: *const aura_system_info_t| -> aura_status_t {
        read_text((*system).name);
        (0..(*system).after_count).for_each(|at| read_text(*(*system).after.add(at)));
        (0..(*system).before_count).for_each(|at| read_text(*(*system).before.add(at)));
        (0..(*system).reads_count).for_each(|at| read_text(*(*system).reads.add(at)));
        (0..(*system).writes_count).for_each(|at| read_text(*(*system).writes.add(at)));
        verdict()
    }
    SPAWN: aura_spawn_fn OFTEN |run: aura_worker_fn, token: *mut c_void| { super::workers::submit(run, token) }
    BATCH_PROFILE: aura_batch_profile_fn OFTEN |batch: *const aura_batch_profile_t| -> aura_status_t {
        read_text((*batch).name);
        (0..(*batch).critical_path_count).for_each(|at| read_text(*(*batch).critical_path.add(at)));
        verdict()
    }
    CONDITION: aura_condition_fn SOMETIMES |context: *const aura_frame_context_t, runs: *mut u32| -> aura_status_t {
        check_context(&*context);
        *runs = number(&[1, 1, 0]);
        verdict()
    }
    GROUP: aura_group_info_fn OFTEN |group: *const aura_group_info_t| -> aura_status_t {
        read_text((*group).name);
        verdict()
    }
    GROUP_PROFILE: aura_group_profile_fn OFTEN |group: *const aura_group_profile_t| -> aura_status_t {
        read_text((*group).name);
        verdict()
    }
    TIMER_INFO: aura_timer_info_fn OFTEN |name: *const c_char, timer: *const aura_timer_info_t| -> aura_status_t {
        read_text(name);
        assert!((*timer).remaining_seconds >= 0.0, "a timer has {} s left", (*timer).remaining_seconds);
        verdict()
    }
    HOOK: aura_frame_hook_fn OFTEN |_seconds: f64, flags: *mut u32| -> aura_status_t {
        *flags = super::schedule::frame_flags();
        super::schedule::maybe_stop_loops();
        verdict()
    }
    COMMAND: aura_command_fn OFTEN |command: *const aura_command_t| -> aura_status_t {
        assert!((*command).payload.addr() % 16 == 0, "a payload is misaligned");
        read((*command).payload.cast::<u8>(), (*command).payload_size);
        verdict()
    }
    PENDING: pending SELDOM |_frame: u64| -> u64 { wide(pick(&[1, 5, 2, 0])) }
    DRAIN: run OFTEN |deadline: *const aura_deadline_t, units: *mut u64| -> aura_status_t {
        with(|host| host.deadline = deadline.addr());
        (0..below(4)).for_each(|_| _ = call!(aura_deadline_passed(deadline)));
        *units = wide(1);
        verdict()
    }
    FLUSH: flush OFTEN | | -> aura_status_t { verdict() }
    ATTACH: attach SOMETIMES | | {}
    DETACH: detach OFTEN | | {}
    JOB: aura_job_fn SOMETIMES |next: *mut u32| -> aura_status_t {
        *next = upto(3);
        verdict()
    }
    PLUGIN: aura_plugin_fn OFTEN |_engine: *mut aura_engine_t| -> aura_status_t { verdict() }
    STATE: aura_state_fn OFTEN |change: *const aura_state_change_t| -> aura_status_t {
        assert!((*change).old_state != (*change).new_state, "a state changed to itself");
        verdict()
    }
    LISTENER: aura_listener_fn OFTEN |event: *const aura_event_t| -> aura_status_t {
        read((*event).payload.cast::<u8>(), (*event).payload_size);
        verdict()
    }
    TASK: aura_task_fn OFTEN | | -> aura_status_t { verdict() }
    DISPOSER: aura_disposer_fn OFTEN | | -> aura_status_t { verdict() }
    SINK: aura_sink_fn OFTEN |record: *const aura_log_record_t| -> aura_status_t {
        [(*record).scope, (*record).message].into_iter().for_each(read_text);
        verdict()
    }
    METRIC: aura_metric_fn OFTEN |metric: *const aura_metric_t| -> aura_status_t {
        read_text((*metric).name);
        read((*metric).history, (*metric).history_count as usize);
        verdict()
    }
    HITCH: aura_hitch_fn OFTEN |hitch: *const aura_hitch_t| {
        read_text((*hitch).text);
        (0..(*hitch).culprit_count).for_each(|at| read_text((*(*hitch).culprits.add(at)).name));
    }
    PROFILE: aura_profile_entry_fn OFTEN |entry: *const aura_profile_entry_t| -> aura_status_t {
        read_text((*entry).name);
        verdict()
    }
    WORK: aura_work_fn SOMETIMES |work: *const aura_work_t| { read_text((*work).name) }
    WRITE: aura_recording_write_fn SOMETIMES |data: *const c_void, size: usize| -> aura_status_t {
        let bytes = std::slice::from_raw_parts(data.cast::<u8>(), size);
        with(|host| if bytes.starts_with(b"AURAPLAY") { host.tape = bytes.to_vec() } else { host.tape.extend(bytes) });
        verdict()
    }
    HASH: aura_hash_fn SOMETIMES |hash: *mut u64| -> aura_status_t {
        *hash = wide(1);
        verdict()
    }
    DIVERGENCE: aura_divergence_fn OFTEN |divergence: *const aura_divergence_t| {
        [(*divergence).system, (*divergence).text].into_iter().for_each(read_text);
    }
    EFFECT: aura_effect_fn OFTEN |effect: *const aura_effect_t| {
        assert!((*effect).payload.addr() % 16 == 0, "a payload is misaligned");
        read((*effect).payload.cast::<u8>(), (*effect).payload_size);
    }
    DESYNC: aura_desync_fn OFTEN |desync: *const aura_desync_t| {
        [(*desync).state, (*desync).system, (*desync).other_system, (*desync).text].into_iter().for_each(read_text);
    }
    PEER: aura_peer_fn OFTEN |event: *const aura_peer_event_t| { read_text((*event).reason) }
    PREDICT: aura_predict_fn SELDOM |asked: *const aura_prediction_t, input: *mut c_void, size: usize| -> aura_status_t {
        assert!((*asked).age > 0, "a real input was predicted");
        input.write_bytes(byte() % 2, size);
        verdict()
    }
    SAVE: aura_rollback_save_fn SELDOM |buffer: *mut c_void, capacity: usize, size: *mut usize| -> aura_status_t {
        *size = if one_in(16) { pick(&[0, 100, 5000, (1 << 30) + 1, usize::MAX]) } else { 8 };
        buffer.write_bytes(one_in(8).into(), capacity.min(*size));
        if *size > capacity && !one_in(8) { AURA_ERR_BUFFER_TOO_SMALL } else { verdict() }
    }
    LOAD: aura_rollback_load_fn SOMETIMES |data: *const c_void, size: usize| -> aura_status_t {
        read(data.cast::<u8>(), size);
        verdict()
    }
    END: aura_playback_end_fn OFTEN |status: *const aura_playback_status_t| { read(status, 1) }
    ENTRY: aura_save_entry_fn OFTEN |entry: *const aura_save_entry_t| -> aura_status_t {
        let entry = &*entry;
        [entry.path, entry.message, entry.id, entry.name, entry.description, entry.metadata].into_iter().for_each(read_text);
        verdict()
    }
    QUEUE_INFO: aura_queue_info_fn OFTEN |queue: *const aura_queue_info_t| -> aura_status_t {
        read_text((*queue).name);
        verdict()
    }
    MIGRATION: aura_save_migration_fn OFTEN |migration: *const aura_save_migration_t| -> aura_status_t {
        read((*migration).description, (*migration).description_size + 1);
        verdict()
    }
    JSON: aura_save_json_fn OFTEN |json: *const c_char, size: usize| -> aura_status_t {
        read(json, size + 1);
        verdict()
    }
    PROBLEM: aura_save_problem_fn OFTEN |problem: *const aura_save_problem_t| -> aura_status_t {
        [(*problem).path, (*problem).expected, (*problem).found].into_iter().for_each(read_text);
        verdict()
    }
}

pub(super) const STEP: aura_save_step_fn = {
    unsafe extern "C-unwind" fn run(
        user: *mut c_void,
        json: *const c_char,
        length: usize,
        output: *mut aura_save_output_t,
    ) -> aura_status_t {
        lent(output, || {
            inside("aura_save_step_fn", user, OFTEN, || {
                read(json, length + 1);
                call!(aura_save_output_append(exactly(output.addr()), super::saves::json(), size()));
                verdict()
            })
        })
    }
    Some(run)
};

fn check_context(context: &aura_frame_context_t) {
    let times =
        [context.dt, context.real_dt, context.fixed_dt, context.smoothed_dt, context.sim_time, context.real_time];
    assert!(times.iter().all(|time| time.is_finite() && *time >= 0.0), "a context has the times {times:?}");
    assert!((0.0..1.0).contains(&(context.alpha as f32)), "alpha is {}", context.alpha);
}
