//! Parallel systems: the result is the serial one, however they are run.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use aura::{
    Engine, EngineConfig, EngineState, Error, FrameFlags, GroupConfig, JobStep, Jobs, MetricKind, Owned, Phase,
    PlaybackConfig, QueueConfig, RecordingConfig, Replay, Scheduler, SchedulerConfig, Status, SystemConfig, Worker,
    WorkersConfig,
};

pub fn scheduler() -> Owned<Scheduler> {
    Scheduler::new(SchedulerConfig::default()).unwrap()
}

pub fn frame(scheduler: &Scheduler) {
    scheduler.frame(1.0 / 60.0, FrameFlags::NONE).unwrap();
}

pub fn parallel(name: &str) -> SystemConfig {
    SystemConfig::new(Phase::Fixed).name(name).parallel(true)
}

/// Words, in the order they were noted.
#[derive(Clone, Default)]
pub struct Trail(Arc<Mutex<Vec<String>>>);

impl Trail {
    pub fn note(&self, word: impl ToString) -> aura::Result {
        self.0.lock().unwrap().push(word.to_string());
        Ok(())
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(" ")
    }

    /// Adds a system that notes its name.
    pub fn add(
        &self,
        scheduler: &Scheduler,
        name: &'static str,
        config: impl FnOnce(SystemConfig) -> SystemConfig,
    ) -> aura::Id {
        let trail = self.clone();
        scheduler.add_system(config(parallel(name)), move |_| trail.note(name)).unwrap()
    }
}

/// Each way to run a batch.
const MODES: [fn(&Scheduler) -> aura::Result; 6] = [
    |_| Ok(()),
    |it| it.set_workers(WorkersConfig::new(4)),
    |it| it.set_workers(WorkersConfig::new(3).spawn(|worker| drop(thread::spawn(|| worker.run())))),
    |it| it.set_workers(WorkersConfig::new(3).spawn(Worker::run)),
    |it| it.set_workers(WorkersConfig::new(3).spawn(drop)),
    |it| it.set_shuffle(7),
];

fn mix(hash: u64, value: u64) -> u64 {
    let hash = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ (hash >> 29)
}

/// Plays a random graph. Each system mixes in the parts that it reads, and the results of those it is ordered after.
fn play_graph(seed: u64, mode: impl FnOnce(&Scheduler) -> aura::Result) -> (Vec<u64>, String) {
    const PARTS: usize = 6;
    const SYSTEMS: usize = 30;
    let (scheduler, mut random, trail) = (scheduler(), fastrand::Rng::with_seed(seed), Trail::default());
    let cells: Arc<[AtomicU64]> = (0..PARTS + SYSTEMS).map(|_| AtomicU64::new(1)).collect();
    let group = scheduler.add_group(GroupConfig::new("group").time_scale(0.5)).unwrap();
    let mut members = Vec::new();
    for number in 0..SYSTEMS {
        let mut config = parallel(&number.to_string()).order(random.i32(0..3)).every(random.u32(1..3));
        let (mut inputs, mut outputs) = (vec![], vec![PARTS + number]);
        for part in 0..PARTS {
            match random.u32(0..14) {
                0 => (config, _) = (config.writes(part.to_string()), outputs.push(part)),
                1 | 2 => (config, _) = (config.reads(part.to_string()), inputs.push(part)),
                _ => {}
            }
        }
        match random.u32(0..6) {
            0 if number > 0 => {
                let earlier = random.usize(0..number);
                (config, _) = (config.after(earlier.to_string()), inputs.push(PARTS + earlier));
            }
            1 if number < SYSTEMS / 2 => (config, _) = (config.group(group), members.push(PARTS + number)),
            1 => (config, _) = (config.after("group"), inputs.extend(&members)),
            _ => {}
        }
        let (cells, commands) = (cells.clone(), scheduler.commands().clone());
        let run = move |context: &aura::FrameContext| {
            let value =
                inputs.iter().chain(&outputs).map(|&cell| cells[cell].load(SeqCst)).fold(context.dt.to_bits(), mix);
            outputs.iter().for_each(|&cell| cells[cell].store(value, SeqCst));
            commands.push(number as u32, &value.to_le_bytes())
        };
        let id = scheduler.add_system(config.parallel(random.u32(0..12) > 0), run).unwrap();
        scheduler.set_system_enabled(id, random.u32(0..8) > 0).unwrap();
    }
    mode(&scheduler).unwrap();
    (0..6).for_each(|_| frame(&scheduler));
    scheduler.commands().take(u64::MAX, |command| trail.note(format!("{command:?}"))).unwrap();
    (cells.iter().map(|cell| cell.load(SeqCst)).collect(), trail.take())
}

