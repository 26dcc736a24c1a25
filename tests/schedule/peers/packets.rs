//! Single packets: the handshake, bad ones, and the wire format.

use std::fmt::Write;

use aura::{PeerState, Status};

use super::*;

fn side(local: u32) -> Side {
    Side::new(2, local, RollbackConfig::default())
}

/// Two sides that have played for a second, with nothing in flight.
fn running() -> Match {
    let mut game = Match::new(&[1, 2], PERFECT, RollbackConfig::default);
    game.play(1.0);
    game.flights.clear();
    game
}

fn sealed(body: &[u8], seed: u32) -> Vec<u8> {
    let mut crc = crc32fast::Hasher::new_with_initial(seed);
    crc.update(body);
    [body, &crc.finalize().to_le_bytes()].concat()
}

#[test]
fn a_mismatch_is_named_on_both_sides() {
    let with = |config| Side::new(2, 2, config);
    let changed = |change: fn(&Side) -> Result| Some(side(2)).filter(|side| change(side).is_ok()).unwrap();
    let cases = [
        ("match id", with(RollbackConfig::default().match_id(7))),
        ("input size", with(RollbackConfig::default().input_size(2))),
        ("flags", with(RollbackConfig::default().hash_systems(true))),
        ("number of players", Side::new(3, 2, RollbackConfig::default())),
        ("step", changed(|side| side.scheduler.set_fixed_dt(0.02))),
        ("starting tick", changed(|side| side.scheduler.set_tick(5))),
        ("parts", changed(|side| side.rollback.add_state("more", Counter::default()))),
    ];
    for (what, other) in cases {
        let game = Match::of(vec![side(1), other], PERFECT);
        for (from, to) in [(0, 1), (1, 0)] {
            let error = game.sides[to].receive(from, &game.sides[from].packet(to).unwrap()).unwrap_err();
            assert!(error.status() == Status::SCHEMA_MISMATCH && error.message().contains(what), "{what}: {error}");
        }
        game.sides[0].frame(STEP);
        assert_eq!((game.sides[0].tick(), game.sides[0].link(1).state), (0, PeerState::Connecting));
    }
}

#[test]
fn parts_are_compared_by_name_and_may_be_added_while_waiting() {
    for (name, is_same) in [("more", true), ("less", false)] {
        let game = Match::of(vec![side(1), side(2)], PERFECT);
        game.sides[0].packet(1).unwrap();
        game.sides[0].rollback.add_state("more", Counter::default()).unwrap();
        game.sides[1].rollback.add_state(name, Counter::default()).unwrap();
        game.sides[0].frame(STEP);
        assert_eq!(game.sides[1].receive(0, &game.sides[0].packet(1).unwrap()).is_ok(), is_same);
        assert_eq!(game.sides[1].scheduler.set_tick(9).is_err(), is_same);
    }
}

#[test]
fn another_version_is_named() {
    let game = Match::of(vec![side(1), side(2)], PERFECT);
    let error = game.sides[0].receive(1, &sealed(b"AURA\x02 anything", 0)).unwrap_err();
    assert!(error.message().contains("version is 1 here and 2"), "{error}");
}

#[test]
fn a_player_belongs_to_one_side() {
    let rollback = &Side::new(3, 1, RollbackConfig::default()).rollback;
    let peer = rollback.add_peer(2).unwrap();
    let statuses = [1, 8, 1 << 31, 6].map(|players| rollback.add_peer(players).unwrap_err().status());
    assert_eq!(statuses[..3], [Status::INVALID_ARGUMENT; 3]);
    assert_eq!(statuses[3], Status::DUPLICATE);
    assert_eq!(rollback.next_packet(peer, &mut [0; 100]).unwrap_err().status(), Status::BUFFER_TOO_SMALL);
    rollback.remove_peer(peer).unwrap();
    assert_eq!(rollback.receive(peer, &[]).unwrap_err().status(), Status::NOT_FOUND);
}

