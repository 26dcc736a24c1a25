use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use aura::{FrameFlags, Phase, ReplayState, Status, SystemConfig, TimerClock, TimerConfig};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::game::{Game, REFUSED, round_trip};
use crate::{Log, STEP, assert_fails};

/// Pushes commands of its own from systems, a visitor and a timer, and takes none, once or twice in a tick.
pub fn busy_game() -> Game {
    let game = Game::bare();
    game.fixed("early", |scheduler, context, state| {
        if context.tick % 4 != 3 {
            state.take(scheduler, context, "early");
        }
    });
    game.fixed("ai", |scheduler, context, _| match context.tick % 7 {
        0 | 4 => scheduler.commands().push(100, &[1; 40]).unwrap(),
        1 => scheduler.commands().push_at(context.tick, 101, &[]).unwrap(),
        2 => scheduler.commands().push_at(context.tick + 9, 102, &[]).unwrap(),
        5 if context.tick % 5 == 0 => scheduler.commands().clear(),
        _ => {}
    });
    game.fixed("late", |scheduler, context, state| {
        if context.tick % 3 == 1 {
            let echo = |command: &aura::Command<'_>| {
                state.note(format!("{}: late took {}", context.tick, command.kind));
                scheduler.commands().push_at(0, 103, &[])
            };
            scheduler.commands().take(context.tick, echo).unwrap();
        }
    });
    let commands = game.commands().clone();
    let timer = TimerConfig::new(TimerClock::Ticks, 0.1).interval_seconds(0.1);
    game.add_timer(timer, move |_| commands.push(104, &[])).unwrap();
    game
}

