//! Draughts as people see it and talk about it.

use crate::draughts::{Move, Position, Rules, Square, Variant, advice};
use crate::game::{Colour, Game};
use crate::play::narrator::Narrator;
use crate::play::view::{Cell, Piece, Pieces, Surface, View};
use crate::text::joined;

impl<V: Variant> View for Position<V> {
    const SIDE: u8 = V::SIZE as u8;
    const SURFACE: Surface = Surface::Chequered;
    const CLEAR_LEAD: f64 = 1.5;

    fn cell_name(cell: Cell) -> Option<String> {
        square_at::<V>(cell).map(|square| square.to_string())
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let square = square_at(cell)?;
        Some(Piece { colour: self.colour_on(square)?, king: self.has_king_on(square) })
    }

    fn arranged(pieces: &Pieces, to_move: Colour, rules: Rules<V>) -> Result<Self, String> {
        let mut fen = to_move.to_string()[..1].to_owned();
        for (colour, letter, crowning_row) in [(Colour::White, 'W', 0), (Colour::Black, 'B', Self::SIDE - 1)] {
            let own = pieces.iter().filter(|(_, piece)| piece.colour == colour);
            let own: Vec<_> =
                own.filter_map(|(&cell, piece)| Some((cell, square_at::<V>(cell)?, piece.king))).collect();
            let most = Self::start(rules).count(colour) as usize;
            if !(1..=most).contains(&own.len()) {
                return Err(format!("{colour} has {} pieces; give it 1 to {most}", own.len()));
            }
            if let Some((_, square, _)) = own.iter().find(|(cell, _, king)| cell.row == crowning_row && !king) {
                return Err(format!("the man on {square} would have been crowned; make it a king"));
            }
            let spelt = own.iter().map(|&(_, square, king)| format!("{}{square}", if king { "K" } else { "" }));
            fen += &format!(":{letter}{}", joined(spelt, ","));
        }
        Self::parse(&fen, rules).map_err(|error| error.to_string())
    }

    fn path(&self, legal_move: Move<V>) -> Vec<Cell> {
        let squares = legal_move.huffed().into_iter().chain(self.route(legal_move));
        squares.map(|square| Cell { column: square.column() as u8, row: square.row() as u8 }).collect()
    }
}

impl<V: Variant> Narrator for Position<V> {
    const TITLE: &'static str = V::TITLE;

    /// Under huffing nobody is told of a capture: overlooking it is part of the game.
    fn instruction(&self) -> Option<String> {
        if let offenders @ [first, ..] = &self.offenders()[..] {
            let example = self.legal_moves().into_iter().find(|legal_move| legal_move.huffed() == Some(*first));
            let example = example.map(|example| format!(" ({})", self.spell_move(example))).unwrap_or_default();
            let (offender, squares) = (!self.to_move(), joined(offenders, " or "));
            return Some(format!(
                "{offender} neglected a capture. Huff {squares} and move{example}, insist, or just move."
            ));
        }
        let captures = self.compulsory_captures().into_iter().map(|capture| self.spell_move(capture));
        Some(joined(captures, " or "))
            .filter(|captures| !captures.is_empty())
            .map(|list| format!("You must take: {list}."))
    }

    fn announce(&self, legal_move: Move<V>) -> Option<String> {
        let (side, route) = (self.to_move(), self.route(legal_move));
        let (Some(&from), Some(&to)) = (route.first(), route.last()) else {
            return Some(format!("{side} insists on the capture, and {}'s move is taken back.", !side));
        };
        let after = self.after(legal_move);
        let taken = self.count(!side) - after.count(!side) - u32::from(legal_move.huffed().is_some());
        let answer = match legal_move.huffed() {
            Some(square) => format!("huffs the piece on {square} for not taking, then "),
            None if self.offenders().is_empty() => String::new(),
            None => "lets the neglected capture stand, and ".into(),
        };
        let played = joined(route, if taken == 0 { "-" } else { "x" });
        let result = match (taken, after.has_king_on(to) && !self.has_king_on(from)) {
            (0, false) => String::new(),
            (0, true) => " and crowns".into(),
            (_, false) => format!(" and takes {taken}"),
            (_, true) => format!(", takes {taken} and crowns"),
        };
        Some(format!("{side} {answer}plays {played}{result}."))
    }

    /// The pieces that are lost by the time that the line's captures are over.
    fn gift(&self, line: &[Move<V>]) -> Option<String> {
        let lost = -advice::pieces_won(self, line);
        (lost > 0).then(|| advice::pieces(lost))
    }

    fn verdict(&self) -> String {
        let loser = self.to_move();
        match self.draw() {
            Some(cause) => format!("A draw: {cause}."),
            None if self.count(loser) == 0 => format!("{} wins: {loser} has no pieces left.", !loser),
            None => format!("{} wins: {loser} can't move.", !loser),
        }
    }
}

fn square_at<V: Variant>(cell: Cell) -> Option<Square<V>> {
    Square::at(cell.row.into(), cell.column.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::{after, huffing, position, random_games};
    use crate::draughts::{English, Polish};
    use crate::game::Record;
    use crate::play::entry::{MoveEntry, Picked};

    fn announced<V: Variant>(position: &Position<V>, text: &str) -> String {
        position.announce(position.parse_move(text).unwrap()).unwrap()
    }

    fn every_move_can_be_picked<V: Variant>(rules: &str) {
        for (position, played) in random_games::<V>(rules, 10).iter().flat_map(Record::steps) {
            let mut entry = MoveEntry::default();
            let last = position.path(played).into_iter().map(|cell| entry.pick(&position, cell)).last();
            assert_eq!(last, (played.to_string() != "insist").then_some(Picked::Whole(played)), "{position}");
        }
    }

    #[test]
    fn the_moves_of_random_games_can_be_entered_square_by_square() {
        every_move_can_be_picked::<English>("huffing");
        every_move_can_be_picked::<Polish>("modern");
    }

    #[test]
    fn captures_crowns_and_huffs_are_announced() {
        assert_eq!(
            announced(&position::<English>("B:W18,27,29:B14"), "14x32"),
            "Black plays 14x23x32, takes 2 and crowns."
        );
        let due = huffing("B:W18,30:B9,15");
        let neglected = after(due.clone(), "9-13");
        assert_eq!(due.instruction(), None);
        assert!(neglected.instruction().unwrap().starts_with("Black neglected a capture. Huff 15 and move"));
        assert_eq!(
            announced(&neglected, "huff 30-26"),
            "White huffs the piece on 15 for not taking, then plays 30-26."
        );
        assert_eq!(
            announced(&neglected, "18x11"),
            "White lets the neglected capture stand, and plays 18x11 and takes 1."
        );
        assert_eq!(after(neglected, "insist").instruction().unwrap(), "You must take: 15x22.");
    }

    #[test]
    fn the_verdict_says_why() {
        assert_eq!(position::<English>("B:W32:B28").verdict(), "White wins: Black can't move.");
        assert!(position::<Polish>("W:WK1,K2:BK50,K49:H50").verdict().starts_with("A draw: 25 moves each"));
    }
}
