//! A game's text as tokens, before any of its moves is played.

use std::ops::Range;

use compact_str::CompactString;

use crate::notation::error::RecordError;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// Any word where a move is expected. If it can't be played, the record is refused.
    Word(CompactString),
    Comment(String),
    /// `$7`, `!?` or `(!)`.
    Mark(String),
    /// The start of a variation, with the whole variation's range in `Movetext::variations`.
    Open(Range<usize>),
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
    /// The first error. No token after it is kept.
    pub(crate) fault: Option<RecordError>,
    /// Whether a move number was met.
    pub(crate) is_numbered: bool,
    /// Whether the text names squares differently from our writer, as in a game from the mirrored start.
    pub(crate) has_other_squares: bool,
    /// The number that stands before the first move.
    pub(super) first_number: Option<u32>,
    /// The variations as they were written, for any that can't be played.
    pub(super) variations: String,
    /// The comments after the result.
    pub(super) trailing_comments: Vec<String>,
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

    /// Adds the text of a line that goes on with the game.
    pub(crate) fn append(&mut self, sequel: Self) {
        let shift = self.variations.len();
        self.tokens.extend(sequel.tokens.into_iter().map(|token| match token {
            Token::Open(span) => Token::Open(span.start + shift..span.end + shift),
            token => token,
        }));
        self.variations += &sequel.variations;
        (self.end, self.trailing_comments, self.fault) =
            (sequel.end, sequel.trailing_comments, self.fault.take().or(sequel.fault));
    }

    /// Replaces each word with the words that `respelt` returns for it. `None` keeps the word.
    pub(crate) fn respell(&mut self, respelt: impl Fn(&str) -> Option<Vec<String>>) {
        for token in std::mem::take(&mut self.tokens) {
            match if let Token::Word(word) = &token { respelt(word) } else { None } {
                Some(words) => self.tokens.extend(words.into_iter().map(|word| Token::Word(word.into()))),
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
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        None
    })
}
