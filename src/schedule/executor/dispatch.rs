//! Calling one phase's conditions, systems and timers.

use super::Executor;
use super::batch::BatchExecutor;
use crate::base::limits::EXACT_STEPS;
use crate::base::{Error, Failure, Id, Result, Watch, Work, WorkKind, lend, watched};
use crate::profiler::Profiler;
use crate::schedule::context::FrameContext;
use crate::schedule::core::Stop;
use crate::schedule::stepping::Until;
use crate::schedule::systems::{Pass, PhasePlan, System};
use crate::schedule::timers::TimerClock;

/// Is told of each system that has run, such as to hash the state.
pub(super) type AfterSystem<'a> = &'a dyn Fn(&System);

impl Executor<'_> {
    /// At the start of a run of a phase.
    #[inline(always)]
    pub(super) fn ask_conditions(&self, context: &FrameContext) {
        if self.core.systems.has_conditions() {
            self.ask_each_condition(context);
        }
    }

    fn ask_each_condition(&self, context: &FrameContext) {
        let (systems, mut group) = (&self.core.systems, Id(0));
        while let Some(next) = systems.next_condition(context.phase, group).filter(|_| self.stop() < Stop::Now) {
            group = next;
            if let Some((name, error)) = systems.ask_condition(group, context) {
                self.hooks.report(&Failure::new(format!("group:{name}"), Some(context.phase), error));
            }
        }
    }

    /// Runs the phase's systems from the index `next` on. If it stops before the last, it returns where to go on.
    pub(super) fn run_systems(
        &self,
        context: &FrameContext,
        mut next: usize,
        until: Until,
        after_system: Option<AfterSystem<'_>>,
    ) -> Option<usize> {
        let plan = &*self.core.systems.plan(context.phase)?;
        let (pass, profiler) = (plan.begin_pass(context), self.core.active_profiler());
        let runs_densely = after_system.is_none() && until == Until::EndOfTick && !pass.is_real_time_only();
        // When the last system ended, if no callback has run since. That saves the profiler a clock read.
        let mut last_end = None;
        while next < plan.len() && !self.life.is_closing() {
            if let Some(batch) = plan.batch_at(next) {
                let has_stepped;
                let batch = BatchExecutor { executor: *self, plan, batch, pass: &pass, after_system };
                ((next, has_stepped), last_end) = (batch.run(next, until), None);
                if has_stepped {
                    return plan.next_in_tick(next, context.tick).map(|_| next);
                }
                continue;
            }
            if runs_densely && plan.calls.is_on(next) && profiler.is_none_or(Profiler::only_times) {
                let result;
                (next, result) = match profiler {
                    None => plan.calls.run(next, context, self.life),
                    Some(profiler) => self.run_timed(plan, next, context, profiler, &mut last_end),
                };
                if let Err(error) = result {
                    plan.system(next).inspect(|system| self.report_system(system, error));
                    next += 1;
                }
                continue;
            }
            let ran = self.run_system(plan, next, &pass, profiler, &mut last_end);
            next += 1;
            if let Some((after_system, system)) = after_system.zip(ran) {
                after_system(system);
                last_end = None;
            }
            if until == Until::NextSystem && ran.is_some() {
                return plan.next_in_tick(next, context.tick).map(|_| next);
            }
        }
        profiler.and_then(|profiler| profiler.measure(|profile| profile.tidy(&|id| self.core.systems.has(id))));
        None
    }

    /// The dense run, with the profiler's one clock read for each system. It stops as `DirectList::run` does.
    #[inline(never)]
    fn run_timed(
        &self,
        plan: &PhasePlan,
        mut next: usize,
        context: &FrameContext,
        profiler: &Profiler,
        last_end: &mut Option<u64>,
    ) -> (usize, Result) {
        let mut time = last_end.take().unwrap_or_else(|| self.core.now());
        while next < plan.len() && plan.calls.is_on(next) && profiler.only_times() && !self.life.is_closing() {
            let (Some(system), Some(direct)) = (plan.system(next), &plan.calls.entries()[next]) else { break };
            let start = profiler.start_call(time);
            let result = direct.call(context);
            time = self.core.now();
            profiler.end_system(&system.label, start, time);
            if result.is_err() {
                return (next, result);
            }
            next += 1;
        }
        *last_end = Some(time);
        (next, Ok(()))
    }

    /// One call that needs more than the dense run gives it. Returns the system if it ran.
    #[inline(always)]
    fn run_system<'p>(
        &self,
        plan: &'p PhasePlan,
        index: usize,
        pass: &Pass<'_>,
        profiler: Option<&Profiler>,
        last_end: &mut Option<u64>,
    ) -> Option<&'p System> {
        let system = plan.system(index)?;
        let dt = system.dt_if_due(pass)?;
        let own_context;
        let context = if dt.to_bits() == pass.context.dt.to_bits() {
            pass.context
        } else {
            own_context = FrameContext { dt, ..*pass.context };
            &own_context
        };
        let call = || plan.call(index, system, context);
        let result = match profiler {
            None => call(),
            Some(profiler) => self.run_watched(system, profiler, last_end, call)?,
        };
        if let Err(error) = result {
            self.report_system(system, error);
            *last_end = None;
        }
        Some(system)
    }

    /// `None` if a hook or an injected clock has removed the system, or destroyed the scheduler.
    #[inline(always)]
    fn run_watched(
        &self,
        system: &System,
        profiler: &Profiler,
        last_end: &mut Option<u64>,
        call: impl FnOnce() -> Result,
    ) -> Option<Result> {
        let hooks = profiler.hooks();
        hooks.iter().for_each(|hooks| hooks.enter(&system.label.work()));
        let known = last_end.take().filter(|_| hooks.is_none());
        let start = profiler.is_running().then(|| profiler.start_call(known.unwrap_or_else(|| self.core.now())));
        let result = (!system.is_removed() && !self.life.is_closing()).then(call);
        if let Some(start) = start.filter(|_| result.is_some()) {
            let end = self.core.now();
            profiler.end_system(&system.label, start, end);
            *last_end = hooks.is_none().then_some(end);
        }
        hooks.iter().for_each(|hooks| hooks.leave(&system.label.work()));
        result
    }

    #[cold]
    pub(super) fn report_system(&self, system: &System, error: Error) {
        let failure = Failure::new(&*system.label.name, Some(system.label.phase), error);
        self.hooks.report(&failure.of_kind(WorkKind::System));
    }

    /// Fires the timers that are due on `clock`, earliest first.
    #[inline(always)]
    pub(super) fn fire_timers(&self, clock: TimerClock, context: &FrameContext) {
        if self.core.timers().has_any(clock) {
            self.fire_due_timers(clock, context);
        }
    }

    fn fire_due_timers(&self, clock: TimerClock, context: &FrameContext) {
        let timers = self.core.timers();
        let now = timers.now(clock) + self.core.clock.borrow().accumulator.tolerance();
        if !timers.needs_pass(clock, now) {
            return;
        }
        timers.queue(clock).begin_pass();
        // Past this many firings in one pass, repeating timers coalesce, so that many timers cannot multiply it.
        let mut allowed = u64::from(EXACT_STEPS);
        while self.stop() < Stop::Now {
            let Some((id, dt)) = timers.queue(clock).next_due(now, allowed) else { return };
            allowed = allowed.saturating_sub(1);
            self.fire_timer(id, clock, &FrameContext { dt, ..*context });
        }
    }

    fn fire_timer(&self, id: Id, clock: TimerClock, context: &FrameContext) {
        let (timers, store) = (self.core.timers(), self.core.timers().store);
        let name = store.table.borrow().get(id).and_then(|timer| timer.name.clone());
        let work = Work { kind: WorkKind::Timer, id, name: name.as_deref().unwrap_or("timer"), phase: context.phase };
        store.firing.set(Some(id));
        let fire = |run: &mut crate::schedule::Callback| {
            // A hook may have cancelled it or ended the scheduler.
            let is_off = || self.stop() == Stop::Now || store.firing.get().is_none();
            if let Err(error) = watched(self.core.watch(), &work, || if is_off() { Ok(()) } else { run(context) }) {
                let source = name.as_ref().map_or_else(|| "timer".to_owned(), |name| format!("timer:{name}"));
                self.hooks.report(&Failure::new(source, Some(context.phase), error).of_kind(WorkKind::Timer));
            }
        };
        drop(lend(&store.table, |table| table.callback_of(id), fire));
        let was_not_cancelled = store.firing.take().is_some();
        if was_not_cancelled && timers.get(id, clock).is_none() {
            self.core.end_timer(id, clock);
        }
    }
}
