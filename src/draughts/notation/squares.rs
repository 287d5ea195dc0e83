//! Squares as they are written: by number, or as on a chessboard.

use crate::draughts::{Square, Variant};
use crate::text::{joined, quoted};

pub(super) fn read_square<V: Variant>(text: &str) -> Result<Square<V>, String> {
    let number = text.parse().ok().filter(|_| !text.starts_with('+'));
    number
        .and_then(Square::numbered)
        .ok_or_else(|| format!("{} is not a square; in {} they run from 1 to {}", quoted(text), V::TITLE, V::SQUARES))
}

/// The files and ranks, from 0, of a move such as `c3-d4` or `d6xb4`.
fn coordinates(word: &str) -> Option<Vec<[u32; 2]>> {
    let square = |name: &str| match *name.as_bytes() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some([file - b'a', rank - b'1'].map(u32::from)),
        _ => None,
    };
    let squares: Vec<_> = word.split(['-', 'x', ':', '×']).map(square).collect::<Option<_>>()?;
    (squares.len() > 1).then_some(squares)
}

pub(super) fn is_algebraic(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && coordinates(word).is_some()
}

/// The same move by numbers, on a board of 8 by 8 whose rank 1 is Black's back row, or else White's.
pub(super) fn numbered<V: Variant>(word: &str, black_below: bool) -> Option<String> {
    let square =
        |[file, rank]: [u32; 2]| if black_below { Square::<V>::at(rank, 7 - file) } else { Square::at(7 - rank, file) };
    let squares: Vec<_> = coordinates(word)?.into_iter().map(square).collect::<Option<_>>()?;
    Some(joined(squares, if word.contains('-') { "-" } else { "x" }))
}
