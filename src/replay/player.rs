//! Playing a recording through a scheduler.

use std::cell::RefCell;
use std::sync::Arc;

use super::compare::Divergence;
use super::decode::TickReader;
use super::file::Replay;
use super::session::{HashFn, ReplayState, Report, Session};
use super::tick::{Hashes, TickRecord};
use crate::base::{Error, Failure, Life, Phase, Result};

type Handler<T> = Arc<dyn Fn(&T) + Send + Sync>;

/// How a playback is checked, and whom it tells.
#[derive(Clone, Default)]
#[must_use]
pub struct PlaybackConfig {
    hash: Option<HashFn>,
    on_divergence: Option<Handler<Divergence>>,
    on_end: Option<Handler<PlaybackStatus>>,
    keep_running: bool,
}

impl PlaybackConfig {
    /// Hashes the simulation's state, wherever the recording has a hash to compare it with.
    pub fn hash(self, hash: impl Fn() -> Result<u64> + Send + Sync + 'static) -> Self {
        Self { hash: Some(Arc::new(hash)), ..self }
    }

    /// Is told of the first tick that differs, as it ends. The playback goes on.
    pub fn on_divergence(self, handler: impl Fn(&Divergence) + Send + Sync + 'static) -> Self {
        Self { on_divergence: Some(Arc::new(handler)), ..self }
    }

    /// Is told when the playback finishes or fails, but not when it is stopped.
    pub fn on_end(self, handler: impl Fn(&PlaybackStatus) + Send + Sync + 'static) -> Self {
        Self { on_end: Some(Arc::new(handler)), ..self }
    }

    /// After the last tick, goes on with live input. By default the scheduler pauses there.
    pub fn keep_running(self, keep_running: bool) -> Self {
        Self { keep_running, ..self }
    }
}

/// Where a scheduler's latest playback stands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlaybackStatus {
    /// Whether it goes on, or how it ended.
    pub state: ReplayState,
    /// The ticks played.
    pub ticks: u64,
    /// The ticks in the recording.
    pub total_ticks: u64,
    /// How many ticks had their hash compared. The comparing stops at the first tick that differs.
    pub checked_ticks: u64,
    /// The first difference.
    pub divergence: Option<Divergence>,
    /// Why it failed.
    pub error: Option<Error>,
}

struct Playback {
    config: PlaybackConfig,
    reader: TickReader,
    /// The tick that is playing, or else the next one.
    record: TickRecord,
    /// That tick's hashes as it was played.
    played: Hashes,
    /// The step to go back to if the playback does not reach its end.
    host_fixed_dt: f64,
}

/// Where the recording has its next tick.
#[derive(Clone, Copy)]
pub(crate) struct PlayedTick {
    pub(crate) tick: u64,
    /// Whether `set_tick` was called just before it.
    pub(crate) jumped: bool,
    pub(crate) fixed_dt: f64,
}

/// A playback that is over. The scheduler applies the public fields, and then calls `announce`.
pub(crate) struct PlaybackEnd {
    pub(crate) pauses: bool,
    /// The host's step, unless the playback reached its end.
    pub(crate) fixed_dt: Option<f64>,
    config: PlaybackConfig,
    status: PlaybackStatus,
}

impl PlaybackEnd {
    /// Tells the host, and releases the playback's callbacks.
    pub(crate) fn announce(self, report: Report<'_>, is_disposed: impl FnOnce() -> bool) {
        if let Some(error) = self.status.error.clone() {
            report(&Failure::new("replay:playback", Some(Phase::Fixed), error));
        }
        let is_told = self.status.state != ReplayState::Stopped && !is_disposed();
        if let Some(on_end) = self.config.on_end.as_ref().filter(|_| is_told) {
            on_end(&self.status);
        }
    }
}

#[derive(Default)]
pub(crate) struct Player {
    playback: RefCell<Option<Box<Playback>>>,
    pub(crate) status: RefCell<PlaybackStatus>,
}

