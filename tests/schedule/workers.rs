//! The threads that run parallel systems: who starts what, who waits for whom, and how it all ends.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use aura::{
    Engine, EngineConfig, FrameFlags, ProfilerConfig, Scheduler, SchedulerConfig, Status, Worker, WorkersConfig,
};

use crate::batches::{Trail, frame, parallel, scheduler};
use crate::counting::{allocations, growth};

/// The deadline only turns a hang into a failure.
#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_micros(100));
    }
}

/// Adds `count` systems that wait for each other and then call `then`, so each needs a thread of its own.
fn add_meeting(scheduler: &Scheduler, count: usize, then: impl Fn(u32) + Send + Sync + 'static) {
    let shared = Arc::new((AtomicUsize::new(0), then));
    for _ in 0..count {
        let shared = shared.clone();
        let meet = move |context: &aura::FrameContext| {
            let everyone = (shared.0.fetch_add(1, SeqCst) / count + 1) * count;
            wait_until(|| shared.0.load(SeqCst) >= everyone);
            shared.1(context.worker);
            Ok(())
        };
        scheduler.add_system(parallel("").reads("start"), meet).unwrap();
    }
}

fn on_new_threads(count: u32) -> WorkersConfig {
    WorkersConfig::new(count).spawn(|worker| drop(thread::spawn(|| worker.run())))
}

fn postponing(count: u32) -> (WorkersConfig, Arc<Mutex<Vec<Worker>>>) {
    let postponed = Arc::new(Mutex::new(Vec::with_capacity(16)));
    let list = postponed.clone();
    (WorkersConfig::new(count).spawn(move |worker| list.lock().unwrap().push(worker)), postponed)
}

#[test]
fn whoever_makes_systems_ready_spawns_workers_and_each_has_a_number_of_its_own() {
    for workers in [WorkersConfig::new(4), on_new_threads(4)] {
        let (scheduler, seen, driver) = (scheduler(), Arc::new(AtomicU64::new(0)), thread::current().id());
        let numbers = seen.clone();
        scheduler.add_system(parallel("first").writes("start"), |_| Ok(())).unwrap();
        add_meeting(&scheduler, 4, move |worker| {
            assert_eq!(worker == 0, thread::current().id() == driver);
            numbers.fetch_add(1 << (8 * worker), SeqCst);
            thread::sleep(Duration::from_micros(100));
        });
        scheduler.set_workers(workers).unwrap();
        (0..20).for_each(|_| frame(&scheduler));
        assert_eq!(seen.load(SeqCst), 20 * 0x0101_0101);
    }
}

#[test]
fn workers_that_never_begin_hold_nothing_up_and_can_run_after_the_scheduler_is_gone() {
    let (scheduler, trail, (workers, postponed)) = (scheduler(), Trail::default(), postponing(3));
    for name in ["a", "b", "c", "d", "e"] {
        trail.add(&scheduler, name, |it| it);
    }
    scheduler.set_workers(workers).unwrap();
    frame(&scheduler);
    drop(scheduler);
    assert_eq!((Arc::strong_count(&postponed), postponed.lock().unwrap().len()), (1, 2));
    postponed.lock().unwrap().drain(..).for_each(Worker::run);
    assert_eq!(trail.take(), "a b c d e");
}

#[test]
fn a_worker_may_run_beneath_a_system_that_waits_for_its_own_jobs() {
    let (scheduler, trail, (workers, postponed)) = (scheduler(), Trail::default(), postponing(2));
    for number in 0..3 {
        let (commands, postponed, trail) = (scheduler.commands().clone(), postponed.clone(), trail.clone());
        let run = move |context: &aura::FrameContext| {
            let job = postponed.lock().unwrap().pop();
            job.into_iter().for_each(Worker::run);
            trail.note(format!("{number}@{}", context.worker)).and(commands.push(number, &[]))
        };
        scheduler.add_system(parallel(""), run).unwrap();
    }
    scheduler.set_workers(workers).unwrap();
    frame(&scheduler);
    scheduler.commands().take(1, |command| trail.note(command.kind)).unwrap();
    assert_eq!(trail.take(), "1@1 2@1 0@0 0 1 2");
}

