//! Parallel systems under a rollback, on real threads, while the workers are replaced and everything is destroyed.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut, without_provenance_mut as handle};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::{ACCEPTED, FRAMES, RELEASED, allowed, register, task};
use crate::api::*;
use crate::harness::{alone, progress, setting};

static ENGINE: AtomicUsize = AtomicUsize::new(0);
static ROLLBACK: AtomicUsize = AtomicUsize::new(0);
static EVENT: AtomicU64 = AtomicU64::new(0);
static DICE: AtomicU64 = AtomicU64::new(0);
static ON_WORKERS: AtomicU64 = AtomicU64::new(0);
static THREADS: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());
static POSTPONED: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());

fn roll(sides: u32) -> u32 {
    Rng::with_seed(DICE.fetch_add(1, Relaxed)).u32(..sides)
}

/// As `allowed`, for a call that works only inside a tick, or only outside one.
#[track_caller]
fn allowed_at_times(status: aura_status_t) -> bool {
    status != AURA_ERR_LIFECYCLE && allowed(status)
}

/// The handle of one of the engine's parts, or NULL if the engine is gone.
fn part<T>(get: unsafe extern "C" fn(*mut aura_engine_t, *mut *mut T) -> aura_status_t) -> *mut T {
    let mut part = null_mut();
    allowed(unsafe { get(handle(ENGINE.load(Relaxed)), &mut part) });
    part
}

/// One of the calls that any thread may make. Now and then it ends the rollback or the engine.
fn call_from_anywhere() {
    let (rollback, bytes) = (handle(ROLLBACK.load(Relaxed)), [7u8; 40]);
    let mut snapshot = null_mut();
    unsafe {
        match roll(400) {
            0 => _ = allowed(aura_engine_destroy(handle(ENGINE.load(Relaxed)))),
            1..4 => _ = allowed(aura_rollback_destroy(rollback)),
            4..100 => _ = allowed_at_times(aura_rollback_input(rollback, 1, [0u8; 4].as_mut_ptr().cast(), 4)),
            100..200 => _ = allowed_at_times(aura_rollback_push_command(rollback, 0, 1, bytes.as_ptr().cast(), 40)),
            200..300 => {
                register(|user, release, id| aura_tasks_post(part(aura_engine_tasks), Some(task), user, release, id));
            }
            _ => {
                allowed(aura_diagnostics_snapshot_create(part(aura_engine_diagnostics), &mut snapshot));
                allowed(aura_diagnostics_snapshot_destroy(snapshot));
            }
        }
    }
}

unsafe extern "C-unwind" fn system(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    // A cheap batch would stay on the driving thread.
    let end = Instant::now() + Duration::from_micros(15);
    while Instant::now() < end {
        thread::yield_now();
    }
    call_from_anywhere();
    unsafe {
        ON_WORKERS.fetch_add(((*context).worker > 0).into(), Relaxed);
        allowed_at_times(aura_rollback_effect(handle(ROLLBACK.load(Relaxed)), 1, roll(3).into(), null(), 0));
        allowed(aura_events_emit(part(aura_engine_events), EVENT.load(Relaxed), user, 8));
        allowed(aura_diagnostics_add_named(part(aura_engine_diagnostics), c"runs".as_ptr(), 1.0));
        let refusal = aura_scheduler_set_workers((*context).scheduler, null());
        assert!(matches!(refusal, AURA_ERR_BUSY | AURA_ERR_INVALID_HANDLE), "status {refusal}");
        task(user)
    }
}

/// Runs the worker at once, on a new thread, or when everything has been destroyed.
unsafe extern "C-unwind" fn spawn(user: *mut c_void, run: aura_worker_fn, token: *mut c_void) {
    let token = token.expose_provenance();
    let work = move || unsafe { run.unwrap()(std::ptr::with_exposed_provenance_mut(token)) };
    match roll(16) {
        0 => POSTPONED.lock().unwrap().push(Box::new(work)),
        1..6 => work(),
        _ => THREADS.lock().unwrap().push(thread::spawn(work)),
    }
    // The batch may be over by now, and `release` still has to wait.
    thread::yield_now();
    call_from_anywhere();
    std::hint::black_box(unsafe { *user.cast::<u64>() });
}

