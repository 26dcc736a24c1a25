//! Commands: input that waits for its tick.

mod inbox;
mod log;
mod outgoing;
mod payload;
mod pending;
mod recorder;
mod saved;

use std::sync::Arc;
use std::sync::atomic::Ordering;

pub(crate) use inbox::Inbox;
pub(crate) use log::{CommandLog, LogEntry, Overflow};
pub(crate) use payload::{Payload, Pool};
use pending::Pending;
use recorder::Caller;
pub(crate) use saved::SavedCommands;

use crate::base::limits::PAYLOAD_BYTES;
use crate::base::{Error, Gate, Managed, Owned, Result, Status, in_parallel_system};

/// One command, as `take` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command<'a> {
    /// The host's own number.
    pub kind: u32,
    /// The tick that it was due at.
    pub tick: u64,
    /// Aligned to 16 bytes.
    pub payload: &'a [u8],
    /// Under a rollback, the player whose command it is. It is `None` for the simulation's own, and with no rollback.
    pub player: Option<u32>,
}

/// Holds input until its tick, so that each command is seen exactly once at any frame rate.
///
/// Any thread may push, count and clear. Get a scheduler's, or make one and tell it the next tick yourself.
#[derive(Clone)]
pub struct Commands {
    gate: Arc<Gate<dyn Send>>,
    inbox: Arc<Inbox>,
    alone: bool,
}

impl Commands {
    /// A buffer with no scheduler. Its next tick is 0.
    pub fn new() -> Owned<Self> {
        Owned::new(Self { gate: Arc::new(Gate::new(())), inbox: Arc::default(), alone: true })
    }

    pub(crate) fn within(gate: Arc<Gate<dyn Send>>, inbox: Arc<Inbox>) -> Self {
        Self { gate, inbox, alone: false }
    }

    /// Adds a command for the next tick that has not begun.
    ///
    /// Under a rollback, one from outside a tick is the lowest local player's, and is delayed as their input is.
    pub fn push(&self, kind: u32, payload: &[u8]) -> Result {
        check_payload(payload)?;
        if let Some(result) = self.defer(payload, move |commands, payload| commands.push(kind, payload)) {
            return result;
        }
        let mut pending = self.inbox.lock();
        match (self.caller(&pending), &mut pending.outgoing) {
            (Caller::Ignored, _) => Ok(()),
            (Caller::Live, Some(outgoing)) => outgoing.push(None, kind, payload),
            (caller, _) => pending.push_soon(caller, self.inbox.next_tick.load(Ordering::Relaxed), kind, payload),
        }
    }

    /// Under a rollback, adds a command of this local player's. `rollback` says whether that one has been destroyed,
    /// which is asked under the lock: the next rollback may have other players.
    pub(crate) fn push_as(&self, rollback: &Arc<Gate<()>>, player: u32, kind: u32, payload: &[u8]) -> Result {
        check_payload(payload)?;
        let kept = rollback.clone();
        if let Some(result) = self.defer(payload, move |it, payload| it.push_as(&kept, player, kind, payload)) {
            return result;
        }
        let mut pending = self.inbox.lock();
        match (self.caller(&pending), pending.outgoing.as_mut().filter(|_| !rollback.life().is_closing())) {
            (_, None) => Err(Error::disposed("rollback")),
            (Caller::Live, Some(outgoing)) => outgoing.push(Some(player), kind, payload),
            _ => Err(Error::new(Status::LIFECYCLE, "a tick cannot push a player's command; push it as its own")),
        }
    }

    /// Adds a command for `tick`. One for a tick that has passed goes to the next `take`.
    pub fn push_at(&self, tick: u64, kind: u32, payload: &[u8]) -> Result {
        check_payload(payload)?;
        if let Some(result) = self.defer(payload, move |commands, payload| commands.push_at(tick, kind, payload)) {
            return result;
        }
        let mut pending = self.inbox.lock();
        match self.caller(&pending) {
            Caller::Ignored => Ok(()),
            Caller::Live if pending.outgoing.is_some() => Err(outside_tick("push_at")),
            caller => pending.push_at(caller, tick, kind, payload),
        }
    }

