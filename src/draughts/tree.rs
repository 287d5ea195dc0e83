//! Draughts as negamax sees it.

use super::bits::Bits;
use super::board::{Board, Step};
use super::captures::{Captures, Duplicates};
use super::draws::Counters;
use super::evaluation::Evaluation;
use super::history::History;
use super::laws::{Action, Move, Rules};
use super::lead::Lead;
use super::margins::{FIRST_PROBCUT_DEPTH, margin_for_lead, probcut_depth};
use super::node::Node;
use super::position::Position;
use super::pruning::{MAX_PRUNED_DEPTH, Pruning, cautious_reduction, is_contested, presses_an_ending};
use super::score;
use super::tables::{Probe, Verdict};
use super::variant::Variant;
use crate::cpu::KernelChoice;
use crate::game::Score;
use crate::search::eval_cache::EvalCache;
use crate::search::moves::{ListedMove, MAX_MOVES, MoveList};
use crate::search::table::hash;
use crate::search::tree::{Depth, Key, ProbCut, Tree, Window};
use crate::search::worker::{Stopped, Worker};

/// What a piece taken or a crown adds to a move's priority: more than any history can.
const PRIORITY_OF_A_GAIN: i32 = 1 << 16;
/// Threads share the moves of a node from this depth up.
const SPLIT_DEPTH: Depth = 7;

/// Keeps the table entries of distance proofs apart from the others.
const PROOF_SALT: u64 = 0x5bd1_e995_9e37_79b9;

/// What a draughts engine keeps between searches.
pub(crate) struct SearchState<V> {
    kernel: KernelChoice,
    evaluation: Evaluation<V>,
    evaluations: EvalCache,
    /// One for each thread.
    histories: Vec<History>,
    pub(super) pruning: Pruning,
}

impl<V> SearchState<V> {
    pub(crate) fn new(evaluation: Evaluation<V>, threads: usize) -> Self {
        Self {
            kernel: KernelChoice::chosen(),
            evaluation,
            evaluations: EvalCache::new(threads),
            histories: (0..threads).map(|_| History::new()).collect(),
            pruning: Pruning::FITTED,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.histories.iter_mut().for_each(History::clear);
    }
}

/// The tree below one position of a game.
pub(crate) struct DraughtsTree<'a, V> {
    search_state: &'a SearchState<V>,
    tables: Option<Probe<'a, V>>,
    rules: Rules<V>,
    is_over: bool,
    /// Whether the root's moves include those that neglect a capture. Below the root they are
    /// never searched: the opponent could insist, so none can be better than the capture.
    with_neglects: bool,
    /// The boards that have come up twice in the game.
    seen_twice: Vec<Board<V>>,
    /// Whether play goes on from a return to the root. It must where a move is scored beside the best one: a move
    /// that only loses time would pass for a draw, although the best can still be played afterwards.
    pub(crate) may_return_to_root: bool,
    /// See `Tree::for_distance_proofs`.
    proves_distances: bool,
    lead: Option<Lead>,
    /// Mixed into every key, where scores mean something else than usual.
    salt: u64,
}

impl<'a, V: Variant> DraughtsTree<'a, V> {
    /// The tree and its root. Unless `every_move` is to be scored, neglects are left out.
    pub(crate) fn new(
        position: &Position<V>,
        search_state: &'a SearchState<V>,
        tables: Option<Probe<'a, V>>,
        every_move: bool,
    ) -> (Self, Node<V>) {
        let lead = Lead::at_stake(position);
        let tree = Self {
            search_state,
            tables,
            rules: position.rules,
            is_over: position.outcome().is_some(),
            with_neglects: every_move,
            seen_twice: position.seen_twice(),
            may_return_to_root: false,
            proves_distances: false,
            lead,
            salt: lead.map_or(0, Lead::salt),
        };
        (tree, Node::root(position))
    }

    /// Within the search the second occurrence counts as a draw: whoever allowed it can allow a third.
    /// A proof does without that, since a draw that holds for one path only could hide a quick win from another.
    #[inline(always)]
    fn is_drawn(&self, node: &Node<V>) -> bool {
        let board = &node.state.board;
        let is_excused = || self.proves_distances || self.may_return_to_root && node.repeats_root();
        let repeats = || node.repeats() && !is_excused() || self.seen_twice.contains(board);
        board.kings != 0
            && (node.counters.idle > 0 && repeats() || node.counters.draw::<V>().is_some())
            && node.state.neglect().is_none()
            && node.state.has_move()
    }

