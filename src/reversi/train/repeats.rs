//! Deduplicates positions that several games reach. A fit would memorise them, and its held-out error would be too
//! low.

use super::samples::Sample;
use crate::game::Score;
use crate::reversi::board::Board;

/// Merges the samples of each canonical board into one with their mean label, and sorts them by board.
pub(super) fn merge(samples: &mut Vec<Sample>) {
    for sample in samples.iter_mut() {
        *sample = Sample::new(sample.board().canonical().0, sample.label());
    }
    samples.sort_unstable_by_key(|sample| sample.board());
    for alike in samples.chunk_by_mut(|one, next| one.board() == next.board()) {
        let sum: i64 = alike.iter().map(|sample| i64::from(sample.label().0)).sum();
        alike[0] = Sample::new(alike[0].board(), Score((sum / alike.len() as i64) as i32));
    }
    samples.dedup_by_key(|sample| sample.board());
}

/// Whether `merged`, the result of `merge`, contains the canonical `board`.
pub(super) fn is_among(merged: &[Sample], board: Board) -> bool {
    merged.binary_search_by_key(&board, |sample| sample.board()).is_ok()
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::learning::learner::Learner;
    use crate::reversi::{Position, Symmetry};

    fn any_board(rng: &mut ChaCha8Rng) -> Board {
        let own = rng.random();
        Board { own, opponent: rng.random::<u64>() & !own }
    }

    #[test]
    fn mirror_images_become_one_sample_with_their_mean_label() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let (mut samples, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            let (board, lowest, images) = (any_board(&mut rng), rng.random_range(-50..50), rng.random_range(1..=8));
            let labels = (lowest..).step_by(2).map(Score::whole);
            let image = |(symmetry, label)| Sample::new(board.transformed(symmetry), label);
            samples.extend(Symmetry::ALL.into_iter().zip(labels).take(images).map(image));
            expected.push((board.canonical().0, Score::whole(lowest + images as i32 - 1)));
        }
        samples.shuffle(&mut rng);
        merge(&mut samples);
        expected.sort();
        assert_eq!(samples.iter().map(|sample| (sample.board(), sample.label())).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn no_image_of_a_position_that_is_trained_on_is_held_out() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let (known, new) = (any_board(&mut rng), any_board(&mut rng));
        let sample = |board| Sample::new(board, Score::ZERO);
        for symmetry in Symmetry::ALL {
            let mut held_out = vec![sample(known.transformed(symmetry)), sample(new)];
            Position::merge_repeats(&mut vec![sample(any_board(&mut rng)), sample(known)], &mut held_out);
            assert_eq!(held_out.iter().map(|sample| sample.board()).collect::<Vec<_>>(), [new.canonical().0]);
        }
    }
}
