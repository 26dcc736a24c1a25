//! Makes the same random changes to a scheduler and to the model, and compares what they run.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_void};
use std::ptr::{null_mut, without_provenance_mut};

use fastrand::Rng;

use super::{Access, GRAINS, Group, MS, Model, Queue, Ran, STEP, Step, System, says_yes};
use crate::api::*;
use crate::harness::{alone, progress, setting};

thread_local! {
    static NOW: Cell<u64> = const { Cell::new(0) };
    pub(super) static LOG: RefCell<Vec<Ran>> = const { RefCell::new(Vec::new()) };
    static REMOVAL: Cell<Option<(usize, aura_id_t)>> = const { Cell::new(None) };
    static PAUSER: Cell<Option<usize>> = const { Cell::new(None) };
    /// By number: a queue's units and their cost.
    static WORK: RefCell<Vec<(u64, u64)>> = const { RefCell::new(Vec::new()) };
}

extern "C-unwind" fn clock(_: *mut c_void) -> u64 {
    NOW.get()
}

unsafe extern "C-unwind" fn system(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    let (number, context) = (user.addr(), unsafe { &*context });
    let grains = (context.dt * GRAINS as f64).round() as u64;
    LOG.with_borrow_mut(|log| log.push(Ran::System { number, tick: context.tick, grains }));
    if let Some((_, victim)) = REMOVAL.get().filter(|&(remover, _)| remover == number) {
        REMOVAL.set(None);
        ok(aura_scheduler_remove_system(context.scheduler, victim));
    }
    if PAUSER.get() == Some(number) {
        ok(aura_scheduler_pause(context.scheduler));
    }
    AURA_OK
}

unsafe extern "C-unwind" fn condition(
    user: *mut c_void,
    context: *const aura_frame_context_t,
    runs: *mut u32,
) -> aura_status_t {
    LOG.with_borrow_mut(|log| log.push(Ran::Condition { number: user.addr() }));
    unsafe { *runs = says_yes(user.addr(), (*context).tick).into() };
    AURA_OK
}

fn name(number: usize) -> CString {
    CString::new(number.to_string()).unwrap()
}

extern "C-unwind" fn pending(user: *mut c_void, _frame: u64) -> u64 {
    WORK.with_borrow(|work| work[user.addr()].0)
}

unsafe extern "C-unwind" fn drain(user: *mut c_void, deadline: *const aura_deadline_t, ran: *mut u64) -> aura_status_t {
    let (number, mut units) = (user.addr(), 0);
    let (left, cost) = WORK.with_borrow(|work| work[number]);
    while units == 0 || (units < left && !aura_deadline_passed(deadline)) {
        NOW.set(NOW.get() + cost);
        units += 1;
    }
    WORK.with_borrow_mut(|work| work[number].0 -= units);
    LOG.with_borrow_mut(|log| log.push(Ran::Queue { number, units }));
    unsafe { *ran = units };
    AURA_OK
}

/// The library and the model, changed in step.
pub(super) struct Pair {
    pub(super) scheduler: *mut aura_scheduler_t,
    budget: *mut aura_budget_t,
    pub(super) model: Model,
    pub(super) random: Rng,
    /// How many systems have run before one that is earlier in the plan.
    overtakers: usize,
}

