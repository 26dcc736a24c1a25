//! A scheduler's parts, and the changes that reach more than one of them. Nothing here runs a frame.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use super::Callback;
use super::config::{SchedulerConfig, SchedulerSettings};
use super::frame_clock::{Frame, FrameClock};
use super::loop_state::LoopState;
use super::parallel::Parallel;
use super::rollback::RollbackSession;
use super::simulation::{SimulationState, Switch};
use super::stats::{Published, SchedulerStats};
use super::stepping::Stepping;
use super::systems::{Body, GroupConfig, SystemConfig, Systems};
use super::timers::{TimerClock, TimerConfig, TimerStore, Timers};
use crate::base::{Driving, Error, Id, Phase, Reporter, Result, Status, Watch, Work};
use crate::budget::BudgetCore;
use crate::commands::Inbox;
use crate::profiler::Profiler;
use crate::replay::{PlaybackConfig, PlaybackEnd, PlayedTick, RecordingConfig, Replay, ReplayState, Replays, Report};
use crate::time::{Accumulator, Clock, HostCallbacks};

/// How much of the scheduler's work has been called off. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    No,
    /// The loop has been stopped. If a tick did it, the frame runs no further tick.
    AfterTick,
    /// The owner is to be disposed, so no further frame begins.
    AfterFrame,
    /// The scheduler has been disposed, so no further callback runs.
    Now,
}

/// A scheduler's state, behind its gate.
pub(crate) struct SchedulerCore {
    pub(super) clock: RefCell<FrameClock>,
    pub(super) simulation: RefCell<SimulationState>,
    pub(super) systems: Systems,
    timers: TimerStore,
    pub(super) inbox: Arc<Inbox>,
    pub(super) stepping: Stepping,
    pub(super) parallel: Parallel,
    pub(super) rollback: RefCell<Option<Box<RollbackSession>>>,
    /// A buffer for rewinds.
    pub(super) changed_switches: Cell<Vec<Id>>,
    pub(crate) budget: BudgetCore,
    pub(crate) loops: LoopState,
    /// These two are made when they are first used.
    profiler: OnceCell<Box<Profiler>>,
    replays: OnceCell<Box<Replays>>,
    pub(crate) reporter: Reporter,
    pub(crate) driving: Driving,
    pub(super) stop: Cell<Stop>,
    /// Whether the running callback is part of a tick.
    pub(super) in_tick: Cell<bool>,
    /// FIXED has changes that are to start with the next tick, rather than with the next frame.
    pub(super) commits_before_tick: Cell<bool>,
    /// A split frame, between its calls.
    pub(super) open_frame: RefCell<Option<Frame>>,
    /// The stats that other threads read.
    pub(super) published: Arc<Published>,
    callbacks: RefCell<HostCallbacks>,
}

impl SchedulerCore {
    pub(crate) fn new(config: SchedulerConfig) -> Result<Self> {
        let loops = LoopState::default();
        loops.set_target_fps(config.settings.target_fps)?;
        Ok(Self {
            clock: RefCell::new(FrameClock::new(&config.settings)?),
            simulation: RefCell::default(),
            systems: Systems::default(),
            timers: TimerStore::default(),
            inbox: Arc::default(),
            stepping: Stepping::default(),
            parallel: Parallel::default(),
            budget: BudgetCore::new(config.settings.budget_ms)?,
            loops,
            rollback: RefCell::new(None),
            changed_switches: Cell::default(),
            profiler: OnceCell::new(),
            replays: OnceCell::new(),
            reporter: Reporter::new(config.callbacks.on_error.clone()),
            driving: Driving::default(),
            stop: Cell::new(Stop::No),
            in_tick: Cell::new(false),
            commits_before_tick: Cell::new(false),
            open_frame: RefCell::new(None),
            published: Arc::default(),
            callbacks: RefCell::new(config.callbacks),
        })
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> u64 {
        self.host_clock().now()
    }

    #[inline(always)]
    pub(super) fn host_clock(&self) -> Clock {
        self.callbacks.borrow().clock.clone()
    }

    #[inline(always)]
    pub(super) fn timers(&self) -> Timers<'_> {
        Timers { store: &self.timers, simulation: &self.simulation, clock: &self.clock }
    }