#[test]
fn random_graphs_give_the_serial_result_in_every_mode() {
    for seed in 0..40 {
        let serial = play_graph(seed, MODES[0]);
        for (number, mode) in MODES.into_iter().enumerate().skip(1) {
            assert!(play_graph(seed, mode) == serial, "seed {seed}, mode {number}");
        }
    }
}

fn orders(scheduler: &Scheduler, trail: &Trail, seed: u64) -> Vec<String> {
    scheduler.set_shuffle(seed).unwrap();
    (0..200).map(|_| (frame(scheduler), trail.take()).1).collect()
}

fn distinct_orders(scheduler: &Scheduler, trail: &Trail) -> Vec<String> {
    let mut orders = orders(scheduler, trail, 1);
    orders.sort();
    orders.dedup();
    orders
}

#[test]
fn the_shuffle_repeats_and_reaches_exactly_the_orders_that_are_allowed() {
    let (scheduler, trail) = (scheduler(), Trail::default());
    trail.add(&scheduler, "w", |it| it.writes("x").reads("x"));
    trail.add(&scheduler, "r1", |it| it.reads("x"));
    trail.add(&scheduler, "r2", |it| it.reads("x").reads("x"));
    trail.add(&scheduler, "w2", |it| it.writes("x"));
    assert_eq!(distinct_orders(&scheduler, &trail), ["w r1 r2 w2", "w r2 r1 w2"]);
    assert_eq!(orders(&scheduler, &trail, 5), orders(&scheduler, &trail, 5));
    assert_ne!(orders(&scheduler, &trail, 5), orders(&scheduler, &trail, 6));
    assert!(orders(&scheduler, &trail, 0).iter().all(|order| order == "w r1 r2 w2"));
}

#[test]
fn a_skipped_system_still_splits_batches_and_passes_order_on_until_it_is_removed() {
    for splitter_is_parallel in [false, true] {
        let (scheduler, trail) = (scheduler(), Trail::default());
        trail.add(&scheduler, "a", |it| it.writes("x"));
        let splitter = trail.add(&scheduler, "off", |it| it.parallel(splitter_is_parallel).reads("x").writes("y"));
        trail.add(&scheduler, "b", |it| it.reads("y"));
        scheduler.set_system_enabled(splitter, false).unwrap();
        assert_eq!(distinct_orders(&scheduler, &trail), ["a b"]);
        scheduler.remove_system(splitter).unwrap();
        assert_eq!(distinct_orders(&scheduler, &trail), ["a b", "b a"]);
    }
}

