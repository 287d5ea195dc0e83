//! SGF's game tree: moves, variations and annotations.

use super::moves;
use super::properties::{Properties, Property};
use super::sgf::{colour, is_pass, is_set_up, parse_move, write_text};
use crate::game::Colour;
use crate::game::notes::{Note, Place, Syntax};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::limits::tree_too_large;
use crate::notation::movetext::{append_command, notes_in};
use crate::notation::{Draft, Reading, RecordError};
use crate::reversi::Record;
use crate::reversi::{Move, Position};

/// PGN's numeric annotation glyphs (NAGs), with the SGF property and value for each.
const MARKS: [(u8, &str, &str); 12] = [
    (1, "TE", "1"),
    (2, "BM", "1"),
    (3, "TE", "2"),
    (4, "BM", "2"),
    (5, "IT", ""),
    (6, "DO", ""),
    (10, "DM", "1"),
    (13, "UC", "1"),
    (14, "GW", "1"),
    (15, "GB", "1"),
    (16, "GW", "2"),
    (17, "GB", "2"),
];
/// The properties that take one value, and so need a node of their own when they come again.
const SINGLE: [&str; 8] = ["C", "N", "V", "BL", "WL", "OB", "OW", "MN"];

/// Whether the property is about its node, wherever that is, and not about the game.
pub(super) fn is_annotation(property: &Property) -> bool {
    &property.key == "C" || mark_of(property).is_some()
}

/// Adds to `record`, the main line of `properties`, their variations and every unread property.
pub(super) fn read(record: Record, properties: &Properties) -> Result<Reading<Position>, RecordError> {
    let (all, main_length) = (&properties.all[..], properties.main_line().len());
    if main_length + 1 == all.len() && all.iter().all(|property| !is_note(property) || property.is_punctuation()) {
        return Ok(record.into());
    }
    let tree = GameTree::new(&record);
    let mut grafter = Grafter { end: tree.main_end(), tree, all, main_length, next: 1, note: None };
    grafter.graft(NodeId::ROOT, false)?;
    Ok(Reading { tree: Some(Box::new(grafter.tree)), ..record.into() }.noting(grafter.note))
}

struct Grafter<'a> {
    tree: GameTree<Position>,
    /// Of the main line.
    end: NodeId,
    all: &'a [Property],
    /// How many of them are on the main line, whose moves the tree has already.
    main_length: usize,
    next: usize,
    note: Option<String>,
}

impl Grafter<'_> {
    /// Adds the nodes and the variations up to the `)` of the sequence that has just been opened at `from`.
    fn graft(&mut self, from: NodeId, is_variation: bool) -> Result<(), RecordError> {
        let mut at = from;
        // Notes before a variation's first move are held here until that move.
        let (mut waiting, mut awaits_move) = (Vec::new(), is_variation);
        while let Some(first) = self.all.get(self.next) {
            self.next += 1;
            match first.key.as_str() {
                ")" => break,
                "(" => self.graft(at, true)?,
                _ => {
                    let start = self.next - usize::from(!first.is_punctuation());
                    let node = self.all[start..].split(Property::is_punctuation).next().unwrap_or_default();
                    let is_main = start < self.main_length;
                    self.next = start + node.len();
                    match moves_in(node, self.tree.position(at), is_main) {
                        Ok(line) if !is_main && at == self.end && !line.moves().is_empty() => {
                            waiting.push(self.unplayable(start, &"it goes on after the game's last move".into()));
                        }
                        Ok(line) => {
                            for &played in line.moves() {
                                at = if is_main { self.tree.add(at, played) } else { self.tree.add_twin(at, played) };
                                waiting.drain(..).for_each(|note| self.tree.add_note(at, Place::BeforeMove, note));
                                awaits_move = false;
                            }
                            waiting.extend(node.iter().filter(|property| is_note(property)).flat_map(notes_of));
                        }
                        Err(refusal) => waiting.push(self.unplayable(start, &refusal)),
                    }
                }
            }
            if self.tree.is_full() {
                return Err(tree_too_large());
            }
            if !awaits_move {
                waiting.drain(..).for_each(|note| self.tree.add_note(at, Place::AfterMove, note));
            }
        }
        waiting.into_iter().for_each(|note| self.tree.add_note(at, Place::AfterMove, note));
        Ok(())
    }

    /// Takes the rest of the sequence, from the node that begins at `start`, as text.
    fn unplayable(&mut self, start: usize, refusal: &RecordError) -> Note {
        self.note.get_or_insert_with(|| format!("a variation can't be played on, and is kept as text: {refusal}"));
        let (mut text, mut depth, mut key) = (String::from("(;"), 1, "");
        for (index, property) in self.all.iter().enumerate().skip(start) {
            depth += i32::from(&property.key == "(") - i32::from(&property.key == ")");
            if property.is_punctuation() {
                text.push_str(&property.key);
            } else {
                write_text(if property.key.as_str() == key { "" } else { &property.key }, &property.value, &mut text);
            }
            (key, self.next) = (&property.key, index);
            if depth == 0 {
                break;
            }
        }
        Note::Unplayable(Syntax::Sgf, text)
    }
}

/// The move of a node, after any pass that it leaves out.
fn moves_in(node: &[Property], position: &Position, is_main: bool) -> Result<Record, RecordError> {
    let mut line = Record::new(*position);
    for Property { key, value, .. } in node {
        match colour(key) {
            Some(mover) => moves::play_for(&mut line, mover, parse_move(value)?)?,
            None if is_set_up(key) && !is_main => return Err(format!("{key} changes the board").into()),
            None => {}
        }
    }
    Ok(line)
}

