//! Board strings, in the spellings of every well-known program.

use crate::game::{Colour, ParseError};
use crate::reversi::square::Bits;
use crate::reversi::{Position, Rules, Square};
use crate::text::quoted;

/// A run of this many cells is treated as a board, even an incomplete one.
const FEWEST_CELLS: usize = 24;

/// A board that has no side to move yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Discs {
    pub(super) black: Bits,
    pub(super) white: Bits,
    /// Whether the board is in NTest's `b` and `w`, which names no side because `w` is always to move.
    pub(super) white_is_mover: bool,
    /// What `0` means beside this board's other letters.
    pub(super) zero: Option<Colour>,
}

impl Discs {
    pub(super) fn position(self, to_move: Colour, rules: Rules) -> Position {
        Position::from_discs(self.black, self.white, to_move, rules)
    }

    /// The side to move at the start of `text`, in this board's spelling, and what follows it.
    pub(super) fn side(self, text: &str) -> Option<(Colour, &str)> {
        let (letter, rest) = side_letter(text)?;
        Some((if letter == '0' { self.zero } else { colour_of(letter) }?, rest))
    }

    /// Reads 64 cells. The side's letter, where it is known, helps to settle what `0` means.
    pub(super) fn of(cells: &[char], side: Option<char>) -> Result<Self, ParseError> {
        let uses = |letters: &str| cells.iter().chain(&side).any(|&cell| letters.contains(cell));
        let zero = match (uses("1"), uses("Xx*@")) {
            (true, false) => Some(Colour::Black),
            (false, true) => Some(Colour::White),
            _ => None,
        };
        let mut discs = Self { white_is_mover: uses("bw") && !uses("XxOo*BW"), zero, ..Self::default() };
        let mut spellings = [None; 2];
        for (index, &cell) in cells.iter().enumerate() {
            let square = Square::from_index(index);
            let colour = match colour_of(cell) {
                _ if cell == '0' => zero.ok_or_else(|| {
                    ParseError::malformed(format!(
                        "0 on {square} is black to some programs and white to others; write X or O"
                    ))
                })?,
                Some(colour) => colour,
                None => continue,
            };
            let first = *spellings[colour as usize].get_or_insert(cell);
            if !first.eq_ignore_ascii_case(&cell) {
                return Err(ParseError::malformed(format!(
                    "the board has both {first} and, on {square}, {cell}; write X, O or -"
                )));
            }
            *(if colour == Colour::Black { &mut discs.black } else { &mut discs.white }) |= square.bit();
        }
        Ok(discs)
    }
}

fn colour_of(cell: char) -> Option<Colour> {
    match cell {
        'X' | 'x' | '*' | 'B' | 'b' | '@' | '●' | '⚫' => Some(Colour::Black),
        'O' | 'o' | 'W' | 'w' | '1' | '○' | '◯' | '⚪' => Some(Colour::White),
        _ => None,
    }
}

pub(super) fn is_cell(c: char) -> bool {
    matches!(c, '-' | '.' | '_' | '·' | '・' | '□' | '🟩' | '🟢' | '🟫' | '0') || colour_of(c).is_some()
}

/// The board in `line`, and the text after it. Returns `None` if nothing in the line looks like a board.
pub(super) fn find(line: &str) -> Option<Result<(Discs, &str), ParseError>> {
    let mut fault = None;
    for text in starts(line) {
        let (cells, rest) = take_cells(text);
        let checked = check_length(&cells, text, rest);
        if let (Ok(()), Some((side, _))) = (&checked, side_letter(rest)) {
            match Discs::of(&cells, cells.contains(&'0').then_some(side)) {
                Ok(discs) => return Some(Ok((discs, rest))),
                Err(error) => fault = fault.or(Some(Err(error))),
            }
        } else if fault.is_none() && is_meant_for_a_board(&cells, text) {
            fault = Some(checked.and_then(|()| Discs::of(&cells, None)).map(|discs| (discs, rest)));
        }
    }
    fault
}

