//! The flags that say which games are explored.

use std::path::PathBuf;

use super::usage::usage;
use crate::game::Colour;
use crate::play::choices::ColourChoice;
use crate::play::folders::Folders;
use crate::study::archive::Filter;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct ArchiveArgs {
    /// Files or folders of games to explore [default: your saved games, and the archives folder beside them]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub(super) games: Vec<PathBuf>,
    /// Only the games of the player with this name; if there is none, of players whose names have these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games in which that player had this colour
    #[arg(
        long,
        visible_alias = "color",
        ignore_case = true,
        requires = "player",
        value_name = "black|white",
        hide_possible_values = true
    )]
    colour: Option<ColourChoice>,
}

impl ArchiveArgs {
    pub(super) fn archives(&self, folders: Option<&Folders>) -> anyhow::Result<(Vec<PathBuf>, Filter)> {
        for path in &self.games {
            path.metadata().map_err(|cause| usage(format!("can't read {}: {cause}", path.display())))?;
        }
        let paths = if self.games.is_empty() {
            folders.map(Folders::with_games).unwrap_or_default()
        } else {
            self.games.clone()
        };
        Ok((
            paths,
            Filter { player: self.player.clone(), colour: self.colour.and_then(ColourChoice::seat).map(Colour::at) },
        ))
    }
}
