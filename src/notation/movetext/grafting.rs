//! Adding a text's comments and variations to the game that its main line gave.

use super::tokens::{Movetext, Token, main_line};
use crate::game::Game;
use crate::game::Record;
use crate::game::variations::{GameTree, NodeId};
use crate::notation::error::Refusal;
use crate::notation::limits::tree_too_large;
use crate::notation::reading::Reading;
use crate::text::{joined, quoted};

/// `record` with the tree of `text`, whose main line gave it. Each word must be one move, as `parse_move` reads it.
///
/// A variation that can't be played is kept as a comment.
pub(crate) fn tree_of<G: Game>(record: Record<G>, text: &Movetext) -> Result<Reading<G>, Refusal> {
    if !text.is_annotated() {
        return Ok(record.into());
    }
    let tree = GameTree::new(&record);
    let end = tree.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
    let mut grafter = Grafter { tree, end, note: None };
    grafter.graft(&text.tokens, NodeId::ROOT, record.moves(), true)?;
    Ok(Reading { tree: Some(Box::new(grafter.tree)), ..record.into() }.noting(grafter.note))
}

/// Adds `text` to a comment, which is one paragraph.
pub(crate) fn append_comment(comment: &mut String, text: &str) {
    for word in text.split_whitespace() {
        comment.extend([if comment.is_empty() { "" } else { " " }, word]);
    }
}

struct Grafter<G: Game> {
    tree: GameTree<G>,
    /// Where the main line ends.
    end: NodeId,
    note: Option<String>,
}

impl<G: Game> Grafter<G> {
    /// `moves` are those of the words in `tokens`, with any pass that they leave out.
    fn graft(&mut self, mut tokens: &[Token], from: NodeId, moves: &[G::Move], is_main: bool) -> Result<(), Refusal> {
        let mut moves = moves.iter().copied();
        let (mut before, mut at) = (None, from);
        // What a variation says before its first move is kept after that move.
        let mut comment = String::new();
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            match token {
                Token::Word(word) => {
                    let position = self.tree.position(at);
                    let omits_pass = position.forced_pass().is_some() && position.parse_move(word).is_err();
                    for played in moves.by_ref().take(1 + usize::from(omits_pass)) {
                        (before, at) = (Some(at), self.tree.add(at, played));
                    }
                }
                Token::Comment(text) => append_comment(&mut comment, text),
                Token::Mark(mark) if before.is_some() => self.tree.mark(at, *mark),
                Token::Open => {
                    let inside;
                    (inside, tokens) = rest.split_at(closing(rest));
                    match before.and_then(|before| Some((before, self.variation(before, inside)?))) {
                        Some((before, moves)) => self.graft(inside, before, &moves, false)?,
                        None => append_comment(&mut comment, &self.as_comment(inside)),
                    }
                }
                Token::Mark(_) | Token::Close => {}
            }
            if self.tree.is_full() {
                return Err(tree_too_large());
            }
            if is_main || before.is_some() {
                append_comment(self.tree.comment_mut(at), &std::mem::take(&mut comment));
            }
        }
        Ok(())
    }

    /// The moves of a variation, if they can be played and would not lengthen the game itself.
    fn variation(&self, from: NodeId, tokens: &[Token]) -> Option<Vec<G::Move>> {
        let mut line = Record::new(self.tree.position(from).clone());
        main_line(tokens).try_for_each(|word| line.push_text(word)).ok()?;
        let mut known = Some(from);
        for &played in line.moves() {
            let Some(node) = known else { break };
            let children = Some(self.tree.children(node)).filter(|_| node != self.end)?;
            known = children.iter().copied().find(|&child| self.tree.arrival(child) == Some((node, played)));
        }
        Some(line.moves().to_vec()).filter(|moves| !moves.is_empty())
    }

    fn as_comment(&mut self, tokens: &[Token]) -> String {
        let words = tokens.iter().filter_map(|token| match token {
            Token::Word(text) | Token::Comment(text) => Some(text.as_str()),
            Token::Open => Some("("),
            Token::Close => Some(")"),
            Token::Mark(_) => None,
        });
        let text = joined(words, " ");
        if main_line(tokens).any(|word| word.contains(|c: char| c.is_ascii_digit())) && self.note.is_none() {
            self.note = Some(format!("{} in brackets is no variation here, and is kept as a comment", quoted(&text)));
        }
        text
    }
}

/// Where the variation that `tokens` begin inside is closed.
fn closing(tokens: &[Token]) -> usize {
    let mut depth = 1;
    let closes = |token: &Token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth == 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}
