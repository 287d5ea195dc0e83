//! The 3 sets of endgame `OrderingWeights`, each fitted as a ranking problem.

use std::array::from_fn;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::cut_nodes::{CutNode, SolvedMove};
use super::ranking::{self, Candidate, Costs};
use crate::cpu::Portable;
use crate::game::Score;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::children::{Child, HIGHEST_WEIGHT, OrderingWeights, TERMS};
use crate::reversi::solver::odd_quadrants;
use crate::reversi::tree::ReversiTree;
use crate::reversi::tuning::*;
use crate::text::grouped;

pub(super) type LearnedTree<'a> = ReversiTree<'a, Portable, Learned>;

pub(super) struct Stage {
    name: &'static str,
    empties: RangeInclusive<u32>,
    /// The built-in weights. A term with weight 0 is too expensive for this stage, and stays 0.
    weights: OrderingWeights,
    /// Whether the stage also orders by static scores.
    is_above_solver: bool,
}

pub(super) static STAGES: [Stage; 3] = [
    Stage {
        name: "SHALLOW_ORDERING",
        empties: 0..=MIN_DEEP_EMPTIES - 1,
        weights: SHALLOW_ORDERING,
        is_above_solver: false,
    },
    Stage {
        name: "DEEP_ORDERING",
        empties: MIN_DEEP_EMPTIES..=SOLVER_EMPTIES,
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

/// One disc of score, in the unit of the weights.
const DISC: f32 = Score::UNIT as f32 / ENDGAME_COST_UNIT.0 as f32;
/// In a stage without scores, the weights are scaled so that the largest is this.
const HEAVIEST: f32 = 20.0;

impl Stage {
    pub(super) fn fit(&self, tree: &LearnedTree, training: &[CutNode], held_out: &[CutNode]) -> Result<[String; 2]> {
        let [training, held_out] = [training, held_out].map(|nodes| self.candidates(tree, nodes));
        ensure!(!training.is_empty() && !held_out.is_empty(), "there are too few cut nodes; give more --proofs");
        let costs = ranking::fitted(&training);
        let heaviest = costs[..TERMS].iter().copied().fold(f32::EPSILON, f32::max);
        let scale = if self.is_above_solver { DISC / costs[TERMS].max(f32::EPSILON) } else { HEAVIEST / heaviest };
        let weights: OrderingWeights =
            bytemuck::cast(from_fn::<_, TERMS, _>(|term| ((costs[term] * scale).round() as u8).min(HIGHEST_WEIGHT)));
        let spent = |weights| ranking::nodes_spent(&stored_costs(weights), &held_out);
        let share = spent(weights) / spent(self.weights);
        let (name, count) = (self.name, grouped(training.len() as u64));
        Ok([
            format!("{name}, from {count} cut nodes, spends {share:.3} of the built-in one's nodes on held-out ones:"),
            format!("  {weights:?}"),
        ])
    }

    fn candidates(&self, tree: &LearnedTree, nodes: &[CutNode]) -> Vec<Vec<Candidate>> {
        let candidate = |&CutNode { board: parent, alpha, .. }: &CutNode,
                         &SolvedMove { square, refutes, nodes }: &SolvedMove| {
            let board = parent.played(square, Portable.flips(parent, square));
            let (replies, next_moves) = (Portable.moves(board), Portable.moves(board.passed()));
            let child = Child { placed: square.bit(), mover: board.opponent, other: board.own, replies };
            let used: [u8; TERMS] = bytemuck::cast(self.weights);
            let count = |term: usize| {
                let alone = bytemuck::cast(from_fn::<_, TERMS, _>(|other| u8::from(other == term && used[term] > 0)));
                child.cost_given(next_moves, parent, odd_quadrants(parent.empty_squares()), &alone) as f32
            };
            let lead = || -tree.static_score(board) - Score::whole(alpha + 1);
            let proof_cost =
                if self.is_above_solver { PROOF_COST_MODEL.of_move.at(lead()).to_f64() as f32 } else { 0.0 };
            Candidate { features: from_fn(|term| if term < TERMS { count(term) } else { proof_cost }), refutes, nodes }
        };
        let own = nodes.iter().filter(|node| self.empties.contains(&node.board.empties()));
        own.map(|node| node.moves.iter().map(|solved| candidate(node, solved)).collect()).collect()
    }
}

/// Converts the engine's integer weights to `Costs`.
fn stored_costs(weights: OrderingWeights) -> Costs {
    let weights: [u8; TERMS] = bytemuck::cast(weights);
    from_fn(|term| weights.get(term).map_or(DISC, |&weight| weight.into()))
}
