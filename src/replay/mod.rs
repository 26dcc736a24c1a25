//! Replays: the file format, and recording and playing a scheduler's ticks. The executor calls down into this.

mod compare;
mod decode;
mod encode;
mod file;
mod format;
mod layout;
mod player;
mod recorder;
mod records;
mod session;
mod tick;

use std::sync::Arc;

pub use compare::Divergence;
pub use file::{Replay, ReplayInfo};
pub(crate) use format::{BYTES_IN_MEMORY, METADATA_BYTES};
pub(crate) use layout::RollbackLayout;
pub use player::{PlaybackConfig, PlaybackStatus};
pub(crate) use player::{PlaybackEnd, PlayedTick, Player};
pub(crate) use recorder::Recorder;
pub use recorder::{RecordingConfig, RecordingStatus};
pub use session::ReplayState;
pub(crate) use session::{Report, Session};
pub(crate) use tick::{Hashes, TickRecord, fold_hash};

use crate::base::{Error, Life, Result, Status};
use crate::commands::Inbox;

/// A scheduler's recording and playback. It has one of them at a time.
pub(crate) struct Replays {
    pub(crate) session: Session,
    pub(crate) recorder: Recorder,
    pub(crate) player: Player,
}

impl Replays {
    pub(crate) fn new(inbox: Arc<Inbox>) -> Self {
        Self { session: Session::new(inbox), recorder: Recorder::default(), player: Player::default() }
    }

    /// Refuses to start a recording or a playback during another.
    pub(crate) fn check_idle(&self, call: &str) -> Result {
        let way_out = match self.session.is_active() {
            false => return Ok(()),
            true if self.player.is_active() => "a playback; call stop_playback first",
            true if self.recorder.is_stopping() => "a recording that ends with this tick; call it afterwards",
            true => "a recording; call stop_recording first",
        };
        Err(Error::new(Status::LIFECYCLE, format!("{call} was called during {way_out}")))
    }

    pub(crate) fn begin_tick(&self, tick: u64, fixed_dt: f64, report: Report<'_>) {
        self.recorder.begin_tick(&self.session, tick, fixed_dt);
        self.player.begin_tick(&self.session);
        self.session.hash_start(report);
    }

    /// Does nothing unless the recording or the playback saw this tick begin. Returns a playback that has ended.
    pub(crate) fn end_tick(&self, life: &Life, report: Report<'_>) -> Option<PlaybackEnd> {
        self.session.hash_end(report);
        if life.is_closing() || !self.session.is_in_tick() {
            return None;
        }
        if self.player.is_active() {
            return self.player.end_tick(&self.session, life);
        }
        self.recorder.end_tick(&self.session, report);
        None
    }

    /// Whether a rollback is to hash its next tick, and whether after each system too.
    pub(crate) fn wanted_hashes(&self) -> (bool, bool) {
        let played = self.player.with_next_tick(|next| (next.hashes.end.is_some(), next.hashes.start.is_some()));
        played.unwrap_or_else(|| (true, self.recorder.hashes_systems()))
    }

    /// A rollback has confirmed a tick, which the two functions describe. It is recorded, or compared with the
    /// recording. Returns a playback that has ended.
    pub(crate) fn confirm_tick(
        &self,
        life: &Life,
        report: Report<'_>,
        hashes: impl FnOnce(&mut Hashes),
        inputs: impl FnOnce(&mut TickRecord),
    ) -> Option<PlaybackEnd> {
        if self.player.is_active() {
            self.session.set_hashes(hashes);
            return self.player.end_tick(&self.session, life);
        }
        self.recorder.add_tick(&self.session, report, |record| {
            inputs(record);
            hashes(&mut record.hashes);
        });
        None
    }
}
