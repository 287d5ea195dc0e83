//! Deduplicates positions that several games reach. A fit would memorise them, and its held-out error would be too
//! low.

/// A position with its label.
pub(crate) trait Labelled: Copy {
    type Position: Ord;

    /// The same label on the one image of the position that stands for all that evaluate alike.
    fn canonical(self) -> Self;

    fn position(self) -> Self::Position;

    /// One sample for several of one position, with their mean label.
    fn mean(alike: &[Self]) -> Self;
}

/// Merges the samples of each position in both sets, and removes from the held-out set those that are trained on.
pub(crate) fn merge<S: Labelled>(training: &mut Vec<S>, held_out: &mut Vec<S>) {
    sort_and_merge(training);
    sort_and_merge(held_out);
    held_out.retain(|sample| training.binary_search_by_key(&sample.position(), |other| other.position()).is_err());
}

fn sort_and_merge<S: Labelled>(samples: &mut Vec<S>) {
    samples.iter_mut().for_each(|sample| *sample = sample.canonical());
    samples.sort_unstable_by_key(|sample| sample.position());
    for alike in samples.chunk_by_mut(|one, next| one.position() == next.position()) {
        alike[0] = S::mean(alike);
    }
    samples.dedup_by_key(|sample| sample.position());
}