impl Pair {
    fn add_system(&mut self, number: usize) {
        let (group, random, model) = (self.group(), &mut self.random, &mut self.model);
        let phase = [random.u32(0..10), AURA_PHASE_UPDATE, AURA_PHASE_FIXED, AURA_PHASE_FIXED][random.usize(0..4)];
        let every = if phase == AURA_PHASE_FIXED && random.bool() { random.u32(1..4) } else { 1 };
        let (order, offset) = (random.i32(-2..3), random.u32(0..every));
        let peers = model.systems.iter().filter(|system| system.phase == phase).map(|system| system.number);
        let known: Vec<_> = peers.chain(model.groups.iter().map(|group| group.number)).collect();
        let [after, before] =
            [6, 12].map(|rarity| Vec::from_iter(known.iter().copied().filter(|_| random.u8(0..rarity) == 0)));
        let names: Vec<_> = [number].iter().chain(&after).chain(&before).map(|&number| name(number)).collect();
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let access = (random.u8(0..3) > 0).then(|| Access { reads: random.usize(0..8), writes: random.usize(0..8) });
        let [reads, writes] = access.map_or([0; 2], |it| [it.reads, it.writes]).map(name);
        let desc = aura_system_desc_t {
            phase,
            order,
            every,
            offset,
            flags: AURA_SYSTEM_OPTIONAL_DEPENDENCIES | access.map_or(0, |_| AURA_SYSTEM_PARALLEL),
            reads: &reads.as_ptr(),
            reads_count: access.iter().len(),
            writes: &writes.as_ptr(),
            writes_count: access.iter().len(),
            group: group.map_or(0, |group| group.id),
            name: names[0],
            after: names[1..].as_ptr(),
            after_count: after.len(),
            before: names[1 + after.len()..].as_ptr(),
            before_count: before.len(),
            run: Some(system),
            user: without_provenance_mut(number),
            ..defaults(aura_system_desc_init)
        };
        let (group, every, offset) = (group.map(|group| group.number), every.into(), offset.into());
        let added = made(|out| unsafe { aura_scheduler_add_system(self.scheduler, &desc, out) });
        assert_eq!(added.is_none(), phase == AURA_PHASE_FIXED && model.is_real_time(group));
        let Some(id) = added else { return };
        let enabled = true;
        model.systems.push(System { number, id, phase, order, after, before, group, every, offset, enabled, access });
        let is_sound = model.order(phase).is_some();
        assert_eq!(aura_scheduler_validate(self.scheduler), if is_sound { AURA_OK } else { AURA_ERR_CYCLE });
        if !is_sound {
            ok(aura_scheduler_remove_system(self.scheduler, id));
            model.systems.pop();
        }
    }

    /// One of the groups, or none.
    pub(super) fn group(&mut self) -> Option<Group> {
        self.random.choice(&self.model.groups).copied().filter(|_| self.random.u8(0..3) > 0)
    }

    fn add_group(&mut self, number: usize) {
        let (parent, name) = (self.group(), name(number));
        let (real_time, has_condition) = (self.random.u8(0..5) == 0, self.random.bool());
        let desc = aura_group_desc_t {
            flags: if real_time { AURA_GROUP_REAL_TIME } else { 0 },
            parent: parent.map_or(0, |parent| parent.id),
            name: name.as_ptr(),
            condition: has_condition.then_some(condition),
            user: without_provenance_mut(number),
            ..defaults(aura_group_desc_init)
        };
        let id = must(|out| unsafe { aura_scheduler_add_group(self.scheduler, &desc, out) });
        let parent = parent.map(|parent| parent.number);
        self.model.groups.push(Group { number, id, parent, scale: 1, real_time, has_condition, enabled: true });
    }

    fn remove_group(&mut self, group: Group) {
        ok(aura_scheduler_remove_group(self.scheduler, group.id));
        let model = &mut self.model;
        let is_inside = |&inner: &usize| model.upwards(Some(inner)).any(|outer| outer.number == group.number);
        let gone: Vec<_> = model.groups.iter().map(|group| group.number).filter(is_inside).collect();
        model.groups.retain(|group| !gone.contains(&group.number));
        model.systems.retain(|system| system.group.is_none_or(|group| !gone.contains(&group)));
        model.timers.retain(|timer| timer.group.is_none_or(|group| !gone.contains(&group)));
    }

    fn step(&mut self, count: u64) {
        self.model.paused = true;
        ok(aura_scheduler_pause(self.scheduler));
        if count > 5 {
            ok(aura_scheduler_step_ticks(self.scheduler, count as u32 - 5));
            self.model.steps.extend((5..count).map(|_| Step::Tick));
        } else {
            (0..count).for_each(|_| ok(aura_scheduler_step_system(self.scheduler)));
            self.model.steps.extend((0..count).map(|_| Step::System));
        }
    }

