//! # Deferred queues
//!
//! A host's deferred queues.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::budget::aura_budget_t;
use super::deadline::{aura_deadline_t, with_token};
use crate::budget::check_queue_name;
use crate::ffi::boundary::{
    Descriptor, Growable, Out, SizedOut, UserData, c_text, callback, check_flags, check_reserved, optional_text, phase,
    required, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Deadline, DeferredQueue, Error, Id, QueueConfig, Result};

/// For what the player is waiting to see. Any number is a priority; these three are for convenience.
pub const AURA_PRIORITY_HIGH: i32 = 200;
/// The default.
pub const AURA_PRIORITY_NORMAL: i32 = 100;
/// For prefetching and housekeeping.
pub const AURA_PRIORITY_LOW: i32 = 0;

/// The queue is run with no deadline in every frame, and its time is counted apart from the budget.
pub const AURA_QUEUE_DRAIN_WHOLE: u32 = 1;

/// Work that can be done a unit at a time. Set the members that you do not use to zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct aura_queue_vtable_t {
    /// `sizeof(aura_queue_vtable_t)`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Required. The units that could run in this frame; at 0 the queue is not run. It may be asked several times.
    pub pending: Option<unsafe extern "C-unwind" fn(user: *mut c_void, frame: u64) -> u64>,
    /// Required. Runs at least one unit, then more until `aura_deadline_passed`, and says how many ran.
    pub run: Option<
        unsafe extern "C-unwind" fn(
            user: *mut c_void,
            deadline: *const aura_deadline_t,
            ran_units: *mut u64,
        ) -> aura_status_t,
    >,
    /// Runs all the pending work. If it is NULL, `run` is called with a deadline that never passes.
    pub flush: Option<unsafe extern "C-unwind" fn(user: *mut c_void) -> aura_status_t>,
    /// The budget drains the queue from now on, so its owner should stop doing so. May be NULL.
    pub attach: Option<unsafe extern "C-unwind" fn(user: *mut c_void)>,
    /// Draining is the owner's job again. Called once. May be NULL.
    pub detach: Option<unsafe extern "C-unwind" fn(user: *mut c_void)>,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_queue_vtable_t {
    const NAME: &'static str = "aura_queue_vtable_t";
    const FIRST_SIZE: usize = size_through!(detach);
}

impl Descriptor for aura_queue_vtable_t {
    fn defaults() -> Self {
        Self::default()
    }
}

/// A deferred queue, and how it shares the budget.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_queue_desc_t {
    /// Set by `aura_queue_desc_init`.
    pub struct_size: u32,
    /// `AURA_PHASE_SCENE` or, by default, `AURA_PHASE_IDLE`.
    pub phase: u32,
    /// With work, it runs at least one unit in this many frames, even with no time left. Default 4.
    pub min_every_frames: u32,
    /// A higher priority drains first, and equal ones drain in the order of registration.
    /// Default `AURA_PRIORITY_NORMAL`.
    pub priority: i32,
    /// `AURA_QUEUE_` flags. Default 0.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Milliseconds of the budget that other queues cannot take, in each frame that this one starts with work. It
    /// gets them even after a frame that went over the budget. Default 0.
    pub reserve_ms: f64,
    /// Its name, which must be unique in the budget. If it is NULL or empty, one is made up.
    pub name: *const c_char,
    /// The queue's functions. It is required, and is copied.
    pub vtable: *const aura_queue_vtable_t,
    /// Passed to the vtable's functions.
    pub user: *mut c_void,
    /// Frees `user`, after `detach`. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_queue_desc_t {
    const NAME: &'static str = "aura_queue_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_queue_desc_t {
    fn defaults() -> Self {
        let config = QueueConfig::new("");
        Self {
            struct_size: 0,
            phase: config.phase as u32,
            min_every_frames: config.min_every_frames,
            priority: config.priority,
            flags: 0,
            reserved: 0,
            reserve_ms: config.reserve_ms,
            name: ptr::null(),
            vtable: ptr::null(),
            user: ptr::null_mut(),
            release: None,
        }
    }
}

impl aura_queue_desc_t {
    /// `name` must be NULL or a C string.
    pub(super) unsafe fn config(&self) -> Result<QueueConfig> {
        check_reserved(self.reserved == 0, Self::NAME)?;
        check_flags(self.flags, AURA_QUEUE_DRAIN_WHOLE, "flags")?;
        // SAFETY: promised by the caller.
        let name = unsafe { optional_text(self.name, "name") }?.unwrap_or_default();
        if !name.is_empty() {
            // Before it is copied, since it may be of any length.
            check_queue_name(name)?;
        }
        Ok(QueueConfig::new(name)
            .phase(phase(self.phase)?)
            .priority(self.priority)
            .reserve_ms(self.reserve_ms)
            .min_every_frames(self.min_every_frames)
            .drain_whole(self.flags & AURA_QUEUE_DRAIN_WHOLE != 0))
    }
}

/// One queue's record. `pending` and `frames_waiting` describe the last frame; the totals count from registration.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_queue_stats_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// 0.
    pub reserved: u32,
    /// The units left after its last turn.
    pub pending: u64,
    /// The units run.
    pub ran_units: u64,
    /// The frames in a row in which it had work and did not run.
    pub frames_waiting: u64,
    /// The longest such wait.
    pub max_frames_waiting: u64,
    /// How often `min_every_frames` made it run although there was no time left.
    pub forced: u64,
    /// The time it took.
    pub spent_ms: f64,
    /// The longest that its next unit, or whole drain, is expected to take. It is learnt only under a target.
    pub unit_ms: f64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_queue_stats_t {
    const NAME: &'static str = "aura_queue_stats_t";
    const FIRST_SIZE: usize = size_through!(unit_ms);
}

