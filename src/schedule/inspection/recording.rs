//! Recording a scheduler's ticks.

use std::io::Write;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::session::{HashFn, ReplayState};
use crate::base::direct::Keeper;
use crate::base::{Error, Failure, Phase, Result, Status, files};
use crate::inspect::{Encoder, Header, TickRecord};
use crate::schedule::driver::Driver;
use crate::schedule::{FrameContext, Scheduler, SchedulerCore};
use crate::time::Span;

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

    /// Hashes the simulation's state at the end of each tick.
    pub fn hash(self, hash: impl Fn() -> Result<u64> + Send + Sync + 'static) -> Self {
        Self { hash: Some(Arc::new(hash)), ..self }
    }

    /// Also hashes before each tick and after each of its systems, so that a playback can name the one that differs.
    pub fn hash_systems(self, hash_systems: bool) -> Self {
        Self { hash_systems, ..self }
    }

    /// Writes after this many ticks, which a crash can lose. Default 1; 0 is the same.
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

/// Outlives its recording while the sink runs, since the sink may stop it.
struct Outlet {
    serial: u64,
    waiting: Mutex<Vec<u8>>,
    /// Locked while the sink runs. With it is the buffer that it is shown.
    sink: Mutex<(Sink, Vec<u8>)>,
    _keeper: Option<Keeper>,
}

pub(super) struct Recording {
    encoder: Encoder,
    outlet: Arc<Outlet>,
    hash: Option<HashFn>,
    hash_systems: bool,
    flush_ticks: u32,
    unflushed: u32,
    /// `None` during a tick.
    record: Option<Box<TickRecord>>,
    stopping: bool,
}

impl Recording {
    pub(super) fn is_stopping(&self) -> bool {
        self.stopping
    }
}

fn file_sink(path: &Path) -> Result<Sink> {
    files::check_path(path)?;
    let name = path.display().to_string();
    let failed = move |error| Error::new(Status::IO, format!("the recording '{name}' cannot be written: {error}"));
    let mut file = files::create(path).map_err(&failed)?;
    Ok(Box::new(move |bytes| file.write_all(bytes).map_err(&failed)))
}

impl SchedulerCore {
    fn start_recording(&self, config: RecordingConfig) -> Result {
        let RecordingConfig { target, mut header, hash, hash_systems, flush_ticks, keeper } = config;
        self.check_no_session("start_recording")?;
        if hash_systems && hash.is_none() {
            return Err(Error::invalid("hashing after each system is on, but there is no hash callback; set one"));
        }
        (header.first_tick, header.fixed_dt) = (self.timeline.borrow().tick, self.settings().fixed_dt);
        let mut waiting = Vec::new();
        let encoder = Encoder::new(&header, &mut waiting)?;
        let sink = match target {
            Target::File(path) => file_sink(&path)?,
            Target::Sink(sink) => sink,
        };
        let (sessions, serial) = (self.sessions(), self.begin_session(false));
        let (waiting, sink) = (Mutex::new(waiting), Mutex::new((sink, Vec::new())));
        let outlet = Arc::new(Outlet { serial, waiting, sink, _keeper: keeper });
        sessions.latest_recording.set(serial);
        sessions.recording_status.replace(RecordingStatus { state: ReplayState::Active, ..RecordingStatus::default() });
        sessions.recording.replace(Some(Box::new(Recording {
            encoder,
            outlet: outlet.clone(),
            hash,
            hash_systems,
            flush_ticks,
            unflushed: 0,
            record: Some(Box::default()),
            stopping: false,
        })));
        self.write_waiting(&outlet)
    }

    /// From inside the sink it does nothing, and the call that runs the sink writes the rest.
    fn write_waiting(&self, outlet: &Outlet) -> Result {
        let Some(mut sink) = outlet.sink.try_lock() else { return Ok(()) };
        let (write, bytes) = &mut *sink;
        loop {
            bytes.clear();
            bytes.shrink_to(4 << 20);
            mem::swap(bytes, &mut outlet.waiting.lock());
            if bytes.is_empty() {
                return Ok(());
            }
            write(bytes).inspect_err(|error| self.fail_recording(outlet, error))?;
            if self.sessions().latest_recording.get() == outlet.serial {
                self.sessions().recording_status.borrow_mut().bytes += bytes.len() as u64;
            }
        }
    }

    fn fail_recording(&self, outlet: &Outlet, error: &Error) {
        if self.sessions().latest_recording.get() == outlet.serial {
            let recording = self.take_recording();
            let mut status = self.sessions().recording_status.borrow_mut();
            (status.state, status.error) = (ReplayState::Failed, Some(error.clone()));
            drop(status);
            drop(recording);
        }
    }