#[test]
fn every_kind_of_change_waits_for_the_end_of_the_batch_and_comes_in_plan_order() {
    for mode in MODES {
        let trail = Trail::default();
        let (failures, heard) = (trail.clone(), trail.clone());
        let config = SchedulerConfig::default().on_error(move |it| failures.note(format!("!{}", it.message)).unwrap());
        let engine = Engine::new(EngineConfig::default().scheduler(config)).unwrap();
        let jobs = Jobs::new(engine.scheduler().budget(), QueueConfig::new("jobs")).unwrap();
        let (event, driver) = (engine.events().resolve("event", 1).unwrap(), thread::current().id());
        let listener = move |event: &aura::Event<'_>| {
            assert_eq!(thread::current().id(), driver);
            heard.note(format!("e{}", event.payload()[0]))
        };
        engine.events().on(event, listener).unwrap();
        for number in 0..3u8 {
            let (view, jobs, trail) = (engine.clone(), jobs.clone(), trail.clone());
            let run = move |_: &aura::FrameContext| {
                let (scheduler, metrics, (task, job)) =
                    (view.scheduler(), view.diagnostics(), (trail.clone(), trail.clone()));
                view.events().emit(event, &[number])?;
                scheduler.commands().push(number.into(), &[])?;
                view.tasks().post(move || task.note(format!("t{number}")))?;
                view.tasks().cancel(view.tasks().post(|| panic!("it was cancelled"))?)?;
                jobs.push(move || job.note(format!("j{number}")).map(|()| JobStep::Done))?;
                jobs.cancel(jobs.push(|| panic!("it was cancelled"))?)?;
                metrics.set("gauge", number.into())?;
                metrics.begin("timer")?;
                metrics.end("timer")?;
                view.stop()?;

                assert_eq!((scheduler.commands().pending(), view.tasks().pending(), jobs.pending()), (0, 0, 0));
                assert_eq!((metrics.snapshot()?.metrics().len(), view.state()), (1, EngineState::Running));
                assert_eq!(scheduler.stats().tick, 1);
                let refused = [scheduler.pause(), view.tasks().flush(), jobs.flush(), jobs.dispose(), view.dispose()];
                assert_eq!(refused.map(|result| result.unwrap_err().status()), [Status::BUSY; 5]);
                assert_eq!(metrics.value("frames").unwrap_err().status(), Status::BUSY);
                assert_eq!(metrics.set("frames", 1.0).unwrap_err().status(), Status::INVALID_ARGUMENT);
                assert_eq!(metrics.end("timer").unwrap_err().status(), Status::LIFECYCLE);
                Err(Error::callback(number))
            };
            engine.scheduler().add_system(parallel(""), run).unwrap();
        }
        mode(engine.scheduler()).unwrap();
        engine.init().and_then(|()| engine.start()).unwrap();
        engine.scheduler().tick().unwrap();
        engine.tasks().flush().and(jobs.flush()).unwrap();
        engine.scheduler().commands().take(1, |command| trail.note(command.kind)).unwrap();
        assert_eq!(trail.take(), "e0 !0 e1 !1 e2 !2 t0 t1 t2 j0 j1 j2 0 1 2");
        let snapshot = engine.diagnostics().snapshot().unwrap();
        let metric = |kind| snapshot.metrics().iter().find(|metric| metric.kind == kind).unwrap();
        assert_eq!((&*metric(MetricKind::Gauge).history, metric(MetricKind::Timer).updates), (&[0.0, 1.0, 2.0][..], 3));
        assert_eq!(engine.state(), EngineState::Stopped);
    }
}

#[test]
fn a_task_or_a_job_from_a_parallel_system_can_be_cancelled_later_by_its_id() {
    let (engine, ids) = (Engine::new(EngineConfig::default()).unwrap(), Arc::new(Mutex::new(Vec::new())));
    let jobs = Jobs::new(engine.scheduler().budget(), QueueConfig::new("jobs")).unwrap();
    let (tasks, queue, made) = (engine.tasks().clone(), jobs.clone(), ids.clone());
    let run = move |_: &aura::FrameContext| {
        made.lock().unwrap().extend([tasks.post(|| Err(Error::callback("no")))?, queue.push(|| Ok(JobStep::Done))?]);
        Ok(())
    };
    engine.scheduler().add_system(parallel(""), run).unwrap();
    (0..2).for_each(|_| engine.scheduler().tick().unwrap());
    let ids = ids.lock().unwrap();
    engine.tasks().cancel(ids[0]).and(jobs.cancel(ids[1])).unwrap();
    assert_eq!((engine.tasks().pending(), jobs.pending()), (1, 1));
    assert_eq!(engine.tasks().flush().unwrap_err().failures()[0].source, format!("task:{}", ids[2]));
    jobs.flush().unwrap();
    assert!(engine.tasks().cancel(ids[2]).is_err() && jobs.cancel(ids[3]).is_err());
}

