//! The thresholds of the search and the solver, in one place.
//!
//! The solver's were chosen by nodes and CPU time on self-play endgames of 18 to
//! 24 empties, the midgame's by time to depth and by matches at equal nodes.
//!
//! `reverses train ordering` fits the `OrderingWeights` and the `Efforts`.

use super::effort::{Efforts, LeadEffort};
use super::kernel::children::OrderingWeights;
use crate::game::Score;
use crate::search::tree::{Depth, Selectivity};

// The specialised solver.

/// Up to this many empties, null windows go to the solver. One fewer or one more takes longer.
pub(crate) const SOLVER_EMPTIES: u32 = 12;
/// From here up, `DEEP_ORDERING` save 3% of a move's tree. Below, they save 1% and cost more.
pub(crate) const FEWEST_DEEP_EMPTIES: u32 = 9;
/// 96 and 384 KiB a thread. Larger caches save nodes, and lose as much time in the CPU's own.
pub(super) const SHALLOW_CACHE_BITS: u32 = 12;
pub(super) const DEEP_CACHE_BITS: u32 = 14;
/// Stable discs seldom give a bound that helps unless the opponent has this many more discs than would have to be stable.
pub(super) const STABILITY_SPARE_DISCS: i32 = 9;

pub(crate) const SHALLOW_ORDERING: OrderingWeights = OrderingWeights {
    mobility: 20,
    corner_mobility: 9,
    lone_mobility: 8,
    unstable_corner: 4,
    parity: 4,
    ..OrderingWeights::NONE
};
pub(crate) const DEEP_ORDERING: OrderingWeights = OrderingWeights {
    mobility: 20,
    corner_mobility: 18,
    lone_mobility: 12,
    unstable_corner: 7,
    parity: 3,
    hazard: 5,
    frontier: 2,
    lone_out_of_reach: 16,
    not_in_reserve: 7,
    ..OrderingWeights::NONE
};

// Move ordering above the solver.

/// What a move's cost takes off its score in a proof. A reply weighs three discs.
pub(crate) const ENDGAME_ORDERING: OrderingWeights = OrderingWeights {
    mobility: 24,
    corner_mobility: 5,
    lone_mobility: 3,
    unstable_corner: 7,
    hazard: 5,
    frontier: 3,
    potential_mobility: 5,
    lost_potential_mobility: 5,
    lone_out_of_reach: 8,
    not_in_reserve: 3,
    ..OrderingWeights::NONE
};
pub(crate) const ENDGAME_COST_UNIT: Score = Score(Score::UNIT / 8);
pub(super) const MIDGAME_MOBILITY_COST: Score = Score(Score::UNIT / 2);
/// Moves are told apart only this far below and above the window, and this far behind the best.
pub(super) const ORDERED_BELOW: Score = Score::whole(8);
pub(super) const ORDERED_ABOVE: Score = Score::whole(30);
pub(super) const ORDERED_BEHIND: Score = Score::whole(2);
/// In a proof, a node this far below the window will try every move, so none is evaluated.
pub(super) const HOPELESS_BELOW: Score = Score::whole(4);
/// A move that was not evaluated is taken to lose this much.
pub(super) const UNSEEN_MOVE_LOSS: Score = Score::whole(8);

/// Evaluating stops once a cheap move beats the window by this. The higher the node, the more a wrong first move costs.
#[inline(always)]
pub(super) fn lazy_lead(empties: Depth) -> Score {
    Score::whole(if empties < FORECAST_EMPTIES { 2 } else { 20 + 3 * (empties - FORECAST_EMPTIES) })
}

pub(crate) const EFFORTS: Efforts = Efforts {
    of_move: LeadEffort { slope: 10, slope_in_doubt: 8, knee: Score::whole(4), bend: Score::whole(8) },
    of_answer: LeadEffort { slope: 7, slope_in_doubt: 23, knee: Score::whole(5), bend: Score::whole(15) },
    of_failure: LeadEffort { slope: 2, slope_in_doubt: 21, knee: Score::whole(3), bend: Score::whole(12) },
    blend: Score::whole(42),
};

// Forecasts of a proof's size.

/// From here up, a forecast saves more time than it takes. Looking four plies ahead saves no more at any height.
pub(super) const FORECAST_EMPTIES: Depth = 15;
/// None is made if the best score is this far below the goal, nor for a move that is this far below.
pub(super) const FORECAST_NODE_BELOW: Score = Score::whole(3);
pub(super) const FORECAST_MOVE_BELOW: Score = Score::whole(8);
/// What the replies that were not looked at are taken to add.
pub(super) const UNCOUNTED_EFFORT: Score = Score::whole(3);
/// The cost of an answer that is a pass.
pub(super) const PASS_COST: Score = Score::whole(45);
/// The second cheapest answer is evaluated only if it would be the better by scoring this much more.
pub(super) const ANSWER_GAIN: Score = Score::whole(1);
/// The percentage of the lead in `Efforts::of_failure` that is the forecast's. The rest is the move's own score's.
pub(super) const FORECAST_LEAD_SHARE: i32 = 30;

