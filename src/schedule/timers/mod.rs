//! One-shot and repeating timers: starting, stopping and describing them. The executor fires them.

mod config;
mod queue;
mod table;

use std::cell::{Cell, RefCell, RefMut};

pub(crate) use config::Length;
pub use config::{TimerClock, TimerConfig, TimerInfo};
pub(crate) use queue::{Timer, TimerQueue};
pub(crate) use table::{TimerCallback, TimerTable};

use super::Callback;
use super::frame_clock::FrameClock;
use super::simulation::{SimulationState, Switch};
use crate::base::direct::Keeper;
use crate::base::limits::check_room;
use crate::base::{Error, Id, Result, Status};
use crate::time::Span;

/// All of the timers that is not simulation state.
#[derive(Default)]
pub(crate) struct TimerStore {
    pub(crate) table: RefCell<TimerTable>,
    /// The queues of the SCALED, REAL and WALL clocks.
    queues: RefCell<[TimerQueue; 3]>,
    /// The timer whose callback is running, unless it has been cancelled.
    pub(crate) firing: Cell<Option<Id>>,
}

/// A scheduler's timers, whichever clock they are on.
#[derive(Clone, Copy)]
pub(crate) struct Timers<'a> {
    pub(crate) store: &'a TimerStore,
    pub(crate) simulation: &'a RefCell<SimulationState>,
    pub(crate) clock: &'a RefCell<FrameClock>,
}

impl<'a> Timers<'a> {
    #[inline(always)]
    pub(crate) fn has_any(self, clock: TimerClock) -> bool {
        !self.read(clock, TimerQueue::is_empty)
    }

    /// Whether a pass at `now` would change anything.
    #[inline]
    pub(crate) fn needs_pass(self, clock: TimerClock, now: Span) -> bool {
        self.read(clock, |queue| queue.needs_pass(now))
    }

    #[inline(always)]
    fn read<R>(self, clock: TimerClock, read: impl FnOnce(&TimerQueue) -> R) -> R {
        match clock {
            TimerClock::Ticks => read(&self.simulation.borrow().timers),
            _ => read(&self.store.queues.borrow()[clock as usize - 1]),
        }
    }

    pub(crate) fn get(self, id: Id, clock: TimerClock) -> Option<Timer> {
        self.read(clock, |queue| queue.get(id).copied())
    }

