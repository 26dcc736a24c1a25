//! What recording and playback share: the command buffer's log, and the hashes of the tick that is running.

use std::cell::{Cell, RefCell};
use std::mem;
use std::sync::Arc;

use super::tick::{Hashes, fold_hash};
use crate::base::{Failure, Phase, Result};
use crate::commands::{CommandLog, Inbox};

pub(super) type HashFn = Arc<dyn Fn() -> Result<u64> + Send + Sync>;

/// Takes a callback's failure to the host.
pub(crate) type Report<'a> = &'a dyn Fn(&Failure);

/// Where a scheduler's latest recording or playback stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReplayState {
    /// None has been started.
    #[default]
    None,
    /// It is going on.
    Active,
    /// The playback has played its last tick.
    Finished,
    /// The host stopped it, or disposed the scheduler.
    Stopped,
    /// It could not be written or read.
    Failed,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Off,
    BetweenTicks,
    InTick,
    /// A stepped tick waits for its next system.
    Suspended,
}

pub(crate) struct Session {
    inbox: Arc<Inbox>,
    stage: Cell<Stage>,
    /// Set during a tick that is hashed. If the callback fails, the tick has no hashes.
    hash: RefCell<Option<HashFn>>,
    hash_systems: Cell<bool>,
    hashes: RefCell<Hashes>,
}

impl Session {
    pub(super) fn new(inbox: Arc<Inbox>) -> Self {
        let (hash, hashes) = (RefCell::default(), RefCell::default());
        Self { inbox, stage: Cell::new(Stage::Off), hash, hash_systems: Cell::new(false), hashes }
    }

    /// Whether ticks are being recorded or played.
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        self.stage.get() != Stage::Off
    }

    /// False once a callback has ended the session that began this tick, even if it has started another.
    pub(super) fn is_in_tick(&self) -> bool {
        self.stage.get() == Stage::InTick
    }

    /// A rollback keeps the commands itself, so the command buffer logs none.
    pub(super) fn start(&self, playing: bool, has_rollback: bool) {
        if has_rollback {
            self.inbox.set_outgoing_ignored(playing);
        } else {
            self.inbox.start_recorder(playing);
        }
        self.stage.set(Stage::BetweenTicks);
    }

    /// The caller still holds the hash callback, so no `release` runs here.
    pub(super) fn end(&self) {
        self.inbox.stop_recorder();
        self.inbox.set_outgoing_ignored(false);
        self.stage.set(Stage::Off);
        self.hash.take();
    }

    /// Returns whether `set_tick` was called since the last tick.
    pub(super) fn begin_tick(&self, log: &mut CommandLog, hash: Option<HashFn>, hash_systems: bool) -> bool {
        self.stage.set(Stage::InTick);
        self.hash_systems.set(hash_systems);
        self.hash.replace(hash);
        self.hashes.borrow_mut().clear();
        self.inbox.begin_logged_tick(log)
    }

    pub(crate) fn set_suspended(&self, suspended: bool) {
        if matches!(self.stage.get(), Stage::InTick | Stage::Suspended) {
            self.stage.set(if suspended { Stage::Suspended } else { Stage::InTick });
            self.inbox.set_tick_suspended(suspended);
        }
    }

    /// Hands over the tick's log and hashes. Returns how many recorded commands were not taken.
    pub(super) fn end_tick(&self, log: &mut CommandLog, hashes: &mut Hashes) -> u64 {
        self.stage.set(Stage::BetweenTicks);
        self.hash.take();
        mem::swap(hashes, &mut self.hashes.borrow_mut());
        if hashes.end.is_none() {
            hashes.clear();
        }
        self.inbox.end_logged_tick(log)
    }

    pub(super) fn set_hashes(&self, fill: impl FnOnce(&mut Hashes)) {
        fill(&mut self.hashes.borrow_mut());
    }

    pub(crate) fn hashes_systems(&self) -> bool {
        self.hash_systems.get() && self.hash.borrow().is_some()
    }

    pub(super) fn hash_start(&self, report: Report<'_>) {
        if self.hash_systems.get() {
            let hash = self.read_hash(report);
            self.hashes.borrow_mut().start = hash;
        }
    }

    pub(crate) fn hash_system(&self, name: &Arc<str>, report: Report<'_>) {
        if let Some(Err(error)) = self.read_hash(report).map(|hash| self.hashes.borrow_mut().add_system(name, hash)) {
            report(&Failure::new("replay:hash", Some(Phase::Fixed), error));
        }
    }

    pub(super) fn hash_end(&self, report: Report<'_>) {
        let hash = self.read_hash(report);
        self.hashes.borrow_mut().end = hash;
    }

    fn read_hash(&self, report: Report<'_>) -> Option<u32> {
        let hash = self.hash.borrow().clone()?;
        let failed = |error| {
            self.hash.take();
            report(&Failure::new("replay:hash", Some(Phase::Fixed), error));
        };
        hash().map(fold_hash).map_err(failed).ok()
    }
}
