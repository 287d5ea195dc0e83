//! Parsing, writing and playing moves, shared by all the game formats.

use crate::game::{Colour, Game, MoveError, ParseError};
use crate::notation::{Reading, RecordError, folded};
use crate::reversi::Record;
use crate::reversi::square::CENTRE;
use crate::reversi::{Move, Position, Rules, Square};

const MIRRORED: &str = "the game begins from the mirrored start, so its columns are read right to left (a as h)";

pub(super) fn is_pass(text: &str) -> bool {
    ["pass", "pa", "ps", "--", "@@@@", "passes", "パス"].iter().any(|pass| text.eq_ignore_ascii_case(pass))
}

/// Reads one square or pass.
pub(super) fn parse(text: &str) -> Result<Move, ParseError> {
    match *text.as_bytes() {
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] => {
            Ok(Move::Place(Square::from_index(usize::from(8 * (row - b'1') + column - b'a'))))
        }
        _ if is_pass(text) => Ok(Move::Pass),
        _ => folded(text).parse(),
    }
}

/// Reads a word of moves run together, such as `f5d6PAc3`, after any move number.
pub(super) fn each_in(word: &str) -> impl Iterator<Item = Result<Move, ParseError>> {
    let mut rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    std::iter::from_fn(move || {
        let letters = if rest.get(..4).is_some_and(is_pass) { if is_pass(rest) { 6 } else { 4 } } else { 2 };
        let end = rest.char_indices().skip(letters).find(|(_, c)| !c.is_ascii_digit());
        let (text, after) = rest.split_at(end.map_or(rest.len(), |(end, _)| end));
        rest = after;
        (!text.is_empty()).then(|| parse(text))
    })
}

pub(super) fn parse_run(word: &str) -> Result<Vec<Move>, ParseError> {
    each_in(word).collect()
}

pub(super) fn spell(played: Move, out: &mut String) {
    match played {
        Move::Place(square) => {
            out.push(char::from(b'a' + square.column()));
            out.push(char::from(b'1' + square.row()));
        }
        Move::Pass => out.push_str("pass"),
    }
}

/// The squares played, as in `f5d6c3`.
pub(super) fn run_together(record: &Record) -> String {
    let mut text = String::with_capacity(2 * record.moves().len());
    record.moves().iter().filter(|&&played| played != Move::Pass).for_each(|&played| spell(played, &mut text));
    text
}

/// Each move of `record` with the side that makes it.
pub(super) fn with_movers(record: &Record) -> impl Iterator<Item = (Colour, Move)> + '_ {
    let first = record.start().to_move();
    [first, !first].into_iter().cycle().zip(record.moves().iter().copied())
}

/// Plays `wanted`, after the forced pass if that was left out. Passes after the end are dropped.
pub(super) fn play(record: &mut Record, wanted: Move) -> Result<(), RecordError> {
    // Archives hold millions of moves, and nearly all are settled by this one test.
    if let Move::Place(square) = wanted
        && let Some(after) = record.last().after_flipping(square)
    {
        record.push_known(wanted, after);
        return Ok(());
    }
    if wanted == Move::Pass && record.last().outcome().is_some() {
        return Ok(());
    }
    let pass = record.last().forced_pass().filter(|&pass| pass != wanted);
    let position = pass.map_or(*record.last(), |pass| record.last().after(pass));
    position.play(wanted).map_err(|error| at_next_move(record, error))?;
    pass.into_iter().chain([wanted]).for_each(|legal| record.push(legal));
    Ok(())
}

/// As `play`, for a format that says whose move it is.
pub(super) fn play_for(record: &mut Record, mover: Colour, wanted: Move) -> Result<(), RecordError> {
    let last = record.last();
    let due = if wanted != Move::Pass && last.forced_pass().is_some() { !last.to_move() } else { last.to_move() };
    if mover != due && last.outcome().is_none() {
        return Err(at_next_move(
            record,
            MoveError::illegal(format!("{wanted} is given to {mover}, but it is {due}'s turn")),
        ));
    }
    play(record, wanted)
}

/// Adds the number of the next move to the error `cause`.
pub(super) fn at_next_move(record: &Record, cause: impl Into<RecordError>) -> RecordError {
    cause.into().at(format!("move {}", record.moves().iter().filter(|&&played| played != Move::Pass).count() + 1))
}

pub(super) fn play_all(mut record: Record, moves: &[Move]) -> Result<Record, RecordError> {
    moves.iter().try_for_each(|&wanted| play(&mut record, wanted)).map(|()| record)
}

/// Plays a game that gives no board. Its first move shows if it began from the mirrored start.
pub(super) fn play_from_start(moves: &[Move], rules: Rules) -> Result<Reading<Position>, RecordError> {
    let start = Record::new(Position::start(rules));
    let hinting = |refusal: RecordError, hint: &str| RecordError { cause: format!("{refusal} ({hint})"), ..refusal };
    if begins_mirrored(moves, rules) {
        let record = play_all(start, &all_mirrored(moves)).map_err(|refusal| hinting(refusal, MIRRORED))?;
        return Ok(Reading::from(record).noting(Some(MIRRORED)));
    }
    let in_centre = matches!(moves, [Move::Place(first), ..] if first.bit() & CENTRE != 0);
    play_all(start, moves).map(Reading::from).map_err(|refusal| match rules {
        Rules::Modern if in_centre => hinting(refusal, "if the players fill the centre, add --rules 1887"),
        _ => refusal,
    })
}

pub(super) fn begins_mirrored(moves: &[Move], rules: Rules) -> bool {
    let opens = |&first| rules == Rules::Modern && Position::start(rules).play(mirrored(first)).is_ok();
    moves.first().is_some_and(opens)
}

pub(super) fn all_mirrored(moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().map(mirrored).collect()
}

fn mirrored(played: Move) -> Move {
    match played {
        Move::Place(square) => Move::Place(Square::from_index(square.index() ^ 7)),
        Move::Pass => Move::Pass,
    }
}
