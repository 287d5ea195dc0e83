//! The one search: fail-soft negamax with null windows.

use super::moves::{MoveList, Ranked};
use super::split;
use super::table::Known;
use super::tree::{Depth, Key, Selectivity, Tree, Window};
use super::worker::{Stopped, Worker};
use crate::game::Score;

/// The score of `node` if that lies inside `window`; otherwise a bound on the side where it lies.
pub(crate) fn negamax<T: Tree>(
    tree: &T,
    worker: &mut Worker,
    node: &T::Node,
    depth: Depth,
    window: Window,
) -> Result<Score, Stopped> {
    tree.run(
        #[inline(always)]
        move || {
            worker.nodes += 1;
            match tree.shortcut(worker, node, depth, window) {
                Some(score) => Ok(score),
                None => Frame::new(tree, node, depth).expand(worker, window),
            }
        },
    )
}

/// The best move so far at a node.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: Score,
    /// The move's place in its list.
    pub(super) index: u8,
}

impl Best {
    #[inline(always)]
    pub(super) fn offer(&mut self, index: u8, score: Score) {
        if score > self.score {
            *self = Self { score, index };
        }
    }

    /// What is left of `window` for the moves still to come.
    #[inline(always)]
    pub(super) fn narrow(self, window: Window) -> Window {
        Window { alpha: window.alpha.max(self.score), ..window }
    }
}

/// A node that is being searched.
pub(super) struct Frame<'a, T: Tree> {
    pub(super) tree: &'a T,
    node: &'a T::Node,
    depth: Depth,
    /// The width of a null window here.
    pub(super) grain: Score,
    /// How many legal moves the node has.
    pub(super) choices: usize,
}

impl<'a, T: Tree> Frame<'a, T> {
    #[inline(always)]
    pub(super) fn new(tree: &'a T, node: &'a T::Node, depth: Depth) -> Self {
        let grain = if tree.reaches_end(node, depth) { T::FINAL_GRAIN } else { Score::STEP };
        Self { tree, node, depth, grain, choices: 0 }
    }

    #[inline(always)]
    fn expand(mut self, worker: &mut Worker, window: Window) -> Result<Score, Stopped> {
        worker.check()?;
        let key = self.tree.key(self.node);
        worker.table.prefetch(key);
        let mut list = MoveList::new();
        self.tree.moves(self.node, &mut list);
        self.choices = list.len();
        if self.choices == 0 {
            return Ok(self.tree.final_score(self.node));
        }

        // Nodes with an open window are always searched, which keeps the best line in the table.
        let mut known = worker.table.recall(key);
        if window.is_null(self.grain) {
            if let Some(score) = known.and_then(|known| self.settled(known, worker.selectivity, window)) {
                return Ok(score);
            }
            if let Some(best) = self.refuted_child(worker, &mut list, window) {
                self.record(worker, key, best, window);
                return Ok(best.score);
            }
            if worker.selectivity != Selectivity::NONE {
                if let Some(score) = self.probcut(worker, window)? {
                    return Ok(score);
                }
                known = worker.table.recall(key);
            }
        }

        let hint = known.filter(|known| self.tree.trusts_hint(self.node, self.depth, known.depth()));
        let best = self.search_list(worker, &mut list, hint.and_then(Known::best), window)?;
        self.record(worker, key, best, window);
        Ok(best.score)
    }

    /// Searches the moves of a list that is not empty, likeliest refutation first.
    #[inline(always)]
    pub(super) fn search_list(
        &self,
        worker: &mut Worker,
        list: &mut MoveList<T::Move>,
        hint: Option<u8>,
        window: Window,
    ) -> Result<Best, Stopped> {
        let mut best = Best { score: -Score::INFINITY, index: 0 };
        // The hint often settles the node, and then nothing needs ranking.
        let mut next = hint.and_then(|index| list.take_listed(index));
        let mut ranked = false;
        loop {
            if next.is_none() {
                let left = list.remaining().len();
                if !ranked && left > 1 {
                    self.tree.rank(worker, self.node, list, self.depth, window)?;
                    ranked = true;
                }
                // Young brothers wait: only when the eldest and the hopeful have failed
                // to cut are the rest likely to be needed.
                if worker.is_parallel()
                    && list.taken() > 0
                    && left > 1
                    && self.tree.worth_splitting(self.node, self.depth)
                    && !list.remaining().iter().any(|ranked| ranked.hopeful)
                {
                    return split::share(self, worker, list, best, window);
                }
                next = list.take_best();
            }
            let Some(Ranked { legal_move, index, .. }) = next.take() else { return Ok(best) };
            best.offer(index, self.search_move(worker, legal_move, list.taken() - 1, best.narrow(window))?);
            if best.score >= window.beta {
                self.tree.note_cut_off(worker, self.node, list.handed_out());
                return Ok(best);
            }
        }
    }

