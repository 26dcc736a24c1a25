//! # Rollback state
//!
//! Register everything that your FIXED systems change, as plain memory or as callbacks that save and load it. Aura
//! rewinds its own share of the state: the tick timers, the pending commands and the simulation's switches.

use std::ffi::{c_char, c_void};
use std::sync::Arc;
use std::{ptr, slice};

use super::session::aura_rollback_t;
use crate::base::memory;
use crate::ffi::boundary::{
    Descriptor, Growable, UserData, bytes, c_text, callback, required, stream_sized_out, text, with,
};
use crate::ffi::common::{AURA_ERR_BUFFER_TOO_SMALL, aura_id_t, aura_release_fn, aura_status_t};
use crate::ffi::inspect::recording::aura_hash_fn;
use crate::ffi::schedule::frame::c_context;
use crate::ffi::schedule::systems::aura_system_fn;
use crate::schedule::check_state_size;
use crate::{Error, Id, Result, RollbackState, TimerFn, limits};

/// Writes a part of the state to `buffer`, and sets `*size` to the number of bytes. The buffer can have any alignment.
///
/// If they do not fit in `capacity`, set `*size` to what they need and return `AURA_ERR_BUFFER_TOO_SMALL`. It is then
/// called again with a larger buffer.
pub type aura_rollback_save_fn = Option<
    unsafe extern "C-unwind" fn(
        user: *mut c_void,
        buffer: *mut c_void,
        capacity: usize,
        size: *mut usize,
    ) -> aura_status_t,
>;

/// Puts a part of the state back as it was when it was saved as these bytes.
pub type aura_rollback_load_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, data: *const c_void, size: usize) -> aura_status_t>;

/// A part of the game's state. Set `memory` and `size`, or else `save` and `load`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_rollback_state_desc_t {
    /// Set by `aura_rollback_state_desc_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Required, and unique in the rollback. A desync report names the part by it.
    pub name: *const c_char,
    /// Plain memory, which Aura copies and overwrites until `release`. Its padding is hashed too, so zero it.
    pub memory: *mut c_void,
    /// The bytes at `memory`, up to 1 GiB.
    pub size: usize,
    /// Saves the part after every tick, including each rerun.
    pub save: aura_rollback_save_fn,
    /// Loads the part for each rewind, and for an import.
    pub load: aura_rollback_load_fn,
    /// Hashes the part as it is now. Set it if the part's bytes differ between runs, as they do if it holds pointers. If
    /// it is NULL, the bytes are hashed.
    pub hash: aura_hash_fn,
    /// For the callbacks.
    pub user: *mut c_void,
    /// Frees `user` when the rollback or its scheduler ends. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_rollback_state_desc_t {
    const NAME: &'static str = "aura_rollback_state_desc_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Descriptor for aura_rollback_state_desc_t {
    fn defaults() -> Self {
        let (name, memory, user) = (ptr::null(), ptr::null_mut(), ptr::null_mut());
        Self {
            struct_size: 0,
            reserved: 0,
            name,
            memory,
            size: 0,
            save: None,
            load: None,
            hash: None,
            user,
            release: None,
        }
    }
}

/// A C host's part. It is made only from a descriptor that the host has promised is valid until `release`.
struct HostState {
    desc: aura_rollback_state_desc_t,
    user: Arc<UserData>,
}

// SAFETY: the header says that callbacks run on whichever thread drives the scheduler, which also copies the memory.
unsafe impl Send for HostState {}

impl HostState {
    #[inline(never)]
    fn save_by_callback(&self, out: &mut Vec<u8>) -> Result {
        let mut size = 0;
        memory::reserve(out, 64, "a copy of the state")?;
        if self.try_save(out, &mut size)? {
            return Ok(());
        }
        check_state_size("that was to be saved", size)?;
        memory::reserve(out, size, "a copy of the state")?;
        let grew_again = || Error::callback("its save callback asked for more room twice in a row");
        self.try_save(out, &mut size)?.then_some(()).ok_or_else(grew_again)
    }

    /// False if the host asks for `size` bytes of room first.
    fn try_save(&self, out: &mut Vec<u8>, size: &mut usize) -> Result<bool> {
        let (save, capacity) = (required(self.desc.save, "save")?, out.capacity());
        // SAFETY: promised by the host. The buffer has that capacity.
        let result = callback(|| unsafe { save(self.user.pointer(), out.as_mut_ptr().cast(), capacity, size) });
        match result {
            Err(error) if error.status().0 != AURA_ERR_BUFFER_TOO_SMALL || *size <= capacity => Err(error),
            _ if *size > capacity => Ok(false),
            _ => {
                // SAFETY: the host has written that many bytes, and they fit.
                unsafe { out.set_len(*size) };
                Ok(true)
            }
        }
    }
}

