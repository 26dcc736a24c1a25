//! # Systems
//!
//! A system is a callback that runs in one phase of every frame, or in every tick if its phase is FIXED. Within a
//! phase, systems run in the order that their numbers and dependencies give.

use std::ffi::{c_char, c_void};
use std::{mem, ptr};

use super::frame::aura_frame_context_t;
use super::scheduler::aura_scheduler_t;
use crate::base::direct::{Direct, DirectFn};
use crate::base::memory;
use crate::ffi::boundary::{
    Descriptor, Growable, Out, UserData, array, c_text, callback, check_flags, check_reserved, optional_text, phase,
    required, text, with,
};
use crate::ffi::common::{AURA_PHASE_UPDATE, aura_id_t, aura_release_fn, aura_status_t};
use crate::schedule::{Body, List};
use crate::{Error, FrameContext, Id, Result, Scheduler, SystemConfig, SystemInfo, limits};

/// Spreads the systems of a phase that have the same `every` evenly. A system's turn then depends on what was added
/// before it, so two peers can disagree; they should use `offset`.
pub const AURA_SYSTEM_STAGGER: u32 = 1;
/// Ignores a name in `after` or `before` for as long as nothing has that name. Without this, it stops every frame.
pub const AURA_SYSTEM_OPTIONAL_DEPENDENCIES: u32 = 2;
/// Lets the system run on a worker, at the same time as other parallel systems. Two of them still run in plan order if
/// one is ordered after the other, or writes what the other reads or writes. See `aura_scheduler_set_workers`.
pub const AURA_SYSTEM_PARALLEL: u32 = 4;
/// The `order` for the system that takes a tick's commands, ahead of those that use them.
pub const AURA_ORDER_COMMANDS: i32 = -10000;

/// A system, or a timer's firing.
pub type aura_system_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, ctx: *const aura_frame_context_t) -> aura_status_t>;

/// A system. It runs after its dependencies. Among systems that are free to run, the lowest `order` goes first, and
/// then the one that was added first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_system_desc_t {
    /// Set by `aura_system_desc_init`.
    pub struct_size: u32,
    /// An `AURA_PHASE_`. Default UPDATE.
    pub phase: u32,
    /// Makes it run only on every Nth frame, or in FIXED on every Nth tick. Its `dt` is then the time since it last
    /// ran. Default 1; 0 is the same.
    pub every: u32,
    /// Any of the `AURA_SYSTEM_` flags.
    pub flags: u32,
    /// Lower runs first. Default 0.
    pub order: i32,
    /// Must be 0.
    pub reserved: u32,
    /// It is unique among systems and groups. If it is NULL or empty, one is made up.
    pub name: *const c_char,
    /// The names of systems in the same phase that run first, or of groups whose systems all do. They may be added
    /// later.
    pub after: *const *const c_char,
    /// How many names `after` has.
    pub after_count: usize,
    /// Required.
    pub run: aura_system_fn,
    /// For `run`.
    pub user: *mut c_void,
    /// Frees `user`. May be NULL.
    pub release: aura_release_fn,
    /// The group that it is in. Default 0, for none.
    pub group: aura_id_t,
    /// Picks its turn among the `every`: it runs when (n + 1) mod `every` equals this. In FIXED n is the tick's index,
    /// and elsewhere it is the number of the phase's earlier runs. Default 0. It cannot be combined with stagger.
    pub offset: u32,
    /// Must be 0.
    pub reserved2: u32,
    /// As `after`, for the systems and groups that run later.
    pub before: *const *const c_char,
    /// How many names `before` has.
    pub before_count: usize,
    /// The names of what a parallel system reads. They are your own, and need not be registered.
    pub reads: *const *const c_char,
    /// How many names `reads` has.
    pub reads_count: usize,
    /// The names of what a parallel system changes. It may read them too.
    pub writes: *const *const c_char,
    /// How many names `writes` has.
    pub writes_count: usize,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_system_desc_t {
    const NAME: &'static str = "aura_system_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_system_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            phase: AURA_PHASE_UPDATE,
            every: 1,
            flags: 0,
            order: 0,
            reserved: 0,
            name: ptr::null(),
            after: ptr::null(),
            after_count: 0,
            run: None,
            user: ptr::null_mut(),
            release: None,
            group: 0,
            offset: 0,
            reserved2: 0,
            before: ptr::null(),
            before_count: 0,
            reads: ptr::null(),
            reads_count: 0,
            writes: ptr::null(),
            writes_count: 0,
        }
    }
}

impl aura_system_desc_t {
    /// The strings must be valid.
    unsafe fn config(&self) -> Result<SystemConfig> {
        check_reserved(self.reserved == 0 && self.reserved2 == 0, Self::NAME)?;
        check_flags(
            self.flags,
            AURA_SYSTEM_STAGGER | AURA_SYSTEM_OPTIONAL_DEPENDENCIES | AURA_SYSTEM_PARALLEL,
            "flags",
        )?;
        let mut config = SystemConfig::new(phase(self.phase)?)
            .order(self.order)
            .every(self.every)
            .offset(self.offset)
            .stagger(self.flags & AURA_SYSTEM_STAGGER != 0)
            .parallel(self.flags & AURA_SYSTEM_PARALLEL != 0)
            .optional_dependencies(self.flags & AURA_SYSTEM_OPTIONAL_DEPENDENCIES != 0);
        config.group = Id::from_bits(self.group);
        let lists = [
            (List::After, self.after, self.after_count),
            (List::Before, self.before, self.before_count),
            (List::Reads, self.reads, self.reads_count),
            (List::Writes, self.writes, self.writes_count),
        ];
        // SAFETY: promised by the caller.
        unsafe {
            for &(list, names, count) in lists.iter().filter(|&&(.., count)| count > 0) {
                let names = array(names, count, limits::ITEMS, list.word())?;
                config.listed.try_reserve_exact(count).map_err(|_| memory::out_of_memory("a system's names"))?;
                for &name in names {
                    let name = text(name, list.noun())?;
                    limits::check_name(list.noun(), name)?;
                    config.listed.push((list, name.into()));
                }
            }
            config.name = optional_text(self.name, "name")?.map(Into::into);
        }
        Ok(config)
    }
}

