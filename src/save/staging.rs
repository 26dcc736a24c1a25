//! A save's temporary file, which is also the lock that makes its writers take turns.
//!
//! It has one fixed name, so leftovers cannot pile up, and the system releases the lock when a writer dies.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::disk;

pub(super) use system::{inherit_permissions, is_locked};

/// How long a writer waits for another.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The locked temporary file. Dropping it removes the file, unless it has been published.
pub(super) struct Staging<'a> {
    pub(super) file: File,
    path: Option<&'a Path>,
}

impl<'a> Staging<'a> {
    /// Creates and locks the file. `None` if another writer still holds it after `timeout`.
    pub(super) fn claim(path: &'a Path, timeout: Duration) -> io::Result<Option<Self>> {
        let start = Instant::now();
        loop {
            if let Some(file) = try_claim(path)? {
                let mut staging = Self { file, path: Some(path) };
                staging.file.set_len(0)?;
                staging.file.rewind()?;
                return Ok(Some(staging));
            }
            if start.elapsed() >= timeout {
                return Ok(None);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Renames it to `target`. From then on its old name is free for the next writer.
    pub(super) fn publish(&mut self, target: &Path) -> io::Result<()> {
        self.path.map_or(Ok(()), |path| disk::rename(path, target))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // If this fails, the next writer reuses the file.
        let _ = self.path.map(fs::remove_file);
    }
}

fn try_claim(path: &Path) -> io::Result<Option<File>> {
    // Not truncated yet: until it is locked it may be another writer's.
    let lock = || system::try_lock(OpenOptions::new().write(true).create(true).truncate(false), path);
    match lock() {
        Err(error) if error.kind() == ErrorKind::PermissionDenied && !is_locked(path) => {
            // A leftover may have become read-only. If it cannot be cleared, the second try fails as the first did.
            let _ = system::clear_read_only(path);
            lock()
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(None),
        other => other,
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File, OpenOptions, Permissions};
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::Path;

    use rustix::fs::{FlockOperation, flock};

    use super::disk;
    use crate::base::files::{self, Links};

    const OWNER_READ_WRITE: u32 = 0o600;

    /// Opens and locks the file. `None` if another writer has it.
    pub(super) fn try_lock(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
        let file = files::open(options, path, Links::Refuse)?;
        if !may_proceed(flock(&file, FlockOperation::NonBlockingLockExclusive).map_err(Into::into))? {
            return Ok(None);
        }
        // The last holder may have renamed or removed the file between our open and our lock.
        let held = file.metadata()?;
        match fs::metadata(path) {
            Ok(named) => Ok(((named.dev(), named.ino()) == (held.dev(), held.ino())).then_some(file)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Whether the answer to `flock` lets a writer go on. A volume without locks must still be able to save.
    pub(super) fn may_proceed(answer: io::Result<()>) -> io::Result<bool> {
        match answer {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(false),
            Err(error) if disk::is_unsupported(&error) || error.raw_os_error() == Some(libc::ENOLCK) => Ok(true),
            other => other.map(|()| true),
        }
    }

    /// Whether a writer holds the file now.
    pub(crate) fn is_locked(path: &Path) -> bool {
        let file = files::open(OpenOptions::new().read(true), path, Links::Refuse);
        file.is_ok_and(|file| flock(&file, FlockOperation::NonBlockingLockShared) == Err(rustix::io::Errno::WOULDBLOCK))
    }

    /// Makes a leftover writable or, if it belongs to another user, removes it.
    pub(super) fn clear_read_only(path: &Path) -> io::Result<()> {
        let leftover = fs::symlink_metadata(path)?;
        let writable = Permissions::from_mode(leftover.mode() | OWNER_READ_WRITE);
        if !leftover.is_file() || fs::set_permissions(path, writable).is_ok() {
            return Ok(());
        }
        // The lock is held through the removal, so that the file of a writer who has just started is never removed.
        try_lock(OpenOptions::new().read(true), path)?.map_or(Ok(()), |_lock| fs::remove_file(path))
    }

    /// Keeps a private save private, where the file system has modes.
    pub(crate) fn inherit_permissions(file: &File, old: &Path) {
        if let Ok(old) = fs::metadata(old) {
            let _ = file.set_permissions(Permissions::from_mode((old.mode() & 0o777) | OWNER_READ_WRITE));
        }
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{self, File, OpenOptions};
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    use super::disk::ERROR_SHARING_VIOLATION;
    use crate::base::files::{self, Links};

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;

    /// The lock consists of not sharing write access. Sharing delete access lets the file be renamed while it is held.
    pub(super) fn try_lock(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
        match files::open(options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE), path, Links::Refuse) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Whether a writer holds the file now.
    pub(crate) fn is_locked(path: &Path) -> bool {
        matches!(try_lock(OpenOptions::new().read(true), path), Ok(None))
    }

    #[allow(clippy::permissions_set_readonly_false, reason = "on Windows it only clears an attribute")]
    pub(super) fn clear_read_only(path: &Path) -> io::Result<()> {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(false);
        fs::set_permissions(path, permissions)
    }

    /// A new file takes its folder's access rules.
    pub(crate) fn inherit_permissions(_file: &File, _old: &Path) {}
}

/// Targets such as WASI, which have no locks and no permissions.
#[cfg(not(any(unix, windows)))]
mod system {
    use std::fs::{self, File, OpenOptions};
    use std::io;
    use std::path::Path;

    use crate::base::files::{self, Links};

    pub(super) fn try_lock(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
        files::open(options, path, Links::Refuse).map(Some)
    }

    pub(crate) fn is_locked(_path: &Path) -> bool {
        false
    }

    pub(super) fn clear_read_only(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    pub(crate) fn inherit_permissions(_file: &File, _old: &Path) {}
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_second_writer_is_kept_out_until_the_first_lets_go() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.aura-tmp");
        let claim = || Staging::claim(&path, Duration::ZERO).unwrap();
        let mut first = claim().unwrap();
        first.file.write_all(b"first").unwrap();
        assert!(claim().is_none() && is_locked(&path));
        assert_eq!(fs::read(&path).unwrap(), b"first");
        drop(first);
        fs::write(&path, "left over").unwrap();
        assert!(!is_locked(&path) && claim().is_some());
    }

    #[cfg(unix)]
    #[test]
    fn a_volume_without_locks_can_be_written_to() {
        let answer = |code| system::may_proceed(Err(io::Error::from_raw_os_error(code))).ok();
        assert_eq!([libc::ENOTSUP, libc::EINVAL, libc::ENOTTY, libc::ENOLCK].map(answer), [Some(true); 4]);
        assert_eq!([libc::EWOULDBLOCK, libc::EIO].map(answer), [Some(false), None]);
    }
}
