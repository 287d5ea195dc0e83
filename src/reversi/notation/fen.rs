//! Edax's FEN: `8/8/8/3pP3/3Pp3/8/8/8 b`, row 8 first, with `p` black and `P` white.

use super::board::Discs;
use crate::game::{Colour, ParseError};
use crate::reversi::{Position, Rules};
use crate::text::{joined, quoted};

/// The board in `line`, and what follows it. `None` if there is none.
pub(super) fn find(line: &str) -> Option<Result<(Discs, &str), ParseError>> {
    let is_fen = |word: &&str| {
        let letters = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/');
        letters
            && word.contains(['p', 'P'])
            && word.matches('/').count() >= 6
            && word.split('/').all(|row| row.len() <= 9)
    };
    let word = line.split([' ', '\t', '"', ',']).find(is_fen)?;
    let rest = line.split_once(word)?.1;
    Some(discs(word).map(|discs| (discs, rest)))
}

/// PlayStrategy's FEN has row 1 first, and calls the side that begins white: `P` and `w`.
/// The discs in hand follow the board, in brackets.
pub(super) fn of_play_strategy(text: &str, side: Option<Colour>, rules: Rules) -> Result<Position, ParseError> {
    let board = text.trim().split(['[', ' ']).next().unwrap_or_default();
    let exchanged = |c: char| if c == 'p' { 'P' } else { c.to_ascii_lowercase() };
    let as_edax_has_it = joined(board.rsplit('/').map(|row| row.chars().map(exchanged).collect::<String>()), "/");
    let stated = if text.split(' ').any(|field| field == "b") { Colour::White } else { Colour::Black };
    Ok(discs(&as_edax_has_it)?.position(side.unwrap_or(stated), rules))
}

fn discs(fen: &str) -> Result<Discs, ParseError> {
    let mut cells = Vec::new();
    for row in fen.rsplit('/') {
        let before = cells.len();
        for c in row.chars() {
            match c {
                'p' => cells.push('X'),
                'P' => cells.push('O'),
                '1'..='8' => cells.extend(std::iter::repeat_n('-', c as usize - '0' as usize)),
                _ => {
                    return Err(ParseError::malformed(format!(
                        "the FEN has {c}; write p for black, P for white, 1 to 8 for empties"
                    )));
                }
            }
        }
        if cells.len() - before != 8 {
            return Err(ParseError::malformed(format!("the FEN's row {} does not have 8 squares", quoted(row))));
        }
    }
    if cells.len() != 64 {
        return Err(ParseError::malformed(format!("the FEN has {} rows; it needs 8", cells.len() / 8)));
    }
    Discs::of(&cells, None)
}
