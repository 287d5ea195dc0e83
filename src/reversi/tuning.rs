//! The thresholds of the search and the solver, in one place.

use crate::game::Score;
use crate::search::tree::{Depth, Selectivity};

/// Up to this many empties, null windows go to the specialised solver.
pub(super) const SOLVER_EMPTIES: u32 = 12;
/// Up to this many empties, ranking moves costs more than it saves.
pub(super) const UNRANKED_EMPTIES: u32 = 5;
pub(super) const SPLIT_EMPTIES: Depth = 14;
pub(super) const SPLIT_DEPTH: Depth = 5;
pub(super) const PROBE_CHILDREN_EMPTIES: Depth = 14;
pub(super) const PROBE_CHILDREN_DEPTH: Depth = 6;
pub(super) const ASPIRATION: Score = Score::whole(2);

/// For each selectivity: ProbCut's margin in hundredths of a standard deviation,
/// and the percentage of normal errors that stay within it.
pub(super) const CERTAINTIES: [(i32, u8); 5] = [(110, 73), (150, 87), (200, 95), (260, 98), (330, 99)];
pub(super) const MIDGAME_SELECTIVITY: Selectivity = Selectivity(0);
/// The selective passes before the exact one, each with the fewest empties at which it pays.
pub(super) const ENDGAME_PASSES: [(Selectivity, u32); 4] =
    [(Selectivity(0), 18), (Selectivity(1), 23), (Selectivity(2), 25), (Selectivity(3), 28)];

/// A knob for experiments.
pub(crate) fn knob(index: usize, default: i32) -> i32 {
    static KNOBS: std::sync::LazyLock<[Option<i32>; 40]> = std::sync::LazyLock::new(|| {
        std::array::from_fn(|index| std::env::var(format!("K{index}")).ok().and_then(|text| text.parse().ok()))
    });
    KNOBS[index].unwrap_or(default)
}
