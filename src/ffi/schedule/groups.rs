//! # Groups
//!
//! A group owns systems, timers and other groups: a level, a game state or a mod. You can switch it off, slow it down
//! or remove it as one. To put a system or a timer in a group, set `group` in its descriptor.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::frame::{aura_frame_context_t, c_context};
use super::scheduler::aura_scheduler_t;
use crate::ffi::boundary::{
    Descriptor, Growable, Out, UserData, c_text, callback, check_flags, optional_text, required, with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::{Error, GroupConfig, Id};

/// Makes a group's UPDATE and SCENE systems, and its children's, ignore the scheduler's pause and scale, as a menu's
/// must. Such a group refuses FIXED systems, and TICKS and SCALED timers.
pub const AURA_GROUP_REAL_TIME: u32 = 1;

/// Decides whether a group's systems run this time. `*runs` starts as 1; set it to 0 for no. Failing also means no.
pub type aura_condition_fn = Option<
    unsafe extern "C-unwind" fn(user: *mut c_void, ctx: *const aura_frame_context_t, runs: *mut u32) -> aura_status_t,
>;

/// A group.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_group_desc_t {
    /// Set by `aura_group_desc_init`.
    pub struct_size: u32,
    /// 0 or `AURA_GROUP_REAL_TIME`.
    pub flags: u32,
    /// The group that it is in. Default 0, for none. Groups nest up to 64 deep.
    pub parent: aura_id_t,
    /// Multiplies the `dt` of its FIXED, UPDATE and SCENE systems, and the pace of its TICKS and SCALED timers. It is
    /// from 0 to a million, and the scales of nested groups multiply. Default 1.
    pub time_scale: f64,
    /// It is unique among groups and systems. If it is NULL or empty, one is made up.
    pub name: *const c_char,
    /// Decides whether its systems run. It is called at the start of each run of a phase in which the group is
    /// enabled and has systems. Its answer holds for the group's children too. It does not affect timers. May be
    /// NULL.
    pub condition: aura_condition_fn,
    /// For `condition`.
    pub user: *mut c_void,
    /// Frees `user` when the group is removed, after all that it owned has been released. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_group_desc_t {
    const NAME: &'static str = "aura_group_desc_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Descriptor for aura_group_desc_t {
    fn defaults() -> Self {
        let (name, user) = (ptr::null(), ptr::null_mut());
        Self { struct_size: 0, flags: 0, parent: 0, time_scale: 1.0, name, condition: None, user, release: None }
    }
}

/// A group as it is now.
#[repr(C)]
pub struct aura_group_info_t {
    /// Its id.
    pub id: aura_id_t,
    /// The group that it is in, or 0.
    pub parent: aura_id_t,
    /// Its own time scale.
    pub time_scale: f64,
    /// Its own switch: 1, or 0 if it is disabled.
    pub enabled: u32,
    /// 1 if it and all the groups above it are enabled.
    pub active: u32,
    /// `AURA_GROUP_REAL_TIME` if it or a group above it has that flag.
    pub flags: u32,
    /// 0.
    pub reserved: u32,
    /// Its name, given or made up.
    pub name: *const c_char,
    /// 0.
    pub reserved_word: usize,
}

/// A visitor that is called with each group. If it fails, the listing stops.
pub type aura_group_info_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, group: *const aura_group_info_t) -> aura_status_t>;

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_group_desc_init(desc: *mut aura_group_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Adds a group, which starts enabled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_add_group(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_group_desc_t,
    out: *mut aura_id_t,
) -> aura_status_t {
    // SAFETY: the header's contract; the closure keeps `user` alive.
    with(scheduler, |scheduler| unsafe {
        let desc = Descriptor::read(desc)?;
        check_flags(desc.flags, AURA_GROUP_REAL_TIME, "flags")?;
        let mut config = GroupConfig::new(optional_text(desc.name, "name")?.unwrap_or_default())
            .time_scale(desc.time_scale)
            .real_time(desc.flags & AURA_GROUP_REAL_TIME != 0);
        config.parent = Id::from_bits(desc.parent);
        UserData::register(scheduler, desc.user, desc.release, out, |user| {
            config.keeper = Some(user.clone());
            let Some(condition) = desc.condition else { return scheduler.add_group(config) };
            scheduler.add_group(config.condition(move |context| {
                let mut runs = 1;
                callback(|| condition(user.pointer(), c_context(context), &mut runs))?;
                Ok(runs != 0)
            }))
        })
    })
}

/// Removes a group at once, with its systems, its timers and the groups inside it.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_remove_group(scheduler: *mut aura_scheduler_t, group: aura_id_t) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.remove_group(Id(group)))
}

/// Disables a group immediately if `enabled` is 0, and otherwise enables it.
///
/// A disabled group's systems do not run and its timers hold still, and so do its children's. Each of them keeps its
/// own switch.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_group_enabled(
    scheduler: *mut aura_scheduler_t,
    group: aura_id_t,
    enabled: u32,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_group_enabled(Id(group), enabled != 0))
}

/// Changes a group's own time scale. A negative scale is 0, NaN is 1, and the most is a million.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_set_group_time_scale(
    scheduler: *mut aura_scheduler_t,
    group: aura_id_t,
    scale: f64,
) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.set_group_time_scale(Id(group), scale))
}

/// Reads whether a group is enabled, whatever the groups above it are. A rollback can change this when it rewinds, so
/// ask rather than keep a copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_is_group_enabled(
    scheduler: *mut aura_scheduler_t,
    group: aura_id_t,
    out: *mut bool,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe { Out::required(out, "out") }?.write(scheduler.is_group_enabled(Id(group))?))
}

/// Reads a group's own time scale, without those of the groups above it. A rewind can change this too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_group_time_scale(
    scheduler: *mut aura_scheduler_t,
    group: aura_id_t,
    out: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe { Out::required(out, "out") }?.write(scheduler.group_time_scale(Id(group))?))
}

/// Calls `visit` with each group, in the order they were added, so each comes after its parent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_groups(
    scheduler: *mut aura_scheduler_t,
    visit: aura_group_info_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        scheduler.groups()?.iter().try_for_each(|group| {
            let name = c_text(&group.name);
            let info = aura_group_info_t {
                id: group.id.0,
                parent: Id::or_zero(group.parent),
                time_scale: group.time_scale,
                enabled: group.enabled.into(),
                active: group.active.into(),
                flags: if group.real_time { AURA_GROUP_REAL_TIME } else { 0 },
                reserved: 0,
                name: name.as_ptr(),
                reserved_word: 0,
            };
            // SAFETY: the header's contract; `info` and its name outlive the call.
            callback(|| unsafe { visit(user, &info) }).map_err(Error::callback)
        })
    })
}
