//! Finding the moves in a line, alone or among other words.

use super::board::strip_word;
use super::moves::{self, play_from_start};
use super::setup;
use crate::notation::RecordError;
use crate::notation::fields::{self, JAPANESE};
use crate::reversi::Record;
use crate::reversi::{Move, Rules};
use crate::text::quoted;

/// This many squares in a row are a game wherever they stand. Fewer may be prose about one.
pub(super) const SURELY_A_GAME: usize = 4;
/// More than any game has, with every pass written.
pub(super) const MOST_MOVES: usize = 200;

/// The moves of one line.
#[derive(Debug, Default)]
pub(super) struct Scan {
    pub(super) moves: Vec<Move>,
    /// What stopped the reading.
    pub(super) fault: Option<String>,
    /// How many words the moves were spread over.
    pub(super) words: usize,
    /// Whether the line begins with a move number above 1.
    pub(super) resumes: bool,
    pub(super) text_before: bool,
    pub(super) text_after: bool,
    /// How many words stand before and after the moves.
    pub(super) strays: usize,
}

impl Scan {
    pub(super) fn of(line: &str) -> Self {
        let mut scan = Self::default();
        let mut words = words(line).peekable();
        let first = words.clone().find(|word| !is_label(word));
        scan.resumes = first.and_then(|word| word.parse::<u32>().ok()).is_some_and(|number| number > 1);
        while let Some(word) = words.next().filter(|_| scan.moves.len() < MOST_MOVES) {
            let begun = !scan.moves.is_empty();
            match moves::parse_run(word) {
                Ok(run) if run.is_empty() => {}
                // Words such as "pass" and "PS" count as moves only beside squares.
                Ok(run) if !begun && scan.text_before && squares(&run) == 0 => {}
                Ok(_) if word == "--" && !words.peek().is_some_and(|next| has_square(next)) => {}
                Ok(run) => {
                    scan.moves.extend(run);
                    scan.words += 1;
                }
                Err(error) if is_mistyped_run(word, begun || !scan.text_before) => {
                    scan.moves.extend(moves::each_in(word).map_while(Result::ok));
                    scan.fault = Some(error.to_string());
                    break;
                }
                Err(_) if is_label(word) && leads_to_move(words.clone()) => {}
                Err(_) if !begun => (scan.text_before, scan.strays) = (true, scan.strays + 1),
                Err(error) if word.len() <= 2 && words.peek().is_none() => scan.fault = Some(error.to_string()),
                // A square or two in a sentence may be followed by the game itself.
                Err(_)
                    if scan.text_before
                        && scan.moves.len() < SURELY_A_GAME
                        && words.clone().take(40).any(is_long_run) =>
                {
                    scan = Self { text_before: true, strays: scan.strays + 1, ..Self::default() };
                }
                Err(_) => {
                    scan.text_after = true;
                    scan.strays += 1 + words.clone().count();
                    if holds_more_moves(words.clone(), scan.words > 1) || words.any(is_long_run) {
                        scan.fault = Some(format!("{} stands among the moves", quoted(word)));
                    }
                    break;
                }
            }
        }
        scan
    }

    /// Whether the line is meant as a game, valid or not.
    pub(super) fn is_game(&self) -> bool {
        let squares = squares(&self.moves);
        let opens =
            || [Rules::Modern, Rules::Victorian].iter().any(|&rules| play_from_start(&self.moves[..1], rules).is_ok());
        match (self.text_before, self.text_after) {
            _ if squares >= SURELY_A_GAME => true,
            (false, false) => squares > 0 || self.fault.is_some(),
            (false, true) => (squares > 1 || self.fault.is_some()) && opens(),
            (true, _) => squares > 1 && (self.words == 1 || !self.text_after) && opens(),
        }
    }

    /// Whether the moves are too many, and too legal, to be anything but a game from the start.
    pub(super) fn is_whole_game(&self) -> bool {
        self.moves.len() > SURELY_A_GAME && play_from_start(&self.moves, Rules::Modern).is_ok()
    }

    /// Whether the line is a numbered pair of moves from the middle of a game.
    pub(super) fn is_later_pair(&self) -> bool {
        self.resumes && self.words == 2 && self.moves.len() == 2
    }

    /// Whether the line could be one part of a game that is spread over several.
    pub(super) fn is_part(&self) -> bool {
        !self.text_before && (squares(&self.moves) > usize::from(self.text_after) || !self.text_after && self.words > 0)
            || self.resumes && self.fault.is_some()
    }

