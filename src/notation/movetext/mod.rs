//! What follows the tags in PGN and PDN: moves, numbers, comments, variations and the result.

mod extent;
mod grafting;
mod lexer;
mod tokens;
mod write;

pub(crate) use extent::read;
pub(crate) use grafting::{append_comment, tree_of};
pub(crate) use lexer::{Dialect, Lexer, ends_word};
pub(crate) use tokens::{End, Movetext, Token};
pub(crate) use write::write_tree;
