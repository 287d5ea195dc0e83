//! Counting and indexing the deals of the hidden pieces, so that they can be sampled uniformly.
//!
//! Filling one hand after another from its allowed pieces is biased, and rejection sampling can take a million tries.
//! Counting by dynamic programming is exact and always quick.

use arrayvec::ArrayVec;

/// The most places where a piece can lie: 8 hands and the stock.
pub(crate) const MAX_HOLDERS: usize = 9;

/// A hand or a stock. Bit `n` of a mask stands for piece `n`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holder {
    pub(crate) size: usize,
    pub(crate) allowed: u32,
}

/// Every deal that gives each holder its number of pieces, all of them allowed.
pub(crate) struct Deals {
    /// The pieces as single bits, in the order in which they are dealt.
    pieces: ArrayVec<u32, 32>,
    holders: ArrayVec<Holder, MAX_HOLDERS>,
    /// `ways` has a mixed-radix index, with one digit for each holder's free slots. These are the place values.
    strides: ArrayVec<usize, MAX_HOLDERS>,
    /// For each combination of free slots, the number of ways in which the remaining pieces can fill them.
    ways: Vec<u64>,
}

impl Deals {
    /// The holders' sizes add up to the number of `pieces`, and the deals number under 2^64.
    pub(crate) fn new(pieces: u32, holders: &[Holder]) -> Self {
        let pieces: ArrayVec<u32, 32> = (0..32).map(|bit| pieces & 1 << bit).filter(|&piece| piece != 0).collect();
        assert_eq!(holders.iter().map(|holder| holder.size).sum::<usize>(), pieces.len());
        let mut strides = ArrayVec::new();
        let states = holders.iter().fold(1, |stride, holder| {
            strides.push(stride);
            stride * (holder.size + 1)
        });
        let mut ways = vec![1; states];
        let mut room = [0; MAX_HOLDERS];
        for state in 1..states {
            for (room, holder) in room.iter_mut().zip(holders) {
                *room = if *room == holder.size { 0 } else { *room + 1 };
                if *room > 0 {
                    break;
                }
            }
            let piece = pieces[pieces.len() - room.iter().sum::<usize>()];
            let takers = (0..holders.len()).filter(|&at| room[at] > 0 && holders[at].allowed & piece != 0);
            ways[state] = takers.map(|at| ways[state - strides[at]]).sum();
        }
        Self { pieces, holders: holders.iter().copied().collect(), strides, ways }
    }

    /// The same as `new(..).count()`, but far quicker when several holders are allowed the same pieces, since such
    /// holders are merged.
    pub(crate) fn count_of(pieces: u32, holders: &[Holder]) -> u64 {
        let (mut merged, mut splits) = (ArrayVec::<Holder, MAX_HOLDERS>::new(), 1);
        for holder in holders {
            match merged.iter_mut().find(|other| (other.allowed ^ holder.allowed) & pieces == 0) {
                Some(other) => {
                    // The binomial coefficient: the ways to choose this holder's share of the merged pieces.
                    splits *= (1..=holder.size).fold(1, |ways, more| ways * (other.size + more) as u64 / more as u64);
                    other.size += holder.size;
                }
                None => merged.push(*holder),
            }
        }
        splits * Self::new(pieces, &merged).count()
    }

    pub(crate) fn count(&self) -> u64 {
        self.ways[self.ways.len() - 1]
    }

    /// Each holder's pieces in the deal with index `number`, which must be below `count()`.
    pub(crate) fn deal(&self, mut number: u64) -> [u32; MAX_HOLDERS] {
        let mut dealt = [0; MAX_HOLDERS];
        let mut room = [0; MAX_HOLDERS];
        room.iter_mut().zip(&self.holders).for_each(|(room, holder)| *room = holder.size);
        let mut state = self.ways.len() - 1;
        for &piece in &self.pieces {
            for (at, holder) in self.holders.iter().enumerate() {
                if room[at] == 0 || holder.allowed & piece == 0 {
                    continue;
                }
                let next = state - self.strides[at];
                if number < self.ways[next] {
                    (dealt[at], room[at], state) = (dealt[at] | piece, room[at] - 1, next);
                    break;
                }
                number -= self.ways[next];
            }
        }
        dealt
    }
}

/// A low-discrepancy permutation of `0..count`. Its stride is coprime to `count` and near the golden ratio of it, so
/// every run of values is evenly spread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Permutation {
    count: u64,
    start: u64,
    stride: u64,
}

impl Permutation {
    /// If `start` is uniform in `0..count`, so is each value of the permutation.
    pub(crate) fn new(count: u64, start: u64) -> Self {
        const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
        let mut stride = ((u128::from(count) * GOLDEN_RATIO) >> 64) as u64;
        while greatest_common_divisor(stride, count) != 1 {
            stride += 1;
        }
        Self { count, start, stride }
    }

    pub(crate) fn nth(self, index: u64) -> u64 {
        ((u128::from(self.start) + u128::from(index) * u128::from(self.stride)) % u128::from(self.count)) as u64
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Tries every way to give seven pieces to three holders.
    fn by_trial(holders: &[Holder; 3]) -> BTreeSet<[u32; MAX_HOLDERS]> {
        let deal = |code: usize| {
            let mut dealt = [0; MAX_HOLDERS];
            (0..7).for_each(|piece| dealt[code / 3_usize.pow(piece) % 3] |= 1 << piece);
            dealt
        };
        let suits =
            |holder: &Holder, held: u32| held.count_ones() as usize == holder.size && held & !holder.allowed == 0;
        let fits = |dealt: &[u32; MAX_HOLDERS]| holders.iter().zip(dealt).all(|(holder, &held)| suits(holder, held));
        (0..3_usize.pow(7)).map(deal).filter(fits).collect()
    }

    #[test]
    fn a_permutation_visits_each_deal_that_fits_exactly_once() {
        let mut rng = ChaCha8Rng::seed_from_u64(1869);
        let mut impossible = 0;
        for _ in 0..200 {
            let (first, second) = (rng.random_range(0..4), rng.random_range(0..4));
            let allowed = |size| Holder { size, allowed: rng.random::<u32>() | rng.random::<u32>() };
            let holders = [first, second, 7 - first - second].map(allowed);
            let (deals, expected) = (Deals::new(0x7f, &holders), by_trial(&holders));
            assert_eq!(deals.count(), expected.len() as u64);
            let twins = [holders[0], Holder { allowed: holders[0].allowed, ..holders[1] }, holders[2]];
            assert_eq!(Deals::count_of(0x7f, &twins), Deals::new(0x7f, &twins).count());
            if expected.is_empty() {
                impossible += 1;
                continue;
            }
            let permutation = Permutation::new(deals.count(), rng.random_range(0..deals.count()));
            assert_eq!(
                (0..deals.count()).map(|index| deals.deal(permutation.nth(index))).collect::<BTreeSet<_>>(),
                expected
            );
        }
        assert!((10..150).contains(&impossible), "{impossible}");
    }
}
