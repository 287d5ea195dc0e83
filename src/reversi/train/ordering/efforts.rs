//! Fitting `Efforts`. They have no gradient, so each is nudged in turn, and the search's own ordering is the judge.

use anyhow::Result;

use super::cut_nodes::{CutNode, nodes_to_refute, window_above};
use super::stages::Evaluating;
use crate::reversi::effort::Efforts;
use crate::reversi::square::Move;
use crate::reversi::tuning::{EFFORTS, SOLVER_EMPTIES};
use crate::search::moves::MoveList;
use crate::search::table::Table;
use crate::search::tree::{Depth, Selectivity, Tree};
use crate::search::worker::{Limits, Shared, Worker};

/// An evaluation takes about as long as so many of the solver's nodes.
const NODES_PER_EVALUATION: f64 = 8.0;
/// A nudge must save this share. Less is chance.
const LEAST_SAVING: f64 = 0.001;
const MOST_ROUNDS: usize = 4;

pub(super) fn fit(tree: &Evaluating, training: &[CutNode], held_out: &[CutNode]) -> Result<[String; 2]> {
    // Ordering only reads the table, so it stays empty.
    let table = Table::new(1)?;
    let spent = |efforts: &Efforts, nodes: &[CutNode]| {
        let above_solver = nodes.iter().filter(|node| node.board.empties() > SOLVER_EMPTIES);
        above_solver.map(|node| nodes_spent(&tree.with_efforts(efforts), &table, node)).sum::<f64>()
    };
    let efforts = descend(EFFORTS, |efforts| spent(efforts, training));
    let share = spent(&efforts, held_out) / spent(&EFFORTS, held_out);
    Ok([format!("EFFORTS spends {share:.3} of the built-in one's nodes on held-out ones:"), format!("  {efforts:?}")])
}

fn descend(mut best: Efforts, spent: impl Fn(&Efforts) -> f64) -> Efforts {
    let mut least = spent(&best);
    for _ in 0..MOST_ROUNDS {
        let before = least;
        for term in 0..Efforts::TERMS {
            for nudged in [1, -1].map(|direction| best.nudged(term, direction)) {
                let nodes = spent(&nudged);
                if nodes < least * (1.0 - LEAST_SAVING) {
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

/// On ordering the moves, and on trying them until one refutes.
fn nodes_spent(tree: &Evaluating, table: &Table, node: &CutNode) -> f64 {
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
        let goal = EFFORTS.nudged(0, 1).nudged(0, 1).nudged(Efforts::TERMS - 1, -1);
        let distance = |it: &Efforts| {
            1.0 + f64::from((it.of_move.slope - goal.of_move.slope).abs() + (it.blend - goal.blend).0.abs())
                / f64::from(Score::UNIT)
        };
        assert_eq!(descend(EFFORTS, distance), goal);
    }
}
