//! The choices for a new game of one kind.

use std::any::Any;
use std::path::{Path, PathBuf};

use crate::cli::tui::form::Row;
use crate::cli::tui::pane::Pane;
use crate::engine::{Settings, SettingsError};
use crate::games::GameName;

/// What a pane needs to begin any game.
#[derive(Clone)]
pub(in crate::cli) struct Venue {
    /// Where games are saved.
    pub(in crate::cli) games_folder: Option<PathBuf>,
    /// Where the menu's choices are remembered.
    pub(in crate::cli) choices_file: Option<PathBuf>,
    /// A game's choices as they were last made, over settings that name no strength.
    pub(in crate::cli::tui) setup_of: fn(GameName, &Self, &Settings) -> Box<dyn Setup>,
}

pub(in crate::cli) trait Setup: Any {
    /// The level comes first.
    fn rows(&self) -> Vec<Row>;

    fn choose(&mut self, row: usize, option: usize);

    /// Keeps the choices for the next run.
    fn remember(&self, choices_file: &Path) -> anyhow::Result<()>;

    /// A pane in which the chosen game is played.
    fn open(&self, venue: &Venue) -> Result<Box<dyn Pane>, SettingsError>;
}
