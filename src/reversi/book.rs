//! The opening book: searched positions, their best moves, and scores backed up by negamax.
//!
//! The file has a line for each position: the moves that lead to it, then its
//! best moves with the scores that their own search gave.
//!
//! ```text
//! reverses book 1
//! # A comment.
//! start f5:-0.25
//! f5 d6:+0.25 f6:-0.50 f4:-6.00
//! ```

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::Index;
use std::str::FromStr;
use std::sync::LazyLock;

use super::board::Board;
use super::position::Position;
use super::rules::Rules;
use super::square::Move;
use crate::game::{Game, ParseError, Record, Score};
use crate::text::quoted;

pub(crate) const SIGNATURE: &str = "reverses book ";
const VERSION: u32 = 1;

/// Read when it is first asked for a move, so that it adds nothing to start-up.
pub(crate) static BUILT_IN: LazyLock<Book> =
    LazyLock::new(|| include_str!("../../openings/book.txt").parse().expect("the tests read the built-in book"));

/// A book for the modern rules. Mirror images and transpositions share an entry.
#[derive(Debug, Default)]
pub(crate) struct Book {
    /// Comments, which say how it was made.
    pub(crate) notes: Vec<String>,
    entries: Vec<BookEntry>,
    indices: HashMap<Board, usize>,
}

#[derive(Debug)]
pub(crate) struct BookEntry {
    /// One way to reach the position.
    pub(crate) line: Record<Position>,
    /// Never empty, and never a pass.
    pub(crate) choices: Vec<BookMove>,
}

#[derive(Debug)]
pub(crate) struct BookMove {
    pub(crate) legal_move: Move,
    pub(crate) leads_to: Board,
    searched: Score,
    /// From the book's lines after the move, if it has any.
    pub(crate) backed_up: Score,
}

/// The board under which a position and its mirror images are filed.
pub(crate) fn key(position: &Position) -> Board {
    position.board().canonical().0
}

impl BookEntry {
    pub(crate) fn score(&self) -> Score {
        self.choices.iter().map(|choice| choice.backed_up).fold(-Score::INFINITY, Score::max)
    }
}

impl Index<Board> for Book {
    type Output = BookEntry;

    fn index(&self, key: Board) -> &BookEntry {
        &self.entries[self.indices[&key]]
    }
}

impl Book {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn entry(&self, key: Board) -> Option<&BookEntry> {
        self.indices.get(&key).map(|&index| &self.entries[index])
    }

    /// The book's moves for `position` with their scores, best first.
    pub(crate) fn moves(&self, position: &Position) -> Vec<(Move, Score)> {
        let Some(entry) = self.entry(key(position)).filter(|_| position.rules() == Rules::Modern) else {
            return Vec::new();
        };
        let scored = |legal_move: Move| {
            let leads_to = key(&position.after(legal_move));
            let choice = entry.choices.iter().find(|choice| choice.leads_to == leads_to)?;
            Some((legal_move, choice.backed_up))
        };
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(scored).collect();
        moves.sort_by_key(|&(_, score)| -score);
        moves
    }

    /// Adds the position at the end of `line`. Its scores count for earlier positions only after `back_up`.
    pub(crate) fn add(&mut self, line: Record<Position>, moves: impl IntoIterator<Item = (Move, Score)>) {
        let mut choices: Vec<BookMove> = Vec::new();
        for (legal_move, searched) in moves {
            let leads_to = key(&line.last().after(legal_move));
            if choices.iter().all(|choice| choice.leads_to != leads_to) {
                choices.push(BookMove { legal_move, leads_to, searched, backed_up: searched });
            }
        }
        self.indices.insert(key(line.last()), self.entries.len());
        self.entries.push(BookEntry { line, choices });
    }

    /// Every move fills a square, so in this order a position comes after all that it leads to.
    pub(crate) fn keys_fullest_first(&self) -> Vec<Board> {
        let mut keys: Vec<_> = self.indices.keys().copied().collect();
        keys.sort_unstable_by_key(|&key| (key.empties(), key));
        keys
    }

    /// One step of negamax: scores the moves of a position in the book by the entries that they lead to.
    pub(crate) fn back_up(&mut self, key: Board) {
        let index = self.indices[&key];
        for choice in 0..self.entries[index].choices.len() {
            if let Some(reply) = self.entry(self.entries[index].choices[choice].leads_to) {
                self.entries[index].choices[choice].backed_up = -reply.score();
            }
        }
    }

