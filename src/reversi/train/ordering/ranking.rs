//! Fitting a linear cost of moves, so that trying the cheapest first spends the fewest nodes.
//!
//! The node count has no gradient, so the order is made stochastic: moves are drawn with probability proportional to
//! `exp(-cost)`, and Adagrad minimises the expected nodes until a cut-off.

use super::cut_nodes::nodes_to_refute;
use crate::reversi::kernel::children::TERMS;
use crate::sort::SortFew;

/// The terms of `OrderingWeights`, then the proof cost predicted from the move's score, in discs.
pub(super) const FEATURES: usize = TERMS + 1;
const EPOCHS: usize = 3;
const RATE: f32 = 0.1;
/// Adagrad's initial sum of squares, which keeps the first steps small.
const PRIOR: f32 = 3.0;
/// A node's gradient is divided by the mean subtree size plus this share of its own, so that a few huge subtrees
/// don't dominate.
const OWN_SIZE_SHARE: f32 = 0.3;

pub(super) struct Candidate {
    pub(super) features: [f32; FEATURES],
    pub(super) refutes: bool,
    pub(super) nodes: f32,
}

/// What each feature costs.
pub(super) type Costs = [f32; FEATURES];

impl Candidate {
    fn cost(&self, costs: &Costs) -> f32 {
        costs.iter().zip(self.features).map(|(cost, feature)| cost * feature).sum()
    }
}

pub(super) fn fitted(nodes: &[Vec<Candidate>]) -> Costs {
    let size = |moves: &[Candidate]| moves.iter().map(|it| it.nodes).sum::<f32>() / moves.len() as f32;
    let usual_size = (nodes.iter().map(|moves| f64::from(size(moves))).sum::<f64>() / nodes.len() as f64) as f32;
    let (mut costs, mut squares) = ([0.0; FEATURES], [PRIOR; FEATURES]);
    for moves in std::iter::repeat_n(nodes, EPOCHS).flatten() {
        let mut by_features = [0.0; FEATURES];
        for (candidate, gradient) in moves.iter().zip(gradients(&costs, moves)) {
            let gradient = gradient / (usual_size + OWN_SIZE_SHARE * size(moves));
            by_features.iter_mut().zip(candidate.features).for_each(|(sum, feature)| *sum += gradient * feature);
        }
        for ((cost, squares), gradient) in costs.iter_mut().zip(&mut squares).zip(by_features) {
            *squares += gradient * gradient;
            *cost = (*cost - RATE * gradient / squares.sqrt()).max(0.0);
        }
    }
    costs
}

/// The gradient of the expected nodes with respect to each move's cost. The nodes are those of the first refutation
/// drawn, and of every other move drawn before it.
fn gradients(costs: &Costs, moves: &[Candidate]) -> Vec<f32> {
    let least = moves.iter().map(|it| it.cost(costs)).fold(f32::INFINITY, f32::min);
    let drawn: Vec<_> = moves.iter().map(|it| (it, (least - it.cost(costs)).max(-15.0).exp())).collect();
    let those = |refutes| drawn.iter().filter(move |(it, _)| it.refutes == refutes);
    let refuting: f32 = those(true).map(|(_, weight)| weight).sum();
    let refutation: f32 = those(true).map(|(it, weight)| it.nodes * weight / refuting).sum();
    let waste = |it: &Candidate, weight: f32| it.nodes * weight / (weight + refuting).powi(2);
    let all_waste: f32 = those(false).map(|&(it, weight)| waste(it, weight)).sum();
    let gradient = |&(it, weight): &(&Candidate, f32)| match it.refutes {
        true => weight * (all_waste - (it.nodes - refutation) / refuting),
        false => -refuting * waste(it, weight),
    };
    drawn.iter().map(gradient).collect()
}

/// The nodes spent on all of `nodes`, if each tries its moves from the cheapest until one refutes.
pub(super) fn nodes_spent(costs: &Costs, nodes: &[Vec<Candidate>]) -> f64 {
    let spent = |moves: &Vec<Candidate>| {
        let mut order: Vec<_> = moves.iter().collect();
        order.sort_few_by(|a, b| a.cost(costs).total_cmp(&b.cost(costs)));
        nodes_to_refute(order.iter().map(|it| (it.nodes, it.refutes)))
    };
    nodes.iter().map(spent).sum()
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_fit_finds_what_makes_a_move_dear_and_what_makes_it_fail() {
        let mut rng = ChaCha8Rng::seed_from_u64(1887);
        let mut candidate = |place| {
            let mut features: [f32; FEATURES] = rng.random();
            let refutes = place == 0 || rng.random();
            features[0] = if refutes { 0.0 } else { 1.0 };
            Candidate { features, refutes, nodes: 1.0 + 99.0 * features[2] }
        };
        let nodes: Vec<Vec<_>> = (0..2000).map(|_| (0..4).map(&mut candidate).collect()).collect();
        let cheapest =
            |moves: &Vec<Candidate>| moves.iter().filter(|it| it.refutes).map(|it| it.nodes).fold(100.0, f32::min);
        let least: f64 = nodes.iter().map(|moves| f64::from(cheapest(moves))).sum();
        assert!(nodes_spent(&[0.0; FEATURES], &nodes) > 1.5 * least);
        assert!(nodes_spent(&fitted(&nodes), &nodes) < 1.05 * least);
    }
}
