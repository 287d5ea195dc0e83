//! A game with its variations and notes.

use super::notes::{Note, Place};
use super::record::Record;
use super::state::GameState;
use crate::sort::SortFew;
use crate::text::joined;

/// The most moves in one tree, variations included.
pub(crate) const MAX_MOVES: usize = 50_000;

/// A node's index in one tree. It stays valid as the tree grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

#[derive(Clone, Debug)]
struct Node<T: GameState> {
    /// The parent, and the move from the parent to this node. `None` for the root.
    arrival: Option<(NodeId, T::Action)>,
    position: T,
    /// The main line first.
    children: Vec<NodeId>,
    notes: Vec<(Place, Note)>,
}

/// A game with its variations. Every move is legal, and a pass is a move. The nodes are stored in a flat vector, so
/// that no depth of tree overflows the stack.
#[derive(Clone, Debug)]
pub(crate) struct GameTree<T: GameState> {
    nodes: Vec<Node<T>>,
}

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);
}

impl<T: GameState> GameTree<T> {
    /// A tree with the moves of `record` as its only line.
    pub(crate) fn new(record: &Record<T>) -> Self {
        let root = Node { arrival: None, position: record.start().clone(), children: Vec::new(), notes: Vec::new() };
        let mut tree = Self { nodes: vec![root] };
        record.moves().iter().fold(NodeId::ROOT, |node, &played| tree.add(node, played));
        tree
    }

    pub(crate) fn position(&self, node: NodeId) -> &T {
        &self.nodes[node.0].position
    }

    /// The parent of `node`, and the move from the parent to `node`. `None` for the root.
    pub(crate) fn arrival(&self, node: NodeId) -> Option<(NodeId, T::Action)> {
        self.nodes[node.0].arrival
    }

    /// The main line first.
    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// What is written around the move that leads to `node`, in order.
    pub(crate) fn notes(&self, node: NodeId) -> &[(Place, Note)] {
        &self.nodes[node.0].notes
    }

    pub(crate) fn add_note(&mut self, node: NodeId, place: Place, note: Note) {
        self.nodes[node.0].notes.push((place, note));
    }

    /// The comments straight after the move that leads to `node`, joined. For the root, those before the game.
    pub(crate) fn comment(&self, node: NodeId) -> String {
        joined(self.notes(node).iter().filter(|note| is_own_comment(note)).filter_map(|(_, note)| note.text()), " ")
    }

    /// Replaces the comments that `comment` returns by `text`. An empty `text` removes them.
    pub(crate) fn set_comment(&mut self, node: NodeId, text: &str) {
        self.nodes[node.0].notes.retain(|note| !is_own_comment(note));
        if !text.is_empty() {
            self.insert_note(node, Note::Comment(text.into()));
        }
    }

    /// Adds a note straight after the move and its marks.
    pub(crate) fn insert_note(&mut self, node: NodeId, note: Note) {
        let notes = &mut self.nodes[node.0].notes;
        let comes_first = |(place, note): &&(Place, Note)| *place == Place::BeforeMove || matches!(note, Note::Mark(_));
        notes.insert(notes.iter().take_while(comes_first).count(), (Place::AfterMove, note));
    }

    /// Whether `MAX_MOVES` moves have been added. `add` does not check this, so code that adds moves from input must.
    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() > MAX_MOVES
    }

    /// The node after a legal move. A move that is new becomes the last variation.
    pub(crate) fn add(&mut self, parent: NodeId, legal_move: T::Action) -> NodeId {
        let arrival = Some((parent, legal_move));
        let known = self.children(parent).iter().copied().find(|&child| self.arrival(child) == arrival);
        known.unwrap_or_else(|| self.add_twin(parent, legal_move))
    }

    /// Adds a node after a legal move, even if `parent` already has a child with that move; such siblings are "twins".
    /// A twin lets a variation continue from the end of a game without lengthening the game itself.
    pub(crate) fn add_twin(&mut self, parent: NodeId, legal_move: T::Action) -> NodeId {
        let (child, position) = (NodeId(self.nodes.len()), self.position(parent).applied(legal_move));
        self.nodes.push(Node {
            arrival: Some((parent, legal_move)),
            position,
            children: Vec::new(),
            notes: Vec::new(),
        });
        self.nodes[parent.0].children.push(child);
        child
    }

    /// A twin of `node`, which is added if there is none. The root is its own twin.
    pub(crate) fn twin_of(&mut self, node: NodeId) -> NodeId {
        let Some((parent, played)) = self.arrival(node) else { return node };
        let known = self.twins(node).next();
        known.unwrap_or_else(|| self.add_twin(parent, played))
    }

    /// The twins of `node`: its siblings with the same move.
    pub(crate) fn twins(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let siblings = self.arrival(node).into_iter().flat_map(|(parent, _)| self.children(parent));
        siblings.copied().filter(move |&other| other != node && self.arrival(other) == self.arrival(node))
    }

    /// Takes `node` out of the tree, with all that follows it. The root stays.
    pub(crate) fn remove(&mut self, node: NodeId) {
        if let Some((parent, _)) = self.arrival(node) {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }

    /// Makes the line through `node` the main line.
    pub(crate) fn promote(&mut self, node: NodeId) {
        for pair in self.path_to(node).windows(2) {
            self.nodes[pair[0].0].children.sort_few_by_key(|&child| child != pair[1]);
        }
    }

    /// `node` and the main line after it.
    pub(crate) fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| self.children(node).first().copied())
    }

    /// Where the main line ends.
    pub(crate) fn main_end(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// Every node in preorder, main lines first.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || waiting.pop().inspect(|&node| waiting.extend(self.children(node).iter().rev())))
    }

    /// The nodes from the root to `node`, both included.
    pub(crate) fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(node), |&node| Some(self.arrival(node)?.0)).collect();
        path.reverse();
        path
    }

    /// The game that leads to `node`, without tags.
    pub(crate) fn record_to(&self, node: NodeId) -> Record<T> {
        let mut record = Record::new(self.position(NodeId::ROOT).clone());
        self.path_to(node)
            .into_iter()
            .filter_map(|node| self.arrival(node))
            .for_each(|(_, played)| record.push(played));
        record
    }
}

fn is_own_comment(note: &(Place, Note)) -> bool {
    matches!(note, (Place::AfterMove, Note::Comment(_)))
}
