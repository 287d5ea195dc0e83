//! The evaluation cache. Move ordering, ProbCut and each deeper iteration ask for the same static scores again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Score;
use crate::reversi::board::Board;
use crate::reversi::rules::Rules;
use crate::reversi::tuning::EVAL_CACHE_BITS;
use crate::search::table::hash;

const SCORE_BITS: u32 = 16;

/// A table for each thread. A word holds 48 bits of hash and a score: no proof rests on an estimate.
pub(crate) struct EvalCache(Vec<Box<[AtomicU64; 1 << EVAL_CACHE_BITS]>>);

/// Where a board's score belongs.
pub(super) struct EvalSlot<'a> {
    word: &'a AtomicU64,
    tag: u64,
}

impl EvalCache {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| bytemuck::zeroed_box()).collect())
    }

    #[inline(always)]
    pub(super) fn slot(&self, thread: usize, board: Board, rules: Rules) -> EvalSlot<'_> {
        let hash = hash([board.own, board.opponent]) ^ rules as u64;
        EvalSlot { word: &self.0[thread][(hash >> (64 - EVAL_CACHE_BITS)) as usize], tag: hash << SCORE_BITS }
    }
}

impl EvalSlot<'_> {
    #[inline(always)]
    pub(super) fn probe(&self) -> Option<Score> {
        let word = self.word.load(Relaxed);
        ((word ^ self.tag) >> SCORE_BITS == 0).then_some(Score((word as i16).into()))
    }

    #[inline(always)]
    pub(super) fn store(&self, score: Score) {
        self.word.store(self.tag | u64::from(score.0 as u16), Relaxed);
    }
}