#[test]
fn the_head_of_the_dearest_chain_starts_first_whatever_clock_is_injected() {
    let (scheduler, trail) = (Scheduler::new(SchedulerConfig::default().clock(|| 0)).unwrap(), Trail::default());
    trail.add(&scheduler, "cheap", |it| it.writes("y"));
    trail.add(&scheduler, "cheap2", |it| it.writes("y"));
    trail.add(&scheduler, "cheap3", |it| it.writes("y"));
    trail.add(&scheduler, "head", |it| it.writes("x"));
    let sleep = |_: &aura::FrameContext| {
        thread::sleep(Duration::from_millis(2));
        Ok(())
    };
    scheduler.add_system(parallel("dear").reads("x"), sleep).unwrap();
    scheduler.set_workers(WorkersConfig::new(2).spawn(drop)).unwrap();
    frame(&scheduler);
    assert!(trail.take().starts_with("cheap "), "before any measurement, the longest chain goes first");
    wait_until(|| (frame(&scheduler), trail.take()).1.starts_with("head "));
}

#[test]
fn a_cheap_batch_stays_on_the_driving_thread_until_it_becomes_dear() {
    let (scheduler, is_dear, spawns) = (scheduler(), Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
    for _ in 0..2 {
        let is_dear = is_dear.clone();
        let run = move |_: &aura::FrameContext| {
            is_dear.load(SeqCst).then(|| thread::sleep(Duration::from_micros(100)));
            Ok(())
        };
        scheduler.add_system(parallel(""), run).unwrap();
    }
    let count = spawns.clone();
    scheduler.set_workers(WorkersConfig::new(2).spawn(move |_| _ = count.fetch_add(1, SeqCst))).unwrap();
    let spawns_in = |frames| ((0..frames).for_each(|_| frame(&scheduler)), spawns.swap(0, SeqCst)).1;
    wait_until(|| spawns_in(50) == 0);
    is_dear.store(true, SeqCst);
    assert!(spawns_in(3) > 0);
}

#[test]
fn replacing_the_workers_waits_for_a_spawn_that_is_in_progress() {
    struct Released(Trail);
    impl Drop for Released {
        fn drop(&mut self) {
            self.0.note("released").unwrap();
        }
    }
    let (scheduler, trail, driver) = (scheduler(), Trail::default(), thread::current().id());
    let [is_on_worker, is_spawning, is_over] = [(); 3].map(|()| Arc::new(AtomicBool::new(false)));
    // The driving thread is kept in one root, so the worker runs the other and spawns for the systems that follow both.
    for name in ["a", "b"] {
        let (is_on_worker, is_spawning) = (is_on_worker.clone(), is_spawning.clone());
        let run = move |context: &aura::FrameContext| {
            is_on_worker.fetch_or(context.worker != 0, SeqCst);
            wait_until(|| context.worker != 0 || is_spawning.load(SeqCst));
            Ok(())
        };
        scheduler.add_system(parallel(name), run).unwrap();
        (0..2).for_each(|_| _ = scheduler.add_system(parallel("").after(name), |_| Ok(())).unwrap());
    }
    let (released, over) = (Released(trail.clone()), is_over.clone());
    let spawn = move |worker: Worker| {
        if thread::current().id() == driver {
            return drop(thread::spawn(|| worker.run()));
        }
        is_spawning.store(true, SeqCst);
        wait_until(|| over.load(SeqCst));
        thread::sleep(Duration::from_millis(20));
        released.0.note("spawned").unwrap();
    };
    scheduler.set_workers(WorkersConfig::new(3).spawn(spawn)).unwrap();
    frame(&scheduler);
    is_over.store(true, SeqCst);
    scheduler.clear_workers().unwrap();
    assert_eq!((trail.take(), is_on_worker.load(SeqCst)), ("spawned released".into(), true));
}

#[test]
fn destroy_from_a_worker_starts_no_further_system_and_waits_for_the_running_ones() {
    let (owner, trail, (send, receive)) = (scheduler(), Trail::default(), mpsc::channel());
    let (scheduler, own, owners) = (owner.clone(), trail.clone(), Mutex::new(receive));
    add_meeting(&scheduler, 2, move |worker| {
        if worker == 1 {
            drop(owners.lock().unwrap().recv());
            thread::sleep(Duration::from_millis(5));
            own.note("returned").unwrap();
        }
    });
    trail.add(&scheduler, "never", |it| it.writes("start"));
    scheduler.set_workers(WorkersConfig::new(2)).unwrap();
    send.send(owner).unwrap();
    frame(&scheduler);
    assert_eq!((trail.take(), scheduler.pause().unwrap_err().status()), ("returned".into(), Status::DISPOSED));
}

#[test]
fn a_panic_on_a_worker_comes_out_of_the_frame() {
    let scheduler = scheduler();
    add_meeting(&scheduler, 2, |worker| assert_eq!(worker, 0, "on purpose"));
    scheduler.set_workers(WorkersConfig::new(2)).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| scheduler.frame(1.0 / 60.0, FrameFlags::NONE))).is_err());
    assert_eq!(scheduler.pause().unwrap_err().status(), Status::PANIC);
}

