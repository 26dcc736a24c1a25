//! Running a batch of parallel systems: on the workers, on this thread in plan order, shuffled, or a step at a time.
//!
//! However it runs, its systems see the same things. The gate is shut to them, and what they ask for waits in the
//! outbox until the last of them has returned.

use std::sync::Arc;

use super::Executor;
use super::dispatch::AfterSystem;
use crate::base::{Error, Failure, Life, Outbox, ParallelSystem, Phase, Watch, WorkKind};
use crate::profiler::{BatchRun, Hooks};
use crate::schedule::context::FrameContext;
use crate::schedule::core::Stop;
use crate::schedule::parallel::{Crew, Progress, Ready, Timing};
use crate::schedule::stats::SchedulerStats;
use crate::schedule::stepping::Until;
use crate::schedule::systems::{Batch, Pass, PhasePlan, SharedPlan, System};
use crate::time::Clock;

/// Workers gain nothing on a batch that costs less than it does to wake one, and to hand out each system.
const WAKE_NS: u64 = 20_000;
const HAND_OUT_NS: u64 = 400;

/// What a thread needs to call the systems of one batch.
struct Caller<'a> {
    plan: SharedPlan<'a>,
    context: &'a FrameContext,
    life: &'a Life,
    outbox: &'a Outbox,
    stats: SchedulerStats,
    hooks: Option<Arc<Hooks>>,
    /// The scheduler's clock, if the profiler runs.
    clock: Option<Clock>,
}

impl Caller<'_> {
    fn now(&self) -> u64 {
        self.clock.as_ref().map_or(0, Clock::now)
    }

    /// `None` if the scheduler has been destroyed.
    fn call(&self, index: usize, dt: f64, worker: u32) -> Option<Timing> {
        let work = self.plan.work(index).filter(|_| !self.life.is_closing())?;
        ParallelSystem::enter(self.life, self.outbox, &self.stats, index, |system| {
            self.hooks.iter().for_each(|hooks| hooks.enter(&work));
            let (start, real_clock) = (self.now(), Clock::default());
            let timing = (!self.life.is_closing()).then(|| {
                let real_start = real_clock.now();
                let result = self.plan.call(index, &FrameContext { dt, worker, ..*self.context });
                let cost_ns = real_clock.now().saturating_sub(real_start);
                result.unwrap_or_else(|error| system.fail(error));
                Timing { worker, cost_ns, start, ns: self.now().saturating_sub(start) }
            });
            self.hooks.iter().for_each(|hooks| hooks.leave(&work));
            timing
        })
    }
}

/// One run of a batch, as the driving thread sees it.
pub(super) struct BatchExecutor<'a> {
    pub(super) executor: Executor<'a>,
    pub(super) plan: &'a PhasePlan,
    pub(super) batch: &'a Batch,
    pub(super) pass: &'a Pass<'a>,
    pub(super) after_system: Option<AfterSystem<'a>>,
}

impl<'a> BatchExecutor<'a> {
    /// Runs the batch from the plan index `next` on. Returns where to go on, and whether a step has run its system.
    #[inline(never)]
    pub(super) fn run(&self, next: usize, until: Until) -> (usize, bool) {
        let (parallel, systems) = (&self.executor.core.parallel, &self.batch.systems);
        let is_tick = self.pass.context.phase == Phase::Fixed;
        if is_tick && self.plan.batches().first().is_some_and(|first| first.systems.start == next) {
            parallel.begin_tick();
        }
        let mut has_stepped = false;
        if next == systems.start && until == Until::EndOfTick {
            self.run_whole(is_tick);
        } else if let Some(next) = self.run_steps(next, until) {
            let is_due = |system: &System| system.runs_in_tick(self.pass.context.tick, true);
            if (next..systems.end).filter_map(|index| self.plan.system(index)).any(is_due) {
                return (next, true);
            }
            has_stepped = true;
        }
        if is_tick && self.plan.batches().last().is_some_and(|last| last.systems == *systems) {
            parallel.end_tick();
        }
        // After a `destroy` the teardown drops the calls, so that their `release` can still use its handles.
        if !self.executor.life.is_closing() {
            self.outbox().apply(|| self.executor.stop() < Stop::Now, |index, error| self.report(index, error));
        }
        (systems.end, has_stepped)
    }