fn set_workers() {
    register(|user, release, _| {
        let (count, spawn) = (2 + roll(3), (roll(3) > 0).then_some(spawn as _));
        let desc = aura_workers_desc_t { count, spawn, user, release, ..defaults(aura_workers_desc_init) };
        unsafe { aura_scheduler_set_workers(part(aura_engine_scheduler), &desc) }
    });
}

/// Makes a rollback unless there is one. The sync test has it rewind in every frame.
fn start_rollback() {
    unsafe extern "C-unwind" fn on_effect(user: *mut c_void, _: *const aura_effect_t) {
        unsafe { task(user) };
    }
    let mut rollback = null_mut();
    register(|user, release, _| {
        let desc = aura_rollback_desc_t {
            local_players: 3,
            check_distance: 2,
            on_effect: Some(on_effect),
            user,
            release,
            ..defaults(aura_rollback_desc_init)
        };
        let status = unsafe { aura_rollback_create(part(aura_engine_scheduler), &desc, &mut rollback) };
        if status == AURA_ERR_LIFECYCLE { AURA_ERR_DISPOSED } else { status }
    });
    if rollback.is_null() {
        return;
    }
    register(|user, release, _| {
        let desc = defaults(aura_rollback_state_desc_init);
        let desc = aura_rollback_state_desc_t { name: c"a".as_ptr(), memory: user, size: 8, user, release, ..desc };
        unsafe { aura_rollback_add_state(rollback, &desc) }
    });
    ROLLBACK.store(rollback.addr(), Relaxed);
}

fn add_system(phase: u32, reads: &CStr, writes: &CStr) {
    register(|user, release, id| {
        let desc = aura_system_desc_t {
            phase,
            flags: AURA_SYSTEM_PARALLEL,
            reads: &reads.as_ptr(),
            reads_count: 1,
            writes: &writes.as_ptr(),
            writes_count: 1,
            run: Some(system),
            user,
            release,
            ..defaults(aura_system_desc_init)
        };
        unsafe { aura_scheduler_add_system(part(aura_engine_scheduler), &desc, id) }
    });
}

fn drive(engine: *mut aura_engine_t) {
    for frame in 0..30 {
        if frame == 0 || roll(4) == 0 {
            set_workers();
        }
        start_rollback();
        if !allowed(aura_engine_step(engine, 0.02)) {
            return;
        }
        FRAMES.fetch_add(1, Relaxed);
    }
}

fn round(seed: u64) {
    let engine = must(|out| unsafe { aura_engine_create(null(), out) });
    ENGINE.store(engine.addr(), Relaxed);
    DICE.store(seed << 32, Relaxed);
    EVENT.store(must(|out| unsafe { aura_events_resolve(part(aura_engine_events), c"e".as_ptr(), 8, out) }), Relaxed);
    // The first two make the next three ready, so workers spawn too.
    let names = [(c"map", c"a"), (c"map", c"b"), (c"a", c"c"), (c"a", c"d"), (c"b", c"e")];
    for phase in [AURA_PHASE_FIXED, AURA_PHASE_UPDATE] {
        names.into_iter().for_each(|(reads, writes)| add_system(phase, reads, writes));
    }
    thread::scope(|threads| {
        let driver = threads.spawn(|| drive(handle(ENGINE.load(Relaxed))));
        while !driver.is_finished() {
            call_from_anywhere();
            thread::sleep(Duration::from_micros(200));
        }
    });
    allowed(aura_engine_destroy(engine));
    allowed(aura_rollback_destroy(handle(ROLLBACK.load(Relaxed))));
    let next_thread = || THREADS.lock().unwrap().pop();
    std::iter::from_fn(next_thread).for_each(|thread| thread.join().unwrap());
    POSTPONED.lock().unwrap().drain(..).for_each(|work| work());
    assert_eq!((RELEASED.load(Relaxed), aura_live_handles()), (ACCEPTED.load(Relaxed), 0));
}

#[test]
fn workers_and_rollbacks_end_while_parallel_systems_run() {
    alone(|| {
        for seed in 0..setting("AURA_ROUNDS", 40) {
            progress(format_args!("round {seed}"));
            round(seed);
        }
        println!("note: {FRAMES:?} frames; {ON_WORKERS:?} systems ran on workers");
        assert!(ON_WORKERS.load(Relaxed) > 0, "no system ever ran on a worker");
    });
}
