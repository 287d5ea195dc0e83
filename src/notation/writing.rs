//! Writing a game in any format.

use super::format::{Format, WriteError, WriteErrorKind};
use super::game_formats::Notation;
use super::json;
use crate::game::Record;
use crate::game::variations::{GameTree, NodeId};

/// Appends `record` to `out` in `format`.
pub(crate) fn write<G: Notation>(record: &Record<G>, format: Format, out: &mut String) -> Result<(), WriteError> {
    check_format::<G>(format)?;
    if format == Format::Json {
        json::write(record, out);
        return Ok(());
    }
    G::write(record, format, out)
}

/// Appends a game with its comments and variations. Unless the format `holds_trees`, only the main line is written.
pub(crate) fn write_tree<G: Notation>(
    tags: &[(String, String)],
    tree: &GameTree<G>,
    format: Format,
    out: &mut String,
) -> Result<(), WriteError> {
    let mut record = tree.record_to(tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT));
    record.tags = tags.to_vec();
    if !format.holds_trees() {
        return write(&record, format, out);
    }
    check_format::<G>(format)?;
    G::write_tree(&record, tree, format, out)
}

/// Refuses a format that belongs to another game.
pub(crate) fn check_format<G: Notation>(format: Format) -> Result<(), WriteError> {
    if format == Format::Json || G::FORMATS.contains(&format) {
        return Ok(());
    }
    let choices = crate::text::joined(G::FORMATS.iter().map(|format| format.name()), ", ");
    Err(WriteErrorKind::OtherGame.because(format!(
        "{} can't hold a game of {}; choose {choices} or json",
        format.name(),
        G::NAME
    )))
}
