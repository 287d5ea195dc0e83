//! The dark squares, and the diagonal steps between them.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;

use super::bits::Bits;
use super::variant::Variant;
use crate::game::Colour;

/// A dark square. `Display` writes its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square<V>(u8, PhantomData<V>);

impl<V: Variant> Square<V> {
    /// Numbers run row by row from Black's side, from 1.
    pub fn numbered(number: u32) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < V::SQUARES)?;
        Some(Self((index + index / V::SIZE) as u8, PhantomData))
    }

    /// `None` for a light square, and off the board.
    pub(crate) fn at(row: u32, column: u32) -> Option<Self> {
        let dark = row < V::SIZE && column < V::SIZE && (row + column) % 2 == 1;
        dark.then(|| Self::numbered((row * V::SIZE + column) / 2 + 1))?
    }

    /// The lowest square of a non-empty set.
    #[inline(always)]
    pub(super) fn first_of(bits: Bits) -> Self {
        Self(bits.trailing_zeros() as u8, PhantomData)
    }

    #[inline(always)]
    pub(super) fn each(mut bits: Bits) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| Self::first_of(bits))?;
            bits &= bits - 1;
            Some(first)
        })
    }

    /// The index of the square's bit.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub(super) fn bit(self) -> Bits {
        1 << self.0
    }

    /// The inverse of `numbered`.
    #[inline(always)]
    pub fn number(self) -> u32 {
        u32::from(self.0) - u32::from(self.0) / (V::SIZE + 1) + 1
    }

    /// The row, counted from 0 at Black's back row.
    #[inline(always)]
    pub fn row(self) -> u32 {
        (self.number() - 1) / (V::SIZE / 2)
    }

    /// The column, counted from 0 on White's left.
    #[inline(always)]
    pub fn column(self) -> u32 {
        (self.number() - 1) % (V::SIZE / 2) * 2 + 1 - self.row() % 2
    }

    /// The squares strictly between two that share a diagonal.
    pub(super) fn between(self, other: Self) -> Option<Bits> {
        Direction::<V>::ALL.into_iter().find_map(|direction| {
            let (mut passed, mut next) = (0, direction.step(self.bit()));
            while next & V::BOARD & !other.bit() != 0 {
                passed |= next;
                next = direction.step(next);
            }
            (next == other.bit()).then_some(passed)
        })
    }
}

impl<V: Variant> Display for Square<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.number(), f)
    }
}

impl<V: Variant> Debug for Square<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A diagonal direction, as a bit rotation, so that both colours share the same branchless code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Direction<V>(u32, PhantomData<V>);

impl<V: Variant> Direction<V> {
    /// Black's two ways forward, then White's.
    pub(super) const ALL: [Self; 4] = [
        Self(V::SIZE / 2, PhantomData),
        Self(V::SIZE / 2 + 1, PhantomData),
        Self(Bits::BITS - V::SIZE / 2, PhantomData),
        Self(Bits::BITS - V::SIZE / 2 - 1, PhantomData),
    ];

    #[inline(always)]
    pub(super) fn forwards(colour: Colour) -> [Self; 2] {
        match colour {
            Colour::Black => [Self::ALL[0], Self::ALL[1]],
            Colour::White => [Self::ALL[2], Self::ALL[3]],
        }
    }

    /// Moves each square one step. The result may include ghost bits (see `bits.rs`): mask it before the next step.
    #[inline(always)]
    pub(super) fn step(self, bits: Bits) -> Bits {
        bits.rotate_left(self.0)
    }

    /// The inverse of `step`.
    #[inline(always)]
    pub(super) fn step_back(self, bits: Bits) -> Bits {
        bits.rotate_right(self.0)
    }

    /// The squares of `empty` that sliding pieces on `from` can reach.
    #[inline(always)]
    pub(super) fn slide(self, from: Bits, empty: Bits) -> Bits {
        let (mut reached, mut front) = (0, self.step(from) & empty);
        while front != 0 {
            reached |= front;
            front = self.step(front) & empty;
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::{English, Polish};

    fn steps_follow_the_diagonals<V: Variant>() {
        assert_eq!(V::BOARD.count_ones(), V::SQUARES);
        for (square, number) in Square::<V>::each(V::BOARD).zip(1..) {
            assert_eq!(Square::numbered(number), Some(square));
            assert_eq!(Square::at(square.row(), square.column()), Some(square));
            for (direction, (down, right)) in Direction::<V>::ALL.into_iter().zip([(1, -1), (1, 1), (-1, 1), (-1, -1)])
            {
                let next =
                    Square::<V>::at(square.row().wrapping_add_signed(down), square.column().wrapping_add_signed(right));
                assert_eq!(direction.step(square.bit()) & V::BOARD, next.map_or(0, Square::bit), "from {square}");
            }
        }
    }

    #[test]
    fn every_step_follows_a_diagonal_or_leaves_the_board() {
        steps_follow_the_diagonals::<English>();
        steps_follow_the_diagonals::<Polish>();
    }
}
