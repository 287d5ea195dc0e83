//! Where the user's games and choices are kept.

use std::path::PathBuf;

use etcetera::BaseStrategy;

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    /// Holds a file for each game played.
    pub(crate) games: PathBuf,
    /// The file of remembered choices.
    pub(crate) choices: PathBuf,
}

impl Folders {
    /// Under `REVERSES_HOME`, or else in the system's usual places. `None` for a user with no home.
    pub(crate) fn of_user() -> Option<Self> {
        let (data, config) = match std::env::var_os("REVERSES_HOME").filter(|home| !home.is_empty()) {
            Some(home) => (PathBuf::from(&home), PathBuf::from(&home)),
            None => {
                let base = etcetera::choose_base_strategy().ok()?;
                (base.data_dir().join("reverses"), base.config_dir().join("reverses"))
            }
        };
        Some(Self { games: data.join("games"), choices: config.join("choices.toml") })
    }
}
