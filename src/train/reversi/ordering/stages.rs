//! The three ways in which a proof weighs moves, as problems of ranking.

use std::array::from_fn;
use std::fmt::Write;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::cut_nodes::{CutNode, SolvedMove};
use super::ranking::{Candidate, Costs};
use crate::cpu::Portable;
use crate::game::Score;
use crate::reversi::Rules;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::children::{Child, HIGHEST_WEIGHT, OrderingWeights, TERMS};
use crate::reversi::solver::odd_quadrants;
use crate::reversi::tuning::*;
use crate::text::grouped;

pub(super) struct Stage {
    name: &'static str,
    empties: RangeInclusive<u32>,
    /// A term that has no weight here is too dear for the stage, and gets none.
    weights: OrderingWeights,
    /// Whether it has the static scores too.
    is_above_solver: bool,
}

pub(super) static STAGES: [Stage; 3] = [
    Stage {
        name: "SHALLOW_ORDERING",
        empties: 0..=FEWEST_DEEP_EMPTIES - 1,
        weights: SHALLOW_ORDERING,
        is_above_solver: false,
    },
    Stage {
        name: "DEEP_ORDERING",
        empties: FEWEST_DEEP_EMPTIES..=SOLVER_EMPTIES,
        weights: DEEP_ORDERING,
        is_above_solver: false,
    },
    Stage {
        name: "ENDGAME_ORDERING",
        empties: SOLVER_EMPTIES + 1..=64,
        weights: ENDGAME_ORDERING,
        is_above_solver: true,
    },
];

/// What a disc of score weighs.
const DISC: f32 = Score::UNIT as f32 / ENDGAME_COST_UNIT.0 as f32;
/// Without scores, the unit is such that the heaviest term weighs this.
const HEAVIEST: f32 = 20.0;

impl Stage {
    pub(super) fn fit(
        &self,
        learned: &Learned,
        training: &[CutNode],
        held_out: &[CutNode],
        report: &mut String,
    ) -> Result<()> {
        let [training, held_out] = [training, held_out].map(|nodes| self.candidates(learned, nodes));
        ensure!(!training.is_empty() && !held_out.is_empty(), "there are too few cut nodes; give more --proofs");
        let costs = Costs::fitted(&training);
        let heaviest = costs.features[..TERMS].iter().copied().fold(f32::EPSILON, f32::max);
        let scale =
            if self.is_above_solver { DISC / costs.features[TERMS].max(f32::EPSILON) } else { HEAVIEST / heaviest };
        let weights: OrderingWeights = bytemuck::cast(from_fn::<_, TERMS, _>(|term| {
            ((costs.features[term] * scale).round() as u8).min(HIGHEST_WEIGHT)
        }));
        let spent = |weights| stored_costs(weights).nodes_spent(&held_out);
        let share = spent(weights) / spent(self.weights);
        let (name, count) = (self.name, grouped(training.len() as u64));
        writeln!(
            report,
            "{name}, from {count} cut nodes, spends {share:.3} of the built-in one's nodes on held-out ones:"
        )?;
        Ok(writeln!(report, "  {weights:?}")?)
    }

    fn candidates(&self, learned: &Learned, nodes: &[CutNode]) -> Vec<Vec<Candidate>> {
        let candidate = |parent: Board, &SolvedMove { square, refutes, nodes }: &SolvedMove| {
            let board = parent.played(square, Portable.flips(parent, square));
            let (replies, next_moves) = (Portable.moves(board), Portable.moves(board.passed()));
            let child = Child { placed: square.bit(), mover: board.opponent, other: board.own, replies };
            let used: [u8; TERMS] = bytemuck::cast(self.weights);
            let count = |term: usize| {
                let alone = bytemuck::cast(from_fn::<_, TERMS, _>(|other| u8::from(other == term && used[term] > 0)));
                child.cost_given(next_moves, parent, odd_quadrants(parent.empty_squares()), &alone) as f32
            };
            let score = if self.is_above_solver { static_score(learned, board).to_f64() as f32 } else { 0.0 };
            Candidate { features: from_fn(|term| if term < TERMS { count(term) } else { score }), refutes, nodes }
        };
        let own = nodes.iter().filter(|node| self.empties.contains(&node.board.empties()));
        own.map(|node| node.moves.iter().map(|solved| candidate(node.board, solved)).collect()).collect()
    }
}

/// The costs as the engine has them.
fn stored_costs(weights: OrderingWeights) -> Costs {
    let weights: [u8; TERMS] = bytemuck::cast(weights);
    let features = from_fn(|term| weights.get(term).map_or(DISC, |&weight| weight.into()));
    Costs { features }
}

fn static_score(learned: &Learned, board: Board) -> Score {
    match (Portable.moves(board), Portable.moves(board.passed())) {
        (0, 0) => Score::whole(Rules::Modern.final_margin(board)),
        (0, _) => -static_score(learned, board.passed()),
        (moves, _) => learned.estimate(Portable, &learned.state(board), board, moves).score,
    }
}
