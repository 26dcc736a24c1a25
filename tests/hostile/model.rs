//! A scheduler's order, groups, ticks, timers, stepping, batches and budget, against the manual's rules worked out the
//! slow and plain way.

mod pair;
mod parallel;
mod timers;

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use parallel::Access;
use timers::Timer;

use crate::api::*;

/// Frame times are whole numbers of these to the second, so both sides are exact.
const GRAINS: u64 = 2048;
const STEP: u64 = 32;
const CLAMP: u64 = GRAINS / 4;
const MS: u64 = 1_000_000;

#[derive(Debug, PartialEq)]
enum Ran {
    System { number: usize, tick: u64, grains: u64 },
    Condition { number: usize },
    Timer { number: usize, grains: u64 },
    Queue { number: usize, units: u64 },
}

#[derive(Clone)]
struct System {
    number: usize,
    id: aura_id_t,
    phase: u32,
    order: i32,
    /// Systems and groups, by number. Those that are gone do not count.
    after: Vec<usize>,
    before: Vec<usize>,
    group: Option<usize>,
    every: u64,
    offset: u64,
    enabled: bool,
    /// There if it is parallel.
    access: Option<Access>,
}

#[derive(Clone, Copy)]
struct Group {
    number: usize,
    id: aura_id_t,
    parent: Option<usize>,
    scale: u64,
    real_time: bool,
    has_condition: bool,
    enabled: bool,
}

/// What every condition answers.
fn says_yes(group: usize, tick: u64) -> bool {
    (group as u64 + tick) % 4 > 0
}

/// One run of a phase.
struct Pass {
    phase: u32,
    tick: u64,
    /// The `dt` of ordinary systems, unless they are paused, and that of real-time ones.
    grains: (Option<u64>, u64),
    /// The groups whose conditions have said yes.
    allowed: Vec<usize>,
    left: VecDeque<usize>,
    /// The systems that were parallel when it began. One that is removed keeps its place in its batch.
    parallel: Vec<usize>,
}

#[derive(PartialEq)]
enum Step {
    Tick,
    System,
}

#[derive(Default)]
struct Queue {
    number: usize,
    id: aura_id_t,
    phase: u32,
    priority: i32,
    reserve: u64,
    every: u64,
    cost: u64,
    pending: u64,
    set_aside: u64,
    waiting: u64,
    forced: u64,
}

#[derive(Default)]
struct Model {
    systems: Vec<System>,
    groups: Vec<Group>,
    timers: Vec<Timer>,
    queues: Vec<Queue>,
    /// In the next frame, the first system removes the second.
    removal: Option<(usize, usize)>,
    /// In the next frame, this FIXED system pauses the scheduler.
    pauser: Option<usize>,
    /// Whether there are workers or a shuffle, and the pairs of systems that may then swap in this frame.
    may_swap: bool,
    swaps: HashSet<(usize, usize)>,
    paused: bool,
    has_host_ticks: bool,
    /// Twice the scale.
    halves: u64,
    max_substeps: u64,
    pending: u64,
    dropped: u64,
    tick: u64,
    limit: u64,
    steps: VecDeque<Step>,
    half_run: Option<Pass>,
    budget: u64,
    common: u64,
    spent: u64,
    debt: u64,
    log: Vec<Ran>,
}

