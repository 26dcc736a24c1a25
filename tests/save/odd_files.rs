//! Pipes, long names, read-only leftovers and a closed stderr, for saves and for the other files that Aura opens.
#![cfg(unix)]
#![allow(unsafe_code)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

use aura::save::{self, Slot};
use aura::{ProfilerConfig, RecordingConfig, Replay, Scheduler, SchedulerConfig, Status};

use crate::{names, refused, scratch, slot};

/// For a test that changes its process. It runs the test again in a child, and is true only there.
fn in_own_process(test: &str) -> bool {
    const MARK: &str = "AURA_TEST_CHILD";
    if env::var_os(MARK).is_some() {
        return true;
    }
    let output = Command::new(env::current_exe().unwrap()).arg(test).env(MARK, "1").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    false
}

#[test]
fn with_stderr_closed_no_log_line_lands_in_a_file() {
    if !in_own_process("with_stderr_closed") {
        return;
    }
    // SAFETY: the bytes are valid, and any descriptor may be written to.
    let log = || unsafe { libc::write(2, b"a log line\n".as_ptr().cast(), 11) };
    // SAFETY: nothing in this process owns descriptor 2.
    let close_stderr = || unsafe { libc::close(2) };
    let ((_folder, path), scheduler) = (scratch(), Scheduler::new(SchedulerConfig::default()).unwrap());

    close_stderr();
    let replay = path.with_extension("aurareplay");
    scheduler.start_recording(RecordingConfig::file(&replay)).unwrap();
    assert_eq!(log(), -1);
    scheduler.stop_recording().unwrap();
    assert!(Replay::open(&replay).unwrap().info().complete);

    close_stderr();
    let done = AtomicBool::new(false);
    let whole = thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                log();
            }
        });
        let is_whole = || Slot::read(&path).is_ok_and(|read| !read.header().from_backup);
        let whole = (0..20).all(|_| slot(1, "1").write(&path).is_ok() && is_whole());
        done.store(true, Ordering::Relaxed);
        whole
    });
    assert!(whole);
}

#[test]
fn a_pipe_is_refused_without_waiting_for_its_other_end() {
    let ((_folder, path), scheduler) = (scratch(), Scheduler::new(SchedulerConfig::default()).unwrap());
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    refused(Replay::open(&path), Status::IO, "not a regular file");
    refused(Slot::read(&path), Status::IO, "not a regular file");
    refused(slot(1, "1").write(&path), Status::IO, "not a regular file");
    refused(save::delete(&path), Status::IO, "not a regular file");
    refused(scheduler.start_recording(RecordingConfig::file(&path)), Status::IO, "a.sav");
    scheduler.start_profiler(ProfilerConfig::default()).unwrap();
    refused(scheduler.write_trace(&path), Status::IO, "a.sav");
}

#[test]
fn a_save_with_the_longest_names_can_be_read_listed_and_deleted() {
    let (folder, _) = scratch();
    for length in [247, 251, 253, 255] {
        let path = folder.path().join("n".repeat(length));
        fs::write(&path, slot(1, "1").to_bytes()).unwrap();
        Slot::read(&path).unwrap();
        assert!(save::list(folder.path()).unwrap()[0].header.is_ok());
        refused(slot(1, "2").write(&path), Status::LIMIT, "needs room");
        save::delete(&path).unwrap();
        refused(Slot::read(&path), Status::NOT_FOUND, "does not exist");
    }
    let path = folder.path().join("n".repeat(246));
    fs::write(&path, "foreign").unwrap();
    slot(1, "1").write(&path).unwrap();
}

#[test]
fn a_read_only_leftover_does_not_block_saving() {
    if !in_own_process("a_read_only_leftover") {
        return;
    }
    let (folder, path) = scratch();
    let leave_over = |mode| {
        let leftover = path.with_extension("sav.aura-tmp");
        fs::write(&leftover, "half a save").unwrap();
        fs::set_permissions(&leftover, Permissions::from_mode(mode)).unwrap();
    };
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    leave_over(0o444);
    // Root may write to anything, so become another user, to whom the first leftover does not even belong.
    // SAFETY: it takes no pointers. It fails, harmlessly, for any user but root.
    unsafe { libc::seteuid(65534) };
    slot(1, "1").write(&path).unwrap();
    for mode in [0o444, 0] {
        leave_over(mode);
        slot(1, "2").write(&path).unwrap();
    }
    // SAFETY: as above.
    unsafe { libc::seteuid(libc::getuid()) };
    assert_eq!(names(folder.path()), ["a.sav", "a.sav.bak"]);
}

#[test]
fn a_reader_between_a_writers_two_renames_gets_the_new_save() {
    use std::os::fd::AsRawFd;
    let (folder, path) = scratch();
    let temporary = path.with_extension("sav.aura-tmp");
    fs::write(path.with_extension("sav.bak"), slot(1, "1").to_bytes()).unwrap();
    fs::write(&temporary, slot(1, "2").to_bytes()).unwrap();
    assert!(Slot::read(&path).unwrap().header().from_backup, "the writer was killed");

    let lock = fs::File::open(&temporary).unwrap();
    // SAFETY: the descriptor is open.
    assert_eq!(unsafe { libc::flock(lock.as_raw_fd(), libc::LOCK_EX) }, 0);
    thread::scope(|scope| {
        let reader = scope.spawn(|| Slot::read(&path).unwrap());
        let lister = scope.spawn(|| save::list(folder.path()).unwrap().remove(0).header.unwrap());
        thread::sleep(std::time::Duration::from_millis(20));
        fs::rename(&temporary, &path).unwrap();
        assert_eq!(reader.join().unwrap().json(), Some("2"));
        assert!(!lister.join().unwrap().from_backup);
    });
}
