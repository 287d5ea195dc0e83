//! The choice of evaluation: material only, the classic terms (`eval.rs`), or the network (`network/`).

use super::board::Board;
use super::eval::Weights;
use super::margins::Margin;
use super::network::Network;
use super::network::inputs::Inputs;
use super::variant::Variant;
use crate::game::Score;

pub(crate) enum Evaluation<V> {
    Material(Weights),
    Classic(Weights),
    Learned(Box<Network<V>>),
}

impl<V: Variant> Evaluation<V> {
    pub(crate) fn classic(weights: Weights) -> Self {
        if weights.counts_material_alone() { Self::Material(weights) } else { Self::Classic(weights) }
    }

    #[inline(always)]
    pub(super) fn margin(&self, board: &Board<V>) -> Margin {
        if let Self::Learned(network) = self { network.margin(board) } else { Margin::CAUTIOUS }
    }

    /// The static score for the side to move. The position should be quiet: no capture pending.
    #[inline(always)]
    pub(super) fn of(&self, board: &Board<V>) -> Score {
        match self {
            Self::Material(weights) => weights.evaluate_material(board),
            Self::Classic(weights) => weights.evaluate(board),
            Self::Learned(network) => network.evaluate(Inputs::of(board)),
        }
    }
}