#[test]
fn stepping_holds_a_batchs_calls_until_its_last_system_while_other_phases_go_on() {
    let scheduler = scheduler();
    let pusher = |name, phase| {
        let commands = scheduler.commands().clone();
        let config = SystemConfig::new(phase).name(name).parallel(true);
        scheduler.add_system(config, move |_| commands.push(0, &[])).unwrap()
    };
    let [_, _, _, off] = ["a", "b", "c", "off"].map(|name| pusher(name, Phase::Fixed));
    pusher("render", Phase::Render);
    scheduler.add_system(SystemConfig::new(Phase::Fixed).name("last"), |_| Ok(())).unwrap();
    scheduler.set_system_enabled(off, false).and(scheduler.set_shuffle(3)).and(scheduler.pause()).unwrap();
    let step = || {
        scheduler.commands().clear();
        scheduler.step_system().unwrap();
        frame(&scheduler);
        (scheduler.commands().pending() - 1, scheduler.next_system().unwrap().unwrap().name)
    };
    let steps = [(0, "b"), (0, "c"), (3, "last"), (0, "a"), (0, "b")];
    assert_eq!(steps.map(|_| step()), steps.map(|(pending, next)| (pending, next.to_owned())));
    scheduler.commands().clear();
    scheduler.step_ticks(1).unwrap();
    frame(&scheduler);
    assert_eq!(scheduler.commands().pending(), 3 + 1);
}

