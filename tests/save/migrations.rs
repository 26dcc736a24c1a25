use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;

use aura::save::{Format, Migrations, Schema, Slot, UnknownFields};
use aura::{Error, Owned, Status};
use proptest::prelude::*;

use crate::{refused, seeded};

/// Each step appends the version that it gives to an array.
fn tracing(pairs: impl IntoIterator<Item = (u32, u32)>) -> Owned<Migrations> {
    let migrations = Migrations::new();
    for (from, to) in pairs {
        migrations.add(from, to, "trace", move |json| Ok(json.replace(']', &format!(",{to}]")))).unwrap();
    }
    migrations
}

#[test]
fn a_dead_end_is_passed_by_and_a_gap_is_named() {
    let migrations = tracing([(1, 2), (1, 3), (3, 4), (1, 9)]);
    assert_eq!(migrations.migrate("[1]", 1, 4).unwrap(), "[1,3,4]");
    assert_eq!(migrations.migrate("[7]", 7, 7).unwrap(), "[7]");
    refused(migrations.migrate("[1]", 1, 6), Status::NO_MIGRATION, "version 1 to 6; register one from 4 to 6");
    refused(migrations.migrate("[1]", 4, 1), Status::TOO_NEW, "4 is newer than 1");
    refused(migrations.add(1, 3, "", |json| Ok(json.into())), Status::DUPLICATE, "1 -> 3");
    refused(migrations.add(3, 3, "", |json| Ok(json.into())), Status::INVALID_ARGUMENT, "3 -> 3");
    let listed: Vec<_> = migrations.list().unwrap().iter().map(|step| (step.from, step.to)).collect();
    assert_eq!(listed, [(1, 2), (1, 3), (1, 9), (3, 4)]);
}

#[test]
fn a_bad_step_is_named() {
    let migrations = tracing([(1, 2)]);
    migrations.add(2, 3, "fails", |_| Err(Error::new(Status::NOT_FOUND, "no gold"))).unwrap();
    migrations.add(2, 4, "garbles", |_| Ok("{".into())).unwrap();
    refused(migrations.migrate("[1]", 1, 3), Status::CALLBACK, "2 -> 3 ('fails') failed: no gold");
    refused(migrations.migrate("[1]", 1, 4), Status::CALLBACK, "2 -> 4 ('garbles') failed: its result is not valid");
}

#[test]
fn a_step_may_migrate_and_remove_and_views_end_with_the_owner() {
    let migrations = tracing([(2, 3)]);
    let (view, later) = (migrations.clone(), migrations.list().unwrap()[0].id);
    let id = migrations.add(1, 2, "nests", move |json| view.migrate(json, 2, 3)).unwrap();
    assert_eq!(migrations.migrate("[0]", 1, 3).unwrap(), "[0,3,3]");
    migrations.remove(id).unwrap();
    let view = migrations.clone();
    migrations.add(1, 2, "removes", move |json| view.remove(later).map(|()| json.into())).unwrap();
    refused(migrations.migrate("[0]", 1, 3), Status::NO_MIGRATION, "from 2 to 3");
    let view = migrations.clone();
    drop(migrations);
    refused(view.list(), Status::DISPOSED, "disposed");
}

#[test]
fn binary_data_takes_the_binary_steps_alone() {
    let migrations = tracing([(1, 3), (3, 4)]);
    migrations.add_binary(1, 2, "reverses", |old| Ok(old.iter().rev().copied().collect())).unwrap();
    migrations.add_binary(2, 3, "appends", |old| Ok([old, &[9]].concat())).unwrap();
    migrations.add_binary(3, 5, "fails", |_| Err(Error::new(Status::LIMIT, "too many slots"))).unwrap();
    let mut slot = Slot::new("raw").unwrap();
    slot.set_version(1);
    slot.set_binary(vec![0, 255]).unwrap();
    let mut upgrade = |to| slot.upgrade(&Schema::new("raw", to).unwrap(), Some(&migrations), UnknownFields::Keep);
    refused(upgrade(4), Status::NO_MIGRATION, "no binary migrations lead from version 1 to 4");
    refused(upgrade(5), Status::CALLBACK, "('fails') failed: too many slots");
    upgrade(3).unwrap();
    let header = slot.header();
    assert_eq!((slot.data(), header.format, header.version, header.size), (&[255, 0, 9][..], Format::Binary, 3, 3));
    assert!(migrations.has_path(1, 2).unwrap());
    refused(migrations.migrate("[1]", 1, 2), Status::NO_MIGRATION, "1 to 2");
}

#[test]
fn threads_share_a_set_and_its_steps_run_one_at_a_time() {
    let (migrations, running) = (Migrations::new(), AtomicBool::new(false));
    let step = move |json: &str| {
        assert!(!running.swap(true, Ordering::SeqCst));
        thread::yield_now();
        running.store(false, Ordering::SeqCst);
        Ok(json.into())
    };
    migrations.add(1, 2, "", step).unwrap();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..50).for_each(|_| assert_eq!(migrations.migrate("7", 1, 2).unwrap(), "7")));
        }
    });
}

#[test]
fn only_a_migration_waits_for_a_step_on_another_thread() {
    let (migrations, meeting) = (tracing([(2, 3)]), Arc::new(Barrier::new(2)));
    let (view, inside) = (migrations.clone(), meeting.clone());
    let step = move |json: &str| {
        (0..2).for_each(|_| _ = inside.wait());
        Ok(json.into())
    };
    migrations.add(1, 2, "pauses", step).unwrap();
    let loader = thread::spawn(move || view.migrate("[1]", 1, 3));
    meeting.wait();
    assert!(migrations.has_path(1, 3).unwrap() && migrations.list().unwrap().len() == 2);
    assert_eq!(migrations.migrate("[3]", 3, 3).unwrap(), "[3]");
    migrations.destroy().unwrap();
    meeting.wait();
    refused(loader.join().unwrap(), Status::DISPOSED, "destroyed");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fewest_steps_are_found_whenever_any_lead_there(pairs in prop::collection::btree_set((0..8u32, 0..8u32), 0..30)) {
        let pairs: Vec<_> = pairs.into_iter().filter(|(from, to)| from < to).collect();
        let mut fewest = [99; 8];
        fewest[0] = 0;
        for &(from, to) in &pairs {
            fewest[to as usize] = fewest[to as usize].min(fewest[from as usize] + 1);
        }
        let migrations = tracing(pairs);
        let steps = migrations.migrate("[0]", 0, 7).ok().map(|trace| trace.matches(',').count());
        prop_assert_eq!(steps, Some(fewest[7]).filter(|&steps| steps < 99));
        prop_assert_eq!(migrations.has_path(0, 7).unwrap(), steps.is_some());
    }
}