    fn take_recording(&self) -> Option<Box<Recording>> {
        self.sessions().recording.take().inspect(|_| self.end_session())
    }

    /// Leaves out a tick that is running.
    fn finish_recording(&self) -> Result {
        let Some(mut recording) = self.take_recording() else { return Ok(()) };
        self.sessions().recording_status.borrow_mut().state = ReplayState::Stopped;
        recording.encoder.end(&mut recording.outlet.waiting.lock());
        self.write_waiting(&recording.outlet)
    }

    pub(super) fn dispose_recording(&self) {
        if let Err(error) = self.finish_recording() {
            self.reporter.report(&Failure::new(SOURCE, None, error));
        }
    }

    /// Adds a tick to the recording, and writes or ends that if it is time.
    fn keep_tick(&self, record: Box<TickRecord>) -> Result {
        let mut slot = self.sessions().recording.borrow_mut();
        let Some(recording) = slot.as_mut() else { return Ok(()) };
        let outlet = recording.outlet.clone();
        let encoded = recording.encoder.tick(&record, &mut outlet.waiting.lock());
        recording.record = Some(record);
        recording.unflushed += 1;
        let is_due = recording.unflushed >= recording.flush_ticks || outlet.waiting.lock().len() >= MOST_WAITING;
        if is_due {
            recording.unflushed = 0;
        }
        let stopping = recording.stopping;
        drop(slot);
        if let Err(error) = encoded {
            self.fail_recording(&outlet, &error);
            return self.write_waiting(&outlet).and(Err(error));
        }
        self.sessions().recording_status.borrow_mut().ticks += 1;
        match (stopping, is_due) {
            (true, _) => self.finish_recording(),
            (false, true) => self.write_waiting(&outlet),
            (false, false) => Ok(()),
        }
    }
}

impl Driver<'_> {
    pub(super) fn recorded_step(&self, mut context: FrameContext, step: Span) {
        let (core, serial) = (self.core, self.core.sessions().serial.get());
        let mut slot = core.sessions().recording.borrow_mut();
        let Some(recording) = slot.as_mut() else { return };
        let (hash, each) = (recording.hash.clone(), recording.hash_systems);
        let mut record = recording.record.take().unwrap_or_default();
        drop(slot);

        context.tick = self.begin_step(step);
        record.script.clear();
        (record.tick, record.fixed_dt) = (context.tick, context.fixed_dt);
        record.jumped = core.inbox.begin_taped_tick(&mut record.script);
        self.run_hashed(&context, hash.as_ref(), each, &mut record.hashes);
        if self.is_in_session(serial) {
            core.inbox.end_taped_tick(&mut record.script);
            if let Err(error) = core.keep_tick(record) {
                self.home.report(&Failure::new(SOURCE, Some(Phase::Fixed), error));
            }
        }
    }
}

impl Scheduler {
    /// Records from the next tick on. It writes the header now, and fails if that does.
    ///
    /// A later write that fails ends the recording and goes to the error handler, and the frame goes on.
    pub fn start_recording(&self, config: RecordingConfig) -> Result {
        self.gate.enter(|home| home.scheduler().start_recording(config))
    }

    /// Writes the ticks that wait under `flush_ticks`. With no recording it does nothing.
    pub fn flush_recording(&self) -> Result {
        self.inspect(&mut |core| {
            let outlet = core.sessions().recording.borrow().as_ref().map(|recording| recording.outlet.clone());
            outlet.map_or(Ok(()), |outlet| core.write_waiting(&outlet))
        })
    }

    /// Ends the recording: now or, from inside a tick, with that tick. If it has failed, this returns why.
    pub fn stop_recording(&self) -> Result {
        self.inspect(&mut |core| {
            let sessions = core.sessions();
            if let Some(recording) = sessions.recording.borrow_mut().as_mut().filter(|it| it.record.is_none()) {
                recording.stopping = true;
                return Ok(());
            }
            let earlier = sessions.recording_status.borrow().error.clone();
            earlier.map_or_else(|| core.finish_recording(), Err)
        })
    }

    /// Where the latest recording stands.
    pub fn recording_status(&self) -> Result<RecordingStatus> {
        let mut status = RecordingStatus::default();
        self.inspect(&mut |core| {
            status = core.sessions().recording_status.borrow().clone();
            Ok(())
        })?;
        Ok(status)
    }
}