#[test]
fn what_a_half_run_batch_has_posted_is_released_with_the_engine() {
    let (engine, token) = (Engine::new(EngineConfig::default()).unwrap(), Arc::new(()));
    let (tasks, held) = (engine.tasks().clone(), token.clone());
    let post = move |_: &aura::FrameContext| {
        let held = held.clone();
        tasks.post(move || panic!("{held:?} was never queued")).map(drop)
    };
    engine.scheduler().add_system(parallel("a"), post).unwrap();
    engine.scheduler().add_system(parallel("b"), |_| Ok(())).unwrap();
    engine.scheduler().pause().and(engine.scheduler().step_system()).unwrap();
    frame(engine.scheduler());
    assert_eq!(Arc::strong_count(&token), 3);
    drop(engine);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn what_a_half_run_batch_has_posted_is_released_as_soon_as_it_is_cancelled_or_its_queue_ends() {
    let (engine, token) = (Engine::new(EngineConfig::default()).unwrap(), Arc::new(()));
    let jobs = Jobs::new(engine.scheduler().budget(), QueueConfig::new("jobs")).unwrap();
    let (tasks, queue, weak) = (engine.tasks().clone(), jobs.clone(), Arc::downgrade(&token));
    let (sender, ids) = std::sync::mpsc::channel();
    let post = move |_: &aura::FrameContext| {
        let [a, b, c] = [(); 3].map(|()| weak.upgrade());
        let task = tasks.post(move || panic!("{a:?} was cancelled"))?;
        let job = queue.push(move || panic!("{b:?} was cancelled"))?;
        sender.send((task, job)).unwrap();
        queue.push(move || panic!("{c:?} has lost its queue")).map(drop)
    };
    engine.scheduler().add_system(parallel("a"), post).unwrap();
    engine.scheduler().add_system(parallel("b"), |_| Ok(())).unwrap();
    engine.scheduler().pause().and(engine.scheduler().step_system()).unwrap();
    frame(engine.scheduler());

    let (task, job) = ids.recv().unwrap();
    let held_after = |result: aura::Result| result.map(|()| Arc::strong_count(&token) - 1).unwrap();
    assert_eq!(held_after(Ok(())), 3);
    assert_eq!(held_after(engine.tasks().cancel(task)), 2);
    assert_eq!(held_after(jobs.cancel(job)), 1);
    assert_eq!(held_after(jobs.destroy()), 0);
    engine.scheduler().step_system().unwrap();
    frame(engine.scheduler());
    assert_eq!(engine.tasks().pending(), 0);
}

/// Three systems change one number and push it, and the next tick takes those commands.
fn game(declares: bool) -> (Owned<Scheduler>, impl Fn() -> aura::Result<u64> + Send + Sync + 'static) {
    let (scheduler, state) = (scheduler(), Arc::new(AtomicU64::new(0)));
    let change = |state: &AtomicU64, value| state.store(mix(state.load(SeqCst), value), SeqCst);
    let (commands, own) = (scheduler.commands().clone(), state.clone());
    let take = move |context: &aura::FrameContext| {
        commands.take(context.tick, |command| {
            change(&own, command.kind.into());
            Ok(())
        })
    };
    scheduler.add_system(SystemConfig::new(Phase::Fixed), take).unwrap();
    for number in 1..4 {
        let (commands, own) = (scheduler.commands().clone(), state.clone());
        let config = if declares { parallel("").writes("state") } else { parallel("") };
        let run = move |_: &aura::FrameContext| {
            change(&own, number);
            commands.push(own.load(SeqCst) as u32, &[])
        };
        scheduler.add_system(config, run).unwrap();
    }
    (scheduler, move || Ok(state.load(SeqCst)))
}

#[test]
fn a_replay_plays_on_any_workers_and_under_the_shuffle_shows_a_missing_declaration() {
    for hashes_systems in [false, true] {
        let (folder, (recorded, hash)) = (tempfile::tempdir().unwrap(), game(true));
        let path = folder.path().join("game.aurareplay");
        MODES[1](&recorded).unwrap();
        recorded.start_recording(RecordingConfig::file(&path).hash(hash).hash_systems(hashes_systems)).unwrap();
        (0..20).for_each(|_| frame(&recorded));
        recorded.stop_recording().unwrap();
        let replay = Replay::open(&path).unwrap();
        let diverges = |declares, mode: fn(&Scheduler) -> aura::Result| {
            let (played, hash) = game(declares);
            mode(&played).and(played.start_playback(&replay, PlaybackConfig::default().hash(hash))).unwrap();
            played.run_playback(u64::MAX).unwrap();
            played.playback_status().unwrap().divergence.is_some()
        };
        assert!(MODES.into_iter().all(|mode| !diverges(true, mode)));
        assert!(!diverges(false, MODES[0]));
        assert!(diverges(false, MODES[5]), "hashes_systems is {hashes_systems}");
    }
}

#[test]
fn the_plans_graph_says_why_two_systems_cannot_overlap() {
    let (scheduler, trail) = (scheduler(), Trail::default());
    trail.add(&scheduler, "move", |it| it.writes("a \"body\""));
    trail.add(&scheduler, "think", |it| it);
    trail.add(&scheduler, "draw", |it| it.reads("a \"body\"").after("think"));
    trail.add(&scheduler, "alone", |it| it.parallel(false));
    let dot = scheduler.plan_dot().unwrap();
    let edges: HashSet<_> = dot
        .lines()
        .filter(|line| line.contains("->"))
        .filter_map(|line| line.trim().split([',', ';']).next())
        .collect();
    let dotted = ["n0 -> n3 [style=dotted", "n1 -> n3 [style=dotted", "n2 -> n3 [style=dotted"];
    assert_eq!(edges, dotted.into_iter().chain([r#"n0 -> n2 [label="a \"body\"""#, "n1 -> n2"]).collect());
}
