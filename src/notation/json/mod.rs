//! Games as JSON: what `convert` writes, tournament journals, and the output of `analyze` and `review`.
//!
//! `read` and `write` handle our schema, and `exports` converts other programs' JSON to it.

mod exports;
mod read;
mod write;

pub(crate) use read::take_object;
pub(super) use read::{JsonState, game_named};
pub(super) use write::write;
