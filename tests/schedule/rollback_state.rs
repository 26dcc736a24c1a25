//! What a rollback stores: recordings in format 2, and exported states. Never change a fixture; only add one.

use aura::{
    Error, FrameFlags, GroupConfig, PlaybackConfig, RecordingConfig, Replay, Result, RollbackConfig, Status,
    TimerConfig,
};

use crate::game::Game;
use crate::rollback::{Counter, Duel, status};
use crate::{Shared, frame, scheduler};

const REPLAY: &[u8] = include_bytes!("../fixtures/replay-2.aurareplay");
const STATE: &[u8] = include_bytes!("../fixtures/state-1.aurastate");

fn spectator(seed: u64) -> Game {
    Game::new(seed, Some(RollbackConfig::default().local_players(0)))
}

/// Runs the ticks up to `end`, whose inputs come four frames late, and then confirms them all.
fn play_to(game: &Game, end: u64) {
    let first = game.rollback().stats().unwrap().confirmed_ticks;
    game.scheduler.set_tick_limit(end).unwrap();
    for tick in first..end + 4 {
        frame(&game.scheduler);
        tick.checked_sub(4).filter(|&late| late >= first).inspect(|&late| (0..2).for_each(|it| game.confirm(it, late)));
    }
    frame(&game.scheduler);
    game.scheduler.reset_clock().unwrap();
}

fn import(game: &Game, bytes: &[u8]) -> Result {
    game.rollback().import_state(bytes, |name, _| Ok(game.world.timer(name)))
}

/// The fixtures' game. It depends on nothing random, so that it stays the same.
fn counting(fault_at: u64) -> (Duel, Counter) {
    let (duel, score) = (Duel::new(RollbackConfig::default()), Counter::default());
    duel.rollback.add_state("score", score.clone()).unwrap();
    let (commands, Counter(sum)) = (duel.scheduler.commands().clone(), score.clone());
    duel.fixed("count", move |context, [a, b]| {
        let mut gain = u64::from(a) + 10 * u64::from(b) + u64::from(context.tick == fault_at);
        commands
            .take(context.tick, |it| {
                let _: () = gain += 1000 * u64::from(it.player.unwrap_or(4) + it.kind);
                Ok(())
            })
            .unwrap();
        commands.push_at(context.tick + 2, 1, b"own").unwrap();
        sum.fetch_add(gain, std::sync::atomic::Ordering::Relaxed);
        None
    });
    (duel, score)
}

fn value(Counter(counter): &Counter) -> u64 {
    counter.load(std::sync::atomic::Ordering::Relaxed)
}

fn record_and_export() -> (Vec<u8>, Vec<u8>, u64) {
    let ((duel, score), bytes) = (counting(u64::MAX), Shared::<Vec<u8>>::default());
    duel.scheduler.add_timer(TimerConfig::ticks(3).interval_ticks(7).name("pulse"), |_| Ok(())).unwrap();
    let sink = bytes.clone();
    let config = RecordingConfig::sink(move |record| {
        let _: () = sink.lock().extend_from_slice(record);
        Ok(())
    });
    duel.scheduler.start_recording(config.build("fixture").seed(2).metadata(*b"map").hash_systems(true)).unwrap();
    duel.scheduler.commands().push(2, b"local").unwrap();
    duel.rollback.confirm_command(1, 3, 5, b"remote").unwrap();
    for tick in 0..10 {
        duel.rollback.set_input(0, &[tick / 4]).unwrap();
        duel.frames(1);
    }
    (0..10).for_each(|tick| duel.confirm(tick, tick as u8 / 3));
    duel.scheduler.frame(0.0, FrameFlags::NONE).unwrap();
    duel.scheduler.stop_recording().unwrap();
    let bytes = bytes.lock().clone();
    (bytes, duel.rollback.export_state().unwrap(), value(&score))
}

#[test]
fn the_fixtures_are_what_is_written_and_still_open() {
    let (replay, state, score) = record_and_export();
    assert_eq!((&replay[..], &state[..], score), (REPLAY, STATE, 48_128));

    let (replay, (viewer, played)) = (Replay::from_bytes(REPLAY).unwrap(), counting(u64::MAX));
    let info = replay.info();
    assert_eq!((info.version, info.ticks, info.commands, info.players, info.input_size), (2, 10, 2, 2, 1));
    assert_eq!((replay.build(), replay.metadata(), info.complete), ("fixture", &b"map"[..], true));
    viewer.scheduler.start_playback(&replay, PlaybackConfig::default()).unwrap();
    let status = viewer.scheduler.run_playback(0).unwrap();
    assert_eq!((status.checked_ticks, status.divergence, value(&played)), (10, None, score));

    let (joiner, imported) = counting(u64::MAX);
    joiner.rollback.import_state(STATE, |_, _| Ok(Box::new(|_| Ok(())))).unwrap();
    let timer = &joiner.scheduler.timers().unwrap()[0];
    assert_eq!((&*timer.name, timer.remaining_ticks, timer.interval_ticks), ("pulse", 7, 7));
    assert_eq!(
        (value(&imported), joiner.scheduler.stats().tick, joiner.scheduler.commands().pending()),
        (score, 10, 2)
    );
}

