//! Turns the seconds that frames are given into fixed steps. It runs no callback, and it never rewinds.

use super::config::SchedulerSettings;
use super::context::{FrameContext, FrameFlags};
use super::simulation::Switch;
use super::stats::Snapshot;
use crate::base::limits::{EXACT_STEPS, check_range};
use crate::base::{Phase, Result, float};
use crate::time::{Accumulator, FollowStatus, Follower, Intake, Span, check_exact, clamp_alpha, usable_seconds};

/// The share of each frame in `smoothed_dt`.
const SMOOTHED_SHARE: f64 = 0.1;

/// A frame in progress.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) context: FrameContext,
    pub(super) flags: FrameFlags,
    /// The index of the first phase that has not run.
    pub(super) next_phase: usize,
    pub(super) phase_ns: [u64; Phase::COUNT],
    real: Span,
    /// Known from FIXED on.
    scaled: Span,
    pub(super) scaled_dt: f64,
}

/// The steps that a frame has taken out of the accumulator and not yet run.
pub(super) struct DueSteps {
    pub(super) count: u32,
    pub(super) step: Span,
    /// The time that was dropped because more steps were due than a frame may run.
    over_cap: Span,
}

/// What becomes of the time of steps that were due and did not run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unspent {
    Drop,
    /// Later frames run those steps.
    Keep,
}

pub(crate) struct FrameClock {
    pub(super) intake: Intake,
    /// It holds more than a step while time is owed, such as behind the tick limit.
    pub(super) accumulator: Accumulator,
    pub(super) paused: bool,
    pub(super) scale: f64,
    /// No tick with this index or above runs.
    pub(super) tick_limit: u64,
    /// `None` unless another clock is being followed.
    follower: Option<Box<Follower>>,
    /// How much of the time that the clamp has taken the follower has been given.
    clamped_seen: Span,
    frame: u64,
    /// Whether the last frame left stepping to the host.
    host_ticks: bool,
    host_alpha: f64,
    real_dt: f64,
    smoothed_dt: f64,
    pub(super) real_time: Span,
    pub(super) sim_time: Span,
    /// The sum of the frames' time before the clamp.
    pub(super) wall_time: Span,
    dropped: Span,
    unsimulated: Span,
    substeps: u32,
    phase_ns: [u64; Phase::COUNT],
    /// What the ticks since the last frame took. It counts in the next frame's FIXED.
    pub(super) between_frames_ns: u64,
    /// The scheduler's C handle, for contexts.
    pub(super) handle: usize,
}

impl FrameClock {
    pub(super) fn new(settings: &SchedulerSettings) -> Result<Self> {
        let scale = check_range("time_scale", settings.time_scale, 0.0, Switch::MOST_SCALE)?;
        let mut intake = Intake::default();
        intake.set_max_frame_seconds(settings.max_frame_seconds)?;
        intake.set_snap_ms(settings.snap_ms)?;
        intake.set_refresh_hint_hz(settings.refresh_hint_hz)?;
        intake.set_smoothing(settings.smoothing);
        Ok(Self {
            intake,
            accumulator: Accumulator::new(settings.fixed_dt, settings.max_substeps)?,
            paused: settings.paused,
            scale,
            tick_limit: settings.tick_limit,
            follower: None,
            clamped_seen: Span::ZERO,
            frame: 0,
            host_ticks: false,
            host_alpha: 0.0,
            real_dt: 0.0,
            smoothed_dt: 0.0,
            real_time: Span::ZERO,
            sim_time: Span::ZERO,
            wall_time: Span::ZERO,
            dropped: Span::ZERO,
            unsimulated: Span::ZERO,
            substeps: 0,
            phase_ns: [0; Phase::COUNT],
            between_frames_ns: 0,
            handle: 0,
        })
    }

    pub(super) fn set_host_alpha(&mut self, alpha: f64) {
        self.host_alpha = clamp_alpha(float::clamp(alpha, 0.0, 1.0));
    }

    pub(super) fn reset(&mut self) {
        self.accumulator.reset();
        self.intake.reset();
        self.forget_lead();
    }

    #[inline(always)]
    pub(super) fn alpha(&self) -> f64 {
        if self.host_ticks { self.host_alpha } else { self.accumulator.alpha() }
    }

    /// How many ticks the limit allows from `tick` on.
    #[inline(always)]
    pub(super) fn ticks_allowed(&self, tick: u64) -> u64 {
        if self.tick_limit == u64::MAX { u64::MAX } else { self.tick_limit.saturating_sub(tick) }
    }

    /// The context as it stands between frames. Whoever runs a phase fills in the tick.
    #[inline(always)]
    pub(super) fn context(&self) -> FrameContext {
        FrameContext {
            dt: self.real_dt,
            real_dt: self.real_dt,
            fixed_dt: self.accumulator.fixed_dt(),
            smoothed_dt: self.smoothed_dt,
            alpha: self.alpha(),
            time_scale: self.scale,
            sim_time: self.sim_time.seconds(),
            real_time: self.real_time.seconds(),
            frame: self.frame,
            tick: 0,
            phase: Phase::Platform,
            substep: 0,
            fixed_steps: 0,
            paused: self.paused,
            scripted: false,
            simulated: true,
            reserved: 0,
            handles: [self.handle, 0],
            worker: 0,
            resimulating: false,
            padding: [0; 3],
        }
    }

