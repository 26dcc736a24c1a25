//! # Recording and playback
//!
//! Playing a recording through a scheduler.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::recording::{aura_hash_fn, hasher, status_of};
use super::replay::aura_replay_t;
use crate::ffi::boundary::{
    Descriptor, Growable, SizedOut, UserData, c_text, check_flags, check_reserved, required, using, with,
};
use crate::ffi::common::{aura_release_fn, aura_status_t};
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::{Divergence, PlaybackConfig, PlaybackStatus, Result, Scheduler};

/// After the last tick, goes on with live input. Without it the scheduler pauses there.
pub const AURA_PLAYBACK_KEEP_RUNNING: u32 = 1;

/// The first place at which a playback differed. It and its strings are valid during the call that shows it.
#[repr(C)]
pub struct aura_divergence_t {
    /// The tick.
    pub tick: u64,
    /// The first system that differs. It is empty, and never NULL, unless each system was hashed and one is to blame.
    pub system: *const c_char,
    /// One line for a log.
    pub text: *const c_char,
}

/// Where a scheduler's latest playback stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_playback_status_t {
    /// The size that was passed or, in a callback, the library's.
    pub struct_size: u32,
    /// An `AURA_REPLAY_`.
    pub state: u32,
    /// Why it failed, or `AURA_OK`.
    pub error: aura_status_t,
    /// 1 if a tick has differed from the recording.
    pub diverged: u32,
    /// The first tick that differed.
    pub diverged_tick: u64,
    /// The ticks played.
    pub ticks: u64,
    /// The ticks in the recording.
    pub total_ticks: u64,
    /// How many ticks had their hash compared. The comparing stops at the first tick that differs.
    pub checked_ticks: u64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_playback_status_t {
    const NAME: &'static str = "aura_playback_status_t";
    const FIRST_SIZE: usize = size_through!(checked_ticks);
}

/// A handler or visitor that is called with a divergence.
pub type aura_divergence_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, divergence: *const aura_divergence_t)>;
/// A handler that is called when a playback ends.
pub type aura_playback_end_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, status: *const aura_playback_status_t)>;

/// How a playback is checked, and whom it tells. Any callback may be NULL.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_playback_desc_t {
    /// Set by `aura_playback_desc_init`.
    pub struct_size: u32,
    /// 0 or `AURA_PLAYBACK_KEEP_RUNNING`.
    pub flags: u32,
    /// Called wherever the recording has a hash to compare with.
    pub hash: aura_hash_fn,
    /// Called at the end of the first tick that differs. The playback goes on.
    pub on_divergence: aura_divergence_fn,
    /// Called when the playback finishes or fails, but not when it is stopped.
    pub on_end: aura_playback_end_fn,
    /// For the callbacks.
    pub user: *mut c_void,
    /// Frees `user` once the playback has ended.
    pub release: aura_release_fn,
    /// Must be 0.
    pub reserved: usize,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_playback_desc_t {
    const NAME: &'static str = "aura_playback_desc_t";
    const FIRST_SIZE: usize = size_through!(reserved);
}

impl Descriptor for aura_playback_desc_t {
    fn defaults() -> Self {
        let user = ptr::null_mut();
        Self {
            struct_size: 0,
            flags: 0,
            hash: None,
            on_divergence: None,
            on_end: None,
            user,
            release: None,
            reserved: 0,
        }
    }
}

impl aura_playback_desc_t {
    /// The callbacks must take `user`.
    unsafe fn config(&self, user: Arc<UserData>) -> Result<PlaybackConfig> {
        check_reserved(self.reserved == 0, Self::NAME)?;
        check_flags(self.flags, AURA_PLAYBACK_KEEP_RUNNING, "flags")?;
        let mut config = PlaybackConfig::default().keep_running(self.flags & AURA_PLAYBACK_KEEP_RUNNING != 0);
        let (on_divergence, on_end, for_end) = (self.on_divergence, self.on_end, user.clone());
        // SAFETY: promised by the caller. Each closure keeps `user` alive, and what it shows outlives the call.
        unsafe {
            if let Some(hash) = hasher(self.hash, &user) {
                config = config.hash(hash);
            }
            let config = config.on_divergence(move |divergence| show(divergence, on_divergence, user.pointer()));
            Ok(config.on_end(move |status| _ = on_end.map(|on_end| on_end(for_end.pointer(), &c_status(status)))))
        }
    }
}

/// `visit` must take this `user`.
unsafe fn show(divergence: &Divergence, visit: aura_divergence_fn, user: *mut c_void) {
    let Some(visit) = visit else { return };
    let (system, text) = (c_text(divergence.system.as_deref().unwrap_or_default()), c_text(&divergence.text));
    // SAFETY: promised by the caller; the strings outlive the call.
    unsafe { visit(user, &aura_divergence_t { tick: divergence.tick, system: system.as_ptr(), text: text.as_ptr() }) };
}

fn c_status(status: &PlaybackStatus) -> aura_playback_status_t {
    aura_playback_status_t {
        struct_size: size_of::<aura_playback_status_t>() as u32,
        state: status.state as u32,
        error: status_of(status.error.as_ref()),
        diverged: status.divergence.is_some().into(),
        diverged_tick: status.divergence.as_ref().map_or(0, |divergence| divergence.tick),
        ticks: status.ticks,
        total_ticks: status.total_ticks,
        checked_ticks: status.checked_ticks,
    }
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_playback_desc_init(desc: *mut aura_playback_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Starts playing a recording. Each tick gets its recorded commands, and live input is ignored. `desc` may be NULL.
///
/// It drops the pending commands, takes on the recording's tick and step, resets the clock and ends a pause. The host
/// puts its own state back as it was when the recording began. `replay` may be destroyed at once. During a recording or
/// a playback it gives `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_start_playback(
    scheduler: *mut aura_scheduler_t,
    replay: *mut aura_replay_t,
    desc: *const aura_playback_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe {
        let replay = using(replay, |replay| replay.read(|replay| Ok(replay.clone())))?;
        let desc = aura_playback_desc_t::read_or_defaults(desc)?;
        UserData::adopt(desc.user, desc.release, |user| scheduler.start_playback(&replay, desc.config(user)?))
    })
}

/// Runs the playback's ticks as fast as it can, with no frames, even in a pause. A callback of this scheduler cannot
/// call it.
///
/// It returns after `max_ticks` (0 is no limit), at the end, or at the first tick that differs, which is no error:
/// `aura_scheduler_playback_status` tells which.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_run_playback(scheduler: *mut aura_scheduler_t, max_ticks: u64) -> aura_status_t {
    with(scheduler, |scheduler| scheduler.run_playback(max_ticks).map(drop))
}

/// Ends the playback at once, goes back to the host's own step, and takes live input again. It may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_stop_playback(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::stop_playback)
}

/// Gives where the latest playback stands. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_playback_status(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_playback_status_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        unsafe { SizedOut::new(out, size) }?.write(c_status(&scheduler.playback_status()?))
    })
}

/// Shows the latest playback's divergence. If it has none, `visit` is not called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_playback_divergence(
    scheduler: *mut aura_scheduler_t,
    visit: aura_divergence_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        required(visit, "visit")?;
        // SAFETY: the header's contract.
        scheduler.playback_status()?.divergence.inspect(|divergence| unsafe { show(divergence, visit, user) });
        Ok(())
    })
}
