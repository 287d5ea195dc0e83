//! Draughts in writing.

pub(super) mod fen;
pub(super) mod moves;

use super::{Square, Variant};
use crate::text::quoted;

fn read_square<V: Variant>(text: &str) -> Result<Square<V>, String> {
    let number = text.parse().ok().filter(|_| !text.starts_with('+'));
    number
        .and_then(Square::numbered)
        .ok_or_else(|| format!("{} is not a square; in {} they run from 1 to {}", quoted(text), V::TITLE, V::SQUARES))
}
