//! The files of one save, and reading them.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::container::{self, Opened, unreadable};
use super::{Header, Slot, staging};
use crate::base::{Error, Result, Status, files};

pub(super) const BACKUP: &str = "bak";
const TEMPORARY: &str = "aura-tmp";
/// Followed by a number. With up to three digits it is no longer than `TEMPORARY`, so it fits wherever that does.
const KEPT: &str = "kept-";

/// How long a reader waits for a writer to put a missing save in place.
const WAIT_FOR_WRITER: Duration = Duration::from_secs(3);

pub(super) struct Files {
    pub(super) main: PathBuf,
    pub(super) backup: PathBuf,
    pub(super) temporary: PathBuf,
}

impl Files {
    pub(super) fn of(path: &Path) -> Result<Self> {
        files::check_path(path)?;
        // `file_name` alone would overlook a trailing separator.
        let text = path.as_os_str().as_encoded_bytes();
        if !path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes())) {
            return Err(Error::invalid(format!("the path '{}' names no file; end it with one", path.display())));
        }
        // A rename would replace a link, so work beside its target. The target may be missing during a write.
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let main = std::iter::successors(Some(path.to_owned()), target).take(16).last().unwrap_or_default();
        Ok(Self { backup: with_suffix(&main, BACKUP), temporary: with_suffix(&main, TEMPORARY), main })
    }

    pub(super) fn folder(&self) -> &Path {
        self.main.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The first name for a kept copy that no file has yet. The caller holds the writers' lock.
    pub(super) fn unused_kept_path(&self) -> io::Result<PathBuf> {
        let mut number = 0u64;
        loop {
            number += 1;
            let path = with_suffix(&self.main, &format!("{KEPT}{number}"));
            match fs::symlink_metadata(&path) {
                Ok(_) => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(path),
                Err(error) => return Err(error),
            }
        }
    }

    /// Reads the save, refusing data newer than `newest`.
    pub(super) fn read(&self, newest: u32) -> Result<Slot> {
        self.wait_for_writer(|| open(&self.main, newest, |opened| opened.into_slot()))
            .or_else(|error| self.fall_back(error, || self.read_backup(newest)))
    }

    pub(super) fn read_backup(&self, newest: u32) -> Result<Slot> {
        self.open_backup(newest, |opened| opened.into_slot())
    }

    /// Reads the header alone.
    pub(super) fn peek(&self) -> Result<Header> {
        self.wait_for_writer(|| open(&self.main, u32::MAX, |opened| opened.into_header()))
            .or_else(|error| self.fall_back(error, || self.open_backup(u32::MAX, |opened| opened.into_header())))
    }

    /// Whether there is a file with the backup's name. A save's name can be so long that there cannot be one.
    pub(super) fn has_backup(&self) -> bool {
        let is_absent = |error: io::Error| error.kind() == io::ErrorKind::NotFound || files::is_impossible_name(&error);
        !fs::symlink_metadata(&self.backup).is_err_and(is_absent)
    }

    pub(super) fn open_backup<T>(&self, newest: u32, take: impl FnOnce(Opened) -> Result<T>) -> Result<T> {
        if !self.has_backup() {
            return Err(named(&self.backup, unreadable(io::ErrorKind::NotFound.into())));
        }
        open(&self.backup, newest, |mut opened| {
            opened.header.from_backup = true;
            take(opened)
        })
    }

    /// Between a writer's two renames the save is missing, though nothing is wrong. This repeats `read` until that is
    /// over.
    fn wait_for_writer<T>(&self, read: impl Fn() -> Result<T>) -> Result<T> {
        /// A writer can finish, and the next one start, between our read and our look at the lock.
        const TRIES_WITHOUT_WRITER: u32 = 8;
        let (start, mut tries) = (Instant::now(), 0);
        loop {
            let result = read();
            let is_missing = result.as_ref().is_err_and(|error| error.status() == Status::NOT_FOUND);
            if !is_missing || tries == TRIES_WITHOUT_WRITER || !self.has_backup() {
                return result;
            }
            if staging::is_locked(&self.temporary) && start.elapsed() < WAIT_FOR_WRITER {
                thread::sleep(Duration::from_micros(100));
            } else {
                tries += 1;
            }
        }
    }

    /// Only damage or absence leads to the backup. A save that is too new or unreadable is still the latest one, and
    /// playing on from an older one would lose it.
    fn fall_back<T>(&self, main: Error, read_backup: impl FnOnce() -> Result<T>) -> Result<T> {
        if !matches!(main.status(), Status::CORRUPT | Status::NOT_FOUND) {
            return Err(main);
        }
        read_backup().map_err(|backup| match (main.status(), backup.status()) {
            (Status::NOT_FOUND, Status::NOT_FOUND) => main,
            (_, Status::NOT_FOUND) => Error::new(Status::CORRUPT, format!("{main}; it has no backup")),
            (_, status) => Error::new(status, format!("{main}; {backup}")),
        })
    }
}

fn with_suffix(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.extend([".", extension].map(OsStr::new));
    name.into()
}

/// Whether a path ends as a backup, a temporary file or a kept copy does. Case is ignored, as many file systems do.
pub(super) fn has_reserved_extension(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    extension == BACKUP || extension == TEMPORARY || extension.strip_prefix(KEPT).is_some_and(is_number)
}

/// Gives one file to `take`, if its header is sound and its data no newer than `newest`.
pub(super) fn open<T>(path: &Path, newest: u32, take: impl FnOnce(Opened) -> Result<T>) -> Result<T> {
    let attempt = || {
        let (mut file, length) = files::open_to_read(path).map_err(unreadable)?;
        let opened = Opened::new(&mut file, length)?;
        check_version(opened.header.version, newest)?;
        take(opened)
    };
    attempt().map_err(|error| named(path, error))
}

/// Whether a file is another program's, and not a save, not even a damaged one. A missing file is not foreign.
pub(super) fn is_foreign(path: &Path) -> Result<bool> {
    match files::open_to_read(path).and_then(|(file, _)| container::is_foreign(file)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        other => other.map_err(|error| named(path, unreadable(error))),
    }
}

fn named(path: &Path, error: Error) -> Error {
    Error::new(error.status(), format!("the save '{}' {error}", path.display()))
}

/// The error's message lacks its subject, which the caller puts in front.
pub(super) fn check_version(version: u32, newest: u32) -> Result {
    if version > newest {
        return Err(Error::new(Status::TOO_NEW, format!("has data version {version}, newer than {newest}")));
    }
    Ok(())
}

impl Slot {
    /// Reads a save of any data version. If it is damaged or missing, reads its backup and sets `from_backup`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Files::of(path.as_ref())?.read(u32::MAX)
    }
}
