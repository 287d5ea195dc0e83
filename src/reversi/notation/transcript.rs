//! Lists of moves: one game to a line, or spread over several.

use super::board;
use super::moves::{self, play_all, play_from_start};
use super::scan::{MOST_MOVES, SURELY_A_GAME, Scan, squares};
use crate::game::ParseError;
use crate::notation::{Found, Lines, Notation};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};

pub(super) fn is_in(line: &str) -> bool {
    Scan::of(line).is_game()
}

/// Reads the game that begins in `line`, if one does.
pub(super) fn read(line: &str, mut following: Option<&mut Lines<'_>>, rules: Rules) -> Found<Position> {
    let scan = Some(Scan::of(&mend_wrapping(line, following.as_deref_mut()))).filter(Scan::is_game)?;
    if scan.is_later_pair() {
        following.into_iter().for_each(skip_remains);
        return Some(Err(ParseError(
            "these moves are from the middle of a game; is the line above them spoilt?".into(),
        )));
    }
    let mirrored = moves::begins_mirrored(&scan.moves, rules);
    let mut found = play_from_start(&scan.moves, rules).and_then(|entry| scan.check(&entry.record).map(|()| entry));
    if let Some(lines) = following.filter(|_| !scan.text_after) {
        found = found.and_then(|mut entry| read_on(&mut entry.record, lines, mirrored).map(|()| entry));
        if found.is_err() {
            skip_remains(lines);
        }
    }
    Some(found)
}

/// Reads the moves, if any, that follow a board.
pub(super) fn read_after(start: Position, text: &str, following: Option<&mut Lines<'_>>) -> Result<Record, ParseError> {
    let mut scan = Scan::of(text);
    if scan.text_before && squares(&scan.moves) < SURELY_A_GAME {
        scan = Scan::default();
    }
    let mut record = play_all(Record::new(start), &scan.moves)?;
    scan.check(&record)?;
    following.map_or(Ok(()), |lines| read_on(&mut record, lines, false))?;
    Ok(record)
}

/// `line` with the lines after it, if a mail program has cut it in the middle of a square.
fn mend_wrapping(line: &str, following: Option<&mut Lines<'_>>) -> String {
    let mut whole = line.to_owned();
    let Some(lines) = following else { return whole };
    let is_cut = |text: &str| matches!(text.as_bytes(), [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H']);
    let mut is_full = false;
    while (is_full || is_cut(&whole))
        && let Some(next) = lines.ready(0)
        && next.starts_with(|c: char| c.is_ascii_digit()) == is_cut(&whole)
    {
        is_full = next.len() == line.len() && whole.len() < 2 * MOST_MOVES;
        whole.extend(lines.take());
    }
    whole
}

/// What a line is to the unfinished game above it.
#[derive(PartialEq)]
enum Kinship {
    Sequel,
    /// It is legal both as more moves and as a new game.
    Either,
    Stranger,
}

/// Adds the lines that go on with `record`. Lines are separate games whenever each of them can be one.
fn read_on(record: &mut Record, lines: &mut Lines<'_>, mirrored: bool) -> Result<(), ParseError> {
    let mut longer = record.clone();
    let (mut pending, mut spread) = (0, false);
    while longer.last().outcome().is_none()
        && pending < MOST_MOVES
        && let Some(line) = lines.ready(pending).filter(|line| !super::is_comment(line) && board::find(line).is_none())
    {
        let scan = Scan::of(line);
        let sequel = if mirrored { moves::all_mirrored(&scan.moves) } else { scan.moves.clone() };
        match kinship(longer.last(), &scan, &sequel, spread && !lines.follows_gap()) {
            Kinship::Stranger => break,
            kinship => spread |= kinship == Kinship::Sequel,
        }
        pending += 1;
        while spread && pending > 0 {
            lines.take();
            pending -= 1;
        }
        longer = play_all(longer, &sequel)?;
        scan.check(&longer)?;
        if spread {
            record.clone_from(&longer);
        }
    }
    Ok(())
}

/// `sequel` holds the line's moves as the game would read them. `in_block` says that it already has several lines.
fn kinship(last: &Position, scan: &Scan, sequel: &[Move], in_block: bool) -> Kinship {
    if !scan.is_part() {
        return Kinship::Stranger;
    }
    let all = sequel.len();
    let start = Position::start(last.rules());
    let (as_sequel, as_new) = (reach(*last, sequel), reach(start, &scan.moves));
    let fits = as_sequel == all && scan.fault.is_none();
    if scan.resumes && scan.words > 1 && (fits || as_new < all || all <= 2) {
        return Kinship::Sequel;
    }
    // A line that fits nowhere is blamed on the game that it fits best.
    let fits_best =
        || as_sequel > as_new.max(reach(start, &moves::all_mirrored(&scan.moves))) || in_block && as_new == 0;
    match (fits, as_new == all && all > 0) {
        (true, true) => Kinship::Either,
        (true, false) => Kinship::Sequel,
        (false, false) if fits_best() => Kinship::Sequel,
        (false, _) => Kinship::Stranger,
    }
}

/// How many of `moves` can be played from `start`.
fn reach(start: Position, moves: &[Move]) -> usize {
    let mut record = Record::new(start);
    moves.iter().take_while(|&&wanted| moves::play(&mut record, wanted).is_ok()).count()
}

/// Takes the numbered lines that are left of a bad game, so that none is taken for a game of its own.
fn skip_remains(lines: &mut Lines<'_>) {
    let is_remnant = |scan: Scan| scan.resumes && scan.is_part() && (scan.words > 1 || scan.moves.len() < 2);
    while lines.ready(0).map(Scan::of).is_some_and(is_remnant) {
        lines.take();
    }
}

pub(super) fn write(record: &Record, out: &mut String) {
    let (start, moves) = (record.start(), Position::transcript(record));
    if *start == Position::start(start.rules()) && !moves.is_empty() {
        out.extend([&moves, "\n"]);
    } else {
        super::problem::write(start, &moves, out);
    }
}