    pub(super) fn check(&self, record: &Record) -> Result<(), RecordError> {
        self.fault.as_deref().map_or(Ok(()), |fault| Err(moves::at_next_move(record, fault)))
    }
}

/// The words of `line`, without its comments. Any mark parts two words, but `--` and `@@@@` are passes.
fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = line.split(" %").next().unwrap_or_default();
    let (mut after_move, mut may_close) = (false, true);
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let run = |part: fn(char) -> bool| rest.find(|c| !part(c)).unwrap_or(rest.len());
            let length = match first {
                '{' if after_move => rest.find('}').map_or(rest.len(), |end| end + 1),
                // A bracket that is never closed is more often a smiley than a comment.
                '(' if after_move && may_close => {
                    let end = closing_bracket(rest);
                    may_close = end.is_some();
                    end.map_or(1, |end| end + 1)
                }
                '-' | '@' => run(|c| matches!(c, '-' | '@')),
                _ if first.is_ascii_alphanumeric() => run(|c| c.is_ascii_alphanumeric()),
                _ if first.is_alphanumeric() => {
                    let known = JAPANESE.iter().chain(&["パス"]).find(|&known| rest.starts_with(known));
                    known.map_or_else(|| run(|c| c.is_alphanumeric() && !c.is_ascii()), |known| known.len())
                }
                _ => first.len_utf8(),
            };
            let word;
            (word, rest) = rest.split_at(length);
            if first.is_alphanumeric() || after_move && moves::is_pass(word) {
                after_move |= has_square(word);
                return Some(word);
            }
        }
    })
}

/// Where the bracket that begins `text` is closed, past any others within it.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    text.bytes().position(closes)
}

/// Whether more moves follow a stray word: 2 squares in a row, or a leading square that is the last word or continues
/// `spaced` moves. Move numbers, labels and passes don't count.
fn holds_more_moves<'a>(words: impl Iterator<Item = &'a str>, spaced: bool) -> bool {
    let telling = words.filter(|word| word.parse::<u32>().is_err() && !is_label(word) && !moves::is_pass(word));
    match telling.map(has_square).collect::<Vec<_>>()[..] {
        [true] => true,
        [true, ..] if spaced => true,
        ref are_squares => are_squares.windows(2).any(|pair| pair == [true, true]),
    }
}

/// Whether a move follows, after any more labels and a number.
fn leads_to_move<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let next = words.take(4).find(|word| word.parse::<u32>().is_err() && !is_label(word));
    next.is_some_and(|word| has_square(word) || moves::is_pass(word))
}

pub(super) fn squares(moves: &[Move]) -> usize {
    moves.iter().filter(|&&played| played != Move::Pass).count()
}

/// How many squares stand anywhere in `word`.
fn squares_within(word: &str) -> usize {
    word.as_bytes().windows(2).filter(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])).count()
}

fn is_label(word: &str) -> bool {
    matches!(word, "b" | "w" | "x" | "o" | "B" | "W" | "X" | "O") || fields::is_label(word)
}

fn has_square(word: &str) -> bool {
    squares_within(word) > 0
}

fn is_long_run(word: &str) -> bool {
    squares_within(word) > 1 && moves::parse_run(word).is_ok()
}

/// Whether `word`, which does not parse as moves, is a run of moves with a typo. The test is looser where moves are
/// `due`.
pub(super) fn is_mistyped_run(word: &str, due: bool) -> bool {
    let squares = squares_within(word);
    let like_a_square =
        matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9'] | [b'a'..=b'h', b'0'..=b'9', b'0'..=b'9']);
    if due {
        like_a_square || squares > 0 && 4 * squares >= word.len()
    } else {
        squares >= SURELY_A_GAME && 5 * squares >= 2 * word.len()
    }
}

/// Whether `line` holds a board or a list of moves.
pub(super) fn holds_record(line: &str) -> bool {
    setup::find(line).is_some() || Scan::of(line).is_game()
}

pub(super) fn is_comment(line: &str) -> bool {
    // The serial numbers in an email's head can look like moves.
    let marks = ["%", "#", ";", "//", "Message-ID:", "In-Reply-To:", "References:", "Received:", "Content-Type:"];
    let is_row = || line.strip_prefix(';').is_some_and(|cells| cells.trim_start_matches(';').contains(';'));
    marks.iter().any(|mark| strip_word(line, mark).is_some()) && !is_row()
}
