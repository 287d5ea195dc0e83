//! A match of any game on the full screen. What depends on the kind of game is in its [`TableView`].

mod level;
mod manners;
mod menu;
mod pane;
mod setup;
mod status;
mod table_view;

pub(super) use level::LevelChoice;
pub(super) use manners::Manners;
pub(in crate::cli) use pane::PlayPane;
pub(in crate::cli) use setup::Venue;
pub(super) use setup::{Opener, Setup, Shelf};
pub(super) use table_view::Reaction;
pub(in crate::cli) use table_view::TableView;
