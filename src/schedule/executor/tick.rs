//! One tick: FIXED's conditions, its systems and the TICKS timers.

use super::Executor;
use super::dispatch::AfterSystem;
use crate::base::{Failure, Phase, Result};
use crate::schedule::context::FrameContext;
use crate::schedule::core::Stop;
use crate::schedule::stepping::{TickCursor, Until};
use crate::schedule::systems::{System, only};
use crate::schedule::timers::TimerClock;

impl Executor<'_> {
    /// Whether a tick would do more than count.
    #[inline(always)]
    pub(super) fn ticks_have_work(&self) -> bool {
        let core = self.core;
        core.systems.has_any(Phase::Fixed)
            || core.timers().has_any(TimerClock::Ticks)
            || core.active_replays().is_some()
            || core.rollback().is_some()
    }

    /// Whether the tick limit lets another tick begin. None does while a rollback that has ended is still in use.
    #[inline(always)]
    pub(super) fn is_tick_allowed(&self) -> bool {
        if self.core.rollback().is_some_and(|session| session.has_ended()) {
            return false;
        }
        let played = self.core.active_replays().and_then(|replays| replays.player.next_tick());
        let tick = played.map_or_else(|| self.core.next_tick(), |played| played.tick);
        self.core.clock.borrow().ticks_allowed(tick) > 0
    }

    /// Starts the systems that the last tick added to FIXED.
    #[inline(always)]
    pub(super) fn commit_before_tick(&self) -> Result {
        // A rollback's first tick takes every waiting system, since each must run in its reruns too.
        if self.core.commits_before_tick.get() || self.core.rollback().is_some() {
            self.core.systems.commit(only(Phase::Fixed))?;
            self.core.commits_before_tick.set(false);
        }
        Ok(())
    }

    /// Counts a tick as begun, and returns its index.
    #[inline(always)]
    pub(super) fn count_tick(&self) -> u64 {
        let tick = self.core.simulation.borrow_mut().begin_tick(self.core.clock.borrow().accumulator.step());
        self.core.inbox.begin_tick(tick);
        tick
    }

    /// Runs the half-run tick if there is one, or else the next, until `until`. Every tick with work runs here.
    ///
    /// `context` is the frame's. This fills in what belongs to the tick.
    pub(super) fn run_tick(&self, context: &mut FrameContext, until: Until, after_system: Option<AfterSystem<'_>>) {
        let (core, report) = (self.core, |failure: &Failure| self.hooks.report(failure));
        let (changes, half_run) = (core.systems.fixed_changes(), core.stepping.half_run.take());
        // A rollback records and plays its ticks itself, as they are confirmed.
        let replays = core.active_replays().filter(|_| core.rollback().is_none());
        if let Some(next) = replays.filter(|_| half_run.is_none()).and_then(|replays| replays.player.next_tick()) {
            core.follow_playback(next);
        }
        let fixed_dt = core.clock.borrow().accumulator.fixed_dt();
        let cursor = half_run.unwrap_or_else(|| TickCursor { tick: self.count_tick(), fixed_dt, next: 0 });
        (context.phase, context.paused, context.tick) = (Phase::Fixed, false, cursor.tick);
        (context.dt, context.fixed_dt) = (cursor.fixed_dt, cursor.fixed_dt);

        core.set_in_tick(true);
        if half_run.is_some() {
            replays.inspect(|replays| replays.session.set_suspended(false));
        } else {
            replays.inspect(|replays| replays.begin_tick(cursor.tick, fixed_dt, &report));
            self.ask_conditions(context);
        }
        let hash_system = |system: &System| {
            let replays = replays.filter(|_| self.stop() < Stop::Now);
            replays.inspect(|replays| replays.session.hash_system(&system.label.name, &report));
        };
        let hashes_systems = replays.is_some_and(|replays| replays.session.hashes_systems());
        let after_system = hashes_systems.then_some(&hash_system as AfterSystem<'_>).or(after_system);

        match self.run_systems(context, cursor.next, until, after_system) {
            Some(next) => {
                core.stepping.half_run.set(Some(TickCursor { next, ..cursor }));
                replays.inspect(|replays| replays.session.set_suspended(true));
            }
            None => {
                self.fire_timers(TimerClock::Ticks, context);
                if let Some(replays) = replays.filter(|_| self.stop() < Stop::Now) {
                    let end = replays.end_tick(self.life, &report);
                    core.set_in_tick(false);
                    core.end_playback(end, &report);
                }
            }
        }
        core.set_in_tick(false);
        if core.systems.fixed_changes() != changes {
            core.commits_before_tick.set(true);
        }
    }
}
