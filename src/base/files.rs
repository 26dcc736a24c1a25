//! Opening files. Every file that the library reads or writes is opened here.
//!
//! A file never becomes descriptor 0, 1 or 2, where the host's output would be written into it, and opening one never
//! waits for the other end of a pipe.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use super::limits::PATH_BYTES;
use super::{Error, Result, Status};

pub(crate) use system::open;

/// Refuses an overlong path. Call it before the path is copied or put into a message.
pub(crate) fn check_path(path: &Path) -> Result {
    match path.as_os_str().len() {
        ..=PATH_BYTES => Ok(()),
        size => Err(Error::new(Status::LIMIT, format!("the path is {size} bytes long; the limit is {PATH_BYTES}"))),
    }
}

/// Opens a regular file for reading, and gives its length. Pipes, devices and folders are refused.
pub(crate) fn open_to_read(path: &Path) -> io::Result<(File, u64)> {
    let file = open(OpenOptions::new().read(true), path, Links::Follow)?;
    let metadata = file.metadata()?;
    if metadata.is_file() { Ok((file, metadata.len())) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Creates or empties a file for writing. A device works too, and so does a pipe that already has a reader.
pub(crate) fn create(path: &Path) -> io::Result<File> {
    let file = open(OpenOptions::new().write(true).create(true).truncate(true), path, Links::Follow)?;
    system::make_blocking(&file)?;
    Ok(file)
}

/// Lists a folder.
#[cfg(feature = "saves")]
pub(crate) fn read_folder(path: &Path) -> io::Result<std::fs::ReadDir> {
    // An open folder could hide a closed standard descriptor from another thread, and then free it for that one's file.
    #[cfg(unix)]
    system::occupy_standard_descriptors();
    std::fs::read_dir(path)
}

/// The status for a failed read or write.
pub(crate) fn status_of(error: &io::Error) -> Status {
    let is_too_long = cfg!(unix) && is_impossible_name(error);
    if error.kind() == io::ErrorKind::OutOfMemory || is_too_long { Status::LIMIT } else { Status::IO }
}

/// Whether no file can have this name: it is too long or, on Windows, has a forbidden character.
pub(crate) fn is_impossible_name(error: &io::Error) -> bool {
    error.raw_os_error().is_some_and(system::is_impossible_name)
}

/// What to do when the path is a symbolic link. Only Unix can refuse one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Follow,
    #[cfg_attr(not(feature = "saves"), allow(dead_code))]
    Refuse,
}

#[cfg(unix)]
mod system {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::{AsRawFd, IntoRawFd};
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;

    use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};

    use super::Links;

    pub(crate) fn open(options: &mut OpenOptions, path: &Path, links: Links) -> io::Result<File> {
        occupy_standard_descriptors();
        let no_follow = if links == Links::Refuse { libc::O_NOFOLLOW } else { 0 };
        let file = options.custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY | no_follow).open(path)?;
        // Another thread may have closed one of them just now. A clone always gets a higher number.
        if is_standard(&file) { file.try_clone() } else { Ok(file) }
    }

    /// Puts `/dev/null` on each closed standard descriptor, for good. Moving our file to a higher number afterwards
    /// would not be enough, since another thread could log into it first.
    ///
    /// The placeholder is read-only and closes on `exec`, so writes and child processes still find a closed descriptor.
    pub(super) fn occupy_standard_descriptors() {
        while let Some(placeholder) = File::open("/dev/null").ok().filter(is_standard) {
            let _ = placeholder.into_raw_fd();
        }
    }

    fn is_standard(file: &File) -> bool {
        file.as_raw_fd() <= libc::STDERR_FILENO
    }

    pub(super) fn is_impossible_name(code: i32) -> bool {
        code == libc::ENAMETOOLONG
    }

    pub(super) fn make_blocking(file: &File) -> io::Result<()> {
        Ok(fcntl_setfl(file, fcntl_getfl(file)? - OFlags::NONBLOCK)?)
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    use super::Links;

    pub(crate) fn open(options: &mut OpenOptions, path: &Path, _links: Links) -> io::Result<File> {
        options.open(path)
    }

    pub(super) fn is_impossible_name(code: i32) -> bool {
        const ERROR_INVALID_NAME: i32 = 123;
        const ERROR_FILENAME_EXCED_RANGE: i32 = 206;
        cfg!(windows) && matches!(code, ERROR_INVALID_NAME | ERROR_FILENAME_EXCED_RANGE)
    }

    pub(super) fn make_blocking(_file: &File) -> io::Result<()> {
        Ok(())
    }
}
