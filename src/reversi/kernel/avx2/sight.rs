//! What can be seen from a square, in 32 bits.
//!
//! A *view* has a byte for each of the four lines through a square. In it lie the line's two rays, each from its
//! nearest square outwards. So one addition carries through the runs of discs in all eight directions.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use crate::reversi::kernel::rays::RAYS;
use crate::reversi::square::{Square, Squares};

pub(super) type View = u32;

/// Makes a view out of another word: each bit tells whether a byte of that word has any of some bits.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Selector {
    pub(super) bytes: [u8; 32],
    pub(super) bits: [u8; 32],
}

/// In `Selector::bytes`, marks the square that a move fills. A shuffle takes it for no byte at all.
const FILLED: u8 = 0x80;

#[derive(Zeroable)]
#[repr(C)]
pub(super) struct Sight {
    /// The nearest square of each ray.
    first: View,
    /// The other squares.
    later: View,
    /// All but the furthest square of each ray.
    inner: View,
    /// The binary digits of each square's count of nearer ones.
    distances: [View; 3],
    /// From a bitboard.
    pub(super) of_board: Selector,
    /// That of `of_move` for this square, where it is found sooner.
    pub(super) of_own_move: Selector,
    /// For a move on each square: from its `brackets`, the discs here that it reverses.
    pub(super) of_move: [Selector; 64],
}

/// 268 KiB, of which a few empty squares use a cache line for each pair.
pub(super) static SIGHTS: LazyLock<Box<[Sight; 64]>> = LazyLock::new(|| {
    let slots: Vec<_> = Squares(!0).map(slots_of).collect();
    // For a move and a square: the byte of the move's brackets, and the bits of it, that reverse the square.
    let mut reversers = [[(0, 0); 64]; 64];
    for (played, reversers) in reversers.iter_mut().enumerate() {
        slots[played].iter().for_each(|slot| reversers[slot.square.index()] = (slot.bit as u8 / 8, slot.beyond));
        reversers[played] = (FILLED, 0);
    }
    let mut sights: Box<[Sight; 64]> = bytemuck::zeroed_box();
    for (from, sight) in sights.iter_mut().enumerate() {
        slots[from].iter().for_each(|slot| sight.add(slot, &reversers));
        sight.of_own_move = sight.of_move[from];
    }
    sights
});

/// A square in a view.
struct Slot {
    square: Square,
    bit: usize,
    /// How many squares of its ray are nearer.
    distance: usize,
    /// Those that are further, as bits of its byte.
    beyond: u8,
}

fn slots_of(from: Square) -> Vec<Slot> {
    let (rays, mut slots) = (&RAYS[from.index()], Vec::new());
    for axis in 0..4 {
        let (up, mut down): (Vec<_>, Vec<_>) = (Squares(rays.up[axis]).collect(), Squares(rays.down[axis]).collect());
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
}

impl Sight {
    fn add(&mut self, &Slot { square, bit, distance, beyond }: &Slot, reversers: &[[(u8, u8); 64]; 64]) {
        self.first |= View::from(distance == 0) << bit;
        self.later |= View::from(distance > 0) << bit;
        self.inner |= View::from(beyond != 0) << bit;
        for (digit, view) in self.distances.iter_mut().enumerate() {
            *view |= (distance as View >> digit & 1) << bit;
        }
        (self.of_board.bytes[bit], self.of_board.bits[bit]) = (square.row(), 1 << square.column());
        for (selector, reversers) in self.of_move.iter_mut().zip(reversers) {
            (selector.bytes[bit], selector.bits[bit]) = reversers[square.index()];
        }
    }

    /// The discs of the mover's that close a run of the opponent's.
    #[inline(always)]
    pub(super) fn brackets(&self, own: View, opponent: View) -> View {
        (opponent & self.inner).wrapping_add(self.first) & own & self.later
    }

    /// How many discs lie before `brackets`.
    #[inline(always)]
    pub(super) fn count_flips(&self, brackets: View) -> i32 {
        let [ones, twos, fours] = self.distances;
        ((brackets & ones).count_ones() + 2 * (brackets & twos).count_ones() + 4 * (brackets & fours).count_ones())
            as i32
    }
}
