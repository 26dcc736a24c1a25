//! What is written when, and what opens.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use aura::{Error, RecordingConfig, Replay, ReplayState, Status};

use crate::game::Game;
use crate::replay::busy_game;
use crate::{Log, assert_fails};

const FIXTURE: &[u8] = include_bytes!("../fixtures/replay-1.aurareplay");

/// The run in the fixture, which has every kind of item. Returns each write.
fn fixture_run(game: &Game) -> Vec<Vec<u8>> {
    game.set_tick(1000).unwrap();
    let config = game.recording().hash_systems(true).build("v1.0 β").seed(42).metadata(*b"level\0one");
    game.start_recording(config).unwrap();
    for frame in 0..30 {
        game.commands().push(frame, &vec![frame as u8; frame as usize * 5]).unwrap();
        match frame {
            10 => game.set_tick(50).unwrap(),
            15 => game.commands().clear(),
            20 => game.set_fixed_dt(0.02).unwrap(),
            _ => {}
        }
        game.tick().unwrap();
    }
    game.stop_recording().unwrap();
    game.writes()
}

#[test]
fn the_first_format_still_plays() {
    let (replay, game) = (Replay::from_bytes(FIXTURE).unwrap(), busy_game());
    let info = replay.info();
    assert_eq!((replay.build(), replay.metadata(), info.seed), ("v1.0 β", &b"level\0one"[..], 42));
    assert_eq!((info.version, info.first_tick, info.ticks, info.fixed_dt), (1, 1000, 30, 1.0 / 60.0));
    assert!(info.complete && info.has_hashes && info.has_system_hashes && (info.seconds - 8.0 / 15.0).abs() < 1e-9);
    let status = game.headless(&replay);
    assert_eq!((status.checked_ticks, status.divergence), (30, None));
    assert_eq!(fixture_run(&busy_game()).concat(), FIXTURE, "a change of format needs a new version");
}

#[test]
fn a_file_cut_anywhere_opens_with_its_whole_ticks() {
    let writes = fixture_run(&busy_game());
    let mut size = writes[0].len();
    (0..size).for_each(|size| assert_fails(Replay::from_bytes(&FIXTURE[..size]), Status::CORRUPT, "damaged"));
    for (ticks, write) in (0..).zip(&writes[1..]) {
        for size in size..size + write.len() {
            let info = Replay::from_bytes(&FIXTURE[..size]).unwrap().info();
            assert_eq!((info.ticks, info.complete), (ticks, false));
        }
        let status = busy_game().headless(&Replay::from_bytes(&FIXTURE[..size + 1]).unwrap());
        assert_eq!((status.state, status.checked_ticks, status.divergence), (ReplayState::Finished, ticks, None));
        size += write.len();
    }
}

#[test]
fn damage_to_any_byte_is_refused_and_never_taken_for_a_cut_or_a_newer_version() {
    for (place, flip) in (0..FIXTURE.len()).flat_map(|place| [(place, 1), (place, 0x80)]) {
        let mut bytes = FIXTURE.to_vec();
        bytes[place] ^= flip;
        assert_fails(Replay::from_bytes(&bytes), Status::CORRUPT, "is damaged at byte");
    }
    let mut writes = fixture_run(&busy_game());
    writes.remove(6);
    let way_out = format!("its first {} bytes alone will play, with 5 ticks", writes[..6].concat().len());
    assert_fails(Replay::from_bytes(&writes.concat()), Status::CORRUPT, &way_out);
    assert_fails(Replay::from_bytes(&[FIXTURE, &[0]].concat()), Status::CORRUPT, "more follows");
}

#[test]
fn an_idle_tick_that_is_lost_or_repeated_is_damage() {
    let (game, writes) = (Game::new(), Log::new());
    let log = writes.clone();
    let sink = move |bytes: &[u8]| {
        log.push(bytes.to_vec());
        Ok(())
    };
    game.start_recording(RecordingConfig::sink(sink)).unwrap();
    game.rig.frames(5);
    let writes = writes.take();
    assert_eq!(Replay::from_bytes(&writes.concat()).unwrap().info().ticks, 5);
    for resumes_at in [2, 4] {
        let bytes = [&writes[..3], &writes[resumes_at..]].concat().concat();
        assert_fails(Replay::from_bytes(&bytes), Status::CORRUPT, "fails its checksum");
    }
}

