//! Callbacks that multiply their own work are stopped, and the failures that a call keeps are bounded.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aura::{Error, EventId, Events, Failure, LogLevel, Logger, LoggerConfig, Scope, Status, Tasks, limits};

use crate::{Notes, STEP, engine};

type Count = Arc<AtomicUsize>;

fn post_twice(tasks: &Tasks, runs: &Count) {
    let (view, runs) = (tasks.clone(), runs.clone());
    // The queue fills up at the end.
    let _ = tasks.post(move || {
        runs.fetch_add(1, Relaxed);
        (0..2).for_each(|_| post_twice(&view, &runs));
        Ok(())
    });
}

#[test]
fn a_frame_stops_a_task_that_posts_itself_twice_and_says_so() {
    let (engine, runs, heard) = (engine(), Count::default(), Notes::new());
    let notes = heard.share();
    engine.events().on(EventId::ERROR, move |event| notes.note(event.value::<Failure>().unwrap().status)).unwrap();
    post_twice(engine.tasks(), &runs);
    engine.step(STEP).unwrap();
    assert_eq!((runs.load(Relaxed), engine.tasks().pending()), (limits::ITEMS, limits::ITEMS));
    assert_eq!(heard.take(), [Status::LIMIT]);
}

#[test]
fn a_flush_keeps_the_first_failures_and_counts_the_rest() {
    let tasks = Tasks::new();
    (0..5000).for_each(|number| _ = tasks.post(move || Err(Error::callback(number))).unwrap());
    let error = tasks.flush().unwrap_err();
    assert_eq!((error.failures().len(), &*error.failures()[999].message), (limits::FAILURES, "999"));
    let message = error.message();
    assert!(message.contains("5000 failed") && message.ends_with(" more") && message.len() < 4096, "{message}");
    assert_eq!(tasks.pending(), 0);
}

#[test]
fn a_long_cycle_of_events_that_forks_is_stopped_and_the_next_emit_starts_afresh() {
    let (events, calls) = (Events::new(), Count::default());
    let ring: Vec<_> = (0..70).map(|number| events.resolve(&number.to_string(), 0).unwrap()).collect();
    for (index, &event) in ring.iter().enumerate() {
        let (view, calls, next) = (events.clone(), calls.clone(), ring[(index + 1) % ring.len()]);
        let fork = move |_: &aura::Event<'_>| {
            calls.fetch_add(1, Relaxed);
            (0..2).for_each(|_| _ = view.emit(next, &[]));
            Ok(())
        };
        events.on(event, fork).unwrap();
        // These make the limit come after fewer emits.
        (0..99).for_each(|_| _ = events.on(event, |_| Ok(())).unwrap());
    }
    for _ in 0..2 {
        events.emit(ring[0], &[]).unwrap();
        assert_eq!(calls.swap(0, Relaxed), 8 + limits::ITEMS / 100);
    }
}

#[test]
fn sinks_that_all_log_do_not_multiply_without_end() {
    let (logger, calls) = (Logger::new(LoggerConfig::default()), Count::default());
    for _ in 0..200 {
        let (view, calls) = (logger.clone(), calls.clone());
        let echo = move |_: &aura::LogRecord<'_>| {
            calls.fetch_add(1, Relaxed);
            view.log(LogLevel::Info, "echo")
        };
        logger.add_sink(echo).unwrap();
    }
    logger.log(LogLevel::Info, "hello").unwrap();
    assert!((limits::ITEMS / 2..=limits::ITEMS + 200).contains(&calls.load(Relaxed)));
}

#[test]
fn disposers_may_add_only_so_much_to_a_scope_that_is_still_open() {
    let root = Scope::new("root").unwrap();
    let (older, newer) = (root.child("older").unwrap(), root.child("newer").unwrap());
    let target = older.clone();
    let add_for_ever = move || loop {
        target.remove(target.add(None, || Ok(()))?)?;
    };
    newer.add(Some("greedy"), add_for_ever).unwrap();
    let error = newer.dispose().unwrap_err();
    assert_eq!((error.failures()[0].status, &*error.failures()[0].source), (Status::LIMIT, "scope:root/newer/greedy"));
    older.add(None, || Ok(())).unwrap();
}
