//! Short of memory a call gives LIMIT, and what needs no large buffer still works. A failure here aborts the program.
#![allow(unsafe_code)]

use std::ptr::null_mut;

use aura::ffi::save::migrations::*;
use aura::ffi::save::schema::*;
use aura::ffi::save::slot::*;
use aura::save::{self, Field, Kind, Metadata, Migrations, Schema, Slot, UnknownFields};
use aura::{Error, Replay, Result, Status};

use crate::counting::{peak_bytes, refused_until_it_fits, with_free_memory};
use crate::{refused, scratch, slot};

const LARGE: usize = 200_000;
const SMALL: isize = 80_000;

/// JSON that is large in each way that needs a buffer: many keys, an escaped key, an escaped string, and a number.
fn large_json() -> String {
    let keys: String = (0..3000).map(|key| format!(r#""k{key}":0,"#)).collect();
    let text = "a".repeat(LARGE / 2);
    format!("{{{keys}\r\n\"\\n{text}\":\"\\u00e9{text}\",\"n\":1.{}}}", "0".repeat(LARGE / 2))
}

fn large_slots() -> [Slot; 2] {
    let (mut json, mut binary) = (slot(1, &large_json()), slot(1, "0"));
    json.metadata_mut().set_text("note", &"\n".repeat(LARGE / 2)).unwrap();
    binary.set_binary(vec![7; LARGE]).unwrap();
    [json, binary]
}

#[test]
fn every_way_in_and_out_of_a_slot_is_refused_until_it_fits() {
    let json = large_json();
    refused_until_it_fits(|| Slot::new("a")?.set_json(&json));
    refused_until_it_fits(|| Metadata::default().merge(&json));
    let fields = format!(r#"[{{"name":"a","kind":"object","default":{json}}}]"#);
    let description = format!(r#"{{"name":"s","version":1,"fields":{fields}}}"#);
    refused_until_it_fits(|| Schema::from_json(&description));
    for slot in large_slots() {
        let (bytes, snapshot) = (slot.to_bytes(), slot.to_snapshot());
        refused_until_it_fits(|| slot.try_to_bytes());
        refused_until_it_fits(|| slot.try_to_snapshot());
        refused_until_it_fits(|| Slot::from_bytes(&bytes));
        refused_until_it_fits(|| Slot::from_snapshot(&snapshot));
    }
}

#[test]
fn a_load_is_refused_until_it_fits_and_never_takes_the_backup() {
    let ((_folder, path), migrations) = (scratch(), Migrations::new());
    migrations.add(1, 2, "", |json| Ok(with_free_memory(isize::MAX, || json.into()))).unwrap();
    let mut schema = Schema::new("game", 2).unwrap();
    schema.add_field(Field::new("n", Kind::Int32)).unwrap();
    slot(1, "{}").write(&path).unwrap();
    large_slots()[0].write(&path).unwrap();
    let loaded = refused_until_it_fits(|| Slot::load(&path, &schema, Some(&migrations), UnknownFields::Keep));
    assert!(!loaded.header().from_backup && loaded.json().unwrap().ends_with(r#""n":1}"#));
}

#[test]
fn a_write_holds_neither_the_old_save_nor_a_copy_of_the_new() {
    let ((_folder, path), large) = (scratch(), slot(1, &large_json()));
    let peak = peak_bytes(|| (0..3).for_each(|_| large.write(&path).unwrap()));
    assert!(peak < SMALL, "{peak}");
}

fn checked(status: i32) -> Result {
    if status == 0 { Ok(()) } else { Err(Error::new(Status(status), "from C")) }
}

#[test]
fn c_calls_copy_fallibly_and_results_need_no_buffer_of_auras() {
    unsafe extern "C-unwind" fn echo(
        _: *mut std::ffi::c_void,
        data: *const std::ffi::c_char,
        size: usize,
        output: *mut aura_save_output_t,
    ) -> i32 {
        // SAFETY: these are the step's own arguments.
        unsafe { aura_save_output_append(output, data, size) }
    }
    let (json, mut buffer) = (large_json(), vec![0u8; 4 * LARGE]);
    // SAFETY: every pointer is valid for its size, or is NULL where the header allows that.
    unsafe {
        for (format, add) in [
            (AURA_SAVE_FORMAT_JSON, aura_save_migrations_add as unsafe extern "C" fn(_, _, _) -> _),
            (AURA_SAVE_FORMAT_BINARY, aura_save_migrations_add_binary),
        ] {
            let (mut slot, mut schema, mut migrations, mut size) = (null_mut(), null_mut(), null_mut(), 0);
            checked(aura_save_slot_create(c"a".as_ptr(), &mut slot)).unwrap();
            refused_until_it_fits(|| checked(aura_save_slot_set_data(slot, format, json.as_ptr().cast(), json.len())));
            let peak = peak_bytes(|| {
                assert_eq!(Status(aura_save_slot_to_bytes(slot, null_mut(), 0, &mut size)), Status::BUFFER_TOO_SMALL);
                checked(aura_save_slot_to_bytes(slot, buffer.as_mut_ptr().cast(), size, null_mut())).unwrap();
                assert_eq!(
                    Status(aura_save_slot_to_snapshot(slot, null_mut(), 0, &mut size)),
                    Status::BUFFER_TOO_SMALL
                );
                checked(aura_save_slot_to_snapshot(slot, buffer.as_mut_ptr().cast(), size, null_mut())).unwrap();
            });
            assert!(peak < SMALL, "{peak}");
            Slot::from_snapshot(&buffer[..size - 1]).unwrap();

            let mut step: aura_save_migration_desc_t = std::mem::zeroed();
            aura_save_migration_desc_init(&mut step, size_of_val(&step));
            step.to_version = 1;
            step.run = Some(echo);
            checked(aura_save_schema_create(c"s".as_ptr(), 1, &mut schema)).unwrap();
            checked(aura_save_migrations_create(&mut migrations)).unwrap();
            checked(add(migrations, &step, null_mut())).unwrap();
            refused_until_it_fits(|| checked(aura_save_slot_upgrade(slot, schema, migrations, 0)));
            let ends = [
                aura_save_slot_destroy(slot),
                aura_save_schema_destroy(schema),
                aura_save_migrations_destroy(migrations),
            ];
            assert_eq!(ends, [0; 3]);
        }
    }
}

#[test]
fn limits_are_checked_before_anything_is_copied() {
    let huge = "x".repeat(save::METADATA_BYTES + 1);
    let snapshot =
        |id: &str, note: &str| format!(r#"{{"id":"{id}\n","metadata":{{"a":"{note}"}},"format":"binary","data":""}}"#);
    let (long_id, long_note, object) = (snapshot(&huge, ""), snapshot("", &huge), format!(r#"{{"a":"{huge}"}}"#));
    let description = format!(r#"{{"name":"s","version":1,"fields":[{{"name":"{huge}\n","kind":"int32"}}]}}"#);
    let peak = peak_bytes(|| {
        for result in [
            Slot::read(&huge).map(drop),
            slot(1, "1").write(&huge),
            save::delete(&huge),
            save::list(&huge).map(drop),
            Replay::open(&huge).map(drop),
            Slot::from_snapshot(&long_id).map(drop),
            Slot::from_snapshot(&long_note).map(drop),
            Schema::from_json(&description).map(drop),
            Metadata::default().merge(&object),
            Metadata::default().set_text("a", &huge),
            Metadata::default().set_bool(&huge, true),
        ] {
            refused(result, Status::LIMIT, "the limit is");
        }
    });
    assert!(peak < SMALL, "{peak}");
}

#[test]
fn defaults_that_multiply_are_refused_before_they_are_filled_in() {
    let array_of = |inner: Schema| {
        let mut outer = Schema::new("level", 1).unwrap();
        let ten =
            Field::new("a", Kind::array(Kind::Object(Some(inner)))).default_json("[{},{},{},{},{},{},{},{},{},{}]");
        outer.add_field(ten).map(|()| outer).unwrap()
    };
    let nested = |depth| (0..depth).fold(Schema::new("leaf", 1).unwrap(), |inner, _| array_of(inner));
    let many_objects = format!(r#"{{"a":[{}{{}}]}}"#, "{},".repeat(5000));
    for (schema, data) in [(nested(40), "{}"), (nested(6), &many_objects)] {
        let slot = slot(1, data);
        let peak = peak_bytes(|| {
            refused(schema.normalize(data, UnknownFields::Drop), Status::LIMIT, "with its defaults");
            refused(slot.validate(&schema), Status::LIMIT, "with its defaults");
        });
        assert!(peak < SMALL, "{peak}");
        assert_eq!(schema.normalize(r#"{"a":[]}"#, UnknownFields::Keep).unwrap(), r#"{"a":[]}"#);
    }
}

#[test]
fn metadata_that_is_set_again_and_again_does_not_grow() {
    let mut metadata = Metadata::default();
    let peak = peak_bytes(|| {
        for key in 0..3000 {
            metadata.merge(format!(r#"{{"{key}":1,"{}":null,"last":{key}}}"#, key - 1)).unwrap();
        }
    });
    assert_eq!(metadata.json(), r#"{"last":2999,"2999":1}"#);
    assert!(peak < 20_000, "{peak}");
}