    /// Searches a move that `tried` others came before: cheaply first, and again only if it looks better.
    #[inline(always)]
    pub(super) fn search_move(
        &self,
        worker: &mut Worker,
        legal_move: T::Move,
        tried: usize,
        window: Window,
    ) -> Result<Score, Stopped> {
        let Self { tree, node, grain, .. } = *self;
        let child = tree.play(node, legal_move);
        let depth = tree.depth_after(legal_move, self.choices, self.depth);
        if tried > 0 {
            let null = Window { alpha: window.alpha, beta: window.alpha + grain }.flipped();
            let reduction =
                if worker.selectivity == Selectivity::NONE { 0 } else { tree.reduction(node, self.depth, tried) };
            if reduction > 0 {
                let score = -negamax(tree, worker, &child, (depth - reduction).max(0), null)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            let score = -negamax(tree, worker, &child, depth, null)?;
            if !window.contains(score) {
                return Ok(score);
            }
        }
        Ok(-negamax(tree, worker, &child, depth, window.flipped())?)
    }

    /// The stored bound, if it already answers the question.
    #[inline(always)]
    fn settled(&self, known: Known, selectivity: Selectivity, window: Window) -> Option<Score> {
        if !known.covers(self.depth, selectivity) {
            return None;
        }
        let restore = |bound: Score| {
            if Window::FULL.contains(bound) { self.tree.score_from_table(self.node, bound) } else { bound }
        };
        let (lower, upper) = (restore(known.bounds().alpha), restore(known.bounds().beta));
        if lower >= window.beta { Some(lower) } else { (upper <= window.alpha).then_some(upper) }
    }

    /// Enhanced transposition cut-off: a move whose reply is already known to fall short.
    #[inline(always)]
    fn refuted_child(&self, worker: &Worker, list: &mut MoveList<T::Move>, window: Window) -> Option<Best> {
        if !self.tree.worth_probing_children(self.node, self.depth) {
            return None;
        }
        let mut keys = arrayvec::ArrayVec::<Key, 16>::new();
        for ranked in list.remaining().iter().take(keys.capacity()) {
            let key = self.tree.key_after(self.node, ranked.legal_move);
            worker.table.prefetch(key);
            keys.push(key);
        }
        for (ranked, &key) in list.remaining().iter().zip(&keys) {
            let depth = self.tree.depth_after(ranked.legal_move, self.choices, self.depth);
            if let Some(known) = worker.table.recall(key)
                && known.covers(depth, worker.selectivity)
                && known.bounds().beta < Score::INFINITY
            {
                let child = self.tree.play(self.node, ranked.legal_move);
                let score = -self.tree.score_from_table(&child, known.bounds().beta);
                if score >= window.beta {
                    return Some(Best { score, index: ranked.index });
                }
            }
        }
        None
    }

    /// ProbCut: takes a shallow search's word when it lies far enough outside the window.
    #[inline(always)]
    fn probcut(&self, worker: &mut Worker, window: Window) -> Result<Option<Score>, Stopped> {
        let Self { tree, node, .. } = *self;
        let Some(probe) = tree.probe(node, self.depth, worker.selectivity) else { return Ok(None) };
        let centre = Score((window.alpha.0 + window.beta.0) / 2);
        let guess = tree.evaluate(worker, node);
        if guess >= centre + probe.static_margin {
            let high = centre + probe.margin;
            if negamax(tree, worker, node, probe.depth, Window::null(high))? > high {
                return Ok(Some(window.beta));
            }
        }
        if guess <= centre - probe.static_margin {
            let low = centre - probe.margin;
            if negamax(tree, worker, node, probe.depth, Window::null(low - Score::STEP))? < low {
                return Ok(Some(window.alpha));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn record(&self, worker: &Worker, key: Key, best: Best, window: Window) {
        let score = self.tree.score_to_table(self.node, best.score);
        let raised_alpha = best.score > window.alpha;
        let lower = if raised_alpha { score } else { -Score::INFINITY };
        let upper = if best.score < window.beta { score } else { Score::INFINITY };
        let known = Known::new(lower, upper, self.depth, worker.selectivity, raised_alpha.then_some(best.index));
        worker.table.store(key, known);
    }
}
