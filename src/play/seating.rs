//! Who sits where.

use crate::game::Colour;
use crate::game::Seat;
use crate::playable::BoardGame;
use crate::playable::view::Surface;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    /// The seat of the user or, with two people at the board, of player one.
    pub(crate) user: Seat,
    /// Whether the computer has the other seats.
    pub(crate) computer: bool,
}

impl Seating {
    pub(crate) fn is_human(self, seat: Seat) -> bool {
        !self.computer || seat == self.user
    }

    /// What the screen calls the player in `seat`.
    pub(crate) fn name(self, seat: Seat) -> &'static str {
        match (self.computer, seat == self.user) {
            (true, true) => "You",
            (true, false) => "Computer",
            (false, true) => "Player one",
            (false, false) => "Player two",
        }
    }
}

/// Whether the board is shown from Black's side. A chequered board is, when the user plays Black against the computer.
pub(crate) fn is_turned<G: BoardGame>(seating: Seating) -> bool {
    G::SURFACE == Surface::Chequered && seating == Seating { user: Colour::Black.seat(), computer: true }
}
