//! What must never be lost: other programs' files, damaged saves, and good saves under ones that would not load.

use std::fs;

use aura::Status;
use aura::save::{self, Field, Kind, Migrations, Schema, Slot, UnknownFields};

use crate::{names, refused, scratch, slot};

const FOREIGN: [&[u8]; 3] = [br#"{"level":42}"#, b"x", b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0level 3"];

/// A save with a bit flipped in its data, its header and its magic number; one cut short; and what power cuts leave.
fn damaged() -> Vec<Vec<u8>> {
    let good = slot(1, "[1,2,3]").to_bytes();
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    vec![flipped(good.len() - 1), flipped(30), flipped(2), good[..5].to_vec(), Vec::new(), vec![0; 20_000]]
}

#[test]
fn a_write_keeps_a_foreign_file_or_a_damaged_save_without_a_backup() {
    for old in FOREIGN.map(Vec::from).into_iter().chain(damaged()) {
        let (folder, path) = scratch();
        fs::write(&path, &old).unwrap();
        (0..3).for_each(|_| slot(1, "1").write(&path).unwrap());
        assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak", "a.sav.kept-1"]);
        assert_eq!(save::list(folder.path()).unwrap().len(), 1);
        save::delete(&path).unwrap();
        assert!(save::list(folder.path()).unwrap().is_empty());

        fs::write(&path, "another").unwrap();
        slot(1, "1").force_write(&path).unwrap();
        let kept = |number| path.with_extension(format!("sav.kept-{number}"));
        refused(slot(1, "1").write(kept(1)), Status::INVALID_ARGUMENT, "kept copy");
        assert_eq!([1, 2].map(|number| fs::read(kept(number)).unwrap()), [old, b"another".into()]);
    }
}

#[test]
fn a_backup_counts_only_if_it_is_a_good_save() {
    let (good, bad, foreign) = (slot(1, "7").to_bytes(), damaged().remove(0), FOREIGN[0].to_vec());
    for (main, backup, expected) in [
        (Some(&bad), &good, vec![]),
        (Some(&good), &bad, vec![]),
        (Some(&foreign), &good, vec![&foreign]),
        (Some(&good), &foreign, vec![&foreign]),
        (Some(&bad), &foreign, vec![&bad, &foreign]),
        (Some(&bad), &bad, vec![&bad, &bad]),
        (None, &bad, vec![&bad]),
    ] {
        let (folder, path) = scratch();
        main.inspect(|main| fs::write(&path, main).unwrap());
        fs::write(path.with_extension("sav.bak"), backup).unwrap();
        (0..3).for_each(|_| slot(1, "1").write(&path).unwrap());
        let names = names(folder.path());
        let kept: Vec<_> = names[2..].iter().map(|name| fs::read(folder.path().join(name)).unwrap()).collect();
        assert_eq!(kept.iter().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn delete_takes_damaged_saves_and_leaves_foreign_files() {
    let (folder, path) = scratch();
    for bytes in damaged() {
        fs::write(&path, bytes).unwrap();
        save::delete(&path).unwrap();
        assert!(names(folder.path()).is_empty());
    }
    (0..2).for_each(|_| slot(1, "1").write(&path).unwrap());
    for bytes in FOREIGN {
        fs::write(&path, bytes).unwrap();
        refused(save::delete(&path), Status::CORRUPT, "no Aura save");
        assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
    }
    fs::rename(&path, path.with_extension("sav.bak")).unwrap();
    fs::write(&path, slot(1, "1").to_bytes()).unwrap();
    save::delete(&path).unwrap();
    assert_eq!(names(folder.path()), ["a.sav.bak"]);
}

#[test]
fn a_save_that_would_not_load_is_refused_early_or_points_to_its_backup() {
    let mut schema = Schema::new("game", 1).unwrap();
    schema.add_field(Field::new("name", Kind::String).required().default_json(r#""Ada""#)).unwrap();
    schema.add_field(Field::new("x", Kind::Float64)).unwrap();
    for (bad, part, on_load) in [
        (slot(1, r#"{"name":null}"#), "name: expected string, found null", Status::SCHEMA_MISMATCH),
        (slot(1, r#"{"x":1e999}"#), "found 1e999", Status::SCHEMA_MISMATCH),
        (slot(0, "{}"), "no version", Status::NO_MIGRATION),
    ] {
        let (_folder, path) = scratch();
        slot(1, "{}").write_validated(&path, &schema).unwrap();
        let before = fs::read(&path).unwrap();
        refused(bad.write_validated(&path, &schema), Status::SCHEMA_MISMATCH, part);
        assert_eq!(fs::read(&path).unwrap(), before);

        let load = || Slot::load(&path, &schema, None, UnknownFields::Keep);
        bad.force_write(&path).unwrap();
        refused(load(), on_load, "a.sav.bak' would load");
        Slot::load(path.with_extension("sav.bak"), &schema, None, UnknownFields::Keep).unwrap();
        bad.force_write(&path).unwrap();
        assert!(!load().unwrap_err().message().contains("would load"));
    }
}

#[test]
fn a_backup_that_needs_migrating_would_load_too() {
    let ((_folder, path), migrations) = (scratch(), Migrations::new());
    migrations.add(1, 2, "", |_| Ok("{}".into())).unwrap();
    slot(1, "1").write(&path).unwrap();
    slot(2, "2").write(&path).unwrap();
    let loaded = Slot::load(&path, &Schema::new("game", 2).unwrap(), Some(&migrations), UnknownFields::Keep);
    refused(loaded, Status::SCHEMA_MISMATCH, "would load");
}
