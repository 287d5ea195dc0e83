//! A match of any game on the full screen. What depends on the kind of game is in its [`TableView`].

mod clock_options;
mod level;
mod menu;
mod pane;
mod setup;
mod status;
mod table_view;

pub(super) use clock_options::ClockOptions;
pub(super) use level::LevelChoice;
pub(in crate::cli) use pane::PlayPane;
pub(in crate::cli) use setup::Context;
pub(super) use setup::{Opener, Setup, Shelf};
pub(super) use table_view::Reaction;
pub(in crate::cli) use table_view::TableView;
