//! Replacing and deleting a save so that, wherever the process stops, a reader finds one whole save.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::files::{Files, has_reserved_extension, is_foreign, open};
use super::staging::{self, LONGEST_WAIT, Staging};
use super::{Slot, disk};
use crate::base::{Error, Result, Status, files};

/// Is called before each step that touches the disk, so that tests can stop or fail every one.
type Checkpoint<'a> = &'a mut dyn FnMut(&'static str) -> io::Result<()>;

impl Slot {
    /// Writes atomically and durably, keeping the previous good save as `<path>.bak`.
    ///
    /// A file at that path that is no Aura save, or is a damaged save with no good backup, is first renamed to
    /// `<path>.kept-1`, or to the next free number. [`Status::TOO_NEW`] if the save that is there has a newer data
    /// version or container.
    pub fn write(&self, path: impl AsRef<Path>) -> Result {
        write(self, path.as_ref(), false, &mut |_| Ok(()))
    }

    /// As `write`, even over a newer save, which becomes the backup.
    pub fn force_write(&self, path: impl AsRef<Path>) -> Result {
        write(self, path.as_ref(), true, &mut |_| Ok(()))
    }
}

fn write(slot: &Slot, path: &Path, force: bool, checkpoint: Checkpoint) -> Result {
    let files = Files::of(path)?;
    if has_reserved_extension(&files.main) {
        let path = files.main.display();
        let message = format!("the path '{path}' ends as a backup, a temporary file or a kept copy does; rename it");
        return Err(Error::invalid(message));
    }
    let mut step = |doing: &'static str, work: &mut dyn FnMut() -> io::Result<()>| {
        checkpoint(doing).and_then(|()| work()).map_err(|error| failed(path, doing, &error))
    };

    let mut claimed = None;
    step("creating its temporary file", &mut || Staging::claim(&files.temporary, LONGEST_WAIT).map(|it| claimed = it))?;
    let mut staging = claimed.ok_or_else(|| busy(path))?;
    let plan = Plan::new(&files, slot.header().version, force)?;
    staging::inherit_permissions(&staging.file, if files.main.exists() { &files.main } else { &files.backup });

    step("writing its header", &mut || {
        let mut buffered = BufWriter::new(&staging.file);
        slot.write_header(&mut buffered).and_then(|()| buffered.flush())
    })?;
    step("writing its data", &mut || staging.file.write_all(slot.data()))?;
    step("syncing it", &mut || disk::sync(&staging.file))?;
    for (keep, file) in [(plan.keep_main, &files.main), (plan.keep_backup, &files.backup)] {
        if keep {
            step("keeping the file that was there", &mut || disk::rename(file, &files.unused_kept_path()?))?;
        }
    }
    if plan.back_up_main {
        // If the process stops before the next step, readers find this same save as the backup.
        step("making the old save the backup", &mut || disk::rename(&files.main, &files.backup))?;
    }
    step("moving it into place", &mut || staging.publish(&files.main))?;
    step("syncing its folder", &mut || disk::sync_folder(files.folder(), Some(&staging.file)))
}

/// What a write does with the files that are there. To keep one is to rename it to a name that no write replaces.
struct Plan {
    back_up_main: bool,
    keep_main: bool,
    keep_backup: bool,
}

impl Plan {
    /// Refuses to replace a save that is newer than `version`, unless the write is forced.
    fn new(files: &Files, version: u32, force: bool) -> Result<Self> {
        let newest = if force { u32::MAX } else { version };
        let main_exists = match open(&files.main, newest, |opened| opened.verify()) {
            Err(error) if error.status() == Status::CORRUPT => true,
            Err(error) if error.status() == Status::NOT_FOUND => false,
            Err(error) if !(force && error.status() == Status::TOO_NEW) => return Err(with_way_out(error)),
            _ => {
                // The old backup is about to be replaced. If it cannot be read, it may be another program's.
                let keep_backup = files.has_backup() && is_foreign(&files.backup).unwrap_or(true);
                return Ok(Self { back_up_main: true, keep_main: false, keep_backup });
            }
        };
        // The backup is now the save that a reader would get.
        let (keep_main, keep_backup) = match files.open_backup(newest, |opened| opened.verify()) {
            Ok(()) => (main_exists && is_foreign(&files.main)?, false),
            // It may be all that is left of the save, and the write after this one would replace it.
            Err(error) if error.status() == Status::CORRUPT => (main_exists, true),
            Err(error) if error.status() == Status::NOT_FOUND || force => (main_exists, false),
            Err(error) => return Err(with_way_out(error)),
        };
        Ok(Self { back_up_main: false, keep_main, keep_backup })
    }
}

fn with_way_out(error: Error) -> Error {
    if error.status() != Status::TOO_NEW {
        return error;
    }
    Error::new(Status::TOO_NEW, format!("{error}; write to another path, or force the write"))
}

