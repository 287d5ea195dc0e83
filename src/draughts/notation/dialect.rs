//! How the moves and results of draughts look among other words.

use super::fen;
use super::squares::is_algebraic;
use crate::notation::Lines;
use crate::notation::movetext::{self, Dialect, Lexer, Movetext, Token, ends_word};

const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0", "*"];
const JOINS: [char; 4] = ['-', 'x', '×', ':'];

pub(super) struct Pdn;

impl Dialect for Pdn {
    /// Blanks beside a move's `-` or `x`, as in `1- 7`, belong to it.
    fn word_length(text: &str) -> usize {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut end = text.chars().next().map_or(0, char::len_utf8);
        loop {
            end += text[end..].find(ends_word).unwrap_or(text.len() - end);
            let (word, next) = (&text[..end], text[end..].trim_start_matches(' '));
            let goes_on = word.ends_with(JOINS) && next.starts_with(is_digit)
                || word.ends_with(is_digit) && next.starts_with(JOINS);
            if !goes_on || !(word.starts_with(is_digit) || is_claim(word)) {
                return end;
            }
            end = text.len() - next.len();
        }
    }

    fn is_move(word: &str) -> bool {
        let mut parts = word.split(JOINS).map(str::trim);
        let begins_well = parts.next().is_some_and(|from| from.len() <= 2 && from.parse::<u8>().is_ok());
        let is_date = parts.clone().any(|part| part.len() == 4 && part.parse::<u16>().is_ok());
        begins_well && !is_date && parts.next().is_some_and(|to| !to.is_empty()) || is_claim(word) || is_algebraic(word)
    }

    fn is_result(word: &str) -> bool {
        RESULTS.contains(&word)
    }

    fn begins_record(line: &str, _has_moves: bool) -> bool {
        fen::begins(line)
    }
}

/// Whether `text` begins with one of the moves that only huffing has.
pub(super) fn is_claim(text: &str) -> bool {
    text.starts_with("huff") || text.starts_with("insist")
}

pub(super) fn read(lines: &mut Lines<'_>, is_tagged: bool) -> Movetext {
    whole_moves(movetext::read::<Pdn>(lines, is_tagged))
}

pub(super) fn read_line(line: &str) -> Movetext {
    whole_moves(Lexer::<Pdn>::read_one(line))
}

/// Takes off the signs of a forced move and a win, and joins a capture that is written jump by jump.
fn whole_moves(mut text: Movetext) -> Movetext {
    for token in &mut text.tokens {
        if let Token::Word(word) = token {
            word.truncate(word.trim_end_matches(['*', '+']).len().max(word.chars().next().map_or(0, char::len_utf8)));
        }
    }
    // A number before a move is that move's, with or without its point.
    text.tokens.dedup_by(|next, number| {
        let are_one = matches!((&*number, &*next), (Token::Word(number), Token::Word(next)) if number.parse::<u8>().is_ok() && Pdn::is_move(next));
        are_one.then(|| std::mem::swap(number, next)).is_some()
    });
    // No reply can start from the square that the mover has just landed on.
    text.tokens.dedup_by(|next, so_far| {
        let (Token::Word(next), Token::Word(so_far)) = (next, so_far) else { return false };
        let onward =
            next.split_once('x').filter(|(from, _)| so_far.rsplit_once('x').is_some_and(|(_, to)| to == *from));
        onward.map(|(_, to)| so_far.extend(["x", to])).is_some()
    });
    text
}
