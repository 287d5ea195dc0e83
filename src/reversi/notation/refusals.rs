//! Errors for input that looks like Reversi but is not supported. Each names what it found.

use crate::notation::{ReadErrorKind, RecordError};
use crate::text::quoted;

/// Fewer numbers in a row may be a date or a score.
const FEWEST_NUMBERS: usize = 7;

pub(super) fn anti_game() -> RecordError {
    ReadErrorKind::Unsupported.because("games in which the fewest discs win are not supported")
}

pub(super) fn wrong_size(size: &str) -> RecordError {
    ReadErrorKind::Unsupported.because(format!("its board has size {}; only 8 by 8 is supported", quoted(size)))
}

pub(super) fn not_a_record(line: &str) -> RecordError {
    format!("{} is not a board or a list of moves; begin a comment with %", quoted(line)).into()
}

pub(super) fn algebraic_draughts() -> RecordError {
    ReadErrorKind::Unsupported.because(
        "this is draughts with lettered squares, as Russian and Brazilian are written, and those are not supported; \
         if it is English draughts, add --game english",
    )
}

/// Whether `word` is a step along a diagonal, such as `c3-d4`. No game of Reversi begins so.
pub(super) fn is_draughts_move(word: &str) -> bool {
    matches!(*word.as_bytes(), [a @ b'a'..=b'h', b @ b'1'..=b'8', b'-' | b'x' | b':', c @ b'a'..=b'h', d @ b'1'..=b'8', ..]
        if a.abs_diff(c) == b.abs_diff(d) && a != c)
}

/// Refuses a line that gives a game or a board in numbers, whose meaning differs from one program to the next.
pub(super) fn of_numbers(line: &str) -> Option<RecordError> {
    let words = || line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_bitboard = |word: &&str| {
        let digits = word.strip_prefix("0x").map(|digits| digits.trim_end_matches(['U', 'L', 'u', 'l']));
        let digits = digits.or(Some(*word).filter(|word| word.len() == 16 && word.contains('0')));
        digits.is_some_and(|digits| digits.len() > 6 && u64::from_str_radix(digits, 16).is_ok())
    };
    if words().filter(is_bitboard).count() == 2 {
        return Some(ReadErrorKind::Ambiguous.because(
            "these are bitboards, and programs order their bits in several ways; write 64 cells of X, O and -",
        ));
    }
    let numbers: Vec<u8> =
        words().map(|word| word.parse::<u8>().ok().filter(|&number| number < 100)).collect::<Option<_>>()?;
    (numbers.len() >= FEWEST_NUMBERS && !numbers.is_sorted()).then(|| {
        ReadErrorKind::Ambiguous
            .because("these are bare numbers, and programs number the squares in several ways; write moves as in f5d6")
    })
}