impl Model {
    fn frame(&mut self, grains: u64, flags: u32) {
        let exact = flags & AURA_FRAME_EXACT != 0;
        let real = if exact { grains } else { grains.min(CLAMP) };
        let (simulated, rendered) = (flags & AURA_FRAME_NO_SIMULATE == 0, flags & AURA_FRAME_NO_RENDER == 0);
        let moves = simulated && !self.paused;
        let scaled = if self.paused { 0 } else { real * self.halves / 2 };
        self.has_host_ticks = flags & AURA_FRAME_HOST_TICKS != 0;
        let ticks = if moves && self.halves > 0 && !self.has_host_ticks { self.take_ticks(scaled, exact) } else { 0 };
        self.count_down(AURA_TIMER_CLOCK_REAL, real);
        self.count_down(AURA_TIMER_CLOCK_WALL, grains);

        self.queues.iter_mut().for_each(|queue| queue.set_aside = queue.reserve * u64::from(queue.pending > 0));
        let reserves: u64 = self.queues.iter().map(|queue| queue.set_aside).sum();
        (self.common, self.spent) = ((self.budget - reserves).saturating_sub(self.debt), 0);
        let granted = reserves + self.common;

        for phase in 0..AURA_PHASE_COUNT {
            match phase {
                AURA_PHASE_INPUT | AURA_PHASE_FIXED | AURA_PHASE_UPDATE if !simulated => {}
                AURA_PHASE_RENDER | AURA_PHASE_PRESENT if !rendered => {}
                AURA_PHASE_FIXED => self.run_fixed(ticks),
                AURA_PHASE_UPDATE => self.run_phase(phase, (moves.then_some(scaled), real)),
                AURA_PHASE_SCENE => self.run_phase(phase, (Some(scaled), real)),
                _ => self.run_phase(phase, (Some(real), real)),
            }
            if phase == AURA_PHASE_TASKS {
                self.fire_timers(AURA_TIMER_CLOCK_REAL);
                self.fire_timers(AURA_TIMER_CLOCK_WALL);
            } else if phase == AURA_PHASE_UPDATE && moves {
                self.count_down(AURA_TIMER_CLOCK_SCALED, scaled);
                self.fire_timers(AURA_TIMER_CLOCK_SCALED);
            }
            self.drain(phase);
        }
        self.debt = self.spent.saturating_sub(granted).min(self.budget);
    }

    /// Adds a frame's time to the accumulator, and takes out the ticks that will run.
    fn take_ticks(&mut self, grains: u64, exact: bool) -> u64 {
        let owed = if self.pending >= STEP { self.pending } else { 0 };
        self.pending += grains;
        let due = self.pending / STEP;
        let wanted = if exact { due } else { due.min(self.max_substeps) };
        let ticks = wanted.min(self.limit.saturating_sub(self.tick));
        self.pending -= ticks * STEP;
        let kept = match (ticks < wanted, wanted < due) {
            (true, _) => CLAMP,
            (false, true) => owed,
            (false, false) => self.pending,
        };
        self.dropped += self.pending.saturating_sub(kept);
        self.pending = self.pending.min(kept);
        ticks
    }

    fn run_fixed(&mut self, ticks: u64) {
        self.finish_half_run_tick();
        for _ in 0..ticks {
            if self.paused { self.dropped += STEP } else { self.run_tick(Step::Tick) }
        }
        while self.half_run.is_some() || self.tick < self.limit {
            let Some(step) = self.steps.pop_front() else { return };
            self.run_tick(step);
        }
    }

    fn finish_half_run_tick(&mut self) {
        if !self.paused && self.half_run.is_some() {
            self.run_tick(Step::Tick);
        }
    }

    fn host_tick(&mut self) {
        self.finish_half_run_tick();
        if !self.paused && self.tick < self.limit {
            self.run_tick(Step::Tick);
        }
    }

    /// Between ticks it counts on every condition to say yes.
    fn next_system(&self) -> Option<usize> {
        let all = self.groups.iter().map(|group| group.number).collect();
        let new = self.new_pass(AURA_PHASE_FIXED, (Some(STEP), STEP), all);
        let pass = self.half_run.as_ref().unwrap_or(&new);
        pass.left.iter().copied().find(|&number| self.dt(number, pass).is_some())
    }

    fn run_tick(&mut self, step: Step) {
        let mut pass = self.half_run.take().unwrap_or_else(|| {
            let pass = self.begin_pass(AURA_PHASE_FIXED, (Some(STEP), STEP));
            self.tick += 1;
            self.count_down(AURA_TIMER_CLOCK_TICKS, STEP);
            pass
        });
        self.note_swaps(&pass);
        while self.run_next(&mut pass) && step == Step::Tick {}
        self.half_run = Some(pass).filter(|pass| pass.left.iter().any(|&number| self.dt(number, pass).is_some()));
        if self.half_run.is_none() {
            self.fire_timers(AURA_TIMER_CLOCK_TICKS);
        }
    }

    fn run_phase(&mut self, phase: u32, grains: (Option<u64>, u64)) {
        let mut pass = self.begin_pass(phase, grains);
        self.note_swaps(&pass);
        while self.run_next(&mut pass) {}
    }

    fn begin_pass(&mut self, phase: u32, grains: (Option<u64>, u64)) -> Pass {
        let takes_part =
            |system: &&System| system.phase == phase && (grains.0.is_some() || self.is_real_time(system.group));
        let is_asked = |group: &&Group| {
            group.has_condition
                && self.upwards(Some(group.number)).all(|group| group.enabled)
                && self.systems.iter().filter(takes_part).any(|system| self.means(group.number, system))
        };
        let mut allowed: Vec<_> = self.groups.iter().filter(is_asked).map(|group| group.number).collect();
        self.log.extend(allowed.iter().map(|&number| Ran::Condition { number }));
        allowed.retain(|&group| says_yes(group, self.tick));
        self.new_pass(phase, grains, allowed)
    }

