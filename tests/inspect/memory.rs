use aura::{
    Phase, ProfilerConfig, QueueConfig, RecordingConfig, Replay, Scheduler, SchedulerConfig, TimerClock, TimerConfig,
};

use crate::Rig;
use crate::counting::{growth, peak_bytes, refused_until_it_fits, with_free_memory};
use crate::profiler::Slow;

#[test]
fn an_idle_scheduler_stays_under_4_kib() {
    assert!((1..4096).contains(&peak_bytes(|| drop(Scheduler::new(SchedulerConfig::default())))));
}

#[test]
fn profiled_frames_allocate_nothing_even_with_hooks_and_hitches() {
    let rig = Rig::new();
    (0..50).for_each(|_| _ = rig.system(Phase::Fixed, "", |frame| if frame % 20 == 0 { 5.0 } else { 0.1 }));
    rig.scheduler.budget().register(QueueConfig::new("queue"), Slow(rig.clock.clone(), 1.0)).unwrap();
    rig.scheduler.add_timer(TimerConfig::new(TimerClock::Real, 0.0).interval_seconds(0.01), |_| Ok(())).unwrap();
    rig.scheduler.set_work_hooks(|_| (), |_| ()).unwrap();
    let config = ProfilerConfig::default().frames(30).ring_bytes(16 << 10);
    rig.scheduler.start_profiler(config.on_hitch(|hitch| assert!(hitch.text().contains("system#1'")))).unwrap();
    rig.frames(2);
    assert_eq!(peak_bytes(|| rig.frames(200)), 0);
    assert_eq!(rig.scheduler.profile_stats().unwrap().hitches, 10);
}

#[test]
fn the_ring_holds_its_size_with_100_000_systems_and_the_hitch_still_finds_the_first() {
    let rig = Rig::new();
    rig.system(Phase::Update, "first", |frame| if frame == 3 { 99.0 } else { 0.0 });
    (1..100_000).for_each(|_| _ = rig.system(Phase::Update, "", |_| 0.0));
    let hitches = rig.profile(ProfilerConfig::default().frames(10).ring_bytes(24_480));
    rig.frames(1);
    assert!(peak_bytes(|| rig.frames(2)) < 4096);
    assert_eq!(&*hitches.take()[0].culprits[0].name, "first");
    let events = rig.events();
    assert!(events.len() == 1001 && events[0]["args"]["partial"] == true);
    assert_eq!(rig.scheduler.profile_stats().unwrap().recent_frames, 3);
}

#[test]
fn names_that_come_and_go_do_not_pile_up() {
    let rig = Rig::new();
    rig.system(Phase::Update, "steady", |_| 1.0);
    rig.profile(ProfilerConfig::default().frames(1000).ring_bytes(128 << 10));
    let churn = |frames: std::ops::Range<u32>| {
        for frame in frames {
            let system = rig.system(Phase::Update, &format!("s{frame}"), |_| 0.0);
            let timer = TimerConfig::new(TimerClock::Real, 0.0).name(format!("t{frame}"));
            rig.scheduler.add_timer(timer, |_| Ok(())).unwrap();
            rig.frames(1);
            rig.scheduler.remove_system(system).unwrap();
        }
    };
    churn(0..30_000);
    assert!(growth(|| churn(30_000..60_000)) < 1 << 20);
    let entries = rig.scheduler.profile_entries().unwrap();
    assert!(entries.len() < 13_000 && entries[0].calls == 60_000);
    let events = rig.events();
    let numbers = events.iter().filter_map(|event| event["name"].as_str()?.strip_prefix('s')?.parse::<u32>().ok());
    let numbers: Vec<_> = numbers.collect();
    assert!(numbers.len() >= 64 && numbers.iter().rev().copied().eq((0..60_000).rev().take(numbers.len())));
}

#[test]
fn recording_and_playing_hold_little_and_allocate_nothing_per_tick() {
    let (rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let (scheduler, path) = (&rig.scheduler, folder.path().join("run"));
    let take = |it: &Scheduler, context: &aura::FrameContext| it.commands().take(context.tick, |_| Ok(())).unwrap();
    rig.on(aura::SystemConfig::new(Phase::Fixed), take);
    scheduler.start_recording(RecordingConfig::file(&path).hash(|| Ok(1)).hash_systems(true)).unwrap();
    let play = |ticks| {
        for _ in 0..ticks {
            scheduler.commands().push(1, &[0; 1000]).unwrap();
            rig.frames(1);
        }
    };
    play(5);
    assert_eq!(peak_bytes(|| play(3000)), 0);
    scheduler.stop_recording().unwrap();

    let config = aura::PlaybackConfig::default().hash(|| Ok(1));
    assert!(peak_bytes(|| scheduler.start_playback(&Replay::open(&path).unwrap(), config).unwrap()) < 100 << 10);
    rig.frames(5);
    assert_eq!(peak_bytes(|| rig.frames(2990)), 0);
    assert_eq!(scheduler.playback_status().unwrap().checked_ticks, 2995);
}

#[test]
fn short_of_memory_recordings_replays_and_traces_give_limit() {
    let (rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let (path, large) = (folder.path().join("run"), vec![7; 200_000]);
    rig.on(aura::SystemConfig::new(Phase::Fixed), |scheduler, context| {
        scheduler.commands().take(context.tick, |_| Ok(())).unwrap();
    });
    let config = || with_free_memory(isize::MAX, || RecordingConfig::file(&path).metadata(large.clone()));
    refused_until_it_fits(|| rig.scheduler.start_recording(config()));
    rig.scheduler.stop_recording().unwrap();
    refused_until_it_fits(|| Replay::open(&path));

    refused_until_it_fits(|| {
        rig.scheduler.start_recording(RecordingConfig::file(&path)).unwrap();
        with_free_memory(isize::MAX, || rig.scheduler.commands().push(1, &large).unwrap());
        rig.frames(1);
        rig.scheduler.stop_recording()
    });
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!(refused_until_it_fits(|| Replay::from_bytes(&bytes)).info().commands, 1);

    rig.profile(ProfilerConfig::default());
    rig.frames(600);
    assert_eq!(refused_until_it_fits(|| rig.scheduler.trace()), rig.scheduler.trace().unwrap());
}
