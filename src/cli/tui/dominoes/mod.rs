//! Dominoes on the full screen.

mod hand;
mod line;
mod pace;
mod picker;
mod review;
mod seats;
mod setup;
mod table;
mod tile;
mod view;

pub(super) use setup::DominoSetup;
pub(in crate::cli) use view::DominoView;
