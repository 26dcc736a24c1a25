//! # Diagnostics
//!
//! `aura_diagnostics_snapshot_t`.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use super::diagnostics::aura_diagnostics_t;
use crate::base::Managed;
use crate::ffi::boundary::{Handle, Plain, c_text, callback, create, destroy, required, stream_text_out, using, with};
use crate::ffi::common::aura_status_t;
use crate::{DiagnosticsSnapshot, Error, Result};

/// A copy of every metric. It never changes, and outlives the diagnostics that it came from.
pub struct aura_diagnostics_snapshot_t {
    _private: (),
}

impl Handle for aura_diagnostics_snapshot_t {
    type Object = Plain<Arc<DiagnosticsSnapshot>>;
    const NAME: &'static str = "aura_diagnostics_snapshot_t";
}

/// One metric of a snapshot.
#[repr(C)]
pub struct aura_metric_t {
    /// An `AURA_METRIC_` constant.
    pub kind: u32,
    /// How many values `history` has.
    pub history_count: u32,
    /// How often it has been updated.
    pub updates: u64,
    /// A counter's total, a gauge's last value or a timer's last milliseconds. 0 before the first update.
    pub value: f64,
    /// The least in the history; `value` if that is empty.
    pub least: f64,
    /// The greatest in the history; `value` if that is empty.
    pub greatest: f64,
    /// The mean of the history; `value` if that is empty.
    pub mean: f64,
    /// Its name.
    pub name: *const c_char,
    /// The value after each of the latest updates, oldest first.
    pub history: *const f64,
}

/// A visitor that is called with each metric. If it fails, the listing stops.
pub type aura_metric_fn =
    Option<unsafe extern "C-unwind" fn(user: *mut c_void, metric: *const aura_metric_t) -> aura_status_t>;

fn contents(snapshot: &Plain<Arc<DiagnosticsSnapshot>>) -> Result<Arc<DiagnosticsSnapshot>> {
    snapshot.read(|contents| Ok(contents.clone()))
}

/// Copies every metric. The caller destroys the snapshot. Any thread: an update that arrives meanwhile waits for the
/// copy to finish, and is never `AURA_ERR_BUSY` because of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_snapshot_create(
    diagnostics: *mut aura_diagnostics_t,
    out: *mut *mut aura_diagnostics_snapshot_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Plain::own(Arc::new(using(diagnostics, |diagnostics| diagnostics.snapshot())?)))) }
}

/// Ends the handle. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_diagnostics_snapshot_destroy(snapshot: *mut aura_diagnostics_snapshot_t) -> aura_status_t {
    destroy(snapshot)
}

/// Shows each metric to `visit`, in the order they were first named. `AURA_ERR_CALLBACK` if `visit` fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_snapshot_visit(
    snapshot: *mut aura_diagnostics_snapshot_t,
    visit: aura_metric_fn,
    user: *mut c_void,
) -> aura_status_t {
    with(snapshot, |snapshot| {
        let visit = required(visit, "visit")?;
        for metric in contents(snapshot)?.metrics().iter().take_while(|_| !snapshot.life().is_closing()) {
            let name = c_text(&metric.name);
            let shown = aura_metric_t {
                kind: metric.kind as u32,
                history_count: metric.history.len() as u32,
                updates: metric.updates,
                value: metric.value,
                least: metric.min(),
                greatest: metric.max(),
                mean: metric.mean(),
                name: name.as_ptr(),
                history: metric.history.as_ptr(),
            };
            // SAFETY: the header's contract, and what `shown` points to outlives the call.
            callback(|| unsafe { visit(user, &shown) })
                .map_err(|error| Error::callback(format!("the visitor failed at metric '{}': {error}", metric.name)))?;
        }
        Ok(())
    })
}

/// Writes a JSON object with a member for each metric. NaN and the infinities become null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_diagnostics_snapshot_json(
    snapshot: *mut aura_diagnostics_snapshot_t,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    with(snapshot, |snapshot| {
        let contents = contents(snapshot)?;
        // SAFETY: the header's contract.
        unsafe { stream_text_out(&|out| contents.write_json(out), buffer, capacity, size) }
    })
}
