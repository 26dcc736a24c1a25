//! What a rollback means for the rest of the scheduler: what may no longer change, and what a rewind restores.

use std::cell::Ref;

use super::core::SchedulerCore;
use super::rollback::{RollbackConfig, RollbackSession, report_error};
use super::simulation::SimulationState;
use super::timers::TimerClock;
use crate::base::{Error, Id, Result, Status};
use crate::replay::Report;

fn refuse(what: &str, why: &str) -> Result {
    Err(Error::new(Status::LIFECYCLE, format!("{what} {why}")))
}

/// Attaching and detaching.
impl SchedulerCore {
    /// It may have ended, and be waiting for a call that uses it to return.
    #[inline(always)]
    pub(super) fn rollback(&self) -> Option<Ref<'_, RollbackSession>> {
        Ref::filter_map(self.rollback.borrow(), Option::as_deref).ok()
    }

    pub(super) fn attach_rollback(&self, config: RollbackConfig) -> Result<Ref<'_, RollbackSession>> {
        let why = if !self.detach_ended_rollback() {
            "while the scheduler has one; destroy that first"
        } else if self.in_tick.get() || self.stepping.half_run.get().is_some() || self.stepping.waits_for_system() {
            "in the middle of a tick; let the tick end first"
        } else if self.active_replays().is_some() {
            "during a recording or a playback; create it before starting that"
        } else {
            self.check_live()?;
            let step = self.clock.borrow().accumulator.step();
            let session = RollbackSession::new(config, self.next_tick(), step)?;
            let local = session.settings.local_players;
            self.inbox.start_rollback((local != 0).then(|| local.trailing_zeros()));
            self.rollback.replace(Some(Box::new(session)));
            return self.rollback().ok_or_else(|| Error::disposed("rollback"));
        };
        Err(Error::new(Status::LIFECYCLE, format!("a rollback cannot be created {why}")))
    }

    /// Lets go of a rollback that has ended, unless a call is using it. Returns whether the scheduler has none now.
    #[inline(always)]
    pub(super) fn detach_ended_rollback(&self) -> bool {
        #[cold]
        fn detach(core: &SchedulerCore) {
            let Some(session) = core.rollback.try_borrow_mut().ok().and_then(|mut slot| slot.take()) else { return };
            core.inbox.stop_rollback();
            if session.follows_peers.get() {
                core.clock.borrow_mut().stop_following();
            }
            core.end_replays();
            core.release_ended_timers(&session, u64::MAX);
        }
        let Some(has_ended) = self.rollback().map(|session| session.has_ended()) else { return true };
        if has_ended {
            detach(self);
        }
        self.rollback().is_none()
    }

    /// For a recording or a playback, which would end with the rollback.
    pub(super) fn check_no_rollback_is_ending(&self, call: &str) -> Result {
        if !self.detach_ended_rollback() && self.rollback().is_some_and(|session| session.has_ended()) {
            return refuse(call, "was called from a tick or a callback of a destroyed rollback; call it afterwards");
        }
        // Detaching runs callbacks.
        self.check_live()
    }

    /// The rollback, from its first tick on.
    pub(super) fn started_rollback(&self) -> Option<Ref<'_, RollbackSession>> {
        self.rollback().filter(|session| session.has_started.get() && !session.has_ended())
    }

    /// It is right only under a rollback. With none, a tick may set the next one's index, even to 0.
    pub(super) fn running_tick(&self) -> Option<u64> {
        self.in_tick.get().then(|| self.next_tick().saturating_sub(1))
    }
}

/// What may change, and when.
impl SchedulerCore {
    /// For what every run of a tick must find the same.
    pub(super) fn check_no_rollback_has_started(&self, what: &str) -> Result {
        self.started_rollback().map_or(Ok(()), |_| {
            refuse(what, "once a rollback has run a tick; do it before that, or destroy the rollback first")
        })
    }

    /// For what a recording's header holds, too.
    pub(super) fn check_rollback_can_change(&self, what: &str) -> Result {
        self.check_no_rollback_has_started(what)?;
        if self.rollback().is_some_and(|session| !session.has_ended() && session.has_connected_peer()) {
            return refuse(what, "once a peer has connected, since the two have compared it; do it before that");
        }
        match self.rollback().and(self.active_replays()) {
            Some(_) => refuse(what, "while a rollback is recorded or played; do it before starting that"),
            None => Ok(()),
        }
    }

