//! The differences between the two variants, as constants, so that the code is monomorphised for each.

use std::fmt::Debug;
use std::hash::Hash;

use super::bits::{Bits, rows};
use crate::game::Colour;

/// A game of draughts.
pub trait Variant: Copy + Eq + Hash + Debug + Default + Send + Sync + 'static {
    /// The name for `--game`.
    const NAME: &'static str;
    /// The name used in messages.
    const TITLE: &'static str;
    /// The variant's number in PDN's `GameType` tag.
    const GAME_TYPE: u32;
    /// Rows, and columns, on the board.
    const SIZE: u32;
    const FIRST_TO_MOVE: Colour;
    /// Men take backwards too, kings fly, the longest capture must be made, and
    /// endings against a lone king are cut short.
    const INTERNATIONAL: bool;
    /// Plies without a capture or a man's move that draw the game.
    const IDLE_LIMIT: u8;

    /// The dark squares, which are numbered from 1.
    const SQUARES: u32 = Self::SIZE * Self::SIZE / 2;
    /// The rows that a side fills at the start.
    const HOME_ROWS: u32 = Self::SIZE / 2 - 1;
    /// The men that a side starts with.
    const MEN: u32 = Self::HOME_ROWS * Self::SIZE / 2;
    const BOARD: Bits = rows(Self::SIZE, 0, Self::SIZE);
    /// The row nearest each player, Black's first. The other side's men are crowned there.
    const BACK_ROWS: [Bits; 2] = [rows(Self::SIZE, 0, 1), rows(Self::SIZE, Self::SIZE - 1, Self::SIZE)];
}

/// English draughts, or checkers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct English;

impl Variant for English {
    const NAME: &'static str = "english";
    const TITLE: &'static str = "English draughts";
    const GAME_TYPE: u32 = 21;
    const SIZE: u32 = 8;
    const FIRST_TO_MOVE: Colour = Colour::Black;
    const INTERNATIONAL: bool = false;
    const IDLE_LIMIT: u8 = 80;
}

/// Polish draughts, today's international game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polish;

impl Variant for Polish {
    const NAME: &'static str = "polish";
    const TITLE: &'static str = "Polish draughts";
    const GAME_TYPE: u32 = 20;
    const SIZE: u32 = 10;
    const FIRST_TO_MOVE: Colour = Colour::White;
    const INTERNATIONAL: bool = true;
    const IDLE_LIMIT: u8 = 50;
}
