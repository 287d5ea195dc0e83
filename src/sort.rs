//! A stable sort for short lists, such as a position's moves.
//!
//! The standard library's sort is some 7 KB of machine code for each closure that it is given, and the commands,
//! being generic over the games, would have dozens of them.

use std::cmp::Ordering;

/// Insertion sort, which takes quadratic time: for lists of up to a few hundred.
pub(crate) trait SortFew<T> {
    fn sort_few_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn sort_few_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_few_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> SortFew<T> for [T] {
    fn sort_few_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for next in 1..self.len() {
            let mut at = next;
            while at > 0 && compare(&self[at], &self[at - 1]).is_lt() {
                self.swap(at, at - 1);
                at -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::notation::seeded())]

        #[test]
        fn it_sorts_as_the_standard_library_does_ties_included(mut list in prop::collection::vec((0..5_u8, any::<u8>()), 0..40)) {
            let mut expected = list.clone();
            expected.sort_by_key(|&(key, _)| key);
            list.sort_few_by_key(|&(key, _)| key);
            prop_assert_eq!(list, expected);
        }
    }
}