    pub(super) fn profiler(&self) -> &Profiler {
        self.profiler.get_or_init(Box::default)
    }

    /// The profiler, if it or the work hooks are on.
    #[inline(always)]
    pub(super) fn active_profiler(&self) -> Option<&Profiler> {
        self.profiler.get().map(Box::as_ref).filter(|profiler| profiler.is_watching())
    }

    /// What wants to be told of each queue, task and timer.
    #[inline(always)]
    pub(super) fn watch(&self) -> Option<&dyn Watch> {
        self.active_profiler().map(|_| self as &dyn Watch)
    }

    pub(super) fn replays(&self) -> &Replays {
        self.replays.get_or_init(|| Box::new(Replays::new(self.inbox.clone())))
    }

    /// The replays, if ticks are being recorded or played.
    #[inline(always)]
    pub(super) fn active_replays(&self) -> Option<&Replays> {
        self.replays.get().map(Box::as_ref).filter(|replays| replays.session.is_active())
    }

    pub(crate) fn settings(&self) -> SchedulerSettings {
        let clock = self.clock.borrow();
        SchedulerSettings {
            fixed_dt: clock.accumulator.fixed_dt(),
            max_substeps: clock.accumulator.max_substeps(),
            max_frame_seconds: clock.intake.max_frame_seconds(),
            snap_ms: clock.intake.snap_ms(),
            budget_ms: self.budget.ms(),
            time_scale: clock.scale,
            smoothing: clock.intake.smoothing(),
            refresh_hint_hz: clock.intake.refresh_hint_hz(),
            target_fps: self.loops.target_fps(),
            paused: clock.paused,
            tick_limit: clock.tick_limit,
        }
    }

    #[inline(always)]
    pub(super) fn next_tick(&self) -> u64 {
        self.simulation.borrow().tick
    }

    #[inline(always)]
    pub(super) fn set_in_tick(&self, in_tick: bool) {
        self.in_tick.set(in_tick);
        self.inbox.set_in_tick(in_tick);
    }

    pub(super) fn fixed_dt(&self) -> f64 {
        self.clock.borrow().accumulator.fixed_dt()
    }

    pub(super) fn stats(&self) -> SchedulerStats {
        self.clock.borrow().snapshot(self.next_tick()).stats()
    }

    #[inline(always)]
    pub(super) fn publish(&self) {
        self.published.write(&self.clock.borrow().snapshot(self.next_tick()));
    }

    /// After a change. A driving call does this on its way out instead, so that other threads never see half of one
    /// and no system is released while it runs.
    #[inline(never)]
    pub(super) fn settle_if_idle(&self) {
        if !self.driving.is_on() {
            self.settle();
        }
    }

    #[inline(always)]
    pub(super) fn settle(&self) {
        // A rollback's `release` may remove systems, and any `release` may change the stats.
        self.detach_ended_rollback();
        self.systems.release_removed();
        self.publish();
    }
}

/// Stopping and disposing.
impl SchedulerCore {
    /// Says whether `run` goes on.
    pub(crate) fn set_running(&self, running: bool) {
        if self.loops.running.replace(running) && !running {
            self.request_stop(Stop::AfterTick);
        }
    }

    /// Returns whether that is more than had been asked for.
    pub(crate) fn request_stop(&self, stop: Stop) -> bool {
        self.stop.replace(self.stop.get().max(stop)) < stop
    }

    #[inline(always)]
    pub(super) fn check_live(&self) -> Result {
        if self.stop.get() == Stop::Now { Err(Error::disposed("scheduler")) } else { Ok(()) }
    }

