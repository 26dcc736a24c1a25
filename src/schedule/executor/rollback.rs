//! Ticks under a rollback: rewinding, rerunning, saving and confirming them.

use super::Executor;
use super::dispatch::AfterSystem;
use crate::base::{Failure, Id, Phase, Work, WorkKind, memory, watched};
use crate::replay::Hashes;
use crate::schedule::context::FrameContext;
use crate::schedule::core::Stop;
use crate::schedule::rollback::{Activity, Cause, RollbackSession, find_swap, hash_simulation, report_error};
use crate::schedule::systems::System;

fn label(kind: WorkKind) -> Work<'static> {
    Work { kind, id: Id(0), name: kind.noun(), phase: Phase::Fixed }
}

/// The executor, with the scheduler's rollback.
#[derive(Clone, Copy)]
pub(super) struct RollbackRun<'a> {
    pub(super) executor: &'a Executor<'a>,
    pub(super) session: &'a RollbackSession,
}

impl RollbackRun<'_> {
    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.session.has_ended() || self.executor.stop() == Stop::Now
    }

    fn report(&self) -> impl Fn(&Failure) {
        |failure| self.executor.hooks.report(failure)
    }

    #[inline(always)]
    fn is_playing(&self) -> bool {
        self.executor.core.is_playing()
    }

    /// Before any new tick: reruns the ticks that ran on a wrong prediction, and with `checks`, the sync test's.
    pub(super) fn catch_up(&self, context: &FrameContext, checks: bool) {
        let (core, session) = (self.executor.core, self.session);
        if !session.has_started.get() || self.is_over() {
            return;
        }
        session.during(Activity::Simulating, || {
            let (target, next) = (session.rewind_target(checks && !self.is_playing()), session.inputs.borrow().next());
            let depth = next - target.min(core.next_tick());
            if depth > 0 {
                session.count(|counts| (counts.rollbacks, counts.last_depth) = (counts.rollbacks + 1, depth));
                core.active_profiler().and_then(|profiler| profiler.measure(|profile| profile.note_rollback(depth)));
            }
            if target < core.next_tick() {
                self.load(target);
            }
            let context = &mut FrameContext { resimulating: true, substep: 0, ..*context };
            let mut tick = core.next_tick();
            while tick < next && !self.is_over() {
                self.rerun(tick, context);
                tick += 1;
                // An import can go back further than the ring of states reaches, so make room in it on the way.
                if tick - session.confirmed.get() > session.settings.window.into() {
                    self.confirm();
                }
            }
            self.confirm();
        });
    }

    /// The next tick is due. Returns whether the window lets it run.
    pub(super) fn is_tick_allowed(&self, frame: u64) -> bool {
        if !self.is_playing() && self.session.waits_for_peers(self.executor.core.fixed_dt()) {
            return false;
        }
        let is_allowed = self.is_playing() || self.session.fix_local_input(&self.executor.core.inbox);
        if !is_allowed {
            self.session.count_stall(frame);
        }
        is_allowed
    }

    pub(super) fn run_new_tick(&self, context: &mut FrameContext) {
        let (core, session) = (self.executor.core, self.session);
        session.during(Activity::Simulating, || {
            let played =
                core.active_replays().and_then(|it| it.player.with_next_tick(|next| session.take_played(next)));
            if let Some(Err(error)) = played {
                report_error(&self.report(), error);
            }
            if !session.has_started.replace(true) {
                self.save(false);
            }
            let tick = core.next_tick();
            self.run(context);
            session.keep_first_run(tick);
            self.confirm();
        });
    }

    /// After FIXED.
    pub(super) fn deliver_effects(&self) {
        self.session.deliver_effects(|| self.executor.stop() < Stop::Now);
    }

    #[inline(always)]
    fn rerun(&self, tick: u64, context: &mut FrameContext) {
        let session = self.session;
        self.run_again(context);
        if session.is_first_run(tick) {
            session.keep_first_run(tick);
        } else if let Some(state) = session.differing_part(tick).filter(|_| !session.has_desynced.get()) {
            let cause = self.find_cause(tick, context);
            if !self.is_over() {
                session.report_desync(&cause.report(tick, &state), &self.report());
            }
        }
    }

    /// The tick's latest run differs from its first. If the shuffle gave them different orders, this tries others.
    #[cold]
    fn find_cause(&self, tick: u64, context: &mut FrameContext) -> Cause {
        let (core, session) = (self.executor.core, self.session);
        let kept = &session.saved(tick + 1).hashes;
        let in_same_order = || Cause::of(&kept.borrow(), &session.hashes.borrow());
        let (first, second) = (kept.borrow().order.clone(), session.hashes.borrow().order.clone());
        let mut differs = |order: &[u32]| {
            if !self.is_over() {
                self.load(tick);
                core.parallel.force_tick_order(order);
                self.run_again(context);
            }
            session.differing_part(tick).is_some()
        };
        if first == second || differs(&first) {
            return in_same_order();
        }
        let swap = find_swap(&first, &second, &mut differs);
        // The game goes on from the first run's result.
        differs(&first);
        let name = |index| core.systems.name_at(Phase::Fixed, index as usize);
        swap.and_then(|(one, other)| Some(Cause::Order(name(one)?, name(other)?))).unwrap_or(Cause::Unknown)
    }

    #[inline(always)]
    fn run_again(&self, context: &mut FrameContext) {
        self.session.count(|counts| counts.resimulated_ticks += 1);
        self.run(context);
    }

    /// Runs the scheduler's next tick, and saves the state after it.
    #[inline(never)]
    fn run(&self, context: &mut FrameContext) {
        let (core, session) = (self.executor.core, self.session);
        let (wants_hashes, wants_systems) = core.active_replays().map_or((false, false), |it| it.wanted_hashes());
        let hashes = wants_hashes || session.needs_hashes();
        let hashes_systems = hashes && (wants_systems || session.settings.hash_systems);

        session.begin_tick(core.next_tick(), &core.inbox, &self.report());
        if hashes_systems || core.active_profiler().is_some() {
            self.run_inspected(context, hashes_systems);
        } else {
            self.executor.run_rollback_tick(context, None);
        }
        session.end_tick();
        if hashes && core.parallel.is_shuffling() {
            core.parallel.copy_tick_order(&mut session.hashes.borrow_mut().order);
        }
        self.save(hashes);
        if session.settings.check_distance > 0 && !(core.simulation.borrow().is_plain() && core.inbox.is_known_empty())
        {
            session.hash_own_state(core.next_tick(), &core.systems);
        }
    }

    /// A tick with per-system hashes, or under the profiler.
    #[inline(never)]
    fn run_inspected(&self, context: &mut FrameContext, hashes_systems: bool) {
        let (executor, session, report) = (self.executor, self.session, self.report());
        let hash = || (!self.is_over()).then(|| session.hash_now(&report)).flatten();
        let hash_system = |system: &System| {
            let added = hash().map(|hash| session.hashes.borrow_mut().whole.add_system(&system.label.name, hash));
            if let Some(Err(error)) = added {
                report_error(&report, error);
            }
            if session.settings.check_distance > 0 {
                let own = hash_simulation(&executor.core.simulation.borrow(), &executor.core.systems);
                // With no memory for it, a report only lacks the system's name.
                _ = memory::push(&mut session.hashes.borrow_mut().own_by_system, own, "a tick's hashes");
            }
        };
        if hashes_systems {
            let start = hash();
            session.hashes.borrow_mut().whole.start = start;
        }
        let is_rerun = context.resimulating;
        let after_system = hashes_systems.then_some(&hash_system as AfterSystem<'_>);
        let tick: &mut dyn FnMut() = &mut || executor.run_rollback_tick(context, after_system);
        match executor.core.active_profiler().filter(|_| is_rerun) {
            // A rerun counts as one piece of work, so that the systems' own figures are those of first runs.
            Some(profiler) => watched(executor.core.watch(), &label(WorkKind::Rerun), || profiler.muted(tick)),
            None => tick(),
        }
    }

    #[inline(always)]
    fn save(&self, hashes: bool) {
        let core = self.executor.core;
        self.watched(
            WorkKind::Save,
            #[inline(always)]
            || self.session.save(&core.simulation, &core.inbox, hashes, &self.report()),
        );
    }

    fn load(&self, tick: u64) {
        self.watched(WorkKind::Load, || self.executor.core.rewind(self.session, tick, &self.report()));
    }

    /// Skips `work` if the rollback is over, which a hook may cause.
    #[inline(always)]
    fn watched(&self, kind: WorkKind, work: impl FnOnce()) {
        let watch = self.executor.core.watch();
        if let Some(watch) = watch {
            watch.enter(&label(kind));
        }
        if !self.is_over() {
            work();
        }
        if let Some(watch) = watch {
            watch.leave(&label(kind));
        }
    }

    /// Makes final every tick that can be.
    fn confirm(&self) {
        let (core, session, report) = (self.executor.core, self.session, self.report());
        let end = session.confirmable_end(!self.is_playing()).min(core.next_tick());
        if end <= session.confirmed.get() {
            return;
        }
        while session.confirmed.get() < end && !self.is_over() {
            let tick = session.confirmed.replace(session.confirmed.get() + 1);
            session.share_hashes(tick, &report);
            if let Some(replays) = core.active_replays() {
                let mut copied = Ok(());
                let hashes = |out: &mut Hashes| copied = out.copy_from(&session.saved(tick + 1).hashes.borrow().whole);
                let ended =
                    replays.confirm_tick(self.executor.life, &report, hashes, |it| session.describe_tick(tick, it));
                copied.unwrap_or_else(|error| report_error(&report, error));
                core.end_playback(ended, &report);
            }
        }
        core.release_ended_timers(session, session.confirmed.get());
    }
}
