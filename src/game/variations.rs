//! A game with its variations and comments.

use super::record::Record;
use super::tabletop::Tabletop;

/// The most moves in one tree, variations included.
pub(crate) const MAX_MOVES: usize = 50_000;

/// A place in one tree. It stays valid as the tree grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

#[derive(Clone, Debug)]
struct Node<T: Tabletop> {
    /// The node before, and the move that leads from it. `None` for the root.
    arrival: Option<(NodeId, T::Action)>,
    position: T,
    /// The main line first.
    children: Vec<NodeId>,
    comment: String,
    marks: Vec<u8>,
}

/// Every move in it is legal, and a pass is a move. The nodes lie side by side, so no depth overflows the stack.
#[derive(Clone, Debug)]
pub(crate) struct GameTree<T: Tabletop> {
    nodes: Vec<Node<T>>,
}

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);
}

impl<T: Tabletop> GameTree<T> {
    /// A tree with the moves of `record` as its only line.
    pub(crate) fn new(record: &Record<T>) -> Self {
        let root = Node {
            arrival: None,
            position: record.start().clone(),
            children: Vec::new(),
            comment: String::new(),
            marks: Vec::new(),
        };
        let mut tree = Self { nodes: vec![root] };
        record.moves().iter().fold(NodeId::ROOT, |node, &played| tree.add(node, played));
        tree
    }

    pub(crate) fn position(&self, node: NodeId) -> &T {
        &self.nodes[node.0].position
    }

    /// The node before, and the move that leads from it to `node`.
    pub(crate) fn arrival(&self, node: NodeId) -> Option<(NodeId, T::Action)> {
        self.nodes[node.0].arrival
    }

    /// The main line first.
    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// What is said after the move that leads to `node`; of the root, before the game.
    pub(crate) fn comment(&self, node: NodeId) -> &str {
        &self.nodes[node.0].comment
    }

    pub(crate) fn comment_mut(&mut self, node: NodeId) -> &mut String {
        &mut self.nodes[node.0].comment
    }

    /// The judgements of the move that leads to `node`, by PGN's numbers: 1 is `!`, 2 `?`, 3 `!!` and 4 `??`.
    pub(crate) fn marks(&self, node: NodeId) -> &[u8] {
        &self.nodes[node.0].marks
    }

    pub(crate) fn mark(&mut self, node: NodeId, mark: u8) {
        if !self.marks(node).contains(&mark) {
            self.nodes[node.0].marks.push(mark);
        }
    }

    /// Whether `MAX_MOVES` have been added. Whoever adds moves from outside must ask.
    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() > MAX_MOVES
    }

    /// The node after a legal move. A move that is new becomes the last variation.
    pub(crate) fn add(&mut self, parent: NodeId, legal_move: T::Action) -> NodeId {
        let arrival = Some((parent, legal_move));
        if let Some(&known) = self.children(parent).iter().find(|&&child| self.arrival(child) == arrival) {
            return known;
        }
        let (child, position) = (NodeId(self.nodes.len()), self.position(parent).applied(legal_move));
        self.nodes.push(Node { arrival, position, children: Vec::new(), comment: String::new(), marks: Vec::new() });
        self.nodes[parent.0].children.push(child);
        child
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
            self.nodes[pair[0].0].children.sort_by_key(|&child| child != pair[1]);
        }
    }

    /// `node` and the main line after it.
    pub(crate) fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(node), |&node| self.children(node).first().copied())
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
