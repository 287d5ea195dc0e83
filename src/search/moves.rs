//! A node's moves, handed out best first.

/// The most moves that a node may have. No Reversi board has more, nor does real draughts come near.
pub(crate) const MAX_MOVES: usize = 128;

/// A move, where it stood when it was listed, and how promising it looks.
#[derive(Clone, Copy)]
pub(crate) struct Ranked<M> {
    pub(crate) legal_move: M,
    /// The table names a move by this.
    pub(crate) index: u8,
    pub(crate) rank: i32,
    /// Whether it has a fair chance to beat the window, and so to make other threads' work on its siblings a waste.
    pub(crate) hopeful: bool,
}

pub(crate) struct MoveList<M> {
    moves: arrayvec::ArrayVec<Ranked<M>, MAX_MOVES>,
    /// The moves before this have been handed out.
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
        self.moves.push(Ranked { legal_move, index: self.moves.len() as u8, rank: 0, hopeful: false });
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

    /// The moves handed out so far, in that order.
    #[inline(always)]
    pub(super) fn handed_out(&self) -> &[Ranked<M>] {
        &self.moves[..self.taken]
    }

    #[inline(always)]
    pub(crate) fn remaining(&mut self) -> &mut [Ranked<M>] {
        &mut self.moves[self.taken..]
    }

    /// The move that was listed at `index`, wherever it is now.
    pub(crate) fn listed(&self, index: u8) -> M {
        self.moves.iter().find(|ranked| ranked.index == index).unwrap_or(&self.moves[0]).legal_move
    }

    /// Hands out the move that was listed at `index`. Call it before `take_best`.
    #[inline(always)]
    pub(crate) fn take_listed(&mut self, index: u8) -> Option<Ranked<M>> {
        (usize::from(index) < self.len()).then(|| self.take(usize::from(index)))
    }

    /// Hands out the highest rank left. Most nodes need one move, so this beats sorting.
    #[inline(always)]
    pub(crate) fn take_best(&mut self) -> Option<Ranked<M>> {
        let mut best = self.taken;
        let mut best_rank = self.moves.get(best)?.rank;
        for at in self.taken + 1..self.len() {
            let rank = self.moves[at].rank;
            best = if rank > best_rank { at } else { best };
            best_rank = best_rank.max(rank);
        }
        Some(self.take(best))
    }

    #[inline(always)]
    fn take(&mut self, at: usize) -> Ranked<M> {
        self.moves.swap(self.taken, at);
        self.taken += 1;
        self.moves[self.taken - 1]
    }
}
