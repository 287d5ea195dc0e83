//! The network's input features.
//!
//! A *band* is two rows, and a *block* is four columns of a band: four dark squares, read as a number in
//! base 3 (empty, our man, their man). Two blocks, one above the other, are a *pattern*.
//!
//! English draughts has two more *sets* of patterns: one that lies a row further on, and one in which kings count as
//! men. In Polish they take only 1% off the error, for twice the work.

use crate::draughts::bits::{Bits, area};
use crate::draughts::board::Board;
use crate::draughts::square::{Direction, Square};
use crate::draughts::variant::Variant;

const BLOCK_STATES: usize = 81;
const PATTERN_STATES: usize = BLOCK_STATES * BLOCK_STATES;
/// The material classes of one side: 0 to 5 men and 0 to 4 kings, with larger counts capped.
const FORCES: usize = 6 * 5;
/// The classes of material lead: -4 to 4 men and -2 to 2 kings.
const LEADS: usize = 9 * 5;
/// The output buckets: 2 without kings (by piece count), 1 with kings on one side, and 1 with kings on both.
pub(crate) const STAGES: usize = 4;

/// The offset of each kind of feature among the weight rows.
pub(crate) trait Layout: Variant {
    const BANDS: usize = Self::SIZE as usize / 2;
    /// Blocks overlap by half.
    const BLOCKS_IN_A_BAND: usize = Self::BANDS - 1;
    /// The number of states of a king's surroundings: the contents of the 4 neighbours of an English king, or the
    /// mobility of a flying king.
    const SURROUNDINGS: usize = if Self::INTERNATIONAL { 18 } else { BLOCK_STATES };

    const FORCE_ROWS: usize = Self::BANDS * Self::BLOCKS_IN_A_BAND * BLOCK_STATES;
    const LEAD_ROWS: usize = Self::FORCE_ROWS + FORCES * FORCES;
    const COUNT_ROWS: usize = Self::LEAD_ROWS + 2 * LEADS;
    const KING_ROWS: usize = Self::COUNT_ROWS + 2 * (Self::SQUARES as usize + 1);
    const ROWS: usize = Self::KING_ROWS + 2 * Self::SQUARES as usize * (1 + Self::SURROUNDINGS);
    const PATTERNS_IN_A_SET: usize = Self::BLOCKS_IN_A_BAND * Self::BLOCKS_IN_A_BAND * PATTERN_STATES;
    const PATTERN_SETS: usize = if Self::INTERNATIONAL { 1 } else { 3 };
    const PATTERNS: usize = Self::PATTERN_SETS * Self::PATTERNS_IN_A_SET;

    /// Maps one side's men in a band to the base-3 index of each block, packed in 16-bit lanes.
    const BLOCKS: &[u64; 1 << 10] = &{
        let (mut blocks, mut at) = ([0; 1 << 10], 0);
        while at < Self::BLOCKS_IN_A_BAND << Self::SIZE {
            let (block, men) = (at >> Self::SIZE, at % (1 << Self::SIZE));
            let (upper, lower) = (men as u64 >> block, men as u64 >> (block + Self::BANDS));
            blocks[men] |=
                ((upper & 1) + 3 * (upper >> 1 & 1) + 9 * (lower & 1) + 27 * (lower >> 1 & 1)) << (16 * block);
            at += 1;
        }
        blocks
    };

    /// Every second row. Whether it holds an odd number of pieces decides who has the opposition.
    const SYSTEM: Bits = {
        let (mut system, mut row) = (0, 0);
        while row < Self::SIZE {
            system |= area(Self::SIZE, [row, row + 1], [0, Self::SIZE]);
            row += 2;
        }
        system
    };
}

impl<V: Variant> Layout for V {}

/// A quiet board, normalised to Black to move.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<V>(Board<V>);

impl<V: Variant> Inputs<V> {
    #[inline(always)]
    pub(in crate::draughts) fn of(board: &Board<V>) -> Self {
        Self(board.upright())
    }

    pub(in crate::draughts) fn board(self) -> Board<V> {
        self.0
    }

    #[inline(always)]
    pub(crate) fn stage(&self) -> usize {
        stage(&self.0)
    }

    /// The lead in men, and in kings.
    #[inline(always)]
    pub(crate) fn lead(&self) -> [i32; 2] {
        let Board { own, opponent, kings, .. } = self.0;
        let lead = |kind: Bits| (own & kind).count_ones() as i32 - (opponent & kind).count_ones() as i32;
        [lead(!kings), lead(kings)]
    }

