//! # Engines
//!
//! Plugins.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::parts::aura_engine_t;
use crate::ffi::boundary::{Descriptor, Growable, UserData, callback, check_reserved, text, with};
use crate::ffi::common::{aura_release_fn, aura_status_t};
use crate::{Engine, Plugin, Result};

/// The type of a plugin's `init` and `dispose` callbacks.
pub type aura_plugin_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, engine: *mut aura_engine_t) -> aura_status_t>;

/// A part of a game that sets itself up when the engine is initialized, and cleans up when it is disposed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_plugin_desc_t {
    /// Set by `aura_plugin_desc_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The plugin's name. It is required, and must be unique in the engine.
    pub name: *const c_char,
    /// Sets the plugin up. Plugins are initialized once, in the order they were added. May be NULL.
    pub init: aura_plugin_fn,
    /// Cleans up, and can still use the engine. Plugins are disposed once, in reverse order, and only if their `init`
    /// succeeded. May be NULL.
    pub dispose: aura_plugin_fn,
    /// Passed to `init`, `dispose` and `release`.
    pub user: *mut c_void,
    /// Frees `user`, and may be NULL. It normally runs at the end of `aura_engine_dispose`, after the engine's scopes
    /// and listeners are gone. If any plugin's `init` fails, it runs before the call that was initializing returns.
    /// Scopes and listeners still exist then, and must no longer use `user`.
    pub release: aura_release_fn,
}

// SAFETY: it is `repr(C)`, starts with its size, has no padding, and any bytes are a valid value.
unsafe impl Growable for aura_plugin_desc_t {
    const NAME: &'static str = "aura_plugin_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_plugin_desc_t {
    fn defaults() -> Self {
        let (name, user) = (ptr::null(), ptr::null_mut());
        Self { struct_size: 0, reserved: 0, name, init: None, dispose: None, user, release: None }
    }
}

struct HostPlugin {
    init: aura_plugin_fn,
    dispose: aura_plugin_fn,
    engine: usize,
    data: Arc<UserData>,
}

impl HostPlugin {
    fn call(&self, function: aura_plugin_fn) -> Result {
        let engine = ptr::without_provenance_mut(self.engine);
        // SAFETY: the header's contract; `data` keeps `user` alive.
        function.map_or(Ok(()), |function| callback(|| unsafe { function(self.data.pointer(), engine) }))
    }
}

impl Plugin for HostPlugin {
    fn init(&mut self, _: &Engine) -> Result {
        self.call(self.init)
    }

    fn dispose(&mut self, _: &Engine) -> Result {
        self.call(self.dispose)
    }
}

/// Fills `desc` with the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_plugin_desc_init(desc: *mut aura_plugin_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { aura_plugin_desc_t::init(desc, size) }
}

/// Adds a plugin. The engine must still be in the state `AURA_STATE_CREATED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_engine_add_plugin(
    engine: *mut aura_engine_t,
    desc: *const aura_plugin_desc_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(engine, |view| unsafe {
        let desc = aura_plugin_desc_t::read(desc)?;
        check_reserved(desc.reserved == 0, aura_plugin_desc_t::NAME)?;
        let name = text(desc.name, "a plugin's name")?;
        UserData::adopt(desc.user, desc.release, |data| {
            view.add_plugin(name, HostPlugin { init: desc.init, dispose: desc.dispose, engine: engine.addr(), data })
        })
    })
}
