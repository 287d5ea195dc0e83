//! The tablebase index of a board with Black to move: first by the men, then by the kings on the free squares.
//!
//! Each side's men are ranked independently of the other's, so indices at which men would overlap are unused.

use super::material::{MOST_PIECES, Material};
use crate::draughts::bits::Bits;
use crate::draughts::board::Board;
use crate::draughts::variant::Variant;
use crate::game::Colour;

static BINOMIALS: [[u32; 65]; MOST_PIECES as usize] = {
    let (mut binomials, mut at) = ([[0; 65]; MOST_PIECES as usize], 0);
    while at < 65 * binomials.len() {
        let (chosen, among) = (at / 65, at % 65);
        binomials[chosen][among] = match (chosen, among) {
            (0, _) => 1,
            (_, 0) => 0,
            _ => binomials[chosen][among - 1] + binomials[chosen - 1][among - 1],
        };
        at += 1;
    }
    binomials
};

#[inline(always)]
fn ways(among: u32, chosen: u32) -> usize {
    BINOMIALS[chosen as usize][among as usize] as usize
}

/// The combinatorial rank of `set`: its index in the order of `subsets`.
#[inline(always)]
fn rank(mut set: Bits, among: Bits) -> usize {
    let (mut rank, mut chosen) = (0, 0);
    while set != 0 {
        chosen += 1;
        rank += ways((among & !set & (set - 1)).count_ones(), chosen);
        set &= set - 1;
    }
    rank
}

/// Every subset of `among` with `count` squares, in numerical order.
#[inline(always)]
pub(super) fn subsets(among: Bits, count: u32) -> impl Iterator<Item = Bits> {
    let lowest = |set: Bits| set & set.wrapping_neg();
    let filled = move |set: Bits| (set.count_ones()..count).fold(set, |set, _| set | lowest(among & !set));
    std::iter::successors(Some(filled(0)), move |&set| {
        let carried = (set | !among).checked_add(lowest(set)).filter(|_| set != 0)?;
        Some(filled(carried & among))
    })
}

/// The squares on which the mover's men can stand, and those for the opponent's men.
#[inline(always)]
fn ranges<V: Variant>() -> [Bits; 2] {
    [V::BOARD ^ V::BACK_ROWS[1], V::BOARD ^ V::BACK_ROWS[0]]
}

/// The board with these men and kings, the mover's first, and Black to move.
#[inline(always)]
pub(super) fn upright<V: Variant>(men: [Bits; 2], kings: [Bits; 2]) -> Board<V> {
    Board::new(men[0] | kings[0], men[1] | kings[1], kings[0] | kings[1], Colour::Black)
}

impl Material {
    /// The number of entries in this material's table.
    pub(super) fn entries<V: Variant>(self) -> usize {
        let range = V::SQUARES - V::SIZE / 2;
        ways(range, self.own.men) * ways(range, self.opponent.men) * self.king_placements::<V>()
    }

    /// The mover's men and the other side's in the order of the index, even where they overlap.
    pub(super) fn men_indices<V: Variant>(self) -> impl Iterator<Item = [Bits; 2]> {
        let [ours, theirs] = ranges::<V>();
        subsets(ours, self.own.men)
            .flat_map(move |own| subsets(theirs, self.opponent.men).map(move |opponent| [own, opponent]))
    }

    /// Every way to place the mover's men and the other side's.
    pub(super) fn men_placements<V: Variant>(self) -> impl Iterator<Item = [Bits; 2]> {
        self.men_indices::<V>().filter(|[own, opponent]| own & opponent == 0)
    }

    /// Every board with these men, in the order of the index.
    #[inline(always)]
    pub(super) fn boards_with<V: Variant>(self, men: [Bits; 2]) -> impl Iterator<Item = Board<V>> {
        let free = V::BOARD ^ men[0] ^ men[1];
        subsets(free, self.own.kings).flat_map(move |own| {
            subsets(free ^ own, self.opponent.kings).map(move |opponent| upright(men, [own, opponent]))
        })
    }

    /// How many ways there are to add the kings to the men.
    #[inline(always)]
    pub(super) fn king_placements<V: Variant>(self) -> usize {
        let free = V::SQUARES - self.own.men - self.opponent.men;
        ways(free, self.own.kings) * ways(free - self.own.kings, self.opponent.kings)
    }

    /// The index of the first entry with these men.
    #[inline(always)]
    pub(super) fn men_index<V: Variant>(self, [own, opponent]: [Bits; 2]) -> usize {
        let [ours, theirs] = ranges::<V>();
        let placing = rank(own, ours) * ways(theirs.count_ones(), self.opponent.men) + rank(opponent, theirs);
        placing * self.king_placements::<V>()
    }

    /// The offset of these kings from `men_index`. `free` is the set of squares without men.
    #[inline(always)]
    pub(super) fn kings_index(self, [own, opponent]: [Bits; 2], free: Bits) -> usize {
        rank(own, free) * ways((free ^ own).count_ones(), self.opponent.kings) + rank(opponent, free ^ own)
    }

    #[inline(always)]
    pub(super) fn index<V: Variant>(self, board: &Board<V>) -> usize {
        let Board { own, opponent, kings, .. } = *board;
        self.men_index::<V>([own & !kings, opponent & !kings])
            + self.kings_index([own & kings, opponent & kings], board.empty() | kings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_in_the_order_of_their_ranks() {
        let among = 0b10_1101_1100_0110 << 40;
        for count in 0..=5 {
            let ranks: Vec<_> = subsets(among, count).map(|set| rank(set, among)).collect();
            assert_eq!(ranks, Vec::from_iter(0..ways(8, count)));
        }
    }
}