    /// For an owner that knows that no system is running, even if a loop is.
    pub(crate) fn dispose_between_frames(&self) {
        self.dispose();
        self.systems.release_removed();
    }

    /// Ends a recording properly and drops every callback. What the profiler has measured stays readable.
    pub(crate) fn dispose(&self) {
        self.stop.set(Stop::Now);
        self.open_frame.take();
        self.stepping.half_run.take();
        self.rollback().inspect(|session| session.is_disposed.set(true));
        self.end_replays();
        if let Some(profiler) = self.profiler.get() {
            profiler.stop();
            profiler.set_hooks(None);
        }
        self.inbox.close();
        self.systems.remove_all();
        self.parallel.dispose();
        self.budget.dispose();
        self.timers().release_all();
        self.loops.set_hook(None);
        self.detach_ended_rollback();
        self.settle_if_idle();
        self.reporter.release();
        drop(self.callbacks.take());
    }
}

/// Systems, groups and timers.
impl SchedulerCore {
    pub(super) fn add_system(&self, config: SystemConfig, body: Body) -> Result<Id> {
        if config.phase == Phase::Fixed {
            self.check_no_rollback_has_started("a FIXED system cannot be added")?;
        }
        self.systems.add(config, body)
    }

    pub(super) fn remove_system(&self, id: Id) -> Result {
        if self.systems.phase_of(id)? == Phase::Fixed {
            self.check_no_rollback_has_started("a FIXED system cannot be removed")?;
        }
        self.systems.remove(id, &mut self.simulation.borrow_mut().switches)
    }

    pub(super) fn add_group(&self, config: GroupConfig) -> Result<Id> {
        let switch = Switch { enabled: true, scale: config.time_scale };
        let id = self.systems.add_group(config)?;
        self.simulation.borrow_mut().switches.set(id, switch);
        self.started_rollback().inspect(|session| session.set_saved_switch(id, switch));
        Ok(id)
    }

    pub(super) fn remove_group(&self, id: Id) -> Result {
        if self.started_rollback().is_some() && self.systems.switch_in(id).is_ok() && self.is_simulated(id) {
            self.check_no_rollback_has_started("a group with FIXED systems or tick timers cannot be removed")?;
        }
        let groups = self.systems.remove_group(id, &mut self.simulation.borrow_mut().switches)?;
        let (timers, mut table) = (self.timers(), self.timers.table.borrow_mut());
        let members: Vec<_> = groups.into_iter().flat_map(|group| table.in_group(group)).collect();
        members.iter().for_each(|&(timer, clock)| timers.stop(timer, clock));
        // All are gone before the first `release` runs.
        let callbacks: Vec<_> = members.into_iter().map(|(timer, _)| table.remove(timer)).collect();
        drop(table);
        drop(callbacks);
        Ok(())
    }

    /// Changes the own switch of a system or a group that exists.
    pub(super) fn change_switch(&self, id: Id, change: impl FnOnce(&mut Switch)) -> Result {
        let before = self.simulation.borrow().switches.get(id);
        let mut switch = before;
        change(&mut switch);
        match self.started_rollback() {
            Some(session) if !self.in_tick.get() => {
                if self.is_simulated(id) {
                    self.check_in_rollback_tick("the switch or scale of a FIXED system or its group cannot change")?;
                }
                session.set_saved_switch(id, switch);
            }
            Some(session) if !self.systems.has(id) => {
                session.switched_groups.borrow_mut().entry(id).or_insert(before);
            }
            _ => {}
        }
        self.simulation.borrow_mut().switches.set(id, switch);
        self.follow_switch(id);
        Ok(())
    }

    pub(super) fn follow_switch(&self, id: Id) {
        let own = |id| self.simulation.borrow().switches.get(id);
        self.systems.follow_switch(id, &own, &|group, switch| self.timers().follow_group(group, switch));
    }

