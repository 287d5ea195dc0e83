//! The thresholds of the search and the solver, in one place.
//!
//! The solver's were chosen by nodes and CPU time on self-play endgames of 12 to
//! 22 empties, the midgame's by matches at equal nodes.

use super::kernel::replies::Tolls;
use crate::game::Score;
use crate::search::tree::{Depth, Selectivity};

// The specialised solver.

/// Up to this many empties, null windows go to the solver. Ranking by evaluation
/// one ply further down saves 6% of the nodes and costs 2% more time.
pub(super) const SOLVER_EMPTIES: u32 = 12;
/// With fewer, a position is solved sooner than it is found again.
pub(super) const FEWEST_CACHED_EMPTIES: u32 = 6;
/// 192 KiB a thread. A larger cache saves nodes, and loses as much time in the CPU's own caches.
pub(super) const CACHE_BITS: u32 = 13;
/// Stable discs seldom give a bound that helps unless alpha is this high for each empty square...
pub(super) const STABILITY_ALPHA_PER_EMPTY: i32 = 2;
/// ...and the opponent has this many more discs than would have to be stable.
pub(super) const STABILITY_SPARE_DISCS: i32 = 2;

/// Fitted by SPSA to the nodes spent on endgames of 12 and 13 empties, and
/// rounded to what a shift or two can multiply by.
pub(super) const TOLLS: Tolls = Tolls {
    reply: 64,
    corner_reply: 96,
    lone_reply: 48,
    frontier: 12,
    their_edge: 4,
    even_quadrant: 32,
    squares: mirrored([[28, 80, 76, 76], [80, 112, 92, 92], [76, 92, 20, 20], [76, 92, 20, 20]]),
};

/// A value for each square, from those of the quadrant of a1.
const fn mirrored(quadrant: [[u8; 4]; 4]) -> [u8; 64] {
    const FOLDED: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let mut squares = [0; 64];
    let mut square = 0;
    while square < 64 {
        squares[square] = quadrant[FOLDED[square / 8]][FOLDED[square % 8]];
        square += 1;
    }
    squares
}

// Ranking above the solver.

/// At a lesser depth, evaluating every child to rank it costs a third more nodes than counting replies.
pub(super) const FIRST_EVALUATED_RANKING: Depth = 3;
/// What each reply takes off a move's rank. In a proof, the size of the tree counts for much.
pub(super) const SOLVING_REPLY_TOLL: Score = Score::whole(2);
pub(super) const MIDGAME_REPLY_TOLL: Score = Score(Score::UNIT / 4);
/// Further above the window than this, more discs make a move little cheaper to prove, and count half.
pub(super) const CLEAR_LEAD: Score = Score::whole(4);
/// Moves are told apart only this far below and above the window.
pub(super) const RANKED_BELOW: Score = Score::whole(8);
pub(super) const RANKED_ABOVE: Score = Score::whole(20);

/// How far to look ahead of each move in order to rank it.
#[inline(always)]
pub(super) fn ranking_depth(depth: Depth, solving: bool) -> Depth {
    if solving { ((depth - 15) / 3).clamp(0, 6) } else { ((depth - 6) / 3).clamp(0, 4) }
}

// Transpositions and threads.

/// From here up, looking up every child first pays for its cache misses.
pub(super) const PROBE_CHILDREN_EMPTIES: Depth = 13;
pub(super) const PROBE_CHILDREN_DEPTH: Depth = 6;
/// A smaller tree is over in about the time that it takes to wake a thread.
pub(super) const SPLIT_EMPTIES: Depth = 14;
pub(super) const SPLIT_DEPTH: Depth = 5;

// Selectivity.

/// For each selectivity: ProbCut's margin in hundredths of a standard deviation,
/// and the percentage of normal errors that stay within it.
pub(super) const CERTAINTIES: [(i32, u8); 5] = [(110, 73), (150, 87), (200, 95), (260, 98), (330, 99)];
pub(super) const MIDGAME_SELECTIVITY: Selectivity = Selectivity(0);
/// A shallow search is tried when the static score is within this many hundredths of a deviation of its goal.
pub(super) const STATIC_SLACK: i32 = 150;
/// With fewer empties, solving is as quick as guessing.
pub(super) const FEWEST_GUESSED_EMPTIES: u32 = 8;

/// The depth of the search that may stand in for one to `depth`. Scores swing
/// with who moves last, so both have the same parity.
#[inline(always)]
pub(super) fn probe_depth(depth: Depth, solving: bool) -> Option<Depth> {
    let plies = if solving { (depth - 12).max(0) } else { depth };
    (depth >= 2).then_some(plies / 4 * 2 + depth % 2)
}

// The passes at the root.

/// Half the first window around the last pass's score, in the midgame.
pub(super) const ASPIRATION: Score = Score::whole(2);
/// On the way to a proof, midgame passes stop this many plies short of the end: they only give a first guess.
pub(super) const SOLVE_HORIZON: Depth = 17;
/// Under a limit they go further, since any of them may be the last.
pub(super) const MIDGAME_HORIZON: Depth = 10;
/// The selective passes before the exact one, each with the fewest empties at which it pays.
pub(super) const ENDGAME_PASSES: [(Selectivity, u32); 4] =
    [(Selectivity(0), 18), (Selectivity(1), 24), (Selectivity(2), 26), (Selectivity(3), 29)];