impl RollbackState for HostState {
    fn save(&mut self, out: &mut Vec<u8>) -> Result {
        if let Some(size) = self.size() {
            memory::reserve(out, size, "a copy of the state")?;
            // SAFETY: promised by the host.
            out.extend_from_slice(unsafe { slice::from_raw_parts(self.desc.memory.cast(), size) });
            return Ok(());
        }
        self.save_by_callback(out)
    }

    fn load(&mut self, bytes: &[u8]) -> Result {
        if let Some(load) = self.desc.load {
            // SAFETY: promised by the host.
            return callback(|| unsafe { load(self.user.pointer(), bytes.as_ptr().cast(), bytes.len()) });
        }
        // SAFETY: promised by the host. An import has checked the size, but the minimum makes that no part of the proof.
        unsafe { ptr::copy(bytes.as_ptr(), self.desc.memory.cast(), bytes.len().min(self.desc.size)) };
        Ok(())
    }

    fn hash(&mut self) -> Option<Result<u64>> {
        let (hash, mut out) = (self.desc.hash?, 0);
        // SAFETY: promised by the host.
        Some(callback(|| unsafe { hash(self.user.pointer(), &mut out) }).map(|()| out))
    }

    fn size(&self) -> Option<usize> {
        (!self.desc.memory.is_null()).then_some(self.desc.size)
    }
}

/// What an imported timer is to run. This struct never grows.
#[repr(C)]
pub struct aura_timer_callback_t {
    /// Required.
    pub run: aura_system_fn,
    /// For `run`.
    pub user: *mut c_void,
    /// Frees `user` when the timer is over, or if the import fails after all. May be NULL.
    pub release: aura_release_fn,
}

/// Supplies the callback of the imported tick timer with this name and id, by filling `out`. Failing ends the import.
pub type aura_import_timer_fn = Option<
    unsafe extern "C-unwind" fn(
        user: *mut c_void,
        name: *const c_char,
        timer: aura_id_t,
        out: *mut aura_timer_callback_t,
    ) -> aura_status_t,
>;

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_state_desc_init(desc: *mut aura_rollback_state_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Registers a part of the game's state. Up to 255 may be added, until the first tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_add_state(
    rollback: *mut aura_rollback_t,
    desc: *const aura_rollback_state_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(rollback, |rollback| unsafe {
        let desc = aura_rollback_state_desc_t::read(desc)?;
        crate::ffi::boundary::check_reserved(desc.reserved == 0, aura_rollback_state_desc_t::NAME)?;
        let name = text(desc.name, "name")?;
        let given = (!desc.memory.is_null(), desc.size > 0, desc.save.is_some(), desc.load.is_some());
        if !matches!(given, (true, _, false, false) | (false, false, true, true)) {
            return Err(Error::invalid(format!("the state '{name}' needs either memory and size, or save and load")));
        }
        UserData::adopt(desc.user, desc.release, |user| rollback.add_state(name, HostState { desc, user }))
    })
}

/// Copies out the confirmed state, with its tick, for a late joiner or as a server's correction.
///
/// It holds the parts, the tick timers, the pending commands and the simulation's switches. It refuses a tick timer with
/// no name, and a state of over 1 GiB in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_export_state(
    rollback: *mut aura_rollback_t,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        rollback.export_with(|needed, write| unsafe { stream_sized_out(needed, write, buffer, capacity, size) })
    })
}

/// Replaces the state with an exported one, and makes its tick the next. If later ticks have run here, the next frame
/// runs them again.
///
/// `timer` is called to supply the callback of each tick timer. It may be NULL if the state has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_import_state(
    rollback: *mut aura_rollback_t,
    data: *const c_void,
    size: usize,
    timer: aura_import_timer_fn,
    user: *mut c_void,
) -> aura_status_t {
    // SAFETY: the header's contract; each timer's closure keeps its `user` alive.
    with(rollback, |rollback| unsafe {
        rollback.import_state(bytes(data, size, limits::SAVE_BYTES, "data")?, |name, Id(id)| {
            let (timer, name) = (required(timer, "timer")?, c_text(name));
            let mut out = aura_timer_callback_t { run: None, user: ptr::null_mut(), release: None };
            callback(|| timer(user, name.as_ptr(), id, &mut out))?;
            let user = UserData::new(out.user, out.release);
            let run = required(out.run, "run")?;
            Ok(Box::new(move |context: &_| callback(|| run(user.pointer(), c_context(context)))) as TimerFn)
        })
    })
}