    fn add_queue(&mut self, number: usize) {
        let random = &mut self.random;
        let mut queue = Queue {
            number,
            phase: [AURA_PHASE_SCENE, AURA_PHASE_IDLE][random.usize(0..2)],
            priority: random.i32(0..3),
            reserve: random.u64(0..3) * MS / 2,
            every: random.u64(1..5),
            cost: random.u64(1..12) * MS / 4,
            pending: random.u64(0..40),
            ..Queue::default()
        };
        WORK.with_borrow_mut(|work| work[number] = (queue.pending, queue.cost));
        let struct_size = size_of::<aura_queue_vtable_t>() as u32;
        let desc = aura_queue_desc_t {
            phase: queue.phase,
            priority: queue.priority,
            reserve_ms: queue.reserve as f64 / 1e6,
            min_every_frames: queue.every as u32,
            vtable: &aura_queue_vtable_t {
                struct_size,
                pending: Some(pending),
                run: Some(drain),
                ..Default::default()
            },
            user: without_provenance_mut(number),
            ..defaults(aura_queue_desc_init)
        };
        let fits = self.reserves() + queue.reserve <= self.model.budget;
        assert_eq!(survived(unsafe { aura_budget_register(self.budget, &desc, &mut queue.id) }), fits);
        self.model.queues.extend(fits.then_some(queue));
    }

    fn reserves(&self) -> u64 {
        self.model.queues.iter().map(|queue| queue.reserve).sum()
    }

    /// A system that none waits for, so that removing it within a frame cannot change the order.
    fn leaf(&mut self) -> Option<System> {
        let systems = &self.model.systems;
        let is_leaf = |it: &&System| {
            it.before.is_empty()
                && systems.iter().all(|other| other.after.iter().all(|&name| !self.model.means(name, it)))
        };
        self.random.choice(systems.iter().filter(is_leaf).collect::<Vec<_>>()).cloned()
    }

    fn change(&mut self, number: usize) -> Option<()> {
        let (scheduler, some) = (self.scheduler, self.random.u64(0..8));
        match self.random.u8(0..38) {
            0..3 | 24..30 => self.add_system(number),
            30..33 => self.add_timer(number),
            33 | 34 => self.cancel_or_reschedule_timer()?,
            35 => self.change_workers(),
            36 | 37 => self.host_tick(),
            3 => {
                let system = self.model.systems.remove(self.random.choice(0..self.model.systems.len())?);
                ok(aura_scheduler_remove_system(scheduler, system.id));
            }
            4 => {
                let system = self.random.choice(&mut self.model.systems)?;
                system.enabled ^= true;
                ok(aura_scheduler_set_system_enabled(scheduler, system.id, system.enabled.into()));
            }
            5 | 6 => self.add_queue(number),
            7 => {
                let queue = self.model.queues.remove(self.random.choice(0..self.model.queues.len())?);
                ok(aura_budget_unregister(self.budget, queue.id));
            }
            8 => {
                let queue = self.random.choice(&mut self.model.queues)?;
                queue.pending += some * 4;
                WORK.with_borrow_mut(|work| work[queue.number].0 = queue.pending);
            }
            9 => {
                let fits = self.reserves() <= some * MS;
                assert_eq!(survived(aura_budget_set_ms(self.budget, some as f64)), fits);
                self.model.budget = fits.then_some(some * MS)?;
            }
            10 | 22 | 23 => {
                self.model.paused = some == 0;
                self.model.steps.retain(|_| some == 0);
                ok(if some == 0 { aura_scheduler_pause(scheduler) } else { aura_scheduler_resume(scheduler) });
            }
            11 => {
                self.model.halves = some;
                ok(aura_scheduler_set_time_scale(scheduler, some as f64 / 2.0));
            }
            12 => {
                self.model.max_substeps = some + 1;
                ok(aura_scheduler_set_max_substeps(scheduler, some as u32 + 1));
            }
            14 | 15 => self.add_group(number),
            16 => {
                let group = self.group().filter(|_| some < 4)?;
                self.remove_group(group);
            }
            17 => {
                let group = self.random.choice(&mut self.model.groups)?;
                group.enabled = some > 2;
                ok(aura_scheduler_set_group_enabled(scheduler, group.id, group.enabled.into()));
            }
            18 => {
                let group = self.random.choice(&mut self.model.groups)?;
                // Powers of two keep the timers' due times exact.
                group.scale = [0, 1, 2, 2][some as usize / 2];
                ok(aura_scheduler_set_group_time_scale(scheduler, group.id, group.scale as f64));
            }
            19 => {
                self.model.limit = if some < 4 { self.model.tick + 2 * some } else { AURA_NO_TICK_LIMIT };
                ok(aura_scheduler_set_tick_limit(scheduler, self.model.limit));
            }
            20 | 21 => self.step(some),
            _ => {
                self.model.tick = some * 1000;
                ok(aura_scheduler_set_tick(scheduler, some * 1000));
            }
        }
        Some(())
    }

