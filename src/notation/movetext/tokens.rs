//! A game's text as tokens, before any of its moves is played.

use crate::notation::error::Refusal;

/// The judgements of a move that have signs of their own. PGN numbers them from 1: `$1` is `!`.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// Whatever stands where a move is due. It is played, or the record is refused.
    Word(String),
    Comment(String),
    /// `$7`, or one of `MARKS`.
    Mark(u8),
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) enum End {
    Result(String),
    /// Another position is set up, and what follows is left unread.
    SetUp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Movetext {
    /// The position that PDN's `/FEN "..."/` sets up before the first move.
    pub(crate) set_up: Option<String>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) end: Option<End>,
    /// The first thing that made no sense. No token after it is kept.
    pub(crate) fault: Option<Refusal>,
    /// Whether a move number was met.
    pub(crate) is_numbered: bool,
}

impl Movetext {
    /// The words outside any variation.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = &str> + Clone {
        main_line(&self.tokens)
    }

    pub(crate) fn is_annotated(&self) -> bool {
        self.tokens.iter().any(|token| !matches!(token, Token::Word(_)))
    }

    /// The result, if it says how the game ended.
    pub(crate) fn result(&self) -> Option<&str> {
        match &self.end {
            Some(End::Result(result)) if result != "*" => Some(result),
            _ => None,
        }
    }

    /// Puts what `respelt` gives in the place of each word, unless that is `None`.
    pub(crate) fn respell(&mut self, respelt: impl Fn(&str) -> Option<Vec<String>>) {
        for token in std::mem::take(&mut self.tokens) {
            match if let Token::Word(word) = &token { respelt(word) } else { None } {
                Some(words) => self.tokens.extend(words.into_iter().map(Token::Word)),
                None => self.tokens.push(token),
            }
        }
    }
}

pub(super) fn main_line(tokens: &[Token]) -> impl Iterator<Item = &str> + Clone {
    let mut depth = 0;
    tokens.iter().filter_map(move |token| {
        match token {
            Token::Word(word) if depth == 0 => return Some(word.as_str()),
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        None
    })
}