/// The moves this far behind the first get a forecast.
#[inline(always)]
pub(super) fn forecast_margin(empties: Depth) -> Score {
    Score::whole(4 + (empties - FORECAST_EMPTIES) * 7 / 4)
}

/// The depth of the shallow search that orders the leading moves.
#[inline(always)]
pub(super) fn ordering_depth(depth: Depth, solving: bool) -> Depth {
    if solving { ((depth - 17) * 5 / 8).clamp(0, 8) } else { ((depth - 8) / 3).clamp(0, 4) }
}

/// By how much a search of `plies` may well raise a static score.
#[inline(always)]
pub(super) fn ordering_margin(plies: Depth) -> Score {
    Score::whole(3 + plies)
}

/// At a lesser depth, evaluating every child to order it costs more than it saves: replies and squares are counted.
pub(super) const FIRST_EVALUATED_ORDERING: Depth = 3;
pub(super) const SHALLOW_MOBILITY_COST: u32 = 32;
pub(super) const SHALLOW_HISTORY_WEIGHT: i32 = 96;
/// Each result moves a square's merit by two to the minus this of the way, so old ones fade.
pub(super) const HISTORY_SHIFT: u32 = 4;
/// What `SQUARE_COSTS` weigh against the merits, one ply above the horizon.
pub(super) const HISTORY_SQUARE_WEIGHT: i32 = 4;
pub(super) const SQUARE_COSTS: [u8; 64] =
    mirrored([[28, 80, 76, 76], [80, 112, 92, 92], [76, 92, 20, 20], [76, 92, 20, 20]]);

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

// Transpositions and threads.

/// From here up, an enhanced transposition cut-off pays for its cache misses.
pub(super) const ETC_EMPTIES: Depth = SOLVER_EMPTIES as Depth + 1;
pub(super) const ETC_DEPTH: Depth = 6;
/// Splitting a smaller endgame loses more in the threads' separate caches than it gains.
pub(super) const SPLIT_EMPTIES: Depth = 15;
pub(super) const SPLIT_DEPTH: Depth = 5;
/// A move whose score is this far below the window is sure enough to fail it, so its siblings need not wait.
pub(super) const HARMLESS_BELOW: Score = Score::whole(6);

// Selectivity.

/// For each selectivity: ProbCut's margin in hundredths of a standard deviation,
/// and the percentage of normal errors that stay within it.
pub(super) const CERTAINTIES: [(i32, u8); 5] = [(110, 73), (150, 87), (180, 93), (200, 95), (260, 98)];
/// At equal nodes this gains half a disc a game on the next safer one, and a bolder one gains no more.
pub(super) const MIDGAME_SELECTIVITY: Selectivity = Selectivity(0);
/// Where the depth is given, pruning buys no further plies, so less is risked. It takes three times the nodes.
pub(super) const FIXED_DEPTH_SELECTIVITY: Selectivity = Selectivity(2);
/// A shallow search is tried when the static score is within this many hundredths of a deviation of its goal.
pub(super) const STATIC_SLACK: i32 = 50;
/// With fewer empties, solving is as quick as guessing.
pub(super) const FEWEST_PROBCUT_EMPTIES: u32 = 8;

#[inline(always)]
pub(super) fn probcut_margin(deviation: Score, selectivity: Selectivity) -> Score {
    Score(deviation.0 * CERTAINTIES[usize::from(selectivity.0)].0 / 100)
}

/// The depth of the search that may stand in for one to `depth`. Scores swing
/// with who moves last, so both have the same parity.
#[inline(always)]
pub(super) fn probcut_depth(depth: Depth, solving: bool) -> Option<Depth> {
    let plies = if solving { (depth - 8).max(0) } else { depth };
    (depth >= 2).then_some(plies / 4 * 2 + depth % 2)
}

// The iterations at the root.

/// Half the first window around the last iteration's score, in the midgame.
pub(super) const ASPIRATION: Score = Score::whole(2);
/// On the way to a proof, midgame iterations stop this many plies short of the end: they only give a first guess.
pub(super) const SOLVE_HORIZON: Depth = 14;
/// Under a limit they go further, since any of them may be the last.
pub(super) const MIDGAME_HORIZON: Depth = 10;
/// With more empties than this, solving a main line costs more than the iterations that it would guide.
pub(super) const MOST_MAIN_LINE_EMPTIES: Depth = 20;
/// The selective iterations before the exact one, each with the fewest empties at which it pays.
pub(super) const ITERATIONS_TO_A_PROOF: [(Selectivity, u32); 3] =
    [(Selectivity(0), 18), (Selectivity(3), 21), (Selectivity(4), 27)];
/// Where any of them may be the last, smaller steps play better.
pub(super) const ITERATIONS_UNDER_A_LIMIT: [(Selectivity, u32); 4] =
    [(Selectivity(0), 16), (Selectivity(1), 16), (Selectivity(3), 16), (Selectivity(4), 16)];

/// The table for a search to the end: 4 MiB from 22 to 26 empties, and twice or half as much for each one beyond.
/// A larger one saves a few nodes in a hundred, and loses more time in the CPU's caches.
pub(crate) fn endgame_table_bytes(empties: u32) -> u64 {
    1 << (empties.min(22) + empties.clamp(26, 44) - 26)
}
