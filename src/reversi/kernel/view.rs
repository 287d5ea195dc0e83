//! What can be seen from a square, in 32 bits.
//!
//! A *view* has a byte for each of the four lines through a square. In it lie the line's two rays, each from its
//! nearest square outwards. So one addition carries through the runs of discs in all eight directions.

use bytemuck::Zeroable;

use super::rays::RAYS;
use crate::reversi::square::{Bits, Square, Squares};

pub(crate) type View = u32;

/// A kernel's tables for the views from one square.
pub(crate) trait Sight: 'static {
    fn outline(&self) -> &Outline;

    /// The bits that stand for no square may be anything.
    fn view(&self, discs: Bits) -> View;

    /// The squares in this view that a move on `played`, with its `brackets`, fills or reverses.
    fn changed(&self, played: Square, brackets: View) -> View;

    /// How many discs a move here reverses.
    fn count_flips(&self, brackets: View) -> i32;
}

/// Where the rays lie in the views from one square.
#[derive(Zeroable)]
pub(crate) struct Outline {
    /// The nearest square of each ray.
    first: View,
    /// The other squares.
    later: View,
    /// All but the furthest square of each ray.
    inner: View,
}

impl Outline {
    pub(super) fn add(&mut self, &Slot { bit, distance, beyond, .. }: &Slot) {
        self.first |= View::from(distance == 0) << bit;
        self.later |= View::from(distance > 0) << bit;
        self.inner |= View::from(beyond != 0) << bit;
    }

    /// The discs of the mover's that close a run of the opponent's. 0 if the move is illegal.
    #[inline(always)]
    pub(super) fn brackets(&self, own: View, opponent: View) -> View {
        (opponent & self.inner).wrapping_add(self.first) & own & self.later
    }
}

/// A square in a view.
pub(super) struct Slot {
    pub(super) square: Square,
    pub(super) bit: usize,
    /// How many squares of its ray are nearer.
    pub(super) distance: usize,
    /// Those that are further, as bits of its byte. A bracket on one of them reverses this square.
    pub(super) beyond: u8,
}

/// For each square, those in its view.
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