/// One line of a scheduler's plan.
#[repr(C)]
pub struct aura_system_info_t {
    /// Its id.
    pub id: aura_id_t,
    /// Its phase.
    pub phase: u32,
    /// Its `order`.
    pub order: i32,
    /// It runs on every Nth frame or tick. This is 1 for most systems.
    pub every: u32,
    /// Its own switch: 1, or 0 if it is disabled. It runs only if its groups are enabled too.
    pub enabled: u32,
    /// Its name, given or made up.
    pub name: *const c_char,
    /// The systems and groups that it runs after.
    pub after: *const *const c_char,
    /// How many names `after` has.
    pub after_count: usize,
    /// 0.
    pub reserved: usize,
    /// The group that it is in, or 0.
    pub group: aura_id_t,
    /// Its turn among the `every`, as it was given or as stagger chose it.
    pub offset: u32,
    /// 1 if it has `AURA_SYSTEM_PARALLEL`.
    pub parallel: u32,
    /// The systems and groups that it runs before.
    pub before: *const *const c_char,
    /// How many names `before` has.
    pub before_count: usize,
    /// The names of what it reads.
    pub reads: *const *const c_char,
    /// How many names `reads` has.
    pub reads_count: usize,
    /// The names of what it changes.
    pub writes: *const *const c_char,
    /// How many names `writes` has.
    pub writes_count: usize,
}

/// A visitor that is called with each system. If it fails, the listing stops.
pub type aura_system_info_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, system: *const aura_system_info_t) -> aura_status_t>;

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_system_desc_init(desc: *mut aura_system_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Adds a system, which starts with the next frame. Its dependencies are checked then, or by `aura_scheduler_validate`.
///
/// A FIXED system that is added during a tick starts with the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_add_system(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_system_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract. `run` gets a `FrameContext`, which is laid out as the C context is, and the body
    // keeps `user` alive.
    with(scheduler, |scheduler| unsafe {
        let desc = Descriptor::read(desc)?;
        let run: DirectFn<aura_frame_context_t> = required(desc.run, "run")?;
        let run = mem::transmute::<DirectFn<_>, DirectFn<FrameContext>>(run);
        let config = desc.config()?;
        UserData::register(scheduler, desc.user, desc.release, out, |user| {
            scheduler.add_body(config, Body::Direct(Direct::new(run, desc.user, user)))
        })
    })
}

/// Removes a system. It never runs again, even in this frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_remove_system(scheduler: *mut aura_scheduler_t, system: aura_id_t) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.remove_system(Id(system)))
}

/// 0 disables a system at once, and anything else enables it. Disabled, it keeps its place and satisfies dependants.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_system_enabled(
    scheduler: *mut aura_scheduler_t,
    system: aura_id_t,
    enabled: u32,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_system_enabled(Id(system), enabled != 0))
}

/// Reads whether a system is enabled, whatever its groups are. A rollback can change this when it rewinds, so ask
/// rather than keep a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_is_system_enabled(
    scheduler: *mut aura_scheduler_t,
    system: aura_id_t,
    out: *mut bool,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        unsafe { Out::required(out, "out") }?.write(scheduler.is_system_enabled(Id(system))?)
    })
}

/// Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_validate(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::validate)
}

/// Shows the systems in the order that the next frame will run them. A bad graph fails as it does in `validate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_plan(
    scheduler: *mut aura_scheduler_t,
    visit: aura_system_info_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        // SAFETY: the header's contract.
        scheduler.plan()?.iter().try_for_each(|system| show(system, |info| unsafe { visit(user, info) }))
    })
}

/// Shows a system to C for the length of `visit`.
pub(super) fn show(system: &SystemInfo, visit: impl FnOnce(&aura_system_info_t) -> aura_status_t) -> Result {
    let name = c_text(&system.name);
    let lists = [&system.after, &system.before, &system.reads, &system.writes]
        .map(|names| names.iter().map(|name| c_text(name)).collect::<Vec<_>>());
    let [after, before, reads, writes] =
        lists.each_ref().map(|names| names.iter().map(|name| name.as_ptr()).collect::<Vec<_>>());
    let info = aura_system_info_t {
        id: system.id.0,
        phase: system.phase as u32,
        order: system.order,
        every: system.every,
        enabled: system.enabled.into(),
        name: name.as_ptr(),
        after: after.as_ptr(),
        after_count: after.len(),
        reserved: 0,
        group: Id::or_zero(system.group),
        offset: system.offset,
        parallel: system.parallel.into(),
        before: before.as_ptr(),
        before_count: before.len(),
        reads: reads.as_ptr(),
        reads_count: reads.len(),
        writes: writes.as_ptr(),
        writes_count: writes.len(),
    };
    callback(|| visit(&info)).map_err(Error::callback)
}
