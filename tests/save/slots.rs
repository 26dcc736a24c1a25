use aura::Status;
use aura::save::{Field, Format, Kind, METADATA_BYTES, Metadata, Migrations, Schema, Slot, UnknownFields};

use crate::{refused, slot};

#[test]
fn metadata_merges_and_text_stays_text() {
    let mut metadata = Metadata::default();
    metadata.merge(r#"{"name": "a", "seed": 18446744073709551615, "gone": 1}"#).unwrap();
    metadata.merge(r#"{"gone": null, "autoSave": true}"#).unwrap();
    metadata.set_text(Metadata::NAME, "\",\"x\":\n").unwrap();
    metadata.set_number(Metadata::PLAY_TIME, 0.1).unwrap();
    let expected = r#"{"name":"\",\"x\":\n","seed":18446744073709551615,"autoSave":true,"playTime":0.1}"#;
    refused(metadata.merge("[]"), Status::INVALID_ARGUMENT, "object");
    refused(metadata.set_number("n", f64::NAN), Status::INVALID_ARGUMENT, "NaN");
    refused(metadata.set_text("big", &"x".repeat(METADATA_BYTES)), Status::LIMIT, "1048576");
    assert_eq!(metadata.json(), expected);
    assert_eq!((metadata.text("name").as_deref(), metadata.number("name")), (Some("\",\"x\":\n"), None));
}

#[test]
fn new_data_stamps_the_time_unless_the_host_chose_it() {
    let mut chosen = slot(1, "1");
    chosen.set_timestamp_ms(5);
    chosen.set_json("2").unwrap();
    let mut read = Slot::from_bytes(&chosen.to_bytes()).unwrap();
    assert_eq!(read.header().timestamp_ms, 5);
    read.set_json("3").unwrap();
    assert!(read.header().timestamp_ms > 5);
}

#[test]
fn snapshots_have_the_agreed_keys() {
    let mut ours = slot(2, "0");
    ours.set_binary(vec![0, 255, 16, 1]).unwrap();
    ours.set_timestamp_ms(7);
    ours.set_compressed(true);
    let text = r#"{"id":"slot","format":"binary","timestamp":7,"metadata":{},"compressed":true,"data":"AP8QAQ==","dataVersion":2}"#;
    assert_eq!(ours.to_snapshot(), text);
    for text in [text.into(), text.replace("QAQ==", "Q\\nAQ")] {
        assert_eq!(Slot::from_snapshot(text).unwrap().to_bytes(), ours.to_bytes());
    }
    for (from, to, part) in
        [("AP8", "*P8", "base64"), ("binary", "xml", "\"xml\""), (":7", ":true", "true"), ("id", "di", "missing")]
    {
        refused(Slot::from_snapshot(text.replace(from, to)), Status::INVALID_ARGUMENT, part);
    }
}

#[test]
fn another_programs_snapshot_opens_and_upgrades_from_version_0() {
    let text = r#"{"data": "{\"hp\": 3}", "id": "x", "format": "json", "timestamp": 1.7e12, "compressed": false,
                   "metadata": {"version": 4, "note": null}, "extra": []}"#;
    let mut slot = Slot::from_snapshot(text).unwrap();
    let header = slot.header();
    assert_eq!((header.version, header.format, header.timestamp_ms), (0, Format::Json, 1_700_000_000_000));
    assert_eq!(header.metadata.json(), r#"{"version":4,"note":null}"#);

    let stamped = |time| Slot::from_snapshot(text.replace("1.7e12", time)).map(|slot| slot.header().timestamp_ms);
    assert_eq!(stamped("1700000000123.456").unwrap(), 1_700_000_000_123);
    for time in ["1e30", "1e999", "\"7\"", "true"] {
        refused(stamped(time), Status::INVALID_ARGUMENT, "timestamp");
    }

    let (mut schema, migrations) = (Schema::new("game", 1).unwrap(), Migrations::new());
    schema.add_field(Field::new("health", Kind::Int32).required()).unwrap();
    let before = slot.to_bytes();
    refused(slot.upgrade(&schema, None, UnknownFields::Keep), Status::NO_MIGRATION, "0 to 1");
    let wrong = migrations.add(0, 1, "", |json| Ok(json.replace("hp", "life"))).unwrap();
    refused(slot.upgrade(&schema, Some(&migrations), UnknownFields::Keep), Status::SCHEMA_MISMATCH, "health");
    assert_eq!(slot.to_bytes(), before);
    migrations.remove(wrong).unwrap();
    migrations.add(0, 1, "", |json| Ok(json.replace("hp", "health"))).unwrap();
    slot.upgrade(&schema, Some(&migrations), UnknownFields::Keep).unwrap();
    assert_eq!((slot.json(), slot.header().version, slot.header().size), (Some(r#"{"health":3}"#), 1, 12));
}

#[test]
fn binary_data_is_checked_for_its_version_alone() {
    let mut slot = Slot::new("raw").unwrap();
    slot.set_version(2);
    let mut upgrade = |version| slot.upgrade(&Schema::new("raw", version).unwrap(), None, UnknownFields::Keep);
    upgrade(2).unwrap();
    refused(upgrade(1), Status::TOO_NEW, "version 2");
    refused(upgrade(3), Status::NO_MIGRATION, "binary");
}

#[test]
fn a_snapshot_with_empty_or_compressed_data_marked_as_json_keeps_its_bytes() {
    let read = |data: &str, compressed| {
        Slot::from_snapshot(format!(r#"{{"id":"x","format":"json","compressed":{compressed},"data":"{data}"}}"#))
    };
    for (data, compressed, format) in
        [("", false, Format::Binary), ("H4sIAAAA+/é=", true, Format::Binary), ("[1]", true, Format::Json)]
    {
        let slot = read(data, compressed).unwrap();
        assert_eq!(
            (slot.data(), slot.header().format, slot.header().compressed),
            (data.as_bytes(), format, compressed)
        );
        assert_eq!(Slot::from_snapshot(slot.to_snapshot()).unwrap().to_bytes(), slot.to_bytes());
    }
    refused(read("H4sI", false), Status::INVALID_ARGUMENT, "not valid JSON");
}

#[test]
fn metadata_keeps_its_order_and_its_exact_limit_through_changes() {
    let mut metadata = Metadata::default();
    metadata.merge(r#"{"a":1,"\u00e9\n":2,"c":3}"#).unwrap();
    metadata.merge(r#"{"a":null}"#).unwrap();
    assert_eq!((metadata.get("a"), metadata.json()), (None, r#"{"é\n":2,"c":3}"#));
    metadata.set_bool("é\n", true).unwrap();
    metadata.set_text("a", "").unwrap();
    assert_eq!(metadata.json(), r#"{"é\n":true,"c":3,"a":""}"#);
    let room = "x".repeat(METADATA_BYTES - metadata.json().len());
    metadata.set_text("a", &room).unwrap();
    refused(metadata.set_number("c", 33.0), Status::LIMIT, "1048577");
    assert_eq!((metadata.json().len(), metadata.number("c")), (METADATA_BYTES, Some(3.0)));
}
