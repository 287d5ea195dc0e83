//! Board games on the full screen.

pub(super) mod layout;
pub(super) mod move_list;
pub(super) mod panel;
pub(super) mod picker;
pub(super) mod scene;
mod setup;
mod sprite;
mod view;

pub(super) use setup::BoardSetup;
pub(in crate::cli) use view::BoardView;
