//! Fits the proof-cost model by coordinate descent, since it has no gradient. The objective is the nodes spent under
//! the search's own move ordering.

use anyhow::Result;

use super::cut_nodes::{CutNode, nodes_to_refute, window_above};
use super::stages::LearnedTree;
use crate::reversi::proof_cost::ProofCostModel;
use crate::reversi::square::Move;
use crate::reversi::tuning::{PROOF_COST_MODEL, SOLVER_EMPTIES};
use crate::search::moves::MoveList;
use crate::search::table::Table;
use crate::search::tree::{Depth, Selectivity, Tree};
use crate::search::worker::{Limits, Shared, Worker};

/// One evaluation takes about as long as this many solver nodes.
const NODES_PER_EVALUATION: f64 = 8.0;
/// A step must save this share of the nodes. Less is noise.
const MIN_SAVING: f64 = 0.001;
const MAX_ROUNDS: usize = 4;

pub(super) fn fit(tree: &LearnedTree, training: &[CutNode], held_out: &[CutNode]) -> Result<[String; 2]> {
    // Ordering only reads the table, so it stays empty.
    let table = Table::new(1)?;
    let spent = |cost_model: &ProofCostModel, nodes: &[CutNode]| {
        let above_solver = nodes.iter().filter(|node| node.board.empties() > SOLVER_EMPTIES);
        above_solver.map(|node| nodes_spent(&tree.with_cost_model(cost_model), &table, node)).sum::<f64>()
    };
    let cost_model = descend(PROOF_COST_MODEL, |cost_model| spent(cost_model, training));
    let share = spent(&cost_model, held_out) / spent(&PROOF_COST_MODEL, held_out);
    Ok([
        format!("PROOF_COST_MODEL spends {share:.3} of the built-in one's nodes on held-out ones:"),
        format!("  {cost_model:?}"),
    ])
}

fn descend(mut best: ProofCostModel, spent: impl Fn(&ProofCostModel) -> f64) -> ProofCostModel {
    let mut least = spent(&best);
    for _ in 0..MAX_ROUNDS {
        let before = least;
        for term in 0..ProofCostModel::TERMS {
            for nudged in [1, -1].map(|direction| best.nudged(term, direction)) {
                let nodes = spent(&nudged);
                if nodes < least * (1.0 - MIN_SAVING) {
                    (best, least) = (nudged, nodes);
                }
            }
        }
        if least == before {
            break;
        }
    }
    best
}

/// The nodes spent on ordering the moves, and on trying them until one cuts off.
fn nodes_spent(tree: &LearnedTree, table: &Table, node: &CutNode) -> f64 {
    let shared = Shared::new(Limits::default(), false);
    let (mut worker, mut list) = (Worker::new(&shared, table, Selectivity::NONE), MoveList::new());
    let root = tree.node(node.board);
    let window = window_above(node.alpha);
    tree.moves(&root, &mut list);
    tree.order_moves(&mut worker, &root, &mut list, node.board.empties() as Depth, window).expect("it has no limit");
    let solved = |legal_move| node.moves.iter().find(|solved| Move::Place(solved.square) == legal_move);
    let in_order = std::iter::from_fn(|| solved(list.take_best()?.legal_move));
    worker.nodes as f64 * NODES_PER_EVALUATION + nodes_to_refute(in_order.map(|it| (it.nodes, it.refutes)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score;

    #[test]
    fn the_descent_reaches_a_better_setting_and_leaves_the_other_terms_alone() {
        let goal = PROOF_COST_MODEL.nudged(0, 1).nudged(0, 1).nudged(ProofCostModel::TERMS - 1, -1);
        let distance = |it: &ProofCostModel| {
            1.0 + f64::from((it.of_move.slope - goal.of_move.slope).abs() + (it.blend - goal.blend).0.abs())
                / f64::from(Score::UNIT)
        };
        assert_eq!(descend(PROOF_COST_MODEL, distance), goal);
    }
}
