//! Reversi as people see it and talk about it.

use crate::game::{Colour, Game};
use crate::play::narrator::Narrator;
use crate::play::view::{Cell, Piece, Pieces, Surface, View};
use crate::reversi::square::{CENTRE, CORNERS, Squares, with_neighbours};
use crate::reversi::{Move, Position, Rules, Square};

impl View for Position {
    const SIDE: u8 = 8;
    const SURFACE: Surface = Surface::Cloth;
    const CLEAR_LEAD: f64 = 12.0;

    fn cell_name(cell: Cell) -> Option<String> {
        Square::new(cell.column, cell.row).map(|square| square.to_string())
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let colour = self.disc_at(Square::new(cell.column, cell.row)?)?;
        Some(Piece { colour, king: false })
    }

    fn arranged(pieces: &Pieces, to_move: Colour, rules: Rules) -> Result<Self, String> {
        let [black, white] = Colour::BOTH.map(|colour| {
            let cells = pieces.iter().filter(|(_, piece)| piece.colour == colour);
            cells
                .filter_map(|(cell, _)| Square::new(cell.column, cell.row))
                .fold(0, |discs, square| discs | square.bit())
        });
        let discs = black | white;
        let is_placing = rules == Rules::Victorian && discs & !CENTRE == 0;
        if let Some(square) = Squares(CENTRE & !discs).next().filter(|_| !is_placing) {
            return Err(format!("{square} is empty, but the centre is filled before any move; put a disc there"));
        }
        let joined = (0..discs.count_ones()).fold(CENTRE, |joined, _| (joined | with_neighbours(joined)) & discs);
        match Squares(discs & !joined).next() {
            Some(square) => Err(format!("no discs join {square} to the centre; remove it, or fill the gap")),
            None => Ok(Self::from_discs(black, white, to_move, rules)),
        }
    }

    fn path(&self, legal_move: Move) -> Vec<Cell> {
        match legal_move {
            Move::Place(square) => vec![Cell { column: square.column(), row: square.row() }],
            Move::Pass => Vec::new(),
        }
    }
}

impl Narrator for Position {
    const TITLE: &'static str = "Reversi";

    fn moves_made(&self) -> Option<usize> {
        Some(Self::start(self.rules()).empties().saturating_sub(self.empties()) as usize)
    }

    fn instruction(&self) -> Option<String> {
        let placing = self.rules().placements(self.board()) != 0;
        placing.then(|| "Place a disc on a centre square; nothing is reversed yet.".into())
    }

    fn announce(&self, legal_move: Move) -> Option<String> {
        let side = self.to_move();
        Some(match legal_move {
            Move::Pass => format!("{side} has no move and passes."),
            Move::Place(square) => match self.flips(square).count_ones() {
                0 => format!("{side} places a disc on {square}."),
                flips => format!("{side} plays {square} and flips {flips}."),
            },
        })
    }

    /// A corner that the move opens, or that the other side takes in the line.
    fn gift(&self, line: &[Move]) -> Option<String> {
        let opened = self.after(line[0]).legal_squares() & !self.after(Move::Pass).legal_squares();
        let replies = line.iter().skip(1).step_by(2).filter_map(|&reply| match reply {
            Move::Place(square) => Some(square),
            Move::Pass => None,
        });
        Squares(opened).chain(replies).find(|square| square.bit() & CORNERS != 0).map(|corner| corner.to_string())
    }

    fn verdict(&self) -> String {
        let (black, white) = (self.count(Colour::Black), self.count(Colour::White));
        let count = format!("{} to {}", black.max(white), black.min(white));
        match (self.outcome().and_then(|outcome| outcome.winner), self.empties()) {
            (Some(winner), 0) => format!("{winner} wins, {count}."),
            (Some(winner), _) => format!("Neither side can move: {winner} wins, {count}."),
            (None, _) if black == white => format!("A draw, {count}."),
            (None, _) => format!("Neither side can move: a draw by the 1887 rules, at {count}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::view::{Trace, cell_named};

    fn after(transcript: &str) -> Position {
        transcript.parse().unwrap()
    }

    #[test]
    fn a_trace_holds_the_move_and_its_flips() {
        let before = after("f5");
        let trace = Trace::of(&before, before.parse_move("d6").unwrap());
        assert_eq!(trace.end, cell_named::<Position>("D6"));
        assert_eq!(trace.changed, [cell_named::<Position>("d5").unwrap()]);
    }

    #[test]
    fn a_blocked_game_is_won_today_and_was_drawn_in_1887() {
        let blocked = after("f5f4c3e6f7g6g4e8g8g5h5");
        assert_eq!(blocked.verdict(), "Neither side can move: Black wins, 14 to 1.");
        assert!(blocked.with_rules(Rules::Victorian).verdict().contains("a draw by the 1887 rules"));
    }
}
