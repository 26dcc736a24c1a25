//! Timers on every clock. The model counts each one down, where the library keeps a heap of due times.

use std::ffi::{c_char, c_void};
use std::ptr::without_provenance_mut;

use super::pair::{LOG, Pair};
use super::{GRAINS, Model, Ran, STEP};
use crate::api::*;

/// Its times are in grains of its own time, which runs at its group's pace.
pub(super) struct Timer {
    number: usize,
    id: aura_id_t,
    clock: u32,
    pub(super) group: Option<usize>,
    /// It is negative if the timer is overdue.
    left: i64,
    /// The `dt` of its next firing.
    covers: i64,
    interval: i64,
    coalesces: bool,
}

fn is_scaled(clock: u32) -> bool {
    matches!(clock, AURA_TIMER_CLOCK_TICKS | AURA_TIMER_CLOCK_SCALED)
}

fn seconds(grains: i64) -> f64 {
    grains as f64 / GRAINS as f64
}

impl Model {
    fn pace(&self, timer: &Timer) -> i64 {
        let pace =
            |group: super::Group| u64::from(group.enabled) * if is_scaled(timer.clock) { group.scale } else { 1 };
        self.upwards(timer.group).map(pace).product::<u64>() as i64
    }

    pub(super) fn count_down(&mut self, clock: u32, grains: u64) {
        for at in 0..self.timers.len() {
            if self.timers[at].clock == clock {
                self.timers[at].left -= grains as i64 * self.pace(&self.timers[at]);
            }
        }
    }

    /// The one that has been due for longest goes first. The list is in the order of starting, which breaks ties.
    pub(super) fn fire_timers(&mut self, clock: u32) {
        loop {
            let is_due = |timer: &Timer| timer.clock == clock && timer.left <= 0 && self.pace(timer) > 0;
            let due = self.timers.iter().enumerate().filter(|(_, timer)| is_due(timer));
            let Some((at, _)) = due.min_by_key(|(_, timer)| (timer.left << 20) / self.pace(timer)) else { return };
            let timer = &mut self.timers[at];
            let merged = if timer.coalesces && timer.interval > 0 { -timer.left / timer.interval } else { 0 };
            self.log.push(Ran::Timer { number: timer.number, grains: (timer.covers + merged * timer.interval) as u64 });
            (timer.left, timer.covers) = (timer.left + (merged + 1) * timer.interval, timer.interval);
            if timer.interval == 0 {
                self.timers.remove(at);
            }
        }
    }
}

unsafe extern "C-unwind" fn fire(user: *mut c_void, context: *const aura_frame_context_t) -> aura_status_t {
    let grains = (unsafe { (*context).dt } * GRAINS as f64).round() as u64;
    LOG.with_borrow_mut(|log| log.push(Ran::Timer { number: user.addr(), grains }));
    AURA_OK
}

impl Pair {
    pub(super) fn add_timer(&mut self, number: usize) {
        let (group, random) = (self.group(), &mut self.random);
        let (clock, coalesces) = (random.u32(0..4), random.bool());
        let in_ticks = clock == AURA_TIMER_CLOCK_TICKS && random.bool();
        let unit = if in_ticks { STEP as i64 } else { 12 };
        let (delay, interval) = (unit * random.i64(0..12), unit * random.i64(0..6));
        let mut desc = aura_timer_desc_t {
            clock,
            flags: if coalesces { AURA_TIMER_COALESCE } else { 0 },
            group: group.map_or(0, |group| group.id),
            run: Some(fire),
            user: without_provenance_mut(number),
            ..defaults(aura_timer_desc_init)
        };
        if in_ticks {
            (desc.delay_ticks, desc.interval_ticks) = (delay as u64 / STEP, interval as u64 / STEP);
        } else {
            (desc.delay_seconds, desc.interval_seconds) = (seconds(delay), seconds(interval));
        }
        let added = made(|out| unsafe { aura_scheduler_add_timer(self.scheduler, &desc, out) });
        let group = group.map(|group| group.number);
        assert_eq!(added.is_none(), is_scaled(clock) && self.model.is_real_time(group));
        let timer = |id| Timer { number, id, clock, group, left: delay, covers: delay, interval, coalesces };
        self.model.timers.extend(added.map(timer));
    }

    pub(super) fn cancel_or_reschedule_timer(&mut self) -> Option<()> {
        let timer = self.model.timers.remove(self.random.choice(0..self.model.timers.len())?);
        let (delay, id) = (self.random.u64(0..5) * STEP, timer.id);
        match self.random.u8(0..3) {
            0 => {
                ok(aura_scheduler_cancel_timer(self.scheduler, id));
                return Some(());
            }
            1 if timer.clock == AURA_TIMER_CLOCK_TICKS => {
                ok(aura_scheduler_reschedule_timer_ticks(self.scheduler, id, delay / STEP));
            }
            _ => ok(aura_scheduler_reschedule_timer(self.scheduler, id, seconds(delay as i64))),
        }
        self.model.timers.push(Timer { left: delay as i64, covers: delay as i64, ..timer });
        Some(())
    }

    pub(super) fn compare_timers(&self) {
        unsafe extern "C-unwind" fn note(
            ids: *mut c_void,
            _: *const c_char,
            timer: *const aura_timer_info_t,
        ) -> aura_status_t {
            unsafe { (*ids.cast::<Vec<aura_id_t>>()).push((*timer).id) };
            AURA_OK
        }
        let (mut listed, mut timers) = (Vec::<aura_id_t>::new(), Vec::from_iter(&self.model.timers));
        ok(unsafe { aura_scheduler_timers(self.scheduler, Some(note), (&raw mut listed).cast()) });
        timers.sort_by_key(|timer| timer.clock);
        assert_eq!(listed, Vec::from_iter(timers.iter().map(|timer| timer.id)));
        for timer in timers {
            let info = filled(|out, size| unsafe { aura_scheduler_timer_info(self.scheduler, timer.id, out, size) });
            let left = timer.left.max(0);
            let ticks = if timer.clock == AURA_TIMER_CLOCK_TICKS { (left as u64).div_ceil(STEP) } else { 0 };
            assert_eq!((info.remaining_ticks, info.interval_seconds), (ticks, seconds(timer.interval)));
            assert!((info.remaining_seconds - seconds(left)).abs() < 1e-12, "{} s are left", info.remaining_seconds);
        }
    }
}
