//! The evaluation cache. Move ordering, ProbCut and each deeper iteration ask for the same static scores again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Score;

/// 2^13 entries, or 64 KiB a thread, which saves a quarter of Reversi's midgame time. A larger cache saves no more.
const EVAL_CACHE_BITS: u32 = 13;
const ESTIMATE_BITS: u32 = 24;
/// The uncertainty that stands for an expected error of 1 disc or man.
pub(crate) const UNCERTAINTY_ONE: i32 = 16;

/// A static score, and the error to expect in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) score: Score,
    /// The uncertainty: the expected error in 16ths of a disc or man. 0 if the score is exact, or if the evaluation
    /// gives no uncertainty.
    pub(crate) uncertainty: u8,
}

impl From<Score> for Estimate {
    #[inline(always)]
    fn from(score: Score) -> Self {
        Self { score, uncertainty: 0 }
    }
}

/// The estimate as the other side sees it.
impl std::ops::Neg for Estimate {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

/// One direct-mapped cache for each thread. An entry holds 40 bits of hash and an `Estimate`. A false match is
/// tolerable, because no proof rests on an estimate.
pub(crate) struct EvalCache(Vec<Box<[AtomicU64; 1 << EVAL_CACHE_BITS]>>);

/// The cache entry that a position maps to, and the position's tag.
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
        let estimate = Estimate { score: Score((word as i16).into()), uncertainty: (word >> 16) as u8 };
        ((word ^ self.tag) >> ESTIMATE_BITS == 0).then_some(estimate)
    }

    #[inline(always)]
    pub(crate) fn store(&self, Estimate { score, uncertainty }: Estimate) {
        self.word.store(self.tag | u64::from(uncertainty) << 16 | u64::from(score.0 as u16), Relaxed);
    }
}
