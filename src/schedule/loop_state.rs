//! What `run` and `pump` keep from one frame to the next.

use std::cell::{Cell, RefCell};

use super::context::FrameFlags;
use crate::base::float::{self, Shown};
use crate::base::{Error, Result, lend};
use crate::time::FrameCap;

pub(super) type FrameHook = Box<dyn FnMut(f64) -> Result<FrameFlags> + Send>;

#[derive(Default)]
pub(crate) struct LoopState {
    /// Whether `run` goes on.
    pub(super) running: Cell<bool>,
    target_fps: Cell<f64>,
    pub(super) cap: RefCell<FrameCap>,
    /// The inner value is `None` while the hook runs.
    hook: RefCell<Option<Option<FrameHook>>>,
}

impl LoopState {
    pub(crate) fn target_fps(&self) -> f64 {
        self.target_fps.get()
    }

    pub(crate) fn set_target_fps(&self, fps: f64) -> Result {
        if !(float::within(fps, 0.0, 0.0) || float::within(fps, 0.001, f64::INFINITY)) {
            let fps = Shown(fps);
            return Err(Error::invalid(format!("target_fps is {fps}; it must be 0, at least 0.001, or infinity")));
        }
        self.target_fps.set(fps);
        Ok(())
    }

    /// The seconds from one frame to the next, if a rate is set.
    pub(super) fn period(&self) -> Option<f64> {
        Some(self.target_fps()).filter(|&fps| fps != 0.0).map(|fps| 1.0 / float::guarded(fps))
    }

    /// Makes the loop's next frame take no time and reset the clock.
    pub(crate) fn restart(&self) {
        self.cap.take();
    }

    pub(super) fn set_hook(&self, hook: Option<FrameHook>) {
        drop(self.hook.replace(hook.map(Some)));
    }

    pub(super) fn call_hook(&self, seconds: f64) -> Result<FrameFlags> {
        lend(&self.hook, Option::as_mut, |hook| hook(seconds)).map_or(Ok(FrameFlags::NONE), |(flags, _)| flags)
    }
}