    fn read_entry(&mut self, text: &str) -> Result<(), ParseError> {
        let mut words = text.split_whitespace();
        let transcript = words.next().filter(|&word| word != "start").unwrap_or_default();
        let line = Record::from_transcript(Position::start(Rules::Modern), transcript)?;
        let moves = words.map(|word| scored_move(line.last(), word)).collect::<Result<Vec<_>, _>>()?;
        if moves.is_empty() || line.last().forced_pass().is_some() {
            return Err(ParseError::malformed("a position must be followed by scored moves, such as d6:+0.25"));
        }
        if self.entry(key(line.last())).is_some() {
            return Err(ParseError::malformed("an earlier line has the same position; remove one of them"));
        }
        self.add(line, moves);
        Ok(())
    }
}

fn scored_move(position: &Position, word: &str) -> Result<(Move, Score), ParseError> {
    let (name, discs) = word.split_once(':').unwrap_or((word, ""));
    let discs = discs.parse().ok().filter(|discs: &f64| discs.abs() <= 64.0);
    let discs = discs
        .ok_or_else(|| ParseError::malformed(format!("{} is not a scored move, such as d6:+0.25", quoted(word))))?;
    let legal_move = position.parse_move(name).map_err(|error| ParseError::malformed(error.to_string()))?;
    Ok((legal_move, Score((discs * f64::from(Score::UNIT)).round() as i32)))
}

fn check_version(first_line: &str) -> Result<(), ParseError> {
    match first_line.trim().strip_prefix(SIGNATURE).and_then(|version| version.parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(ParseError::malformed(format!(
            "the book has format {newer}, and this program reads {VERSION}; update reverses"
        ))),
        _ => Err(ParseError::malformed(format!("this is not a book, which begins with \"{SIGNATURE}{VERSION}\""))),
    }
}

impl FromStr for Book {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut lines = text.lines().map(str::trim);
        check_version(lines.next().unwrap_or_default())?;
        let mut book = Self::default();
        for (number, line) in (2..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            match line.strip_prefix('#') {
                Some(note) => book.notes.push(note.trim().into()),
                None => {
                    book.read_entry(line).map_err(|error| ParseError::malformed(format!("line {number}: {error}")))?
                }
            }
        }
        book.keys_fullest_first().into_iter().for_each(|key| book.back_up(key));
        Ok(book)
    }
}

impl Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{SIGNATURE}{VERSION}")?;
        self.notes.iter().try_for_each(|note| writeln!(f, "# {note}"))?;
        for BookEntry { line, choices } in &self.entries {
            f.write_str(&if line.moves().is_empty() { "start".into() } else { line.transcript() })?;
            choices
                .iter()
                .try_for_each(|choice| write!(f, " {}:{:+.2}", choice.legal_move, choice.searched.to_f64()))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::board::Symmetry;
    use crate::text::joined;

    const FIXTURE: &str = include_str!("../../tests/fixtures/book-1.txt");

    fn moves(book: &Book, transcript: &str) -> String {
        let moves = book.moves(&transcript.parse().unwrap());
        joined(moves.iter().map(|(book_move, score)| format!("{book_move}:{}", score.to_f64())), " ")
    }

    #[test]
    fn scores_are_backed_up_and_mirror_images_share_them() {
        let book: Book = FIXTURE.parse().unwrap();
        assert_eq!(moves(&book, "f5"), "f6:-0.5 d6:-2 f4:-6");
        assert_eq!(moves(&book, "c4"), "c3:-0.5 e3:-2 c5:-6");
        assert_eq!(moves(&book, ""), "d3:0.5 c4:0.5 f5:0.5 e6:0.5");
        assert_eq!(moves(&book, "f5f4"), "");
        assert_eq!(book.moves(&Position::start(Rules::Modern).with_rules(Rules::Victorian)), []);
        assert!(book.to_string().lines().eq(FIXTURE.lines()));
    }

    #[test]
    fn a_faulty_book_is_refused_with_its_line() {
        for (text, message) in [
            ("", "this is not a book"),
            ("reverses book 2", "the book has format 2, and this program reads 1"),
            ("reverses book 1\nf5 a1:0", "line 2: a1 flips nothing"),
            ("reverses book 1\nf5 d6:NaN", "line 2: \"d6:NaN\" is not a scored move"),
            ("reverses book 1\n\nf5", "line 3: a position must be followed by"),
            ("reverses book 1\nf5 d6:0\nc4 e3:0", "line 3: an earlier line has the same position"),
        ] {
            let error = text.parse::<Book>().unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn the_built_in_book_answers_every_position_in_every_mirror_image() {
        assert!(BUILT_IN.len() > 0);
        for entry in &BUILT_IN.entries {
            for symmetry in Symmetry::ALL {
                let moves = BUILT_IN.moves(&entry.line.last().transformed(symmetry));
                assert!(moves.len() >= entry.choices.len() && moves[0].1 == entry.score());
            }
        }
    }
}
