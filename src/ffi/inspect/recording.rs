//! # Recording and playback
//!
//! A recording keeps the commands of each tick, and optionally a hash of the game's state. Playing it back runs the
//! same ticks again, and reports the first one whose hash differs.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use crate::base::limits::check_name;
use crate::base::memory;
use crate::ffi::boundary::{
    Descriptor, Growable, SizedOut, UserData, bytes, callback, check_flags, check_reserved, optional_text, path, with,
};
use crate::ffi::common::{AURA_OK, aura_release_fn, aura_status_t};
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::replay::METADATA_BYTES;
use crate::{Error, RecordingConfig, Result, Scheduler};

/// The state of a recording or a playback: none has been started.
pub const AURA_REPLAY_NONE: u32 = 0;
/// It is going on.
pub const AURA_REPLAY_ACTIVE: u32 = 1;
/// The playback has played its last tick.
pub const AURA_REPLAY_FINISHED: u32 = 2;
/// The host stopped it, or disposed the scheduler.
pub const AURA_REPLAY_STOPPED: u32 = 3;
/// It could not be written or read.
pub const AURA_REPLAY_FAILED: u32 = 4;

/// Also hashes before each tick and after each of its systems, so that a playback can name the one that differs.
pub const AURA_RECORDING_HASH_SYSTEMS: u32 = 1;

/// Writes a hash of the simulation's state to `out`. A failure goes to `on_error`, and that tick has no hash.
pub type aura_hash_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, out: *mut u64) -> aura_status_t>;
/// Stores the next whole records of a recording. Failing ends the recording.
pub type aura_recording_write_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, data: *const c_void, size: usize) -> aura_status_t>;

/// Where a recording goes, and what it holds besides the commands. Set either `path` or `write`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_recording_desc_t {
    /// Set by `aura_recording_desc_init`.
    pub struct_size: u32,
    /// 0 or `AURA_RECORDING_HASH_SYSTEMS`.
    pub flags: u32,
    /// How many ticks are collected before each write. A crash loses those not yet written. Default 1; 0 is the same.
    pub flush_ticks: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The simulation's random seed. Aura only stores it.
    pub seed: u64,
    /// The file, which is replaced.
    pub path: *const c_char,
    /// The host's name for this build, of up to 255 bytes. May be NULL.
    pub build: *const c_char,
    /// Up to 16 MiB of the host's own, such as the level or the state to start from.
    pub metadata: *const c_void,
    /// In bytes.
    pub metadata_size: usize,
    /// Stores the recording somewhere other than a file.
    pub write: aura_recording_write_fn,
    /// Is called at the end of each tick. May be NULL. A rollback hashes its own parts instead, and does not call it.
    pub hash: aura_hash_fn,
    /// For `write` and `hash`.
    pub user: *mut c_void,
    /// Frees `user` once the recording has ended. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_recording_desc_t {
    const NAME: &'static str = "aura_recording_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_recording_desc_t {
    fn defaults() -> Self {
        Self {
            struct_size: 0,
            flags: 0,
            flush_ticks: 1,
            reserved: 0,
            seed: 0,
            path: ptr::null(),
            build: ptr::null(),
            metadata: ptr::null(),
            metadata_size: 0,
            write: None,
            hash: None,
            user: ptr::null_mut(),
            release: None,
        }
    }
}

