//! What the search needs to know about a game.

use std::fmt::Debug;

use super::moves::{ListedMove, MoveList};
pub(crate) use super::types::{Depth, Key, Selectivity, Window};
use super::worker::{Stopped, Worker};
use crate::game::Score;

/// ProbCut's parameters: a shallow search that may stand in for a deep one.
#[derive(Clone, Copy)]
pub(crate) struct ProbCut {
    pub(crate) depth: Depth,
    /// How far beyond the window the shallow score must lie.
    pub(crate) margin: Score,
    pub(crate) static_score: Score,
    /// How far beyond the window the static score must lie for a try to be worth it. May be negative.
    pub(crate) static_margin: Score,
}

/// A game with an evaluation, as negamax sees it. The sides strictly alternate.
///
/// Mark the methods `#[inline(always)]`, so that they take on the instructions that `run` enables.
pub(crate) trait Tree: Sync + Sized {
    /// A position with whatever is kept up to date along the line.
    type Node: Copy + Send + Sync;
    type Move: Copy + Eq + Debug + Send + Sync;

    /// Final scores are multiples of this, so a search to the end may use wider null windows.
    const FINAL_GRANULARITY: Score = Score::STEP;

    /// Whether ProbCut's shallow search may itself be cut by a shallower one at the same node. If so, every depth
    /// takes the word of the shallowest, and only margins that add up keep a deep search from staying blind.
    const PROBCUT_NESTS: bool = true;

    /// Runs a recursive stage of the search, compiled for the chosen instructions.
    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        body()
    }

    fn key(&self, node: &Self::Node) -> Key;

    /// Lists the legal moves, always in the same order; none when the game is over.
    fn moves(&self, node: &Self::Node, list: &mut MoveList<Self::Move>);

    fn play(&self, node: &Self::Node, legal_move: Self::Move) -> Self::Node;

    /// `key(play(..))`, where that can be had more cheaply.
    #[inline(always)]
    fn key_after(&self, node: &Self::Node, legal_move: Self::Move) -> Key {
        self.key(&self.play(node, legal_move))
    }

    /// The score of a node that has no moves.
    fn final_score(&self, node: &Self::Node) -> Score;

    /// The static score of a node.
    fn evaluate(&self, worker: &Worker, node: &Self::Node) -> Score;

    /// Answers a node without the general search, where the game can: at the
    /// horizon, by a draw rule, or with specialised code. It is asked before the
    /// table, and must answer every quiet node at depth 0. The answer is
    /// fail-soft. `node` is already counted; count any below it.
    fn shortcut(&self, worker: &mut Worker, node: &Self::Node, depth: Depth, window: Window) -> Option<Score>;

    /// Gives each of `list.remaining()` a priority; the highest is searched first.
    /// The table move has been tried by then, and is not among them.
    fn order_moves(
        &self,
        worker: &mut Worker,
        node: &Self::Node,
        list: &mut MoveList<Self::Move>,
        depth: Depth,
        window: Window,
    ) -> Result<(), Stopped>;

    /// Hears that the last of `tried` refuted `node`, for a game that orders moves by their history.
    #[inline(always)]
    fn note_cut_off(&self, _worker: &Worker, _node: &Self::Node, _depth: Depth, _tried: &[ListedMove<Self::Move>]) {}

    /// The depth left after a move, given how many moves the node has. Never negative.
    #[inline(always)]
    fn depth_after(&self, _legal_move: Self::Move, _choices: usize, depth: Depth) -> Depth {
        (depth - 1).max(0)
    }

    /// Whether `depth` plies reach the end of every game from `node`.
    #[inline(always)]
    fn reaches_end(&self, _node: &Self::Node, _depth: Depth) -> bool {
        false
    }

    /// Whether `score` owes nothing to the evaluation, although the horizon was met.
    fn is_decided(&self, score: Score) -> bool {
        self.plies_to_end(score).is_some()
    }

    /// The plies from the root to the end of the game, if `score` is a forced win or loss that counts them.
    /// Pruning can hide such an end but not invent one, so the true distance is this or less.
    fn plies_to_end(&self, _score: Score) -> Option<Depth> {
        None
    }

    /// The same tree for proofs of how near a forced end is, in a game whose scores count that. It must score
    /// whatever is no forced end as 0, and share no table entries with this one.
    fn for_distance_proofs(&self) -> Option<Self> {
        None
    }

    /// Whether the best move of a search to `found_at` should go first, before any ordering, at `depth`.
    #[inline(always)]
    fn trusts_table_move(&self, _node: &Self::Node, _depth: Depth, _found_at: Depth) -> bool {
        true
    }

    /// Whether the node is large enough to repay sharing its moves among threads.
    fn worth_splitting(&self, node: &Self::Node, depth: Depth) -> bool;

    /// Whether the node is large enough to repay an enhanced transposition cut-off (ETC): probing all its children first.
    #[inline(always)]
    fn worth_etc(&self, _node: &Self::Node, _depth: Depth) -> bool {
        false
    }

    /// The ProbCut test for a null window at `goal`. Never asked under `Selectivity::NONE`.
    #[inline(always)]
    fn probcut(&self, _worker: &Worker, _node: &Self::Node, _depth: Depth, _goal: Score) -> Option<ProbCut> {
        None
    }

    /// Plies to take off the first search of a late move, when `tried` moves came
    /// before it. Never asked under `Selectivity::NONE`.
    #[inline(always)]
    fn reduction(&self, _node: &Self::Node, _depth: Depth, _tried: usize) -> Depth {
        0
    }

    /// A score as the table keeps it. Wins that count plies from the root must count them from `node`.
    #[inline(always)]
    fn score_to_table(&self, _node: &Self::Node, score: Score) -> Score {
        score
    }

    /// The inverse of `score_to_table`. Neither is asked about `Score::INFINITY`.
    #[inline(always)]
    fn score_from_table(&self, _node: &Self::Node, score: Score) -> Score {
        score
    }
}
