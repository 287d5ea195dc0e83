//! The current node in a game tree, and the line along which undo and redo move.

use crate::game::variations::{GameTree, NodeId};
use crate::game::{Game, GameState, Record};
use crate::playable::BoardGame;
use crate::playable::view::Trace;

/// Forced passes are played automatically, so the current position is never one with a forced pass.
#[derive(Clone, Debug)]
pub(crate) struct History<T: GameState> {
    tree: GameTree<T>,
    /// The nodes from the root on: one more than there are moves.
    line: Vec<NodeId>,
    /// How many of the line's moves are on the board. The rest were undone, and can be redone.
    ply: usize,
}

impl<T: GameState> History<T> {
    /// At the end of `record`.
    pub(crate) fn new(record: &Record<T>) -> Self {
        Self::in_tree(GameTree::new(record))
    }

    /// At the end of the main line.
    pub(crate) fn in_tree(tree: GameTree<T>) -> Self {
        let line: Vec<_> = tree.line_from(NodeId::ROOT).collect();
        let mut history = Self { tree, ply: line.len() - 1, line };
        history.make_forced_moves();
        history
    }

    pub(crate) fn position(&self) -> &T {
        self.position_at(self.ply)
    }

    /// The position after `ply` moves of the line.
    pub(crate) fn position_at(&self, ply: usize) -> &T {
        self.tree.position(self.line[ply])
    }

    /// The move that is made in `position_at(ply)`.
    pub(crate) fn move_at(&self, ply: usize) -> T::Action {
        self.tree.arrival(self.line[ply + 1]).expect("only the root has no move").1
    }

    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The ply at the line's end, which is past any moves that were taken back.
    pub(crate) fn last_ply(&self) -> usize {
        self.line.len() - 1
    }

    pub(crate) fn has_moves_ahead(&self) -> bool {
        self.ply < self.last_ply()
    }

    /// The game so far.
    pub(crate) fn record(&self) -> Record<T> {
        self.tree.record_to(self.line[self.ply])
    }

    /// Makes a move, and deletes the moves that were undone.
    pub(crate) fn play(&mut self, legal_move: T::Action) {
        if let Some(taken_back) = self.line.drain(self.ply + 1..).next() {
            self.tree.remove(taken_back);
        }
        self.push(legal_move);
        self.make_forced_moves();
    }

    /// Makes a move without deleting any variation. If the tree has the move already, the line follows the tree from
    /// there.
    pub(crate) fn branch(&mut self, legal_move: T::Action) {
        let node = self.tree.add(self.node(), legal_move);
        self.visit(node);
    }

    /// Goes to `node`, on the line that leads through it.
    pub(crate) fn visit(&mut self, node: NodeId) {
        let path = self.tree.path_to(node);
        let ply = path.len() - 1;
        self.line = path.into_iter().chain(self.tree.line_from(node).skip(1)).collect();
        self.ply = self.last_ply();
        self.make_forced_moves();
        self.go_to(ply);
    }

    pub(crate) fn tree(&self) -> &GameTree<T> {
        &self.tree
    }

    /// A caller that removes a node of the current line must then `visit` another node.
    pub(crate) fn tree_mut(&mut self) -> &mut GameTree<T> {
        &mut self.tree
    }

    pub(crate) fn node(&self) -> NodeId {
        self.node_at(self.ply)
    }

    pub(crate) fn node_at(&self, ply: usize) -> NodeId {
        self.line[ply]
    }

    /// The ply at which the current line leaves the main line.
    pub(crate) fn branch_ply(&self) -> Option<usize> {
        (0..self.last_ply()).find(|&ply| self.tree.children(self.line[ply]).first() != Some(&self.line[ply + 1]))
    }

    /// The stops, in order: the plies that can be current, because they have no forced action.
    pub(crate) fn stops(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.line.len()).filter(|&ply| self.position_at(ply).forced_action().is_none())
    }

    /// Goes to the first stop at or after `ply`.
    pub(crate) fn go_to(&mut self, ply: usize) {
        let stop = self.stops().find(|&stop| stop >= ply);
        self.ply = stop.unwrap_or(self.last_ply());
    }

    /// The ply at which the last move before `ply` was made, passes aside.
    pub(crate) fn stop_before(&self, ply: usize) -> Option<usize> {
        self.stops().rfind(|&stop| stop < ply)
    }

    pub(crate) fn spelling(&self, ply: usize) -> String {
        self.position_at(ply).format_action(self.move_at(ply))
    }

    fn push(&mut self, legal_move: T::Action) {
        self.line.push(self.tree.add(self.line[self.ply], legal_move));
        self.ply += 1;
    }

    fn make_forced_moves(&mut self) {
        while let Some(forced) = self.position().forced_action() {
            self.push(forced);
        }
    }
}

impl<G: Game> History<G> {
    /// The number of the pair of moves that `ply` is in, from 1, and whether it is the pair's second.
    pub(crate) fn numbering(&self, ply: usize) -> (usize, bool) {
        let start = self.position_at(0);
        let index = ply + usize::from(start.to_move() != G::start(start.rules()).to_move());
        (index / 2 + 1, index % 2 == 1)
    }
}

impl<G: BoardGame> History<G> {
    /// What the last move did.
    pub(crate) fn trace(&self) -> Trace {
        let last = self.stop_before(self.ply);
        last.map_or_else(Trace::default, |stop| Trace::of(self.position_at(stop), self.move_at(stop)))
    }

    /// The name of the latest position that has one.
    pub(crate) fn opening(&self) -> Option<&'static str> {
        (0..=self.ply).rev().find_map(|ply| self.position_at(ply).opening_name())
    }
}
