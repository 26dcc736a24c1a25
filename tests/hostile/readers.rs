//! Feeds any bytes to the readers of stored data. The seeded test and the fuzz targets share it.
//!
//! Checksums would turn nearly every change away at the door, so each input is also tried with them put right.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use crate::api::*;
use crate::samples::{DATA, Game, SAVES, SCHEMA, SNAPSHOTS, STATES, add_rollback, hash, take_commands};

/// Separates a schema from its data, and one record of a replay from the next. No UTF-8 has it.
const BREAK: u8 = 0xf7;

/// One reader.
pub struct Reader {
    pub name: &'static str,
    /// Panics on a fault. True if the input was read to the end.
    pub read: fn(&[u8]) -> bool,
    /// Inputs that are.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const SAVE: Reader = Reader {
    name: "save",
    read: |bytes| {
        let container =
            |bytes: &[u8]| made(|out| unsafe { aura_save_slot_from_bytes(bytes.as_ptr().cast(), bytes.len(), out) });
        let snapshot = made(|out| unsafe { aura_save_slot_from_snapshot(bytes.as_ptr().cast(), bytes.len(), out) });
        [container(bytes), container(&seal_save(bytes)), snapshot].into_iter().flatten().map(check_slot).count() > 0
    },
    seeds: || SAVES.iter().copied().chain(SNAPSHOTS.iter().map(|json| json.as_bytes())).map(Vec::from).collect(),
};

pub const SCHEMAS: Reader = Reader {
    name: "schema",
    read: |bytes| {
        let mut parts = bytes.splitn(2, |&byte| byte == BREAK);
        let (description, data) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"{}"));
        let read = schema(description);
        let used = read.or_else(|| schema(SCHEMA.as_bytes())).unwrap();
        let is_json = check_data(used, data);
        ok(aura_save_schema_destroy(used));
        read.is_some() && is_json
    },
    seeds: || DATA.iter().map(|data| [SCHEMA.as_bytes(), &[BREAK], data.as_bytes()].concat()).collect(),
};

pub const REPLAY: Reader = Reader {
    name: "replay",
    read: |bytes| {
        let open =
            |bytes: &[u8]| made(|out| unsafe { aura_replay_from_bytes(bytes.as_ptr().cast(), bytes.len(), out) });
        [open(bytes), open(&seal_replay(bytes, 1)), open(&seal_replay(bytes, 2))]
            .into_iter()
            .flatten()
            .map(check_replay)
            .count()
            > 0
    },
    seeds: || crate::samples::REPLAYS.iter().flat_map(|whole| [whole.clone(), unseal_replay(whole)]).collect(),
};

pub const STATE: Reader = Reader {
    name: "state",
    read: |bytes| {
        let body = &bytes[..bytes.len().saturating_sub(4)];
        let sealed = [body, &crc32fast::hash(body).to_le_bytes()].concat();
        check_state(bytes, 0) | check_state(&sealed, 0) | check_state(&sealed, 6)
    },
    seeds: || STATES.to_vec(),
};