    /// For what a rewind restores. A rerun would not repeat a change from outside.
    pub(super) fn check_in_rollback_tick(&self, what: &str) -> Result {
        match self.started_rollback().filter(|_| !self.in_tick.get()) {
            Some(_) => refuse(what, "outside a tick under a rollback; push a command, and let a FIXED system do it"),
            None => Ok(()),
        }
    }

    /// For what a rewind cannot undo.
    pub(super) fn check_outside_rollback_tick(&self, what: &str) -> Result {
        match self.started_rollback().filter(|_| self.in_tick.get()) {
            Some(_) => refuse(what, "inside a tick under a rollback, since it could not be undone; use an effect"),
            None => Ok(()),
        }
    }

    pub(super) fn check_timer_can_change(&self, clock: TimerClock) -> Result {
        match clock {
            TimerClock::Ticks => self.check_in_rollback_tick("a TICKS timer cannot be started, stopped or rescheduled"),
            _ => self.check_outside_rollback_tick("a timer that is not on the TICKS clock cannot be changed"),
        }
    }

    /// Whether this is a FIXED system, or a group with a FIXED system or a tick timer somewhere inside it.
    pub(super) fn is_simulated(&self, id: Id) -> bool {
        let table = self.timers().store.table.borrow();
        let has_tick_timer = |group| table.in_group(group).any(|(_, clock)| clock == TimerClock::Ticks);
        self.systems.reaches_fixed(id, &has_tick_timer)
    }
}

/// Timers, and rewinding.
impl SchedulerCore {
    /// Under a rollback, a tick timer's id is the same in every rerun and on every peer.
    pub(super) fn new_timer_id(&self, clock: TimerClock) -> Id {
        let Some(session) = self.rollback().filter(|_| clock == TimerClock::Ticks) else { return Id::next() };
        let mut ids = std::iter::repeat_with(|| session.timers.borrow_mut().next_id(self.running_tick()));
        // A timer from an earlier rollback, or from an import, may still have one of them.
        ids.find(|&id| self.timers().store.table.borrow().get(id).is_none()).unwrap_or_else(Id::next)
    }

    /// A timer has left its queue. A rewind may bring a tick timer back, so its callback waits for the confirmation.
    pub(super) fn end_timer(&self, id: Id, clock: TimerClock) {
        match self.started_rollback().filter(|_| clock == TimerClock::Ticks).zip(self.running_tick()) {
            Some((session, tick)) => session.timers.borrow_mut().note_end(tick, id),
            None => self.timers().release(id),
        }
    }

    pub(super) fn release_ended_timers(&self, session: &RollbackSession, confirmed: u64) {
        let next = || session.timers.borrow_mut().confirm(confirmed);
        std::iter::from_fn(next).for_each(|timer| self.timers().release(timer));
    }

    /// Puts everything back as it was before `tick`.
    pub(super) fn rewind(&self, session: &RollbackSession, tick: u64, report: Report<'_>) {
        let saved = session.saved(tick);
        self.restore_simulation(&saved.simulation.borrow());
        let commands = self.inbox.restore(&saved.commands.borrow(), tick);
        session.load_parts(tick, report);
        let next = || session.timers.borrow_mut().undo(tick);
        std::iter::from_fn(next).for_each(|timer| self.timers().release(timer));
        if let Err(error) = commands {
            report_error(report, error);
        }
    }

    pub(super) fn restore_simulation(&self, state: &SimulationState) {
        if !self.simulation.borrow().switches.is_same(&state.switches) {
            return self.restore_with_switches(state);
        }
        self.simulation.borrow_mut().load_from(state);
    }

    #[inline(never)]
    fn restore_with_switches(&self, state: &SimulationState) {
        let mut changed = self.changed_switches.take();
        changed.extend(self.simulation.borrow().switches.differences(&state.switches));
        self.simulation.borrow_mut().load_from(state);
        // Parents have lower ids, so no timer is given a pace that mixes the old switches with the new.
        changed.sort_unstable();
        changed.drain(..).for_each(|id| self.follow_switch(id));
        self.changed_switches.set(changed);
    }
}
