//! # Diagnostics
//!
//! Diagnostics are named counters, gauges and timers, each with a short history. A snapshot is a copy of them all.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::host_clock;
use crate::ffi::boundary::{Descriptor, Growable, Handle, Out, UserData, destroy, guard, publish, text, with};
use crate::ffi::common::{aura_clock_fn, aura_id_t, aura_release_fn, aura_status_t};
use crate::{Diagnostics, DiagnosticsConfig, Error, MetricId, MetricKind};

/// A running total.
pub const AURA_METRIC_COUNTER: u32 = 0;
/// The latest reading of something.
pub const AURA_METRIC_GAUGE: u32 = 1;
/// How long something took, in milliseconds.
pub const AURA_METRIC_TIMER: u32 = 2;

/// Counters, gauges and timers, each with a bounded history. Each call takes a metric's id, and has a `_named` form
/// that takes its name instead. Updating a new name creates the metric, and that name then keeps its kind.
pub struct aura_diagnostics_t {
    _private: (),
}

impl Handle for aura_diagnostics_t {
    type Object = Diagnostics;
    const NAME: &'static str = "aura_diagnostics_t";
}

/// How a set of diagnostics starts.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_diagnostics_desc_t {
    /// Set by `aura_diagnostics_desc_init`.
    pub struct_size: u32,
    /// How many of its latest values each metric keeps, at 8 bytes each. Default 120; 0 keeps none.
    pub history: u32,
    /// For the timers. Default NULL: the system's clock.
    pub clock: aura_clock_fn,
    /// For `clock`.
    pub user: *mut c_void,
    /// Frees `user` when the diagnostics are disposed.
    pub release: aura_release_fn,
}

// SAFETY: it is `repr(C)`, starts with its size, has no padding, and any bytes are a valid value.
unsafe impl Growable for aura_diagnostics_desc_t {
    const NAME: &'static str = "aura_diagnostics_desc_t";
    const FIRST_SIZE: usize = size_through!(release);
}

impl Descriptor for aura_diagnostics_desc_t {
    fn defaults() -> Self {
        let history = Diagnostics::DEFAULT_HISTORY;
        Self { struct_size: 0, history, clock: None, user: ptr::null_mut(), release: None }
    }
}

/// Fills `desc` with the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_desc_init(desc: *mut aura_diagnostics_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { aura_diagnostics_desc_t::init(desc, size) }
}

/// Creates diagnostics that belong to no engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_create(
    desc_or_null: *const aura_diagnostics_desc_t,
    out: *mut *mut aura_diagnostics_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let out = Out::required(out, "out")?;
        let desc = aura_diagnostics_desc_t::read_or_defaults(desc_or_null)?;
        let config = DiagnosticsConfig::default().history(desc.history);
        out.write(UserData::adopt(desc.user, desc.release, |data| {
            publish(Diagnostics::new(config.clock(host_clock(desc.clock, data)))?)
        })?)
    })
}

/// Releases the clock and refuses updates; the values can still be read. An engine's diagnostics refuse this call.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_dispose(diagnostics: *mut aura_diagnostics_t) -> aura_status_t {
    with(diagnostics, Diagnostics::dispose)
}

/// Disposes the diagnostics and ends the handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_destroy(diagnostics: *mut aura_diagnostics_t) -> aura_status_t {
    destroy(diagnostics)
}

/// Gives the id of the metric with this name and `AURA_METRIC_` kind. It creates the metric if it is new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_resolve(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    kind: u32,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(diagnostics, |diagnostics| {
        let kinds = [MetricKind::Counter, MetricKind::Gauge, MetricKind::Timer];
        let unknown = || Error::invalid(format!("kind is {kind}; use one of the AURA_METRIC_ constants, 0 to 2"));
        let kind = *kinds.get(kind as usize).ok_or_else(unknown)?;
        // SAFETY: the header's contract.
        let (name, out) = unsafe { (text(name, "name")?, Out::optional(out)) };
        out.write(diagnostics.resolve(name, kind)?.0)
    })
}

/// Adds a finite amount to a counter.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_add(
    diagnostics: *mut aura_diagnostics_t,
    counter: aura_id_t,
    amount: f64,
) -> aura_status_t {
    with(diagnostics, |diagnostics| diagnostics.add(MetricId(counter), amount))
}

/// As `aura_diagnostics_add`, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_add_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    amount: f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { diagnostics.add(text(name, "name")?, amount) })
}

/// Sets a gauge to any number.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_set(
    diagnostics: *mut aura_diagnostics_t,
    gauge: aura_id_t,
    value: f64,
) -> aura_status_t {
    with(diagnostics, |diagnostics| diagnostics.set(MetricId(gauge), value))
}

/// As `aura_diagnostics_set`, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_set_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    value: f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { diagnostics.set(text(name, "name")?, value) })
}

/// Starts a timer. One that is already running starts again.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_begin(diagnostics: *mut aura_diagnostics_t, timer: aura_id_t) -> aura_status_t {
    with(diagnostics, |diagnostics| diagnostics.begin(MetricId(timer)))
}

/// As `aura_diagnostics_begin`, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_begin_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { diagnostics.begin(text(name, "name")?) })
}

/// Stops a timer and records its milliseconds. `AURA_ERR_LIFECYCLE` if it was not begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_end(
    diagnostics: *mut aura_diagnostics_t,
    timer: aura_id_t,
    ms_or_null: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { Out::optional(ms_or_null).write(diagnostics.end(MetricId(timer))?) })
}

/// As `aura_diagnostics_end`, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_end_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    ms_or_null: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { Out::optional(ms_or_null).write(diagnostics.end(text(name, "name")?)?) })
}

/// Gives a timer milliseconds that were measured elsewhere, such as on the GPU.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_record(
    diagnostics: *mut aura_diagnostics_t,
    timer: aura_id_t,
    ms: f64,
) -> aura_status_t {
    with(diagnostics, |diagnostics| diagnostics.record(MetricId(timer), ms))
}

/// As `aura_diagnostics_record`, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_record_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    ms: f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { diagnostics.record(text(name, "name")?, ms) })
}

/// A counter's total, a gauge's last value or a timer's last milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_value(
    diagnostics: *mut aura_diagnostics_t,
    metric: aura_id_t,
    out: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe { Out::required(out, "out")?.write(diagnostics.value(MetricId(metric))?) })
}

/// As `aura_diagnostics_value`, by name. `AURA_ERR_NOT_FOUND` if there is no such metric.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_value_named(
    diagnostics: *mut aura_diagnostics_t,
    name: *const c_char,
    out: *mut f64,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(diagnostics, |diagnostics| unsafe {
        Out::required(out, "out")?.write(diagnostics.value(text(name, "name")?)?)
    })
}

/// Zeroes every metric and forgets its history. Names keep their kinds and ids, and running timers continue.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_reset(diagnostics: *mut aura_diagnostics_t) -> aura_status_t {
    with(diagnostics, Diagnostics::reset)
}
