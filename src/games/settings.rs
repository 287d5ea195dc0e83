//! Settings in the words of every game. The engine that they are given to refuses another game's.

use std::str::FromStr;

use super::list::ALL_TERMS;
use crate::engine::{Settings, SettingsError};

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
