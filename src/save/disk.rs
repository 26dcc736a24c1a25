//! Syncing, renaming and removing files, and which refusals from the system must not stop a save.
//!
//! Each decision is a function that is given the system call or its error, so tests reach it on every platform.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// How long to retry on a file that another program has locked, and how long to sleep between tries.
const RETRY_FOR: Duration = Duration::from_secs(2);
const RETRY_EVERY: Duration = Duration::from_millis(20);

const ERROR_ACCESS_DENIED: i32 = 5;
pub(super) const ERROR_SHARING_VIOLATION: i32 = 32;

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_locked(cfg!(windows), || fs::rename(from, to), thread::sleep)
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    retry_while_locked(cfg!(windows), || fs::remove_file(path), thread::sleep)
}

/// On Windows, antivirus software and indexers lock a new file for a moment, so these two errors usually pass.
fn retry_while_locked(
    on_windows: bool,
    mut attempt: impl FnMut() -> io::Result<()>,
    mut sleep: impl FnMut(Duration),
) -> io::Result<()> {
    let is_locked =
        |error: &io::Error| matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION));
    let mut waited = Duration::ZERO;
    loop {
        match attempt() {
            Err(error) if on_windows && is_locked(&error) && waited < RETRY_FOR => sleep(RETRY_EVERY),
            result => return result,
        }
        waited += RETRY_EVERY;
    }
}

/// Whether the volume does not have the operation at all, as opposed to having failed at it. On macOS, SMB and some
/// other volumes answer `F_FULLFSYNC`, `flock` and the sync of a folder with one of these.
#[cfg(unix)]
pub(super) fn is_unsupported(error: &io::Error) -> bool {
    let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS];
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Uses the strongest sync that the volume has. A volume that has none can still be saved to.
#[cfg(unix)]
fn sync_with(full: impl FnOnce() -> io::Result<()>, plain: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    full()
        .or_else(|error| if is_unsupported(&error) { plain() } else { Err(error) })
        .or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// On Apple's systems `sync_all` is `F_FULLFSYNC`, which fewer volumes have than `fsync`.
#[cfg(unix)]
pub(super) fn sync(file: &File) -> io::Result<()> {
    sync_with(|| file.sync_all(), || Ok(rustix::fs::fsync(file)?))
}

#[cfg(not(unix))]
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Makes the renames and removals in a folder durable.
#[cfg(unix)]
pub(super) fn sync_folder(folder: &Path, _renamed: Option<&File>) -> io::Result<()> {
    use crate::base::files::{self, Links};

    sync(&files::open(fs::OpenOptions::new().read(true), folder, Links::Follow)?)
}

/// Not every Windows file system can flush a folder, so the renamed file is flushed too, and only its result counts.
#[cfg(windows)]
pub(super) fn sync_folder(folder: &Path, renamed: Option<&File>) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    use crate::base::files::{self, Links};

    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
    let mut options = fs::OpenOptions::new();
    let folder = files::open(options.write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS), folder, Links::Follow);
    let _ = folder.and_then(|folder| folder.sync_all());
    renamed.map_or(Ok(()), sync)
}

/// Targets such as WASI cannot sync a folder.
#[cfg(not(any(unix, windows)))]
pub(super) fn sync_folder(_folder: &Path, renamed: Option<&File>) -> io::Result<()> {
    renamed.map_or(Ok(()), sync)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fail(code: i32) -> io::Result<()> {
        Err(io::Error::from_raw_os_error(code))
    }

    /// The error code, and the time slept, when the first `failures` attempts give `code`.
    fn retried(on_windows: bool, code: i32, mut failures: i32) -> (Option<i32>, Duration) {
        let mut slept = Duration::ZERO;
        let attempt = || {
            failures -= 1;
            if failures < 0 { Ok(()) } else { fail(code) }
        };
        let result = retry_while_locked(on_windows, attempt, |time| slept += time);
        (result.err().and_then(|error| error.raw_os_error()), slept)
    }

    #[test]
    fn only_a_file_that_is_locked_on_windows_is_retried_and_only_for_two_seconds() {
        for code in [5, 32] {
            assert_eq!(retried(true, code, 3), (None, 3 * RETRY_EVERY));
            assert_eq!(retried(true, code, i32::MAX), (Some(code), Duration::from_secs(2)));
            assert_eq!(retried(false, code, 1), (Some(code), Duration::ZERO));
        }
        assert_eq!(retried(true, 2, 1), (Some(2), Duration::ZERO));
    }

    #[cfg(unix)]
    #[test]
    fn a_sync_that_the_volume_lacks_is_passed_over_and_one_that_fails_is_not() {
        for code in [libc::ENOTSUP, libc::EINVAL, libc::ENOTTY] {
            assert!(sync_with(|| fail(code), || Ok(())).is_ok());
            assert!(sync_with(|| fail(code), || fail(code)).is_ok());
            assert_eq!(sync_with(|| fail(code), || fail(libc::EIO)).unwrap_err().raw_os_error(), Some(libc::EIO));
        }
        assert!(sync_with(|| fail(libc::ENOSPC), || Ok(())).is_err());
    }
}