    pub(super) fn add_timer(&self, config: TimerConfig, run: Callback) -> Result<Id> {
        if config.clock.is_scaled() {
            self.systems.check_not_real_time(config.group, "a TICKS or SCALED timer")?;
        }
        let group = config.group.map_or(Ok(Switch::ON), |group| self.systems.switch_in(group))?;
        let clock = config.clock;
        self.check_timer_can_change(clock)?;
        let id = self.new_timer_id(clock);
        let group_keeper = self.systems.keeper_of(config.group);
        self.timers().add(id, config, group, group_keeper, run)?;
        if let Some((session, tick)) =
            self.started_rollback().filter(|_| clock == TimerClock::Ticks).zip(self.running_tick())
        {
            session.timers.borrow_mut().note_start(tick, id);
        }
        Ok(id)
    }

    pub(super) fn cancel_timer(&self, id: Id) -> Result {
        let clock = self.timers().find(id)?;
        self.check_timer_can_change(clock)?;
        self.timers().stop(id, clock);
        self.end_timer(id, clock);
        Ok(())
    }

    pub(super) fn reschedule_timer(&self, id: Id, seconds: f64, ticks: u64) -> Result {
        let clock = self.timers.table.borrow().get(id).map(|timer| timer.clock);
        clock.map_or(Ok(()), |clock| self.check_timer_can_change(clock))?;
        self.timers().reschedule(id, seconds, ticks, |group| self.systems.switch_in(group).unwrap_or(Switch::ON))
    }
}

/// The tick and the step.
impl SchedulerCore {
    pub(super) fn set_fixed_dt(&self, fixed_dt: f64) -> Result {
        if let Some(session) = self.rollback().filter(|session| !session.has_ended()) {
            let step = Accumulator::new(fixed_dt, 1)?.step();
            if step != self.clock.borrow().accumulator.step() {
                self.check_rollback_can_change("the step cannot change")?;
                session.set_step(step)?;
            }
        }
        self.change_step(fixed_dt)?;
        if let Some(replays) = self.active_replays().filter(|_| !self.in_tick.get()) {
            replays.player.set_host_fixed_dt(fixed_dt);
        }
        Ok(())
    }

    fn change_step(&self, fixed_dt: f64) -> Result {
        let accumulator = &mut self.clock.borrow_mut().accumulator;
        let old = accumulator.step();
        accumulator.set_fixed_dt(fixed_dt)?;
        if accumulator.step() != old {
            let simulation = &mut *self.simulation.borrow_mut();
            simulation.timers.change_step(simulation.time, old, accumulator.step());
        }
        Ok(())
    }

    pub(super) fn set_tick(&self, tick: u64) -> Result {
        if !self.driving.is_on() && self.is_playing() {
            let message = "set_tick was called during a playback, which sets the tick itself; call stop_playback first";
            return Err(Error::new(Status::LIFECYCLE, message));
        }
        if let Some(session) = self.rollback().filter(|session| !session.has_ended()) {
            self.check_rollback_can_change("the tick cannot be set")?;
            session.check_idle("set_tick")?;
            session.restart(tick)?;
        }
        self.jump_to(tick);
        Ok(())
    }

    fn jump_to(&self, tick: u64) {
        self.simulation.borrow_mut().tick = tick;
        self.inbox.jump_to(tick);
    }

    pub(super) fn set_paused(&self, paused: bool) -> Result {
        self.check_outside_rollback_tick("the scheduler cannot be paused or resumed")?;
        self.clock.borrow_mut().paused = paused;
        if !paused {
            self.stepping.forget_requests();
        }
        Ok(())
    }

    pub(super) fn set_time_scale(&self, scale: f64) -> Result {
        self.check_outside_rollback_tick("the scheduler's time scale cannot change")?;
        self.clock.borrow_mut().scale = scale;
        Ok(())
    }