    fn host_tick(&mut self) {
        self.plan_calls(None, None);
        ok(aura_scheduler_tick(self.scheduler));
        self.model.host_tick();
        self.compare();
    }

    /// Says what systems do to the scheduler when they next run.
    fn plan_calls(&mut self, removal: Option<(System, System)>, pauser: Option<usize>) {
        self.model.removal = removal.as_ref().map(|(remover, victim)| (remover.number, victim.number));
        REMOVAL.set(removal.map(|(remover, victim)| (remover.number, victim.id)));
        self.model.pauser = pauser;
        PAUSER.set(pauser);
    }

    fn frame(&mut self) {
        let grains = 2 * if self.random.u8(0..10) == 0 { self.random.u64(0..400) } else { self.random.u64(0..40) };
        let flags = if self.random.u8(0..4) == 0 { self.random.u32(0..16) } else { 0 };
        let removal = self.leaf().zip(self.leaf()).filter(|it| it.0.access.is_none() && self.random.u8(0..5) == 0);
        // The model takes a frame's ticks all at once, so it cannot follow a pause that comes before the tick limit.
        let may_pause = self.model.limit == AURA_NO_TICK_LIMIT && self.random.u8(0..4) == 0;
        let pauser = self.leaf().filter(|it| may_pause && it.phase == AURA_PHASE_FIXED && it.access.is_none());
        self.plan_calls(removal, pauser.map(|system| system.number));

        let (scheduler, seconds) = (self.scheduler, grains as f64 / GRAINS as f64);
        if self.random.bool() {
            ok(aura_scheduler_frame(scheduler, seconds, flags));
        } else {
            ok(aura_scheduler_begin_frame(scheduler, seconds, flags));
            (0..2).for_each(|_| ok(aura_scheduler_run_through(scheduler, self.random.u32(0..10))));
            ok(aura_scheduler_end_frame(scheduler));
        }
        self.model.frame(grains, flags);
        self.compare();
        self.compare_stats();
    }

    fn compare(&mut self) {
        self.overtakers += self.model.check_log(&LOG.take());
        self.compare_timers();
        self.compare_switches();
        self.compare_next_system();
    }

