//! The history heuristic, as logistic regression that learns during the search: how likely a move is to cause a
//! cut-off, given where it goes, what stands around that square, and the move that it answers.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::Bits;
use super::board::Step;
use super::node::Node;
use super::variant::Variant;

/// A move's log-odds are a sum of one weight for each of these: the move alone, with its near surroundings, with its
/// wider ones, and with the move before it.
pub(super) const CONTEXTS: usize = 4;
/// Log-odds and probabilities are in fixed point, with this for 1.
pub(super) const ONE: i32 = 1024;
/// Learning rates are in parts of this.
const WHOLE_RATE: i32 = 256;
/// Each context is hashed to so many bits. Two contexts that meet only blur each other's odds.
const INDEX_BITS: u32 = 15;
const WEIGHT_LIMIT: i32 = 4000;
/// The log-odds at which `probability` is three quarters.
const SOFTNESS: i32 = 1400;

/// Each thread has its own; the weights are atomic only because the tree that owns them is shared.
pub(super) struct History(Box<[[AtomicI16; 1 << INDEX_BITS]; CONTEXTS]>);

impl History {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().fill_with(AtomicI16::default);
    }

    #[inline(always)]
    pub(super) fn log_odds<V: Variant>(&self, node: &Node<V>, step: Step<V>) -> i32 {
        sum(self.weights(node, step))
    }

    /// One step of gradient descent, on whether `step` caused a `cut_off`.
    #[inline(always)]
    pub(super) fn learn<V: Variant>(&self, node: &Node<V>, step: Step<V>, cut_off: bool, rates: [i32; CONTEXTS]) {
        let weights = self.weights(node, step);
        let surprise = i32::from(cut_off) * ONE - probability(sum(weights));
        for context in 0..CONTEXTS {
            let weight = i32::from(weights[context].load(Relaxed)) + surprise * rates[context] / WHOLE_RATE;
            weights[context].store(weight.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT) as i16, Relaxed);
        }
    }

    #[inline(always)]
    fn weights<V: Variant>(&self, node: &Node<V>, step: Step<V>) -> [&AtomicI16; CONTEXTS] {
        let (board, Surroundings { centre, near, wide }) = (&node.state.board, const { Surroundings::of(V::SIZE) });
        let around = |pieces: Bits| pieces.rotate_right((step.to.index() as u32).wrapping_sub(centre));
        let (own, opponent) = (around(board.own), around(board.opponent));
        let the_move = (board.to_move as u64) << 12 | u64::from(step.ends());
        // The surroundings take 25 bits for each side, and the move takes 13.
        let index = |context: u64| (context | the_move << 51).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS);
        [
            &self.0[0][the_move as usize],
            &self.0[1][index(own & near | (opponent & near) << 26) as usize],
            &self.0[2][index(own & wide | (opponent & wide) << 26) as usize],
            &self.0[3][index(node.last_ends.into()) as usize],
        ]
    }
}

#[inline(always)]
fn sum(weights: [&AtomicI16; CONTEXTS]) -> i32 {
    weights.into_iter().map(|weight| i32::from(weight.load(Relaxed))).sum()
}

/// A cheap stand-in for the logistic function.
#[inline(always)]
fn probability(log_odds: i32) -> i32 {
    ONE / 2 + ONE / 2 * log_odds / (log_odds.abs() + SOFTNESS)
}

/// The squares around the one at bit `centre`. At an edge they wrap round, which only makes a context more particular.
struct Surroundings {
    centre: u32,
    /// The four diagonal neighbours, and the four dark squares between them.
    near: Bits,
    /// Also the squares on which a capture over a neighbour would land.
    wide: Bits,
}

impl Surroundings {
    const fn of(size: u32) -> Self {
        const fn both_ways(centre: u32, offset: u32) -> Bits {
            1 << (centre + offset) | 1 << (centre - offset)
        }
        let (left, right) = (size / 2, size / 2 + 1);
        let centre = 2 * right;
        let neighbours = both_ways(centre, left) | both_ways(centre, right);
        let near = neighbours | both_ways(centre, right - left) | both_ways(centre, left + right);
        Self { centre, near, wide: near | both_ways(centre, 2 * left) | both_ways(centre, 2 * right) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::Polish;
    use crate::draughts::tests::position;
    use crate::game::Game;

    #[test]
    fn one_move_can_be_learned_as_good_in_some_surroundings_and_bad_in_others() {
        let [supported, hanging] = ["W:W32,33:B19,23", "W:W32,48:B19,23"].map(|fen| {
            let position = position::<Polish>(fen);
            (Node::root(&position), Game::parse_move(&position, "32-28").unwrap().step().unwrap())
        });
        let mut history = History::new();
        for _ in 0..20 {
            history.learn(&supported.0, supported.1, true, [32; _]);
            history.learn(&hanging.0, hanging.1, false, [32; _]);
        }
        assert!(history.log_odds(&supported.0, supported.1) > ONE && history.log_odds(&hanging.0, hanging.1) < -ONE);
        history.clear();
        assert_eq!(history.log_odds(&supported.0, supported.1), 0);
    }
}
