//! The learned evaluation, an NNUE-style network: pattern weights are summed in an accumulator for each corner, and
//! feed a small dense head for each game phase. Moves update the pattern indices incrementally.

use std::hint::black_box;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

use super::errors::ErrorModel;
use super::first_network::FirstNetwork;
use super::indices::PatternIndices;
use super::patterns::{self, Extractors, Mobility, ROWS, Selection};
use super::weights::{Layers, Weights, phase};
use super::{Evaluator, HIGHEST_ESTIMATE};
use crate::game::Score;
use crate::memory::HugeSlice;
use crate::reversi::board::Board;
use crate::reversi::kernel::layers::{Head, Output, Row, Rows};
use crate::reversi::kernel::{Kernel, stage};
use crate::reversi::square::{Bits, Square};
use crate::search::eval_cache::Estimate;

/// Right shifts from the network's raw outputs to a score and an uncertainty.
pub(crate) const VALUE_SHIFT: i32 = 10;
pub(crate) const UNCERTAINTY_SHIFT: i32 = 10;

/// Padding rows at both ends let the compiler see that any 16-bit index is in bounds. They are never touched, so they
/// take no physical memory.
const PADDING_ROWS: usize = 1 << 15;

pub(crate) struct Learned {
    extractors: &'static Extractors,
    network: Network,
    errors: Option<ErrorModel>,
}

enum Network {
    Current { rows: HugeSlice<Row>, heads: Vec<Head> },
    First(FirstNetwork),
}

impl Learned {
    /// The weights that are built in, unpacked on first use.
    pub(crate) fn embedded() -> Result<Arc<Self>, String> {
        static EMBEDDED: OnceLock<Result<Arc<Learned>, String>> = OnceLock::new();
        EMBEDDED.get_or_init(|| Self::new(&Weights::built_in()?)).clone()
    }

    pub(crate) fn from_file(path: &Path) -> Result<Arc<Self>, String> {
        Self::new(&Weights::read(path)?)
    }

    pub(crate) fn new(weights: &Weights) -> Result<Arc<Self>, String> {
        const TOO_FEW: &str = "the weights have too few rows; make new ones with `reverses train`";
        let network = match weights.layers() {
            Layers::First(bytes) => Network::First(FirstNetwork::read(bytes).ok_or(TOO_FEW)?),
            Layers::Current { heads, rows: mut stored } => {
                let mut rows = HugeSlice::<Row>::zeroed(ROWS + 2 * PADDING_ROWS)
                    .map_err(|cause| format!("no room for the weights: {cause}"))?;
                let used = &mut rows[PADDING_ROWS..];
                for (row, original) in patterns::originals().into_iter().enumerate() {
                    used[row] =
                        if original as usize == row { stored.next().ok_or(TOO_FEW)? } else { used[original as usize] };
                }
                Network::Current { rows, heads }
            }
        };
        let errors = Some(weights.errors()).filter(|&errors| errors != ErrorModel::zeroed());
        Ok(Arc::new(Self { extractors: patterns::extractors(), network, errors }))
    }
}

struct SelectedRows<'a> {
    rows: &'a [Row],
    selection: Selection<'a>,
}

impl Rows for SelectedRows<'_> {
    #[inline(always)]
    fn row(&self, corner: usize, input: usize) -> &Row {
        &self.rows[PADDING_ROWS.wrapping_add(self.selection.row(corner, input))]
    }

    #[inline(always)]
    fn stage_row(&self) -> &Row {
        &self.rows[PADDING_ROWS + self.selection.stage_row()]
    }
}

impl Evaluator for Learned {
    type State = PatternIndices;

    fn state(&self, board: Board) -> PatternIndices {
        self.extractors.discs.extract(board)
    }

    #[inline(always)]
    fn played(&self, state: &PatternIndices, square: Square, flips: Bits) -> PatternIndices {
        self.extractors.discs.played(state, square, flips)
    }

    #[inline(always)]
    fn passed(&self, state: &PatternIndices) -> PatternIndices {
        state.negated()
    }

    #[inline(always)]
    fn estimate<K: Kernel>(&self, kernel: K, state: &PatternIndices, board: Board, moves: Bits) -> Estimate {
        let (score, uncertainty) = match &self.network {
            Network::Current { rows, heads } => kernel.run_as(
                stage::Network,
                #[inline(always)]
                move || {
                    let mobility = Mobility::new(board, moves, kernel.moves(board.passed()));
                    let access = self.extractors.access(mobility);
                    // Keep the indices in memory: loading one takes 1 instruction, and extracting it from a register
                    // takes 3.
                    let selection = Selection { discs: black_box(state), access: black_box(&access), mobility };
                    let rows = SelectedRows { rows: &rows[..ROWS + 2 * PADDING_ROWS], selection };
                    let Output { value, uncertainty } = kernel.forward(&rows, &heads[phase(board.empties())]);
                    (Score(value >> VALUE_SHIFT), uncertainty >> UNCERTAINTY_SHIFT)
                },
            ),
            Network::First(network) => (score_by_first(network, kernel, board, moves), 0),
        };
        Estimate {
            score: score.clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE),
            uncertainty: uncertainty.clamp(0, u8::MAX.into()) as u8,
        }
    }

    #[inline(always)]
    fn errors(&self) -> Option<&ErrorModel> {
        self.errors.as_ref()
    }
}

#[cold]
fn score_by_first(network: &FirstNetwork, kernel: impl Kernel, board: Board, moves: Bits) -> Score {
    kernel.run(
        #[inline(always)]
        || network.evaluate(board, Mobility::new(board, moves, kernel.moves(board.passed()))),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;
    use crate::reversi::random_games::random_game;
    use crate::reversi::{Rules, Symmetry};

    #[test]
    fn mirror_images_evaluate_alike() {
        let learned = Learned::embedded().unwrap();
        let estimate = |board| learned.estimate(Portable, &learned.state(board), board, Portable.moves(board));
        for board in (0..20).flat_map(|seed| random_game(Rules::Modern, seed)).map(|position| position.board()) {
            for symmetry in Symmetry::ALL {
                assert_eq!(estimate(board.transformed(symmetry)), estimate(board), "{board:x?}");
            }
        }
    }
}