#[test]
fn a_file_that_ends_in_zeros_opens_with_its_whole_ticks() {
    let writes = fixture_run(&busy_game());
    let sound = writes[..6].concat().len();
    for size in sound..sound + writes[6].len() {
        let mut bytes = [&FIXTURE[..size], &[0; 100_000]].concat();
        let info = Replay::from_bytes(&bytes).unwrap().info();
        assert_eq!((info.ticks, info.complete), (5, false));
        bytes.push(1);
        assert_fails(Replay::from_bytes(&bytes), Status::CORRUPT, "with 5 ticks");
    }
}

#[test]
fn a_replay_whose_file_was_recorded_over_does_not_play() {
    let (game, folder) = (Game::new(), tempfile::tempdir().unwrap());
    let path = folder.path().join("run");
    let record = |kind| {
        game.set_tick(0).unwrap();
        game.start_recording(RecordingConfig::file(&path)).unwrap();
        game.push(kind);
        game.rig.frames(3);
        game.stop_recording().unwrap();
    };
    record(1);
    let replay = Replay::open(&path).unwrap();
    record(2);
    assert_fails(game.start_playback(&replay, game.playback()), Status::CORRUPT, "has changed");
}

#[test]
fn a_newer_version_and_a_missing_file_say_so() {
    let preamble = b"AURAPLAY\x03\0\0\0";
    let newer = [&preamble[..], &crc32fast::hash(preamble).to_le_bytes(), b"anything"].concat();
    assert_fails(Replay::from_bytes(&newer), Status::TOO_NEW, "version 3");
    assert_fails(Replay::open("no-such.aurareplay"), Status::NOT_FOUND, "no-such.aurareplay");
}

/// A header, and one record with a sound checksum around `body`.
fn with_record(body: &[u8]) -> Vec<u8> {
    let header = fixture_run(&busy_game()).remove(0);
    let mut hasher = crc32fast::Hasher::new_with_initial(u32::from_le_bytes(*header.last_chunk().unwrap()));
    let record = [&[body.len() as u8, !(body.len() as u8)], body].concat();
    hasher.update(&record);
    [&header, &record[..], &hasher.finalize().to_le_bytes()].concat()
}

#[test]
fn false_lengths_and_senseless_records_allocate_little() {
    assert_eq!(Replay::from_bytes(&with_record(&[8, 5, 1])).unwrap().info().commands, 1);
    let huge_payload = [0xf8, 0xff, 0xff, 0x03, 1];
    let no_step = [14, 0, 0, 0, 0, 0, 0, 0, 0];
    for body in [&huge_payload[..], &no_step, &[0xff; 12], &[20, 0, 0, 0, 0], &[13, 1, b'a'], &[5, 1, 0xff], &[7, 7]] {
        assert_fails(Replay::from_bytes(&with_record(body)), Status::CORRUPT, "makes no sense");
    }
    let header = fixture_run(&busy_game()).remove(0);
    let [long, too_long] =
        [&[0xff, 0, 0xff, 0, 0xff, 0, 0x7f, 0x80][..], &[0xff, 0].repeat(9)].map(|it| [&header, it].concat());
    let peak = crate::counting::peak_bytes(|| {
        assert_eq!(Replay::from_bytes(&long).unwrap().info().ticks, 0);
        assert_fails(Replay::from_bytes(&too_long), Status::CORRUPT, "impossible length");
    });
    assert!(peak < 4096, "{peak}");
}

#[test]
fn flush_ticks_gathers_writes() {
    let game = Game::new();
    game.start_recording(game.recording().flush_ticks(4)).unwrap();
    game.rig.frames(7);
    let mut writes = game.writes();
    assert_eq!((writes.len(), Replay::from_bytes(&writes.concat()).unwrap().info().ticks), (2, 4));
    game.flush_recording().unwrap();
    writes.extend(game.writes());
    assert_eq!(Replay::from_bytes(&writes.concat()).unwrap().info().ticks, 7);
    assert_eq!(game.recording_status().unwrap().bytes, writes.concat().len() as u64);
}

