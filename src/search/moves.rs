//! A node's move list, which yields the moves best first.

use super::types::Window;
use crate::game::Score;

/// The most moves that a node may have. No position of real play comes near.
pub(crate) const MAX_MOVES: usize = 128;

/// Default cut-off risk. It is high enough that YBWC searches the first move before it splits.
const DEFAULT_RISK: u8 = 30;

/// A move with its index and its ordering data.
#[derive(Clone, Copy)]
pub(crate) struct ListedMove<M> {
    pub(crate) legal_move: M,
    /// The move's index in generation order. The transposition table stores this instead of the move.
    pub(crate) index: u8,
    pub(crate) priority: i32,
    /// Cut-off risk, from 0 to 255: a score that rises with the chance that the move beats alpha, and so wastes other
    /// threads' work on its siblings. 40 is about an even chance, and the risks of several moves add up.
    pub(crate) risk: u8,
}

pub(crate) struct MoveList<M> {
    moves: arrayvec::ArrayVec<ListedMove<M>, MAX_MOVES>,
    /// `moves[..taken]` have been taken for searching.
    taken: usize,
}

impl<M: Copy> MoveList<M> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { moves: arrayvec::ArrayVec::new(), taken: 0 }
    }

    /// Adds a move. The caller keeps within `MAX_MOVES`.
    #[inline(always)]
    pub(crate) fn push(&mut self, legal_move: M) {
        self.moves.push(ListedMove { legal_move, index: self.moves.len() as u8, priority: 0, risk: DEFAULT_RISK });
    }

    /// How many moves were listed.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    pub(crate) fn taken(&self) -> usize {
        self.taken
    }

    /// The moves taken so far, in the order taken.
    #[inline(always)]
    pub(super) fn taken_moves(&self) -> &[ListedMove<M>] {
        &self.moves[..self.taken]
    }

    #[inline(always)]
    pub(crate) fn remaining(&mut self) -> &mut [ListedMove<M>] {
        &mut self.moves[self.taken..]
    }

    /// Whether every remaining move will probably fail low, as at an all-node.
    #[inline(always)]
    pub(super) fn all_likely_fail_low(&self) -> bool {
        self.moves[self.taken..].iter().all(|listed| listed.risk < DEFAULT_RISK)
    }

    /// The move that was listed at `index`, wherever it is now.
    pub(crate) fn listed(&self, index: u8) -> M {
        self.moves.iter().find(|listed| listed.index == index).unwrap_or(&self.moves[0]).legal_move
    }

    /// Takes the move that was listed at `index`. Call it before `take_best`.
    #[inline(always)]
    pub(crate) fn take_listed(&mut self, index: u8) -> Option<ListedMove<M>> {
        debug_assert_eq!(self.taken, 0, "the moves are no longer where they were listed");
        (usize::from(index) < self.len()).then(|| self.take(usize::from(index)))
    }

    /// Takes the remaining move of highest priority. Most nodes need only one move, so selection beats sorting.
    #[inline(always)]
    pub(crate) fn take_best(&mut self) -> Option<ListedMove<M>> {
        let mut best = self.taken;
        let mut highest = self.moves.get(best)?.priority;
        for at in self.taken + 1..self.len() {
            let priority = self.moves[at].priority;
            best = if priority > highest { at } else { best };
            highest = highest.max(priority);
        }
        Some(self.take(best))
    }

    /// Returns taken moves to the remaining ones. Bit `n` of `indices` selects the move that was listed at `n`.
    pub(super) fn put_back(&mut self, indices: u128) {
        for at in (0..self.taken).rev() {
            if indices >> self.moves[at].index & 1 != 0 {
                self.taken -= 1;
                self.moves.swap(at, self.taken);
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, at: usize) -> ListedMove<M> {
        self.moves.swap(self.taken, at);
        self.taken += 1;
        self.moves[self.taken - 1]
    }
}

/// The best move so far at a node.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: Score,
    /// The move's `ListedMove::index`.
    pub(super) index: u8,
}

impl Best {
    #[inline(always)]
    pub(super) fn update(&mut self, index: u8, score: Score) {
        if score > self.score {
            *self = Self { score, index };
        }
    }

    /// `window` with alpha raised to the best score so far.
    #[inline(always)]
    pub(super) fn narrow(self, window: Window) -> Window {
        Window { alpha: window.alpha.max(self.score), ..window }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_that_are_taken_back_come_out_again_best_first_and_no_others_do() {
        for indices in 0..1 << 6 {
            let mut list = MoveList::new();
            [30, 10, 50, 20, 60, 40].into_iter().for_each(|worth| list.push(worth));
            list.remaining().iter_mut().for_each(|listed| listed.priority = listed.legal_move);
            let taken: Vec<_> = (0..4).filter_map(|_| list.take_best()).collect();
            list.put_back(indices);

            let again = taken.iter().filter(|listed| indices >> listed.index & 1 != 0).map(|listed| listed.legal_move);
            let rest: Vec<_> = std::iter::from_fn(|| list.take_best()).map(|listed| listed.legal_move).collect();
            assert_eq!(rest, again.chain([20, 10]).collect::<Vec<_>>());
        }
    }
}