    pub(super) fn reset_clock(&self) {
        self.clock.borrow_mut().reset();
        self.loops.restart();
    }
}

/// Recording and playback.
impl SchedulerCore {
    pub(super) fn start_recording(&self, config: RecordingConfig) -> Result {
        let replays = self.replays();
        self.check_no_rollback_is_ending("start_recording")?;
        replays.check_idle("start_recording")?;
        let layout =
            self.rollback().map(|session| session.check_all_confirmed().map(|()| session.layout())).transpose()?;
        replays.recorder.start(&replays.session, config, self.next_tick(), self.settings().fixed_dt, layout)
    }

    #[inline]
    pub(super) fn is_playing(&self) -> bool {
        self.active_replays().is_some_and(|replays| replays.player.is_active())
    }

    pub(super) fn end_replays(&self) {
        if let Some(replays) = self.replays.get() {
            let playback = replays.player.end(&replays.session, ReplayState::Stopped, None);
            replays.recorder.dispose(&replays.session, &|failure| self.reporter.report(failure));
            self.end_playback(playback, &|_| ());
        }
    }

    pub(super) fn start_playback(&self, replay: &Replay, config: PlaybackConfig) -> Result {
        let (replays, info) = (self.replays(), replay.info());
        self.check_no_rollback_is_ending("start_playback")?;
        replays.check_idle("start_playback")?;
        let session = self.rollback();
        session.iter().try_for_each(|session| session.check_idle("start_playback"))?;
        replay.check_fits(session.as_ref().map(|session| session.layout()).as_ref())?;
        session.iter().try_for_each(|session| session.prepare_playback(&info))?;
        replays.player.start(&replays.session, replay, config, self.settings().fixed_dt)?;
        if let Some(session) = &session {
            session.restart(info.first_tick)?;
            // The simulation's own commands are part of a state that has just been imported.
            if !session.is_imported.get() {
                self.inbox.clear();
            }
        }
        self.follow_playback(PlayedTick { tick: info.first_tick, jumped: true, fixed_dt: info.fixed_dt });
        self.clock.borrow_mut().reset();
        let _released_last = self.stepping.half_run.take().map(|_| self.parallel.abandon_tick());
        self.set_paused(false)?;
        session.inspect(|session| self.release_ended_timers(session, u64::MAX));
        if info.ticks == 0 {
            self.settle_if_idle();
            self.end_playback(replays.player.end(&replays.session, ReplayState::Finished, None), &|_| ());
        }
        Ok(())
    }

    /// Puts the tick and the step where the recording has them.
    pub(super) fn follow_playback(&self, next: PlayedTick) {
        if next.jumped || self.next_tick() != next.tick {
            self.jump_to(next.tick);
        }
        if self.clock.borrow().accumulator.fixed_dt() != next.fixed_dt {
            self.change_step(next.fixed_dt).expect("the reader checks each step");
        }
    }

    pub(super) fn stop_playback(&self) {
        let replays = self.replays();
        self.end_playback(replays.player.end(&replays.session, ReplayState::Stopped, None), &|_| ());
    }

    pub(super) fn end_playback(&self, end: Option<PlaybackEnd>, report: Report<'_>) {
        let Some(end) = end else { return };
        // A rollback's saved states hold only under the step that they ran with.
        if let Some(fixed_dt) = end.fixed_dt.filter(|_| self.started_rollback().is_none()) {
            self.change_step(fixed_dt).expect("the host's step was checked when it was set");
        }
        if end.pauses {
            self.clock.borrow_mut().paused = true;
            self.stepping.forget_requests();
        }
        end.announce(report, || self.stop.get() == Stop::Now);
    }
}

impl Watch for SchedulerCore {
    fn enter(&self, work: &Work<'_>) {
        self.profiler().enter(work, || self.now());
    }

    fn leave(&self, work: &Work<'_>) {
        self.profiler().leave(work, || self.now(), &|id| self.systems.has(id));
    }
}