#[test]
fn a_hashed_tick_with_a_command_takes_at_most_16_bytes_and_its_payload() {
    let game = Game::new();
    game.record();
    for size in [0, 8, 100, 2000] {
        game.commands().push(100, &vec![0; size]).unwrap();
        game.rig.frames(1);
        assert!(game.writes().last().unwrap().len() <= 16 + size);
    }
}

#[test]
fn a_failed_write_is_reported_once_and_the_game_goes_on() {
    let (game, mut room) = (Game::new(), 3);
    let sink = move |_: &[u8]| {
        room -= 1;
        if room < 0 { Err(Error::new(Status::IO, "the disk is full")) } else { Ok(()) }
    };
    game.start_recording(RecordingConfig::sink(sink)).unwrap();
    (0..6).for_each(|kind| {
        game.push(kind);
        game.rig.frames(1);
    });
    let failures: Vec<_> = game.rig.failures.take().iter().map(ToString::to_string).collect();
    assert_eq!(failures, ["'replay:recording' in FIXED: the disk is full"]);
    assert_eq!((game.state.lines().len(), game.recording_status().unwrap().state), (6, ReplayState::Failed));
    assert_fails(game.stop_recording(), Status::IO, "the disk is full");
    game.record();
    assert!(game.finish().info().complete);
}

#[test]
fn a_refused_start_leaves_an_existing_file_alone() {
    let (game, folder) = (Game::new(), tempfile::tempdir().unwrap());
    let path = folder.path().join("run");
    fs::write(&path, FIXTURE).unwrap();
    let start = |config| game.start_recording(config);
    assert_fails(start(RecordingConfig::file(&path).hash_systems(true)), Status::INVALID_ARGUMENT, "no hash");
    assert_fails(start(RecordingConfig::file(&path).build("x".repeat(256))), Status::LIMIT, "build");
    assert_fails(start(RecordingConfig::file(&path).metadata(vec![0; 17 << 20])), Status::LIMIT, "metadata");
    assert_fails(start(RecordingConfig::file(path.join("below"))), Status::IO, "below");
    game.record();
    assert_fails(start(RecordingConfig::file(&path)), Status::LIFECYCLE, "stop_recording");
    assert_eq!(fs::read(path).unwrap(), FIXTURE);
}

#[test]
fn a_file_that_shrinks_while_it_plays_fails_the_playback() {
    let (game, folder) = (Game::bare(), tempfile::tempdir().unwrap());
    game.fixed("input", |scheduler, context, _| scheduler.commands().take(context.tick, |_| Ok(())).unwrap());
    let path = folder.path().join("run");
    game.start_recording(RecordingConfig::file(&path)).unwrap();
    (0..5).for_each(|tick| game.commands().push_at(tick, 1, &vec![0; 1 << 20]).unwrap());
    game.rig.frames(5);
    game.stop_recording().unwrap();
    game.start_playback(&Replay::open(&path).unwrap(), game.playback()).unwrap();
    fs::write(&path, []).unwrap();
    assert_fails(game.run_playback(0), Status::CORRUPT, "has changed");
    assert_eq!(game.playback_status().unwrap().state, ReplayState::Failed);
    assert_eq!(game.rig.failures.take()[0].source, "replay:playback");
}

#[test]
fn the_recording_of_a_killed_game_plays_to_its_last_whole_tick() {
    const PATH: &str = "AURA_TEST_RECORDING";
    if let Some(path) = env::var_os(PATH) {
        let game = Game::new();
        game.fixed("hang", |_, context, _| {
            if context.tick == 500 {
                println!("\nhanging");
                thread::sleep(std::time::Duration::from_secs(60));
            }
        });
        game.start_recording(RecordingConfig::file(path).hash(game.state.hasher())).unwrap();
        return (0..=500).for_each(|kind| {
            game.push(kind);
            game.rig.frames(1);
        });
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_killed_game", "--nocapture"]).env(PATH, &path).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let hung = BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "hanging");
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && hung);

    let replay = Replay::open(&path).unwrap();
    let status = Game::new().headless(&replay);
    assert_eq!((replay.info().complete, status.checked_ticks, status.divergence), (false, 500, None));
}