impl aura_recording_desc_t {
    /// The pointers must be valid, and the callbacks must take `user`.
    unsafe fn config(&self, user: Arc<UserData>) -> Result<RecordingConfig> {
        check_reserved(self.reserved == 0, Self::NAME)?;
        check_flags(self.flags, AURA_RECORDING_HASH_SYSTEMS, "flags")?;
        let for_sink = user.clone();
        // SAFETY: promised by the caller. Each closure keeps `user` alive, and the data outlives the call.
        unsafe {
            let file = (!self.path.is_null()).then(|| path(self.path, "path")).transpose()?;
            let mut config = match (file, self.write) {
                (Some(file), None) => RecordingConfig::file(file),
                (None, Some(write)) => RecordingConfig::sink(move |data| {
                    callback(|| write(for_sink.pointer(), data.as_ptr().cast(), data.len()))
                }),
                _ => return Err(Error::invalid("a recording needs exactly one of path and write; set one alone")),
            };
            if let Some(hash) = hasher(self.hash, &user) {
                config = config.hash(hash);
            }
            config.keeper = Some(user);
            let build = optional_text(self.build, "build")?.unwrap_or_default();
            if !build.is_empty() {
                check_name("build", build)?;
            }
            let metadata = bytes(self.metadata, self.metadata_size, METADATA_BYTES, "metadata")?;
            let config =
                config.build(build).seed(self.seed).metadata(memory::copy(metadata, "the recording's metadata")?);
            Ok(config.hash_systems(self.flags & AURA_RECORDING_HASH_SYSTEMS != 0).flush_ticks(self.flush_ticks))
        }
    }
}

/// `hash` must take this `user`.
pub(super) unsafe fn hasher(
    hash: aura_hash_fn,
    user: &Arc<UserData>,
) -> Option<impl Fn() -> Result<u64> + Send + Sync + use<>> {
    let (hash, user) = (hash?, user.clone());
    Some(move || {
        let mut value = 0;
        // SAFETY: promised by the caller; the closure keeps `user` alive.
        callback(|| unsafe { hash(user.pointer(), &mut value) }).map(|()| value)
    })
}

pub(super) fn status_of(error: Option<&Error>) -> aura_status_t {
    error.map_or(AURA_OK, |error| error.status().0)
}

/// Where a scheduler's latest recording stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_recording_status_t {
    /// The size that was passed.
    pub struct_size: u32,
    /// An `AURA_REPLAY_`, but never FINISHED.
    pub state: u32,
    /// Why it failed, or `AURA_OK`.
    pub error: aura_status_t,
    /// 0.
    pub reserved: u32,
    /// The ticks recorded.
    pub ticks: u64,
    /// The bytes written.
    pub bytes: u64,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_recording_status_t {
    const NAME: &'static str = "aura_recording_status_t";
    const FIRST_SIZE: usize = size_through!(bytes);
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_recording_desc_init(desc: *mut aura_recording_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Records from the next tick on. It writes the recording's header now, and fails if that write fails.
///
/// A later write that fails ends the recording and goes to `on_error`, and the frame goes on. During a recording or a
/// playback it gives `AURA_ERR_LIFECYCLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_start_recording(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_recording_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe {
        let desc = aura_recording_desc_t::read(desc)?;
        UserData::adopt(desc.user, desc.release, |user| scheduler.start_recording(desc.config(user)?))
    })
}

/// Writes the ticks that have been collected since the last write. With no recording it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_flush_recording(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::flush_recording)
}

/// Ends the recording. Called from inside a tick, it ends after that tick. If the recording has failed, this returns
/// that error.
///
/// It may be repeated. Disposing the scheduler ends a recording too.
#[unsafe(no_mangle)]
pub extern "C" fn aura_scheduler_stop_recording(scheduler: *mut aura_scheduler_t) -> aura_status_t {
    with(scheduler, Scheduler::stop_recording)
}

/// Gives where the latest recording stands. `size` is `sizeof *out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_scheduler_recording_status(
    scheduler: *mut aura_scheduler_t,
    out: *mut aura_recording_status_t,
    size: usize,
) -> aura_status_t {
    with(scheduler, |scheduler| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let status = scheduler.recording_status()?;
        out.write(aura_recording_status_t {
            struct_size: 0,
            state: status.state as u32,
            error: status_of(status.error.as_ref()),
            reserved: 0,
            ticks: status.ticks,
            bytes: status.bytes,
        })
    })
}
