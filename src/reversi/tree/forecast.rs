//! Forecasts a move's proof cost by looking 2 plies ahead: at every reply, and at our cheapest answer to each.

use super::nodes::{Node, ReversiTree};
use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::eval::Evaluator;
use crate::reversi::kernel::children::BATCH;
use crate::reversi::kernel::{Kernel, stage};
use crate::reversi::proof_cost::soft_max;
use crate::reversi::square::{Bits, Move, Square, Squares};
use crate::reversi::tuning::*;
use crate::search::moves::{ListedMove, MoveList};
use crate::search::tree::{Depth, Tree};
use crate::search::worker::Worker;

/// Higher than any move cost or proof cost.
const NO_ANSWER: Score = Score(1 << 20);
/// The base priority of a forecast move, high enough to stay above all other moves once its cost is subtracted.
const FORECAST_PRIORITY: Score = Score(1 << 20);

#[derive(Clone, Copy)]
struct Forecast {
    proof_cost: Score,
    /// By how much the proving side is expected to beat the goal.
    lead: Score,
}

impl Forecast {
    /// A position that the transposition table has already proved costs nothing.
    const PROVEN: Self = Self { proof_cost: Score::whole(-100), lead: Score::whole(64) };
}

pub(super) struct Forecaster<'a, K, E> {
    pub(super) tree: &'a ReversiTree<'a, K, E>,
    /// The score that the proof must beat.
    pub(super) goal: Score,
}

impl<K: Kernel, E: Evaluator> Forecaster<'_, K, E> {
    /// Reorders the leading moves by forecast proof cost, cheapest first, ahead of all other moves.
    #[inline(always)]
    pub(super) fn order(
        &self,
        worker: &mut Worker,
        node: &Node<E::State>,
        moves: &mut [ListedMove<Move>],
        scores: &[Score],
    ) {
        let first = moves.iter().map(|listed| listed.priority).max().unwrap_or(0);
        let margin = forecast_margin(node.board.empties() as Depth);
        let is_rival =
            |at: usize| moves[at].priority >= first - margin.0 && scores[at] > self.goal - FORECAST_MOVE_MARGIN;
        let mut rivals = (0..moves.len()).fold(0, |rivals, at| rivals | u64::from(is_rival(at)) << at);
        if rivals.count_ones() < 2 {
            return;
        }
        let (failure, mut least) = (self.tree.cost_model.of_failure, FORECAST_PRIORITY);
        while let Some(at) = Squares(rivals).map(Square::index).max_by_key(|&at| moves[at].priority) {
            rivals ^= 1 << at;
            let (child, own_lead) = (self.tree.play(node, moves[at].legal_move), scores[at] - self.goal);
            let Forecast { proof_cost, lead } =
                self.of_replies(worker, &child, least + UNCOUNTED_REPLIES_COST - failure.at(own_lead));
            let correction = (lead - own_lead).min(UNEVALUATED_MOVE_LOSS);
            let total = proof_cost + failure.at(own_lead + Score(correction.0 * FORECAST_LEAD_SHARE / 100));
            least = least.min(total);
            moves[at].priority = (FORECAST_PRIORITY - total).0;
        }
    }

    /// Sums the proof costs of the opponent's replies at `node`. Stops early once the sum exceeds `cost_limit`.
    fn of_replies(&self, worker: &mut Worker, node: &Node<E::State>, cost_limit: Score) -> Forecast {
        let tree = self.tree;
        tree.kernel.run_as(
            stage::Forecast,
            #[inline(always)]
            || {
                let mut replies = MoveList::new();
                tree.moves(node, &mut replies);
                for reply in replies.remaining() {
                    worker.table.prefetch(tree.key_after(node, reply.legal_move));
                }
                let mut all = Forecast::PROVEN;
                for reply in replies.remaining() {
                    let Forecast { proof_cost, lead } = self.of_best_answer(worker, &tree.play(node, reply.legal_move));
                    all = Forecast {
                        proof_cost: soft_max(all.proof_cost, proof_cost, tree.cost_model.blend),
                        lead: all.lead.min(lead),
                    };
                    if all.proof_cost > cost_limit {
                        return Forecast { proof_cost: all.proof_cost + UNCOUNTED_REPLIES_COST, ..all };
                    }
                }
                all
            },
        )
    }

    #[inline(always)]
    fn of_best_answer(&self, worker: &mut Worker, node: &Node<E::State>) -> Forecast {
        let (tree, board) = (self.tree, node.board);
        let is_proven = worker.table.probe(tree.key(node)).is_some_and(|entry| {
            entry.covers(board.empties() as Depth, worker.selectivity) && entry.bounds().alpha > self.goal
        });
        if is_proven {
            return Forecast::PROVEN;
        }
        let answers = self.cheapest_moves(board);
        if answers[0].0 == NO_ANSWER {
            let lead = tree.evaluate(worker, node) - self.goal;
            return Forecast { proof_cost: PASS_COST + tree.cost_model.of_answer.at(lead), lead };
        }
        let mut best = Forecast { proof_cost: NO_ANSWER, lead: -Score::INFINITY };
        for (cost, square) in answers {
            // A costlier answer seldom scores enough to make up for its cost, unless the cheaper one misses the goal.
            if cost + tree.cost_model.of_answer.at(best.lead.max(Score::ZERO) + ANSWER_GAIN) >= best.proof_cost {
                break;
            }
            let lead = tree.evaluate_move(worker, node, square).1.score - self.goal;
            best = Forecast {
                proof_cost: best.proof_cost.min(cost + tree.cost_model.of_answer.at(lead)),
                lead: best.lead.max(lead),
            };
        }
        best
    }

    /// The 2 cheapest moves and their costs. A missing move has the cost `NO_ANSWER`.
    #[inline(always)]
    fn cheapest_moves(&self, board: Board) -> [(Score, Square); 2] {
        let kernel = self.tree.kernel;
        let mut cheapest = [(NO_ANSWER, Square::from_index(0)); 2];
        let mut moves: Bits = kernel.moves(board);
        while moves != 0 {
            let children = kernel.children(board, moves, 0, &ENDGAME_ORDERING);
            let mut floor = 0;
            for _ in 0..moves.count_ones().min(2) {
                let key = kernel.min_key_from(children.keys, floor);
                floor = key + 1;
                let cost = Score(ENDGAME_COST_UNIT.0 * i32::from(key / BATCH as u16));
                let found = (cost, Square::first_of(children.placed(key, board)));
                cheapest = match cheapest {
                    [first, _] if found.0 < first.0 => [found, first],
                    [first, second] if found.0 < second.0 => [first, found],
                    kept => kept,
                };
            }
            (0..BATCH).for_each(|_| moves &= moves.wrapping_sub(1));
        }
        cheapest
    }
}
