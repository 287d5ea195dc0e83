//! Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//!
//! One tree over the turns that everyone sees serves all the sampled deals, so the player's
//! later choices depend only on what it will really know by then. The other seats play by
//! a policy on their own tiles: choices made in the tree would learn the player's hand.

use rand::Rng;

use super::aim::Aim;
use super::policy::Policy;
use super::position::Position;
use super::turn::Turn;

/// No node has this index as a child or a sibling.
const ROOT: u32 = 0;
/// The weight of UCB's exploring term, in standard deviations of a result.
const EXPLORATION: f64 = 0.7;

/// The turns from the root, as everyone sees them.
#[derive(Clone, Copy)]
struct Node {
    turn: Turn,
    first_child: u32,
    sibling: u32,
    visits: u32,
    /// The mean result for the player.
    worth: f32,
}

impl Node {
    fn new(turn: Turn, sibling: u32) -> Self {
        Self { turn, first_child: ROOT, sibling, visits: 0, worth: 0.0 }
    }
}

/// The search of the seat that is to play at the root.
pub(super) struct SearchTree {
    nodes: Vec<Node>,
    capacity: usize,
    aim: Aim,
    policy: Policy,
    /// The nodes of the present visit.
    path: Vec<u32>,
    /// The mean of the squared results. With the root's worth it gives their spread.
    mean_square: f64,
}

impl SearchTree {
    /// Once it has `bytes`, the tree grows no more.
    pub(super) fn new(aim: Aim, policy: Policy, bytes: usize) -> Self {
        let (nodes, capacity) = (vec![Node::new(Turn::Go, ROOT)], bytes / size_of::<Node>());
        Self { nodes, capacity, aim, policy, path: Vec::new(), mean_square: 0.0 }
    }

    /// Plays `first` and the rest of the hand, learns from the result, and returns it. Turns are counted in `count`.
    pub(super) fn visit(&mut self, mut position: Position, first: Turn, rng: &mut impl Rng, count: &mut u64) -> i32 {
        let (rules, seat) = (position.board.rules, position.board.mover());
        let (mut at, mut turn) = (ROOT, first);
        self.path.push(ROOT);
        loop {
            position.apply(turn);
            *count += 1;
            let Some(child) = self.child(at, turn) else { break };
            self.path.push(child);
            if position.is_over() || self.nodes[child as usize].visits == 0 {
                break;
            }
            at = child;
            let chosen = if position.board.mover() == seat { self.select(at, &position) } else { None };
            turn = chosen.unwrap_or_else(|| self.policy.choose(&position.board, position.own_hand(), rng));
        }
        let worth = self.aim.worth(rules, &self.policy.play_out(position, rng, count), rules.side_of(seat));
        for at in self.path.drain(..) {
            let node = &mut self.nodes[at as usize];
            node.visits = node.visits.saturating_add(1);
            node.worth += (worth as f32 - node.worth) / node.visits as f32;
        }
        self.mean_square += (f64::from(worth * worth) - self.mean_square) / f64::from(self.nodes[ROOT as usize].visits);
        worth
    }

    /// The node after `turn`, which is added if there is room.
    fn child(&mut self, parent: u32, turn: Turn) -> Option<u32> {
        let first = self.nodes[parent as usize].first_child;
        let mut at = first;
        while at != ROOT && self.nodes[at as usize].turn != turn {
            at = self.nodes[at as usize].sibling;
        }
        if at == ROOT && self.nodes.len() < self.capacity {
            at = self.nodes.len() as u32;
            self.nodes.push(Node::new(turn, first));
            self.nodes[parent as usize].first_child = at;
        }
        (at != ROOT).then_some(at)
    }

    /// The player's turn with the highest upper confidence bound. `None` if the tree has no room for them all.
    fn select(&mut self, parent: u32, position: &Position) -> Option<Turn> {
        let turns = position.turns();
        if let [only] = turns[..] {
            return Some(only);
        }
        let variance = (self.mean_square - f64::from(self.nodes[ROOT as usize].worth).powi(2)).max(0.0);
        // A whole logarithm is the same on every CPU.
        let urge = variance * f64::from(self.nodes[parent as usize].visits.ilog2() + 1);
        let mut best = (f64::MIN, None);
        for turn in turns {
            let child = self.child(parent, turn)?;
            let Node { visits, worth, .. } = self.nodes[child as usize];
            if visits == 0 {
                return Some(turn);
            }
            let bound = f64::from(worth) + EXPLORATION * (urge / f64::from(visits)).sqrt();
            if bound > best.0 {
                best = (bound, Some(turn));
            }
        }
        best.1
    }
}
