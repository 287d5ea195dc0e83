//! Draughts as negamax sees it.

use super::bits::Bits;
use super::board::Board;
use super::draws::Counters;
use super::eval::Weights;
use super::history::History;
use super::laws::{Action, Move, Rules, State};
use super::position::Position;
use super::score;
use super::variant::Variant;
use crate::game::Score;
use crate::search::moves::{ListedMove, MAX_MOVES, MoveList};
use crate::search::table::hash;
use crate::search::tree::{Depth, Key, ProbCut, Selectivity, Tree, Window};
use crate::search::worker::{Stopped, Worker};

/// The longest cycle, in plies, that the search sees as a repetition.
const REMEMBERED_PLIES: usize = 8;
/// Each side must move away and back.
const SHORTEST_CYCLE: usize = 4;
/// What a piece taken or a crown adds to a move's priority: more than any history can.
const PRIORITY_OF_A_GAIN: i32 = 1 << 16;
/// Threads share the moves of a node from this depth up.
const SPLIT_DEPTH: Depth = 7;

/// ProbCut is tried from this depth up, by a search of `PROBCUT_DEPTH_PERCENT` of the depth.
const FIRST_PROBCUT_DEPTH: Depth = 3;
const PROBCUT_DEPTH_PERCENT: Depth = 40;
/// ProbCut's margin, in hundredths of a man.
const PROBCUT_MARGIN: i32 = 20;
const PROBCUT_MARGIN_PER_PLY: i32 = 10;

/// Late move reductions: each of these that a move meets takes a ply off its first search.
const REDUCTIONS: [Lateness; 2] = [Lateness { depth: 3, tried: 2 }, Lateness { depth: 6, tried: 5 }];

/// The least depth, and the fewest moves tried before.
struct Lateness {
    depth: Depth,
    tried: usize,
}

/// What a draughts engine keeps between searches.
pub(crate) struct SearchState {
    weights: Weights,
    /// One for each thread.
    histories: Vec<History>,
}

impl SearchState {
    pub(crate) fn new(weights: Weights, threads: usize) -> Self {
        Self { weights, histories: (0..threads).map(|_| History::new()).collect() }
    }

    pub(crate) fn clear(&mut self) {
        self.histories.fill_with(History::new);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<V> {
    state: State<V>,
    counters: Counters,
    /// From the root.
    ply: i32,
    /// The pieces of the side to move on the boards before this one, the latest first,
    /// back to the root or to the last capture or man's move. The rest are 0.
    recent: [Bits; REMEMBERED_PLIES],
}

impl<V: Variant> Node<V> {
    /// Only kings have moved, one side's at a time, so two neighbours in `recent` are a whole board.
    #[inline(always)]
    fn repeats(&self) -> bool {
        let board = &self.state.board;
        self.recent[SHORTEST_CYCLE - 2..].as_chunks().0.contains(&[board.opponent, board.own])
    }
}

/// The tree below one position of a game.
pub(crate) struct DraughtsTree<'a, V> {
    search_state: &'a SearchState,
    material_alone: bool,
    rules: Rules<V>,
    is_over: bool,
    /// Whether the root's moves include those that neglect a capture. Below the root they are
    /// never searched: the opponent could insist, so none can be better than the capture.
    with_neglects: bool,
    /// The boards that have come up twice in the game.
    seen_twice: Vec<Board<V>>,
}

impl<'a, V: Variant> DraughtsTree<'a, V> {
    /// The tree and its root. Unless `every_move` is to be scored, neglects are left out.
    pub(crate) fn new(position: &Position<V>, search_state: &'a SearchState, every_move: bool) -> (Self, Node<V>) {
        let earlier = &position.earlier;
        let seen_twice = (0..earlier.len()).filter(|&at| earlier[..at].contains(&earlier[at])).map(|at| earlier[at]);
        let tree = Self {
            search_state,
            material_alone: search_state.weights.counts_material_alone(),
            rules: position.rules,
            is_over: position.outcome().is_some(),
            with_neglects: every_move,
            seen_twice: seen_twice.collect(),
        };
        (tree, Node { state: position.state, counters: position.counters, ply: 0, recent: [0; _] })
    }

    /// Within the search the second occurrence counts as a draw: whoever allowed it can allow a third.
    #[inline(always)]
    fn is_drawn(&self, node: &Node<V>) -> bool {
        let board = &node.state.board;
        let repeats = || node.repeats() || self.seen_twice.contains(board);
        board.kings != 0
            && (node.counters.idle > 0 && repeats() || node.counters.draw::<V>().is_some())
            && node.state.neglect().is_none()
            && node.state.has_move()
    }

    #[inline(always)]
    fn history(&self, worker: &Worker) -> &History {
        &self.search_state.histories[worker.thread]
    }
}

impl<V: Variant> Tree for DraughtsTree<'_, V> {
    type Node = Node<V>;
    type Move = Move<V>;