#[test]
fn a_damaged_or_cut_packet_changes_nothing() {
    for game in [Match::of(vec![side(1), side(2)], PERFECT), running()] {
        let [receiver, sender] = &game.sides[..] else { unreachable!() };
        sender.frame(STEP);
        let (packet, before) = (sender.packet(0).unwrap(), (receiver.link(1), receiver.rollback.stats().unwrap()));
        for bit in 0..8 * packet.len() {
            let mut damaged = packet.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            for bad in [&damaged[..], &packet[..bit / 8]] {
                assert_eq!(receiver.receive(1, bad).unwrap_err().status(), Status::CORRUPT);
            }
        }
        assert_eq!(receiver.receive(1, &[0; PACKET_BYTES + 1]).unwrap_err().status(), Status::LIMIT);
        assert_eq!((receiver.link(1), receiver.rollback.stats().unwrap()), before);
        receiver.receive(1, &packet).unwrap();
    }
}

#[test]
fn a_packet_from_another_peer_or_match_is_refused() {
    let mut games = [0, 1].map(|id| Match::new(&[1, 2, 4], PERFECT, || RollbackConfig::default().match_id(id)));
    for _ in 0..2 {
        games.iter().flat_map(|game| &game.sides).for_each(|side| side.frame(0.0));
        let [ours, theirs] = &games;
        for foreign in
            [ours.sides[2].packet(0), ours.sides[1].packet(2), ours.sides[0].packet(1), theirs.sides[1].packet(0)]
        {
            assert!(ours.sides[0].receive(1, &foreign.unwrap()).is_err());
        }
        games.iter_mut().for_each(|game| _ = game.play(0.5));
    }
    games[0].assert_agreed();
}

#[test]
fn old_packets_are_harmless() {
    let (mut game, mut old) = (Match::new(&[1, 2], PERFECT, RollbackConfig::default), Vec::new());
    while game.now < 3.0 {
        game.frame();
        old.extend(game.flights.iter().filter(|flight| flight.to == 0).map(|flight| flight.bytes.clone()));
    }
    game.play(0.1);
    let before = game.sides[0].link(1);
    old.iter().for_each(|packet| game.sides[0].receive(1, packet).unwrap());
    assert_eq!(game.sides[0].link(1), before);
    game.play(1.0);
    game.assert_agreed();
}

/// Sends side 0 of a match any packet as side 1's.
struct Forger {
    game: Match,
    seed: u32,
    packets: u64,
    /// What its packets claim, in 32nds of a tick. An even advantage is positive, and an odd one negative.
    position: u64,
    advantage: u64,
}

impl Forger {
    fn new() -> Self {
        let game = Match::of(vec![side(1), side(2)], PERFECT);
        let first = game.sides[1].packet(0).unwrap();
        game.sides[0].receive(1, &first).unwrap();
        Self { game, seed: crc32fast::hash(&first[5..32]), packets: 1, position: 0, advantage: 0 }
    }

    fn send(&mut self, acknowledged: u64, offset: u64, data: &[u8]) -> Result {
        let number = |it: u64| [it as u8 | 0x80, (it >> 7) as u8 | 0x80, (it >> 14) as u8 | 0x80, (it >> 21) as u8];
        self.packets += 1;
        let times = [&[0; 2][..], &number(self.position), &[0; 2], &number(self.advantage)].concat();
        let body = [&[0x81][..], &number(self.packets), &times, &number(acknowledged), &number(offset), data].concat();
        self.game.sides[0].receive(1, &sealed(&body, self.seed))
    }
}

#[test]
fn a_peer_that_breaks_the_protocol_loses_its_link() {
    let cases: [(&[u8], &str); 6] = [
        (&[1, 0, 9, 0], "a command of a player that is not its own"),
        (&[4, 1, 2, 3, 4], "input of a player that is not its own"),
        (&[1, 1, 9, 0x81, 0x80, 0x40], "over the limit"),
        (&[5], "unknown kind"),
        (&[0x80; 10], "a number of over ten bytes"),
        (&[1, 1, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0], "a number of over ten bytes"),
    ];
    for (data, why) in cases {
        let mut forger = Forger::new();
        let (error, game) = (forger.send(0, 0, data).unwrap_err(), forger.game);
        assert!(error.message().contains(why), "{error}");
        game.sides[0].frame(STEP);
        assert_eq!(
            (game.sides[0].events.lock().last(), game.sides[0].packet(1)),
            (Some(&(2, PeerChange::Failed)), None)
        );
    }
}

#[test]
fn a_record_may_end_in_a_later_packet() {
    let mut forger = Forger::new();
    forger.send(0, 0, &[0x80; 9]).unwrap();
    forger.send(0, 9, &[0]).unwrap();
    assert_eq!(forger.game.sides[0].link(1).received_ticks, 1);
}

