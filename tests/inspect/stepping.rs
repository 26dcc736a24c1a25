//! Groups, stepping and keyed commands, as the profiler and replays see them.

use aura::{FrameFlags, GroupConfig, Phase, ProfilerConfig, ReplayState, Status, SystemConfig};

use crate::game::{Game, round_trip};
use crate::{Rig, STEP, assert_fails};

/// Two systems that both take commands. The first also pushes one to itself.
fn two_takers() -> Game {
    let game = Game::new();
    game.fixed("echo", |scheduler, context, _| scheduler.commands().push(7, &[context.tick as u8]).unwrap());
    game.fixed("late", |scheduler, context, state| state.take(scheduler, context, "late"));
    game
}

fn step_system(game: &Game) {
    game.step_system().unwrap();
    game.rig.frames(1);
}

#[test]
fn what_is_pushed_between_steps_is_live_input_for_the_next_tick() {
    let (replay, lines) = round_trip(two_takers, |game| {
        game.start_recording(game.recording().hash_systems(true)).unwrap();
        game.pause().unwrap();
        for kind in 100..104 {
            step_system(game);
            game.push(kind);
        }
        game.resume().unwrap();
        game.rig.frames(2);
    });
    let live: Vec<_> = lines.iter().filter(|line| line.contains("took 10")).map(|line| &line[..17]).collect();
    assert_eq!(live, ["1: input took 100", "1: input took 101", "1: input took 102", "2: input took 103"]);

    let game = two_takers();
    game.start_playback(&replay, game.playback()).unwrap();
    game.pause().unwrap();
    for _ in 0..3 * replay.info().ticks {
        game.push(999);
        step_system(&game);
    }
    let status = game.playback_status().unwrap();
    assert_eq!((status.state, status.divergence, game.state.lines()), (ReplayState::Finished, None, lines));
}

#[test]
fn a_recording_started_in_a_half_run_tick_begins_with_the_next() {
    for steps in [1, 2] {
        let game = two_takers();
        game.pause().unwrap();
        (0..steps).for_each(|_| step_system(&game));
        game.start_recording(game.recording().hash_systems(true)).unwrap();
        game.push(100);
        game.resume().unwrap();
        game.rig.frames(2);
        let replay = game.finish();
        assert_eq!((replay.info().first_tick, replay.info().ticks), (1, 2));

        let copy = two_takers();
        copy.start_playback(&replay, aura::PlaybackConfig::default()).unwrap();
        assert_eq!(copy.run_playback(0).unwrap().divergence, None);
        assert_eq!(copy.state.lines(), game.state.lines());
    }
}

#[test]
fn a_recording_stopped_in_a_half_run_tick_leaves_that_tick_out() {
    let game = two_takers();
    game.record();
    game.rig.frames(2);
    game.pause().unwrap();
    step_system(&game);
    game.stop_recording().unwrap();
    game.resume().unwrap();
    game.rig.frames(2);
    let replay = game.finish();
    assert_eq!((replay.info().ticks, replay.info().complete), (2, true));
    assert_eq!(two_takers().headless(&replay).divergence, None);
}

#[test]
fn a_playback_can_be_stopped_or_started_again_in_a_half_run_tick() {
    let (replay, lines) = round_trip(two_takers, |game| {
        game.record();
        game.push(100);
        game.rig.frames(3);
    });
    let game = two_takers();
    game.start_playback(&replay, game.playback()).unwrap();
    game.pause().unwrap();
    step_system(&game);
    game.stop_playback().unwrap();
    game.push(101);
    game.step_ticks(1).unwrap();
    step_system(&game);
    assert!(game.state.lines()[1].starts_with("1: input took 101"));

    let before = game.state.lines().len();
    game.start_playback(&replay, aura::PlaybackConfig::default()).unwrap();
    game.run_playback(0).unwrap();
    assert_eq!(game.state.lines()[before..], lines);
}

#[test]
fn keyed_pushes_come_once_and_in_order_whichever_thread_makes_them() {
    let forking = || {
        let game = Game::new();
        game.fixed("fork", |scheduler, context, _| {
            // The frame's number stands in for a job system, which splits the work differently in each run.
            let mut keys = [3, 1, 2, 1, 0];
            keys.rotate_left(context.frame as usize % 5);
            let commands = scheduler.commands();
            let push = |keys: &[u8]| keys.iter().for_each(|&key| commands.push_keyed(key.into(), 20, &[key]).unwrap());
            std::thread::scope(|scope| {
                scope.spawn(|| push(&keys[..2]));
                push(&keys[2..]);
            });
        });
        game
    };
    let (_, lines) = round_trip(forking, |game| {
        game.record();
        for kind in 100..104 {
            game.push(kind);
            game.rig.frames(1);
        }
    });
    let payloads: Vec<_> =
        lines.iter().filter(|line| line.starts_with("2:")).flat_map(|line| line.split(['[', ']']).nth(1)).collect();
    assert_eq!(payloads, ["102", "0", "1", "1", "2", "3"]);
}

#[test]
fn a_playback_obeys_the_limit_keeps_its_tick_and_gives_the_step_back() {
    let (replay, _) = round_trip(Game::new, |game| {
        game.record();
        game.rig.frames(5);
    });
    let game = Game::new();
    game.set_fixed_dt(0.02).unwrap();
    game.set_tick_limit(2).unwrap();
    assert_eq!(game.headless(&replay).ticks, 2);
    assert_fails(game.set_tick(9), Status::LIFECYCLE, "playback");
    game.stop_playback().unwrap();
    assert_eq!(game.settings().unwrap().fixed_dt, 0.02);
    game.set_tick_limit(9).unwrap();
    assert_eq!(game.headless(&replay).state, ReplayState::Finished);
    assert_eq!(game.settings().unwrap().fixed_dt, STEP);
}

#[test]
fn the_profile_the_trace_and_the_graph_show_groups() {
    let rig = Rig::new();
    let level = rig.scheduler.add_group(GroupConfig::new("level")).unwrap();
    let room = rig.scheduler.add_group(GroupConfig::new("a \"room\"").parent(level)).unwrap();
    for (group, ms) in [(level, 1.0), (room, 2.0)] {
        let clock = rig.clock.clone();
        rig.on(SystemConfig::new(Phase::Update).group(group), move |_, _| clock.spend(ms));
    }
    rig.on(SystemConfig::new(Phase::Update).after("level"), |_, _| ());
    rig.profile(ProfilerConfig::default());
    rig.frames(4);
    let totals = rig.scheduler.profile_groups().unwrap();
    let totals: Vec<_> = totals.iter().map(|it| (it.id, it.parent, it.calls, it.total_ms, it.per_frame_ms)).collect();
    assert_eq!(totals, [(level, None, 8, 12.0, 3.0), (room, Some(level), 4, 8.0, 2.0)]);
    assert_eq!(rig.events().iter().filter(|event| event["args"]["group"] == "a \"room\"").count(), 4);
    let dot = rig.scheduler.plan_dot().unwrap();
    assert!(dot.contains(r#"in a \"room\""#) && dot.contains("after group level"), "{dot}");
}

#[test]
fn ticks_between_frames_count_in_the_next_frames_phase_ms() {
    let rig = Rig::new();
    rig.system(Phase::Fixed, "physics", |_| 2.0);
    (0..3).for_each(|_| rig.scheduler.tick().unwrap());
    for wanted in [6.0, 0.0] {
        rig.scheduler.frame(STEP, FrameFlags::HOST_TICKS).unwrap();
        assert_eq!(rig.scheduler.stats().phase_ms[Phase::Fixed as usize], wanted);
    }
}
