//! The sources of ticks: a frame's time, stepping, the host's own `tick`, and a headless playback.

use std::cell::Ref;

use super::Executor;
use super::rollback::RollbackRun;
use crate::base::{Error, Phase, Result, Status};
use crate::replay::ReplayState;
use crate::schedule::context::{FrameContext, FrameFlags};
use crate::schedule::core::Stop;
use crate::schedule::frame_clock::{DueSteps, Frame, Unspent};
use crate::schedule::stepping::Until;

/// A headless playback lets other threads see its progress after this many ticks.
const PUBLISH_TICKS: u64 = 1024;

impl Executor<'_> {
    /// Takes the frame's steps. Returns them if there is anything to run, and otherwise just counts them.
    #[inline(always)]
    pub(super) fn begin_fixed(&self, frame: &mut Frame) -> Option<DueSteps> {
        let core = self.core;
        let due = core.clock.borrow_mut().begin_fixed(frame);
        if (frame.context.simulated && core.stepping.has_work()) || core.rollback().is_some() {
            return Some(due);
        }
        if due.count == 0 {
            return None;
        }
        if self.ticks_have_work() || core.commits_before_tick.get() || self.ticks_allowed() < due.count.into() {
            return Some(due);
        }
        for _ in 0..due.count {
            self.count_tick();
        }
        frame.context.fixed_steps = frame.context.fixed_steps.saturating_add(due.count);
        None
    }

    #[inline(always)]
    fn ticks_allowed(&self) -> u64 {
        self.core.clock.borrow().ticks_allowed(self.core.next_tick())
    }

    /// `start` is the clock when FIXED began.
    #[inline(never)]
    pub(super) fn run_fixed(&self, frame: &mut Frame, due: DueSteps, start: u64) {
        let (context, is_host_ticked) = (frame.context, frame.flags.contains(FrameFlags::HOST_TICKS));
        let has_peers = self.has_peers();
        if context.simulated && (!context.paused || self.core.stepping.has_work()) {
            self.with_rollback(&context, !is_host_ticked, || self.run_steps(frame, due));
        }
        if has_peers {
            self.update_peers(&frame.context, start);
        }
    }

    /// Under a rollback, first reruns what needs it, and afterwards tells of the effects. `checks` adds the sync test.
    fn with_rollback<R>(&self, context: &FrameContext, checks: bool, run: impl FnOnce() -> R) -> R {
        let session = self.core.rollback();
        let rollback = session.as_deref().map(|session| RollbackRun { executor: self, session });
        if let Some(rollback) = &rollback {
            rollback.catch_up(context, checks);
        }
        let result = run();
        if let Some(rollback) = &rollback {
            rollback.deliver_effects();
        }
        result
    }

    /// Runs a tick that has not begun, or goes on with a half-run one. False if a rollback's window holds it back.
    fn try_tick(&self, context: &mut FrameContext, until: Until) -> bool {
        // It is looked up for each tick, because a playback's end may create one between two ticks of a frame.
        let Some(session) = self.core.rollback() else {
            self.run_tick(context, until);
            return true;
        };
        let rollback = RollbackRun { executor: self, session: &session };
        let runs = rollback.is_tick_allowed(context.frame);
        if runs {
            rollback.run_new_tick(context);
        }
        runs
    }

    /// The sync test also rewinds within a frame of many ticks, or some would be confirmed without ever being rerun.
    fn check_between_ticks(&self, context: &FrameContext) {
        let Some(session) = self.core.rollback() else { return };
        if context.fixed_steps.checked_rem(session.settings.check_distance) == Some(0) {
            RollbackRun { executor: self, session: &session }.catch_up(context, true);
        }
    }

    fn run_steps(&self, frame: &mut Frame, mut due: DueSteps) {
        let core = self.core;
        if core.stop.get() == Stop::AfterTick {
            core.stop.set(Stop::No);
        }
        let (stop_before, mut context, mut substep) = (core.stop.get(), frame.context, 0);
        if core.stepping.has_work() {
            self.run_requested_steps(frame);
        }
        while due.count > 0 {
            if let Some(unspent) = self.why_fixed_ends(stop_before, &mut context) {
                return core.clock.borrow_mut().give_up_steps(frame, &due, unspent);
            }
            let expected = self.ticks_allowed().clamp(1, due.count.into()) as u32;
            (context.substep, context.fixed_steps) = (substep, frame.context.fixed_steps.saturating_add(expected));
            if !self.try_tick(&mut context, Until::EndOfTick) {
                return core.clock.borrow_mut().stall(frame, &due);
            }
            frame.context.fixed_steps = frame.context.fixed_steps.saturating_add(1);
            (substep, due.count) = (substep + 1, due.count - 1);
            if due.count > 0 {
                self.check_between_ticks(&frame.context);
            }

            let mut clock = core.clock.borrow_mut();
            if due.count > 0 && clock.accumulator.step() != due.step {
                due = clock.retake_steps(frame, &due);
            }
        }
    }

    /// What a tick does must not depend on the frame rate. So whatever the last tick changed holds for the next one,
    /// as it would if that were in the next frame.
    #[inline(always)]
    fn why_fixed_ends(&self, stop_before: Stop, context: &mut FrameContext) -> Option<Unspent> {
        let clock = self.core.clock.borrow();
        context.time_scale = if context.scripted { 1.0 } else { clock.scale };
        if clock.paused || context.time_scale == 0.0 {
            return Some(Unspent::Drop);
        }
        drop(clock);
        // The next frame reports a bad graph.
        let ends = self.stop() > stop_before
            || self.stop() == Stop::Now
            || !self.is_tick_allowed()
            || self.commit_before_tick().is_err();
        ends.then_some(Unspent::Keep)
    }

    /// In a pause, runs the steps that the host has asked for. After one, finishes a half-run tick.
    #[cold]
    fn run_requested_steps(&self, frame: &mut Frame) {
        let (stepping, mut context) = (&self.core.stepping, frame.context);
        let is_half_run = || stepping.half_run.get().is_some();
        if !frame.context.paused && is_half_run() {
            self.run_tick(&mut context, Until::EndOfTick);
        }
        while self.stop() < Stop::Now
            && (is_half_run() || (self.is_tick_allowed() && self.commit_before_tick().is_ok()))
        {
            // A step that the window holds back waits, as one at the tick limit does.
            let is_held =
                |session: Ref<'_, _>| !RollbackRun { executor: self, session: &session }.is_tick_allowed(context.frame);
            if stepping.has_work() && self.core.rollback().is_some_and(is_held) {
                return;
            }
            let Some(until) = stepping.next() else { return };
            context.substep = frame.context.fixed_steps;
            frame.context.fixed_steps = frame.context.fixed_steps.saturating_add((!is_half_run()).into());
            context.fixed_steps = frame.context.fixed_steps;
            self.try_tick(&mut context, until);
            if stepping.has_work() {
                self.check_between_ticks(&frame.context);
            }
        }
    }

    /// One step that the host asked for.
    pub(crate) fn host_tick(&self) -> Result {
        self.check_can_drive("tick")?;
        self.hooks.before_frame("tick")?;
        self.drive("tick", || {
            let (core, open) = (self.core, *self.core.open_frame.borrow());
            if open.is_none() {
                self.commit()?;
            }
            let mut context = open.map_or_else(|| core.clock.borrow().context(), |frame| frame.context);
            let can_run =
                |context: &FrameContext| !core.clock.borrow().paused && context.simulated && self.stop() < Stop::Now;
            if !can_run(&context) {
                return Ok(());
            }
            core.clock.borrow().refresh_alpha(&mut context);
            let start = self.ticks_have_work().then(|| core.now());
            if core.stepping.half_run.get().is_some() {
                self.run_tick(&mut context, Until::EndOfTick);
            }
            self.with_rollback(&context.clone(), true, || {
                self.commit_before_tick()?;
                let (substep, fixed_steps) = (context.fixed_steps, context.fixed_steps.saturating_add(1));
                let mut own = FrameContext { substep, fixed_steps, ..context };
                if can_run(&own) && self.is_tick_allowed() && self.try_tick(&mut own, Until::EndOfTick) {
                    context.fixed_steps = fixed_steps;
                }
                Ok::<_, Error>(())
            })?;
            let spent = start.map_or(0, |start| core.now().saturating_sub(start));
            let (mut open, mut clock) = (core.open_frame.borrow_mut(), core.clock.borrow_mut());
            open.iter_mut().for_each(|frame| frame.context.fixed_steps = context.fixed_steps);
            let total =
                open.as_mut().map_or(&mut clock.between_frames_ns, |it| &mut it.phase_ns[Phase::Fixed as usize]);
            *total = total.saturating_add(spent);
            Ok(())
        })
    }

    /// Runs a playback's ticks with no frames, until it ends, first differs or meets the tick limit.
    pub(crate) fn run_playback(&self, max_ticks: u64) -> Result {
        self.drive_new_frame("run_playback", || {
            let (core, player) = (self.core, &self.core.replays().player);
            match player.status.borrow().state {
                ReplayState::None => {
                    let message = "there is no playback to run; call start_playback first";
                    return Err(Error::new(Status::LIFECYCLE, message));
                }
                ReplayState::Active => {}
                _ => return Ok(()),
            }
            let progress = || {
                let status = player.status.borrow();
                (status.state, status.divergence.is_some(), status.ticks)
            };
            let (state, had_diverged, first) = progress();
            for played in 0..max_ticks {
                // The count differs if a callback has started another playback.
                if progress() != (state, had_diverged, first + played) || self.stop() == Stop::Now {
                    break;
                }
                if core.stepping.half_run.get().is_none() && !self.is_tick_allowed() {
                    break;
                }
                self.commit()?;
                let mut context = FrameContext { fixed_steps: 1, ..core.clock.borrow().context() };
                self.with_rollback(&context.clone(), false, || self.try_tick(&mut context, Until::EndOfTick));
                core.systems.release_removed();
                if (played + 1) % PUBLISH_TICKS == 0 {
                    core.publish();
                }
            }
            player.status.borrow().error.clone().map_or(Ok(()), Err)
        })
    }
}
