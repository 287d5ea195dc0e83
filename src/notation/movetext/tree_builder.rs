//! Builds the game tree: adds a movetext's notes and variations to its main line.

use super::notes_in;
use super::tokens::{Movetext, Token, main_line};
use crate::game::Game;
use crate::game::Record;
use crate::game::notes::{Note, Place, Syntax};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::error::RecordError;
use crate::notation::limits::tree_too_large;
use crate::notation::reading::Reading;
use crate::text::{printable_lines, quoted};

/// Adds the notes and variations of `text` to `record`, which is its main line. Each word must be one move, as
/// `parse_move` reads it.
///
/// A variation that can't be played is kept as it was written.
pub(crate) fn with_annotations<G: Game>(record: Record<G>, text: &Movetext) -> Result<Reading<G>, RecordError> {
    let mut reading = Reading::from(record);
    let start = reading.record.start();
    reading.source.first_number = text.first_number.filter(|&number| number > 1 && *start != G::start(start.rules()));
    if !text.is_annotated() && text.trailing_comments.is_empty() {
        return Ok(reading);
    }
    let mut builder = TreeBuilder { tree: GameTree::new(&reading.record), text, note: None };
    builder.add_line(&text.tokens, NodeId::ROOT, reading.record.moves(), true)?;
    for note in text.trailing_comments.iter().flat_map(|comment| notes_in(comment)) {
        builder.tree.add_note(NodeId::ROOT, Place::AfterResult, note);
    }
    Ok(Reading { tree: Some(Box::new(builder.tree)), ..reading }.noting(builder.note))
}

struct TreeBuilder<'a, G: Game> {
    tree: GameTree<G>,
    text: &'a Movetext,
    note: Option<String>,
}

impl<G: Game> TreeBuilder<'_, G> {
    /// Adds one line under `from`. `moves` are the parsed words of `tokens`, with any omitted passes filled in.
    fn add_line(
        &mut self,
        mut tokens: &[Token],
        from: NodeId,
        moves: &[G::Move],
        is_main: bool,
    ) -> Result<(), RecordError> {
        let mut moves = moves.iter().copied();
        let (mut before, mut at) = (None, from);
        let mut place = if is_main { Place::AfterMove } else { Place::BeforeMove };
        // Notes before a variation's first move are held here until that move is added.
        let mut notes = Vec::new();
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            match token {
                Token::Word(word) => {
                    let position = self.tree.position(at);
                    let omits_pass = position.forced_pass().is_some() && position.parse_move(word).is_err();
                    for played in moves.by_ref().take(1 + usize::from(omits_pass)) {
                        // A variation that repeats a known move stays a line of its own, as it was written.
                        let next = if is_main { self.tree.add(at, played) } else { self.tree.add_twin(at, played) };
                        notes.drain(..).for_each(|note| self.tree.add_note(next, Place::BeforeMove, note));
                        (before, at, place) = (Some(at), next, Place::AfterMove);
                    }
                }
                Token::Comment(text) => notes.extend(notes_in(text)),
                Token::Mark(mark) => notes.push(Note::Mark(mark.clone())),
                Token::Open(span) => {
                    let inside;
                    (inside, tokens) = rest.split_at(closing(rest));
                    match before.and_then(|before| Some((before, self.variation(before, inside)?))) {
                        Some((before, moves)) => {
                            self.add_line(inside, before, &moves, false)?;
                            place = Place::AfterVariation(self.tree.children(before).len() - 1);
                        }
                        None => notes.push(self.unplayable(&self.text.variations[span.clone()], inside)),
                    }
                }
                Token::Close => {}
            }
            if self.tree.is_full() {
                return Err(tree_too_large());
            }
            if place != Place::BeforeMove {
                notes.drain(..).for_each(|note| self.tree.add_note(at, place, note));
            }
        }
        Ok(())
    }

    /// The moves of a variation, if it has any and they can be played.
    fn variation(&self, from: NodeId, tokens: &[Token]) -> Option<Vec<G::Move>> {
        let mut line = Record::new(self.tree.position(from).clone());
        main_line(tokens).try_for_each(|word| line.push_text(word)).ok()?;
        Some(line.moves().to_vec()).filter(|moves| !moves.is_empty())
    }

    fn unplayable(&mut self, text: &str, tokens: &[Token]) -> Note {
        if main_line(tokens).any(|word| word.contains(|c: char| c.is_ascii_digit())) && self.note.is_none() {
            self.note = Some(format!("the variation {} can't be played, and is kept as text", quoted(text)));
        }
        // If the text would be read differently after writing, keep it as a comment: as a variation it might give moves
        // that nobody meant.
        let would_change = self.text.has_other_squares || printable_lines(text) != text;
        if would_change { Note::Comment(text.into()) } else { Note::Unplayable(Syntax::Pgn, text.into()) }
    }
}

/// The index of the `Close` token of the variation that `tokens` begin inside.
fn closing(tokens: &[Token]) -> usize {
    let mut depth = 1;
    let closes = |token: &Token| {
        depth += i32::from(matches!(token, Token::Open(_))) - i32::from(*token == Token::Close);
        depth == 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}
