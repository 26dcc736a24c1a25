//! Recording a scheduler's ticks.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::encode::Encoder;
use super::format::Header;
use super::layout::RollbackLayout;
use super::session::{HashFn, ReplayState, Report, Session};
use super::tick::TickRecord;
use crate::base::direct::Keeper;
use crate::base::{Error, Failure, Phase, Result, files};

type Sink = Box<dyn FnMut(&[u8]) -> Result + Send>;

const SOURCE: &str = "replay:recording";
/// This much is written at once, whatever `flush_ticks` says.
const MOST_WAITING: usize = 64 << 10;

enum Target {
    File(PathBuf),
    Sink(Sink),
}

/// Where a recording goes, and what it holds besides the commands.
#[must_use]
pub struct RecordingConfig {
    target: Target,
    header: Header,
    hash: Option<HashFn>,
    hash_systems: bool,
    flush_ticks: u32,
    pub(crate) keeper: Option<Keeper>,
}

impl RecordingConfig {
    fn new(target: Target) -> Self {
        Self { target, header: Header::default(), hash: None, hash_systems: false, flush_ticks: 1, keeper: None }
    }

    /// Records to a file, which it replaces.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::new(Target::File(path.into()))
    }

    /// Records to the host's own storage. Each call is given the next whole records.
    pub fn sink(write: impl FnMut(&[u8]) -> Result + Send + 'static) -> Self {
        Self::new(Target::Sink(Box::new(write)))
    }

    /// The host's name for this build, of up to 255 bytes.
    pub fn build(mut self, build: impl Into<String>) -> Self {
        self.header.build = build.into();
        self
    }

    /// The simulation's random seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.header.seed = seed;
        self
    }

    /// Up to 16 MiB of the host's own, such as the level or the state to start from.
    pub fn metadata(mut self, metadata: impl Into<Vec<u8>>) -> Self {
        self.header.metadata = metadata.into();
        self
    }

    /// Hashes the simulation's state at the end of each tick. A rollback hashes its own parts instead.
    pub fn hash(self, hash: impl Fn() -> Result<u64> + Send + Sync + 'static) -> Self {
        Self { hash: Some(Arc::new(hash)), ..self }
    }

    /// Also hashes before each tick and after each of its systems, so that a playback can name the one that differs.
    pub fn hash_systems(self, hash_systems: bool) -> Self {
        Self { hash_systems, ..self }
    }

    /// How many ticks are collected before each write. A crash loses those not yet written. Default 1; 0 is the same.
    pub fn flush_ticks(self, flush_ticks: u32) -> Self {
        Self { flush_ticks, ..self }
    }
}

/// Where a scheduler's latest recording stands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RecordingStatus {
    /// Never [`ReplayState::Finished`].
    pub state: ReplayState,
    /// The ticks recorded.
    pub ticks: u64,
    /// The bytes written.
    pub bytes: u64,
    /// Why it failed.
    pub error: Option<Error>,
}

/// Where the bytes go. It outlives its recording while the sink runs, since the sink may stop the recording.
struct Output {
    /// Which of the scheduler's recordings this is.
    number: u64,
    waiting: Mutex<Vec<u8>>,
    /// Locked while the sink runs. With it is the buffer that it is shown.
    sink: Mutex<(Sink, Vec<u8>)>,
    _keeper: Option<Keeper>,
}

struct Recording {
    encoder: Encoder,
    output: Arc<Output>,
    hash: Option<HashFn>,
    hash_systems: bool,
    flush_ticks: u32,
    unflushed: u32,
    record: TickRecord,
    /// It was stopped during a tick, and ends with that tick.
    stopping: bool,
}

fn file_sink(path: &Path) -> Result<Sink> {
    files::check_path(path)?;
    let name = path.display().to_string();
    let failed = move |error: std::io::Error| {
        Error::new(files::status_of(&error), format!("the recording '{name}' cannot be written: {error}"))
    };
    let mut file = files::create(path).map_err(&failed)?;
    Ok(Box::new(move |bytes| file.write_all(bytes).map_err(&failed)))
}

#[derive(Default)]
pub(crate) struct Recorder {
    recording: RefCell<Option<Box<Recording>>>,
    status: RefCell<RecordingStatus>,
    /// The number of the recording that `status` describes.
    latest: Cell<u64>,
}

impl Recorder {
    pub(crate) fn status(&self) -> RecordingStatus {
        self.status.borrow().clone()
    }

    pub(super) fn hashes_systems(&self) -> bool {
        self.recording.borrow().as_ref().is_some_and(|recording| recording.hash_systems)
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.recording.borrow().as_ref().is_some_and(|recording| recording.stopping)
    }