    /// Takes in a frame's time. On an error nothing has changed.
    #[inline(always)]
    pub(super) fn begin_frame(&mut self, seconds: f64, flags: FrameFlags, scripted: bool) -> Result<Frame> {
        let seconds = usable_seconds(seconds);
        let given = Span::from_seconds(seconds);
        let simulated = !flags.contains(FrameFlags::NO_SIMULATE);
        let host_ticks = flags.contains(FrameFlags::HOST_TICKS);
        let scale = if scripted { 1.0 } else { self.scale };
        let fed_scale = if simulated && !host_ticks && !self.paused { scale } else { 0.0 };
        let real = if flags.contains(FrameFlags::EXACT) {
            check_exact("an exact frame", seconds, self.accumulator.due_with(given.scaled(fed_scale)))?;
            given
        } else {
            self.intake.clean(given, &self.accumulator, fed_scale)
        };
        self.frame += 1;
        self.host_ticks = host_ticks;
        self.real_time += real;
        self.wall_time += given;
        if !simulated {
            self.unsimulated += real;
        }
        self.real_dt = if real == self.accumulator.step() { self.accumulator.fixed_dt() } else { real.seconds() };
        let share = if self.smoothed_dt == 0.0 { 1.0 } else { SMOOTHED_SHARE };
        self.smoothed_dt += (self.real_dt - self.smoothed_dt) * share;

        let mut context = FrameContext { time_scale: scale, scripted, simulated, ..self.context() };
        if scripted {
            context.alpha = 0.0;
        }
        let mut phase_ns = [0; Phase::COUNT];
        phase_ns[Phase::Fixed as usize] = std::mem::take(&mut self.between_frames_ns);
        Ok(Frame { context, flags, next_phase: 0, phase_ns, real, scaled: Span::ZERO, scaled_dt: 0.0 })
    }

    /// Reads the pause and the scale for the rest of the frame, and takes the steps that are due.
    #[inline(always)]
    pub(super) fn begin_fixed(&mut self, frame: &mut Frame) -> DueSteps {
        let context = &mut frame.context;
        context.paused = self.paused;
        context.time_scale = if context.scripted { 1.0 } else { self.scale };
        context.fixed_dt = self.accumulator.fixed_dt();
        if !self.paused {
            frame.scaled = frame.real.scaled(context.time_scale);
            frame.scaled_dt = context.real_dt * context.time_scale;
        }
        if self.follower.is_some() {
            return self.take_followed_steps(frame);
        }
        if self.host_ticks || self.stands_still(frame) {
            return self.no_steps();
        }
        self.take_steps(frame, frame.scaled, self.cap(frame))
    }

    #[inline(always)]
    fn stands_still(&self, frame: &Frame) -> bool {
        self.paused || !frame.context.simulated || frame.context.time_scale == 0.0
    }

    #[inline(always)]
    fn no_steps(&self) -> DueSteps {
        DueSteps { count: 0, step: self.accumulator.step(), over_cap: Span::ZERO }
    }

    /// The most steps that the frame may run.
    #[inline(always)]
    fn cap(&self, frame: &Frame) -> u32 {
        if frame.flags.contains(FrameFlags::EXACT) { EXACT_STEPS } else { self.accumulator.max_substeps() }
    }

    /// The cap drops only what this frame adds. Steps that were already owed stay owed.
    #[inline(always)]
    fn take_steps(&mut self, frame: &mut Frame, time: Span, cap: u32) -> DueSteps {
        let (step, before) = (self.accumulator.step(), self.accumulator.pending());
        let (count, mut over_cap) = self.accumulator.feed(time, cap);
        if over_cap > Span::ZERO {
            let is_owed = before + self.accumulator.tolerance() >= step;
            let kept = if is_owed { over_cap.min(before) } else { Span::ZERO };
            self.accumulator.give_back(kept);
            over_cap -= kept;
            self.dropped += over_cap;
        }
        self.show_alpha(frame);
        DueSteps { count, step, over_cap }
    }

    /// A tick has changed the step, so the time of the frame's other steps is divided up again.
    #[cold]
    pub(super) fn retake_steps(&mut self, frame: &mut Frame, due: &DueSteps) -> DueSteps {
        let time = due.step * u64::from(due.count);
        self.accumulator.give_back(time);
        let cap = if frame.flags.contains(FrameFlags::EXACT) { EXACT_STEPS } else { due.count };
        frame.context.fixed_dt = self.accumulator.fixed_dt();
        self.take_steps(frame, Span::ZERO, cap)
    }

