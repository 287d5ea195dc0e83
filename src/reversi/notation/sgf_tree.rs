//! SGF's nodes after the root: moves, comments and variations.

use super::moves;
use super::properties::Properties;
use super::sgf::{colour, is_set_up, letter, parse_move, write_text};
use crate::game::Colour;
use crate::game::variations::{GameTree, NodeId};
use crate::notation::limits::tree_too_large;
use crate::notation::movetext::append_comment;
use crate::notation::{Reading, Refusal};
use crate::reversi::Record;
use crate::reversi::{Move, Position};

/// The judgements of a move, in the order of PGN's numbers from `$1`: `!`, `?`, `!!`, `??`, `!?` and `?!`.
const MARKS: [(&str, &str); 6] = [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// `record`, which is the main line of `properties`, with their tree. A variation ends where it can't be played.
pub(super) fn read(record: Record, properties: &Properties) -> Result<Reading<Position>, Refusal> {
    let main_length = properties.main_line().len();
    let annotates = |key: &str| key == "C" || MARKS.iter().any(|&(mark, _)| mark == key);
    if main_length + 1 == properties.0.len() && !properties.0.iter().any(|(key, _)| annotates(key)) {
        return Ok(record.into());
    }
    let mut tree = GameTree::new(&record);
    let end = tree.line_from(NodeId::ROOT).last();
    // `None` in a variation that has been given up.
    let (mut at, mut forks) = (Some(NodeId::ROOT), Vec::new());
    let (mut comment, mut marks, mut note) = (String::new(), Vec::new(), None);
    for (index, (key, value)) in properties.0.iter().enumerate() {
        match (key.as_str(), at) {
            // A node's comment may stand before its move.
            ("(" | ";" | ")", _) => {
                if let Some(node) = at {
                    append_comment(tree.comment_mut(node), &comment);
                    marks.iter().for_each(|&mark| tree.mark(node, mark));
                }
                (comment, marks) = (String::new(), Vec::new());
                forks.extend((key == "(").then_some(at));
                at = if key == ")" { forks.pop().flatten() } else { at };
            }
            ("C", _) => append_comment(&mut comment, value),
            (_, Some(node)) if colour(key).is_some() || index > main_length && is_set_up(key) => {
                let line = played(tree.position(node), key, value);
                let lengthens_game = index > main_length && Some(node) == end;
                at = line
                    .as_ref()
                    .ok()
                    .filter(|_| !lengthens_game)
                    .map(|line| line.moves().iter().fold(node, |node, &next| tree.add(node, next)));
                let cause =
                    || line.err().map_or("it goes on after the game's last move".into(), |refusal| refusal.cause);
                note = note.or_else(|| at.is_none().then(|| format!("a variation was cut short: {}", cause())));
            }
            _ => marks.extend((1..).zip(MARKS).find(|&(_, mark)| mark == (key.as_str(), value.trim())).map(|(n, _)| n)),
        }
        if tree.is_full() {
            return Err(tree_too_large());
        }
    }
    Ok(Reading { tree: Some(Box::new(tree)), ..record.into() }.noting(note))
}

/// The move that a property gives, after any pass that it leaves out.
fn played(position: &Position, key: &str, value: &str) -> Result<Record, Refusal> {
    let mover = colour(key).ok_or_else(|| format!("{key} changes the board"))?;
    let mut line = Record::new(*position);
    moves::play_for(&mut line, mover, parse_move(value)?).map(|()| line)
}

/// Appends what follows the root, and closes the record.
pub(super) fn write(record: &Record, tree: Option<&GameTree<Position>>, out: &mut String) {
    match tree {
        Some(tree) => write_from(tree, NodeId::ROOT, out),
        None => {
            for (index, (mover, played)) in moves::with_movers(record).enumerate() {
                write_move(mover, played, index + 1 == record.moves().len(), out);
            }
        }
    }
    out.push_str(")\n");
}

/// A game has few enough moves for the stack.
fn write_from(tree: &GameTree<Position>, node: NodeId, out: &mut String) {
    let (comment, children) = (tree.comment(node), tree.children(node));
    let mark = tree.marks(node).iter().find_map(|&mark| MARKS.get(usize::from(mark).checked_sub(1)?));
    if let Some((parent, played)) = tree.arrival(node) {
        let is_needed = children.len() != 1 || !comment.is_empty() || mark.is_some();
        write_move(tree.position(parent).to_move(), played, is_needed, out);
    }
    mark.into_iter().for_each(|(key, value)| write_text(key, value, out));
    if !comment.is_empty() {
        write_text("C", &comment.replace('\n', " "), out);
    }
    for &child in children {
        out.extend((children.len() > 1).then_some('('));
        write_from(tree, child, out);
        out.extend((children.len() > 1).then_some(')'));
    }
}

/// Quarry reads no passes, and the colours show them, so one is written only if something would be lost without it.
fn write_move(mover: Colour, played: Move, is_needed: bool, out: &mut String) {
    if played != Move::Pass || is_needed {
        out.extend([';', letter(mover), '[']);
        if played == Move::Pass {
            out.push_str("PA")
        } else {
            moves::spell(played, out)
        }
        out.push(']');
    }
}
