//! Turning games into labelled positions.

use super::self_play::PLACEMENT;
use crate::cpu::{KernelChoice, with_kernel};
use crate::game::Score;
use crate::learning::data::Turn;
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
