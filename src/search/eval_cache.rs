//! The evaluation cache. Move ordering, ProbCut and each deeper iteration ask for the same static scores again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Score;

/// 64 KiB a thread, which saves a quarter of Reversi's midgame time. More saves no more.
const EVAL_CACHE_BITS: u32 = 13;
const ESTIMATE_BITS: u32 = 24;
/// The doubt that stands for an error of one piece.
pub(crate) const DOUBT_ONE: i32 = 16;

/// A static score, and the error to expect in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) score: Score,
    /// 0 where the score is exact, and where the evaluation can't tell.
    pub(crate) doubt: u8,
}

impl From<Score> for Estimate {
    #[inline(always)]
    fn from(score: Score) -> Self {
        Self { score, doubt: 0 }
    }
}

/// A table for each thread. A word holds 40 bits of hash and an estimate, on which no proof rests.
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
        EvalSlot { word: &self.0[thread][(hash >> (64 - EVAL_CACHE_BITS)) as usize], tag: hash << ESTIMATE_BITS }
    }
}

impl EvalSlot<'_> {
    #[inline(always)]
    pub(crate) fn probe(&self) -> Option<Estimate> {
        let word = self.word.load(Relaxed);
        let estimate = Estimate { score: Score((word as i16).into()), doubt: (word >> 16) as u8 };
        ((word ^ self.tag) >> ESTIMATE_BITS == 0).then_some(estimate)
    }

    #[inline(always)]
    pub(crate) fn store(&self, Estimate { score, doubt }: Estimate) {
        self.word.store(self.tag | u64::from(doubt) << 16 | u64::from(score.0 as u16), Relaxed);
    }
}
