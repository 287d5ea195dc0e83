//! The games that `--game` names, and the type of each.

use crate::dominoes::rules::Variant;
use crate::game::Game;
use crate::playable::BoardGame;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum GameName {
    /// Reversi, also called Othello
    #[default]
    Reversi,
    /// English draughts or checkers, 8 by 8
    #[value(alias = "checkers")]
    English,
    /// Polish or international draughts, 10 by 10
    #[value(alias = "international")]
    Polish,
    /// Dominoes: score when the ends make a multiple of 3
    AllThrees,
    /// Dominoes: three tiles each, and the first out wins
    #[value(alias = "tiddly-wink")]
    TidleyWink,
    /// Dominoes: four players build on a cross of sixes
    #[value(alias = "sebastopol")]
    Fortress,
    /// Dominoes: two against two, with every tile dealt
    Whist,
    /// Dominoes: score when the ends make a multiple of 5
    AllFives,
    /// The ordinary block game of dominoes, for two
    Dominoes,
}

/// A command that is for board games was given a domino game.
#[derive(Debug, thiserror::Error)]
#[error("this is not for {}; dominoes has play, analyze, review, convert, tournament and standings", .0.title())]
pub(crate) struct NotABoardGame(pub(crate) Variant);

impl From<NotABoardGame> for String {
    fn from(error: NotABoardGame) -> Self {
        error.to_string()
    }
}

impl GameName {
    /// As `--game` spells it.
    pub(crate) fn name(self) -> &'static str {
        with_game!(self, |G| G::NAME, |variant| variant.name())
    }

    /// Which domino game it is. Every other game has an arm of its own in `with_game!`.
    pub(crate) fn variant(self) -> Variant {
        match self {
            Self::AllThrees => Variant::AllThrees,
            Self::TidleyWink => Variant::TidleyWink,
            Self::Fortress => Variant::Fortress,
            Self::Whist => Variant::Whist,
            Self::AllFives => Variant::AllFives,
            Self::Dominoes => Variant::Block,
            Self::Reversi | Self::English | Self::Polish => unreachable!("{self:?} is a board game"),
        }
    }

    /// The inverse of `name`.
    pub(crate) fn called(name: &str) -> Self {
        clap::ValueEnum::from_str(name, false).unwrap_or_default()
    }

    /// For a heading or a menu.
    pub(crate) fn title(self) -> &'static str {
        with_game!(self, |G| <G as BoardGame>::TITLE, |variant| variant.title())
    }
}

/// Evaluates an expression in which `$G` is the position type of a `GameName`, or for a
/// domino game another, with its `Variant`. Without the other, a domino game is an error.
macro_rules! with_game {
    ($name:expr, |$G:ident| $body:expr) => {
        $crate::games::with_game!($name, |$G| $body, |variant| Err($crate::games::NotABoardGame(variant).into()))
    };
    ($name:expr, |$G:ident| $body:expr, |$variant:pat_param| $dominoes:expr) => {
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
            dominoes => {
                let $variant = dominoes.variant();
                $dominoes
            }
        }
    };
}
pub(crate) use with_game;
