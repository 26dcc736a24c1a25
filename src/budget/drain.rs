//! Giving the queues their turns.

use super::account::Mode;
use super::registry::{Entry, Rank};
use super::repeats::RepeatLimit;
use super::target::UnitTimer;
use super::{BudgetCore, BudgetOwner, Deadline, DeferredQueue, milliseconds, nanoseconds};
use crate::base::{Failure, Life, Phase, Result, Work, WorkKind, watched};

/// What ends a queue's turn.
enum Limit {
    /// This many nanoseconds.
    Quota(u64),
    /// The first unit that would not fit.
    Fit(UnitTimer),
    /// The queue drains whole, and its time is counted apart from the budget.
    Whole,
    /// The budget is switched off.
    None,
}

/// A turn that is about to be taken.
struct Grant {
    limit: Limit,
    phase: Phase,
    reserved: u64,
    /// The frames that the queue has waited for it.
    waited: u64,
    /// There is no time for it, but the queue has waited for `min_every_frames`.
    forced: bool,
}

impl BudgetCore {
    /// Refuses a frame that a queue's own callback tries to run.
    #[inline(always)]
    pub(crate) fn check_idle(&self, call: &str) -> Result {
        self.driving.check_off("budget", call)
    }

    #[inline(always)]
    pub(crate) fn drains_in(&self, phase: Phase) -> bool {
        self.queues.borrow().has_any(phase)
    }

    /// Sets the reserves aside and opens the frame's account. `advancing` is for the frames of `advance`.
    #[inline(always)]
    pub(crate) fn begin_frame(&self, owner: &dyn BudgetOwner, life: &Life, frame: u64, advancing: bool) {
        self.frame.set(frame);
        self.advancing.set(advancing);
        self.repeats.set(if advancing { self.repeats.get().carried_over() } else { RepeatLimit::default() });
        let target = self.target_length.get();
        let (mode, start) = match self.is_unbounded() {
            true => (Mode::Unbounded, 0),
            false if target.is_some() => (Mode::Target, self.now(owner)),
            false => (Mode::Quota, 0),
        };
        let has_reserves = self.queues.borrow().has_reserves();
        let reserved = if has_reserves { self.set_reserves_aside(life) } else { 0 };
        self.account.set(self.account.get().next(self.budget.get(), reserved, mode));
        if let Some(length) = target {
            let due = self.capped_length.take().map_or(length, |capped| capped.min(length));
            self.with_target(|target| target.begin_frame(start, length, due));
        }
    }

    /// `phase_ns` is what each phase took, its queues included.
    #[inline(always)]
    pub(crate) fn end_frame(&self, phase_ns: &[u64; Phase::COUNT]) {
        self.with_target(|target| target.end_frame(phase_ns));
        self.last_frame.set(self.account.get());
    }

    /// The budget reads as switched off from the first frame of an `advance` until this is called.
    pub(crate) fn end_advance(&self) {
        self.advancing.set(false);
    }

    fn set_reserves_aside(&self, life: &Life) -> u64 {
        let _driving = self.driving.start("budget", "begin_frame");
        let mut total = 0;
        self.for_each_queue(life, &|entry| entry.config.reserve_ms > 0.0, &mut |rank| {
            let has_work = self.pending(life, rank) > 0;
            self.update(rank, |entry| {
                entry.reserved = if has_work { nanoseconds(entry.config.reserve_ms) } else { 0 };
                total += entry.reserved;
            });
        });
        total
    }

    pub(crate) fn drain(&self, owner: &dyn BudgetOwner, life: &Life, phase: Phase) {
        let _driving = self.driving.start("budget", "drain");
        let now = if self.account.get().mode == Mode::Target { self.now(owner) } else { 0 };
        self.with_target(|target| target.begin_drain(phase, now, self.queues.borrow_mut().iter_mut()));
        self.for_each_queue(life, &|entry| entry.config.phase == phase, &mut |rank| self.take_turn(owner, life, rank));
    }

    pub(super) fn flush_all(&self, owner: &dyn BudgetOwner, life: &Life) -> Result {
        let _driving = self.driving.start("budget", "flush_all")?;
        self.check_live()?;
        self.repeats.take();
        self.for_each_queue(life, &|_| true, &mut |rank| {
            let pending = self.pending(life, rank);
            self.run(owner, life, rank, &mut |queue, _| queue.flush(pending));
        });
        Ok(())
    }

    /// Visits the queues in order. A visit may register or unregister queues, and new ones wait for the next pass.
    fn for_each_queue(&self, life: &Life, wanted: &dyn Fn(&Entry) -> bool, visit: &mut dyn FnMut(Rank)) {
        let newest = self.queues.borrow().newest();
        let mut last = None;
        while !life.is_gone() {
            last = self.queues.borrow().after(last).find(|entry| entry.id <= newest && wanted(entry)).map(Entry::rank);
            match last {
                Some(rank) => visit(rank),
                None => break,
            }
        }
    }

