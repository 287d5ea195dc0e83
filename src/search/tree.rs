//! What the search needs to know about a game.

use std::fmt::Debug;

use super::moves::{MoveList, Ranked};
use super::worker::{Stopped, Worker};
use crate::game::Score;

/// A position's name in the table. Two words hold a whole Reversi board, so no proof rests on a hash.
pub(crate) type Key = [u64; 2];

/// Plies still to search. At 0 only unquiet positions are searched on.
pub(crate) type Depth = i32;

/// The scores that matter to a node: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: Score(-Score::INFINITY.0), beta: Score::INFINITY };

    /// Asks only whether the score is above `alpha`.
    #[inline(always)]
    pub(crate) fn null(alpha: Score) -> Self {
        Self { alpha, beta: alpha + Score::STEP }
    }

    /// Whether no multiple of `grain` lies inside.
    #[inline(always)]
    pub(crate) fn is_null(self, grain: Score) -> bool {
        self.beta - self.alpha <= grain
    }

    #[inline(always)]
    pub(crate) fn contains(self, score: Score) -> bool {
        self.alpha < score && score < self.beta
    }

    /// The same window as the other side sees it.
    #[inline(always)]
    pub(crate) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// How much a search may prune on statistical evidence. Greater is safer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Selectivity(pub(crate) u8);

impl Selectivity {
    /// No such pruning: the result is plain minimax.
    pub(crate) const NONE: Self = Self(7);
}

/// A shallow search that may stand in for a deep one (ProbCut).
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub(crate) depth: Depth,
    /// How far beyond the window the shallow score must lie.
    pub(crate) margin: Score,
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
    const FINAL_GRAIN: Score = Score::STEP;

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

    /// Gives each of `list.remaining()` a rank; the highest is searched first.
    /// The table's move has been tried by then, and is not among them.
    fn rank(
        &self,
        worker: &mut Worker,
        node: &Self::Node,
        list: &mut MoveList<Self::Move>,
        depth: Depth,
        window: Window,
    ) -> Result<(), Stopped>;

    /// Hears that the last of `tried` refuted `node`, for a game that ranks moves by their history.
    #[inline(always)]
    fn note_cut_off(&self, _worker: &Worker, _node: &Self::Node, _tried: &[Ranked<Self::Move>]) {}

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
    fn is_decided(&self, _score: Score) -> bool {
        false
    }

    /// Whether a search of this effort is proof of a score that it found at the end of the game.
    fn proves(&self, _score: Score, _depth: Depth, selectivity: Selectivity) -> bool {
        selectivity == Selectivity::NONE
    }

    /// Whether the best move of a search to `found_at` should go first, unranked, at `depth`.
    #[inline(always)]
    fn trusts_hint(&self, _node: &Self::Node, _depth: Depth, _found_at: Depth) -> bool {
        true
    }

    /// Whether the node is large enough to repay sharing its moves among threads.
    fn worth_splitting(&self, node: &Self::Node, depth: Depth) -> bool;

    /// Whether the node is large enough to repay looking up all its children first.
    #[inline(always)]
    fn worth_probing_children(&self, _node: &Self::Node, _depth: Depth) -> bool {
        false
    }

    /// The ProbCut test for a null-window node. Never asked under `Selectivity::NONE`.
    #[inline(always)]
    fn probe(&self, _node: &Self::Node, _depth: Depth, _selectivity: Selectivity) -> Option<Probe> {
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