pub(super) fn has_passes(properties: &Properties) -> bool {
    properties.all.iter().any(|property| colour(&property.key).is_some() && is_pass(&property.value))
}

fn is_note(property: &Property) -> bool {
    !property.is_taken && colour(&property.key).is_none()
}

fn mark_of(property: &Property) -> Option<u8> {
    MARKS.iter().find(|&&(_, key, value)| key == &property.key && value == property.value.trim()).map(|mark| mark.0)
}

fn notes_of(property: &Property) -> Vec<Note> {
    match mark_of(property) {
        Some(number) => vec![Note::numbered_mark(number)],
        None if &property.key == "C" => notes_in(&property.value),
        None => vec![property.to_command("sgf", &property.value)],
    }
}

/// Appends what follows the root's tags, and closes the record.
pub(super) fn write(draft: &mut Draft<'_, Position>, out: &mut String) {
    // Quarry reads no passes, and the colours show them. So unless the game came with its passes, one is written
    // only if something depends on it.
    let writes_passes = draft.own_source.is_some_and(|source| source.has_passes);
    match draft.take_variations() {
        Some(tree) => TreeWriter { draft, tree, end: tree.main_end(), writes_passes, out, keys: Vec::new() }
            .write_from(NodeId::ROOT),
        None => {
            for (index, (mover, played)) in moves::with_movers(draft.record).enumerate() {
                if played != Move::Pass || writes_passes || index + 1 == draft.record.moves().len() {
                    write_move(mover, played, out);
                }
            }
        }
    }
    out.push_str(")\n");
}

struct TreeWriter<'w, 'a> {
    draft: &'w mut Draft<'a, Position>,
    tree: &'a GameTree<Position>,
    /// Of the main line.
    end: NodeId,
    writes_passes: bool,
    out: &'w mut String,
    /// The properties of the SGF node being written.
    keys: Vec<&'a str>,
}

impl<'a> TreeWriter<'_, 'a> {
    /// Recursive: a game is short enough for the stack.
    fn write_from(&mut self, node: NodeId) {
        let tree = self.tree;
        if let Some((parent, played)) = tree.arrival(node) {
            if tree.notes(node).iter().any(|&(place, _)| place == Place::BeforeMove) {
                self.begin_node(";");
                self.notes(node, |place, _| place == Place::BeforeMove);
            }
            if played != Move::Pass
                || self.writes_passes
                || tree.children(node).len() != 1
                || !tree.notes(node).is_empty()
            {
                self.begin_node("");
                write_move(tree.position(parent).to_move(), played, self.out);
            }
        }
        // At the end of the main line, a branch would be taken for more of the game.
        let is_end = node == self.end;
        let is_branch = |note: &Note| matches!(note, Note::Unplayable(Syntax::Sgf, _)) && !is_end;
        self.notes(node, |place, note| place != Place::AfterResult && !is_branch(note));
        if is_end {
            self.notes(NodeId::ROOT, |place, _| place == Place::AfterResult);
        }
        let mut branches = Vec::new();
        self.draft.take_notes(node, |_, note| {
            branches.extend(note.text().filter(|_| is_branch(note)));
            is_branch(note)
        });
        let forks = tree.children(node).len() + branches.len() > 1;
        for &child in tree.children(node) {
            self.out.extend(forks.then_some('('));
            self.write_from(child);
            self.out.extend(forks.then_some(')'));
        }
        self.out.extend(branches);
    }

    /// Adds the notes of `node` that have not been written, and that are due.
    fn notes(&mut self, node: NodeId, is_due: impl Fn(Place, &Note) -> bool) {
        let mut properties: Vec<(&'a str, String)> = Vec::new();
        let mut follows_command = false;
        self.draft.take_notes(node, |place, note| {
            let joins = std::mem::take(&mut follows_command);
            let property = match note {
                _ if !is_due(place, note) => None,
                Note::Comment(text) | Note::Unplayable(_, text) => Some(("C", text.clone())),
                Note::Mark(_) => {
                    let mark = MARKS.iter().find(|mark| Some(mark.0) == note.mark_number());
                    mark.map(|&(_, key, value)| (key, value.into()))
                }
                Note::Command { name, value } => match Property::of_command(value) {
                    Some((key, value)) if name == "sgf" => Some((key, value.into())),
                    _ => {
                        let mut comment = properties.pop_if(|_| joins).map(|(_, text)| text).unwrap_or_default();
                        append_command(name, value, &mut comment);
                        follows_command = true;
                        Some(("C", comment))
                    }
                },
            };
            property.map(|property| properties.push(property)).is_some()
        });
        properties.into_iter().for_each(|(key, value)| self.property(key, &value));
    }

    /// A node may have each key only once, with all its values.
    fn property(&mut self, key: &'a str, value: &str) {
        if self.keys.last() == Some(&key) && !SINGLE.contains(&key) {
            return write_text("", value, self.out);
        }
        if self.keys.contains(&key) {
            self.begin_node(";");
        }
        self.keys.push(key);
        write_text(key, value, self.out);
    }

    fn begin_node(&mut self, opening: &str) {
        self.keys.clear();
        self.out.push_str(opening);
    }
}

fn write_move(mover: Colour, played: Move, out: &mut String) {
    out.push_str(if mover == Colour::Black { ";B[" } else { ";W[" });
    if played == Move::Pass {
        out.push_str("PA")
    } else {
        moves::spell(played, out)
    }
    out.push(']');
}
