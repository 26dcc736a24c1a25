//! A folder's saves, for a load menu.

use std::cmp::Reverse;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Header;
use super::container::MAGIC;
use super::files::{BACKUP, Files, has_reserved_extension};
use crate::base::{Error, Result, Status, files, memory};

const WHAT: &str = "the list of saves";

/// One save in a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What to read, load or delete.
    pub path: PathBuf,
    /// Its header, or why it has none: it is damaged, in a newer container or unreadable.
    pub header: Result<Header>,
}

/// The saves in a folder, newest first, without reading their data. Kept copies and files that are not saves are left
/// out.
pub fn list(folder: impl AsRef<Path>) -> Result<Vec<Entry>> {
    let mut entries = memory::collect(candidates(folder.as_ref())?.into_iter().filter_map(entry), WHAT)?;
    let age = |entry: &Entry| Reverse(entry.header.as_ref().ok().map(|header| header.timestamp_ms));
    entries.sort_unstable_by(|a, b| age(a).cmp(&age(b)).then_with(|| a.path.cmp(&b.path)));
    Ok(entries)
}

/// The paths that may be saves. A backup stands for its save, which may be missing.
fn candidates(folder: &Path) -> Result<Vec<PathBuf>> {
    files::check_path(folder)?;
    let unlistable = |error: io::Error| {
        let status = if error.kind() == io::ErrorKind::NotFound { Status::NOT_FOUND } else { files::status_of(&error) };
        Error::new(status, format!("the folder '{}' cannot be listed: {error}", folder.display()))
    };
    let mut paths = Vec::new();
    for item in files::read_folder(folder).map_err(unlistable)? {
        let mut path = item.map_err(unlistable)?.path();
        if path.extension().is_some_and(|extension| extension == BACKUP) {
            path.set_extension("");
        }
        if !has_reserved_extension(&path) {
            memory::push(&mut paths, path, WHAT)?;
        }
    }
    paths.sort_unstable();
    paths.dedup();
    Ok(paths)
}

fn entry(path: PathBuf) -> Option<Entry> {
    let files = Files::of(&path).ok()?;
    let header = files.peek();
    (header.is_ok() || may_be_a_save(&files.main) || may_be_a_save(&files.backup)).then_some(Entry { path, header })
}

/// A file that cannot be opened may be one, and the player should hear of it.
fn may_be_a_save(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && files::open_to_read(path)
            .map_or(true, |(mut file, _)| file.read_exact(&mut start).is_ok() && start == *MAGIC)
}