    /// The tables' score for a board `depth` plies above the horizon, unless it has to be searched.
    #[inline(always)]
    fn table_score(
        &self,
        worker: &Worker,
        (board, counters): (&Board<V>, Counters),
        (ply, depth): (i32, Depth),
        window: Window,
    ) -> Option<Score> {
        let tables = self.tables.as_ref()?;
        if self.proves_distances {
            return tables.proven_score(board, counters, ply, window);
        }
        match tables.verdict(board, counters, ply)? {
            Verdict::Score(score) => Some(self.discounted(board, score)),
            Verdict::Far { wins } => {
                // Without a distance, only searching on shows which of two wins makes progress.
                let [least, most] = [-Score::INFINITY, Score::INFINITY].map(|estimate| score::far_end(wins, estimate));
                let is_enough = if wins { window.beta <= least } else { window.alpha >= most };
                (is_enough || depth == 0).then(|| score::far_end(wins, self.static_score(worker, board)))
            }
        }
    }

    /// The quiescence search plays out the captures. Looking on at threats or sacrifices gains nothing in a match.
    #[inline(always)]
    fn quiesce(&self, worker: &mut Worker, board: &Board<V>, counters: Counters, ply: i32, window: Window) -> Score {
        match board.capturers() {
            0 if !board.has_quiet_step() => score::loss_in(ply),
            0 if self.proves_distances => Score::ZERO,
            0 => self.discounted(board, self.static_score(worker, board)),
            capturers => self.best_capture(worker, board, capturers, counters, ply, window),
        }
    }

    fn best_capture(
        &self,
        worker: &mut Worker,
        board: &Board<V>,
        capturers: Bits,
        counters: Counters,
        ply: i32,
        mut window: Window,
    ) -> Score {
        self.run(
            #[inline(always)]
            move || {
                let (mut best, mut captures) = (-Score::INFINITY, Captures::new());
                board.list_captures(capturers, Duplicates::Merged, &mut captures);
                for &step in &captures {
                    worker.nodes += 1;
                    let child = board.played(step);
                    let counters = counters.advanced(board, &child);
                    let score = match self.table_score(worker, (&child, counters), (ply + 1, 0), window.flipped()) {
                        Some(score) => score,
                        None => self.quiesce(worker, &child, counters, ply + 1, window.flipped()),
                    };
                    best = best.max(-score);
                    if best >= window.beta {
                        break;
                    }
                    window.alpha = window.alpha.max(best);
                }
                best
            },
        )
    }

    #[inline(always)]
    fn static_score(&self, worker: &Worker, board: &Board<V>) -> Score {
        let SearchState { evaluation, evaluations, .. } = self.search_state;
        let opponent_and_side = board.opponent ^ (board.to_move as u64) << 63;
        let slot = evaluations.slot(worker.thread, hash([board.own ^ hash([board.kings, 0]), opponent_and_side]));
        slot.probe().map(|known| known.score).unwrap_or_else(
            #[inline(always)]
            || {
                let score = self.search_state.kernel.enable(
                    #[inline(always)]
                    || evaluation.of(board),
                );
                slot.store(score.into());
                score
            },
        )
    }

    #[inline(always)]
    fn discounted(&self, board: &Board<V>, score: Score) -> Score {
        self.lead.map_or(score, |lead| lead.discounted(board, score))
    }

    #[inline(always)]
    fn history(&self, worker: &Worker) -> &History {
        &self.search_state.histories[worker.thread]
    }
}

