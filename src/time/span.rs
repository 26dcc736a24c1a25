use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use crate::base::float::{self, guarded};

const PER_SECOND: f64 = 1e18;
/// A longer time counts as this many seconds.
const LONGEST: f64 = 1e12;

/// A signed length of time in attoseconds. Sums are exact, and a step of 1/60 s is off by nanoseconds in a month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span(pub(crate) i128);

impl Span {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const LONGEST: Self = Self((LONGEST * PER_SECOND) as i128);
    /// A step, or a timer, that is due within this much runs now. It absorbs the rounding of frame times.
    pub(crate) const TOLERANCE: Self = Self(1_000_000_000_000);

    /// `seconds` must not be NaN.
    #[inline(always)]
    pub(crate) fn from_seconds(seconds: f64) -> Self {
        // A conversion to 128 bits is a library call, and any ordinary frame fits in 64.
        if seconds.abs() < 9.0 {
            Self(i128::from((guarded(seconds) * PER_SECOND) as i64))
        } else {
            Self::from_long(seconds)
        }
    }

    #[inline(always)]
    pub(crate) fn seconds(self) -> f64 {
        // Split so that both halves convert as signed numbers, and the high one is 0 for anything under 9 seconds.
        let low = self.0 as i64;
        let high = (self.0.wrapping_sub(low.into()) >> 64) as i64;
        (high as f64 * (1u128 << 64) as f64 + low as f64) / PER_SECOND
    }

    /// How many whole `step`s fit; 0 if `self` is negative.
    #[inline(always)]
    pub(crate) fn whole(self, step: Self) -> u64 {
        if self < step {
            0
        } else if self < step + step {
            1
        } else {
            self.quotient(step)
        }
    }

    #[inline(never)]
    fn quotient(self, step: Self) -> u64 {
        u64::try_from(self.0 / step.0).unwrap_or(u64::MAX)
    }

    #[inline(always)]
    pub(crate) fn scaled(self, scale: f64) -> Self {
        if scale == 1.0 { self } else { Self::from_seconds(self.seconds() * scale) }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[cold]
    fn from_long(seconds: f64) -> Self {
        Self((float::clamp(seconds, -LONGEST, LONGEST) * PER_SECOND) as i128)
    }
}

// A total can wrap only after a hundred million frames of 30,000 years each, and that must not panic.
impl Add for Span {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Span {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Mul<u64> for Span {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u64) -> Self {
        Self(self.0.wrapping_mul(i128::from(count)))
    }
}

impl AddAssign for Span {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Span {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
