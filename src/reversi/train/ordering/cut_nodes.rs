//! Training data for move ordering: cut nodes from endgame proofs, with every move solved and its nodes counted.

use std::ops::RangeInclusive;

use anyhow::Result;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::game::Score;
use crate::reversi::Rules;
use crate::reversi::board::Board;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::Kernel;
use crate::reversi::solver::child_alpha;
use crate::reversi::square::{Square, Squares};
use crate::reversi::tree::{Memory, ReversiTree};
use crate::reversi::tuning::{SOLVER_EMPTIES, endgame_table_bytes};
use crate::search::negamax::negamax;
use crate::search::table::Table;
use crate::search::tree::{Depth, Selectivity, Window};
use crate::search::worker::{Limits, Shared, Worker};

/// With fewer empties the solver orders by parity alone, and with more there are too few nodes to learn from.
const EMPTIES: RangeInclusive<u32> = 6..=17;
/// Sampling rates, in the solver and above it. There are many nodes and few weights to fit.
const ONE_IN_SOLVER_NODES: u32 = 100;
const ONE_IN_HIGHER_NODES: u32 = 10;
const TABLE_MIB: usize = 8;

pub(super) struct CutNode {
    pub(super) board: Board,
    /// A refutation has a margin above this.
    pub(super) alpha: i32,
    /// Two or more, of which at least one refutes.
    pub(super) moves: Vec<SolvedMove>,
}

pub(super) struct SolvedMove {
    pub(super) square: Square,
    pub(super) refutes: bool,
    pub(super) nodes: f32,
}

/// The null window that asks whether a margin is above `alpha`.
pub(super) fn window_above(alpha: i32) -> Window {
    Window { alpha: Score::whole(alpha), beta: Score::whole(alpha + 2) }
}

/// The nodes spent trying `moves` in order until one cuts off. Each move is its node count and whether it cuts off.
pub(super) fn nodes_to_refute(moves: impl IntoIterator<Item = (f32, bool)>) -> f64 {
    let mut spent = 0.0;
    for (nodes, refutes) in moves {
        spent += f64::from(nodes);
        if refutes {
            break;
        }
    }
    spent
}

/// One thread's solver.
pub(super) struct Prover<'a, K> {
    kernel: K,
    learned: &'a Learned,
    table: Table,
    memory: Memory,
}

impl<'a, K: Kernel> Prover<'a, K> {
    pub(super) fn new(kernel: K, learned: &'a Learned) -> Result<Self> {
        Ok(Self { kernel, learned, table: Table::new(TABLE_MIB)?, memory: Memory::new(1)? })
    }

    /// Proves whether the margin of `root` is above the even `alpha`, and returns a sample of the proof's cut nodes.
    pub(super) fn cut_nodes(&mut self, root: Board, alpha: i32, rng: &mut ChaCha8Rng) -> Vec<CutNode> {
        self.prove(root, alpha);
        // The proof has left its nodes in the table and the caches.
        let in_table = self.table.entries().map(|([own, opponent], entry)| (Board { own, opponent }, entry));
        let proven = in_table
            .filter(|(board, entry)| entry.depth() == board.empties() as Depth && board.empties() > SOLVER_EMPTIES);
        let lower_bounds = proven.map(|(board, entry)| (board, entry.bounds().alpha)).chain(self.memory.lower_bounds());
        let one_in =
            |board: &Board| if board.empties() > SOLVER_EMPTIES { ONE_IN_HIGHER_NODES } else { ONE_IN_SOLVER_NODES };
        let refuted: Vec<_> = lower_bounds
            .filter(|(board, _)| EMPTIES.contains(&board.empties()) && rng.random_ratio(1, one_in(board)))
            .filter_map(|(board, lower)| {
                let alpha =
                    if (root.empties() - board.empties()).is_multiple_of(2) { alpha } else { child_alpha(alpha) };
                (lower > Score::whole(alpha) && self.kernel.moves(board).count_ones() > 1).then_some((board, alpha))
            })
            .collect();
        refuted.into_iter().map(|(board, alpha)| self.solve_moves(board, alpha)).collect()
    }

    fn solve_moves(&mut self, board: Board, alpha: i32) -> CutNode {
        let moves = Squares(self.kernel.moves(board)).map(|square| {
            let (holds, nodes) = self.prove(board.played(square, self.kernel.flips(board, square)), child_alpha(alpha));
            SolvedMove { square, refutes: !holds, nodes: nodes as f32 }
        });
        CutNode { board, alpha, moves: moves.collect() }
    }

    /// Whether the margin is above `alpha`, and the nodes that a proof from scratch takes.
    fn prove(&mut self, board: Board, alpha: i32) -> (bool, u64) {
        self.table.clear();
        self.memory.clear();
        self.table.grow_to(endgame_table_bytes(board.empties()), &|| false);
        let shared = Shared::new(Limits::default(), false);
        let mut worker = Worker::new(&shared, &self.table, Selectivity::NONE);
        let tree = ReversiTree::new(self.kernel, self.learned, Rules::Modern, &self.memory);
        let window = window_above(alpha);
        let score = negamax(&tree, &mut worker, &tree.node(board), board.empties() as Depth, window);
        (score.is_ok_and(|score| score > window.alpha), worker.nodes)
    }
}
