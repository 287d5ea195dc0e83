//! Lists of moves: one game to a line, or spread over several.

use super::board;
use super::moves::{self, play_all, play_from_start};
use super::scan::{MOST_MOVES, SURELY_A_GAME, Scan, is_comment, squares};
use crate::notation::{Found, Lines, ReadErrorKind, Reading, RecordError, fields};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};
use crate::text::quoted;

/// Reads the game that begins in `line`, if one does.
pub(super) fn read(line: &str, following: &mut Lines<'_>, rules: Rules) -> Found<Position> {
    let scan = Some(Scan::of(&mend_wrapping(line, following))).filter(Scan::is_game)?;
    if scan.is_later_pair() {
        skip_remains(following);
        return Some(Err("these moves are from the middle of a game; is the line above them spoilt?".into()));
    }
    let mirrored = moves::begins_mirrored(&scan.moves, rules);
    let found = play_from_start(&scan.moves, rules).and_then(|mut reading| {
        scan.check(&reading.record)?;
        reading.notes.extend(unplayed(line, reading.record.last()).filter(|_| !mirrored));
        if scan.strays > 0 || line.contains(" %") {
            reading.source.unread.add("comments");
        }
        if scan.text_after { Ok(reading) } else { read_on(reading, following, mirrored) }
    });
    if found.is_err() && !scan.text_after {
        skip_remains(following);
    }
    Some(found)
}

/// Reads the moves, if any, that follow a board.
pub(super) fn read_after(
    start: Position,
    text: &str,
    following: &mut Lines<'_>,
) -> Result<Reading<Position>, RecordError> {
    let mut scan = Scan::of(text);
    if scan.text_before && squares(&scan.moves) < SURELY_A_GAME {
        scan = Scan::default();
    }
    if let ([only], true) = (&scan.moves[..], text.starts_with(',')) {
        let cause = format!("{only} may be the answer to the position, or a move from it; give the columns headings");
        return Err(ReadErrorKind::Ambiguous.because(cause));
    }
    let record = play_all(Record::new(start), &scan.moves)?;
    scan.check(&record)?;
    let note = unplayed(text, record.last()).filter(|_| !scan.moves.is_empty());
    read_on(Reading::from(record).noting(note), following, false)
}

/// Warns of a square among the other words of `line` that could be the game's next move.
fn unplayed(line: &str, last: &Position) -> Option<String> {
    let words = line.split(" %").next()?.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() == 2);
    let square =
        words.filter_map(|word| word.parse().ok()).find(|&square| reach(*last, &[Move::Place(square)]) == 1)?;
    Some(format!("{square} was taken for a remark, and was not played"))
}

/// `line` with the lines after it, if a mail program has cut it in the middle of a square.
fn mend_wrapping(line: &str, lines: &mut Lines<'_>) -> String {
    let mut whole = line.to_owned();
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

/// How a line relates to the unfinished game above it.
#[derive(PartialEq)]
enum LineKind {
    Continuation,
    /// It is legal both as more moves and as a new game.
    Either,
    /// Its moves would go on with the game, but they stand among other words.
    Prose,
    Other,
}

/// Appends the lines that continue `record`. Lines are separate games whenever each of them can be one.
fn read_on(
    mut reading: Reading<Position>,
    lines: &mut Lines<'_>,
    mirrored: bool,
) -> Result<Reading<Position>, RecordError> {
    let mut longer = reading.record.clone();
    let (mut pending, mut spread) = (0, false);
    while longer.last().outcome().is_none()
        && pending < MOST_MOVES
        && !fields::is_at::<Position>(lines, pending)
        && let Some(line) = lines.ready(pending).filter(|line| !is_comment(line) && board::find(line).is_none())
    {
        let (scan, shown) = (Scan::of(line), quoted(line));
        let continuation = if mirrored { moves::all_mirrored(&scan.moves) } else { scan.moves.clone() };
        // No game begins with a move of White's.
        let is_reply = board::strip_word(line, "White").is_some();
        match line_kind(longer.last(), &scan, &continuation, spread && !lines.follows_gap()) {
            LineKind::Other => break,
            LineKind::Prose if scan.strays > 1 => {
                reading.notes.push(format!("{shown} was taken for a remark, and its moves were not played"));
                break;
            }
            LineKind::Prose => {
                (0..=pending).for_each(|_| drop(lines.take()));
                return Err(moves::at_next_move(&longer, format!("a word stands among the moves in {shown}")));
            }
            line_kind => spread |= line_kind == LineKind::Continuation || is_reply,
        }
        pending += 1;
        while spread && pending > 0 {
            lines.take();
            pending -= 1;
        }
        longer = play_all(longer, &continuation)?;
        scan.check(&longer)?;
        if spread {
            reading.record.clone_from(&longer);
        }
    }
    Ok(reading)
}

/// `continuation` holds the line's moves as the game would read them. `in_block` says that the game already
/// spans several lines.
fn line_kind(last: &Position, scan: &Scan, continuation: &[Move], in_block: bool) -> LineKind {
    let all = continuation.len();
    let start = Position::start(last.rules());
    let (as_sequel, as_new) = (reach(*last, continuation), reach(start, &scan.moves));
    let fits = as_sequel == all && scan.fault.is_none();
    if !scan.is_part() {
        let is_talk = as_sequel == all && squares(continuation) > 0 && !(as_new == all && scan.is_game());
        return if is_talk { LineKind::Prose } else { LineKind::Other };
    }
    if scan.resumes && scan.words > 1 && (fits || as_new < all || all <= 2) {
        return LineKind::Continuation;
    }
    // A line that fits nowhere is blamed on the game that it fits best.
    let fits_best =
        || as_sequel > as_new.max(reach(start, &moves::all_mirrored(&scan.moves))) || in_block && as_new == 0;
    match (fits, as_new == all && all > 0) {
        (true, true) => LineKind::Either,
        (true, false) => LineKind::Continuation,
        (false, false) if fits_best() => LineKind::Continuation,
        (false, _) => LineKind::Other,
    }
}

/// How many of `moves` can be played from `start`.
fn reach(start: Position, moves: &[Move]) -> usize {
    let mut record = Record::new(start);
    moves.iter().take_while(|&&wanted| moves::play(&mut record, wanted).is_ok()).count()
}

/// Skips the remaining numbered lines of a bad game, so that none is read as a game of its own.
fn skip_remains(lines: &mut Lines<'_>) {
    let is_remnant = |scan: Scan| scan.resumes && scan.is_part() && (scan.words > 1 || scan.moves.len() < 2);
    while lines.ready(0).map(Scan::of).is_some_and(is_remnant) {
        lines.take();
    }
}
