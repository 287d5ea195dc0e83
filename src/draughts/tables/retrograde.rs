//! Retrograde analysis of one material, with either side to move.
//!
//! Men never go back, so the placings of the men are solved one by one, the most advanced first, and
//! those that are equally advanced in parallel. Within a placing only kings move. There the results spread
//! backwards from the captures and the men's moves, the nearest first; what they never reach is drawn.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use rayon::prelude::*;

use super::index::subsets;
use super::material::Material;
use super::shelf::Shelf;
use super::verdict::Verdict;
use crate::cpu::KernelChoice;
use crate::draughts::bits::Bits;
use crate::draughts::board::{Board, Step, half_turn};
use crate::draughts::square::Square;
use crate::draughts::variant::Variant;
use crate::game::Colour;

/// The entries of `material`, and those with the other side to move.
/// `None` if it is stopped, or if `smaller` lacks a table that a capture or a crowning leads to.
pub(super) fn solve<V: Variant>(material: Material, smaller: &Shelf<V>, stop: &AtomicBool) -> Option<[Vec<u8>; 2]> {
    let materials = [material, material.turned()];
    let entries = materials.map(|material| bytemuck::zeroed_vec(material.entries::<V>()));
    let (pair, kernel) = (Pair { materials, entries, smaller }, KernelChoice::chosen());
    let rows = |men: Bits| Square::<V>::each(men).map(|man| man.row() as i32).sum::<i32>();
    let advance = |&[own, opponent]: &[Bits; 2]| rows(own) - rows(opponent);
    let mut placings: Vec<_> = material.men_placings::<V>().collect();
    placings.sort_by_cached_key(|men| Reverse(advance(men)));
    for level in placings.chunk_by(|one, other| advance(one) == advance(other)) {
        level.par_iter().try_for_each_init(Placing::default, |placing, &men| {
            (!stop.load(Relaxed)).then_some(())?;
            kernel.enable(
                #[inline(always)]
                || placing.solve(&pair, men),
            )
        })?;
    }
    Some(pair.entries.map(|entries| entries.into_iter().map(AtomicU8::into_inner).collect()))
}

/// The two tables in the making. A *side* is an index into these arrays.
struct Pair<'a, V> {
    materials: [Material; 2],
    entries: [Vec<AtomicU8>; 2],
    smaller: &'a Shelf<V>,
}

impl<V: Variant> Pair<'_, V> {
    /// What a capture or a man's move is worth.
    #[inline(always)]
    fn worth(&self, side: usize, board: &Board<V>, step: Step<V>) -> Option<Verdict> {
        let after = board.played(step);
        let verdict = if step.taken != 0 || board.crowns(step) {
            self.smaller.probe(&after)?
        } else {
            Verdict(self.entries[1 - side][self.materials[1 - side].index(&after.half_turned())].load(Relaxed))
        };
        Some(verdict.a_ply_earlier())
    }
}

#[derive(Clone, Copy)]
struct Progress {
    /// The best that the moves of known worth give.
    best: Verdict,
    /// The kings' moves that are not known to lose.
    open: u8,
}

/// One placing of the men. Its buffers serve many.
#[derive(Default)]
struct Placing {
    /// By side, and by the index of the kings.
    progress: [Vec<Progress>; 2],
    /// By plies to the end: the side to move, its kings and the other's.
    decided: Vec<Vec<(usize, [Bits; 2])>>,
}

impl Placing {
    #[inline(always)]
    fn solve<V: Variant>(&mut self, pair: &Pair<V>, men: [Bits; 2]) -> Option<()> {
        let men = [men, from_the_other_side::<V>(men)];
        for (side, men) in men.into_iter().enumerate() {
            self.begin(pair, side, men)?;
        }
        let mut plies = 0;
        while let Some(positions) = self.decided.get_mut(plies) {
            match positions.pop() {
                Some((side, kings)) => self.spread(pair, men, side, kings, plies),
                None => plies += 1,
            }
        }
        for (side, men) in men.into_iter().enumerate() {
            let entries = &pair.entries[side][pair.materials[side].men_index::<V>(men)..];
            for (entry, &Progress { best, open }) in entries.iter().zip(&self.progress[side]) {
                entry.store(if open > 0 { best.or_better(Verdict::DRAW) } else { best }.0, Relaxed);
            }
        }
        Some(())
    }

    /// Looks up the moves that leave the placing, and counts the others.
    #[inline(always)]
    fn begin<V: Variant>(&mut self, pair: &Pair<V>, side: usize, men: [Bits; 2]) -> Option<()> {
        let (material, free) = (pair.materials[side], V::BOARD ^ men[0] ^ men[1]);
        self.progress[side].clear();
        for own in subsets(free, material.own.kings) {
            for opponent in subsets(free ^ own, material.opponent.kings) {
                let board = upright::<V>(men, [own, opponent]);
                let mut best = Some(Verdict::LOST);
                let is_quiet = board.for_each_irreversible_step(
                    #[inline(always)]
                    |step| best = best.zip(pair.worth(side, &board, step)).map(|(best, worth)| best.or_better(worth)),
                );
                let progress =
                    Progress { best: best?, open: if is_quiet { board.count_king_steps() as u8 } else { 0 } };
                self.progress[side].push(progress);
                if progress.open == 0 || progress.best.is_win() {
                    self.decide(progress.best, side, [own, opponent]);
                }
            }
        }
        Some(())
    }

    /// Tells the positions from which a king's move leads to this one.
    #[inline(always)]
    fn spread<V: Variant>(&mut self, pair: &Pair<V>, men: [[Bits; 2]; 2], side: usize, kings: [Bits; 2], plies: usize) {
        let free = |side: usize| V::BOARD ^ men[side][0] ^ men[side][1];
        let verdict = self.progress[side][pair.materials[side].kings_index(kings, free(side))].best;
        if verdict.plies() != Some(plies as u8) {
            // A quicker win has been found since, and spread.
            return;
        }
        let (side, worth, [own, opponent]) = (1 - side, verdict.a_ply_earlier(), from_the_other_side::<V>(kings));
        // A king's move is undone by a king's move.
        upright::<V>(men[side], [own, opponent]).for_each_king_step(
            #[inline(always)]
            |step| {
                let kings = [own ^ step.from.bit() ^ step.to.bit(), opponent];
                let earlier = &mut self.progress[side][pair.materials[side].kings_index(kings, free(side))];
                if earlier.open == 0 {
                    // It had to capture instead.
                    return;
                }
                let before = earlier.best;
                *earlier = Progress { best: before.or_better(worth), open: earlier.open - u8::from(worth.is_loss()) };
                let Progress { best, open } = *earlier;
                if if best.is_win() { best != before } else { open == 0 } {
                    self.decide(best, side, kings);
                }
            },
        );
    }

    #[inline(always)]
    fn decide(&mut self, verdict: Verdict, side: usize, kings: [Bits; 2]) {
        if let Some(plies) = verdict.plies().map(usize::from).filter(|_| kings[1] != 0) {
            if self.decided.len() <= plies {
                self.decided.resize_with(plies + 1, Vec::new);
            }
            self.decided[plies].push((side, kings));
        }
    }
}

#[inline(always)]
fn from_the_other_side<V: Variant>([own, opponent]: [Bits; 2]) -> [Bits; 2] {
    [half_turn::<V>(opponent), half_turn::<V>(own)]
}

#[inline(always)]
fn upright<V: Variant>(men: [Bits; 2], kings: [Bits; 2]) -> Board<V> {
    Board::new(men[0] | kings[0], men[1] | kings[1], kings[0] | kings[1], Colour::Black)
}
