//! A board on one line, in any of its spellings.

use super::board::{self, Discs};
use super::fen;
use crate::game::ParseError;
use crate::reversi::{Position, Rules};
use crate::text::quoted;

/// The board string or FEN in `line`, and the text after it. Returns `None` if nothing in the line looks like one.
pub(super) fn find(line: &str) -> Option<Result<(Discs, &str), ParseError>> {
    board::find(line).or_else(|| fen::find(line))
}

/// Reads the position in a tag or a property.
pub(super) fn parse(text: &str, rules: Rules) -> Result<Position, ParseError> {
    let (discs, rest) =
        find(text).ok_or_else(|| ParseError::malformed(format!("{} is not a board", quoted(text))))??;
    let (side, _) = discs.side(rest).ok_or_else(board::no_side)?;
    Ok(discs.position(side, rules))
}
