use std::fs;
use std::path::Path;

use aura::Status;
use aura::save::{self, Schema, Slot, UnknownFields};

use crate::{names, newer_container, refused, scratch, slot};

fn read(path: &Path) -> (String, bool) {
    let slot = Slot::read(path).unwrap();
    (slot.json().unwrap().into(), slot.header().from_backup)
}

fn damage_data(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn damage_falls_back_and_never_replaces_the_backup() {
    let (_folder, path) = scratch();
    refused(Slot::read(&path), Status::NOT_FOUND, "a.sav");
    slot(1, "1").write(&path).unwrap();
    slot(1, "2").write(&path).unwrap();
    assert_eq!(read(&path), ("2".into(), false));
    for binary in [true, false] {
        damage_data(&path);
        assert_eq!(read(&path), ("1".into(), true));
        let mut next = slot(1, "3");
        if binary {
            next.set_binary(vec![7; 300_000]).unwrap();
        }
        next.write(&path).unwrap();
    }
    fs::remove_file(&path).unwrap();
    assert_eq!(read(&path), ("1".into(), true));
    damage_data(&path.with_extension("sav.bak"));
    refused(Slot::read(&path), Status::CORRUPT, "a.sav.bak' is damaged");
}

#[test]
fn a_newer_save_is_neither_passed_over_nor_buried() {
    let schema = Schema::new("game", 1).unwrap();
    for case in ["data", "damaged data", "container", "backup"] {
        let (folder, path) = scratch();
        slot(1, "{}").write(&path).unwrap();
        slot(2, "{}").write(&path).unwrap();
        match case {
            "damaged data" => damage_data(&path),
            "container" => fs::write(&path, newer_container()).unwrap(),
            "backup" => fs::rename(&path, path.with_extension("sav.bak")).unwrap(),
            _ => {}
        }
        let contents = || names(folder.path()).iter().map(|name| fs::read(folder.path().join(name)).unwrap()).collect();
        let before: Vec<_> = contents();
        refused(Slot::load(&path, &schema, None, UnknownFields::Keep), Status::TOO_NEW, "version 2");
        refused(slot(1, "{}").write(&path), Status::TOO_NEW, "force");
        assert_eq!(contents(), before, "{case}");
        slot(1, r#"{"forced":1}"#).force_write(&path).unwrap();
        assert_eq!(read(&path), (r#"{"forced":1}"#.into(), false));
        assert_eq!(contents()[1], before[usize::from(case == "damaged data")], "{case}");
    }
}

#[test]
fn a_listing_tells_saves_from_other_files() {
    let (folder, _) = scratch();
    let at = |name: &str| folder.path().join(name);
    for (time, name) in [(1, "old.sav"), (4, "セーブ"), (2, "orphan.sav"), (2, "orphan.sav"), (3, "rotten.sav")] {
        let mut slot = slot(1, "10");
        slot.set_timestamp_ms(time);
        slot.write(at(name)).unwrap();
    }
    fs::remove_file(at("orphan.sav")).unwrap();
    // Only reading the data would reveal this.
    damage_data(&at("rotten.sav"));
    let whole = slot(1, "10").to_bytes();
    fs::write(at("cut.sav"), &whole[..whole.len() - 1]).unwrap();
    fs::write(at("future.sav"), newer_container()).unwrap();
    fs::write(at("old.sav.aura-tmp"), &whole).unwrap();
    ["notes.txt", "notes.bak", ".bak"].iter().for_each(|name| fs::write(at(name), "not a save at all").unwrap());
    fs::create_dir(at("folder")).unwrap();

    let summary = |entry: save::Entry| (entry.path, entry.header.map(|h| h.from_backup).map_err(|e| e.status()));
    let expected = [
        ("セーブ", Ok(false)),
        ("rotten.sav", Ok(false)),
        ("orphan.sav", Ok(true)),
        ("old.sav", Ok(false)),
        ("cut.sav", Err(Status::CORRUPT)),
        ("future.sav", Err(Status::TOO_NEW)),
    ];
    let listed: Vec<_> = save::list(folder.path()).unwrap().into_iter().map(summary).collect();
    assert_eq!(listed, expected.map(|(name, state)| (at(name), state)));
    refused(save::list(at("nowhere")), Status::NOT_FOUND, "nowhere");
}

#[test]
fn deleting_takes_the_backup_and_a_leftover_too() {
    let (folder, path) = scratch();
    let leave_over = || fs::write(path.with_extension("sav.aura-tmp"), [1; 9999]).unwrap();
    for _ in 0..2 {
        leave_over();
        slot(1, "1").write(&path).unwrap();
    }
    assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
    assert_eq!(read(&path), ("1".into(), false));
    leave_over();
    save::delete(&path).unwrap();
    refused(save::delete(&path), Status::NOT_FOUND, "a.sav");
    assert!(names(folder.path()).is_empty());
}

#[test]
fn bad_paths_are_refused() {
    let (folder, path) = scratch();
    let write = |name: &str| slot(1, "1").write(folder.path().join(name));
    refused(slot(1, "1").write(""), Status::INVALID_ARGUMENT, "names no file");
    refused(write("saves/"), Status::INVALID_ARGUMENT, "names no file");
    refused(write("a.sav.BAK"), Status::INVALID_ARGUMENT, "backup");
    refused(write("nowhere/a.sav"), Status::IO, "create its folder");
    fs::create_dir(path).unwrap();
    refused(write("a.sav"), Status::IO, "not a regular file");
    assert_eq!(names(folder.path()), ["a.sav"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_save_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = scratch();
    let link = folder.path().join("link");
    slot(1, "1").write(&path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("a.sav", &link).unwrap();
    slot(1, "2").write(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!((read(&path).0, fs::metadata(&path).unwrap().permissions().mode() & 0o777), ("2".into(), 0o600));
    fs::remove_file(&path).unwrap();
    slot(1, "3").write(&path).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600, "the backup's mode");
}

#[test]
#[allow(unsafe_code)]
fn loads_from_c_share_a_schema_and_migrations_across_threads() {
    use std::ptr::{null_mut, without_provenance_mut as handle};

    use aura::ffi::save::{files::*, migrations::*, schema::*, slot::*};

    let (_folder, path) = scratch();
    slot(1, "{}").write(&path).unwrap();
    let path = std::ffi::CString::new(path.to_str().unwrap()).unwrap();
    let (mut schema, mut migrations) = (null_mut(), null_mut());
    // SAFETY: every pointer is valid, and handles are numbers that any thread may pass.
    unsafe {
        assert_eq!(aura_save_schema_create(c"game".as_ptr(), 1, &mut schema), 0);
        assert_eq!(aura_save_migrations_create(&mut migrations), 0);
        let shared = (schema.addr(), migrations.addr());
        let load = || {
            let mut slot = null_mut();
            assert_eq!(aura_save_slot_load(path.as_ptr(), handle(shared.0), handle(shared.1), 0, &mut slot), 0);
            assert_eq!(aura_save_slot_destroy(slot), 0);
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| (0..500).for_each(|_| load()))));
    }
    assert_eq!((aura_save_schema_destroy(schema), aura_save_migrations_destroy(migrations)), (0, 0));
}
