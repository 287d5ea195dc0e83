//! Which menu begins which game.

use std::path::PathBuf;

use super::board::{BoardSetup, BoardView};
use super::play::Venue;
use crate::games::with_game;

pub(in crate::cli) fn venue(games_folder: Option<PathBuf>, choices_file: Option<PathBuf>) -> Venue {
    Venue {
        games_folder,
        choices_file,
        setup_of: |game, venue, settings| {
            with_game!(game, |G| Box::new(BoardSetup::<G, BoardView<G>>::remembered(venue, settings)))
        },
    }
}
