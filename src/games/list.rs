//! The one list of games.

use crate::draughts::{self, English};
use crate::engine::Searchable;
use crate::engine::settings::Terms;
use crate::game::Game;
#[cfg(feature = "cli")]
use crate::play::narrator::Narrator;
use crate::reversi;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum GameName {
    /// Reversi, also called Othello
    #[default]
    Reversi,
    /// English draughts or checkers, 8 by 8
    #[cfg_attr(feature = "cli", value(alias = "checkers"))]
    English,
    /// Polish or international draughts, 10 by 10
    #[cfg_attr(feature = "cli", value(alias = "international"))]
    Polish,
}

impl GameName {
    pub(super) const ALL: &[Self] = &[Self::Reversi, Self::English, Self::Polish];

    /// As `--game` spells it.
    pub(crate) fn name(self) -> &'static str {
        with_game!(self, |G| G::NAME)
    }

    /// The inverse of `name`.
    #[cfg(feature = "cli")]
    pub(crate) fn called(name: &str) -> Self {
        clap::ValueEnum::from_str(name, false).unwrap_or_default()
    }

    /// For a heading or a menu.
    #[cfg(feature = "cli")]
    pub(crate) fn title(self) -> &'static str {
        with_game!(self, |G| <G as Narrator>::TITLE)
    }
}

/// The weights that settings may name.
pub(crate) const ALL_TERMS: &[Terms] = &[reversi::Position::TERMS, draughts::Position::<English>::TERMS];

/// Evaluates an expression in which `$G` is the position type of a `GameName`.
macro_rules! with_game {
    ($name:expr, |$G:ident| $body:expr) => {
        match $name {
            $crate::games::GameName::Reversi => {
                type $G = $crate::reversi::Position;
                $body
            }
            $crate::games::GameName::English => {
                type $G = $crate::draughts::Position<$crate::draughts::English>;
                $body
            }
            $crate::games::GameName::Polish => {
                type $G = $crate::draughts::Position<$crate::draughts::Polish>;
                $body
            }
        }
    };
}
pub(crate) use with_game;
