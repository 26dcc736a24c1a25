//! Floating-point operations that never raise divide-by-zero, invalid or overflow. Engines turn those exceptions into
//! crashes in their debug builds.
//!
//! Ordinary code raises them in ways that are easy to miss:
//!
//! - Any comparison with a signalling NaN raises invalid, and so does `is_nan`. `min`, `max`, `clamp` and formatting
//!   can raise it for any NaN.
//! - `x as i64` saturates, but the instruction behind it first raises invalid if `x` is NaN or out of range.
//! - The optimiser assumes that these operations have no side effects. It may compute `if b != 0.0 { a / b }` before
//!   it tests `b`, and it may do the same with a conversion or a product. A debug build does not show this.
//!
//! So follow this pattern:
//!
//! 1. Check a number from the host or a file with [`check_range`](super::limits::check_range), [`within`] or
//!    [`clamp`] before anything else touches it. They look only at its bits. Print an unchecked number with [`Shown`].
//! 2. Choose ranges in which the arithmetic that follows cannot overflow.
//! 3. If an operation is safe only because of a test before it, pass its operand through [`guarded`] after the test:
//!    `if count > 0 { total / guarded(count as f64) }`. `check_range` and `clamp` return a guarded number.
//! 4. Convert with [`to_u64`] or [`to_i64`] unless the number is in range on every path.
//!
//! `tests/float_traps/` calls the optimised library with the traps on. Add each export that takes a float there.

use std::fmt;
use std::hint::black_box;

const SIGN: u64 = 1 << 63;
const INFINITY: u64 = f64::INFINITY.to_bits();

/// Returns `value`, and keeps the optimiser from moving an operation on the result ahead of the test that guards it.
#[inline(always)]
pub(crate) fn guarded(value: f64) -> f64 {
    black_box(value)
}

/// The bits are hidden from the optimiser, which would turn a test of them back into a floating-point comparison.
#[inline(always)]
fn bits(value: f64) -> u64 {
    black_box(value.to_bits())
}

/// An integer that sorts as the number does. Both zeros give 0, and a NaN lies beyond the infinity of its sign.
#[inline(always)]
fn rank(bits: u64) -> i64 {
    let magnitude = (bits & !SIGN) as i64;
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}

#[inline(always)]
pub(crate) fn is_nan(value: f64) -> bool {
    bits(value) & !SIGN > INFINITY
}

#[inline(always)]
pub(crate) fn is_finite(value: f64) -> bool {
    bits(value) & !SIGN < INFINITY
}

/// Whether `value` is in `least..=most`. A NaN never is. Use `within(value, 0.0, 0.0)` to test for zero.
#[inline(always)]
pub(crate) fn within(value: f64, least: f64, most: f64) -> bool {
    (rank(least.to_bits())..=rank(most.to_bits())).contains(&rank(bits(value)))
}

/// The nearest number in `least..=most`. A NaN gives `least`.
#[inline(always)]
pub(crate) fn clamp(value: f64, least: f64, most: f64) -> f64 {
    let bits = bits(value);
    guarded(if bits & !SIGN > INFINITY || rank(bits) < rank(least.to_bits()) {
        least
    } else if rank(bits) > rank(most.to_bits()) {
        most
    } else {
        value
    })
}

/// The same result as `a + b`, for any two numbers.
#[inline]
pub(crate) fn add(a: f64, b: f64) -> f64 {
    const HALF: f64 = f64::MAX / 2.0;
    if within(a, -HALF, HALF) && within(b, -HALF, HALF) {
        return guarded(a) + b;
    }
    if is_nan(a) || is_nan(b) || (!is_finite(a) && bits(a) == bits(b) ^ SIGN) {
        return f64::NAN;
    }
    // Halving is exact for the larger number, and the halves cannot overflow.
    let half = guarded(a) / 2.0 + guarded(b) / 2.0;
    if within(half, -HALF, HALF) { guarded(half) * 2.0 } else { f64::INFINITY.copysign(half) }
}

/// The same result as `value as u64`.
#[inline(always)]
pub(crate) fn to_u64(value: f64) -> u64 {
    let bits = bits(value);
    if bits & SIGN == 0 { whole_part(bits) } else { 0 }
}

/// The same result as `value as i64`.
#[inline(always)]
pub(crate) fn to_i64(value: f64) -> i64 {
    let bits = bits(value);
    let whole = whole_part(bits & !SIGN);
    if bits & SIGN == 0 { 0i64.saturating_add_unsigned(whole) } else { 0i64.saturating_sub_unsigned(whole) }
}

/// Rounds a number with no sign bit towards zero, in integer arithmetic. It saturates, and a NaN gives 0.
#[inline(always)]
fn whole_part(bits: u64) -> u64 {
    match (bits >> 52) as i32 - 1023 {
        exponent @ 0..64 => ((bits << 11) | SIGN) >> (63 - exponent),
        64.. if bits <= INFINITY => u64::MAX,
        _ => 0,
    }
}

/// Prints any number as `{:?}` does, for a message about one that has not been checked.
pub(crate) struct Shown(pub(crate) f64);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_nan(self.0) { f.pad("NaN") } else { fmt::Debug::fmt(&guarded(self.0), f) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operation_agrees_with_the_plain_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [0.0, 5e-324, 0.5, 1.0, 2.5, 2f64.powi(63), 2f64.powi(64), f64::MAX, f64::INFINITY, f64::NAN];
        let near_edges = edges.iter().flat_map(|edge| [-1, 0, 1].map(|step| edge.to_bits().wrapping_add_signed(step)));
        let numbers = near_edges.chain((0..20_000).map(|_| random.u64(..))).map(f64::from_bits);
        for value in numbers.flat_map(|value| [value, -value]) {
            assert_eq!((is_nan(value), is_finite(value)), (value.is_nan(), value.is_finite()), "{value:?}");
            assert_eq!((to_u64(value), to_i64(value)), (value as u64, value as i64), "{value:?}");
            assert_eq!(Shown(value).to_string(), format!("{value:?}"));
            for other in edges {
                let (sum, plain) = (add(value, other), value + other);
                assert!(sum == plain || (sum.is_nan() && plain.is_nan()), "{value:?} + {other:?}");
            }
            for (least, most) in [(0.0, 0.0), (0.0, 1.0), (-2.5, 0.5), (f64::NEG_INFINITY, f64::INFINITY)] {
                assert_eq!(within(value, least, most), (least..=most).contains(&value), "{value:?}");
                assert_eq!(clamp(value, least, most), if value.is_nan() { least } else { value.clamp(least, most) });
            }
        }
    }
}