    /// Any callback since the last check, even a hook or a clock, may have destroyed the budget's owner.
    fn call_if_alive<R>(&self, life: &Life, rank: Rank, call: impl FnOnce(&mut dyn DeferredQueue) -> R) -> Option<R> {
        if life.is_gone() { None } else { self.call_queue(rank, call) }
    }

    fn pending(&self, life: &Life, rank: Rank) -> u64 {
        let pending = self.call_if_alive(life, rank, |queue| queue.pending(self.frame.get())).unwrap_or(0);
        self.update(rank, |entry| entry.stats.pending = pending);
        pending
    }

    fn take_turn(&self, owner: &dyn BudgetOwner, life: &Life, rank: Rank) {
        let has_work = self.pending(life, rank) > 0;
        let now = if has_work && self.account.get().mode == Mode::Target { self.now(owner) } else { 0 };
        let grant = self.update(rank, |entry| self.grant(entry, has_work, now));
        let Some(grant) = grant.flatten().filter(|_| !life.is_gone()) else { return };
        let spent = self.run(owner, life, rank, &mut |queue, start| {
            let elapsed = || self.now(owner).wrapping_sub(start);
            // Disposing releases an injected clock, after which the deadline might never pass.
            let ended = || self.is_disposed() || life.is_gone();
            match &grant.limit {
                Limit::Quota(allowance) => queue.run(&Deadline::new(&|| ended() || elapsed() >= *allowance)),
                Limit::Fit(timer) => queue.run(&Deadline::new(&|| ended() || timer.passed(elapsed()))),
                Limit::Whole | Limit::None => queue.run(&Deadline::NEVER),
            }
        });

        let mut account = self.account.get();
        match grant.limit {
            Limit::Whole => account.whole = account.whole.saturating_add(spent),
            _ => account.charge(spent, grant.reserved),
        }
        self.account.set(account);
        self.with_target(|target| {
            let (unit, by_choice) = match &grant.limit {
                Limit::Fit(timer) => (timer.longest_unit(spent), timer.fits()),
                _ => (spent, false),
            };
            target.end_turn(grant.phase, now.wrapping_add(spent), spent, by_choice, grant.forced);
            self.update(rank, |entry| entry.unit.get_or_insert_default().add_after(unit, grant.waited));
        });
    }

    /// Decides whether a queue runs in this frame, and for how long.
    fn grant(&self, entry: &mut Entry, has_work: bool, now: u64) -> Option<Grant> {
        let allowance = self.account.get().allowance(entry.reserved);
        let room = allowance.and_then(|allowance| self.with_target(|target| target.room(entry, now, allowance)));
        let limit = match (allowance, room) {
            _ if entry.config.drain_whole => Limit::Whole,
            (_, Some(room)) => Limit::Fit(UnitTimer::new(room, entry)),
            (Some(allowance), None) => Limit::Quota(allowance),
            (None, None) => Limit::None,
        };
        let has_time = match &limit {
            Limit::Quota(allowance) => *allowance > 0,
            Limit::Fit(timer) => entry.reserved > 0 || timer.fits(),
            Limit::Whole | Limit::None => true,
        };
        let (starved, stats) = (has_work && !has_time, &mut entry.stats);
        if starved {
            self.with_target(|target| target.note_refusal(entry.config.phase));
        }
        if starved && stats.frames_waiting + 1 < u64::from(entry.config.min_every_frames) {
            stats.frames_waiting += 1;
            stats.max_frames_waiting = stats.max_frames_waiting.max(stats.frames_waiting);
            entry.unit.iter_mut().for_each(|unit| unit.fade());
            return None;
        }
        if !has_work && entry.config.drain_whole {
            entry.unit.iter_mut().for_each(|drain| drain.add(0));
        }
        stats.forced += u64::from(starved);
        let waited = std::mem::take(&mut stats.frames_waiting);
        has_work.then_some(Grant {
            limit,
            phase: entry.config.phase,
            reserved: entry.reserved,
            waited,
            forced: starved,
        })
    }

    /// Times and records one call of a queue, which is given its starting time. Returns the nanoseconds it took.
    fn run(
        &self,
        owner: &dyn BudgetOwner,
        life: &Life,
        rank: Rank,
        call: &mut dyn FnMut(&mut dyn DeferredQueue, u64) -> Result<u64>,
    ) -> u64 {
        let Some((name, phase)) = self.update(rank, |entry| (entry.name.clone(), entry.config.phase)) else { return 0 };
        let work = Work { kind: WorkKind::Queue, id: rank.1, name: &name, phase };
        let (result, spent) = watched(owner.watch(), &work, || {
            let start = self.now(owner);
            let result = self.call_if_alive(life, rank, |queue| call(queue, start)).unwrap_or(Ok(0));
            (result, self.now(owner).wrapping_sub(start))
        });
        self.update(rank, |entry| {
            entry.stats.ran_units = entry.stats.ran_units.saturating_add(*result.as_ref().unwrap_or(&0));
            entry.stats.spent_ms += milliseconds(spent);
        });
        self.pending(life, rank);
        if let Err(error) = result {
            owner.report(&Failure::new(format!("queue:{name}"), Some(phase), error).of_kind(WorkKind::Queue));
        }
        spent
    }
}