    /// Visits the index of each active wide row: the features for the blocks, the material and the kings.
    #[inline(always)]
    pub(crate) fn for_each_row(&self, mut visit: impl FnMut(usize)) {
        let board = &self.0;
        for band in 0..V::BANDS {
            let blocks = blocks::<V>(men(board), band);
            for block in 0..V::BLOCKS_IN_A_BAND {
                visit((band * V::BLOCKS_IN_A_BAND + block) * BLOCK_STATES + lane(blocks, block));
            }
        }

        let force = |side: Bits| count(side & !board.kings).min(5) * 5 + count(side & board.kings).min(4);
        visit(V::FORCE_ROWS + force(board.own) * FORCES + force(board.opponent));
        let [men, kings] = self.lead();
        let lead = ((men.clamp(-4, 4) + 4) * 5 + kings.clamp(-2, 2) + 2) as usize;
        visit(V::LEAD_ROWS + 2 * lead + usize::from(board.turned().capturers() != 0));
        let pieces = board.own | board.opponent;
        visit(V::COUNT_ROWS + 2 * count(pieces) + count(pieces & V::SYSTEM) % 2);

        for king in Square::<V>::each(board.kings) {
            let place = 2 * (king.number() as usize - 1) + usize::from(board.own & king.bit() == 0);
            let first = V::KING_ROWS + place * (1 + V::SURROUNDINGS);
            visit(first);
            visit(first + 1 + surroundings(board, king));
        }
    }

    /// Visits each active pattern, after the group of channels that it adds to. The board is seen from the mover's
    /// perspective and from the opponent's, which share the weights but not the channels.
    #[inline(always)]
    pub(crate) fn for_each_pattern(&self, mut visit: impl FnMut(usize, usize)) {
        patterns(&self.0, 0, &mut visit);
        patterns(&self.0.turned().half_turned(), 1, &mut visit);
    }

    /// Each board that results from removing one of the mover's men.
    pub(crate) fn with_each_man_removed(self) -> impl Iterator<Item = Self> {
        let men = Square::<V>::each(self.0.own & !self.0.kings);
        men.map(move |man| Self(self.0.turned().without(man.bit()).turned()))
    }
}

/// The output bucket for a board.
#[inline(always)]
pub(super) fn stage<V: Variant>(&Board { own, opponent, kings, .. }: &Board<V>) -> usize {
    match (own & kings != 0, opponent & kings != 0) {
        (false, false) => usize::from((own | opponent).count_ones() <= V::MEN + V::MEN / 5),
        (true, true) => 3,
        _ => 2,
    }
}

#[inline(always)]
fn count(bits: Bits) -> usize {
    bits.count_ones() as usize
}

#[inline(always)]
fn lane(lanes: u64, at: usize) -> usize {
    usize::from((lanes >> (16 * at)) as u16)
}

#[inline(always)]
fn men<V: Variant>(board: &Board<V>) -> [Bits; 2] {
    [board.own & !board.kings, board.opponent & !board.kings]
}

/// The squares, each moved one row towards the first. The first row falls off.
#[inline(always)]
fn row_nearer<V: Variant>(squares: Bits) -> Bits {
    squares >> V::BANDS & V::SYSTEM | squares >> (V::BANDS + 1) & V::BOARD & !V::SYSTEM
}

#[inline(always)]
fn blocks<V: Variant>([own, opponent]: [Bits; 2], band: usize) -> u64 {
    let of = |side: Bits| V::BLOCKS[(side >> (band as u32 * (V::SIZE + 1))) as usize % (1 << V::SIZE)];
    of(own) + 2 * of(opponent)
}

#[inline(always)]
fn patterns<V: Variant>(board: &Board<V>, view: usize, visit: &mut impl FnMut(usize, usize)) {
    let [own, opponent] = men(board);
    pattern_set::<V>(0, view, [own, opponent], V::BANDS, visit);
    if V::PATTERN_SETS > 1 {
        pattern_set::<V>(1, view, [row_nearer::<V>(own), row_nearer::<V>(opponent)], V::BANDS - 1, visit);
        if board.kings != 0 {
            pattern_set::<V>(2, view, [board.own, board.opponent], V::BANDS, visit);
        }
    }
}

#[inline(always)]
fn pattern_set<V: Variant>(
    set: usize,
    view: usize,
    sides: [Bits; 2],
    bands: usize,
    visit: &mut impl FnMut(usize, usize),
) {
    for band in 0..bands - 1 {
        let states = blocks::<V>(sides, band) * BLOCK_STATES as u64 + blocks::<V>(sides, band + 1);
        for block in 0..V::BLOCKS_IN_A_BAND {
            let first = set * V::PATTERNS_IN_A_SET + (band * V::BLOCKS_IN_A_BAND + block) * PATTERN_STATES;
            visit(2 * set + view, first + lane(states, block));
        }
    }
}

#[inline(always)]
fn surroundings<V: Variant>(board: &Board<V>, king: Square<V>) -> usize {
    let mut state = 0;
    for way in Direction::<V>::ALL {
        state = if V::INTERNATIONAL {
            state + count(way.slide(king.bit(), board.empty()))
        } else {
            let next = way.step(king.bit());
            3 * state + usize::from(next & board.own != 0) + 2 * usize::from(next & board.opponent != 0)
        };
    }
    state
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::English;

    #[test]
    fn a_square_moved_a_row_nearer_keeps_its_place_in_the_row() {
        for number in 1..=32_u32 {
            let bit = |number| Square::<English>::numbered(number).map_or(0, Square::bit);
            assert_eq!(row_nearer::<English>(bit(number)), bit(number.saturating_sub(4)), "{number}");
        }
    }
}