impl Player {
    pub(crate) fn is_active(&self) -> bool {
        self.playback.borrow().is_some()
    }

    pub(crate) fn start(&self, session: &Session, replay: &Replay, config: PlaybackConfig, fixed_dt: f64) -> Result {
        let (total_ticks, mut reader, mut record) = (replay.info().ticks, replay.reader()?, TickRecord::default());
        if total_ticks > 0 {
            reader.read_known(&mut record)?;
        }
        session.start(true, replay.info().players > 0);
        self.status.replace(PlaybackStatus { state: ReplayState::Active, total_ticks, ..Default::default() });
        let playback = Playback { config, reader, record, played: Hashes::default(), host_fixed_dt: fixed_dt };
        self.playback.replace(Some(Box::new(playback)));
        Ok(())
    }

    /// The host has chosen another step during the playback.
    pub(crate) fn set_host_fixed_dt(&self, fixed_dt: f64) {
        self.playback.borrow_mut().iter_mut().for_each(|playback| playback.host_fixed_dt = fixed_dt);
    }

    pub(crate) fn next_tick(&self) -> Option<PlayedTick> {
        self.with_next_tick(|&TickRecord { tick, jumped, fixed_dt, .. }| PlayedTick { tick, jumped, fixed_dt })
    }

    /// `read` must run no callback.
    pub(crate) fn with_next_tick<R>(&self, read: impl FnOnce(&TickRecord) -> R) -> Option<R> {
        self.playback.borrow().as_ref().map(|playback| read(&playback.record))
    }

    pub(super) fn begin_tick(&self, session: &Session) {
        if let Some(playback) = self.playback.borrow_mut().as_deref_mut() {
            let TickRecord { log, hashes, .. } = &mut playback.record;
            let is_checked = hashes.end.is_some() && self.status.borrow().divergence.is_none();
            let hash = playback.config.hash.as_ref().filter(|_| is_checked).cloned();
            session.begin_tick(log, hash, hashes.start.is_some());
        }
    }

    /// Compares the tick with the recording, and reads the next one.
    pub(super) fn end_tick(&self, session: &Session, life: &Life) -> Option<PlaybackEnd> {
        let (mut slot, mut status) = (self.playback.borrow_mut(), self.status.borrow_mut());
        let Playback { config, record, played, .. } = slot.as_deref_mut()?;
        let untaken = session.end_tick(&mut record.log, played);
        status.ticks += 1;
        status.checked_ticks += u64::from(played.end.is_some());
        let ticks = status.ticks;
        let find = || Divergence::find(record.tick, &record.hashes, played, untaken);
        if let Some(divergence) = status.divergence.is_none().then(find).flatten() {
            status.divergence = Some(divergence.clone());
            let handler = config.on_divergence.clone();
            drop((slot, status));
            handler.inspect(|handler| handler(&divergence));
        } else {
            drop((slot, status));
        }
        // If the handler has started another playback, that one has played no tick.
        if life.is_closing() || self.status.borrow().ticks != ticks {
            return None;
        }
        if ticks == self.status.borrow().total_ticks {
            return self.end(session, ReplayState::Finished, None);
        }
        let mut slot = self.playback.borrow_mut();
        let Playback { reader, record, .. } = slot.as_deref_mut()?;
        let error = reader.read_known(record).err()?;
        drop(slot);
        self.end(session, ReplayState::Failed, Some(error))
    }

    pub(crate) fn end(&self, session: &Session, state: ReplayState, error: Option<Error>) -> Option<PlaybackEnd> {
        let Playback { config, host_fixed_dt, .. } = *self.playback.take()?;
        session.end();
        let mut status = self.status.borrow_mut();
        (status.state, status.error) = (state, error);
        Some(PlaybackEnd {
            pauses: state != ReplayState::Stopped && !config.keep_running,
            fixed_dt: (state != ReplayState::Finished).then_some(host_fixed_dt),
            config,
            status: status.clone(),
        })
    }
}
