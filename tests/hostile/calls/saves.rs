//! Calls on schemas, migrations, slots and save files.

use std::ffi::{c_char, c_void};

use super::prelude::*;
use crate::samples::{DATA, SAVES, SCHEMA, SNAPSHOTS};

pub(super) const SCHEMAS: &[Move] = moves! {
    1 aura_save_schema_create(name(), version(), created());
    2 aura_save_schema_from_json(sample(&[SCHEMA]), size(), created());
    2 aura_save_schema_destroy(doomed(handle()));
    6 aura_save_schema_add_field(handle(), field_desc());
    1 aura_save_schema_name(handle(), buffer(), size(), length());
    1 aura_save_schema_version(handle(), out());
    6 aura_save_schema_validate(handle(), json(), size(), optional(on::PROBLEM), visitor());
    4 aura_save_schema_normalize(handle(), json(), size(), upto(2), needed(on::JSON), visitor());
    1 aura_save_migrations_create(created());
    1 aura_save_migrations_destroy(doomed(handle()));
    12 aura_save_migrations_add(handle(), migration_desc(), new_id());
    3 aura_save_migrations_add_binary(handle(), migration_desc(), new_id());
    2 aura_save_migrations_remove(handle(), removed("aura_save_migrations_add"));
    2 aura_save_migrations_list(handle(), needed(on::MIGRATION), visitor());
    1 aura_save_migrations_has_path(handle(), version(), version(), out());
    10 aura_save_migrations_migrate(handle(), json(), size(), upto(2), 1 + below(3) as u32, needed(on::JSON), visitor());
    1 aura_save_output_append(handle(), sample(&[" "]), size());
    1 aura_save_field_desc_init(sized(), size());
    1 aura_save_migration_desc_init(sized(), size());
};

pub(super) const SLOTS: &[Move] = moves! {
    1 aura_save_slot_create(name(), created());
    2 aura_save_slot_destroy(doomed(handle()));
    1 aura_save_slot_id(handle(), buffer(), size(), length());
    1 aura_save_slot_info(handle(), sized(), size());
    8 aura_save_slot_set_data(handle(), number(&[0, 0, 0, 1]), json().cast(), size());
    1 aura_save_slot_data(handle(), buffer(), size(), length());
    3 aura_save_slot_set_version(handle(), version());
    1 aura_save_slot_set_timestamp_ms(handle(), wide(5) as i64);
    1 aura_save_slot_set_compressed(handle(), upto(2));
    6 aura_save_slot_upgrade(handle(), handle(), handle_or_null(), upto(2));
    2 aura_save_slot_validate(handle(), handle());
    1 aura_save_slot_to_bytes(handle(), buffer(), size(), length());
    2 aura_save_slot_from_bytes(stored(SAVES), size(), created());
    1 aura_save_slot_to_snapshot(handle(), buffer(), size(), length());
    2 aura_save_slot_from_snapshot(sample(SNAPSHOTS), size(), created());
    2 aura_save_slot_merge_metadata(handle(), json(), size());
    1 aura_save_slot_metadata(handle(), buffer(), size(), length());
    2 aura_save_slot_set_metadata_text(handle(), key("name"), text(&["Ada"]));
    2 aura_save_slot_set_metadata_number(handle(), key("playTime"), real(&[1.5]));
    2 aura_save_slot_set_metadata_bool(handle(), key("autoSave"), upto(2));
    1 aura_save_slot_metadata_text(handle(), key("name"), buffer(), size(), length());
    1 aura_save_slot_metadata_number(handle(), key("playTime"), out());
    1 aura_save_slot_metadata_bool(handle(), key("autoSave"), out());
    2 aura_save_slot_write(handle(), file());
    2 aura_save_slot_write_validated(handle(), file(), handle());
    1 aura_save_slot_force_write(handle(), file());
    2 aura_save_slot_read(file(), created());
    3 aura_save_slot_load(file(), handle(), handle_or_null(), upto(2), created());
    8 aura_save_list(path(&[""]), needed(on::ENTRY), visitor());
    1 aura_save_delete(file());
};

fn version() -> u32 {
    upto(4)
}

fn file() -> *const c_char {
    path(&["a.sav", "a.sav", "b.sav"])
}

fn key(usual: &str) -> *const c_char {
    text(&[usual, usual, usual, "name", "playTime"])
}

fn maybe_damaged(bytes: &[u8]) -> Vec<u8> {
    if one_in(10) { damaged(bytes.to_vec()) } else { bytes.to_vec() }
}

pub(super) fn stored(samples: &[&[u8]]) -> *const c_void {
    data(maybe_damaged(pick(samples)))
}

fn sample(samples: &[&str]) -> *const c_char {
    data(maybe_damaged(pick(samples).as_bytes()))
}

pub(super) fn json() -> *const c_char {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    if one_in(32) { sample(&[&nested(pick(&[127, 128, 129, 5000])), "1e999", "null", ""]) } else { sample(DATA) }
}

fn field_desc() -> *const aura_save_field_desc_t {
    let kind = number(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10, 10]);
    let nests = matches!(kind, AURA_SAVE_KIND_ARRAY | AURA_SAVE_KIND_OBJECT) && !one_in(3);
    desc!(aura_save_field_desc_init {
        kind: kind,
        element_kind: if kind == AURA_SAVE_KIND_ARRAY && !nests { upto(11) } else { reserved() },
        dimensions: number(&[1, 1, 1, 1, 2]),
        flags: upto(4),
        reserved: reserved(),
        name: if one_in(4) { text(&["hp", "bag", "name"]) } else { name() },
        default_json: if one_in(4) { text(&["1", "{}", "[]", "[{}]", "null", "\"x\"", "true"]) } else { null() },
        schema: if nests { handle_or_null() } else { null_mut() },
    })
}

fn migration_desc() -> *const aura_save_migration_desc_t {
    let from_version = upto(3);
    desc!(aura_save_migration_desc_init {
        from_version: from_version,
        to_version: from_version.wrapping_add(number(&[1, 1, 2, 3])),
        reserved: reserved(),
        description: text(&["renames"]),
        run: needed(on::STEP),
        user: user(),
        release: release(),
    })
}
