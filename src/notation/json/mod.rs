//! Games as JSON: what `convert` writes, tournament journals, and the output of `analyze` and `review`.

mod exports;
mod read;
mod settings;
mod write;

pub(crate) use read::take_object;
pub(super) use read::{Memory, game_named};
pub(crate) use settings::refuse_settings;
pub(super) use write::write;
