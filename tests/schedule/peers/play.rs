//! Whole matches.

use aura::PeerState;

use super::*;
use crate::counting::{allocations, with_free_memory};

fn duel() -> Match {
    Match::new(&[1, 2], ORDINARY, RollbackConfig::default)
}

#[test]
fn two_peers_ten_ticks_apart_reach_the_targets() {
    let mut game = duel();
    game.play(0.5);
    let behind = game.sides[0].position(game.now) - game.sides[1].position(game.now);
    game.sides[1].next_frame += (10.0 - behind) * STEP;
    game.sides[1].last_frame += (10.0 - behind) * STEP;
    game.play(6.0);
    let (stalls, tick) = (game.stalls(), game.sides[0].tick());
    let apart = game.play(30.0);
    game.assert_agreed();
    assert!(apart <= 0.25 && game.stalls() == stalls, "{apart} ticks apart");
    let (side, frames) = (&game.sides[0], game.sides[0].scheduler.stats().frame as usize);
    assert!(side.packets == frames && side.bytes <= 48 * frames, "{} bytes in {frames} frames", side.bytes);
    assert!(side.tick().abs_diff(tick + 1800) <= 3);

    let link = side.link(1);
    assert!((100.0..135.0).contains(&link.round_trip_ms) && (0.02..0.09).contains(&link.loss), "{link:?}");
    assert!(link.lead_ticks.abs() < 0.6 && (4..=6).contains(&link.suggested_input_delay), "{link:?}");
    assert!(link.agreed_ticks + 30 > side.tick() && link.received_ticks + 12 > side.tick(), "{link:?}");
}

#[test]
fn unequal_frame_rates_keep_in_step() {
    let mut game = duel();
    (game.sides[0].period, game.sides[1].period) = (1.0 / 30.0, 1.0 / 144.0);
    game.play(6.0);
    let (stalls, apart) = (game.stalls(), game.play(15.0));
    game.assert_agreed();
    assert!(apart <= 0.25 && game.stalls() == stalls, "{apart} ticks apart");
}

#[test]
fn routes_that_differ_each_way_cost_half_the_difference() {
    let mut game = duel();
    (game.routes[0][1].seconds, game.routes[1][0].seconds) = (0.02, 0.08);
    game.play(6.0);
    let (stalls, tick, apart) = (game.stalls(), game.sides[0].tick(), game.play(10.0));
    game.assert_agreed();
    assert!((apart - 0.03 / STEP).abs() <= 0.25 && game.stalls() == stalls, "{apart} ticks apart");
    assert!(game.sides[0].tick().abs_diff(tick + 600) <= 2);
}

#[test]
fn routes_that_are_slower_one_way_round_a_ring_do_not_slow_the_game() {
    let mut game = Match::new(&[1, 2, 4], ORDINARY, RollbackConfig::default);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        (game.routes[from][to].seconds, game.routes[to][from].seconds) = (0.03, 0.07);
    }
    game.play(4.0);
    let (stalls, tick, apart) = (game.stalls(), game.sides[0].tick(), game.play(10.0));
    game.assert_agreed();
    assert!(apart <= 0.5 && game.stalls() == stalls, "{apart} ticks apart");
    assert!(game.sides[0].tick().abs_diff(tick + 600) <= 1, "{} ticks", game.sides[0].tick() - tick);
}

#[test]
fn a_peer_that_is_truly_far_ahead_is_met_at_once() {
    let mut game = Match::new(&[1, 2], ORDINARY, || RollbackConfig::default().window(100));
    game.play(1.0);
    (game.sides[1].next_frame, game.sides[1].last_frame) = (game.now + 1.2, game.now + 1.2 - STEP);
    game.play(4.0);
    assert!(game.play(1.0) < 20.0, "at 3% each, the peers would still be over 55 ticks apart");
    game.assert_agreed();
}

