//! The calls that work from any thread, against an engine that is running frames, and against its end.

mod parallel;

use std::ffi::c_void;
use std::ptr::{null, null_mut, without_provenance_mut as handle};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fastrand::Rng;

use crate::api::*;
use crate::harness::{alone, progress, setting};

/// Relaxed, so that they order nothing and hide no race from ThreadSanitizer.
static ACCEPTED: AtomicU64 = AtomicU64::new(0);
static RELEASED: AtomicU64 = AtomicU64::new(0);
static RAN: AtomicU64 = AtomicU64::new(0);
static FRAMES: AtomicU64 = AtomicU64::new(0);

/// Each `user` is a plain number on the heap, so a sanitizer sees a call that overlaps or follows its release.
fn register(call: impl FnOnce(*mut c_void, aura_release_fn, *mut aura_id_t) -> aura_status_t) -> aura_id_t {
    unsafe extern "C-unwind" fn release(user: *mut c_void) {
        drop(unsafe { Box::from_raw(user.cast::<u64>()) });
        RELEASED.fetch_add(1, Relaxed);
    }
    let (user, mut id) = (Box::into_raw(Box::new(0u64)), 0);
    match allowed(call(user.cast(), Some(release), &mut id)) {
        true => _ = ACCEPTED.fetch_add(1, Relaxed),
        false => drop(unsafe { Box::from_raw(user) }),
    }
    id
}

/// Nothing here may be busy. It can only come too late.
#[track_caller]
fn allowed(status: aura_status_t) -> bool {
    let late = [AURA_ERR_INVALID_HANDLE, AURA_ERR_DISPOSED, AURA_ERR_NOT_FOUND];
    // A call that a destroy overtakes finds the engine disposed.
    let overtaken = status == AURA_ERR_LIFECYCLE && last_error().contains("is disposed");
    assert!(status == AURA_OK || late.contains(&status) || overtaken, "status {status}: {}", last_error());
    status == AURA_OK
}

unsafe extern "C-unwind" fn task(user: *mut c_void) -> aura_status_t {
    unsafe { *user.cast::<u64>() += 1 };
    RAN.fetch_add(1, Relaxed);
    AURA_OK
}

unsafe extern "C-unwind" fn job(user: *mut c_void, _next: *mut u32) -> aura_status_t {
    unsafe { task(user) }
}

/// Its id was written to its `user`.
unsafe extern "C-unwind" fn told_task(user: *mut c_void) -> aura_status_t {
    assert_ne!(unsafe { *user.cast::<u64>() }, 0);
    AURA_OK
}

unsafe extern "C-unwind" fn told_job(user: *mut c_void, _next: *mut u32) -> aura_status_t {
    unsafe { told_task(user) }
}

unsafe extern "C-unwind" fn sink(user: *mut c_void, _: *const aura_log_record_t) -> aura_status_t {
    std::hint::black_box(unsafe { *user.cast::<u64>() });
    AURA_OK
}

unsafe extern "C-unwind" fn system(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    extern "C-unwind" fn visit(_: *mut c_void, _: *const aura_command_t) -> aura_status_t {
        AURA_OK
    }
    let mut commands = null_mut();
    unsafe {
        *user.cast::<u64>() += 1;
        allowed(aura_scheduler_commands((*context).scheduler, &mut commands));
        allowed(aura_commands_take(commands, u64::MAX, Some(visit), null_mut()));
    }
    if FRAMES.fetch_add(1, Relaxed) % 16 == 0 {
        thread::yield_now();
    }
    AURA_OK
}

