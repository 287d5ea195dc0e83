//! How the search of draughts spends less on unpromising moves: late move reductions (LMR) and late move pruning.

use bytemuck::{Pod, Zeroable};

use super::board::Board;
use super::history::{CONTEXTS, ONE};
use super::variant::Variant;
use crate::game::Score;
use crate::search::tree::Depth;

/// Late moves are pruned up to this depth.
pub(super) const MAX_PRUNED_DEPTH: Depth = 3;
/// The lead at which the fitter of `Pruning` ends a game, so that its constants say nothing of greater ones.
pub(super) const WINNING: Score = Score(Score::UNIT * 11 / 5);
/// The most pieces, and the least lead, for `presses_an_ending`.
const ENDING_PIECES: u32 = 8;
const ENDING_LEAD: Score = Score::whole(1);
/// A shortfall counts in units of this, from -1 to 2 of them.
const SHORTFALL_UNIT: i32 = Score::UNIT * 5 / 16;
/// Reductions add up in parts of a ply.
const PLY: i32 = 100;
/// 16 times the natural logarithm, for a depth or a count of moves.
const LOGARITHMS: [u8; 32] = [
    0, 0, 11, 17, 22, 25, 28, 31, 33, 35, 36, 38, 39, 41, 42, 43, 44, 45, 46, 47, 47, 48, 49, 50, 50, 51, 52, 52, 53,
    53, 54, 54,
];

/// The constants of selectivity. A move's *odds* are the log-odds of a cut-off, by the history heuristic. A node's
/// *shortfall* is how far its static score lies below alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pruning {
    /// The parts of a reduction, in `PLY`: for any late move; for the product of the logarithms of its depth and its
    /// place; for its odds; for the shortfall.
    pub(super) late: i32,
    pub(super) lateness: i32,
    pub(super) odds: i32,
    pub(super) shortfall: i32,
    /// More parts: for a move that offers a capture, and for one that threatens a capture.
    pub(super) offer: i32,
    pub(super) threat: i32,
    /// A move is pruned if its odds lie below the sum of these: a base, a part for each ply of depth, and one for the
    /// shortfall.
    pub(super) floor: i32,
    pub(super) floor_per_ply: i32,
    pub(super) floor_per_shortfall: i32,
    /// The percentage of the calibrated margin that ProbCut uses.
    pub(super) probcut_margin: i32,
    /// See `ProbCut::static_margin`.
    pub(super) static_margin: i32,
    /// The history heuristic's learning rates.
    pub(super) rates: [i32; CONTEXTS],
}

impl Pruning {
    /// `reverses train pruning` fits these, and prints them in this form.
    pub(super) const FITTED: Self = Self {
        late: 112,
        lateness: 58,
        odds: -81,
        shortfall: 47,
        offer: -62,
        threat: -84,
        floor: -1580,
        floor_per_ply: -707,
        floor_per_shortfall: -410,
        probcut_margin: 64,
        static_margin: 15,
        rates: [15, 34, 37, 20],
    };

    /// The plies to take off a quiet move that leads to `after`, and that `tried` others came before.
    #[inline(always)]
    pub(super) fn reduction<V: Variant>(
        &self,
        after: &Board<V>,
        depth: Depth,
        tried: usize,
        odds: i32,
        shortfall: Score,
    ) -> Depth {
        let logarithm = |count: usize| i32::from(LOGARITHMS[count.min(LOGARITHMS.len() - 1)]);
        let tactics = match after.capturers() {
            0 => self.threat * i32::from(after.turned().capturers() != 0),
            _ => self.offer,
        };
        let parts = self.late
            + self.lateness * logarithm(depth as usize) * logarithm(tried + 1) / (16 * 16)
            + self.odds * odds / ONE
            + in_proportion(self.shortfall, shortfall)
            + tactics;
        (parts / PLY).clamp(0, depth - 1)
    }

    /// The least odds for which a late move is searched.
    #[inline(always)]
    pub(super) fn least_odds(&self, depth: Depth, shortfall: Score) -> i32 {
        self.floor + self.floor_per_ply * depth + in_proportion(self.floor_per_shortfall, shortfall)
    }
}

/// Whether `Pruning` holds against a bound. Beyond it the search looks for a forced end, of which the static score says
/// little. No move is pruned there, so pruning never invents an end.
#[inline(always)]
pub(super) fn is_contested<V: Variant>(board: &Board<V>, bound: Score) -> bool {
    bound.0.abs() <= WINNING.0 && !presses_an_ending(board, bound)
}

/// Whether the search looks for the win in an English ending. Slow kings manoeuvre for many moves while the static
/// score stays flat, so that neither it nor a shallow search tells which moves lead anywhere.
#[inline(always)]
pub(super) fn presses_an_ending<V: Variant>(board: &Board<V>, bound: Score) -> bool {
    !V::INTERNATIONAL && bound.0.abs() >= ENDING_LEAD.0 && board.piece_count() <= ENDING_PIECES
}

/// The plies to take off a quiet move against a bound that is not contested.
#[inline(always)]
pub(super) fn cautious_reduction(depth: Depth, tried: usize) -> Depth {
    Depth::from(depth >= 3 && tried >= 2) + Depth::from(depth >= 6 && tried >= 5)
}

#[inline(always)]
fn in_proportion(weight: i32, shortfall: Score) -> i32 {
    weight * shortfall.0.clamp(-SHORTFALL_UNIT, 2 * SHORTFALL_UNIT) / SHORTFALL_UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithms_are_right() {
        assert!((1..32).all(|count| LOGARITHMS[count] == (16.0 * (count as f64).ln()) as u8));
    }
}
