//! Games as JSON: what `convert` writes, tournament journals, and the output of `analyze` and `review`.
//!
//! `read` and `write` handle our schema, `exports` converts other programs' JSON to it, and `settings` refuses engine
//! settings in an input line.

mod exports;
mod read;
mod settings;
mod write;

pub(crate) use read::take_object;
pub(super) use read::{JsonState, game_named};
pub(crate) use settings::refuse_settings;
pub(super) use write::write;
