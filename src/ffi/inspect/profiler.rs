//! # Profiling
//!
//! The profiler times every callback of a frame, names the ones that made a frame slow, and writes a trace. Hooks let
//! your own profiler do the same.

use std::ffi::{c_char, c_void};
use std::{array, ptr};

use super::CName;
use crate::ffi::boundary::{
    Descriptor, Growable, SizedOut, UserData, callback, check_reserved, copy_text_out, required, stream_text_out, text,
    with,
};
use crate::ffi::common::{aura_id_t, aura_release_fn, aura_status_t};
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::{Error, Hitch, Id, ProfilerConfig, Scheduler};

/// One of the things that took most of a long frame. Times leave out nested work. This struct never grows.
#[repr(C)]
pub struct aura_culprit_t {
    /// An `AURA_WORK_`.
    pub kind: u32,
    /// Its phase.
    pub phase: u32,
    /// Its id; for tasks and timers, that of the longest call.
    pub id: aura_id_t,
    /// Its calls in this frame.
    pub calls: u64,
    /// What they took together.
    pub ms: f64,
    /// What it takes in a frame that it runs in and that is no hitch; 0 if there has been none.
    pub usual_ms: f64,
    /// Its name.
    pub name: *const c_char,
    /// 0.
    pub reserved: usize,
}

/// A frame that took longer than `hitch_ms`. It and all it points to are valid during the call that shows it.
#[repr(C)]
pub struct aura_hitch_t {
    /// The frame's number.
    pub frame: u64,
    /// What it took.
    pub ms: f64,
    /// What a frame that is no hitch takes; 0 if there has been none.
    pub usual_ms: f64,
    /// The part spent in no system, queue, task or timer, such as the host's between the calls of a split frame.
    pub other_ms: f64,
    /// One line for a log.
    pub text: *const c_char,
    /// Longest first.
    pub culprits: *const aura_culprit_t,
    /// At most 8.
    pub culprit_count: usize,
    /// 0.
    pub reserved: usize,
    /// How many ticks a rollback rewound in this frame, or 0.
    pub rollback_depth: u64,
}

/// A handler that is called at the end of a frame that took too long.
pub type aura_hitch_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, hitch: *const aura_hitch_t)>;

/// What the profiler keeps, and whom it tells of a hitch.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_profiler_desc_t {
    /// Set by `aura_profiler_desc_init`.
    pub struct_size: u32,
    /// The recent frames to keep, up to a million. Default 600.
    pub frames: u32,
    /// The ring's size, from 4 KiB to 1 GiB. A call takes 24 bytes and a frame 48. Default 4 MiB.
    pub ring_bytes: u64,
    /// A frame that takes longer is a hitch; 0 is never. Default 50.
    pub hitch_ms: f64,
    /// May be NULL.
    pub on_hitch: aura_hitch_fn,
    /// For `on_hitch`.
    pub user: *mut c_void,
    /// Frees `user` once the profiler has stopped. May be NULL.
    pub release: aura_release_fn,
    /// Must be 0.
    pub reserved: usize,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_profiler_desc_t {
    const NAME: &'static str = "aura_profiler_desc_t";
    const FIRST_SIZE: usize = size_through!(reserved);
}

impl Descriptor for aura_profiler_desc_t {
    fn defaults() -> Self {
        let limits = ProfilerConfig::default().limits;
        Self {
            struct_size: 0,
            frames: limits.frames,
            ring_bytes: limits.ring_bytes,
            hitch_ms: limits.hitch_ms,
            on_hitch: None,
            user: ptr::null_mut(),
            release: None,
            reserved: 0,
        }
    }
}

