use std::sync::mpsc;
use std::thread;

use aura::{Engine, EngineState, EventId, LogLevel, Phase, Status, SystemConfig};
use parking_lot::Mutex;

use crate::{Notes, STEP, engine, on_change};

#[test]
fn a_stop_that_waits_ahead_of_a_destroy_is_announced() {
    let (engine, seen) = (engine(), Notes::new());
    let (view, notes) = (engine.clone(), seen.share());
    on_change(&engine, move |_, change| notes.note(change.new));
    let owner = Mutex::new(Some(engine));
    let quit = move || {
        let engine = owner.lock().take().unwrap();
        engine.stop().and_then(|()| engine.destroy())
    };
    let system = move |_: &_| thread::scope(|scope| scope.spawn(&quit).join().unwrap());
    view.scheduler().add_system(SystemConfig::new(Phase::Update), system).unwrap();
    view.run().unwrap();
    assert_eq!(seen.take()[2..], [EngineState::Running, EngineState::Stopped, EngineState::Disposed]);
}

#[test]
fn other_threads_post_cancel_and_log_and_never_make_the_driver_busy() {
    const EACH: usize = 5000;
    let (engine, ran, logged) = (engine(), Notes::new(), Notes::new());
    let notes = logged.share();
    engine.logger().add_sink(move |_| notes.note(())).unwrap();
    let work = |worker: usize| {
        let mut kept = Vec::new();
        for number in 0..EACH {
            let notes = ran.share();
            let task = engine.tasks().post(move || notes.note((worker, number))).unwrap();
            if number % 3 != 0 || engine.tasks().cancel(task).is_err() {
                kept.push((worker, number));
            }
            engine.logger().child("worker").unwrap().log(LogLevel::Info, "posted").unwrap();
            engine.stop().unwrap();
            assert_ne!(engine.state(), EngineState::Disposed);
        }
        kept
    };
    let kept: Vec<_> = thread::scope(|scope| {
        let workers = [0, 1, 2, 3].map(|worker| scope.spawn(move || work(worker)));
        while !workers.iter().all(|worker| worker.is_finished()) {
            engine.step(STEP).unwrap();
        }
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    engine.step(STEP).unwrap();
    let mut ran = ran.take();
    // The sort is stable, so each worker's tasks must already be in order.
    ran.sort_by_key(|&(worker, _)| worker);
    assert_eq!((ran, logged.take().len(), engine.tasks().pending()), (kept, 4 * EACH, 0));
}

/// Runs the engine on another thread, and calls `meddle` while its first frame waits in a task.
fn during_a_frame(engine: &Engine, meddle: impl FnOnce()) -> thread::ThreadId {
    let ((entered, has_entered), (resume, resumed)) = (mpsc::channel(), mpsc::channel());
    let wait = move || {
        entered.send(()).unwrap();
        resumed.recv().map_err(aura::Error::callback)
    };
    engine.tasks().post(wait).unwrap();
    let view = engine.clone();
    let driver = thread::spawn(move || view.run());
    has_entered.recv().unwrap();
    meddle();
    resume.send(()).unwrap();
    let id = driver.thread().id();
    driver.join().unwrap().unwrap();
    id
}

#[test]
fn another_threads_stop_is_carried_out_by_the_driver_after_its_frame() {
    let (engine, heard) = (engine(), Notes::new());
    engine.init().and(engine.start()).unwrap();
    let (frames, changes) = (heard.share(), heard.share());
    engine.events().on(EventId::FRAME, move |_| frames.note(("frame", thread::current().id()))).unwrap();
    on_change(&engine, move |_, _| changes.note(("stopped", thread::current().id())));
    let driver = during_a_frame(&engine, || {
        engine.stop().unwrap();
        assert_eq!(engine.state(), EngineState::Running);
        assert_eq!(engine.dispose().unwrap_err().status(), Status::BUSY);
    });
    assert_eq!(heard.take(), [("frame", driver), ("stopped", driver)]);
}

#[test]
fn another_thread_may_destroy_a_child_scope_and_the_engine() {
    let (engine, disposed) = (engine(), Notes::new());
    let (view, level, notes) = (engine.clone(), engine.scope().child("level").unwrap(), disposed.share());
    level.add(None, move || notes.note(thread::current().id())).unwrap();
    let driver = during_a_frame(&view, || level.destroy().and(engine.destroy()).unwrap());
    assert_eq!((disposed.take(), view.state()), (vec![driver], EngineState::Disposed));
}

#[test]
fn another_thread_takes_a_snapshot_in_the_middle_of_a_frame() {
    let engine = engine();
    engine.diagnostics().add("draws", 3.0).unwrap();
    during_a_frame(&engine, || {
        assert_eq!(engine.diagnostics().snapshot().unwrap().get("draws").unwrap().value, 3.0);
        engine.stop().unwrap();
    });
}

#[test]
fn snapshots_are_whole_and_never_make_the_driver_busy() {
    let engine = engine();
    thread::scope(|scope| {
        let driver = scope.spawn(|| (0..5000).for_each(|_| engine.step(STEP).unwrap()));
        while !driver.is_finished() {
            let snapshot = engine.diagnostics().snapshot().unwrap();
            let frames = snapshot.get("frames").unwrap();
            assert_eq!([frames.updates as f64, *frames.history.last().unwrap_or(&0.0)], [frames.value; 2]);
        }
    });
}
