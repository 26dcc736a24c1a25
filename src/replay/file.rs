//! Opening and checking a recording.

use std::path::Path;
use std::sync::Arc;

use super::decode::TickReader;
use super::format::{BYTES_IN_MEMORY, Header};
use super::layout::RollbackLayout;
use super::records::{Mark, Source, unreadable};
use super::tick::TickRecord;
use crate::base::{Error, Result, Status, files, memory};

/// What a recording holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReplayInfo {
    /// The version of its format.
    pub version: u32,
    /// The index of its first tick.
    pub first_tick: u64,
    /// How many whole ticks it has.
    pub ticks: u64,
    /// The commands in them.
    pub commands: u64,
    /// The step of its first tick, in seconds.
    pub fixed_dt: f64,
    /// The sum of its steps.
    pub seconds: f64,
    /// The host's random seed.
    pub seed: u64,
    /// False if it was cut short, as by a crash.
    pub complete: bool,
    /// Whether it has hashes of the state.
    pub has_hashes: bool,
    /// Whether it has them for each system.
    pub has_system_hashes: bool,
    /// The players of the rollback that recorded it, or 0 if there was none.
    pub players: u32,
    /// That rollback's `input_size`.
    pub input_size: u32,
}

/// A recording that has been checked from end to end, ready to play. Clones share it.
#[derive(Clone)]
pub struct Replay(Arc<Checked>);

struct Checked {
    source: Arc<Source>,
    header: Header,
    info: ReplayInfo,
    last: Mark,
}

impl Replay {
    /// Opens and checks a recording. The file stays open, and is read a piece at a time. A file that was cut short, as
    /// by a crash, opens with the ticks that are complete.
    ///
    /// [`Status::CORRUPT`] if it is damaged, and [`Status::TOO_NEW`] if it has a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        files::check_path(path)?;
        let name = format!("the replay '{}'", path.display());
        let (file, size) = files::open_to_read(path).map_err(|error| unreadable(&name, &error))?;
        Self::check(Source::file(name, file, size))
    }

    /// As [`open`](Self::open), for what a sink was given. It copies up to 1 GiB.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let size = bytes.len();
        if size > BYTES_IN_MEMORY {
            let message = format!("the replay is {size} bytes, too many to copy into memory; open it as a file");
            return Err(Error::new(Status::LIMIT, message));
        }
        Self::check(Source::bytes(memory::copy(bytes, "a copy of the replay")?))
    }

    fn check(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let (mut reader, header) = TickReader::new(source.clone())?;
        let Header { first_tick, fixed_dt, seed, .. } = header;
        let (players, input_size) = header.rollback.as_ref().map_or((0, 0), |it| (it.players, it.input_size));
        let mut info = ReplayInfo {
            version: header.version(),
            first_tick,
            fixed_dt,
            seed,
            players,
            input_size,
            ..ReplayInfo::default()
        };
        let mut record = TickRecord::default();
        while reader.read(&mut record)? {
            if info.ticks == 0 {
                (info.first_tick, info.fixed_dt) = (record.tick, record.fixed_dt);
            }
            info.ticks += 1;
            info.commands += record.log.commands_from(0);
            info.seconds += record.fixed_dt;
            info.has_hashes |= record.hashes.end.is_some();
            info.has_system_hashes |= record.hashes.start.is_some();
        }
        info.complete = reader.has_ended();
        Ok(Self(Arc::new(Checked { source, header, info, last: reader.mark() })))
    }

    /// What it holds.
    pub fn info(&self) -> ReplayInfo {
        self.0.info
    }

    /// The host's name for the build that recorded it.
    pub fn build(&self) -> &str {
        &self.0.header.build
    }

    /// The host's own bytes.
    pub fn metadata(&self) -> &[u8] {
        &self.0.header.metadata
    }

    /// Refuses a scheduler whose rollback, or lack of one, is not that of the recording.
    pub(crate) fn check_fits(&self, rollback: Option<&RollbackLayout>) -> Result {
        let name = &self.0.source.name;
        let problem = match (&self.0.header.rollback, rollback) {
            (Some(recorded), Some(own)) => return recorded.check_fits(name, own),
            (None, None) => return Ok(()),
            (Some(_), None) => "with a rollback; create one with the same players and state first",
            (None, Some(_)) => "with no rollback; destroy this scheduler's first",
        };
        Err(Error::new(Status::LIFECYCLE, format!("{name} was recorded {problem}")))
    }

    pub(crate) fn reader(&self) -> Result<TickReader> {
        self.0.source.check_unchanged(self.0.last)?;
        Ok(TickReader::new(self.0.source.clone())?.0)
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} ticks", self.0.source.name, self.0.info.ticks)
    }
}
