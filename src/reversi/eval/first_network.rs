//! The network of format-1 weights files, kept so that they load and give the same scores. It is not optimised.
//!
//! 10 patterns and a quadrant's mobility are read in 4 rotations. Each selects a row with 32 channels for each
//! corner, clockwise from the rotation's own corner. The head reads all 4 corners.

use bytemuck::{Pod, Zeroable};

use super::indices::{FeatureExtractor, mirror_images};
use super::packing;
use super::patterns::{Mobility, QUADRANT_ROWS, STAGE_ROWS};
use super::weights::{PHASES, phase};
use crate::game::Score;
use crate::reversi::board::{Board, Symmetry};
use crate::reversi::square::{Bits, Square};

/// The patterns. Each is symmetric about some axis, and mirrored configurations share a row.
const SHAPES: [Bits; 10] = [
    0x0000_0000_0000_00ff,
    0x0000_0000_0000_ff00,
    0x0000_0000_00ff_0000,
    0x0000_0000_ff00_0000,
    0x0000_0000_0007_0707,
    0x0040_2010_0804_0303,
    0x0080_4020_1008_0402,
    0x0000_8040_2090_4824,
    0x0000_0080_c060_3018,
    0x0000_0000_0000_3c3c,
];
const FIRST_ROW: [usize; SHAPES.len() + 1] = {
    let mut first = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        first[shape + 1] = first[shape] + 3usize.pow(SHAPES[shape].count_ones());
        shape += 1;
    }
    first
};
const FIRST_STAGE_ROW: usize = FIRST_ROW[SHAPES.len()] + QUADRANT_ROWS;
const CHANNELS: usize = 32;
const HIDDEN: usize = 16;

type Row = [[i8; CHANNELS]; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    weights: [[i8; 4 * CHANNELS]; HIDDEN],
    biases: [i32; HIDDEN],
    outputs: [i32; HIDDEN],
}

pub(super) struct FirstNetwork {
    extractor: Box<FeatureExtractor>,
    heads: Vec<Head>,
    rows: Vec<Row>,
}

impl FirstNetwork {
    /// Reads the heads, and each row that is not the mirror image of an earlier one. `None` if some are missing.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let (heads, mut packed) = bytes.split_at_checked(PHASES * size_of::<Head>())?;
        let mut next_row = || packing::unpack::<2>(&mut packed).map(bytemuck::cast::<_, Row>);
        let corners = Symmetry::ROTATIONS.map(|turn| turn.map(Square::from_index(0)));
        let mut rows: Vec<Row> = Vec::new();
        for (shape, first) in SHAPES.into_iter().zip(FIRST_ROW) {
            let mirror = Symmetry::ALL.into_iter().rfind(|symmetry| symmetry.apply(shape) == shape)?;
            let exchanged =
                corners.map(|corner| corners.iter().take_while(|&&other| other != mirror.map(corner)).count());
            for image in mirror_images(3, shape, mirror) {
                let mirrored = rows.get(first + image as usize).map(|row| exchanged.map(|corner| row[corner]));
                rows.push(mirrored.or_else(&mut next_row)?);
            }
        }
        for _ in 0..QUADRANT_ROWS + STAGE_ROWS {
            rows.push(next_row()?);
        }
        let lanes = Symmetry::ROTATIONS.into_iter().flat_map(|turn| SHAPES.map(|shape| (shape, turn)));
        Some(Self { extractor: FeatureExtractor::new(3, lanes), heads: bytemuck::pod_collect_to_vec(heads), rows })
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, board: Board, mobility: Mobility) -> Score {
        let mut active = [0i16; 4 * CHANNELS];
        for (active, &sum) in active.iter_mut().zip(self.sums(board, mobility).as_flattened()) {
            let clipped = sum.clamp(0, 255) as u16;
            *active = ((clipped * clipped + 256) >> 9) as i16;
        }
        let head = &self.heads[phase(board.empties())];
        let mut output = 0i32;
        for unit in 0..HIDDEN {
            let mut sum = head.biases[unit];
            for (&input, weight) in active.iter().zip(head.weights[unit]) {
                sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
            }
            output = output.wrapping_add((sum.max(0) >> 5).wrapping_mul(head.outputs[unit]));
        }
        Score(output >> 7)
    }

    /// The 4 corners' accumulators. The rows of one rotation are added as saturating bytes.
    #[inline(always)]
    fn sums(&self, board: Board, mobility: Mobility) -> [[i16; CHANNELS]; 4] {
        let indices = self.extractor.extract(board);
        let mut sums = [[0; CHANNELS]; 4];
        let mut add_turned = |row: &Row, rotation: usize| {
            for (corner, bytes) in row.iter().enumerate() {
                for (sum, &byte) in sums[(corner + rotation) % 4].iter_mut().zip(bytes) {
                    *sum += i16::from(byte);
                }
            }
        };
        add_turned(&self.rows[FIRST_STAGE_ROW + mobility.stage()], 0);
        for rotation in 0..4 {
            let mut selected = [FIRST_ROW[SHAPES.len()] + mobility.in_quadrant(rotation); SHAPES.len() + 1];
            for shape in 0..SHAPES.len() {
                let all_empty = (FIRST_ROW[shape] + FIRST_ROW[shape + 1]) / 2;
                selected[shape] = all_empty.wrapping_add_signed(indices.0[rotation * SHAPES.len() + shape].into());
            }
            let mut bytes = Row::zeroed();
            for row in selected {
                for (byte, &more) in bytes.as_flattened_mut().iter_mut().zip(self.rows[row].as_flattened()) {
                    *byte = byte.saturating_add(more);
                }
            }
            add_turned(&bytes, rotation);
        }
        sums
    }
}