    fn run_whole(&self, is_tick: bool) {
        let (core, parallel) = (self.executor.core, &self.executor.core.parallel);
        if is_tick && parallel.is_forced() {
            return self.run_in_turn(true, |index| u64::MAX - u64::from(parallel.forced_place(index)));
        }
        if parallel.is_shuffling() {
            return self.run_in_turn(is_tick, |_| parallel.random());
        }
        if self.after_system.is_some() {
            return self.run_in_turn(false, |_| 0);
        }
        let run_alone =
            || if core.active_profiler().is_some() { self.run_in_turn(false, |_| 0) } else { self.run_densely() };
        let (systems, real_clock) = (&self.batch.systems, Clock::default());
        let history = self.plan.system(systems.start).and_then(|first| first.costs.as_deref());
        let Some((crew, history)) = parallel.crew().filter(|_| systems.len() > 1).zip(history) else {
            return run_alone();
        };
        let work_ns = if history.batch_is_heavy() {
            self.run_on_workers(&crew)
        } else {
            let start = real_clock.now();
            run_alone();
            real_clock.now().saturating_sub(start)
        };
        history.count_batch(work_ns > WAKE_NS + HAND_OUT_NS * systems.len() as u64);
    }

    #[cold]
    fn report(&self, index: usize, error: Error) {
        // The host may have removed the system between two steps.
        let name = self.plan.system(index).map_or("a removed system", |system| &system.label.name);
        let failure = Failure::new(name, Some(self.pass.context.phase), error);
        self.executor.hooks.report(&failure.of_kind(WorkKind::System));
    }

