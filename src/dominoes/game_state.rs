//! `GameState` for a dominoes match: the interface that play and the tournament referee use.

use super::contest::Match;
use super::knowledge::Knowledge;
use super::legality::read_turn;
use super::turn::Turn;
use crate::game::{GameState, MoveError, Seat, Side};

impl GameState for Match {
    type Action = Turn;
    type Observation = Knowledge;

    fn seats(&self) -> usize {
        self.rules().seats().len()
    }

    fn side_of(&self, seat: Seat) -> Side {
        Side(self.rules().side_of(seat.index()) as u8)
    }

    fn to_act(&self) -> Option<Seat> {
        (!self.is_over()).then(|| Seat(self.current().position.board.mover() as u8))
    }

    fn observe(&self, seat: Seat) -> Knowledge {
        self.current().seen_by(seat.index())
    }

    fn actions(seen: &Knowledge) -> Vec<Turn> {
        seen.turns().to_vec()
    }

    fn forced_action(&self) -> Option<Turn> {
        self.current().position.turns().first().copied().filter(|&turn| turn == Turn::Go)
    }

    fn applied(&self, turn: Turn) -> Self {
        let mut next = self.clone();
        next.apply(turn);
        next
    }

    fn winning_side(&self) -> Option<Side> {
        self.winner().map(|side| Side(side as u8))
    }

    fn format_action(&self, turn: Turn) -> String {
        turn.to_string()
    }

    fn parse_action(&self, text: &str) -> Result<Turn, MoveError> {
        let position = &self.current().position;
        if position.is_over() {
            return Err(MoveError::illegal("the game is over"));
        }
        read_turn(&position.board, position.own_hand(), text).map_err(MoveError::illegal)
    }
}
