//! A game's moves, notes and variations as PGN and PDN write them.

use super::append_command;
use crate::game::Game;
use crate::game::notes::{Note, Place, Syntax};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::draft::Draft;
use crate::notation::format::{WriteError, WriteErrorKind};
use crate::notation::limits::{MAX_NESTING, too_deep};
use crate::notation::move_writer::MoveWriter;

/// Appends all that follows the tags. `write_plain` adds the moves of a game that has no tree, which most don't.
pub(crate) fn write<G: Game>(
    draft: &mut Draft<'_, G>,
    result: &str,
    out: &mut String,
    write_plain: impl FnOnce(&mut MoveWriter<'_>),
) -> Result<(), WriteError> {
    out.push('\n');
    let mut writer = MoveWriter::new(draft.record.start(), out);
    draft.take_first_number().into_iter().for_each(|number| writer.begin_at(number));
    if let Some(tree) = draft.take_variations() {
        let mut lines = TreeWriter { draft, tree, writer: &mut writer };
        lines.notes(NodeId::ROOT, |place| place != Place::AfterResult);
        lines.line(NodeId::ROOT, 0)?;
        lines.writer.text(result);
        lines.notes(NodeId::ROOT, |_| true);
        writer.finish("");
    } else {
        write_plain(&mut writer);
        writer.finish(result);
    }
    out.push('\n');
    Ok(())
}

struct TreeWriter<'w, 'a, 'o, G: Game> {
    draft: &'w mut Draft<'a, G>,
    tree: &'a GameTree<G>,
    writer: &'w mut MoveWriter<'o>,
}

impl<G: Game> TreeWriter<'_, '_, '_, G> {
    /// Writes all the moves and variations after `from`.
    fn line(&mut self, from: NodeId, depth: usize) -> Result<(), WriteError> {
        if depth > MAX_NESTING {
            return Err(WriteErrorKind::Unsupported.because(too_deep().cause));
        }
        let tree = self.tree;
        for node in tree.line_from(from) {
            let &[main, ref variations @ ..] = tree.children(node) else { break };
            self.play(main);
            for (count, &variation) in (1..).zip(variations) {
                let resumption = self.writer.open_variation();
                self.play(variation);
                self.notes(variation, |_| true);
                self.line(variation, depth + 1)?;
                self.writer.close_variation(resumption);
                self.notes(main, |place| place == Place::AfterVariation(count));
            }
            self.notes(main, |_| true);
        }
        Ok(())
    }

    fn play(&mut self, node: NodeId) {
        let Some((parent, played)) = self.tree.arrival(node) else { return };
        self.notes(node, |place| place == Place::BeforeMove);
        self.writer.play(&self.tree.position(parent).format_move(played));
        self.notes(node, |place| place == Place::AfterMove);
    }

    /// Adds the notes of `node` that have not been written, and whose place `is_due`.
    fn notes(&mut self, node: NodeId, is_due: impl Fn(Place) -> bool) {
        let (writer, mut commands) = (&mut *self.writer, String::new());
        self.draft.take_notes(node, |place, note| {
            if !is_due(place) {
                return false;
            }
            if !matches!(note, Note::Command { .. }) {
                writer.comment(&std::mem::take(&mut commands));
            }
            match note {
                Note::Command { name, value } => append_command(name, value, &mut commands),
                Note::Mark(mark) => return writer.mark(mark),
                Note::Unplayable(Syntax::Pgn, text) => writer.text(text),
                Note::Comment(text) | Note::Unplayable(Syntax::Sgf, text) => writer.comment(text),
            }
            true
        });
        writer.comment(&commands);
    }
}