    fn compare_switches(&self) {
        unsafe extern "C-unwind" fn note(list: *mut c_void, group: *const aura_group_info_t) -> aura_status_t {
            unsafe { (*list.cast::<Vec<(aura_id_t, bool)>>()).push(((*group).id, (*group).active != 0)) };
            AURA_OK
        }
        let (scheduler, model, mut listed) = (self.scheduler, &self.model, Vec::<(aura_id_t, bool)>::new());
        ok(unsafe { aura_scheduler_groups(scheduler, Some(note), (&raw mut listed).cast()) });
        let is_active = |group: &Group| model.upwards(Some(group.number)).all(|group| group.enabled);
        assert_eq!(listed, Vec::from_iter(model.groups.iter().map(|group| (group.id, is_active(group)))));
        for &Group { id, enabled, scale, .. } in &model.groups {
            assert_eq!(must(|out| unsafe { aura_scheduler_is_group_enabled(scheduler, id, out) }), enabled);
            assert_eq!(must(|out| unsafe { aura_scheduler_group_time_scale(scheduler, id, out) }), scale as f64);
        }
        for &System { id, enabled, .. } in &model.systems {
            assert_eq!(must(|out| unsafe { aura_scheduler_is_system_enabled(scheduler, id, out) }), enabled);
        }
    }

    fn compare_next_system(&self) {
        unsafe extern "C-unwind" fn note(id: *mut c_void, system: *const aura_system_info_t) -> aura_status_t {
            unsafe { *id.cast::<aura_id_t>() = (*system).id };
            AURA_OK
        }
        let mut next: aura_id_t = 0;
        ok(unsafe { aura_scheduler_next_system(self.scheduler, Some(note), (&raw mut next).cast()) });
        let next = self.model.systems.iter().find(|system| system.id == next);
        assert_eq!(next.map(|system| system.number), self.model.next_system());
    }

    fn compare_stats(&self) {
        let model = &self.model;
        let whole = |value: f64, unit: u64| (value * unit as f64).round() as u64;
        let time = filled(|out, size| unsafe { aura_scheduler_stats(self.scheduler, out, size) });
        let got = (time.tick, whole(time.alpha, STEP), whole(time.dropped_seconds, GRAINS));
        assert_eq!(got, (model.tick, if model.has_host_ticks { 0 } else { model.pending.min(STEP) }, model.dropped));
        assert_eq!(whole(time.pending_seconds, GRAINS), model.pending);
        let budget = filled(|out, size| unsafe { aura_budget_stats(self.budget, out, size) });
        assert_eq!((whole(budget.spent_ms, MS), whole(budget.debt_ms, MS)), (model.spent, model.debt));
        for queue in &model.queues {
            let got = filled(|out, size| unsafe { aura_budget_queue_stats(self.budget, queue.id, out, size) });
            assert_eq!((got.pending, got.frames_waiting, got.forced), (queue.pending, queue.waiting, queue.forced));
        }
    }
}

#[test]
fn order_ticks_and_budget_agree_with_the_model() {
    const SEQUENCES: u64 = 100;
    const MOVES: usize = 200;
    alone(|| {
        let (first, count, mut overtakers) = (setting("AURA_SEED", 0), setting("AURA_SEQUENCES", SEQUENCES), 0);
        for seed in first..first + count {
            progress(format_args!("AURA_SEED={seed}"));
            let desc = aura_scheduler_desc_t {
                fixed_dt: STEP as f64 / GRAINS as f64,
                snap_ms: 0.0,
                clock: Some(clock),
                user: null_mut(),
                ..defaults(aura_scheduler_desc_init)
            };
            let scheduler = must(|out| unsafe { aura_scheduler_create(&desc, out) });
            let budget = must(|out| unsafe { aura_scheduler_budget(scheduler, out) });
            let model =
                Model { halves: 2, max_substeps: 4, limit: AURA_NO_TICK_LIMIT, budget: 4 * MS, ..Model::default() };
            let mut pair = Pair { scheduler, budget, model, random: Rng::with_seed(seed), overtakers: 0 };
            WORK.set(vec![(0, 0); MOVES]);
            for number in 0..MOVES {
                if pair.random.bool() { pair.frame() } else { _ = pair.change(number) }
            }
            ok(aura_scheduler_destroy(scheduler));
            overtakers += pair.overtakers;
        }
        assert!(overtakers > 0 || count < SEQUENCES, "parallel systems always ran in plan order");
    });
}
