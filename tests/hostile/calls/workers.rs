//! Calls on workers and parallel systems. The host belongs to one thread, so its workers all run on that thread.

use std::cell::RefCell;
use std::ffi::{c_char, c_void};

use super::callbacks::{inside, verdict};
use super::ledger::{Call, Host};
use super::prelude::*;

pub(super) const MOVES: &[Move] = moves! {
    10 aura_scheduler_add_system(handle(), parallel_desc(), new_id());
    4 aura_scheduler_set_workers(with_batch(handle()), workers_desc());
    1 aura_scheduler_set_shuffle(handle(), pick(&[0, 0, 1, u64::MAX]));
    2 aura_scheduler_profile_batches(profiled(handle()), needed(on::BATCH_PROFILE), visitor());
    1 aura_workers_desc_init(sized(), size());
};

thread_local!(static POSTPONED: RefCell<Vec<(aura_worker_fn, *mut c_void)>> = RefCell::default());

/// What `spawn` does with a worker: it runs now, beneath a later `spawn`, or when everything has been destroyed.
pub(super) fn submit(run: aura_worker_fn, token: *mut c_void) {
    POSTPONED.with_borrow_mut(|workers| workers.push((run, token)));
    if !one_in(3) {
        run_postponed();
    }
}

pub(super) fn run_postponed() {
    for (run, token) in POSTPONED.take() {
        unsafe { run.expect("spawn is given a function")(token) };
    }
}

/// What a parallel system may do to its own scheduler, besides `stop`, by the start of each export's name.
const NEVER_BUSY: &str = "commands_push commands_clear commands_pending tasks_post tasks_cancel tasks_pending \
    events_emit diagnostics_add diagnostics_set diagnostics_record diagnostics_begin diagnostics_end \
    diagnostics_snapshot logger_ scheduler_stats scheduler_destroy scheduler_budget scheduler_commands \
    engine_stop engine_state engine_destroy engine_scheduler engine_tasks engine_events engine_diagnostics \
    engine_logger engine_scope rollback_input rollback_effect rollback_push_command rollback_destroy";

/// Holds a call to the rules for a scheduler whose parallel systems are running.
pub(super) fn judge(host: &Host, call: &Call, status: aura_status_t) -> Option<&'static str> {
    let subject = root(host, *call.handles.first()?);
    let scheduler = host.rollbacks.iter().find(|pair| pair.0 == subject).map_or(subject, |pair| pair.1);
    host.in_batch.iter().find(|&&running| root(host, running) == scheduler)?;
    let name = call.name.strip_prefix("aura_")?;
    let is_allowed = name == "scheduler_stop" || NEVER_BUSY.split(' ').any(|start| name.starts_with(start));
    match status {
        AURA_OK if !is_allowed => Some("worked from a parallel system"),
        AURA_ERR_BUSY if is_allowed => Some("was refused to a parallel system"),
        _ => None,
    }
}

unsafe extern "C-unwind" fn parallel_system(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    with(|host| host.in_batch.push(unsafe { (*context).scheduler.addr() }));
    let status = inside("parallel system", user, 3, verdict);
    with(|host| host.in_batch.pop());
    status
}

fn parallel_desc() -> *const aura_system_desc_t {
    let names = |count| keep((0..count).map(|_| text(&["x", "y", "z", "w"])).collect::<Vec<*const c_char>>());
    let (reads, writes) = (below(3), below(2));
    desc!(aura_system_desc_init {
        phase: pick(&[AURA_PHASE_FIXED, AURA_PHASE_UPDATE]),
        flags: AURA_SYSTEM_PARALLEL,
        reads: names(reads),
        reads_count: if one_in(128) { usize::MAX } else { reads },
        writes: names(writes),
        writes_count: if one_in(128) { usize::MAX } else { writes },
        run: needed(Some(parallel_system)),
        user: user(),
        release: release(),
    })
}

/// Mostly adds two parallel systems first, so that there is something to spawn a worker for.
fn with_batch(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    for _ in 0..pick(&[2, 2, 0]) {
        call!(aura_scheduler_add_system(exactly(scheduler.addr()), parallel_desc(), new_id()));
    }
    scheduler
}

/// Mostly measures a frame first.
fn profiled(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    if !one_in(4) {
        call!(aura_scheduler_start_profiler(exactly(scheduler.addr()), null()));
        call!(aura_scheduler_frame(exactly(scheduler.addr()), 1.0 / 60.0, 0));
    }
    scheduler
}

fn workers_desc() -> *const aura_workers_desc_t {
    let spawns = !one_in(8);
    let desc = desc!(aura_workers_desc_init {
        count: if spawns { number(&[2, 4, 3]) } else { pick(&[0, 1, u32::MAX]) },
        spawn: on::SPAWN.filter(|_| spawns),
        reserved: reserved() as usize,
        user: user(),
        release: release(),
    });
    unless_null(desc)
}