#[test]
fn a_mesh_with_a_spectator_keeps_in_step() {
    for masks in [&[0b101, 0b1000, 0b10, 0][..], &[1, 2, 4, 8]] {
        let mut game = Match::new(masks, ORDINARY, || RollbackConfig::default().input_delay(1));
        (game.sides[1].period, game.sides[2].period) = (1.0 / 50.0, 1.0 / 90.0);
        game.play(6.0);
        let (stalls, tick, apart) = (game.stalls(), game.sides[0].tick(), game.play(8.0));
        game.assert_agreed();
        assert!(apart <= 0.5 && game.stalls() == stalls, "{apart} ticks apart");
        assert!(game.sides[0].tick().abs_diff(tick + 480) <= 3);
    }
}

#[test]
fn sixteen_peers_agree() {
    let masks: Vec<_> = (0..16).map(|player| 1 << player).collect();
    let mut game = Match::new(&masks, ORDINARY, RollbackConfig::default);
    game.play(1.2);
    game.assert_agreed();
    let rollback = &game.sides[0].rollback;
    rollback.add_peer(0).unwrap();
    assert_eq!(rollback.add_peer(0).unwrap_err().status(), aura::Status::LIMIT);
}

#[test]
fn lockstep_goes_on_through_loss() {
    let mut game = Match::new(&[1, 2], ORDINARY, || RollbackConfig::default().window(0).input_delay(7));
    game.play(5.0);
    game.assert_agreed();
    assert!(game.sides[0].tick() > 270 && game.sides[0].rollback.stats().unwrap().rollbacks == 0);
}

#[test]
fn commands_of_any_size_get_through_a_bad_link_once() {
    let route = Route { seconds: 0.04, jitter: 0.04, loss: 0.2, repeats: 0.2 };
    let mut game = Match::new(&[0b11, 0b100], route, RollbackConfig::default);
    game.play(0.5);
    for (kind, size) in (0..).zip([0, 1, 1199, 1200, 5000, aura::limits::PAYLOAD_BYTES, 7]) {
        let payload: Vec<_> = (0..size).map(|_| game.random.u8(..)).collect();
        game.sides[0].rollback.push_command(kind % 2, kind, &payload).unwrap();
        game.sides[1].scheduler.commands().push(kind, &payload[..size.min(3000)]).unwrap();
        game.play(0.1);
    }
    game.play(20.0);
    game.assert_agreed();
    assert!(game.sides[1].confirmed() > 200 && game.sides[0].link(1).backlog_bytes < 100);
}

#[test]
fn a_spectator_that_is_absent_or_frozen_slows_nobody_and_catches_up() {
    let mut game = Match::new(&[1, 2, 0], ORDINARY, RollbackConfig::default);
    game.sides[2].next_frame = 14.0;
    game.play(3.0);
    let (stalls, tick) = (game.sides[0].stalls(), game.sides[0].tick());
    game.play(22.0);
    game.assert_agreed();
    game.sides[2].next_frame += 3.0;
    game.play(10.0);
    game.assert_agreed();
    assert!(game.sides[0].stalls() == stalls && game.sides[0].tick().abs_diff(tick + 32 * 60) <= 3);
    assert!(game.sides[2].tick().abs_diff(game.sides[0].tick()) <= 6);
}

#[test]
fn a_spectator_joins_late_from_an_exported_state() {
    let mut game = duel();
    game.play(12.0);
    let (state, spectator) =
        (game.sides[0].rollback.export_state().unwrap(), Side::new(2, 0, RollbackConfig::default()));
    spectator.rollback.import_state(&state, |_, _| unreachable!("the game has no timers")).unwrap();
    let start = spectator.tick() as usize;
    spectator.states.lock()[..start].copy_from_slice(&game.sides[0].states.lock()[..start]);
    game.play(1.0);
    game.join(spectator);
    game.play(5.0);
    game.assert_agreed();
    assert!(game.sides[2].link(1).agreed_ticks > start as u64 + 200);
}

#[test]
fn a_spectator_may_be_added_when_its_first_packet_comes_in_a_game_that_is_over_ten_seconds_old() {
    let (mut host, mut spectator) =
        (Side::new(2, 3, RollbackConfig::default()), Side::new(2, 0, RollbackConfig::default()));
    (0..620).for_each(|_| host.frame(STEP));
    spectator.rollback.import_state(&host.rollback.export_state().unwrap(), |_, _| unreachable!()).unwrap();
    spectator.peers.push(Some(spectator.rollback.add_peer(3).unwrap()));
    host.peers.push(Some(host.rollback.add_peer(0).unwrap()));
    for _ in 0..10 {
        spectator.frame(STEP);
        host.receive(0, &spectator.packet(0).unwrap()).unwrap();
        host.frame(STEP);
        assert_eq!(host.link(0).state, PeerState::Connected);
        spectator.receive(0, &host.packet(0).unwrap()).unwrap();
    }
    assert!(spectator.confirmed() > 625 && spectator.states.lock()[625] == host.states.lock()[625]);
}

