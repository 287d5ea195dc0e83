//! Studying games: a board with variations, live analysis, an archive to explore, and drills. Nothing here prints.

pub(crate) mod analyst;
pub(crate) mod archive;
pub(crate) mod board;
pub(crate) mod drill;
mod folder;
mod game_file;
pub(crate) mod library;
pub(crate) mod notebook;
pub(crate) mod players;
