//! The part of a command buffer that any thread reaches, and what a scheduler does to it around each tick.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, MutexGuard};

use super::pending::Pending;
use super::recorder::CommandRecorder;
use super::{CommandLog, Payload, SavedCommands};
use crate::base::Result;

#[derive(Default)]
pub(crate) struct Inbox {
    pending: Mutex<Pending>,
    /// Set if a save found no commands and nobody has taken the lock since. It saves a rollback's ticks the lock.
    is_known_empty: AtomicBool,
    /// Pushes read it under the lock, so a command is never stamped with a tick whose `take` it has missed.
    pub(super) next_tick: AtomicU64,
    /// Whether keyed commands wait to be sorted. It saves each tick the lock.
    pub(super) has_keyed: AtomicBool,
    /// Whether the driving thread is running a tick.
    pub(super) in_tick: AtomicBool,
}

impl Inbox {
    #[inline(always)]
    pub(super) fn lock(&self) -> MutexGuard<'_, Pending> {
        let pending = self.pending.lock();
        self.is_known_empty.store(false, Ordering::Relaxed);
        pending
    }

    #[inline(always)]
    pub(crate) fn is_known_empty(&self) -> bool {
        self.is_known_empty.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub(crate) fn begin_tick(&self, tick: u64) {
        if self.has_keyed.load(Ordering::Relaxed) {
            self.queue_keyed(&mut self.lock());
        }
        self.next_tick.store(tick.saturating_add(1), Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn set_in_tick(&self, in_tick: bool) {
        self.in_tick.store(in_tick, Ordering::Relaxed);
    }

    /// Sorts the keyed commands, and queues them for the next tick.
    #[cold]
    pub(super) fn queue_keyed(&self, pending: &mut Pending) {
        self.has_keyed.store(false, Ordering::Relaxed);
        pending.queue_keyed(self.next_tick.load(Ordering::Relaxed));
    }

    pub(crate) fn jump_to(&self, tick: u64) {
        let mut pending = self.lock();
        self.next_tick.store(tick, Ordering::Relaxed);
        pending.restamp(tick);
        pending.recorder.iter_mut().for_each(|recorder| recorder.jumped = true);
    }

    pub(crate) fn close(&self) {
        self.lock().close();
    }

    /// Starts to record or to play. A playback starts with no commands pending.
    pub(crate) fn start_recorder(&self, playing: bool) {
        let mut pending = self.lock();
        self.queue_keyed(&mut pending);
        if playing {
            pending.clear();
        }
        pending.recorder = Some(Box::new(CommandRecorder::new(playing, pending.newest())));
    }

    pub(crate) fn stop_recorder(&self) {
        self.lock().recorder = None;
    }

    /// Takes the log to play, or an empty one to fill. Returns whether `set_tick` was called since the last tick.
    pub(crate) fn begin_logged_tick(&self, log: &mut CommandLog) -> bool {
        self.lock().recorder.as_mut().is_some_and(|recorder| recorder.begin_tick(log))
    }

    /// While a stepped tick waits for its next system, whatever is pushed is live input.
    pub(crate) fn set_tick_suspended(&self, suspended: bool) {
        self.lock().recorder.iter_mut().for_each(|recorder| recorder.in_tick = !suspended);
    }

    /// Gives the log back. Returns how many recorded commands were not taken.
    pub(crate) fn end_logged_tick(&self, log: &mut CommandLog) -> u64 {
        self.lock().with_recorder(|recorder, pending| recorder.end_tick(pending, log)).unwrap_or(0)
    }
}

/// Under a rollback.
impl Inbox {
    pub(crate) fn start_rollback(&self, default_player: Option<u32>) {
        self.lock().start_rollback(default_player);
    }

    pub(crate) fn stop_rollback(&self) {
        self.lock().stop_rollback(self.next_tick.load(Ordering::Relaxed));
    }

    /// A playback drops the local players' commands, and ignores those that follow.
    pub(crate) fn set_outgoing_ignored(&self, ignored: bool) {
        if let Some(outgoing) = &mut self.lock().outgoing {
            outgoing.is_ignored = ignored;
            outgoing.drain(|_, _, _| ignored);
        }
    }

    pub(crate) fn clear(&self) {
        self.lock().clear();
    }

    /// Hands over the local players' commands, as player, kind and payload, until `take` refuses one.
    pub(crate) fn take_outgoing(&self, take: impl FnMut(u32, u32, &[u8]) -> bool) {
        if self.is_known_empty() {
            return;
        }
        if let Some(outgoing) = &mut self.lock().outgoing {
            outgoing.drain(take);
        }
    }

    pub(crate) fn queue_from_player(&self, tick: u64, (player, kind, payload): (u32, u32, &[u8])) -> Result {
        self.lock().push_from_player(player, tick, kind, payload)
    }

    #[inline(always)]
    pub(crate) fn save(&self, saved: &mut SavedCommands) -> Result {
        if self.is_known_empty() && saved.is_empty() { Ok(()) } else { self.lock_and_save(saved) }
    }

    #[inline(never)]
    fn lock_and_save(&self, saved: &mut SavedCommands) -> Result {
        let mut pending = self.lock();
        if self.has_keyed.load(Ordering::Relaxed) {
            self.queue_keyed(&mut pending);
        }
        let outgoing = pending.outgoing.as_ref().map_or(0, |outgoing| outgoing.len());
        self.is_known_empty.store(pending.len() + outgoing == 0, Ordering::Relaxed);
        pending.save(saved)
    }

    pub(crate) fn restore(&self, saved: &SavedCommands, next_tick: u64) -> Result {
        let pending = (!(self.is_known_empty() && saved.is_empty())).then(|| self.lock());
        self.next_tick.store(next_tick, Ordering::Relaxed);
        pending.map_or(Ok(()), |mut pending| pending.restore(saved))
    }

    /// An aligned copy in a reused buffer. Give it back with `recycle_payload`.
    pub(crate) fn copy_payload(&self, payload: &[u8]) -> Result<Payload> {
        self.lock().pool.copy(payload)
    }

    pub(crate) fn recycle_payload(&self, payload: Payload) {
        self.lock().pool.recycle(payload);
    }
}
