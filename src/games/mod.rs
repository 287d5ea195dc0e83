//! The one list of games, and each game's adapters to the parts that know no game.

#[cfg(test)]
mod damage;
#[cfg(feature = "cli")]
pub(crate) mod dominoes;
mod draughts;
#[cfg(test)]
mod keeping;
mod list;
#[cfg(feature = "cli")]
mod recognition;
pub(crate) mod reversi;
mod settings;
#[cfg(test)]
mod value_tests;

pub(crate) use list::{ALL_TERMS, GameName, NotABoardGame, with_game};
#[cfg(feature = "cli")]
pub(crate) use recognition::{games_fitting, unless_of_another};