    fn new_pass(&self, phase: u32, grains: (Option<u64>, u64), allowed: Vec<usize>) -> Pass {
        let parallel = self.systems.iter().filter(|it| it.access.is_some()).map(|it| it.number).collect();
        Pass { phase, tick: self.tick, grains, allowed, left: self.order(phase).expect("there is no cycle"), parallel }
    }

    /// Returns whether there was a system to run.
    fn run_next(&mut self, pass: &mut Pass) -> bool {
        while let Some(number) = pass.left.pop_front() {
            let Some(grains) = self.dt(number, pass) else { continue };
            self.log.push(Ran::System { number, tick: pass.tick, grains });
            if let Some((_, victim)) = self.removal.take_if(|(remover, _)| *remover == number) {
                self.systems.retain(|system| system.number != victim);
            }
            self.end_batch_if_done(number, pass);
            self.paused |= self.pauser == Some(number);
            return true;
        }
        false
    }

    /// `None` if the system does not run in this pass.
    fn dt(&self, number: usize, pass: &Pass) -> Option<u64> {
        let system = self.systems.iter().find(|system| system.number == number)?;
        let is_on = |group: Group| group.enabled && (!group.has_condition || pass.allowed.contains(&group.number));
        let is_due = (pass.tick + 1) % system.every == system.offset;
        let grains = if self.is_real_time(system.group) { pass.grains.1 } else { pass.grains.0? };
        let is_scaled = matches!(pass.phase, AURA_PHASE_FIXED | AURA_PHASE_UPDATE | AURA_PHASE_SCENE);
        let scale = if is_scaled { self.upwards(system.group).map(|group| group.scale).product() } else { 1 };
        (system.enabled && is_due && self.upwards(system.group).all(is_on)).then_some(grains * scale * system.every)
    }

    /// `None` if there is a cycle.
    fn order(&self, phase: u32) -> Option<VecDeque<usize>> {
        let mut left: Vec<_> = self.systems.iter().filter(|system| system.phase == phase).collect();
        left.sort_by_key(|system| (system.order, system.number));
        let mut order = VecDeque::new();
        while !left.is_empty() {
            let is_ready = |it: &&System| {
                let mut others = left.iter().filter(|other| other.number != it.number);
                !others.any(|other| self.is_after(it, other))
            };
            order.push_back(left.remove(left.iter().position(is_ready)?).number);
        }
        Some(order)
    }

    fn is_after(&self, later: &System, earlier: &System) -> bool {
        let names = |list: &[usize], system: &System| list.iter().any(|&name| self.means(name, system));
        names(&later.after, earlier) || names(&earlier.before, later)
    }

    /// Whether `name` is the system's own, or that of a group above it.
    fn means(&self, name: usize, system: &System) -> bool {
        name == system.number || self.upwards(system.group).any(|group| group.number == name)
    }

    fn is_real_time(&self, group: Option<usize>) -> bool {
        self.upwards(group).any(|group| group.real_time)
    }

    /// A group, then its parent, and so on.
    fn upwards(&self, group: Option<usize>) -> impl Iterator<Item = Group> {
        let find = |number: Option<usize>| self.groups.iter().find(|group| Some(group.number) == number).copied();
        std::iter::successors(find(group), move |group| find(group.parent))
    }

    fn drain(&mut self, phase: u32) {
        self.queues.sort_by_key(|queue| (Reverse(queue.priority), queue.number));
        for queue in self.queues.iter_mut().filter(|queue| queue.phase == phase && queue.pending > 0) {
            let allowance = queue.set_aside + self.common;
            queue.waiting += 1;
            if allowance == 0 && queue.waiting < queue.every {
                continue;
            }
            let units = allowance.div_ceil(queue.cost).clamp(1, queue.pending);
            (queue.waiting, queue.pending) = (0, queue.pending - units);
            queue.forced += u64::from(allowance == 0);
            self.spent += units * queue.cost;
            self.common = self.common.saturating_sub((units * queue.cost).saturating_sub(queue.set_aside));
            self.log.push(Ran::Queue { number: queue.number, units });
        }
    }
}
