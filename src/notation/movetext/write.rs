//! A tree of moves as PGN and PDN write it.

use crate::game::Game;
use crate::game::variations::{GameTree, NodeId};
use crate::notation::format::{WriteError, WriteErrorKind};
use crate::notation::limits::{MAX_NESTING, too_deep};
use crate::notation::move_writer::MoveWriter;

/// Adds the moves, marks, comments and variations of `tree`.
pub(crate) fn write_tree<G: Game>(tree: &GameTree<G>, writer: &mut MoveWriter<'_>) -> Result<(), WriteError> {
    writer.comment(tree.comment(NodeId::ROOT));
    write_line(tree, NodeId::ROOT, 0, writer)
}

/// Adds all that follows `from`.
fn write_line<G: Game>(
    tree: &GameTree<G>,
    from: NodeId,
    depth: usize,
    writer: &mut MoveWriter<'_>,
) -> Result<(), WriteError> {
    if depth > MAX_NESTING {
        return Err(WriteErrorKind::Unsupported.because(too_deep().cause));
    }
    for node in tree.line_from(from) {
        let [main, variations @ ..] = tree.children(node) else { break };
        write_move(tree, *main, writer);
        for &variation in variations {
            let resumption = writer.open_variation();
            write_move(tree, variation, writer);
            write_line(tree, variation, depth + 1, writer)?;
            writer.close_variation(resumption);
        }
    }
    Ok(())
}

fn write_move<G: Game>(tree: &GameTree<G>, node: NodeId, writer: &mut MoveWriter<'_>) {
    let Some((parent, played)) = tree.arrival(node) else { return };
    writer.play(&tree.position(parent).spell_move(played));
    tree.marks(node).iter().for_each(|&mark| writer.mark(mark));
    writer.comment(tree.comment(node));
}
