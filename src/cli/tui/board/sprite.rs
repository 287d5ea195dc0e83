//! Round shapes made of block characters.
//!
//! A character cell shows 2 colours. Block characters fill 1/8, 2/8 and so on of
//! a cell, so the edge between the colours can fall almost anywhere. Each
//! character of a square gets the block that best matches an ideal picture.

use std::cell::RefCell;
use std::collections::HashMap;

use ratatui::layout::Size;

use crate::cli::palette::{CROWN, LEGAL, PaletteColour, paint_of};
use crate::playable::view::Piece;

/// Samples along each side of a character.
const SAMPLES_PER_SIDE: u16 = 8;
/// The value of `Picture::width` for a disc that is not being flipped.
pub(super) const FULL_WIDTH: u8 = 4;

/// What one square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub(super) paper: PaletteColour,
    pub(super) piece: Option<Piece>,
    /// From 1 to `FULL_WIDTH`: a disc narrows as it turns over.
    pub(super) width: u8,
    /// Whether to draw the dot of a legal move, for a square with no middle row to hold a dot character.
    pub(super) dot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) sign: char,
    pub(super) ink: PaletteColour,
    pub(super) paper: PaletteColour,
}

thread_local! {
    /// The cache of rendered pictures.
    static CACHE: RefCell<HashMap<(Picture, Size), Vec<Block>>> = RefCell::default();
}

/// Gives `draw` the characters of a square of `size`, row by row.
pub(super) fn with_blocks<R>(picture: Picture, size: Size, draw: impl FnOnce(&[Block]) -> R) -> R {
    CACHE.with_borrow_mut(|cache| {
        draw(cache.entry((picture, size)).or_insert_with(|| {
            let places = (0..size.height).flat_map(|row| (0..size.width).map(move |column| (column, row)));
            places.map(|(column, row)| best_block(&picture.samples(size, column, row), picture.paper)).collect()
        }))
    })
}

impl Picture {
    /// The colours within one character, each with the set of samples that have it.
    fn samples(self, size: Size, column: u16, row: u16) -> Vec<(PaletteColour, u64)> {
        let mut colours: Vec<(PaletteColour, u64)> = Vec::new();
        for sample in 0..SAMPLES_PER_SIDE * SAMPLES_PER_SIDE {
            let from_centre = |place: u16, fine: u16, length: u16| {
                f32::from(place) + (f32::from(fine) + 0.5) / f32::from(SAMPLES_PER_SIDE) - f32::from(length) / 2.0
            };
            let (x, y) = (
                from_centre(column, sample % SAMPLES_PER_SIDE, size.width),
                from_centre(row, sample / SAMPLES_PER_SIDE, size.height),
            );
            let paint = self.paint_at(x, y, size);
            match colours.iter_mut().find(|(known, _)| *known == paint) {
                Some((_, set)) => *set |= 1 << sample,
                None => colours.push((paint, 1 << sample)),
            }
        }
        colours
    }

    /// The colour of the ideal picture `x` columns and `y` rows from the centre. 1 row is as high as 2 columns are
    /// wide.
    fn paint_at(self, x: f32, y: f32, size: Size) -> PaletteColour {
        let half_height = f32::from(size.height);
        let within = |radius: f32, squeeze: f32| (x / squeeze).hypot(2.0 * y) < radius;
        // In most fonts a row is a little over 2 columns high, so stretch the disc. The smallest disc looks rounder
        // with more stretch.
        let (radius, stretch) = if size.height > 2 { (0.85 * half_height, 1.08) } else { (0.9 * half_height, 1.17) };
        match self.piece {
            Some(Piece { king: true, .. }) if within(0.55 * radius, if size.height > 2 { stretch } else { 1.5 }) => {
                CROWN
            }
            Some(piece) if within(radius, stretch * f32::from(self.width) / f32::from(FULL_WIDTH)) => {
                paint_of(piece.colour)
            }
            None if self.dot && x.abs() < 0.5 && y.abs() < 0.25 => LEGAL,
            _ => self.paper,
        }
    }
}

/// Each block character, with a bit mask of the samples that its foreground covers.
fn shapes() -> impl Iterator<Item = (char, u64)> {
    const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
    const TOP_LEFT: u64 = 0x0f0f_0f0f;
    let lower = "▁▂▃▄▅▆▇".chars().zip(1..).map(|(sign, rows)| (sign, !(!0 >> (8 * rows))));
    let left = "▏▎▍▌▋▊▉".chars().zip(1..).map(|(sign, columns)| (sign, LEFT_COLUMN * ((1 << columns) - 1)));
    let quarters = "▘▝▖▗".chars().zip([0, 4, 32, 36]).map(|(sign, shift)| (sign, TOP_LEFT << shift));
    [(' ', 0)].into_iter().chain(lower).chain(quarters).chain(left)
}

/// The block that best matches `colours`. Ties go to the one that shows most `ground`, which keeps shapes symmetric.
fn best_block(colours: &[(PaletteColour, u64)], ground: PaletteColour) -> Block {
    let commonest = |area: u64| {
        let counts = colours.iter().map(|&(paint, set)| ((set & area).count_ones(), paint));
        counts.max_by_key(|&(count, paint)| (count, paint == ground)).expect("every sample has a colour")
    };
    let fits = shapes().map(|(sign, inked)| {
        let ((right_ink, ink), (right_paper, paper)) = (commonest(inked), commonest(!inked));
        let bare = u32::from(ink == ground) * inked.count_ones() + u32::from(paper == ground) * inked.count_zeros();
        ((u64::BITS - right_ink - right_paper, u64::BITS - bare), Block { sign, ink, paper })
    });
    fits.min_by_key(|&(faults, _)| faults).expect("there are shapes").1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::palette::{CLOTH, WHITE};
    use crate::game::Colour;

    /// The samples of a block that show white.
    fn white(block: Block) -> u64 {
        let inked = shapes().find(|&(sign, _)| sign == block.sign).unwrap().1;
        (if block.ink == WHITE { inked } else { 0 }) | (if block.paper == WHITE { !inked } else { 0 })
    }

    #[test]
    fn a_disc_of_any_size_is_symmetric_and_leaves_the_corners_bare() {
        let piece = Some(Piece { colour: Colour::White, king: false });
        let picture = Picture { paper: CLOTH[0], piece, width: FULL_WIDTH, dot: false };
        for size in (2..=7).map(|height| Size::new(2 * height + 1, height)) {
            let disc: Vec<u64> =
                with_blocks(picture, size, <[Block]>::to_vec).iter().map(|&block| white(block)).collect();
            let turned: Vec<u64> = disc.iter().rev().map(|set| set.reverse_bits()).collect();
            assert_eq!(disc, turned, "{size}");
            assert_eq!(disc[0] & 1, 0, "{size}");
            let share = disc.iter().map(|set| set.count_ones()).sum::<u32>() * 100 / (disc.len() as u32 * 64);
            assert!((45..72).contains(&share), "{size}: {share}%");
        }
    }
}