#[test]
fn every_side_hears_once_of_a_difference_that_lasts_one_tick() {
    for (masks, hash_systems) in [(&[1, 2][..], false), (&[1, 2, 4, 0], true)] {
        let mut game = Match::new(masks, ORDINARY, || RollbackConfig::default().hash_systems(hash_systems));
        game.sides[1].fault.store(100, Relaxed);
        game.play(4.0);
        for side in &game.sides {
            let desyncs = side.desyncs.lock();
            let [Desync { tick: 100, state, system, .. }] = &desyncs[..] else { panic!("{desyncs:?}") };
            assert_eq!((state.as_deref(), system.as_deref()), (Some("sky"), hash_systems.then_some("weather")));
            assert!(side.confirmed() > 200);
        }
        assert!(game.sides[0].link(1).desynced);
    }
}

/// With no memory, a tick's own list does not fit. With a little, it is the lists kept for the peers that do not.
#[test]
fn with_no_memory_for_the_hashes_of_each_system_a_difference_is_still_found() {
    for (free, fault, ending) in [(isize::MIN / 2, 3, "to learn which one does it"), (1 << 20, 8, "hashes are gone")] {
        let mut game = Match::new(&[1, 2], PERFECT, || RollbackConfig::default().window(1).hash_systems(true));
        for side in &game.sides {
            (0..3000).for_each(|_| _ = side.scheduler.add_system(SystemConfig::new(Phase::Fixed), |_| Ok(())).unwrap());
            side.frame(0.0);
        }
        game.sides[1].fault.store(fault, Relaxed);
        with_free_memory(free, || game.play((fault + 8) as f64 * STEP));
        for side in &game.sides {
            let desyncs = side.desyncs.lock();
            let [Desync { tick, system: None, text, .. }] = &desyncs[..] else { panic!("{desyncs:?}") };
            assert!((fault - 2..=fault).contains(tick) && text.ends_with(ending), "{text}");
        }
    }
}

#[test]
fn nothing_runs_or_times_out_until_every_player_has_connected() {
    let mut game = Match::new(&[1, 2, 4], ORDINARY, RollbackConfig::default);
    (game.sides[2].next_frame, game.sides[2].last_frame) = (8.0, 8.0 - STEP);
    game.play(1.0);
    game.sides[1].next_frame += 6.5;
    game.play(6.9);
    assert_eq!((game.sides[0].tick(), game.sides[0].stalls()), (0, 0));
    assert_eq!(*game.sides[0].events.lock(), [(2, PeerChange::Connected)]);
    game.play(0.3);
    assert!((1..15).contains(&game.sides[0].tick()));
    game.play(2.0);
    game.assert_agreed();
}

#[test]
fn a_peer_goes_quiet_times_out_and_comes_back() {
    use PeerChange::*;
    let mut game = duel();
    game.play(1.0);
    for (silence, state) in [(2.0, PeerState::Quiet), (6.0, PeerState::TimedOut)] {
        game.sides[1].next_frame += silence;
        game.play(silence - 0.1);
        assert_eq!(game.sides[0].link(1).state, state);
        game.play(5.0);
    }
    let changes: Vec<_> = game.sides[0].events.lock().iter().map(|&(_, change)| change).collect();
    assert_eq!(changes, [Connected, Quiet, Resumed, Quiet, TimedOut, Resumed]);
    assert!(game.play(2.0) < 0.5);
    game.assert_agreed();
}

