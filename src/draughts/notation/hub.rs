//! Positions and moves as the Hub protocol writes them.

use super::moves::read_square;
use super::{fen, moves};
use crate::draughts::laws::{Move, Rules};
use crate::draughts::{Position, Square, Variant};
use crate::game::Colour;
use crate::text::{joined, quoted};

/// The side to move, and a letter for each square.
pub(crate) fn write_position<V: Variant>(position: &Position<V>) -> String {
    let letter = |square| match (position.colour_on(square), position.has_king_on(square)) {
        (None, _) => 'e',
        (Some(Colour::White), false) => 'w',
        (Some(Colour::White), true) => 'W',
        (Some(Colour::Black), false) => 'b',
        (Some(Colour::Black), true) => 'B',
    };
    let side = if position.state.board.to_move == Colour::White { 'W' } else { 'B' };
    std::iter::once(side).chain(Square::each(V::BOARD).map(letter)).collect()
}

/// The number of squares in `word`, if it looks like a Hub position.
pub(super) fn squares_in(word: &str) -> Option<u32> {
    let cells = word.strip_prefix(['W', 'B']).filter(|cells| cells.chars().all(|cell| "wbWBe".contains(cell)))?;
    u32::try_from(cells.len()).ok().filter(|&count| count >= 30 && cells.contains('e') && count <= 60)
}

pub(crate) fn read_position<V: Variant>(text: &str) -> Result<Position<V>, String> {
    let is_sound =
        |&(side, cells): &(&str, &str)| matches!(side, "W" | "B") && cells.chars().all(|cell| "wbWBe".contains(cell));
    let parts = text.split_at_checked(1).filter(is_sound).filter(|(_, cells)| cells.len() == V::SQUARES as usize);
    let (side, cells) = parts.ok_or_else(|| {
        let (text, title, squares) = (quoted(text), V::TITLE, V::SQUARES);
        format!("{text} is no position of {title}; give W or B, and then {squares} letters from w, b, W, B and e")
    })?;
    let list = |man: char| {
        let pieces = cells.chars().zip(1..).filter(|(cell, _)| cell.eq_ignore_ascii_case(&man));
        joined(pieces.map(|(cell, number)| format!("{}{number}", if cell == man { "" } else { "K" })), ",")
    };
    fen::read(&format!("{side}:W{}:B{}", list('w'), list('b')), Rules::default())
}

/// A capture is its ends and then its victims: `28x19x23`.
pub(crate) fn write_move<V: Variant>(legal_move: Move<V>) -> String {
    let victims = Square::<V>::each(legal_move.step().map_or(0, |step| step.taken));
    victims.fold(legal_move.to_string(), |text, victim| format!("{text}x{victim}"))
}

/// Reads a move. Captured squares may come in any order, or be omitted if the ends identify the capture. The draw rules
/// are ignored.
pub(crate) fn read_move<V: Variant>(position: &Position<V>, text: &str) -> Result<Move<V>, String> {
    let squares: Vec<Square<V>> = text.split(['-', 'x']).map(read_square).collect::<Result<_, _>>().unwrap_or_default();
    let [from, to, ref victims @ ..] = squares[..] else {
        return Err(format!("{} is not a move; write one as 32-28, and a capture as 28x19x23", quoted(text)));
    };
    if victims.is_empty() {
        return moves::read(position, text).map_err(|error| error.to_string());
    }
    let wanted = (from, to, victims.iter().fold(0, |taken, victim| taken | victim.bit()));
    let mut legal_moves = Vec::new();
    position.state.for_each_move_without_neglect(|legal_move| legal_moves.push(legal_move));
    let fits = |legal_move: &Move<V>| legal_move.step().is_some_and(|step| (step.from, step.to, step.taken) == wanted);
    legal_moves.iter().copied().find(fits).ok_or_else(|| {
        let legal_moves = joined(legal_moves.into_iter().map(write_move), " ");
        format!("{} can't be played; legal moves: {legal_moves}", quoted(text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::{position, random_games};
    use crate::draughts::{English, Polish};

    fn survives_being_written_and_read<V: Variant>() {
        for (position, played) in random_games::<V>("modern", 20).iter().flat_map(|game| game.steps()) {
            assert_eq!(read_position::<V>(&write_position(&position)).unwrap().to_string(), position.to_string());
            assert_eq!(read_move(&position, &write_move(played)), Ok(played));
        }
    }

    #[test]
    fn positions_and_moves_survive_being_written_and_read() {
        survives_being_written_and_read::<English>();
        survives_being_written_and_read::<Polish>();
    }

    #[test]
    fn a_capture_names_its_victims_in_any_order_and_not_its_route() {
        let double = position::<Polish>("W:W32,35:B19,28,30");
        let read = |text| read_move(&double, text).map(write_move);
        assert_eq!(["32x14x28x19", "32x14"].map(|text| read(text).unwrap()), ["32x14x19x28"; 2]);
        assert!(read("32x23x14").unwrap_err().ends_with("legal moves: 32x14x19x28 35x13x19x30"));
        assert!(["", "32", "32x99", "é-1"].iter().all(|text| read(text).unwrap_err().contains("not a move")));
    }
}
