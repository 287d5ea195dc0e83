//! The words of a PDN game after its tags: moves, numbers, comments, variations and the result.

use super::fen;
use crate::notation::{Lines, MAX_NESTING, tags};
use crate::text::quoted;

const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0", "*"];

/// The main line of one game. Comments, variations and marks are passed over.
#[derive(Default)]
pub(super) struct Movetext {
    /// The position that `/FEN "..."/` sets up before the first move.
    pub(super) setup: Option<String>,
    pub(super) moves: Vec<String>,
    pub(super) end: Option<End>,
    /// The first thing that made no sense. No move after it is kept.
    pub(super) fault: Option<String>,
    in_comment: bool,
    variations: usize,
}

pub(super) enum End {
    Result(&'static str),
    /// Another position is set up, and what follows is left unread.
    Setup,
}

impl Movetext {
    /// Reads a game that may take many lines.
    pub(super) fn read(lines: &mut Lines<'_>) -> Self {
        let mut text = Self::default();
        while text.end.is_none() && lines.peek().is_some() {
            let after_gap = lines.follows_gap();
            let Some(line) = lines.peek().filter(|line| text.goes_on_with(line, after_gap)) else { break };
            let length = line.len() - text.read_line(line).len();
            lines.advance(length);
        }
        text.closed()
    }

    /// Reads a game that takes one line.
    pub(super) fn of_line(line: &str) -> Self {
        let mut text = Self::default();
        let left = text.read_line(line).trim();
        if !left.is_empty() {
            text.fault.get_or_insert(format!("{} follows the end of the game; give each game a line", quoted(left)));
        }
        text.closed()
    }

    fn closed(mut self) -> Self {
        if self.in_comment || self.variations > 0 {
            let (what, bracket) = if self.in_comment { ("comment", '}') } else { ("variation", ')') };
            self.fault.get_or_insert(format!("a {what} is not closed; end it with {bracket}"));
        }
        self
    }

    /// A game need not end in a result, so the start of the next one, or a paragraph of prose, ends it too.
    fn goes_on_with(&self, line: &str, after_gap: bool) -> bool {
        if tags::begins(line) {
            return self.in_comment && !after_gap;
        }
        let begins_afresh = line.strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with('.'));
        let is_prose = after_gap && line.starts_with(char::is_alphabetic) && !is_claim(line);
        self.in_comment || self.variations > 0 || self.moves.is_empty() || !(begins_afresh || is_prose)
    }

    /// Returns what is left of the line when the game ends in it.
    fn read_line<'a>(&mut self, mut rest: &'a str) -> &'a str {
        while let Some(first) = rest.chars().next().filter(|_| self.end.is_none()) {
            let mut length = first.len_utf8();
            match first {
                _ if self.in_comment => self.in_comment = first != '}',
                '{' => self.in_comment = true,
                ';' | '%' => length = rest.len(),
                '(' => self.open_variation(),
                ')' if self.variations > 0 => self.variations -= 1,
                _ if self.variations > 0 || is_filler(first) => {}
                _ => length = self.read_word(rest),
            }
            rest = &rest[length..];
        }
        rest
    }

    fn open_variation(&mut self) {
        self.variations += 1;
        if self.variations > MAX_NESTING {
            self.fault.get_or_insert_with(|| format!("variations nest more than {MAX_NESTING} deep"));
        }
    }

    /// Reads the word that begins `text`, and returns its length.
    fn read_word(&mut self, text: &str) -> usize {
        if let Some((fen, length)) = setup(text) {
            if !self.moves.is_empty() {
                self.end = Some(End::Setup);
                return 0;
            }
            self.setup = Some(fen.into());
            return length;
        }
        let (word, after) = text.split_at(word_length(text));
        let is_move_number = word.bytes().all(|byte| byte.is_ascii_digit()) && after.starts_with(['.', '…']);
        if let Some(result) = RESULTS.into_iter().find(|&result| result == word) {
            self.end = Some(End::Result(result));
        } else if !is_move_number && !word.starts_with('$') && self.fault.is_none() {
            self.moves.push(word.trim_end_matches(['*', '+']).into());
        }
        word.len()
    }
}

/// Whether `text` begins with one of the moves that only huffing has.
pub(super) fn is_claim(text: &str) -> bool {
    text.starts_with("huff") || text.starts_with("insist")
}

/// `line` from its moves on, if a label such as "My game:" stands before two or more of them.
pub(super) fn without_label(line: &str) -> &str {
    let is_move =
        |word: &String| word.contains(['-', 'x']) && word.split(['-', 'x']).all(|square| square.parse::<u8>().is_ok());
    let has_moves = |rest: &&str| Movetext::of_line(rest).moves.get(..2).is_some_and(|two| two.iter().all(is_move));
    let labelled = line.split_once(": ").filter(|_| line.starts_with(char::is_alphabetic) && !fen::begins(line));
    labelled.map(|(_, rest)| rest.trim_start()).filter(has_moves).unwrap_or(line)
}

pub(super) fn is_result(word: &str) -> bool {
    RESULTS.contains(&word)
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '.' | '…' | ',' | '!' | '?')
}

/// The FEN and the length of `/FEN "..."/`.
fn setup(text: &str) -> Option<(&str, usize)> {
    let (fen, rest) = text.strip_prefix("/FEN")?.trim_start().strip_prefix('"')?.split_once('"')?;
    Some((fen, text.len() - rest.trim_start().strip_prefix('/')?.len()))
}

/// A word has at least one character. Blanks beside a move's `-` or `x`, as in `1- 7`, belong to it.
fn word_length(text: &str) -> usize {
    const JOINS: [char; 4] = ['-', 'x', '×', ':'];
    let is_digit = |c: char| c.is_ascii_digit();
    let mut end = text.chars().next().map_or(0, char::len_utf8);
    loop {
        end += text[end..].find(|c| is_filler(c) || "{();%$".contains(c)).unwrap_or(text.len() - end);
        let (word, next) = (&text[..end], text[end..].trim_start_matches(' '));
        let goes_on =
            word.ends_with(JOINS) && next.starts_with(is_digit) || word.ends_with(is_digit) && next.starts_with(JOINS);
        if !goes_on {
            return end;
        }
        end = text.len() - next.len();
    }
}
