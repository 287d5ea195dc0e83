//! The engine, the records and the positions as the library offers them.

mod bitboards;
mod engine;
mod records;
mod search;

pub use engine::Engine;
pub use records::{read_draughts, read_games};
pub use search::Search;