/// Fills the peer's allowance of commands in tick 0, and sends one more after `ticks` ticks.
fn one_command_too_many(ticks: usize) -> Side {
    let (mut forger, command) = (Forger::new(), [1, 1, 0, 0]);
    let stream = [&command.repeat(1 << 16)[..], &vec![0; ticks], &command, &[0]].concat();
    (0..).step_by(1024).zip(stream.chunks(1024)).for_each(|(offset, data)| forger.send(0, offset, data).unwrap());
    forger.game.sides.swap_remove(0)
}

#[test]
fn too_many_commands_end_the_link_once_waiting_cannot_help() {
    let side = one_command_too_many(0);
    (0..20).for_each(|_| side.frame(STEP));
    assert_eq!(side.events.lock().last(), Some(&(2, PeerChange::Failed)));
    let error = side.receive(1, &[]).unwrap_err();
    assert!(error.status() == Status::LIMIT && error.message().contains("limit of 65536 commands"), "{error}");

    // By its own tick, the first commands are over ten seconds old.
    let side = one_command_too_many(605);
    (0..620).for_each(|_| side.frame(STEP));
    assert_eq!((side.link(1).state, side.link(1).received_ticks), (PeerState::Connected, 606));
}

#[test]
fn a_false_position_causes_no_hold_and_no_catch_up() {
    for (position, advantage, direction) in [(1 << 27, 0, -1.0), (0, 1 << 27, -1.0), (0, (1 << 27) + 1, 1.0)] {
        let mut forger = Forger { position, advantage, ..Forger::new() };
        for frame in 0..120 {
            forger.send(0, frame, &[0]).unwrap();
            let side = &forger.game.sides[0];
            side.frame(STEP);
            let status = side.scheduler.follow_status().unwrap();
            assert_eq!((status.hold_seconds, status.owed_seconds), (0.0, 0.0));
        }
        let side = &forger.game.sides[0];
        assert!(side.tick().abs_diff(120) <= 4 && (12.0..17.0).contains(&(side.link(1).lead_ticks * direction)));
    }
}

#[test]
fn a_flood_of_input_is_held_back() {
    let mut forger = Forger::new();
    assert!(forger.send(100, 0, &[]).unwrap_err().message().contains("never sent"));
    assert!(forger.send(0, 1 << 17, &[0]).unwrap_err().message().contains("too far"));
    let grown = crate::counting::growth(|| (0..4096).for_each(|turn| _ = forger.send(0, turn * 1024, &[0; 1024])));
    assert!(grown <= 2 << 20, "{grown} bytes");
    assert_eq!(forger.game.sides[0].link(1).received_ticks, 601);
}

#[test]
fn a_spectator_that_never_answers_is_given_up() {
    let side = Side::new(3, 7, RollbackConfig::default());
    let (peer, payload) = (side.rollback.add_peer(0).unwrap(), vec![0; aura::limits::PAYLOAD_BYTES]);
    for turn in 0..36 {
        side.rollback.push_command(turn % 3, 0, &payload).unwrap();
        side.frame(STEP);
    }
    let link = side.rollback.peer_stats(peer).unwrap();
    assert_eq!((side.tick(), link.state, link.backlog_bytes), (36, PeerState::Failed, 0));
}

/// Every packet of a short match with a command and a desync. Peers of every release must agree on these bytes.
#[test]
fn version_1_of_the_wire_format_stays_as_it_is() {
    let game = Match::new(&[1, 2], PERFECT, || RollbackConfig::default().match_id(0xa0b1).hash_systems(true));
    game.sides[1].fault.store(6, Relaxed);
    game.sides[0].scheduler.commands().push(300, b"hello").unwrap();
    let mut text = String::new();
    for (from, to) in [(0, 1), (1, 0)].into_iter().cycle().take(24) {
        game.sides.iter().for_each(|side| _ = side.clock.fetch_add(8_333_333, Relaxed));
        game.sides[from].frame(STEP);
        let packet = game.sides[from].packet(to).unwrap();
        game.sides[to].receive(from, &packet).unwrap();
        writeln!(text, "{from} {}", packet.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "))
            .unwrap();
    }
    assert!(game.sides.iter().all(|side| side.desyncs.lock()[0].tick == 6));
    assert!(text.lines().eq(include_str!("../../fixtures/packets-1.txt").lines()), "the packets are now:\n{text}");
}
