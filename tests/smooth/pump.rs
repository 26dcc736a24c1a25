//! The deadline budget under `pump`'s frame cap.

use aura::{Phase, QueueConfig};

use crate::Random;
use crate::display::NTSC;
use crate::load::{Game, uniform};

/// A capped game with endless deferred work.
fn capped_game(cap: f64, target_ms: f64) -> Game {
    let game = Game::without_present(target_ms);
    game.scheduler.set_target_fps(cap).unwrap();
    game.endless_queue(QueueConfig::new(""), uniform(1, 0.25, 0.5));
    game
}

/// A display that calls at its first vsync after the host is done.
#[derive(Clone, Copy, Debug, Default)]
struct Caller {
    hz: f64,
    /// The most that a timestamp is off by.
    jitter_ms: f64,
    /// What the host does after each frame.
    host_ms: f64,
}

/// Returns the frames a second, and the share of the time that went to deferred work.
fn pump(game: &Game, caller: Caller, seconds: f64) -> (f64, f64) {
    let (start, first, mut queued_ms) = (game.clock.now(), game.scheduler.stats().frame, 0.0);
    let mut random = Random(2);
    while game.clock.now() - start < (seconds * 1e9) as u64 {
        let vsync = ((game.clock.now() as f64 * caller.hz / 1e9).floor() + 1.0) * 1e9 / caller.hz + 1.0;
        game.clock.set(vsync as u64);
        let before = game.scheduler.stats().frame;
        game.scheduler.pump((vsync + 1e6 * random.between(0.0, caller.jitter_ms)) as u64).unwrap();
        if game.scheduler.stats().frame > before {
            queued_ms += game.scheduler.budget().stats().unwrap().spent_ms;
            game.clock.spend(caller.host_ms);
        }
    }
    ((game.scheduler.stats().frame - first) as f64 / seconds, queued_ms / 1000.0 / seconds)
}

#[track_caller]
fn assert_keeps_rate(game: &Game, cap: f64, caller: Caller, least_share: f64) {
    let (fps, share) = pump(game, caller, 10.0);
    let (expected, spare) = (cap.min(caller.hz), (caller.hz / cap).min(1.0));
    assert!(
        (0.97..1.01).contains(&(fps / expected)) && share >= least_share * spare,
        "a cap of {cap}, {caller:?}: {fps} fps, {share} of the time in deferred work"
    );
}

#[test]
fn a_capped_game_keeps_its_rate_and_its_queues_get_the_spare_time() {
    for cap in [30.0, 60.0, 120.0] {
        for hz in [50.0, NTSC, 60.0, 64.0, 75.0, 90.0, 100.0, 2.0 * NTSC, 120.0, 144.0, 165.0, 240.0] {
            assert_keeps_rate(&capped_game(cap, 1000.0 / cap), cap, Caller { hz, ..Caller::default() }, 0.7);
        }
    }
}

#[test]
fn so_it_does_with_systems_that_take_time_and_timestamps_that_jitter() {
    for hz in [NTSC, 75.0, 90.0, 120.0, 144.0, 240.0] {
        let game = capped_game(60.0, 1000.0 / 60.0);
        game.system(Phase::Update, uniform(3, 2.0, 9.0));
        assert_keeps_rate(&game, 60.0, Caller { hz, jitter_ms: 0.5, host_ms: 0.0 }, 0.4);
    }
}

#[test]
fn time_that_the_target_leaves_to_the_host_is_left_in_short_frames_too() {
    assert_keeps_rate(&capped_game(60.0, 14.0), 60.0, Caller { hz: 75.0, jitter_ms: 0.0, host_ms: 2.0 }, 0.6);
}

#[test]
fn a_target_longer_than_the_cap_costs_no_frames() {
    assert_keeps_rate(&capped_game(144.0, 1000.0 / 60.0), 144.0, Caller { hz: 75.0, ..Caller::default() }, 0.7);
}

#[test]
fn a_move_to_another_display_is_noticed() {
    let game = capped_game(60.0, 1000.0 / 60.0);
    for hz in [60.0, 75.0, 144.0, 60.0, 90.0, 30.0, 75.0, 240.0, 75.0] {
        pump(&game, Caller { hz, ..Caller::default() }, 1.0);
        assert_keeps_rate(&game, 60.0, Caller { hz, ..Caller::default() }, 0.7);
    }
}