    /// Adds a command of the simulation's own, from any thread, for the next tick that has not begun.
    ///
    /// It is for jobs that a FIXED system forks. A recording leaves it out, because the playback will push it again.
    /// A tick takes such commands after its others, ordered by `key`, then by `kind` and then by their bytes.
    pub fn push_keyed(&self, key: u64, kind: u32, payload: &[u8]) -> Result {
        check_payload(payload)?;
        if let Some(result) = self.defer(payload, move |commands, payload| commands.push_keyed(key, kind, payload)) {
            return result;
        }
        let mut pending = self.inbox.lock();
        if pending.outgoing.is_some() && !self.inbox.in_tick.load(Ordering::Relaxed) {
            return Err(outside_tick("push_keyed"));
        }
        pending.push_keyed(key, kind, payload)?;
        self.inbox.has_keyed.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// In a parallel system, leaves `call` for the end of the batch. The driving thread makes it then, so a tick's
    /// commands count as the simulation's own.
    #[inline]
    fn defer(&self, payload: &[u8], call: impl FnOnce(&Self, &[u8]) -> Result + Send + 'static) -> Option<Result> {
        in_parallel_system(self.life(), |system| {
            let commands = self.clone();
            system.defer(payload, move |payload| call(&commands, payload))
        })
    }

    #[inline]
    fn caller(&self, pending: &Pending) -> Caller {
        // A parallel system is outside the gate, but must count the commands as an ordinary one does.
        let is_driver = || self.gate.is_mine() || in_parallel_system(self.life(), |_| ()).is_some();
        match &pending.recorder {
            Some(recorder) => recorder.caller(is_driver()),
            None if self.inbox.in_tick.load(Ordering::Relaxed) && is_driver() => Caller::Simulation,
            None => Caller::Live,
        }
    }

    /// Removes and shows, in push order, the commands due by `tick`. Those pushed meanwhile wait for the next call.
    ///
    /// If `visit` fails, that command is consumed, the rest stay, and the status is [`Status::CALLBACK`].
    pub fn take(&self, tick: u64, mut visit: impl FnMut(&Command<'_>) -> Result) -> Result {
        self.gate.enter(|_| {
            let mut pending = self.inbox.lock();
            if pending.outgoing.is_some() && self.caller(&pending) == Caller::Live {
                return Ok(());
            }
            if self.alone {
                self.inbox.queue_keyed(&mut pending);
            }
            let newest = pending.newest();
            while let Some(taken) = pending.next(tick, newest) {
                drop(pending);
                let (kind, tick) = (taken.kind, taken.tick);
                let result = visit(&taken.command());
                pending = self.inbox.lock();
                pending.recycle(taken);
                result
                    .map_err(|error| Error::callback(format!("a command of kind {kind} for tick {tick}: {error}")))?;
                if self.life().is_gone() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Drops every pending command. Where [`try_clear`](Self::try_clear) would fail, it does nothing.
    pub fn clear(&self) {
        let _ = self.try_clear();
    }

    /// Drops every pending command. Under a rollback only a tick may do that.
    pub fn try_clear(&self) -> Result {
        if let Some(result) = self.defer(&[], |commands, _| commands.try_clear()) {
            return result;
        }
        let mut pending = self.inbox.lock();
        match self.caller(&pending) {
            Caller::Ignored => return Ok(()),
            Caller::Live if pending.outgoing.is_some() => return Err(outside_tick("clear")),
            Caller::Live => {
                // A recording names the commands that were dropped by their numbers, which these get now.
                self.inbox.queue_keyed(&mut pending);
                pending.recorder.iter_mut().for_each(|recorder| recorder.note_clear());
            }
            Caller::Simulation => {}
        }
        pending.clear();
        Ok(())
    }

    /// How many commands wait. In a played tick, that includes the recorded ones that it has yet to take.
    pub fn pending(&self) -> usize {
        let pending = self.inbox.lock();
        let outgoing = pending.outgoing.as_ref().filter(|_| self.caller(&pending) == Caller::Live);
        pending.len()
            + outgoing.map_or(0, |outgoing| outgoing.len())
            + pending.recorder.as_ref().map_or(0, |recorder| recorder.untaken() as usize)
    }

    /// With no scheduler: sets the tick that `push` aims at. Going back makes the commands from `push` due then.
    pub fn set_next_tick(&self, tick: u64) -> Result {
        if !self.alone {
            return Err(Error::new(Status::LIFECYCLE, "these commands belong to a scheduler; use its set_tick"));
        }
        let mut pending = self.inbox.lock();
        self.inbox.queue_keyed(&mut pending);
        if self.inbox.next_tick.swap(tick, Ordering::Relaxed) > tick {
            pending.restamp(tick);
        }
        Ok(())
    }
}

fn outside_tick(call: &str) -> Error {
    Error::new(Status::LIFECYCLE, format!("{call} was called outside a tick, which a rollback refuses; use push"))
}

pub(crate) fn check_payload(payload: &[u8]) -> Result {
    match payload.len() {
        ..=PAYLOAD_BYTES => Ok(()),
        size => Err(Error::new(Status::LIMIT, format!("the payload is {size} bytes; the limit is {PAYLOAD_BYTES}"))),
    }
}

impl Managed for Commands {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn teardown(&self) -> Result {
        self.inbox.close();
        Ok(())
    }
}