/// Deletes a save with its backup. Its kept copies stay.
///
/// [`Status::NOT_FOUND`] if there is neither. [`Status::CORRUPT`], with nothing deleted, if the file is no Aura save.
/// A damaged save can be deleted, and an empty or zero-filled file counts as one.
pub fn delete(path: impl AsRef<Path>) -> Result {
    let path = path.as_ref();
    let files = Files::of(path)?;
    // Go on without the lock if its file cannot be created: the disk may be full, and deleting is how to make room.
    let lock = Staging::claim(&files.temporary, LONGEST_WAIT);
    if matches!(lock, Ok(None)) {
        return Err(busy(path));
    }
    if is_foreign(&files.main)? {
        let message = format!("'{}' is no Aura save, so it was not deleted; remove it yourself", path.display());
        return Err(Error::new(Status::CORRUPT, message));
    }
    let backup = (files.has_backup() && !is_foreign(&files.backup)?).then_some(&files.backup);
    let mut found = false;
    // The backup goes first, so that stopping in between cannot bring an older save back.
    for file in backup.into_iter().chain([&files.main]) {
        match disk::remove(file) {
            Ok(()) => found = true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(failed(file, "deleting it", &error)),
        }
    }
    drop(lock);
    if !found {
        return Err(Error::new(Status::NOT_FOUND, format!("the save '{}' does not exist", path.display())));
    }
    disk::sync_folder(files.folder(), None).map_err(|error| failed(path, "syncing its folder", &error))
}

fn failed(path: &Path, doing: &str, error: &io::Error) -> Error {
    let hint = match error.kind() {
        io::ErrorKind::NotFound => "; create its folder first",
        _ if files::is_impossible_name(error) => "; its name needs room for 9 more bytes, for '.aura-tmp'",
        _ => "",
    };
    Error::new(files::status_of(error), format!("the save '{}' failed while {doing}: {error}{hint}", path.display()))
}

fn busy(path: &Path) -> Error {
    let message =
        format!("another writer has held the save '{}' for {LONGEST_WAIT:?}; try again later", path.display());
    Error::new(Status::BUSY, message)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn slot(number: u8) -> Slot {
        let mut slot = Slot::new("slot").unwrap();
        slot.set_binary(vec![number; 1000]).unwrap();
        slot
    }

    /// Reads a copy of the files. A reader of the originals would wait for the writer that the test has stopped.
    fn number_at(path: &Path) -> Option<u8> {
        let folder = tempfile::tempdir().unwrap();
        let [from, to] = [path, &folder.path().join("copy")].map(|path| Files::of(path).unwrap());
        let _ = (fs::copy(from.main, &to.main), fs::copy(from.backup, to.backup));
        match Slot::read(to.main) {
            Ok(read) => Some(read.data()[0]).filter(|&number| read.data() == slot(number).data()).or(Some(0)),
            Err(error) if error.status() == Status::NOT_FOUND => None,
            Err(error) => panic!("{error}"),
        }
    }

    /// Each state that a write can start from, and the save that a reader gets there.
    const STARTS: [(&str, Option<u8>); 5] =
        [("empty", None), ("one", Some(1)), ("two", Some(2)), ("damaged", Some(1)), ("missing", Some(1))];

    fn prepare(start: &str, path: &Path) {
        let writes = ["empty", "one"].iter().position(|&name| name == start).unwrap_or(2) as u8;
        (1..=writes).for_each(|number| slot(number).write(path).unwrap());
        match start {
            "damaged" => fs::write(path, &slot(2).to_bytes()[..500]).unwrap(),
            "missing" => fs::remove_file(path).unwrap(),
            _ => {}
        }
    }

    #[test]
    fn a_stop_or_a_failure_at_every_step_leaves_the_old_save_or_the_new() {
        for (start, old) in STARTS {
            for failing in 0.. {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("a.sav");
                prepare(start, &path);
                let (mut reached, mut expected) = (0, old);
                let result = write(&slot(9), &path, false, &mut |doing| {
                    expected = if doing == "syncing its folder" { Some(9) } else { old };
                    // What a kill here would leave.
                    assert_eq!(number_at(&path), expected, "{start}: before {doing}");
                    reached += 1;
                    if reached > failing { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
                });
                assert_eq!(number_at(&path), expected, "{start}: step {failing}");
                assert!(!Files::of(&path).unwrap().temporary.exists());
                let Err(error) = result else {
                    assert_eq!(failing, if matches!(start, "one" | "two") { 7 } else { 6 });
                    break;
                };
                assert_eq!(error.status(), Status::IO);
                slot(10).write(&path).unwrap();
                assert_eq!((number_at(&path), number_at(&path.with_extension("sav.bak"))), (Some(10), expected));
            }
        }
    }

    #[test]
    fn a_failure_at_every_step_leaves_another_programs_file_in_the_folder() {
        for failing in 0..7 {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a.sav");
            fs::write(&path, "old format").unwrap();
            let mut steps = 0..failing;
            write(&slot(9), &path, false, &mut |_| steps.next().map(drop).ok_or(io::ErrorKind::Other.into()))
                .unwrap_err();
            let kept = if failing <= 4 { path } else { path.with_extension("sav.kept-1") };
            assert_eq!(fs::read(kept).unwrap(), b"old format");
        }
    }
}
