//! Through the C exports, since a Rust closure that captures anything is boxed when it is posted.
#![allow(unsafe_code)]

#[path = "../support/counting.rs"]
mod counting;

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering};

use aura::ffi::engine::{config::*, lifecycle::*, listeners::*, parts::*};
use aura::ffi::services::{diagnostics::*, events::*, logger::*, snapshot::*, tasks::*};
use aura::{Engine, EngineConfig};

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

extern "C-unwind" fn task(_: *mut c_void) -> i32 {
    CALLS.set(CALLS.get() + 1);
    0
}

extern "C-unwind" fn shown<T>(user: *mut c_void, _: *const T) -> i32 {
    task(user)
}

fn out<T>(empty: T, call: impl FnOnce(*mut T) -> i32) -> T {
    let mut value = empty;
    assert_eq!(call(&raw mut value), 0);
    value
}

#[test]
fn a_steady_frame_that_uses_the_services_allocates_nothing() {
    // SAFETY: every pointer is NULL or valid, and the callbacks ignore theirs.
    unsafe {
        let engine = out(null_mut(), |out| aura_engine_create(null(), out));
        let tasks = out(null_mut(), |out| aura_engine_tasks(engine, out));
        let events = out(null_mut(), |out| aura_engine_events(engine, out));
        let diagnostics = out(null_mut(), |out| aura_engine_diagnostics(engine, out));
        let logger = out(null_mut(), |out| aura_engine_logger(engine, out));
        let ping = out(0, |out| aura_events_resolve(events, c"ping".as_ptr(), 0, out));
        out(0, |out| aura_events_on(events, ping, Some(shown), null_mut(), None, out));
        out(0, |out| aura_engine_on_frame(engine, Some(shown), null_mut(), None, out));
        out(0, |out| aura_logger_add_sink(logger, Some(shown), null_mut(), None, out));
        assert_eq!([aura_engine_init(engine), aura_engine_start(engine)], [0; 2]);
        let frame = |number: u64| {
            let statuses = [
                aura_tasks_post(tasks, Some(task), null_mut(), None, null_mut()),
                aura_events_emit(events, ping, null(), 0),
                aura_logger_log(logger, AURA_LOG_INFO, c"frame".as_ptr()),
                aura_diagnostics_begin_named(diagnostics, c"frame".as_ptr()),
                if number % 2 == 0 { aura_engine_step(engine, 0.016) } else { aura_engine_pump(engine, number << 24) },
                aura_diagnostics_end_named(diagnostics, c"frame".as_ptr(), null_mut()),
            ];
            assert_eq!(statuses, [0; 6]);
        };
        frame(0);
        assert_eq!((counting::allocations(|| (1..1000).for_each(frame)), CALLS.get()), (0, 4000));
        assert_eq!(aura_engine_destroy(engine), 0);
    }
}

#[test]
fn a_scope_a_logger_and_a_listener_for_each_level_leave_nothing_behind() {
    let engine = Engine::new(EngineConfig::default()).unwrap();
    let ping = engine.events().resolve("ping", 0).unwrap();
    let play = |_| {
        let (scope, logger) = (engine.scope().child("level").unwrap(), engine.logger().child("level").unwrap());
        let (events, listener) = (engine.events().clone(), engine.events().on(ping, |_| Ok(())).unwrap());
        scope.add(Some("listener"), move || events.off(listener).and(logger.destroy())).unwrap();
        engine.tasks().cancel(engine.tasks().post(|| Ok(())).unwrap()).unwrap();
        scope.destroy().unwrap();
    };
    (0..10).for_each(play);
    // The handle table is shared with the other tests' threads, and may grow on this one. So allow under a byte a level.
    assert!(counting::growth(|| (0..5000).for_each(play)) < 5000);
}

#[test]
fn memory_is_given_back_when_listeners_disposers_and_tasks_leave() {
    let engine = Engine::new(EngineConfig::default()).unwrap();
    let (events, scope, tasks) = (engine.events(), engine.scope(), engine.tasks());
    let ping = events.resolve("ping", 0).unwrap();
    let registrations = || {
        let add = |_| (events.on(ping, |_| Ok(())).unwrap(), scope.add(None, || Ok(())).unwrap());
        for (listener, disposer) in (0..20_000).map(add).collect::<Vec<_>>() {
            events.off(listener).and(scope.remove(disposer)).unwrap();
        }
    };
    assert!(counting::growth(registrations) < 64 << 10);
    let burst = || (0..140_000).try_for_each(|_| tasks.post(|| Ok(())).map(drop)).and(tasks.flush()).unwrap();
    assert!(counting::growth(burst) < 3 << 20);
}

#[test]
fn asking_for_the_size_of_a_snapshot_builds_no_text() {
    // SAFETY: every pointer is NULL or valid.
    unsafe {
        let diagnostics = out(null_mut(), |out| aura_diagnostics_create(null(), out));
        for number in 0..100_000 {
            let name = std::ffi::CString::new((number % 1000).to_string()).unwrap();
            assert_eq!(aura_diagnostics_set_named(diagnostics, name.as_ptr(), 0.5), 0);
        }
        let (snapshot, mut size) = (out(null_mut(), |out| aura_diagnostics_snapshot_create(diagnostics, out)), 0);
        let peak = counting::peak_bytes(|| _ = aura_diagnostics_snapshot_json(snapshot, null_mut(), 0, &raw mut size));
        assert!(size > 400_000 && peak < 1000, "{size} {peak}");
        assert_eq!([aura_diagnostics_snapshot_destroy(snapshot), aura_diagnostics_destroy(diagnostics)], [0; 2]);
    }
}

#[test]
fn a_sink_finds_its_id_written_even_if_another_thread_runs_it_at_once() {
    extern "C-unwind" fn check_id(id: *mut c_void, _: *const aura_log_record_t) -> i32 {
        // SAFETY: the ids outlive the logger.
        UNWRITTEN.fetch_add(u64::from(unsafe { id.cast::<u64>().read_volatile() } == 0), Ordering::Relaxed);
        0
    }
    static UNWRITTEN: AtomicU64 = AtomicU64::new(0);
    let mut ids = vec![0u64; 20_000];
    // SAFETY: every pointer is NULL or valid.
    unsafe {
        let logger = out(null_mut(), |out| aura_logger_create(null(), out));
        out(0, |out| aura_logger_add_sink(logger, Some(shown), null_mut(), None, out));
        let number = logger.addr();
        let log = move || aura_logger_log(std::ptr::without_provenance_mut(number), AURA_LOG_INFO, c"".as_ptr());
        let other = std::thread::spawn(move || while log() == 0 {});
        for id in ids.iter_mut().map(std::ptr::from_mut) {
            assert_eq!(aura_logger_add_sink(logger, Some(check_id), id.cast(), None, id), 0);
            assert_eq!(aura_logger_remove_sink(logger, *id), 0);
        }
        assert_eq!(aura_logger_destroy(logger), 0);
        other.join().unwrap();
    }
    assert_eq!(UNWRITTEN.load(Ordering::Relaxed), 0);
}
