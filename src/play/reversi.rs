//! Reversi as people see it, and the names of its openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::view::{Cell, Customs, NamedStart, Piece, Surface, View};
use crate::game::Colour;
use crate::record::Record;
use crate::reversi::board::Board;
use crate::reversi::{Move, Position, Rules, Square};

const NAMES: &str = include_str!("../../openings/names.txt");
/// The placements that lead from the empty board of 1887 to the modern start.
const DIAGONAL_CENTRE: &str = "d5d4e4e5";

/// Each opening's name and its moves from the start under `rules`.
fn openings(rules: Rules) -> impl Iterator<Item = (&'static str, Record)> {
    let centre = if rules == Rules::Victorian { DIAGONAL_CENTRE } else { "" };
    NAMES.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        let (moves, name) = line.split_once(' ')?;
        let record = Record::from_transcript(Position::start(rules), &format!("{centre}{moves}")).ok()?;
        Some((name.trim(), record))
    })
}

impl View for Position {
    const TITLE: &'static str = "Reversi";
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

    fn path(&self, legal_move: Move) -> Vec<Cell> {
        match legal_move {
            Move::Place(square) => vec![Cell { column: square.column(), row: square.row() }],
            Move::Pass => Vec::new(),
        }
    }

    fn rule_sets() -> Vec<(Rules, &'static str)> {
        vec![
            (Rules::Modern, "Four discs to start; the larger count wins"),
            (Rules::Victorian, "Fill the centre first; a blocked game is drawn"),
        ]
    }

    fn customs(rules: Rules) -> Customs {
        Customs { by_lot: rules == Rules::Victorian, ..Customs::default() }
    }

    fn named_starts(rules: Rules) -> Vec<NamedStart<Self>> {
        openings(rules).map(|(name, record)| NamedStart { name: name.into(), record, step_through: false }).collect()
    }

    /// Any mirror image or order of moves has the name too.
    fn opening_name(&self) -> Option<&'static str> {
        static BY_BOARD: LazyLock<HashMap<Board, &str>> = LazyLock::new(|| {
            openings(Rules::Modern).map(|(name, record)| (record.last().board().canonical().0, name)).collect()
        });
        BY_BOARD.get(&self.board().canonical().0).copied()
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
    use crate::game::Game;
    use crate::play::view::{Trace, cell_named};
    use crate::reversi::board::Symmetry;

    fn after(transcript: &str) -> Position {
        transcript.parse().unwrap()
    }

    #[test]
    fn every_named_line_is_legal_under_both_rule_sets() {
        let listed = NAMES.lines().filter(|line| !line.starts_with('#')).count();
        assert!(listed >= 25);
        assert_eq!([Rules::Modern, Rules::Victorian].map(|rules| openings(rules).count()), [listed; 2]);
    }

    #[test]
    fn every_image_of_an_opening_has_that_openings_name() {
        for (name, record) in openings(Rules::Victorian) {
            let end = record.last();
            for symmetry in Symmetry::ALL {
                let [black, white] = [Colour::Black, Colour::White].map(|colour| symmetry.apply(end.discs(colour)));
                assert_eq!(Position::from_discs(black, white, end.to_move(), end.rules()).opening_name(), Some(name));
            }
        }
        assert_eq!(after("c4e3f6e6f5").opening_name(), Some("Tiger"));
        assert_eq!(after("f5").opening_name(), None);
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
