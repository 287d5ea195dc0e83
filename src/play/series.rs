//! What a match carries from one game to the next: its score, the turn of the seats, and its luck.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::session::{Session, Turn};
use crate::game::Seat;
use crate::playable::Playable;

/// The games won by the user or player one, those lost, and those drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchScore {
    pub(crate) wins: u32,
    pub(crate) losses: u32,
    pub(crate) draws: u32,
}

impl MatchScore {
    /// With one more game, if that is over.
    pub(super) fn with<T: Playable>(mut self, session: &Session<T>) -> Self {
        if session.has_won(session.seating.user) {
            self.wins += 1;
        } else if session.winner().is_some() || session.loser_off_the_board().is_some() {
            self.losses += 1;
        } else if session.turn() == Turn::Over {
            self.draws += 1;
        }
        self
    }
}

pub(super) struct Series {
    /// Of the games before the present one.
    pub(super) score: MatchScore,
    /// Games begun since the seats were chosen or changed.
    games_in_seat: u32,
    lots: ChaCha8Rng,
    /// Apart from `lots`, which seeds the computer, so that nothing it is given bears on a deal.
    deals: ChaCha8Rng,
}

impl Series {
    pub(super) fn new(seed: Option<u64>) -> Self {
        let [lots, mut deals] = [seed.unwrap_or_else(rand::random); 2].map(ChaCha8Rng::seed_from_u64);
        deals.set_stream(1);
        Self { score: MatchScore::default(), games_in_seat: 1, lots, deals }
    }

    pub(super) fn engine_seed(&mut self) -> u64 {
        self.lots.random()
    }

    pub(super) fn deal_seed(&mut self) -> u64 {
        self.deals.random()
    }

    /// The seat that is `wanted`, or else one of `seats` by lot.
    pub(super) fn first_seat(&mut self, wanted: Option<Seat>, seats: usize) -> Seat {
        self.games_in_seat = 1;
        wanted.unwrap_or_else(|| match seats {
            2 => Seat((!self.lots.random::<bool>()).into()),
            _ => Seat(self.lots.random_range(0..seats as u8)),
        })
    }

    /// Whether the players move on a seat for the next game, as they do after `games_per_seat`.
    pub(super) fn changes_seats(&mut self, games_per_seat: u32) -> bool {
        let change = self.games_in_seat >= games_per_seat;
        self.games_in_seat = if change { 1 } else { self.games_in_seat + 1 };
        change
    }
}
