//! The opening book: searched positions, their best moves, and scores backed up by negamax.
//!
//! A book grows as a [`Book`], which is also its text format, and is played from as a [`PackedBook`]. `look_up` gives
//! its moves to an engine.

mod entries;
mod heading;
mod look_up;
mod packed;

pub(crate) use self::entries::Book;
pub(crate) use self::heading::{Heading, SIGNATURE};
pub(super) use self::look_up::with_book;
pub(crate) use self::packed::PackedBook;
use super::level::Level;
use crate::game::{Game, Score};

/// What a position, its mirror images and its transpositions share. Packed books store it, so it may never change.
pub(crate) type Key = u64;

/// What an opening book needs of a game.
pub(crate) trait Bookable: Game {
    /// The packed book that is built into the program.
    const BUILT_IN_BOOK: &[u8];
    /// The unit of a packed book's scores, which reach to 255 times this.
    const BOOK_UNIT: Score;
    /// At a level, a book move that is less than this behind the best is sometimes played: the closer, the more often.
    const BOOK_SLACK: Score;

    fn book_key(&self) -> Key;

    /// Whether a book may have this position. It must have a move that is no pass, and no line of such positions may
    /// return to one of them.
    fn fits_book(&self) -> bool;

    /// The legal moves of a position that fits, each with the number below 64 that a packed book stores for it.
    fn book_codes(&self) -> Vec<(Self::Move, u16)>;

    /// Whether a player of `level` still follows the book here.
    fn follows_book(&self, level: Level) -> bool;
}
