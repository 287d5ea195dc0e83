//! The learned evaluation: pattern rows summed at each corner, under a small head for each phase.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

use super::errors::ErrorModel;
use super::evaluator::{Evaluator, HIGHEST_ESTIMATE};
use super::patterns::{self, FeatureExtractor, PatternIndices, ROWS, Selection};
use super::weights::{Weights, phase};
use crate::game::Score;
use crate::memory::{HugeSlice, prefetch};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::layers::{Head, Row, Rows};
use crate::reversi::square::{Bits, Square};

/// From the network's output to a score.
pub(crate) const OUTPUT_SHIFT: i32 = 7;

/// Unused rows at both ends let the compiler see that any 16-bit index is in
/// bounds. They are never touched, so they take no memory.
const MARGIN: usize = 1 << 15;

pub(crate) struct Learned {
    extractor: &'static FeatureExtractor,
    rows: HugeSlice<Row>,
    heads: Vec<Head>,
    errors: Option<ErrorModel>,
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
        let mut rows =
            HugeSlice::<Row>::zeroed(ROWS + 2 * MARGIN).map_err(|cause| format!("no room for the weights: {cause}"))?;
        let mut stored = weights.rows();
        for (row, mirror) in
            patterns::mirror_indices().into_iter().enumerate().filter(|&(row, mirror)| mirror.row as usize >= row)
        {
            let values = stored.next().ok_or("the weights have too few rows; make new ones with `reverses train`")?;
            rows[MARGIN + mirror.row as usize] = Row(mirror.corners.map(|corner| values.0[usize::from(corner)]));
            rows[MARGIN + row] = values;
        }
        let heads = weights.heads().map(|head| Head::new(&head.weights, head.biases, head.outputs)).collect();
        let errors = Some(weights.errors()).filter(|&errors| errors != ErrorModel::zeroed());
        Ok(Arc::new(Self { extractor: FeatureExtractor::shared(), rows, heads, errors }))
    }

    #[inline(always)]
    fn selected<'a>(&'a self, selection: Selection<'a>) -> SelectedRows<'a> {
        SelectedRows { rows: &self.rows[..ROWS + 2 * MARGIN], selection }
    }

    /// The shapes' rows don't depend on the legal moves, so they can load while those are found.
    #[inline(always)]
    fn prefetch_shapes(&self, state: &PatternIndices, board: Board) {
        let rows = self.selected(state.select(board, 0, 0));
        for rotation in 0..4 {
            for shape in 0..patterns::SHAPES.len() {
                prefetch(rows.row(rotation, shape));
            }
        }
    }
}

struct SelectedRows<'a> {
    rows: &'a [Row],
    selection: Selection<'a>,
}

impl Rows for SelectedRows<'_> {
    const INPUTS: usize = patterns::INPUTS;

    #[inline(always)]
    fn row(&self, rotation: usize, input: usize) -> &Row {
        &self.rows[MARGIN.wrapping_add(self.selection.row(rotation, input))]
    }

    #[inline(always)]
    fn stage_row(&self) -> &Row {
        &self.rows[MARGIN + self.selection.stage_row()]
    }
}

impl Evaluator for Learned {
    type State = PatternIndices;

    fn state(&self, board: Board) -> PatternIndices {
        self.extractor.extract(board)
    }

    #[inline(always)]
    fn played(&self, state: &PatternIndices, square: Square, flips: Bits) -> PatternIndices {
        self.extractor.played(state, square, flips)
    }

    #[inline(always)]
    fn passed(&self, state: &PatternIndices) -> PatternIndices {
        state.negated()
    }

    #[inline(always)]
    fn evaluate<K: Kernel>(&self, kernel: K, state: &PatternIndices, board: Board, moves: Bits) -> Score {
        kernel.run(
            #[inline(always)]
            move || {
                // Read from memory, an index costs one load; taken out of a register, three instructions.
                let state = std::hint::black_box(state);
                self.prefetch_shapes(state, board);
                let rows = self.selected(state.select(board, moves, kernel.moves(board.passed())));
                let output = kernel.forward(&rows, &self.heads[phase(board.empties())]);
                Score(output >> OUTPUT_SHIFT).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE)
            },
        )
    }

    #[inline(always)]
    fn errors(&self) -> Option<&ErrorModel> {
        self.errors.as_ref()
    }
}
