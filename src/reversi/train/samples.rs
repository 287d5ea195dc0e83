//! Turning games into labelled positions.

use super::self_play::PLACEMENT;
use crate::cpu::{KernelChoice, with_kernel};
use crate::game::Score;
use crate::learning::data::Turn;
use crate::learning::repeats::Labelled;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::square::{Bits, Square};
use crate::reversi::{Position, Rules};

/// Positions nearer the end are solved, never evaluated.
const MIN_EMPTIES: u32 = 4;
/// Below this many empties the evaluation is seldom called, so only 1 game in `ONE_IN_LATE` gives such positions.
const MIN_COMMON_EMPTIES: u32 = 10;
const ONE_IN_LATE: usize = 4;
const MAX_UNDECIDED_LEAD: Score = Score::whole(30);

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Sample {
    own: Bits,
    opponent: Bits,
    label: i16,
}

impl Sample {
    pub(super) fn new(board: Board, label: Score) -> Self {
        Self { own: board.own, opponent: board.opponent, label: label.0 as i16 }
    }

    pub(crate) fn board(self) -> Board {
        Board { own: self.own, opponent: self.opponent }
    }

    pub(crate) fn label(self) -> Score {
        Score(self.label.into())
    }

    /// Whether the label is within 30 discs of even. ProbCut margins and move ordering matter only in such positions.
    pub(super) fn is_undecided(self) -> bool {
        self.label().0.abs() <= MAX_UNDECIDED_LEAD.0
    }
}

impl Labelled for Sample {
    type Position = Board;

    fn canonical(self) -> Self {
        Self::new(self.board().canonical().0, self.label())
    }

    fn position(self) -> Board {
        self.board()
    }

    fn mean(alike: &[Self]) -> Self {
        let sum: i64 = alike.iter().map(|sample| i64::from(sample.label)).sum();
        Self { label: (sum / alike.len() as i64) as i16, ..alike[0] }
    }
}

/// Adds the samples of `game`, whose index in its batch is `number`.
pub(super) fn add(number: usize, game: &[Turn], lambda: u8, samples: &mut Vec<Sample>) -> Option<()> {
    let fewest = if number.is_multiple_of(ONE_IN_LATE) { MIN_EMPTIES } else { MIN_COMMON_EMPTIES };
    with_kernel!(KernelChoice::chosen(), |kernel| label(kernel, game, lambda.into(), fewest, samples))
}

/// Labels each position by TD(lambda), a blend of its own score and the later scores of the game. Later scores see
/// further, but include the players' errors. An off-policy move cuts the trace. Returns `None` if the game is not
/// legal.
fn label<K: Kernel>(
    kernel: K,
    game: &[Turn],
    lambda: i32,
    fewest_empties: u32,
    samples: &mut Vec<Sample>,
) -> Option<()> {
    let boards = kernel.run(
        #[inline(always)]
        || replay(kernel, game),
    )?;
    let mut later: Option<i32> = None;
    for (turn, (board, after_pass)) in game.iter().zip(boards).rev() {
        let Some(Score(score)) = turn.score else { break };
        let label = later.filter(|_| !turn.off_policy).map_or(score, |later| score + (later - score) * lambda / 100);
        if board.empties() >= fewest_empties {
            samples.push(Sample::new(board, Score(label)));
        }
        later = Some(if after_pass { label } else { -label });
    }
    Some(())
}

/// The board before each turn, and whether a pass led to it.
#[inline(always)]
fn replay<K: Kernel>(kernel: K, game: &[Turn]) -> Option<Vec<(Board, bool)>> {
    let rules = if game.first()?.code & PLACEMENT != 0 { Rules::Victorian } else { Rules::Modern };
    let mut board = Position::start(rules).board();
    let mut boards = Vec::with_capacity(game.len());
    for turn in game {
        let square = Square::from_index((turn.code & !PLACEMENT).into());
        let must_pass = kernel.legal_squares(board, rules) == 0;
        board = if must_pass { board.passed() } else { board };
        if kernel.legal_squares(board, rules) & square.bit() == 0 {
            return None;
        }
        boards.push((board, must_pass));
        board = board.played(square, kernel.legal_flips(board, square, rules));
    }
    Some(boards)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::learning::repeats::merge;
    use crate::reversi::Symmetry;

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
        merge(&mut samples, &mut Vec::new());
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
            merge(&mut vec![sample(any_board(&mut rng)), sample(known)], &mut held_out);
            assert_eq!(held_out.iter().map(|sample| sample.board()).collect::<Vec<_>>(), [new.canonical().0]);
        }
    }
}