    #[inline]
    pub(crate) fn queue(self, clock: TimerClock) -> RefMut<'a, TimerQueue> {
        match clock {
            TimerClock::Ticks => RefMut::map(self.simulation.borrow_mut(), |simulation| &mut *simulation.timers),
            _ => RefMut::map(self.store.queues.borrow_mut(), |queues| &mut queues[clock as usize - 1]),
        }
    }

    #[inline]
    pub(crate) fn now(self, clock: TimerClock) -> Span {
        match clock {
            TimerClock::Ticks => self.simulation.borrow().time,
            TimerClock::Scaled => self.clock.borrow().sim_time,
            TimerClock::Real => self.clock.borrow().real_time,
            TimerClock::Wall => self.clock.borrow().wall_time,
        }
    }

    fn step(self) -> Span {
        self.clock.borrow().accumulator.step()
    }

    /// `group` is what holds in the timer's group. On failure `run` is dropped last, with nothing borrowed.
    pub(crate) fn add(
        self,
        id: Id,
        config: TimerConfig,
        group: Switch,
        _group_keeper: Option<Keeper>,
        run: Callback,
    ) -> Result {
        let (delay, interval) = config.lengths(self.step())?;
        check_room("timers", self.store.table.borrow().len())?;
        let clock = config.clock;
        let timer = Timer::new(self.now(clock), pace(clock, group), delay, interval, config.coalesce);
        self.queue(clock).start(id, timer);
        let name = (!config.name.is_empty()).then(|| config.name.into());
        self.store
            .table
            .borrow_mut()
            .insert(id, TimerCallback { clock, group: config.group, name, run: Some(run), _group_keeper });
        Ok(())
    }

    /// The clock of a timer that waits.
    pub(crate) fn find(self, id: Id) -> Result<TimerClock> {
        let clock = self.store.table.borrow().get(id).map(|timer| timer.clock);
        clock.filter(|&clock| self.get(id, clock).is_some()).ok_or_else(|| not_waiting(id))
    }

    /// Takes a timer out of its queue. Its callback stays until [`release`](Self::release).
    pub(crate) fn stop(self, id: Id, clock: TimerClock) {
        self.queue(clock).remove(id);
        self.store.firing.set(self.store.firing.get().filter(|&firing| firing != id));
    }

    pub(crate) fn release(self, id: Id) {
        let callback = self.store.table.borrow_mut().remove(id);
        drop(callback);
    }

    pub(crate) fn release_all(self) {
        self.store.queues.take();
        *self.simulation.borrow_mut().timers = TimerQueue::default();
        self.store.firing.set(None);
        let mut table = self.store.table.take();
        table.ids().into_iter().for_each(|id| drop(table.remove(id)));
    }

    /// Gives a timer a new delay. A one-shot timer may do this to itself while it fires, and then fires again.
    pub(crate) fn reschedule(self, id: Id, seconds: f64, ticks: u64, group: impl FnOnce(Id) -> Switch) -> Result {
        let table = self.store.table.borrow();
        let callback = table.get(id).ok_or_else(|| not_waiting(id))?;
        let clock = callback.clock;
        let (interval, coalesce) = match self.get(id, clock) {
            Some(timer) => (timer.interval, timer.coalesce),
            None if self.store.firing.get() == Some(id) => (Length { span: Span::ZERO, in_ticks: false }, false),
            None => return Err(not_waiting(id)),
        };
        let delay = Length::new("delay", clock, seconds, ticks, self.step())?;
        let pace = pace(clock, callback.group.map_or(Switch::ON, group));
        let timer = Timer::new(self.now(clock), pace, delay, interval, coalesce);
        self.queue(clock).start(id, timer);
        Ok(())
    }

    /// What holds in `group` has changed.
    pub(crate) fn follow_group(self, group: Id, switch: Switch) {
        for (id, clock) in self.store.table.borrow().in_group(group) {
            let now = self.now(clock);
            self.queue(clock).set_pace(id, now, pace(clock, switch));
        }
    }

    pub(crate) fn info(self, id: Id) -> Result<TimerInfo> {
        self.describe(id).ok_or_else(|| not_waiting(id))
    }

    /// In the order they were started, so that starting them again in this order keeps the order of ties.
    pub(crate) fn list(self) -> Vec<TimerInfo> {
        let clocks = [TimerClock::Ticks, TimerClock::Scaled, TimerClock::Real, TimerClock::Wall];
        let timers = clocks.into_iter().flat_map(|clock| self.read(clock, TimerQueue::in_order));
        timers.filter_map(|(id, _)| self.describe(id)).collect()
    }

    fn describe(self, id: Id) -> Option<TimerInfo> {
        let table = self.store.table.borrow();
        let &TimerCallback { clock, group, ref name, .. } = table.get(id)?;
        let timer = self.get(id, clock)?;
        let remaining = timer.remaining(self.now(clock)).max(Span::ZERO);
        let (step, tolerance) = (self.step(), self.clock.borrow().accumulator.tolerance());
        let ticks_in = |span: Span| (span - tolerance + step - Span(1)).whole(step);
        Some(TimerInfo {
            id,
            name: name.as_deref().unwrap_or_default().to_owned(),
            clock,
            group,
            remaining_seconds: remaining.seconds(),
            remaining_ticks: if clock == TimerClock::Ticks { ticks_in(remaining) } else { 0 },
            interval_seconds: timer.interval.span.seconds(),
            interval_ticks: if timer.interval.in_ticks { ticks_in(timer.interval.span) } else { 0 },
            coalesce: timer.coalesce,
        })
    }
}

/// The seconds of a timer's own time in one of its clock's.
fn pace(clock: TimerClock, group: Switch) -> f64 {
    match (group.enabled, clock.is_scaled()) {
        (false, _) => 0.0,
        (true, true) => group.scale,
        (true, false) => 1.0,
    }
}

fn not_waiting(id: Id) -> Error {
    Error::new(Status::NOT_FOUND, format!("no timer with the id {id} is waiting"))
}
