//! Judging each play of a match by what its player could know.

use crate::dominoes::contest::Match;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::search::{Estimate, Findings};
use crate::dominoes::turn::Turn;
use crate::game::{Record, Seat};
use crate::playable::human_seat;

/// A play is a mistake if it loses more than 3 standard errors. A smaller loss may be sampling noise.
const CLEAR_LOSS: f64 = 3.0;

/// A turn that laid a tile.
#[derive(Clone)]
pub(crate) struct Decision {
    /// The 0-based index of the hand.
    pub(crate) hand: usize,
    pub(crate) known: Knowledge,
    pub(crate) played: Turn,
}

/// The plays of `game` that can be reviewed without revealing a hidden tile: all plays of hands whose deal is public,
/// and only the `viewer`'s plays in a secret hand.
pub(crate) fn decisions(game: &Match, viewer: Option<usize>) -> Vec<Decision> {
    let of_hand = |hand: usize| {
        let is_open = !game.is_secret(hand);
        let decisions = game.hand(hand).decisions().map(move |(known, played)| Decision { hand, known, played });
        decisions
            .filter(move |decision| decision.played != Turn::Go && (is_open || Some(decision.known.seat) == viewer))
    };
    (0..=game.hand_number()).flat_map(of_hand).collect()
}

/// The seat of the person who saved `record`.
pub(crate) fn user_seat(record: &Record<Match>) -> Option<usize> {
    human_seat(record).map(Seat::index)
}

/// What the seat to play knows at the end of `record`, unless that would show the user a hidden hand.
pub(crate) fn last_view(record: &Record<Match>) -> Result<Knowledge, String> {
    let game = record.last();
    let seat = game.current().position.board.mover();
    if game.is_over() {
        return Err("the match is over; choose a turn with --move N, or use `reverses review`".into());
    }
    if game.is_secret(game.hand_number()) && user_seat(record) != Some(seat) {
        return Err(format!("it is seat {}'s turn, and its tiles are hidden until the hand is over", seat + 1));
    }
    Ok(game.current().seen_by(seat))
}

pub(crate) struct Judgement {
    pub(crate) played: Estimate,
    pub(crate) best: Estimate,
}

impl Judgement {
    /// `findings` are about the position of `decision`.
    pub(crate) fn new(decision: &Decision, findings: &Findings) -> Self {
        let best = findings.estimates[0];
        let played = findings.estimates.iter().find(|estimate| estimate.turn == Some(decision.played));
        let played = played.copied().unwrap_or(best);
        Self { played, best: if played.worth < best.worth { best } else { played } }
    }

    /// The expected net points lost against the best play.
    pub(crate) fn loss(&self) -> f64 {
        self.best.worth - self.played.worth
    }

    pub(crate) fn is_mistake(&self) -> bool {
        self.loss() > CLEAR_LOSS * self.played.error_behind
    }
}
