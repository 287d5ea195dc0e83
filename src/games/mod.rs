//! The one list of games, and the settings that they take between them. The library alone has no dominoes.

#[cfg(feature = "cli")]
mod list;
#[cfg(feature = "cli")]
mod recognition;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use self::list::{GameName, NotABoardGame, with_game};
#[cfg(feature = "cli")]
pub(crate) use self::recognition::{games_fitting, unless_of_another};
use crate::draughts::{self, English};
use crate::engine::Searchable;
use crate::engine::settings::Terms;
use crate::engine::{Settings, SettingsError};
use crate::reversi;
use std::str::FromStr;

/// The weights that settings may name.
pub(crate) const ALL_TERMS: &[Terms] = &[reversi::Position::TERMS, draughts::Position::<English>::TERMS];

// Settings take the words of every game. The engine that they are given to refuses another game's.
impl Settings {
    /// Sets one key, such as `depth`, from its text.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        self.set_key(key, value, ALL_TERMS)
    }
}

impl FromStr for Settings {
    type Err = SettingsError;

    /// Reads `key=value` pairs between commas.
    fn from_str(spec: &str) -> Result<Self, SettingsError> {
        Self::parse(spec, ALL_TERMS)
    }
}
