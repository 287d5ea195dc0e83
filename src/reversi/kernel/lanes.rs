//! Bitboard arithmetic on several boards at once, written once for any width.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use crate::reversi::square::{Bits, COLUMN_A, COLUMN_H};

/// Each axis: its shift, and where a run may lie without wrapping round to the next row.
pub(super) const AXES: [(u32, Bits); 4] = [(1, INNER), (8, !0), (9, INNER), (7, INNER)];
const INNER: Bits = !(COLUMN_A | COLUMN_H);

/// A vector with a bitboard or a number in each lane. Having a value of the type proves that the CPU supports it.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self>
{
    /// `value` in every lane.
    fn splat(self, value: Bits) -> Self;

    fn andnot(self, other: Self) -> Self;

    fn shl(self, by: u32) -> Self;

    fn shr(self, by: u32) -> Self;

    /// The popcount times `weight`, which must be below 32. A type may keep it in parts, for its kernel to add up.
    fn count_times(self, weight: u8) -> Self;

    /// `self + weight * popcount(squares)`. With a constant weight of 0, the compiler drops the work for `squares`.
    #[inline(always)]
    fn plus(self, weight: u8, squares: Self) -> Self {
        if weight == 0 { self } else { self + squares.count_times(weight) }
    }

    /// `self | (first & second)`.
    #[inline(always)]
    fn or_both(self, first: Self, second: Self) -> Self {
        self | first & second
    }

    /// The squares adjacent to a square of `self`, in any of the 8 directions.
    #[inline(always)]
    fn neighbours(self) -> Self {
        let beside = self.shl(1) & self.splat(!COLUMN_A) | self.shr(1) & self.splat(!COLUMN_H);
        beside | (self | beside).shl(8) | (self | beside).shr(8)
    }

    /// Move generation: the squares just past each run of `opponent` discs that starts beside `self`. The empty ones
    /// are the legal moves.
    #[inline(always)]
    fn run_ends(self, opponent: Self) -> Self {
        let mut ends = self.splat(0);
        for axis in AXES {
            let (up, down) = self.ends_along(axis, opponent);
            ends = ends | up | down;
        }
        ends
    }

    /// `run_ends` up one axis, and down it.
    #[inline(always)]
    fn ends_along(self, (step, unwrapped): (u32, Bits), opponent: Self) -> (Self, Self) {
        // A parallel prefix fill: 2 single steps and 2 double steps cover a run of 6.
        let opponent = opponent & self.splat(unwrapped);
        let (mut up, mut down) = (opponent & self.shl(step), opponent & self.shr(step));
        // Along a row, an addition carries through the whole run in one step.
        let carried = if step == 1 { Some(opponent + up) } else { None };
        up = up.or_both(opponent, up.shl(step));
        down = down.or_both(opponent, down.shr(step));
        let pairs_up = opponent & opponent.shl(step);
        let pairs_down = pairs_up.shr(step);
        for _ in 0..2 {
            up = up.or_both(pairs_up, up.shl(2 * step));
            down = down.or_both(pairs_down, down.shr(2 * step));
        }
        (carried.unwrap_or(up.shl(step)), down.shr(step))
    }
}

impl Lanes for Bits {
    #[inline(always)]
    fn splat(self, value: Bits) -> Self {
        value
    }

    #[inline(always)]
    fn andnot(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        self << by
    }

    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        self >> by
    }

    #[inline(always)]
    fn count_times(self, weight: u8) -> Self {
        Bits::from(self.count_ones()) * Bits::from(weight)
    }
}

/// Defines methods of a vector type by intrinsics. The first parameter stands for `self.0`.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! lanewise {
    ($($visibility:vis fn $name:ident($first:ident $(, $other:ident: $type:ty)*) = $body:expr;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self $(, $other: $type)*) -> Self {
            let $first = self.0;
            // SAFETY: only a kernel makes the first value of its vector type, so the CPU has the instruction.
            Self(unsafe { $body })
        }
    )*};
}

/// Defines a vector type's operators by intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($type:ty: $($operator:ident::$name:ident = $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $type {
            type Output = Self;
            lanewise! { fn $name(a, b: Self) = $intrinsic(a, b.0); }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use {lanewise, operators};
