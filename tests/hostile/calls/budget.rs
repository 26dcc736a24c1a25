//! Calls on budgets, queues and jobs.

use std::ptr::without_provenance;

use super::prelude::*;

pub(super) const MOVES: &[Move] = moves! {
    2 aura_scheduler_budget(handle(), borrowed());
    1 aura_budget_create(budget_desc(), created());
    1 aura_budget_dispose(handle());
    1 aura_budget_destroy(doomed(handle()));
    3 aura_budget_begin_frame(handle());
    12 aura_budget_drain(handle(), phase());
    5 aura_budget_flush_all(handle());
    3 aura_budget_set_ms(handle(), real(&[4.0, 1.0, 0.0, 20.0]));
    4 aura_budget_set_target_ms(handle(), real(&[16.0, 2.0, 0.0]));
    1 aura_budget_target_ms(handle(), out());
    2 aura_budget_set_unbounded(handle(), number(&[0, 0, 1]));
    2 aura_budget_stats(handle(), sized(), size());
    1 aura_deadline_passed(without_provenance(wide(with(|host| host.deadline) as u64) as usize));
    14 aura_budget_register(handle(), queue_desc(), new_id());
    5 aura_budget_unregister(handle(), removed("aura_budget_register"));
    2 aura_budget_queue_stats(handle(), id("aura_budget_register"), sized(), size());
    1 aura_budget_queues(handle(), needed(on::QUEUE_INFO), visitor());
    1 aura_jobs_create(handle(), jobs_desc(), created());
    1 aura_jobs_dispose(handle());
    1 aura_jobs_destroy(doomed(handle()));
    14 aura_jobs_push(handle(), needed(on::JOB), user(), release(), new_id());
    3 aura_jobs_cancel(handle(), removed("aura_jobs_push"));
    1 aura_jobs_pending(handle(), out());
    3 aura_jobs_flush(handle());
    1 aura_jobs_queue_id(handle(), new_id());
    1 aura_budget_desc_init(sized(), size());
    1 aura_queue_desc_init(sized(), size());
    1 aura_jobs_desc_init(sized(), size());
};

fn phase() -> u32 {
    number(&[AURA_PHASE_IDLE, AURA_PHASE_SCENE])
}

fn budget_desc() -> *const aura_budget_desc_t {
    unless_null(desc!(aura_budget_desc_init {
        reserved: reserved(),
        ms: real(&[4.0, 1.0]),
        clock: optional(on::CLOCK),
        on_error: optional(on::ERROR),
        user: user(),
        release: release(),
    }))
}

fn queue_desc() -> *const aura_queue_desc_t {
    let vtable = aura_queue_vtable_t {
        struct_size: 0,
        reserved: reserved(),
        pending: needed(on::PENDING),
        run: needed(on::DRAIN),
        flush: optional(on::FLUSH),
        attach: optional(on::ATTACH),
        detach: optional(on::DETACH),
    };
    desc!(aura_queue_desc_init {
        phase: phase(),
        min_every_frames: number(&[4, 1, 2]),
        priority: signed(),
        flags: number(&[0, 0, 0, 0, 0, 1]),
        reserved: reserved(),
        reserve_ms: real(&[0.0, 0.0, 0.5]),
        name: name(),
        vtable: descriptor(vtable),
        user: user(),
        release: release(),
    })
}

fn jobs_desc() -> *const aura_jobs_desc_t {
    desc!(aura_jobs_desc_init {
        phase: phase(),
        min_every_frames: number(&[4, 1]),
        priority: signed(),
        flags: number(&[0, 0, 0, 0, 0, 1]),
        reserved: reserved(),
        reserve_ms: real(&[0.0, 0.0, 0.5]),
        name: name(),
    })
}