#[test]
fn hooks_run_on_the_workers_and_the_trace_has_a_lane_for_each() {
    let (scheduler, threads) = (scheduler(), Arc::new(Mutex::new(std::collections::HashSet::new())));
    let seen = threads.clone();
    add_meeting(&scheduler, 3, |_| thread::sleep(Duration::from_millis(1)));
    scheduler.set_work_hooks(move |_| _ = seen.lock().unwrap().insert(thread::current().id()), |_| ()).unwrap();
    scheduler.set_workers(WorkersConfig::new(3)).and(scheduler.start_profiler(ProfilerConfig::default())).unwrap();
    frame(&scheduler);
    assert_eq!(threads.lock().unwrap().len(), 3);

    let trace: serde_json::Value = serde_json::from_str(&scheduler.trace().unwrap()).unwrap();
    let lanes = |key: &str, value: &str| {
        let events = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event[key] == value);
        events.map(|event| 1 << event["tid"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((lanes("cat", "system"), lanes("name", "thread_name")), (0b1110, 0b1110));
    let batch = &scheduler.profile_batches().unwrap()[0];
    assert_eq!((batch.systems, batch.workers, batch.critical_path.len()), (3, 3, 1));
    assert!(batch.critical_path_ms <= batch.ms && batch.critical_path_ms < batch.work_ms);
    assert!((batch.busy - batch.work_ms / (3.0 * batch.ms)).abs() < 1e-9);
}

#[test]
fn a_steady_frame_allocates_nothing_with_the_hosts_spawn() {
    let engine = Engine::new(EngineConfig::default()).unwrap();
    let (scheduler, event) = (engine.scheduler(), engine.events().resolve("event", 100).unwrap());
    for number in 0..8 {
        let view = engine.clone();
        let run = move |_: &aura::FrameContext| {
            thread::sleep(Duration::from_micros(10));
            view.events().emit(event, &[0; 100]).and(view.diagnostics().add("calls", 1.0))?;
            view.tasks().post(|| Ok(())).and(view.scheduler().commands().push(0, &[0; 100]))
        };
        scheduler.add_system(parallel("").writes((number % 3).to_string()), run).unwrap();
    }
    // The workers run on this thread, because the allocator counts for each thread.
    scheduler.set_workers(WorkersConfig::new(4).spawn(Worker::run)).unwrap();
    scheduler.start_profiler(ProfilerConfig::default().hitch_ms(0.0)).unwrap();
    let frames = || (0..10).for_each(|_| (frame(scheduler), scheduler.commands().clear()).0);
    frames();
    assert_eq!(allocations(frames), 0);
    assert_eq!(engine.diagnostics().value("calls").unwrap(), 160.0);
}

#[test]
fn planning_makes_no_edge_for_each_pair_of_readers_and_writers() {
    let scheduler = scheduler();
    for number in 0..4000 {
        let config = if number < 2000 { parallel("").reads("world") } else { parallel("").writes("world") };
        scheduler.add_system(config, |_| Ok(())).unwrap();
    }
    // An edge for each pair would take 16 MB.
    assert!(growth(|| frame(&scheduler)) < 1 << 20);
}
