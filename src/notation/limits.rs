//! How large a record may be. docs/formats.md states each limit.

use super::error::{ReadErrorKind, RecordError};
use crate::game::variations::MAX_MOVES;

/// The longest line and the largest record, in bytes. A long game with comments takes a few thousand.
pub(crate) const MAX_BYTES: usize = 4 << 20;
/// How deeply variations may nest.
pub(crate) const MAX_NESTING: usize = 200;
/// The most tags in one record, in any format.
pub(crate) const MAX_TAGS: usize = 1000;

pub(crate) fn too_deep() -> RecordError {
    ReadErrorKind::TooLarge.because(format!("variations nest more than {MAX_NESTING} deep"))
}

pub(crate) fn tree_too_large() -> RecordError {
    ReadErrorKind::TooLarge.because(format!("with its variations, the game passes the limit of {MAX_MOVES} moves"))
}

pub(super) fn too_large(what: &str, hint: &str) -> RecordError {
    ReadErrorKind::TooLarge.because(format!("{what} passes the limit of {} MiB{hint}", MAX_BYTES >> 20))
}