impl<V: Variant> Tree for DraughtsTree<'_, V> {
    type Node = Node<V>;
    type Move = Move<V>;

    /// A shot gives up more men than any margin allows.
    const PROBCUT_NESTS: bool = false;

    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        self.search_state.kernel.enable(body)
    }

    #[inline(always)]
    fn key(&self, node: &Node<V>) -> Key {
        let [first, second] = node.key();
        [first ^ self.salt, second]
    }

    #[inline(always)]
    fn moves(&self, node: &Node<V>, list: &mut MoveList<Move<V>>) {
        // Only a composed position can lead to more moves than a list holds.
        let push = |legal_move| {
            if list.len() < MAX_MOVES {
                list.push(legal_move);
            }
        };
        match node.ply {
            0 if self.is_over => {}
            0 if self.with_neglects => node.state.for_each_move(self.rules, push),
            _ => node.state.for_each_move_without_neglect(push),
        }
    }

    #[inline(always)]
    fn play(&self, node: &Node<V>, legal_move: Move<V>) -> Node<V> {
        node.after(legal_move)
    }

    #[inline(always)]
    fn final_score(&self, node: &Node<V>) -> Score {
        if node.state.has_move() { Score::ZERO } else { score::loss_in(node.ply) }
    }

    #[inline(always)]
    fn evaluate(&self, worker: &Worker, node: &Node<V>) -> Score {
        self.discounted(&node.state.board, self.static_score(worker, &node.state.board))
    }

    #[inline(always)]
    fn shortcut(
        &self,
        worker: &mut Worker,
        node: &Node<V>,
        depth: Depth,
        window: Window,
    ) -> Result<Option<Score>, Stopped> {
        let Node { state, counters, ply, .. } = node;
        if self.is_drawn(node) {
            return Ok(Some(self.discounted(&state.board, Score::ZERO)));
        }
        if let Some(score) = self.table_score(worker, (&state.board, *counters), (*ply, depth), window) {
            return Ok(Some(score));
        }
        // Nothing here can match a win, or be as bad as a loss, that is known nearer the root.
        let (worst, best) = (score::loss_in(node.ply), -score::loss_in(node.ply + 1));
        if best <= window.alpha || worst >= window.beta {
            return Ok(Some(if worst >= window.beta { worst } else { best }));
        }
        if depth > 0 || state.neglect().is_some() {
            return Ok(None);
        }
        Ok(Some(self.quiesce(worker, &state.board, *counters, *ply, window)))
    }

    #[inline(always)]
    fn order_moves(
        &self,
        worker: &mut Worker,
        node: &Node<V>,
        list: &mut MoveList<Move<V>>,
        _depth: Depth,
        _window: Window,
    ) -> Result<(), Stopped> {
        let (history, board) = (self.history(worker), &node.state.board);
        for listed in list.remaining() {
            listed.priority = listed.legal_move.step().map_or(0, |step| {
                let gain =
                    step.taken.count_ones() + u32::from(listed.legal_move.huffed().is_some() || board.crowns(step));
                gain as i32 * PRIORITY_OF_A_GAIN + history.log_odds(node, step)
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn note_cut_off(&self, worker: &Worker, node: &Node<V>, _depth: Depth, tried: &[ListedMove<Move<V>>]) {
        for (place, listed) in tried.iter().enumerate() {
            if let Some(step) = listed.legal_move.step().filter(|step| step.taken == 0) {
                self.history(worker).learn(node, step, place + 1 == tried.len(), self.search_state.pruning.rates);
            }
        }
    }

    /// A forced move costs no depth, nor does insisting, which only goes back.
    #[inline(always)]
    fn depth_after(&self, legal_move: Move<V>, choices: usize, depth: Depth) -> Depth {
        if choices == 1 || legal_move.0 == Action::Insist { depth } else { (depth - 1).max(0) }
    }

    fn plies_to_end(&self, score: Score) -> Option<Depth> {
        score::distance(score)
    }

    fn for_distance_proofs(&self) -> Option<Self> {
        Some(Self {
            seen_twice: self.seen_twice.clone(),
            proves_distances: true,
            lead: None,
            salt: PROOF_SALT,
            ..*self
        })
    }

    #[inline(always)]
    fn worth_splitting(&self, _node: &Node<V>, depth: Depth) -> bool {
        depth >= SPLIT_DEPTH
    }

    #[inline(always)]
    fn probcut(&self, worker: &Worker, node: &Node<V>, depth: Depth, goal: Score) -> Option<ProbCut> {
        let board = &node.state.board;
        if depth < FIRST_PROBCUT_DEPTH || board.capturers() != 0 || presses_an_ending(board, goal) {
            return None;
        }
        let SearchState { evaluation, pruning, .. } = self.search_state;
        let percent = if is_contested(board, goal) { pruning.probcut_margin } else { 100 };
        let margin = Score(evaluation.margin(board).at(depth).0 * percent / 100) + margin_for_lead::<V>(goal);
        Some(ProbCut {
            depth: probcut_depth(depth),
            margin,
            lean: Score::ZERO,
            softness: 0,
            static_score: self.evaluate(worker, node),
            static_margin: Score(pruning.static_margin),
        })
    }

    #[inline(always)]
    fn reduction(
        &self,
        worker: &Worker,
        node: &Node<V>,
        legal_move: Move<V>,
        depth: Depth,
        tried: usize,
        alpha: Score,
    ) -> Depth {
        let is_reducible = |step: &Step<V>| step.taken == 0 && depth > 1 && node.ply > 0;
        let Some(step) = legal_move.step().filter(is_reducible) else { return 0 };
        if !is_contested(&node.state.board, alpha) {
            return cautious_reduction(depth, tried);
        }
        let after = node.state.board_for(legal_move).played(step);
        let odds = self.history(worker).log_odds(node, step);
        let shortfall = alpha - self.evaluate(worker, node);
        self.search_state.pruning.reduction(&after, depth, tried, odds, shortfall)
    }

    /// A capture or a crowning is never pruned, since its priority is above any odds.
    #[inline(always)]
    fn prunes(&self, worker: &Worker, node: &Node<V>, priority: i32, depth: Depth, alpha: Score) -> bool {
        depth <= MAX_PRUNED_DEPTH
            && node.ply > 0
            && is_contested(&node.state.board, alpha)
            && priority < PRIORITY_OF_A_GAIN / 2
            && priority < self.search_state.pruning.least_odds(depth, alpha - self.evaluate(worker, node))
    }

    #[inline(always)]
    fn score_to_table(&self, node: &Node<V>, score: Score) -> Score {
        score::nearer(score, node.ply)
    }

    #[inline(always)]
    fn score_from_table(&self, node: &Node<V>, score: Score) -> Score {
        score::nearer(score, -node.ply)
    }
}
