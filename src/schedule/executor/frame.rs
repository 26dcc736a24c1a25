//! A frame: its phases in order, whole or in parts.

use super::Executor;
use crate::base::{Error, Phase, Result, Status, float};
use crate::schedule::context::FrameFlags;
use crate::schedule::core::Stop;
use crate::schedule::frame_clock::Frame;
use crate::schedule::stepping::Until;
use crate::schedule::timers::TimerClock;
use crate::time::{check_exact, usable_seconds};

/// What a phase does after its systems.
#[derive(Clone, Copy)]
enum Operation {
    Tasks,
    Timers(TimerClock),
    Drain,
}

/// FIXED is not here, because its timers are part of each tick.
#[inline(always)]
const fn operations(phase: Phase) -> &'static [Operation] {
    match phase {
        Phase::Tasks => &[Operation::Tasks, Operation::Timers(TimerClock::Real), Operation::Timers(TimerClock::Wall)],
        Phase::Update => &[Operation::Timers(TimerClock::Scaled)],
        Phase::Scene | Phase::Idle => &[Operation::Drain],
        _ => &[],
    }
}

impl Executor<'_> {
    #[inline(always)]
    pub(crate) fn frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.drive_new_frame("frame", || self.whole_frame(seconds, flags, false))
    }

    pub(crate) fn begin_frame(&self, seconds: f64, flags: FrameFlags) -> Result {
        self.drive_new_frame("begin_frame", || {
            self.keep_open(self.begin(seconds, flags, false)?);
            Ok(())
        })
    }

    pub(crate) fn run_through(&self, last: Phase) -> Result {
        let mut frame = self.take_open_frame("run_through")?;
        self.drive("run_through", || {
            self.run_part(&mut frame, last);
            self.keep_open(frame);
            Ok(())
        })
    }

    pub(crate) fn end_frame(&self) -> Result {
        let mut frame = self.take_open_frame("end_frame")?;
        self.drive("end_frame", || {
            self.run_part(&mut frame, Phase::Cleanup);
            self.finish(&mut frame);
            Ok(())
        })
    }

    pub(crate) fn advance(&self, seconds: f64, dt: f64) -> Result {
        self.drive_new_frame("advance", || {
            let fixed_dt = self.core.clock.borrow().accumulator.fixed_dt();
            let seconds = usable_seconds(seconds);
            let dt = Some(usable_seconds(dt)).filter(|&dt| dt > 0.0).unwrap_or(fixed_dt);
            // The floor keeps the quotient finite.
            let frames = float::to_u64((seconds / float::clamp(dt, 1e-100, dt.max(1.0))).round());
            let frames = frames.max(u64::from(seconds > 0.0));
            let steps = float::to_u64(frames as f64 * dt / fixed_dt);
            check_exact("an advance", if frames == 0 { 0.0 } else { seconds.max(dt) }, frames.max(steps))?;
            self.commit()?;

            self.core.clock.borrow_mut().reset();
            let result = (0..frames).take_while(|_| self.stop() < Stop::AfterFrame).try_for_each(|_| {
                self.whole_frame(dt, FrameFlags::EXACT | FrameFlags::NO_RENDER, true)?;
                self.core.settle();
                Ok(())
            });
            self.core.budget.end_advance();
            self.core.clock.borrow_mut().reset();
            result
        })
    }

    fn take_open_frame(&self, call: &str) -> Result<Frame> {
        self.check_can_drive(call)?;
        self.core.open_frame.take().ok_or_else(|| {
            Error::new(Status::LIFECYCLE, format!("{call} was called with no frame open; call begin_frame first"))
        })
    }

    fn keep_open(&self, frame: Frame) {
        *self.core.open_frame.borrow_mut() = Some(frame).filter(|_| self.core.check_live().is_ok());
    }

    #[inline(never)]
    pub(super) fn whole_frame(&self, seconds: f64, flags: FrameFlags, scripted: bool) -> Result {
        let mut frame = self.begin(seconds, flags, scripted)?;
        self.run_phases(&mut frame, Phase::Cleanup);
        self.finish(&mut frame);
        Ok(())
    }

    /// The split frame's copy of the unrolled phases.
    #[inline(never)]
    fn run_part(&self, frame: &mut Frame, last: Phase) {
        self.run_phases(frame, last);
    }

    #[inline(always)]
    fn begin(&self, seconds: f64, flags: FrameFlags, scripted: bool) -> Result<Frame> {
        let core = self.core;
        self.commit()?;
        let frame = core.clock.borrow_mut().begin_frame(seconds, flags, scripted)?;
        core.stepping.begin_frame();
        if let Some(profiler) = core.active_profiler() {
            profiler.begin_frame(|| core.now());
        }
        core.budget.begin_frame(self, self.life, frame.context.frame, scripted);
        Ok(frame)
    }

    #[inline(always)]
    fn finish(&self, frame: &mut Frame) {
        let core = self.core;
        core.budget.end_frame(&frame.phase_ns);
        core.clock.borrow_mut().end_frame(frame);
        if self.stop() < Stop::Now {
            self.set_phase(frame, Phase::Cleanup);
            self.hooks.after_frame(self.life, &frame.context);
        }
        if let Some(profiler) = core.active_profiler() {
            profiler.end_frame(frame.context.frame, || core.now(), || self.stop() == Stop::Now);
        }
    }

    /// Moves the frame's cursor on until it has passed `last`.
    #[inline(always)]
    fn run_phases(&self, frame: &mut Frame, last: Phase) {
        let due = frame.next_phase..last as usize + 1;
        frame.next_phase = due.start.max(due.end);
        let mut last_end = None;
        // Unrolled, so that each phase's rules fold down to a test or two.
        macro_rules! run {
            ($($phase:ident),*) => {
                $(if due.contains(&(Phase::$phase as usize)) {
                    self.run_if_needed(frame, Phase::$phase, &mut last_end);
                })*
            };
        }
        run!(Platform, Input, Tasks, Fixed, Update, Scene, Render, Idle, Present, Cleanup);
    }

    #[inline(always)]
    fn run_if_needed(&self, frame: &mut Frame, phase: Phase, last_end: &mut Option<u64>) {
        let runs = match phase {
            Phase::Fixed => {
                if let Some(due) = self.begin_fixed(frame) {
                    self.timed(frame, phase, last_end, |frame, start| self.run_fixed(frame, due, start));
                }
                false
            }
            Phase::Input | Phase::Update if !frame.context.simulated => false,
            Phase::Update if frame.context.paused => self.core.systems.has_real_time_updates(),
            Phase::Update => {
                self.core.clock.borrow_mut().begin_update(frame);
                self.has_work(phase)
            }
            Phase::Render | Phase::Present if frame.flags.contains(FrameFlags::NO_RENDER) => false,
            _ => self.has_work(phase),
        };
        if runs {
            self.run_phase(frame, phase, last_end);
        }
    }

    #[inline(always)]
    fn has_work(&self, phase: Phase) -> bool {
        let mut has_work = self.core.systems.has_any(phase);
        for &operation in operations(phase) {
            has_work |= match operation {
                Operation::Tasks => self.hooks.has_tasks(),
                Operation::Timers(clock) => self.core.timers().has_any(clock),
                Operation::Drain => self.core.budget.drains_in(phase),
            };
        }
        has_work
    }

    /// `last_end` is when the last phase ended. That is this one's start, so each phase costs one clock read.
    #[inline(always)]
    fn timed(&self, frame: &mut Frame, phase: Phase, last_end: &mut Option<u64>, run: impl FnOnce(&mut Frame, u64)) {
        if self.stop() == Stop::Now {
            return;
        }
        let start = last_end.unwrap_or_else(|| self.core.now());
        run(frame, start);
        let spent = &mut frame.phase_ns[phase as usize];
        *spent = spent.saturating_add(last_end.insert(self.core.now()).saturating_sub(start));
    }

    /// Any phase but FIXED.
    #[inline(never)]
    fn run_phase(&self, frame: &mut Frame, phase: Phase, last_end: &mut Option<u64>) {
        self.timed(frame, phase, last_end, |frame, _| {
            self.set_phase(frame, phase);
            let context = &frame.context;
            if self.core.systems.has_any(phase) {
                self.ask_conditions(context);
                self.run_systems(context, 0, Until::EndOfTick, None);
            }
            for &operation in operations(phase) {
                match operation {
                    Operation::Tasks => self.hooks.run_tasks(self.life, self.core.watch()),
                    Operation::Timers(TimerClock::Scaled) if context.paused => {}
                    Operation::Timers(clock) => self.fire_timers(clock, context),
                    Operation::Drain => self.core.budget.drain(self, self.life, phase),
                }
            }
        });
    }

    /// Sets the context up for any phase but FIXED.
    #[inline(always)]
    fn set_phase(&self, frame: &mut Frame, phase: Phase) {
        let context = &mut frame.context;
        self.core.clock.borrow().refresh_alpha(context);
        (context.phase, context.tick) = (phase, self.core.next_tick());
        context.dt = if matches!(phase, Phase::Update | Phase::Scene) { frame.scaled_dt } else { context.real_dt };
    }
}