/// The times of frames. All is 0 if nothing has been measured.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_profile_stats_t {
    /// The size that was passed.
    pub struct_size: u32,
    /// 1 if the profiler is on.
    pub running: u32,
    /// The frames measured since the start.
    pub frames: u64,
    /// How many of them the percentiles cover.
    pub recent_frames: u64,
    /// The frames that took longer than `hitch_ms`.
    pub hitches: u64,
    /// The last frame.
    pub last_ms: f64,
    /// The mean since the start.
    pub mean_ms: f64,
    /// The median of the recent frames.
    pub p50_ms: f64,
    /// The time that 99 in 100 of the recent frames stayed within.
    pub p99_ms: f64,
    /// The longest since the start.
    pub worst_ms: f64,
    /// That frame's number.
    pub worst_frame: u64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_profile_stats_t {
    const NAME: &'static str = "aura_profile_stats_t";
    const FIRST_SIZE: usize = size_through!(worst_frame);
}

/// The calls of one system or queue, of the timers that share a name, or of all tasks. Times leave out nested work.
#[repr(C)]
pub struct aura_profile_entry_t {
    /// An `AURA_WORK_`.
    pub kind: u32,
    /// Its phase.
    pub phase: u32,
    /// The id that last ran.
    pub id: aura_id_t,
    /// How often it has run.
    pub calls: u64,
    /// The last call.
    pub last_ms: f64,
    /// The mean call.
    pub mean_ms: f64,
    /// The longest call.
    pub worst_ms: f64,
    /// Its name.
    pub name: *const c_char,
    /// 0.
    pub reserved: usize,
    /// The group that a system is in, or 0.
    pub group: aura_id_t,
}

/// The time of a group's systems together, with those of its children. Systems that have been removed do not count.
#[repr(C)]
pub struct aura_group_profile_t {
    /// The group's id.
    pub id: aura_id_t,
    /// The group that it is in, or 0.
    pub parent: aura_id_t,
    /// How many calls its systems have had.
    pub calls: u64,
    /// What those calls took together.
    pub total_ms: f64,
    /// `total_ms` divided by the number of frames that the profiler has measured.
    pub per_frame_ms: f64,
    /// Its name.
    pub name: *const c_char,
    /// 0.
    pub reserved: usize,
}

/// A visitor that is called with each group's time. If it fails, the listing stops.
pub type aura_group_profile_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, group: *const aura_group_profile_t) -> aura_status_t>;

/// A visitor that is called with each entry. If it fails, the listing stops.
pub type aura_profile_entry_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, entry: *const aura_profile_entry_t) -> aura_status_t>;

/// Shows a hitch to C for the length of `call`, with no allocation.
fn with_c_hitch(hitch: &Hitch, call: &dyn Fn(&aura_hitch_t)) {
    let names: [_; Hitch::MOST_CULPRITS] =
        array::from_fn(|place| CName::new(hitch.culprits.get(place).map_or("", |culprit| &culprit.name)));
    let culprits: [_; Hitch::MOST_CULPRITS] = array::from_fn(|place| {
        let culprit = hitch.culprits.get(place);
        aura_culprit_t {
            kind: culprit.map_or(0, |culprit| culprit.kind as u32),
            phase: culprit.map_or(0, |culprit| culprit.phase as u32),
            id: culprit.map_or(0, |culprit| culprit.id.0),
            calls: culprit.map_or(0, |culprit| culprit.calls),
            ms: culprit.map_or(0.0, |culprit| culprit.ms),
            usual_ms: culprit.map_or(0.0, |culprit| culprit.usual_ms),
            name: names[place].as_ptr(),
            reserved: 0,
        }
    });
    call(&aura_hitch_t {
        frame: hitch.frame,
        ms: hitch.ms,
        usual_ms: hitch.usual_ms,
        other_ms: hitch.other_ms,
        text: hitch.line.as_ptr().cast(),
        culprits: culprits.as_ptr(),
        culprit_count: hitch.culprits.len(),
        reserved: 0,
        rollback_depth: hitch.rollback_depth,
    });
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_profiler_desc_init(desc: *mut aura_profiler_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Starts timing systems, queues, tasks, timers and frames. What an earlier start measured is dropped.
///
/// `desc` may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_start_profiler(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_profiler_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract. The handler keeps `user` alive, and the hitch outlives the call.
    with(scheduler, |scheduler| unsafe {
        let desc = aura_profiler_desc_t::read_or_defaults(desc)?;
        check_reserved(desc.reserved == 0, aura_profiler_desc_t::NAME)?;
        let config = ProfilerConfig::default().frames(desc.frames).ring_bytes(desc.ring_bytes).hitch_ms(desc.hitch_ms);
        let on_hitch = desc.on_hitch;
        UserData::adopt(desc.user, desc.release, |user| {
            scheduler.start_profiler(config.on_hitch(move |hitch| {
                on_hitch.inspect(|on_hitch| with_c_hitch(hitch, &|hitch| on_hitch(user.pointer(), hitch)));
            }))
        })
    })
}

/// Stops timing and releases the hitch callback. What was measured stays readable. It may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_stop_profiler(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::stop_profiler)
}

