//! Hashing a position quickly.

/// One word in which every bit depends on all of `words`. Packed books are filed by it, so it must not change.
pub(crate) fn digest_of<const N: usize>(words: [u64; N]) -> u64 {
    // 2^64 over the golden ratio.
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15;
    let folded = |word: u64| (u128::from(word) * ODD) as u64 ^ ((u128::from(word) * ODD) >> 64) as u64;
    words.into_iter().fold(ODD as u64, |digest, word| folded(folded(digest ^ word)))
}
