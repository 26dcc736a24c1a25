//! Calls on groups and waiting timers, the tick limit, and stepping.

use super::prelude::*;
use super::schedule::{scale, tick};

const GROUP: &str = "aura_scheduler_add_group";
const TIMER: &str = "aura_scheduler_add_timer";

pub(super) const GROUPS: &[Move] = moves! {
    6 aura_scheduler_add_group(handle(), group_desc(), new_id());
    2 aura_scheduler_remove_group(handle(), removed(GROUP));
    4 aura_scheduler_set_group_enabled(handle(), id(GROUP), number(&[1, 1, 0]));
    4 aura_scheduler_set_group_time_scale(handle(), id(GROUP), scale());
    1 aura_scheduler_is_group_enabled(handle(), id(GROUP), out());
    1 aura_scheduler_group_time_scale(handle(), id(GROUP), out());
    1 aura_scheduler_is_system_enabled(handle(), id("aura_scheduler_add_system"), out());
    2 aura_scheduler_groups(handle(), needed(on::GROUP), visitor());
    1 aura_group_desc_init(sized(), size());
    3 aura_scheduler_reschedule_timer(handle(), id(TIMER), real(&[0.0, 0.02, 0.1]));
    3 aura_scheduler_reschedule_timer_ticks(handle(), id(TIMER), ticks());
    2 aura_scheduler_timer_info(handle(), id(TIMER), sized(), size());
    2 aura_scheduler_timers(handle(), needed(on::TIMER_INFO), visitor());
};

pub(super) const STEPPING: &[Move] = moves! {
    2 aura_scheduler_set_tick_limit(handle(), pick(&[AURA_NO_TICK_LIMIT, tick()]));
    2 aura_scheduler_step_ticks(paused(handle()), pick(&[1, 1, 2, 9, 0, u32::MAX]));
    6 aura_scheduler_step_system(paused(handle()));
    2 aura_scheduler_next_system(handle(), needed(on::PLAN), visitor());
    1 aura_scheduler_resume(handle());
};

/// For the `group` or the `parent` of a descriptor.
pub(super) fn group_or_none() -> aura_id_t {
    if one_in(4) { id(GROUP) } else { 0 }
}

pub(super) fn ticks() -> u64 {
    wide(below(4) as u64)
}

/// Mostly pauses the scheduler first.
fn paused(scheduler: *mut aura_scheduler_t) -> *mut aura_scheduler_t {
    if !one_in(8) {
        call!(aura_scheduler_pause(exactly(scheduler.addr())));
    }
    scheduler
}

fn group_desc() -> *const aura_group_desc_t {
    desc!(aura_group_desc_init {
        flags: number(&[0, 0, 0, AURA_GROUP_REAL_TIME]),
        parent: group_or_none(),
        time_scale: scale(),
        name: if one_in(6) { text(&["g"]) } else { name() },
        condition: on::CONDITION.filter(|_| one_in(2)),
        user: user(),
        release: release(),
    })
}