/// Forgets what was measured. A profiler that runs goes on; one that has stopped gives its memory back.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_clear_profile(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::clear_profile)
}

/// Gives the times of frames. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_profile_stats(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_profile_stats_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let stats = scheduler.profile_stats()?;
        out.write(aura_profile_stats_t {
            struct_size: 0,
            running: stats.running.into(),
            frames: stats.frames,
            recent_frames: stats.recent_frames,
            hitches: stats.hitches,
            last_ms: stats.last_ms,
            mean_ms: stats.mean_ms,
            p50_ms: stats.p50_ms,
            p99_ms: stats.p99_ms,
            worst_ms: stats.worst_ms,
            worst_frame: stats.worst_frame,
        })
    })
}

/// Shows the times of all that has run but removed systems, starting with what has taken most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_profile_entries(
    scheduler: *mut aura_scheduler_t,
    visit: aura_profile_entry_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        scheduler.profile_entries()?.iter().try_for_each(|entry| {
            let name = CName::new(&entry.name);
            let entry = aura_profile_entry_t {
                kind: entry.kind as u32,
                phase: entry.phase as u32,
                id: entry.id.0,
                calls: entry.calls,
                last_ms: entry.last_ms,
                mean_ms: entry.mean_ms,
                worst_ms: entry.worst_ms,
                name: name.as_ptr(),
                reserved: 0,
                group: Id::or_zero(entry.group),
            };
            // SAFETY: the header's contract; `entry` and its name outlive the call.
            callback(|| unsafe { visit(user, &entry) }).map_err(Error::callback)
        })
    })
}

/// Calls `visit` with the total time of each group whose systems have run, starting with the one that has taken
/// most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_profile_groups(
    scheduler: *mut aura_scheduler_t,
    visit: aura_group_profile_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        let visit = required(visit, "visit")?;
        scheduler.profile_groups()?.iter().try_for_each(|group| {
            let name = CName::new(&group.name);
            let group = aura_group_profile_t {
                id: group.id.0,
                parent: Id::or_zero(group.parent),
                calls: group.calls,
                total_ms: group.total_ms,
                per_frame_ms: group.per_frame_ms,
                name: name.as_ptr(),
                reserved: 0,
            };
            // SAFETY: the header's contract; `group` and its name outlive the call.
            callback(|| unsafe { visit(user, &group) }).map_err(Error::callback)
        })
    })
}

/// Copies out the recent frames as Chrome trace JSON. With no profile it gives `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_trace(
    scheduler: *mut aura_scheduler_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        scheduler.with_profile(|profile| {
            // SAFETY: the header's contract.
            unsafe { stream_text_out(&|out| profile.write_trace(out), buffer, capacity, size) }
        })
    })
}

/// Writes the same trace to a file, which it replaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_write_trace(
    scheduler: *mut aura_scheduler_t,
    path: *const c_char,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| scheduler.write_trace(unsafe { text(path, "path") }?))
}

/// Copies out the plan as Graphviz DOT. It needs no profiler. A bad graph fails as it does in `validate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_plan_dot(
    scheduler: *mut aura_scheduler_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe { copy_text_out(&scheduler.plan_dot()?, buffer, capacity, size) })
}
