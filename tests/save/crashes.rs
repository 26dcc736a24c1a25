//! Real kills, a real failed write, and writers that race.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use aura::save::Slot;

use crate::{names, scratch};

const SIZE: usize = 200_000;
const WRITER: [&str; 5] = ["crashes::writer", "--exact", "--ignored", "--nocapture", "--quiet"];

fn numbered(number: u32) -> Slot {
    let mut slot = Slot::new(&number.to_string()).unwrap();
    slot.set_binary(vec![number as u8; SIZE]).unwrap();
    slot
}

fn whole_number_at(path: &Path) -> u32 {
    whole_number(&Slot::read(path).unwrap())
}

fn whole_number(slot: &Slot) -> u32 {
    let number = slot.header().id.parse().unwrap();
    assert!(slot.data() == numbered(number).data());
    number
}

#[test]
#[ignore = "the child process of the tests below"]
fn writer() {
    let Some(path) = env::var_os("AURA_TEST_SAVE") else { return };
    for number in (whole_number_at(path.as_ref()) + 1..).take(10_000) {
        match numbered(number).write(&path) {
            Ok(()) => println!("wrote {number}"),
            Err(error) => return println!("failed {}: {error}", error.status()),
        }
    }
}

#[test]
fn a_kill_leaves_the_last_finished_save_or_the_next() {
    let (folder, path) = scratch();
    numbered(0).write(&path).unwrap();
    for round in 0..40 {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut child = command.args(WRITER).env("AURA_TEST_SAVE", &path).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut written = lines.filter_map(|line| line.ok()?.strip_prefix("wrote ")?.parse::<u32>().ok());
        let first = written.next().unwrap();
        thread::sleep(Duration::from_micros(round * 137));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = written.last().unwrap_or(first);
        assert!((last..=last + 1).contains(&whole_number_at(&path)));
        assert!(names(folder.path()).len() <= 3);
    }
    numbered(0).write(&path).unwrap();
    assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
}

/// A limit on file size fails a write midway, as a full disk does.
#[cfg(unix)]
#[test]
fn running_out_of_room_keeps_the_save_and_its_backup() {
    let (folder, path) = scratch();
    (1..=2).for_each(|number| numbered(number).write(&path).unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 64; exec "$@""#, "sh"]).arg(env::current_exe().unwrap()).args(WRITER);
    let said = String::from_utf8(shell.env("AURA_TEST_SAVE", &path).output().unwrap().stdout).unwrap();
    assert!(said.contains("failed AURA_ERR_IO") && said.contains("writing its data"), "{said}");
    assert_eq!((whole_number_at(&path), whole_number_at(&path.with_extension("sav.bak"))), (2, 1));
    assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
}

#[test]
fn writers_of_one_path_take_turns() {
    let (folder, path) = scratch();
    numbered(0).write(&path).unwrap();
    thread::scope(|scope| {
        let path = &path;
        let write = |writer| scope.spawn(move || (0..25).for_each(|_| numbered(writer).write(path).unwrap()));
        let writers = [1, 2, 3].map(write);
        // Windows may refuse to replace a file that a reader has open.
        while cfg!(unix) && !writers.iter().all(|writer| writer.is_finished()) {
            let read = Slot::read(path).unwrap();
            assert!(whole_number(&read) <= 3 && !read.header().from_backup);
        }
    });
    assert!(whole_number_at(&path) > 0 && whole_number_at(&path.with_extension("sav.bak")) > 0);
    assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
}