    fn outbox(&self) -> &'a Outbox {
        self.executor.core.parallel.outbox(self.pass.context.phase)
    }

    fn caller(&self) -> Caller<'a> {
        let Executor { core, life, .. } = self.executor;
        let profiler = core.active_profiler();
        Caller {
            plan: SharedPlan::new(self.plan),
            context: self.pass.context,
            life,
            outbox: self.outbox(),
            stats: core.stats(),
            hooks: profiler.and_then(|profiler| profiler.hooks()),
            clock: profiler.filter(|profiler| profiler.is_running()).map(|_| core.host_clock()),
        }
    }

    /// Shuts the gate to every thread, this one included, for the length of `run`.
    fn with_gate_shut<R>(&self, run: impl FnOnce() -> R) -> R {
        let lock = self.executor.core.parallel.lock.get().expect("a scheduler is told of its gate");
        let _shut = (self.executor.life.begin_batch(), lock.step_out());
        run()
    }

    fn dt_if_due(&self, index: usize) -> Option<f64> {
        self.plan.system(index)?.dt_if_due(self.pass)
    }

    /// In plan order, and nearly as fast as ordinary systems.
    fn run_densely(&self) {
        let (plan, context, life) = (self.plan, self.pass.context, self.executor.life);
        let (mut next, end, stats) = (self.batch.systems.start, self.batch.systems.end, self.executor.core.stats());
        let run = |current: &ParallelSystem<'_>| {
            while next < end && !life.is_closing() {
                let result = if plan.calls.is_on(next) && !self.pass.is_real_time_only() {
                    let (stopped_at, result) =
                        plan.calls.run_range(next..end, context, life, |at| current.index.set(at));
                    next = stopped_at + usize::from(result.is_err());
                    result
                } else {
                    current.index.set(next);
                    let due = plan.system(next).zip(self.dt_if_due(next));
                    next += 1;
                    due.map_or(Ok(()), |(system, dt)| match dt.to_bits() == context.dt.to_bits() {
                        true => plan.call(next - 1, system, context),
                        false => plan.call(next - 1, system, &FrameContext { dt, ..*context }),
                    })
                };
                result.unwrap_or_else(|error| current.fail(error));
            }
        };
        self.with_gate_shut(|| ParallelSystem::enter(life, self.outbox(), &stats, 0, run));
    }

    /// Runs one system on this thread, and then `after_system`, for which the gate is open again.
    fn run_here(&self, caller: &Caller<'_>, index: usize, dt: f64) -> Option<Timing> {
        let system = self.plan.system(index).filter(|system| !system.is_removed())?;
        let timing = self.with_gate_shut(|| caller.call(index, dt, 0))?;
        self.after_system.inspect(|after_system| after_system(system));
        Some(timing)
    }

    /// One at a time, always taking the ready system with the highest priority.
    fn run_in_turn(&self, notes_order: bool, mut priority: impl FnMut(usize) -> u64) {
        let (parallel, caller) = (&self.executor.core.parallel, self.caller());
        parallel.with_progress(|progress| {
            let start = self.with_gate_shut(|| caller.now());
            progress.prepare(&self.batch.graph, |index| Some((self.dt_if_due(index)?, priority(index))));
            progress.start();
            while let Some(system) = progress.take_next() {
                if notes_order {
                    parallel.note_turn(system.index);
                }
                progress.finish(system, self.run_here(&caller, system.index, system.dt));
            }
            self.profile(progress, 1, self.with_gate_shut(|| caller.now()).saturating_sub(start));
        });
    }

    /// Returns what the systems cost together.
    fn run_on_workers(&self, crew: &Arc<Crew>) -> u64 {
        let (caller, mut work_ns) = (self.caller(), 0);
        let costs = |index| self.plan.system(index)?.costs.as_deref();
        self.executor.core.parallel.with_progress(|progress| {
            progress.prepare(&self.batch.graph, |index| Some((self.dt_if_due(index)?, costs(index)?.expected_ns())));
            progress.add_chains();
            progress.start();
            let ns = self.with_gate_shut(|| {
                let start = caller.now();
                crew.run_batch(progress, &|Ready { index, dt, .. }, worker| caller.call(index, dt, worker));
                caller.now().saturating_sub(start)
            });
            for (index, timing) in progress.timings() {
                costs(index).inspect(|costs| costs.count_call(timing.cost_ns));
                work_ns += timing.cost_ns;
            }
            self.profile(progress, crew.count, ns);
        });
        work_ns
    }

    /// In plan order from `next`. If it stops after one system, it returns the index that follows.
    fn run_steps(&self, next: usize, until: Until) -> Option<usize> {
        let caller = self.caller();
        (next..self.batch.systems.end).find_map(|index| {
            let timing = self.run_here(&caller, index, self.dt_if_due(index)?)?;
            self.profile_call(index, timing);
            (until == Until::NextSystem).then_some(index + 1)
        })
    }

    fn profile_call(&self, index: usize, Timing { worker, start, ns, .. }: Timing) {
        if let Some((profiler, system)) = self.executor.core.active_profiler().zip(self.plan.system(index)) {
            profiler.measure(|profile| profile.add_parallel_call(&system.label, worker, start, ns));
        }
    }

    fn profile(&self, progress: &mut Progress, workers: u32, ns: u64) {
        let core = self.executor.core;
        let Some(profiler) = core.active_profiler().filter(|profiler| profiler.is_running()) else { return };
        let mut work_ns = 0u64;
        for (index, timing) in progress.timings() {
            self.profile_call(index, timing);
            work_ns = work_ns.saturating_add(timing.ns);
        }
        let Some(first) = self.plan.system(self.batch.systems.start) else { return };
        let run = BatchRun { first: &first.label, systems: self.batch.systems.len(), workers, ns, work_ns };
        let path = progress.critical_path();
        let path = path.filter_map(|(index, timing)| Some((&self.plan.system(index)?.label, timing.ns)));
        profiler.measure(|profile| profile.add_batch(run, path, &|id| core.systems.starts_batch(id)));
    }
}
