//! Views: the 4 lines through a square, packed into 32 bits for the last 4 empties.
//!
//! A *view* has a byte for each line. The byte holds the line's 2 rays, each from its nearest square outwards, so one
//! addition carries through the runs of discs in all 8 directions. A move's *outflank* is the view of the mover's
//! discs that close those runs.

use bytemuck::Zeroable;

use super::rays::RAYS;
use crate::reversi::square::{Bits, Square, Squares};

pub(crate) type View = u32;

/// A kernel's lookup tables for the lines through one square.
pub(crate) trait LineTables: 'static {
    fn ray_masks(&self) -> &RayMasks;

    /// Packs a bitboard into this square's view. Bits that stand for no square are unspecified.
    fn view(&self, discs: Bits) -> View;

    /// The squares in this view that a move on `played` fills or flips, given that move's outflank.
    fn changed(&self, played: Square, outflank: View) -> View;

    /// How many discs a move on this square flips, given its outflank.
    fn count_flips(&self, outflank: View) -> i32;
}

/// Masks that locate the rays within one square's view.
#[derive(Zeroable)]
pub(crate) struct RayMasks {
    /// The nearest square of each ray.
    first: View,
    /// All but the nearest square of each ray.
    later: View,
    /// All but the furthest square of each ray.
    inner: View,
}

impl RayMasks {
    pub(super) fn add(&mut self, &Slot { bit, distance, beyond, .. }: &Slot) {
        self.first |= View::from(distance == 0) << bit;
        self.later |= View::from(distance > 0) << bit;
        self.inner |= View::from(beyond != 0) << bit;
    }

    /// The mover's discs that close a run of opponent discs. 0 if the move is illegal.
    #[inline(always)]
    pub(super) fn outflank(&self, own: View, opponent: View) -> View {
        (opponent & self.inner).wrapping_add(self.first) & own & self.later
    }
}

/// A square in a view.
pub(super) struct Slot {
    pub(super) square: Square,
    pub(super) bit: usize,
    /// How many squares of its ray are nearer.
    pub(super) distance: usize,
    /// The further squares of its ray, as bits of its byte. An outflanking disc on one of them flips this square.
    pub(super) beyond: u8,
}

/// For each square, the slots of its view.
pub(super) fn all_slots() -> [Vec<Slot>; 64] {
    RAYS.map(|rays| {
        let mut slots = Vec::new();
        for axis in 0..4 {
            let (up, mut down): (Vec<_>, Vec<_>) =
                (Squares(rays.up[axis]).collect(), Squares(rays.down[axis]).collect());
            down.reverse();
            for (start, ray) in [(0, &up), (up.len(), &down)] {
                slots.extend(ray.iter().enumerate().map(|(distance, &square)| Slot {
                    square,
                    bit: 8 * axis + start + distance,
                    distance,
                    beyond: (1 << (start + ray.len())) - (2 << (start + distance)),
                }));
            }
        }
        slots
    })
}
