//! Parallel systems. On workers or under the shuffle, two of them may swap unless something keeps them in order.

use std::ffi::c_void;

use super::pair::Pair;
use super::{Model, Pass, Ran, System};
use crate::api::*;

/// The names that a parallel system uses, by number.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub(super) reads: usize,
    pub(super) writes: usize,
}

impl Model {
    fn must_wait(&self, later: &System, earlier: &System) -> bool {
        let conflict = |(a, b): (Access, Access)| a.writes == b.writes || a.writes == b.reads || a.reads == b.writes;
        later.access.zip(earlier.access).is_none_or(conflict) || self.is_after(later, earlier)
    }

    /// Notes the systems of a plan that may swap. Order passes through every system, even one that will be skipped.
    pub(super) fn note_swaps(&mut self, pass: &Pass) {
        let plan = pass.left.iter().filter(|_| self.may_swap);
        let plan: Vec<_> = plan.filter_map(|&number| self.systems.iter().find(|it| it.number == number)).collect();
        let mut waits_for: Vec<Vec<bool>> = Vec::new();
        for (at, later) in plan.iter().enumerate() {
            let direct: Vec<_> = (0..at).filter(|&earlier| self.must_wait(later, plan[earlier])).collect();
            let waits = |earlier| direct.iter().any(|&it| it == earlier || (it > earlier && waits_for[it][earlier]));
            waits_for.push((0..at).map(waits).collect());
            let free = (0..at).filter(|&earlier| !waits_for[at][earlier]);
            self.swaps.extend(free.map(|earlier| (plan[earlier].number, later.number)));
        }
    }

    /// A batch ends with its last system that is due. Enabling a later one between two steps cannot reopen it.
    pub(super) fn end_batch_if_done(&self, last_run: usize, pass: &mut Pass) {
        let rest = pass.left.iter().take_while(|number| pass.parallel.contains(number)).count();
        if pass.parallel.contains(&last_run) && pass.left.range(..rest).all(|&number| self.dt(number, pass).is_none()) {
            pass.left.drain(..rest);
        }
    }

    /// Checks what has run against the model's log. Returns how many systems overtook another.
    pub(super) fn check_log(&mut self, ran: &[Ran]) -> usize {
        let (swaps, mut left, mut overtakers) = (std::mem::take(&mut self.swaps), std::mem::take(&mut self.log), 0);
        for (done, entry) in ran.iter().enumerate() {
            let may_pass = |passed: &Ran| match (passed, entry) {
                (&Ran::System { number, tick, .. }, &Ran::System { number: own, tick: own_tick, .. }) => {
                    tick == own_tick && swaps.contains(&(number, own))
                }
                _ => false,
            };
            let at = left.iter().position(|it| it == entry).filter(|&at| left[..at].iter().all(may_pass));
            let Some(at) = at else { panic!("{:?} ran, in place of {left:?}", &ran[done..]) };
            left.remove(at);
            overtakers += usize::from(at > 0);
        }
        assert_eq!(left, [], "these did not run");
        overtakers
    }
}

impl Pair {
    /// The log belongs to this thread, so each worker runs inside `spawn`.
    pub(super) fn change_workers(&mut self) {
        unsafe extern "C-unwind" fn spawn(_: *mut c_void, run: aura_worker_fn, token: *mut c_void) {
            unsafe { run.unwrap()(token) };
        }
        let (count, seed) = (self.random.u32(0..4), self.random.u64(0..3));
        let desc = aura_workers_desc_t { count, spawn: Some(spawn), ..defaults(aura_workers_desc_init) };
        ok(unsafe { aura_scheduler_set_workers(self.scheduler, &desc) });
        ok(aura_scheduler_set_shuffle(self.scheduler, seed));
        self.model.may_swap = count > 1 || seed > 0;
    }
}