fn meddle(engine: usize, jobs: usize, random: &mut Rng) {
    let (engine, jobs) = (handle(engine), handle(jobs));
    let (mut scheduler, mut tasks, mut logger, mut commands) = (null_mut(), null_mut(), null_mut(), null_mut());
    unsafe {
        allowed(aura_engine_scheduler(engine, &mut scheduler));
        allowed(aura_engine_tasks(engine, &mut tasks));
        allowed(aura_engine_logger(engine, &mut logger));
        allowed(aura_scheduler_commands(scheduler, &mut commands));
        let posted = register(|user, release, id| aura_tasks_post(tasks, Some(task), user, release, id));
        let pushed = register(|user, release, id| aura_jobs_push(jobs, Some(job), user, release, id));
        register(|user, release, _| aura_tasks_post(tasks, Some(told_task), user, release, user.cast()));
        register(|user, release, _| aura_jobs_push(jobs, Some(told_job), user, release, user.cast()));
        let added = register(|user, release, id| aura_logger_add_sink(logger, Some(sink), user, release, id));
        for _ in 0..3 {
            allowed(match random.u8(0..10) {
                0 => aura_tasks_cancel(tasks, posted),
                1 => aura_jobs_cancel(jobs, pushed),
                2 => aura_commands_push(commands, 1, [7u8; 40].as_ptr().cast(), 40),
                3 => aura_commands_clear(commands),
                4 => aura_logger_log(logger, AURA_LOG_WARN, c"from afar".as_ptr()),
                5 => aura_engine_state(engine, &mut 0),
                6 => aura_tasks_pending(tasks, &mut 0),
                7 if random.bool() => aura_engine_stop(engine),
                7 => aura_scheduler_stop(scheduler),
                _ => aura_scheduler_stats(scheduler, &mut std::mem::zeroed(), size_of::<aura_scheduler_stats_t>()),
            });
        }
        allowed(aura_logger_remove_sink(logger, added));
    }
}

fn round(seed: u64) {
    let desc = aura_engine_desc_t { target_fps: f64::INFINITY, ..defaults(aura_engine_desc_init) };
    let engine = must(|out| unsafe { aura_engine_create(&desc, out) });
    let scheduler = must(|out| unsafe { aura_engine_scheduler(engine, out) });
    let budget = must(|out| unsafe { aura_scheduler_budget(scheduler, out) });
    let jobs = must(|out| unsafe { aura_jobs_create(budget, null(), out) });
    register(|user, release, id| {
        let desc = aura_system_desc_t { run: Some(system), user, release, ..defaults(aura_system_desc_init) };
        unsafe { aura_scheduler_add_system(scheduler, &desc, id) }
    });
    let (engine, jobs, frames, ends) = (engine.addr(), jobs.addr(), FRAMES.load(Relaxed), &AtomicU64::new(0));
    thread::scope(|threads| {
        let drive = move || {
            if seed % 2 == 0 { aura_engine_run(handle(engine)) } else { aura_engine_step(handle(engine), 0.02) }
        };
        let driver = threads.spawn(move || while allowed(drive()) {});
        while FRAMES.load(Relaxed) == frames && !driver.is_finished() {
            thread::yield_now();
        }
        for meddler in 0..3 {
            threads.spawn(move || {
                let mut random = Rng::with_seed(seed * 3 + meddler);
                let last = frames + random.u64(2..60);
                while FRAMES.load(Relaxed) < last && ends.load(Relaxed) == 0 {
                    meddle(engine, jobs, &mut random);
                    if random.u8(0..16) == 0 {
                        thread::yield_now();
                    }
                }
                let mut enders =
                    [|engine, _| aura_engine_destroy(handle(engine)), |_, jobs| aura_jobs_destroy(handle(jobs))];
                random.shuffle(&mut enders);
                enders.iter().for_each(|end| _ = ends.fetch_add(allowed(end(engine, jobs)).into(), Relaxed));
            });
        }
    });
    assert_eq!(ends.load(Relaxed), 2, "each destroy succeeds once");
    assert_eq!((RELEASED.load(Relaxed), aura_live_handles()), (ACCEPTED.load(Relaxed), 0));
}

#[test]
fn posts_stats_stop_and_destroy_race_frames() {
    alone(|| {
        for seed in 0..setting("AURA_ROUNDS", 40) {
            progress(format_args!("round {seed}"));
            round(seed);
        }
        println!("note: {FRAMES:?} frames; {ACCEPTED:?} callbacks accepted, {RAN:?} tasks and jobs run");
        assert!(RAN.load(Relaxed) > 0, "no post ever met a frame");
    });
}
