//! Clocks, and the arithmetic that turns frame times into fixed steps.

mod accumulator;
mod clock;
mod follower;
mod frame_cap;
mod host_callbacks;
mod intake;
mod pacer;
mod smoothing;
mod span;

pub use accumulator::{Accumulator, Steps};
pub(crate) use accumulator::{check_exact, clamp_alpha, usable_seconds};
pub(crate) use clock::{Clock, milliseconds, nanoseconds};
pub use follower::FollowStatus;
pub(crate) use follower::Follower;
pub(crate) use frame_cap::FrameCap;
pub(crate) use host_callbacks::HostCallbacks;
pub(crate) use intake::Intake;
pub use intake::Smoothing;
pub(crate) use pacer::{Pacer, SystemSleeper};
pub(crate) use span::Span;
