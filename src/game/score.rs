//! The value of a position.

use std::ops::{Add, Neg, Sub};

/// The lead expected by the side to move, in 128ths of a disc or of a man.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Steps in one disc or man.
    pub(crate) const UNIT: i32 = 128;
    pub(crate) const ZERO: Self = Self(0);
    /// The smallest difference, and so the width of a null window.
    pub(crate) const STEP: Self = Self(1);
    /// Beyond every real score. It fits the transposition table's 16 bits, and is an even number of discs (250).
    pub(crate) const INFINITY: Self = Self(32_000);

    pub(crate) const fn whole(pieces: i32) -> Self {
        Self(pieces * Self::UNIT)
    }

    /// The score in discs or men. It is a whole number when exact.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::UNIT)
    }

    /// As JSON shows it: whole numbers without a point, others to two places.
    pub(crate) fn to_json(self) -> serde_json::Value {
        if self.0 % Self::UNIT == 0 {
            (self.0 / Self::UNIT).into()
        } else {
            ((self.to_f64() * 100.0).round() / 100.0).into()
        }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
