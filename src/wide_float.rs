//! Non-negative numbers with the precision of an `f64` and a range that no board can leave.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul};

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// What one unit of [`WideFloat::scale`] is worth. Large units make rescaling rare.
const UNIT: f64 = power_of_two(512);
const SMALLEST: f64 = power_of_two(-256);
const LARGEST: f64 = power_of_two(256);

/// `digits * UNIT.powi(scale)`.
///
/// Nothing underflows, so 0 means impossible and infinity means for ever. What cannot happen costs
/// nothing: 0 times infinity and 0 over 0 are both 0.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct WideFloat {
    scale: i32,
    /// From `SMALLEST` to below `LARGEST`, unless it is 0 or infinite.
    digits: f64,
}

impl WideFloat {
    pub const ZERO: Self = Self { scale: i32::MIN / 4, digits: 0.0 };
    pub const ONE: Self = Self { scale: 0, digits: 1.0 };
    pub const INFINITY: Self = Self { scale: i32::MAX / 4, digits: f64::INFINITY };

    #[inline]
    fn new(digits: f64, scale: i32) -> Self {
        if (SMALLEST..LARGEST).contains(&digits) {
            Self { scale, digits }
        } else if digits > 0.0 {
            Self::rescaled(digits, scale)
        } else {
            Self::ZERO
        }
    }

    #[cold]
    fn rescaled(digits: f64, scale: i32) -> Self {
        match digits {
            f64::INFINITY => Self::INFINITY,
            ..SMALLEST => Self::new(digits * UNIT, scale - 1),
            _ => Self::new(digits / UNIT, scale + 1),
        }
    }

    pub fn is_finite(self) -> bool {
        self.digits.is_finite()
    }

    /// The nearest `f64`, which may be 0 or infinite.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let unit = if self.scale < 0 { UNIT.recip() } else { UNIT };
        (0..self.scale.abs().min(3)).fold(self.digits, |value, _| value * unit)
    }

    /// The absolute difference.
    pub fn distance_from(self, other: Self) -> Self {
        let (small, large) = if self < other { (self, other) } else { (other, self) };
        large * Self::from(1.0 - (small / large).to_f64())
    }

    pub fn sqrt(self) -> Self {
        let odd = if self.scale % 2 == 0 { 1.0 } else { UNIT };
        Self::new((self.digits * odd).sqrt(), self.scale.div_euclid(2))
    }
}

impl From<f64> for WideFloat {
    #[inline]
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for WideFloat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self::new(large.digits + small.digits, large.scale),
            1 => Self::new(large.digits + small.digits / UNIT, large.scale),
            _ => large,
        }
    }
}

impl AddAssign for WideFloat {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for WideFloat {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.scale + other.scale)
    }
}

impl Div for WideFloat {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(self.digits / other.digits, self.scale - other.scale)
    }
}

impl Sum for WideFloat {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

/// Roughly, for messages: `576` or `5.3e21`.
impl fmt::Display for WideFloat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.to_f64() < 1e6 || !self.is_finite() {
            return write!(f, "{:.0}", self.to_f64());
        }
        let logarithm = self.digits.log10() + f64::from(self.scale) * UNIT.log10();
        // From 9.95 on, the leading digits round to the next power of ten.
        let exponent = (logarithm - 9.95f64.log10()).floor() + 1.0;
        write!(f, "{:.1}e{exponent}", 10f64.powf(logarithm - exponent))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_floats_inside_their_range(a in -150.0..150.0f64, b in -150.0..150.0f64) {
            let (a, b) = (10f64.powf(a), 10f64.powf(b));
            let (x, y) = (WideFloat::from(a), WideFloat::from(b));
            let results = [x + y, x * y, x / y, (x * y).sqrt()].map(WideFloat::to_f64);
            prop_assert_eq!(results, [a + b, a * b, a / b, (a * b).sqrt()]);
            prop_assert_eq!(x < y, a < b);
        }
    }

    #[test]
    fn goes_beyond_their_range_and_back() {
        let huge = WideFloat::from(1e300) * WideFloat::from(9.97e300);
        assert_eq!((huge.to_f64(), huge.to_string()), (f64::INFINITY, "1.0e601".into()));
        assert!(((huge / WideFloat::from(9.97e300)).to_f64() / 1e300 - 1.0).abs() < 1e-15);
    }

    #[test]
    fn what_cannot_happen_costs_nothing() {
        assert_eq!(
            [WideFloat::ZERO * WideFloat::INFINITY, WideFloat::ZERO / WideFloat::ZERO],
            [WideFloat::ZERO; 2]
        );
        assert_eq!(
            [WideFloat::ONE / WideFloat::ZERO, WideFloat::ONE + WideFloat::INFINITY],
            [WideFloat::INFINITY; 2]
        );
    }
}
