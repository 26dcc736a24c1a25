use std::ops::{BitOr, BitOrAssign};

use crate::base::Phase;

/// What a system is told about the frame. Times are in seconds.
// C reads it in place, as `aura_frame_context_t`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FrameContext {
    /// The time that this call covers: `fixed_dt` in FIXED, scaled time in UPDATE and SCENE, `real_dt` elsewhere.
    pub dt: f64,
    /// The frame's time after the clamp and the snap. It is never scaled, and is not 0 in a pause.
    pub real_dt: f64,
    /// The length of one fixed step.
    pub fixed_dt: f64,
    /// A moving average of `real_dt`, for display.
    pub smoothed_dt: f64,
    /// How far time has got from the last step to the next, in [0, 1). Interpolate with it.
    pub alpha: f64,
    /// What simulated time is multiplied by.
    pub time_scale: f64,
    /// The sum of UPDATE's `dt`.
    pub sim_time: f64,
    /// The sum of `real_dt`.
    pub real_time: f64,
    /// The frame's number. The first frame is 1.
    pub frame: u64,
    /// In FIXED, the index of the running tick. In other phases, the number of ticks that have run.
    pub tick: u64,
    /// The running phase.
    pub phase: Phase,
    /// In FIXED, which of this frame's steps is running, from 0. In other phases it is 0.
    pub substep: u32,
    /// How many steps this frame runs. It is 0 in the phases before FIXED.
    pub fixed_steps: u32,
    /// Whether FIXED and UPDATE are paused.
    pub paused: bool,
    /// Whether `advance` runs this frame.
    pub scripted: bool,
    /// False under [`FrameFlags::NO_SIMULATE`].
    pub simulated: bool,
    pub(crate) reserved: u8,
    /// The scheduler's C handle, and a spare.
    pub(crate) handles: [usize; 2],
    /// The worker that runs this system. It is 0 on the driving thread.
    pub worker: u32,
    /// Whether this tick has run before, and a rollback is running it again.
    pub resimulating: bool,
    pub(crate) padding: [u8; 3],
}

/// How one frame runs. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FrameFlags(pub(crate) u32);

impl FrameFlags {
    /// An ordinary frame.
    pub const NONE: Self = Self(0);
    /// Runs the frame's time exactly as given, with no clamp, snap, smoothing or cap on steps.
    pub const EXACT: Self = Self(1);
    /// Skips RENDER and PRESENT.
    pub const NO_RENDER: Self = Self(2);
    /// Skips INPUT, FIXED and UPDATE.
    pub const NO_SIMULATE: Self = Self(4);
    /// Leaves the accumulator alone: the host calls `tick` and supplies alpha.
    pub const HOST_TICKS: Self = Self(8);

    /// Whether all of `other` is set.
    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for FrameFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for FrameFlags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