/// The procedure of docs/peers.md, for a leaver whose last input has reached only one of the others.
#[test]
fn the_game_goes_on_without_a_dropped_player() {
    let mut game = Match::new(&[1, 2, 4], PERFECT, RollbackConfig::default);
    game.play(1.0);
    game.routes[2][1].loss = 1.0;
    game.play(0.1);
    game.sides[2].next_frame = f64::MAX;
    game.play(1.0);
    game.sides.pop();
    game.flights.retain(|flight| flight.to != 2);
    let (tick, less) = (game.sides[0].link(2).received_ticks, game.sides[1].link(2).received_ticks);
    assert!(less < tick && game.sides[0].confirmed() == tick);
    let state = game.sides[0].rollback.export_state().unwrap();
    game.sides[1].rollback.import_state(&state, |_, _| unreachable!("the game has no timers")).unwrap();
    game.sides[1].states.lock()[..tick as usize].copy_from_slice(&game.sides[0].states.lock()[..tick as usize]);
    for side in &mut game.sides {
        side.rollback.drop_player(2, tick).unwrap();
        side.rollback.remove_peer(side.peers.pop().flatten().unwrap()).unwrap();
    }
    game.play(2.0);
    game.assert_agreed();
    assert!(game.sides[0].confirmed() > tick + 110 && game.sides[1].link(0).agreed_ticks > tick + 110);

    let side = &game.sides[0];
    assert!(side.scheduler.follow_status().unwrap().following);
    side.rollback.remove_peer(side.peers[1].unwrap()).unwrap();
    side.frame(STEP);
    assert!(!side.scheduler.follow_status().unwrap().following);
}

#[test]
fn a_paused_peer_stays_connected() {
    let mut game = duel();
    game.play(1.0);
    game.sides[1].scheduler.pause().unwrap();
    game.play(1.5);
    game.sides[1].scheduler.resume().unwrap();
    game.play(5.0);
    assert_eq!(*game.sides[0].events.lock(), [(2, PeerChange::Connected)]);
    assert!(game.play(1.0) < 0.5);
    game.assert_agreed();
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let game = Match::new(&[1, 2], PERFECT, || RollbackConfig::default().hash_systems(true));
    let mut buffer = [0; PACKET_BYTES];
    let mut frames = |count: usize| {
        for (from, to) in [(0, 1), (1, 0)].into_iter().cycle().take(2 * count) {
            let side = &game.sides[from];
            side.clock.fetch_add(16_666_667, Relaxed);
            side.scheduler.commands().push(1, &[0; 8]).unwrap();
            side.frame(STEP);
            let size = side.rollback.next_packet(side.peers[to].unwrap(), &mut buffer).unwrap();
            game.sides[to].receive(from, &buffer[..size]).unwrap();
        }
    };
    frames(100);
    assert_eq!(allocations(|| frames(1500)), 0);
    game.assert_agreed();
}

#[test]
fn a_correction_from_further_back_than_the_window_is_no_desync() {
    let mut game = Match::new(&[1, 2], ORDINARY, || RollbackConfig::default().window(0).input_delay(8));
    game.play(1.0);
    let state = game.sides[0].rollback.export_state().unwrap();
    game.play(0.3);
    game.sides[1].rollback.import_state(&state, |_, _| unreachable!("the game has no timers")).unwrap();
    game.play(1.0);
    game.assert_agreed();
    assert!(game.sides[1].rollback.stats().unwrap().last_depth > 10);
}

#[test]
fn a_player_cannot_import_another_starting_tick_once_a_peer_has_connected() {
    let starting_at = |tick, local| {
        let side = Side::new(2, local, RollbackConfig::default());
        side.scheduler.set_tick(tick).unwrap();
        side
    };
    let mut game = Match::of(vec![starting_at(100, 1), starting_at(100, 2)], PERFECT);
    game.sides.iter().for_each(|side| side.scheduler.pause().unwrap());
    game.play(0.1);
    let import = |tick| {
        let state = starting_at(tick, 1).rollback.export_state().unwrap();
        game.sides[0].rollback.import_state(&state, |_, _| unreachable!()).map_err(|error| error.status())
    };
    assert_eq!([0, 900, 100].map(import), [Err(aura::Status::LIFECYCLE), Err(aura::Status::LIFECYCLE), Ok(())]);
    game.sides.iter().for_each(|side| side.scheduler.resume().unwrap());
    game.play(1.0);
    game.assert_agreed();
}
