//! The iterative-deepening schedule: midgame depths, then selective endgame searches, then the exact solve.

use super::tuning::*;
use crate::game::Score;
use crate::search::Iteration;
use crate::search::tree::{Depth, Selectivity, Window};

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) empties: u32,
    /// `None` to go on until a limit or the end of the game.
    pub(crate) depth: Option<u32>,
    /// Whether only the exact result is wanted, so that earlier iterations only prepare for it.
    pub(crate) solve: bool,
    pub(crate) sign_only: bool,
    pub(crate) selective: bool,
}

impl Schedule {
    pub(crate) fn iterations(self) -> Vec<Iteration> {
        let empties = self.empties as Depth;
        let mut iterations = match self.depth {
            Some(0) => return Vec::new(),
            Some(depth) => return self.midgame((depth as Depth).min(empties - 1).max(1), 2),
            None if self.solve => self.midgame((empties - SOLVE_HORIZON).max(1), 2),
            None => self.midgame((empties - MIDGAME_HORIZON).max(1), 1),
        };
        if self.selective {
            let ladder = if self.solve { &SOLVE_SELECTIVITIES[..] } else { &LIMITED_SELECTIVITIES };
            let worthwhile = ladder.iter().filter(|&&(_, fewest)| self.empties >= fewest);
            iterations.extend(worthwhile.map(|&(selectivity, _)| self.endgame(selectivity)));
        }
        iterations.push(self.endgame(Selectivity::NONE));
        iterations
    }

    /// Iterations `step` plies apart that end at `depth`. The first is always at depth 1, which no limit can
    /// interrupt.
    fn midgame(self, depth: Depth, step: Depth) -> Vec<Iteration> {
        let selectivity = match (self.selective, self.depth) {
            (false, _) => Selectivity::NONE,
            (true, Some(_)) => FIXED_DEPTH_SELECTIVITY,
            (true, None) => MIDGAME_SELECTIVITY,
        };
        let depths = (1..=depth).filter(|at| *at == 1 || (depth - at) % step == 0);
        let selectivity_at = |depth| if depth == 1 { Selectivity::NONE } else { selectivity };
        let iteration = |depth| Iteration {
            pv_solve_depth: self.pv_solve_depth(depth),
            ..Iteration::new(depth, selectivity_at(depth), ASPIRATION)
        };
        depths.map(iteration).collect()
    }

    /// Under a time or node limit, the depth at which the end of the principal variation is solved exactly, if that
    /// is cheap compared with the iteration.
    fn pv_solve_depth(self, depth: Depth) -> Option<Depth> {
        let left = self.empties as Depth - depth + 1;
        let is_under_a_limit = self.depth.is_none() && !self.solve;
        (self.selective && is_under_a_limit && left < depth && left <= MAX_MAIN_LINE_EMPTIES).then_some(left)
    }

    fn endgame(self, selectivity: Selectivity) -> Iteration {
        let two_discs = Score::whole(2);
        Iteration {
            of_interest: if self.sign_only { Window { alpha: -two_discs, beta: two_discs } } else { Window::FULL },
            confidence: Some(PROBCUT_LEVELS.get(usize::from(selectivity.0)).map_or(100, |&(_, percent)| percent)),
            table_bytes: Some(endgame_table_bytes(self.empties)),
            ..Iteration::new(self.empties as Depth, selectivity, two_discs)
        }
    }
}
