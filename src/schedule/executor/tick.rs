//! One tick: FIXED's conditions, its systems and the TICKS timers.

use super::Executor;
use super::dispatch::AfterSystem;
use crate::base::{Failure, Phase, Result};
use crate::replay::Replays;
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

    /// With no rollback, runs the half-run tick if there is one, or else the next, until `until`.
    #[inline(never)]
    pub(super) fn run_tick(&self, context: &mut FrameContext, until: Until) {
        self.run_any_tick(context, until, self.core.stepping.half_run.take(), self.core.active_replays(), None);
    }

    /// A rollback's ticks are never half run, and it records and plays them itself, as they are confirmed.
    #[inline(always)]
    pub(super) fn run_rollback_tick(&self, context: &mut FrameContext, after_system: Option<AfterSystem<'_>>) {
        self.run_any_tick(context, Until::EndOfTick, None, None, after_system);
    }

    /// Runs FIXED's first systems for as long as they need only a call. If any others are left, it returns where to go on.
    ///
    /// Setting `run_systems` up costs as much as a small tick, and a rollback may run many of those in a frame.
    #[inline(always)]
    fn run_plain_systems(&self, context: &FrameContext) -> Option<usize> {
        let plan = self.core.systems.plan(Phase::Fixed)?;
        let (mut next, result) = plan.calls.run(0, context, self.life);
        if let Err(error) = result {
            plan.system(next).inspect(|system| self.report_system(system, error));
            next += 1;
        }
        (next < plan.len()).then_some(next)
    }

    /// Every tick with work runs here. `context` is the frame's, and this fills in what belongs to the tick.
    #[inline(always)]
    fn run_any_tick(
        &self,
        context: &mut FrameContext,
        until: Until,
        half_run: Option<TickCursor>,
        replays: Option<&Replays>,
        after_system: Option<AfterSystem<'_>>,
    ) {
        let (core, report) = (self.core, |failure: &Failure| self.hooks.report(failure));
        let changes = core.systems.fixed_changes();
        if let Some(next) = replays.filter(|_| half_run.is_none()).and_then(|replays| replays.player.next_tick()) {
            core.follow_playback(next);
        }
        let fixed_dt = core.clock.borrow().accumulator.fixed_dt();
        let cursor = match half_run {
            Some(cursor) => cursor,
            None => TickCursor { tick: self.count_tick(), fixed_dt, next: 0 },
        };
        (context.phase, context.paused, context.tick) = (Phase::Fixed, false, cursor.tick);
        (context.dt, context.fixed_dt) = (cursor.fixed_dt, cursor.fixed_dt);

        core.set_in_tick(true);
        if half_run.is_some() {
            replays.inspect(|replays| replays.session.set_suspended(false));
        } else {
            if let Some(replays) = replays {
                replays.begin_tick(cursor.tick, fixed_dt, &report);
            }
            self.ask_conditions(context);
        }
        let hash_system = |system: &System| {
            let replays = replays.filter(|_| self.stop() < Stop::Now);
            replays.inspect(|replays| replays.session.hash_system(&system.label.name, &report));
        };
        let hashes_systems = replays.is_some_and(|replays| replays.session.hashes_systems());
        let after_system = hashes_systems.then_some(&hash_system as AfterSystem<'_>).or(after_system);

        let is_plain = half_run.is_none() && until == Until::EndOfTick && after_system.is_none();
        let next = if is_plain && core.active_profiler().is_none() {
            self.run_plain_systems(context)
        } else {
            Some(cursor.next)
        };
        match next.and_then(|next| self.run_systems(context, next, until, after_system)) {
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