    /// A board, its kings and its counters don't fit two words. Positions that differ only in
    /// where men stand never share a key; any other two do by a chance of about 1 in 2¹²⁸.
    #[inline(always)]
    fn key(&self, node: &Node<V>) -> Key {
        let neglect = node
            .state
            .neglect()
            .map_or(0, |neglect| (neglect.from.number() << 8 | neglect.to.number()) << 1 | u32::from(neglect.crowned));
        let board = &node.state.board;
        // Only English draughts has neglects, and only Polish fills more than 16 bits of urgency.
        let history = u64::from(neglect) << 16 | u64::from(node.counters.urgency::<V>());
        let rest = board.kings | (board.to_move as u64) << 63;
        [board.own ^ hash([rest, history]), board.opponent ^ hash([history, rest])]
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
            _ => node.state.for_each_dutiful_move(push),
        }
    }

    #[inline(always)]
    fn play(&self, node: &Node<V>, legal_move: Move<V>) -> Node<V> {
        let state = node.state.after(legal_move);
        let counters = node.counters.advanced(&node.state.board, &state.board);
        let mut recent = [0; REMEMBERED_PLIES];
        if counters.idle > 0 {
            recent[0] = node.state.board.own;
            recent[1..].copy_from_slice(&node.recent[..REMEMBERED_PLIES - 1]);
        }
        Node { state, counters, ply: node.ply + 1, recent }
    }

    #[inline(always)]
    fn final_score(&self, node: &Node<V>) -> Score {
        if node.state.has_move() { Score::ZERO } else { score::loss_in(node.ply) }
    }

    #[inline(always)]
    fn evaluate(&self, _worker: &Worker, node: &Node<V>) -> Score {
        let (weights, board) = (&self.search_state.weights, &node.state.board);
        if self.material_alone { weights.evaluate_material(board) } else { weights.evaluate(board) }
    }

    /// Declining to answer while a capture or a huff is due is the quiescence search.
    #[inline(always)]
    fn shortcut(&self, worker: &mut Worker, node: &Node<V>, depth: Depth, window: Window) -> Option<Score> {
        if self.is_drawn(node) {
            return Some(Score::ZERO);
        }
        // Nothing here can match a win, or be as bad as a loss, that is known nearer the root.
        let (worst, best) = (score::loss_in(node.ply), -score::loss_in(node.ply + 1));
        if best <= window.alpha || worst >= window.beta {
            return Some(if worst >= window.beta { worst } else { best });
        }
        let state = &node.state;
        let is_quiet = || state.neglect().is_none() && state.board.capturers() == 0 && state.board.has_quiet_step();
        (depth == 0 && is_quiet()).then(|| self.evaluate(worker, node))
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
                gain as i32 * PRIORITY_OF_A_GAIN + history.rate(board, step)
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn note_cut_off(&self, worker: &Worker, node: &Node<V>, tried: &[ListedMove<Move<V>>]) {
        for (place, listed) in tried.iter().enumerate() {
            if let Some(step) = listed.legal_move.step().filter(|step| step.taken == 0) {
                self.history(worker).note(&node.state.board, step, place + 1 == tried.len());
            }
        }
    }

    /// A forced move costs no depth, nor does insisting, which only goes back.
    #[inline(always)]
    fn depth_after(&self, legal_move: Move<V>, choices: usize, depth: Depth) -> Depth {
        if choices == 1 || legal_move.0 == Action::Insist { depth } else { (depth - 1).max(0) }
    }

    fn is_decided(&self, score: Score) -> bool {
        score::distance(score).is_some()
    }

    /// Pruning can hide a win but not invent one. Deepening goes on until a quicker win would be in sight.
    fn proves(&self, score: Score, depth: Depth, _selectivity: Selectivity) -> bool {
        score::distance(score).is_some_and(|plies| plies <= depth)
    }

    #[inline(always)]
    fn worth_splitting(&self, _node: &Node<V>, depth: Depth) -> bool {
        depth >= SPLIT_DEPTH
    }

    #[inline(always)]
    fn probcut(&self, _node: &Node<V>, depth: Depth, _selectivity: Selectivity) -> Option<ProbCut> {
        let margin = Score(Score::UNIT * (PROBCUT_MARGIN + PROBCUT_MARGIN_PER_PLY * depth) / 100);
        let shallow = depth * PROBCUT_DEPTH_PERCENT / 100;
        (depth >= FIRST_PROBCUT_DEPTH).then_some(ProbCut { depth: shallow, margin, static_margin: Score::ZERO })
    }

    #[inline(always)]
    fn reduction(&self, node: &Node<V>, depth: Depth, tried: usize) -> Depth {
        let plies = REDUCTIONS.iter().filter(|late| depth >= late.depth && tried >= late.tried).count();
        if plies == 0 || node.ply == 0 || node.state.board.capturers() != 0 { 0 } else { plies as Depth }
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

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap};

    use super::*;
    use crate::draughts::tests::random_games;
    use crate::draughts::{English, Polish};

    /// Follows random games down the tree, and returns how many repetitions it met.
    fn keys_and_repetitions_are_right<V: Variant>(rules: &str) -> usize {
        let search_state = SearchState::new(Weights::with::<V>(&BTreeMap::new()).unwrap(), 1);
        let (mut named, mut repetitions) = (HashMap::new(), 0);
        for game in random_games::<V>(rules, 300) {
            let (tree, mut node) = DraughtsTree::new(game.start(), &search_state, true);
            for (position, played) in game.steps() {
                let board = position.state.board;
                let repeats = position.earlier.iter().rev().take(REMEMBERED_PLIES).any(|&earlier| earlier == board);
                assert_eq!(node.repeats(), repeats, "{position}");
                repetitions += usize::from(repeats);
                let identity = (board, node.state.neglect(), node.counters.urgency::<V>());
                assert!(*named.entry(tree.key(&node)).or_insert(identity) == identity, "{position}");
                node = tree.play(&node, played);
            }
        }
        repetitions
    }

    #[test]
    fn repetitions_are_found_exactly_and_no_two_positions_of_random_games_share_a_key() {
        assert!(keys_and_repetitions_are_right::<English>("modern") > 0);
        assert!(keys_and_repetitions_are_right::<English>("huffing") > 0);
        keys_and_repetitions_are_right::<Polish>("modern");
    }
}