    pub(crate) fn start(
        &self,
        session: &Session,
        config: RecordingConfig,
        first_tick: u64,
        fixed_dt: f64,
        rollback: Option<RollbackLayout>,
    ) -> Result {
        let RecordingConfig { target, mut header, hash, hash_systems, flush_ticks, keeper } = config;
        if hash_systems && hash.is_none() && rollback.is_none() {
            return Err(Error::invalid("hashing after each system is on, but there is no hash callback; set one"));
        }
        (header.first_tick, header.fixed_dt, header.rollback) = (first_tick, fixed_dt, rollback);
        let mut waiting = Vec::new();
        let encoder = Encoder::new(&header, &mut waiting)?;
        let sink = match target {
            Target::File(path) => file_sink(&path)?,
            Target::Sink(sink) => sink,
        };
        session.start(false, header.rollback.is_some());
        self.latest.set(self.latest.get() + 1);
        let (waiting, sink) = (Mutex::new(waiting), Mutex::new((sink, Vec::new())));
        let output = Arc::new(Output { number: self.latest.get(), waiting, sink, _keeper: keeper });
        self.status.replace(RecordingStatus { state: ReplayState::Active, ..RecordingStatus::default() });
        self.recording.replace(Some(Box::new(Recording {
            encoder,
            output: output.clone(),
            hash,
            hash_systems,
            flush_ticks,
            unflushed: 0,
            record: TickRecord { fixed_dt, ..TickRecord::default() },
            stopping: false,
        })));
        self.write_waiting(session, &output)
    }

    pub(crate) fn flush(&self, session: &Session) -> Result {
        let output = self.recording.borrow().as_ref().map(|recording| recording.output.clone());
        output.map_or(Ok(()), |output| self.write_waiting(session, &output))
    }

    /// Ends the recording now or, during a tick, with that tick. If the recording has failed, this returns why.
    pub(crate) fn stop(&self, session: &Session) -> Result {
        if let Some(recording) = self.recording.borrow_mut().as_mut().filter(|_| session.is_in_tick()) {
            recording.stopping = true;
            return Ok(());
        }
        let earlier = self.status.borrow().error.clone();
        earlier.map_or_else(|| self.finish(session), Err)
    }

    pub(crate) fn dispose(&self, session: &Session, report: Report<'_>) {
        if let Err(error) = self.finish(session) {
            report(&Failure::new(SOURCE, None, error));
        }
    }

    pub(super) fn begin_tick(&self, session: &Session, tick: u64, fixed_dt: f64) {
        if let Some(recording) = self.recording.borrow_mut().as_mut() {
            let Recording { record, hash, hash_systems, .. } = &mut **recording;
            record.log.clear();
            (record.tick, record.fixed_dt) = (tick, fixed_dt);
            record.jumped = session.begin_tick(&mut record.log, hash.clone(), *hash_systems);
        }
    }

    pub(super) fn end_tick(&self, session: &Session, report: Report<'_>) {
        self.add_tick(session, report, |record| _ = session.end_tick(&mut record.log, &mut record.hashes));
    }

    /// Adds the tick that `fill` completes to the recording.
    pub(super) fn add_tick(&self, session: &Session, report: Report<'_>, fill: impl FnOnce(&mut TickRecord)) {
        let mut slot = self.recording.borrow_mut();
        let Some(recording) = slot.as_deref_mut() else { return };
        fill(&mut recording.record);
        let output = recording.output.clone();
        let encoded = recording.encoder.tick(&recording.record, &mut output.waiting.lock());
        recording.unflushed += 1;
        let is_due = recording.unflushed >= recording.flush_ticks || output.waiting.lock().len() >= MOST_WAITING;
        if is_due {
            recording.unflushed = 0;
        }
        let stopping = recording.stopping;
        drop(slot);
        self.status.borrow_mut().ticks += u64::from(encoded.is_ok());
        let result = match encoded {
            Err(error) => {
                self.fail(session, &output, &error);
                self.write_waiting(session, &output).and(Err(error))
            }
            Ok(()) if stopping => self.finish(session),
            Ok(()) if is_due => self.write_waiting(session, &output),
            Ok(()) => Ok(()),
        };
        if let Err(error) = result {
            report(&Failure::new(SOURCE, Some(Phase::Fixed), error));
        }
    }

    /// From inside the sink it does nothing, and the call that runs the sink writes the rest.
    fn write_waiting(&self, session: &Session, output: &Output) -> Result {
        let Some(mut sink) = output.sink.try_lock() else { return Ok(()) };
        let (write, bytes) = &mut *sink;
        loop {
            bytes.clear();
            bytes.shrink_to(4 << 20);
            mem::swap(bytes, &mut output.waiting.lock());
            if bytes.is_empty() {
                return Ok(());
            }
            write(bytes).inspect_err(|error| self.fail(session, output, error))?;
            if self.latest.get() == output.number {
                self.status.borrow_mut().bytes += bytes.len() as u64;
            }
        }
    }

    fn fail(&self, session: &Session, output: &Output, error: &Error) {
        if self.latest.get() == output.number {
            let recording = self.take(session);
            let mut status = self.status.borrow_mut();
            (status.state, status.error) = (ReplayState::Failed, Some(error.clone()));
            drop(status);
            drop(recording);
        }
    }

    fn take(&self, session: &Session) -> Option<Box<Recording>> {
        self.recording.take().inspect(|_| session.end())
    }

    /// Leaves out a tick that has not ended.
    fn finish(&self, session: &Session) -> Result {
        let Some(mut recording) = self.take(session) else { return Ok(()) };
        self.status.borrow_mut().state = ReplayState::Stopped;
        recording.encoder.end(&mut recording.output.waiting.lock());
        self.write_waiting(session, &recording.output)
    }
}