    /// FIXED has ended before these steps.
    #[cold]
    pub(super) fn give_up_steps(&mut self, frame: &mut Frame, due: &DueSteps, unspent: Unspent) {
        let time = due.step * u64::from(due.count);
        if unspent == Unspent::Drop {
            self.dropped += time;
            return;
        }
        // It was not the cap that stopped this frame, so what the cap took is owed as well.
        self.dropped -= due.over_cap;
        self.accumulator.give_back(time + due.over_cap);
        self.dropped += self.accumulator.drop_beyond(self.intake.max_frame().max(due.step));
        self.show_alpha(frame);
    }

    /// A rollback's window has held these steps back, which drops all owed time.
    #[cold]
    pub(super) fn stall(&mut self, frame: &mut Frame, due: &DueSteps) {
        self.give_up_steps(frame, due, Unspent::Drop);
        self.dropped += self.accumulator.drop_beyond(Span::ZERO);
        self.show_alpha(frame);
    }

    #[inline(always)]
    fn show_alpha(&self, frame: &mut Frame) {
        frame.context.alpha = if frame.context.scripted { 0.0 } else { self.accumulator.alpha() };
    }

    #[inline(always)]
    pub(super) fn begin_update(&mut self, frame: &mut Frame) {
        self.sim_time += frame.scaled;
        frame.context.sim_time = self.sim_time.seconds();
    }

    /// The host may have set its alpha since the last phase.
    #[inline(always)]
    pub(super) fn refresh_alpha(&self, context: &mut FrameContext) {
        if self.host_ticks {
            context.alpha = self.host_alpha;
        }
    }

    #[inline(always)]
    pub(super) fn end_frame(&mut self, frame: &Frame) {
        self.substeps = frame.context.fixed_steps;
        self.phase_ns = frame.phase_ns;
    }

    #[inline(always)]
    pub(super) fn snapshot(&self, tick: u64) -> Snapshot<'_> {
        let intake = self.intake.stats();
        Snapshot {
            counts: [self.frame, tick, self.substeps.into()],
            ratios: [self.alpha(), intake.refresh_hz],
            spans: [self.dropped, intake.clamped, self.accumulator.pending(), intake.residue, self.unsimulated],
            phase_ns: &self.phase_ns,
        }
    }
}

/// Following another clock.
impl FrameClock {
    /// `ticks_ahead` is finite, and no larger than a difference of two tick indices can be.
    pub(super) fn report_lead(&mut self, ticks_ahead: f64) {
        let follower = self.follower.get_or_insert_with(|| {
            self.clamped_seen = self.intake.stats().clamped;
            Box::new(Follower::new(self.wall_time))
        });
        follower.report(ticks_ahead, self.wall_time);
    }

    /// After a jump that makes the samples so far meaningless.
    pub(super) fn forget_lead(&mut self) {
        self.follower.iter_mut().for_each(|follower| follower.reset(self.wall_time));
    }

    pub(super) fn stop_following(&mut self) {
        if self.follower.take().is_some() {
            self.dropped += self.accumulator.drop_beyond(self.accumulator.pending() - self.owed());
        }
    }

    pub(super) fn follow_status(&self) -> FollowStatus {
        let status = |follower: &Follower| follower.status(self.accumulator.fixed_dt(), self.owed());
        self.follower.as_deref().map(status).unwrap_or_default()
    }

    /// The time of the whole steps in the accumulator.
    fn owed(&self) -> Span {
        self.accumulator.step() * self.accumulator.due_with(Span::ZERO)
    }

    /// The other clock does not wait, so here the time that the clamp and the cap take stays owed.
    #[inline(never)]
    fn take_followed_steps(&mut self, frame: &mut Frame) -> DueSteps {
        let clamped = self.intake.stats().clamped;
        let lost = (clamped - std::mem::replace(&mut self.clamped_seen, clamped)).scaled(frame.context.time_scale);
        let (now, fixed_dt, step) = (self.wall_time, self.accumulator.fixed_dt(), self.accumulator.step());
        let (stands_still, was_owed, cap) = (self.stands_still(frame), self.owed() > Span::ZERO, self.cap(frame));
        let Some(follower) = &mut self.follower else { return self.no_steps() };
        if stands_still {
            follower.forget_samples(now);
            return self.no_steps();
        }
        if self.host_ticks {
            follower.slewed(frame.scaled, fixed_dt);
            return self.no_steps();
        }
        let (count, over_cap) = self.accumulator.feed(follower.steer(frame.scaled + lost, fixed_dt, now), cap);
        self.accumulator.give_back(over_cap);
        self.dropped += self.accumulator.drop_beyond(Follower::LONGEST_JUMP.max(step));
        if was_owed || lost + over_cap > Span::ZERO {
            follower.forget_samples(now);
        }
        self.show_alpha(frame);
        DueSteps { count, step, over_cap: Span::ZERO }
    }
}

/// A time scale as a setter takes it: a negative one is 0, NaN is 1, and the most is a million.
pub(super) fn usable_scale(scale: f64) -> f64 {
    if float::is_nan(scale) { 1.0 } else { float::clamp(scale, 0.0, Switch::MOST_SCALE) }
}
