//! The evaluation cache. Move ordering, ProbCut and each deeper iteration ask for the same static scores again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Score;

/// 64 KiB a thread, which saves a quarter of Reversi's midgame time. More saves no more.
const EVAL_CACHE_BITS: u32 = 13;
const SCORE_BITS: u32 = 16;

/// A table for each thread. A word holds 48 bits of hash and a score: no proof rests on an estimate.
pub(crate) struct EvalCache(Vec<Box<[AtomicU64; 1 << EVAL_CACHE_BITS]>>);

/// Where a board's score belongs.
pub(crate) struct EvalSlot<'a> {
    word: &'a AtomicU64,
    tag: u64,
}

impl EvalCache {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| bytemuck::zeroed_box()).collect())
    }

    #[inline(always)]
    pub(crate) fn slot(&self, thread: usize, hash: u64) -> EvalSlot<'_> {
        EvalSlot { word: &self.0[thread][(hash >> (64 - EVAL_CACHE_BITS)) as usize], tag: hash << SCORE_BITS }
    }
}

impl EvalSlot<'_> {
    #[inline(always)]
    pub(crate) fn probe(&self) -> Option<Score> {
        let word = self.word.load(Relaxed);
        ((word ^ self.tag) >> SCORE_BITS == 0).then_some(Score((word as i16).into()))
    }

    #[inline(always)]
    pub(crate) fn store(&self, score: Score) {
        self.word.store(self.tag | u64::from(score.0 as u16), Relaxed);
    }
}