#[test]
fn any_run_plays_back_the_same_at_any_frame_rate() {
    let config = Config { cases: 60, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&prop::collection::vec((0..24u32, 0..60u64), 0..150), |actions| {
        round_trip(busy_game, |game| {
            game.record();
            for (action, number) in actions {
                match action {
                    0 => game.set_tick(number).unwrap(),
                    1 => game.set_fixed_dt(1.0 / (20 + number) as f64).unwrap(),
                    2 => game.commands().clear(),
                    3 => game.commands().take(number, |_| Ok(())).unwrap(),
                    4 => game.push(REFUSED),
                    5 => game.tick().unwrap(),
                    6..9 => game.commands().push_at(number, u32::MAX, &vec![7; number as usize * 3]).unwrap(),
                    9..14 => game.push(number as u32),
                    _ => game.frame(number as f64 / 1000.0, FrameFlags::NONE).unwrap(),
                }
            }
        });
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_ticks_own_commands_are_not_recorded_but_another_threads_are() {
    let make = || {
        let game = Game::new();
        game.fixed("pusher", |scheduler, _, _| {
            scheduler.commands().push(1, &[]).unwrap();
            thread::scope(|scope| _ = scope.spawn(|| scheduler.commands().push(2, &[]).unwrap()));
            scheduler.commands().push(3, &[]).unwrap();
        });
        game
    };
    let (replay, lines) = round_trip(make, |game| {
        game.record();
        game.rig.frames(2);
    });
    assert_eq!(
        lines.iter().map(|line| &line[..15]).collect::<Vec<_>>(),
        [1, 2, 3].map(|k| format!("1: input took {k}"))
    );
    assert_eq!(replay.info().commands, 1);
}

#[test]
fn a_recording_may_start_late_with_the_simulations_commands_waiting() {
    let make = || {
        let game = Game::new();
        game.fixed("pusher", |scheduler, context, _| scheduler.commands().push_at(context.tick + 600, 5, &[]).unwrap());
        game
    };
    let (replay, lines) = round_trip(make, |game| {
        // An earlier recording has marked them as the simulation's own.
        game.record();
        game.rig.frames(2);
        game.finish();
        game.record();
        game.set_tick(600).unwrap();
        game.rig.frames(3);
    });
    assert_eq!((replay.info().first_tick, replay.info().commands, lines.len()), (600, 2, 2));
}

#[test]
fn a_tick_may_change_the_step_and_the_tick_itself() {
    let make = || {
        let game = Game::bare();
        game.fixed("warp", |scheduler, context, state| {
            state.note(format!("{} {}", context.tick, context.dt));
            match context.tick {
                1 => scheduler.set_fixed_dt(0.01).unwrap(),
                6 => scheduler.set_tick(u64::MAX - 2).unwrap(),
                _ => {}
            }
        });
        game
    };
    let (_, lines) = round_trip(make, |game| {
        game.record();
        (0..4).for_each(|_| game.frame(0.05, FrameFlags::NONE).unwrap());
    });
    assert_eq!(lines[1..3], [format!("1 {STEP}"), "2 0.01".to_owned()]);
}

fn ten_ticks() -> aura::Replay {
    let game = Game::new();
    game.record();
    (0..10).for_each(|kind| {
        game.push(kind);
        game.rig.frames(1);
    });
    game.finish()
}

#[test]
fn playback_pauses_on_its_last_tick_even_within_a_frame_and_says_so() {
    let (game, ends) = (Game::new(), Log::new());
    let log = ends.clone();
    game.start_playback(&ten_ticks(), game.playback().on_end(move |it| log.push((it.state, it.ticks)))).unwrap();
    (0..3).for_each(|_| game.frame(4.0 * STEP, FrameFlags::NONE).unwrap());
    assert_eq!((game.stats().tick, game.stats().substeps_last_frame), (10, 2));
    assert_eq!(ends.take(), [(ReplayState::Finished, 10)]);
    game.push(77);
    game.resume().unwrap();
    game.rig.frames(1);
    assert!(game.state.lines()[10].starts_with("10: input took 77"));
}

#[test]
fn playback_can_hand_over_to_live_play_or_be_stepped_and_stopped() {
    let game = Game::new();
    assert_fails(game.run_playback(0), Status::LIFECYCLE, "start_playback");
    game.start_playback(&ten_ticks(), game.playback().keep_running(true)).unwrap();
    assert_fails(game.start_recording(game.recording()), Status::LIFECYCLE, "stop_playback");
    (0..3).for_each(|_| game.frame(4.0 * STEP, FrameFlags::NONE).unwrap());
    assert_eq!(game.stats().tick, 12);

    let game = Game::new();
    game.start_playback(&ten_ticks(), game.playback()).unwrap();
    game.pause().unwrap();
    assert_eq!(game.run_playback(3).unwrap().ticks, 3);
    game.stop_playback().unwrap();
    assert_eq!((game.run_playback(0).unwrap().state, game.stats().tick), (ReplayState::Stopped, 3));
}

#[test]
fn ticks_with_no_system_are_recorded_and_untaken_commands_are_a_divergence() {
    let (replay, _) = round_trip(Game::bare, |game| {
        game.record();
        game.rig.frames(5);
    });
    assert_eq!(replay.info().ticks, 5);
    let game = Game::bare();
    game.start_playback(&ten_ticks(), Default::default()).unwrap();
    let divergence = game.run_playback(0).unwrap().divergence.unwrap();
    assert!(divergence.tick == 0 && divergence.text.contains("not taken"), "{divergence}");
}

/// Three systems that change the state. `change` may alter the game before it plays.
fn divergence(hash_systems: bool, change: impl Fn(&Game, [aura::Id; 3])) -> Option<aura::Divergence> {
    let make = || {
        let game = Game::bare();
        let ids = ["a", "b", "c"].map(|name| game.fixed(name, move |_, _, state| state.note(name.into())));
        (game, ids)
    };
    let (original, _) = make();
    original.start_recording(original.recording().hash_systems(hash_systems)).unwrap();
    original.rig.frames(20);

    let ((game, ids), told) = (make(), Log::new());
    change(&game, ids);
    let log = told.clone();
    game.start_playback(&original.finish(), game.playback().on_divergence(move |it| log.push(it.clone()))).unwrap();
    game.rig.frames(20);
    let status = game.playback_status().unwrap();
    assert_eq!((status.state, told.take()), (ReplayState::Finished, Vec::from_iter(status.divergence.clone())));
    status.divergence
}

#[test]
fn a_divergence_has_its_tick_and_with_system_hashes_its_system() {
    let intruder = |config: SystemConfig| {
        move |game: &Game, _| {
            let state = game.state.clone();
            game.rig.on(config.clone().name("x"), move |_, it| _ = (it.tick >= 7).then(|| state.note("x".into())));
        }
    };
    let blame = |found: Option<aura::Divergence>| found.map(|it| (it.tick, it.system.unwrap_or_default()));
    let fixed = SystemConfig::new(Phase::Fixed);
    assert_eq!(blame(divergence(false, intruder(fixed.clone()))), Some((7, String::new())));
    assert_eq!(blame(divergence(true, intruder(fixed.clone()))), Some((7, "x".into())));
    assert_eq!(blame(divergence(true, intruder(fixed.order(-1)))), Some((7, "x".into())));
    for (place, name) in ["a", "b", "c"].into_iter().enumerate() {
        let found = divergence(true, |game, ids| game.set_system_enabled(ids[place], false).unwrap());
        assert_eq!(blame(found), Some((0, name.into())));
    }
    assert_eq!(divergence(true, |game, _| _ = game.fixed("harmless", |_, _, _| ())), None);

    let outside = divergence(true, intruder(SystemConfig::new(Phase::Update))).unwrap();
    assert!(outside.tick == 7 && outside.system.is_none() && outside.text.contains("outside FIXED"), "{outside}");
    let timer = divergence(true, |game, _| {
        let state = game.state.clone();
        let fire = move |_: &_| {
            state.note("timer".into());
            Ok(())
        };
        game.add_timer(TimerConfig::new(TimerClock::Ticks, 0.0), fire).unwrap();
    });
    assert!(timer.unwrap().text.contains("in a timer"));
}

#[test]
fn systems_may_be_renamed_or_merged_while_the_state_agrees() {
    let replace = |words: &'static [&str]| {
        divergence(true, move |game, ids| {
            ids.into_iter().for_each(|id| game.remove_system(id).unwrap());
            game.fixed("first", |_, _, state| state.note("a".into()));
            game.fixed("rest", move |_, _, state| words.iter().for_each(|&word| state.note(word.into())));
        })
    };
    assert_eq!(replace(&["b", "c"]), None);
    assert_eq!(replace(&["b", "x"]).unwrap().system.unwrap(), "rest");
}

#[test]
fn a_system_that_takes_only_when_commands_wait_plays_the_same() {
    let make = || {
        let game = Game::bare();
        game.fixed("input", |scheduler, context, state| {
            if scheduler.commands().pending() > 0 {
                state.take(scheduler, context, "input");
            }
        });
        game
    };
    let (_, lines) = round_trip(make, |game| {
        game.record();
        game.rig.frames(2);
        game.push(7);
        game.rig.frames(2);
    });
    assert_eq!(lines.len(), 1);
}

#[test]
fn more_systems_than_a_file_keeps_names_for_are_still_named() {
    let make = |culprit: u32| {
        let (game, count) = (Game::bare(), Arc::new(AtomicU64::new(0)));
        for index in 0..66_000 {
            let count = count.clone();
            game.fixed(&format!("s{index}"), move |_, context, _| {
                count.fetch_add(1 + u64::from(index == culprit && context.tick == 1), Ordering::Relaxed);
            });
        }
        (game, move || Ok(count.load(Ordering::Relaxed)))
    };
    let ((original, hash), (game, played_hash)) = (make(u32::MAX), make(65_900));
    original.start_recording(original.recording().hash(hash).hash_systems(true)).unwrap();
    original.rig.frames(2);
    game.start_playback(&original.finish(), game.playback().hash(played_hash)).unwrap();
    let found = game.run_playback(0).unwrap().divergence.unwrap();
    assert_eq!(found.text, "tick 1 differs from the recording in system 's65900'");
}