/// Where a board could begin: at the start, or after a label or a number but never after other cells.
fn starts(line: &str) -> impl Iterator<Item = &str> {
    let mut after_label = true;
    let words = line.split([' ', '\t', ':', '=', ',', ';', '"', '\'', '`', '(']).filter(|word| !word.is_empty());
    words.filter_map(move |word| {
        let is_number = word.len() < 8 && word.starts_with(|c: char| c.is_ascii_digit());
        let may_begin = std::mem::replace(&mut after_label, is_number || !word.chars().all(is_cell));
        may_begin.then(|| &line[word.as_ptr().addr() - line.as_ptr().addr()..])
    })
}

/// Up to 64 cells, with blanks or strokes between them.
fn take_cells(text: &str) -> (Vec<char>, &str) {
    let mut cells = Vec::new();
    for (index, c) in text.char_indices() {
        if cells.len() == 64 || !(is_cell(c) || matches!(c, ' ' | '\t' | '/' | '|')) {
            return (cells, &text[index..]);
        }
        cells.extend(is_cell(c).then_some(c));
    }
    (cells, "")
}

/// Whether `cells` look like a board. A rule of dashes or a row of digits does not; a run with 2 kinds of cell does.
fn is_meant_for_a_board(cells: &[char], text: &str) -> bool {
    let word: Vec<char> = text.chars().take_while(|c| !c.is_whitespace()).take(80).collect();
    let spoilt = word.iter().filter(|&&c| !is_cell(c)).count();
    let cells = if cells.len() < FEWEST_CELLS && spoilt * 8 <= word.len() { &word } else { cells };
    let has = |letters: &str| cells.iter().any(|&cell| letters.contains(cell));
    let both_colours = has("Xx*Bb@●⚫") && has("OoWw0○◯⚪") || has("0") && has("1") && has("-.");
    cells.len() >= FEWEST_CELLS && both_colours || cells.len() == 64 && has("XObw")
}

fn check_length(cells: &[char], text: &str, rest: &str) -> Result<(), ParseError> {
    let wrong_count =
        |count| Err(ParseError::malformed(format!("the board has {count} cells; it needs 64, then the side to move")));
    let taken = &text[..text.len() - rest.len()];
    let mut words = taken.split_whitespace();
    let (first, last) = (words.next().unwrap_or_default(), words.next_back().unwrap_or_default());
    // In a board that is not spelt cell by cell, a letter on its own is the side.
    if first.chars().count() > 1 && last.chars().count() == 1 && last.starts_with(is_cell) {
        return wrong_count(cells.len() - 1);
    }
    let run_on = rest.chars().take_while(|&c| is_cell(c)).count();
    let after_run = rest.trim_start_matches(is_cell);
    match rest.chars().next() {
        Some(bad) if cells.len() < 64 && bad != ';' => {
            let (bad, square) = (quoted(&bad.to_string()), Square::from_index(cells.len()));
            Err(ParseError::malformed(format!("the board has {bad} on {square}; a cell is X, O or -")))
        }
        _ if cells.len() < 64 => wrong_count(cells.len()),
        _ if run_on > 0 && after_run.starts_with(' ') && side_letter(after_run).is_some() => wrong_count(64 + run_on),
        _ => Ok(()),
    }
}

/// The letter of the side that `text` begins with, by letter or by name, and what follows it.
fn side_letter(text: &str) -> Option<(char, &str)> {
    let text = text.trim_start_matches([' ', '\t', ',', ';', ':', '"']);
    for (word, letter) in [("black", 'B'), ("white", 'W')] {
        if let Some(rest) = strip_word(text, word) {
            return Some((letter, rest));
        }
    }
    let letter = text.chars().next()?;
    let rest = &text[letter.len_utf8()..];
    // Moves may follow with no blank, but the letter must not be the start of a word, a number or a square.
    let stands_alone = match rest.as_bytes() {
        [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => true,
        _ => !rest.starts_with(|c: char| c.is_alphanumeric() || is_cell(c) && c != '.'),
    };
    (stands_alone && (letter == '0' || colour_of(letter).is_some())).then_some((letter, rest))
}

/// What follows `word`, in any case, at the start of `text`.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

pub(super) fn no_side() -> ParseError {
    ParseError::malformed("the board does not say who is to move; put X or O after its 64 cells")
}