fn seal_save(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes.resize(bytes.len().max(56), 0);
    let size_at = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let data = (56 + size_at(40)).saturating_add(size_at(44)).min(bytes.len());
    let data_size = (bytes.len() - data) as u64;
    bytes[32..40].copy_from_slice(&data_size.to_le_bytes());
    for (at, first, second) in [(12, 0..12, 0..0), (48, data..bytes.len(), 0..0), (52, 0..52, 56..data)] {
        let checksum = crc32fast::hash(&[&bytes[first], &bytes[second]].concat());
        bytes[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

/// Frames each part of `bytes` as a record.
fn seal_replay(bytes: &[u8], version: u32) -> Vec<u8> {
    let mut sealed = [&b"AURAPLAY"[..], &version.to_le_bytes()].concat();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&sealed);
    sealed.extend(checksum.clone().finalize().to_le_bytes());
    for body in bytes.split(|&byte| byte == BREAK) {
        let (start, mut size) = (sealed.len(), body.len());
        while size >= 0x80 {
            sealed.extend([size as u8 | 0x80, !(size as u8 | 0x80)]);
            size >>= 7;
        }
        sealed.extend([&[size as u8, !(size as u8)], body].concat());
        checksum.update(&sealed[start..]);
        sealed.extend(checksum.clone().finalize().to_le_bytes());
    }
    sealed
}

/// For records of under 128 bytes.
fn unseal_replay(sealed: &[u8]) -> Vec<u8> {
    let (mut rest, mut bodies) = (&sealed[16..], Vec::new());
    while let [size, _, after @ ..] = rest {
        bodies.push(&after[..usize::from(*size)]);
        rest = &after[usize::from(*size) + 4..];
    }
    bodies.join(&BREAK)
}

/// What was read must survive both of its stored forms unchanged.
fn check_slot(slot: *mut aura_save_slot_t) {
    let bytes =
        |slot| copied(|buffer, capacity, size| unsafe { aura_save_slot_to_bytes(slot, buffer, capacity, size) });
    let snapshot =
        |slot| copied(|buffer, capacity, size| unsafe { aura_save_slot_to_snapshot(slot, buffer, capacity, size) });
    let (stored, json) = (bytes(slot), snapshot(slot));
    let from_bytes = must(|out| unsafe { aura_save_slot_from_bytes(stored.as_ptr().cast(), stored.len(), out) });
    let from_json = must(|out| unsafe { aura_save_slot_from_snapshot(json.as_ptr().cast(), json.len() - 1, out) });
    assert_eq!(bytes(from_bytes), stored);
    let parsed = |json: &[u8]| {
        let mut value = serde_json::from_slice::<serde_json::Value>(&json[..json.len() - 1]).ok()?;
        // Only a file from elsewhere can have these, and reading a snapshot tidies them away.
        value["metadata"].as_object_mut()?.retain(|_, value| !value.is_null());
        value["data"] = value["data"].as_str()?.replace('\r', "").into();
        Some(value)
    };
    assert_eq!(parsed(&snapshot(from_json)), parsed(&json));

    let schema = schema(SCHEMA.as_bytes()).unwrap();
    ok(aura_save_slot_set_version(slot, 3));
    let before = bytes(slot);
    assert!(survived(aura_save_slot_upgrade(slot, schema, null_mut(), 0)) || bytes(slot) == before);
    ok(aura_save_schema_destroy(schema));
    [slot, from_bytes, from_json].into_iter().for_each(|slot| ok(aura_save_slot_destroy(slot)));
}

fn schema(json: &[u8]) -> Option<*mut aura_save_schema_t> {
    made(|out| unsafe { aura_save_schema_from_json(json.as_ptr().cast(), json.len(), out) })
}

fn normalized(schema: *mut aura_save_schema_t, json: &[u8], flags: u32) -> Option<Vec<u8>> {
    unsafe extern "C-unwind" fn keep(user: *mut c_void, json: *const c_char, size: usize) -> aura_status_t {
        unsafe { *user.cast::<Vec<u8>>() = std::slice::from_raw_parts(json.cast(), size).to_vec() };
        AURA_OK
    }
    let mut result = Vec::new();
    let user = (&raw mut result).cast();
    survived(unsafe { aura_save_schema_normalize(schema, json.as_ptr().cast(), json.len(), flags, Some(keep), user) })
        .then_some(result)
}

/// Normalizing gives JSON, keeps valid data valid, and has nothing more to do the second time.
fn check_data(schema: *mut aura_save_schema_t, data: &[u8]) -> bool {
    let is_valid = |json: &[u8]| {
        survived(unsafe { aura_save_schema_validate(schema, json.as_ptr().cast(), json.len(), None, null_mut()) })
    };
    let was_valid = is_valid(data);
    [0, AURA_SAVE_DROP_UNKNOWN].into_iter().all(|flags| {
        let Some(once) = normalized(schema, data, flags) else { return false };
        assert!(!was_valid || is_valid(&once), "normalizing spoilt valid data: {}", last_error());
        let text = |json: &[u8]| String::from_utf8(json.to_vec()).expect("it is UTF-8");
        assert_eq!(normalized(schema, &once, flags).as_deref().map(text), Some(text(&once)), "{}", last_error());
        true
    })
}

/// A replay that opened has been checked from end to end, so it must play, unless it is of some other rollback.
fn check_replay(replay: *mut aura_replay_t) {
    const MOST_TICKS: u64 = 2000;
    let info = filled(|out, size| unsafe { aura_replay_info(replay, out, size) });
    copied(|buffer, capacity, size| unsafe { aura_replay_build(replay, buffer, capacity, size) });
    copied(|buffer, capacity, size| unsafe { aura_replay_metadata(replay, buffer, capacity, size) });
    for headless in [true, false] {
        let (scheduler, mut state) = (must(|out| unsafe { aura_scheduler_create(std::ptr::null(), out) }), 0u64);
        let user = (&raw mut state).cast();
        take_commands(scheduler, user);
        let desc = aura_playback_desc_t { hash: Some(hash), user, ..defaults(aura_playback_desc_init) };
        let rollback = (info.players > 0).then(|| add_rollback(scheduler, info.players, info.input_size, user));
        let destroy = || {
            ok(aura_scheduler_destroy(scheduler));
            rollback.into_iter().for_each(|rollback| ok(aura_rollback_destroy(rollback)));
        };
        if !survived(unsafe { aura_scheduler_start_playback(scheduler, replay, &desc) }) {
            let why = last_error();
            assert!(why.contains("where this rollback has") || why.contains("cannot start at tick"), "{why}");
            destroy();
            break;
        }
        let status = || filled(|out, size| unsafe { aura_scheduler_playback_status(scheduler, out, size) });
        while headless && status().state == AURA_REPLAY_ACTIVE && status().ticks < MOST_TICKS {
            ok(aura_scheduler_run_playback(scheduler, MOST_TICKS));
        }
        (0..4).for_each(|_| ok(aura_scheduler_frame(scheduler, 0.1, 0)));
        assert_eq!((status().error, status().total_ticks), (AURA_OK, info.ticks));
        assert!(!headless || status().ticks >= info.ticks.min(MOST_TICKS));
        destroy();
    }
    ok(aura_replay_destroy(replay));
}

/// A refused import changes nothing. After any other the game goes on, and what it then exports can be imported.
fn check_state(bytes: &[u8], ticks_before: u32) -> bool {
    let game = Game::default();
    game.play(ticks_before);
    let before = game.export();
    if !game.import(bytes) {
        assert!(game.export() == before, "a refused import changed the state");
        return false;
    }
    game.play(5);
    let (after, joiner) = (game.export(), Game::default());
    if joiner.import(&after) {
        assert_eq!(joiner.export(), after, "the state changed on its way to a joiner");
    } else {
        assert!(last_error().contains("cannot start at tick"), "{}", last_error());
    }
    true
}