#[test]
fn a_playback_names_the_system_that_differs_and_needs_the_same_rollback() {
    let replay = Replay::from_bytes(REPLAY).unwrap();
    let play = |scheduler: &aura::Scheduler| scheduler.start_playback(&replay, PlaybackConfig::default());
    let (viewer, _) = counting(6);
    play(&viewer.scheduler).unwrap();
    let divergence = viewer.scheduler.run_playback(0).unwrap().divergence.unwrap();
    assert_eq!((divergence.tick, divergence.system.as_deref()), (6, Some("count")));

    assert_eq!(status(play(&scheduler())), Status::LIFECYCLE);
    let error = play(&Duel::new(RollbackConfig::default()).scheduler).unwrap_err();
    assert!(error.message().contains("the state 'score' of 8 bytes"), "{error}");
    let error = play(&Duel::new(RollbackConfig::default().players(3)).scheduler).unwrap_err();
    assert!(error.message().contains("2 players where this rollback has 3 players"), "{error}");
}

#[test]
fn a_recording_cannot_start_while_ticks_are_unconfirmed() {
    let (duel, _) = counting(u64::MAX);
    duel.frames(1);
    let record = || duel.scheduler.start_recording(RecordingConfig::sink(|_| Ok(())));
    assert_eq!(status(record()), Status::LIFECYCLE);
    duel.confirm(0, 0);
    duel.scheduler.frame(0.0, FrameFlags::NONE).unwrap();
    record().unwrap();
}

#[test]
fn a_late_joiner_goes_on_from_an_export() {
    for seed in 0..20 {
        let (server, joiner) = (spectator(seed), spectator(seed));
        play_to(&server, 40);
        // The export is of the confirmed state, whatever has been predicted since.
        server.scheduler.set_tick_limit(45).unwrap();
        (0..5).for_each(|_| frame(&server.scheduler));
        import(&joiner, &server.rollback().export_state().unwrap()).unwrap();
        assert_eq!(joiner.scheduler.stats().tick, 40);
        play_to(&joiner, 80);
        joiner.assert_plays_as(&Game::reference(seed, 80), 40);
    }
}

#[test]
fn a_correction_replaces_the_past_and_the_ticks_since_run_again_in_silence() {
    for seed in 0..20 {
        let (server, client) = (spectator(seed), spectator(seed));
        play_to(&server, 30);
        (0..2).for_each(|player| client.rollback().confirm_command(player, 3, player, b"only here").unwrap());
        play_to(&client, 60);
        let effects = client.world.effects.lock().len();
        import(&client, &server.rollback().export_state().unwrap()).unwrap();
        frame(&client.scheduler);
        client.assert_plays_as(&Game::reference(seed, 60), 30);
        assert_eq!(
            (client.rollback().stats().unwrap().confirmed_ticks, client.world.effects.lock().len()),
            (60, effects)
        );
    }
}

#[test]
fn a_group_that_a_tick_has_scaled_is_exported_though_it_has_no_timer_yet() {
    // Tick 1 gives the group the scale that player 1 holds, unless that is 0.
    let side = |scale: u8| {
        let duel = Duel::new(RollbackConfig::default());
        let group = duel.scheduler.add_group(GroupConfig::new("fuses").time_scale(0.5)).unwrap();
        let scheduler = duel.scheduler.clone();
        duel.fixed("scale", move |context, [_, scale]| {
            if context.tick == 1 && scale > 0 {
                scheduler.set_group_time_scale(group, scale.into()).unwrap();
            }
            None
        });
        (0..3).for_each(|tick| duel.confirm(tick, scale));
        duel.frames(3);
        (duel, group)
    };
    let copy = |from: &Duel, (to, group): &(Duel, _)| {
        to.rollback.import_state(&from.rollback.export_state().unwrap(), |_, _| unreachable!()).unwrap();
        to.scheduler.group_time_scale(*group).unwrap()
    };
    let (joiner, second_joiner) = (side(0), side(0));
    assert_eq!([copy(&side(2).0, &joiner), copy(&joiner.0, &second_joiner)], [2.0, 2.0]);
    assert_eq!(copy(&side(0).0, &side(3)), 0.5, "a correction undoes what only the importer's tick did");
}

#[test]
fn a_refused_export_or_import_changes_nothing() {
    let (duel, score) = counting(u64::MAX);
    let import = |bytes: &[u8]| duel.rollback.import_state(bytes, |_, _| Err(Error::callback("unknown")));
    let mut damaged = STATE.to_vec();
    damaged[40] ^= 1;
    let refused = [import(&damaged), import(&STATE[..50]), import(&[]), import(STATE)];
    assert_eq!(refused.map(status), [Status::CORRUPT, Status::CORRUPT, Status::CORRUPT, Status::CALLBACK]);
    assert_eq!((value(&score), duel.scheduler.stats().tick), (0, 0));

    duel.scheduler.add_timer(TimerConfig::ticks(1), |_| Ok(())).unwrap();
    assert!(duel.rollback.export_state().unwrap_err().message().contains("has no name"));
}

#[test]
fn a_joiner_exports_the_same_bytes_after_a_player_has_been_dropped() {
    let [host, joiner] = [(); 2].map(|()| Duel::new(RollbackConfig::default()));
    host.rollback.drop_player(1, 2).unwrap();
    (0..2).for_each(|tick| host.rollback.confirm_input(1, tick, &[0]).unwrap());
    host.frames(6);
    let state = host.rollback.export_state().unwrap();
    joiner.rollback.import_state(&state, |name, _| unreachable!("there is no timer {name}")).unwrap();
    assert_eq!(joiner.rollback.stats().unwrap().confirmed_ticks, 6);
    assert_eq!(joiner.rollback.export_state().unwrap(), state);
}