/// One queue of a budget. It and its name are valid until the visitor returns.
#[repr(C)]
pub struct aura_queue_info_t {
    /// The id for `aura_budget_queue_stats`.
    pub id: aura_id_t,
    /// The phase that it drains in.
    pub phase: u32,
    /// Its priority.
    pub priority: i32,
    /// Its name, given or made up.
    pub name: *const c_char,
    /// 0.
    pub reserved: usize,
}

/// A visitor that is called with each queue. If it fails, the listing stops with `AURA_ERR_CALLBACK`.
pub type aura_queue_info_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, queue: *const aura_queue_info_t) -> aura_status_t>;

/// Its functions take `user`, which it keeps alive.
struct HostQueue {
    vtable: aura_queue_vtable_t,
    user: Arc<UserData>,
}

impl DeferredQueue for HostQueue {
    fn pending(&mut self, frame: u64) -> u64 {
        // SAFETY: the type's invariant.
        self.vtable.pending.map_or(0, |pending| unsafe { pending(self.user.pointer(), frame) })
    }

    fn run(&mut self, deadline: &Deadline<'_>) -> Result<u64> {
        let (run, mut units) = (required(self.vtable.run, "run")?, 0);
        // SAFETY: the type's invariant; `units` outlives the call.
        with_token(deadline, |token| callback(|| unsafe { run(self.user.pointer(), token, &mut units) }))?;
        Ok(units)
    }

    fn flush(&mut self, pending: u64) -> Result<u64> {
        match self.vtable.flush {
            // SAFETY: the type's invariant.
            Some(flush) => callback(|| unsafe { flush(self.user.pointer()) }).map(|()| pending),
            None if pending > 0 => self.run(&Deadline::NEVER),
            None => Ok(0),
        }
    }

    fn attach(&mut self) {
        // SAFETY: the type's invariant.
        self.vtable.attach.into_iter().for_each(|attach| unsafe { attach(self.user.pointer()) });
    }

    fn detach(&mut self) {
        // SAFETY: the type's invariant.
        self.vtable.detach.into_iter().for_each(|detach| unsafe { detach(self.user.pointer()) });
    }
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_queue_desc_init(desc: *mut aura_queue_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Adds a queue, writes its id to `out`, and then calls its `attach`. From then on it is drained only while frames run.
///
/// A second queue with the same name, or with the same `run` and `user`, gives `AURA_ERR_DUPLICATE`. The queues'
/// reserves may not total more than the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_register(
    budget: *mut aura_budget_t,
    desc: *const aura_queue_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract, which is also `HostQueue`'s invariant.
    with(budget, |budget| unsafe {
        let desc = Descriptor::read(desc)?;
        let vtable = Descriptor::read(desc.vtable)?;
        check_reserved(vtable.reserved == 0, aura_queue_vtable_t::NAME)?;
        required(vtable.pending, "the vtable's pending")?;
        let mut config = desc.config()?;
        config.identity = Some((required(vtable.run, "the vtable's run")? as usize, desc.user.addr()));
        UserData::adopt(desc.user, desc.release, |user| {
            let announce = |id: Id| _ = Out::optional(out).write(id.0);
            budget.register_announced(config, HostQueue { vtable, user }, announce).map(drop)
        })
    })
}

/// Removes a queue and calls its `detach`. If one of the queue's functions is running, that happens when it returns.
#[unsafe(no_mangle)]
pub extern "C" fn aura_budget_unregister(budget: *mut aura_budget_t, queue: aura_id_t) -> aura_status_t {
    with(budget, |budget| budget.unregister(Id(queue)))
}

/// Calls `visit` for each queue that was registered when the call began, job queues included, in the order that they
/// drain. `visit` may call the budget, such as to read a queue's stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_queues(
    budget: *mut aura_budget_t,
    visit: aura_queue_info_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(budget, |budget| {
        let visit = required(visit, "visit")?;
        budget.queues()?.iter().try_for_each(|queue| {
            let name = c_text(&queue.name);
            let (id, phase, priority) = (queue.id.0, queue.phase as u32, queue.priority);
            let info = aura_queue_info_t { id, phase, priority, name: name.as_ptr(), reserved: 0 };
            // SAFETY: `visit` takes its `user`, and the struct outlives the call.
            callback(|| unsafe { visit(user, &info) }).map_err(Error::callback)
        })
    })
}

/// Reads a queue's record into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_budget_queue_stats(
    budget: *mut aura_budget_t,
    queue: aura_id_t,
    out: *mut aura_queue_stats_t,
    size: usize,
) -> aura_status_t {
    with(budget, |budget| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let stats = budget.queue_stats(Id(queue))?;
        out.write(aura_queue_stats_t {
            struct_size: 0,
            reserved: 0,
            pending: stats.pending,
            ran_units: stats.ran_units,
            frames_waiting: stats.frames_waiting,
            max_frames_waiting: stats.max_frames_waiting,
            forced: stats.forced,
            spent_ms: stats.spent_ms,
            unit_ms: stats.unit_ms,
        })
    })
}
