//! Static scores that were worked out lately. Ranking, ProbCut and each deeper pass ask for the same ones again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Score;
use crate::reversi::Rules;
use crate::reversi::board::Board;
use crate::reversi::tuning::ESTIMATE_CACHE_BITS;
use crate::search::table::hash;

const SCORE_BITS: u32 = 16;

/// A table for each thread. A word holds 48 bits of hash and a score: no proof rests on an estimate.
pub(crate) struct Estimates(Vec<Box<[AtomicU64; 1 << ESTIMATE_CACHE_BITS]>>);

/// Where a board's score belongs.
pub(super) struct Place<'a> {
    word: &'a AtomicU64,
    tag: u64,
}

impl Estimates {
    pub(crate) fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| bytemuck::zeroed_box()).collect())
    }

    #[inline(always)]
    pub(super) fn place(&self, thread: usize, board: Board, rules: Rules) -> Place<'_> {
        let hash = hash([board.own, board.opponent]) ^ rules as u64;
        Place { word: &self.0[thread][(hash >> (64 - ESTIMATE_CACHE_BITS)) as usize], tag: hash << SCORE_BITS }
    }
}

impl Place<'_> {
    #[inline(always)]
    pub(super) fn recall(&self) -> Option<Score> {
        let word = self.word.load(Relaxed);
        ((word ^ self.tag) >> SCORE_BITS == 0).then_some(Score((word as i16).into()))
    }

    #[inline(always)]
    pub(super) fn store(&self, score: Score) {
        self.word.store(self.tag | u64::from(score.0 as u16), Relaxed);
    }
}
