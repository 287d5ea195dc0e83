//! The Smart Game Format, `GM[2]`, as Quarry, Edax and Cassio write it.

use super::properties::{self, Properties, Property};
use super::verdict::{Ending, GameResult};
use super::{dates, fen, moves, refusals, sgf_tree};
use crate::game::Colour;
use crate::notation::{Draft, ReadErrorKind, RecordError, folded};
use crate::reversi::Record;
use crate::reversi::square::{Bits, Squares};
use crate::reversi::{Move, Position, Rules, Square};
use crate::text::{printable_lines, quoted};

/// Keys with the tags that they stand for.
const TAGS: [(&str, &str); 10] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("KM", "Komi"),
    ("AN", "Annotator"),
    ("SO", "Source"),
];
/// Any other key of the root is kept as a tag whose name begins so.
const TAG_PREFIX: &str = "Sgf";
const ENDINGS: [(&str, Ending); 3] =
    [("Resign", Ending::Resigned), ("Time", Ending::Time), ("Forfeit", Ending::Forfeit)];

/// The main line, with the root's properties as its tags.
pub(super) fn read(properties: &mut Properties, rules: Rules) -> Result<Record, RecordError> {
    if let Some(game) = properties.take("GM").filter(|game| game != "2") {
        return Err(
            ReadErrorKind::Unsupported.because(format!("this is SGF's game {}; Reversi is GM[2]", quoted(&game)))
        );
    }
    if let Some(size) = properties.take("SZ").filter(|size| !["8", "8:8"].contains(&size.as_str())) {
        return Err(refusals::wrong_size(&size));
    }
    // The version and the encoding are those of the file that is written.
    let _ = ["FF", "CA"].map(|key| properties.take(key));
    let mut record = play(properties, rules)?;
    for (key, tag) in TAGS {
        properties.take(key).into_iter().for_each(|value| record.set_tag(tag, value));
    }
    if let Some(date) = properties.take("DT") {
        record.set_tag("Date", dates::dotted(&date));
    }
    if let Some(text) = properties.get("RE") {
        read_result(text, &mut record);
    }
    let own = result(&record).map(|(text, _)| text);
    properties.take_if_only("RE", |text| own.as_deref().is_some_and(|own| is_same_result(text, own)));
    let root_end = properties.all.iter().skip(2).take_while(|property| !property.is_punctuation()).count() + 2;
    let is_of_game =
        |index, property: &Property| index < root_end && !sgf_tree::is_annotation(property) || &property.key == "RE";
    properties.take_as_tags(TAG_PREFIX, is_of_game, str::to_owned, &mut record)?;
    Ok(record)
}

fn play(properties: &mut Properties, rules: Rules) -> Result<Record, RecordError> {
    let line = properties.main_line();
    let first_move = line.iter().position(|property| colour(&property.key).is_some()).unwrap_or(line.len());
    let (set_up, play) = line.split_at(first_move);
    let stated = set_up.iter().find(|property| &property.key == "PL").and_then(|side| colour(side.value.trim()));
    let mut record = Record::new(start(set_up, stated.or_else(|| colour(&play.first()?.key)), rules)?);
    for Property { key, value, .. } in play {
        match colour(key) {
            Some(mover) => {
                let played = parse_move(value).map_err(|error| moves::at_next_move(&record, error))?;
                moves::play_for(&mut record, mover, played)?;
            }
            None if is_set_up(key) => {
                return Err(moves::at_next_move(&record, format!("{key} changes the board in mid-game")));
            }
            None => {}
        }
    }
    for property in &mut properties.all[..first_move] {
        property.is_taken |= is_set_up(&property.key) || &property.key == "PL";
    }
    Ok(record)
}

pub(super) fn colour(letter: &str) -> Option<Colour> {
    match letter.as_bytes() {
        [b'B'] => Some(Colour::Black),
        [b'W'] => Some(Colour::White),
        _ => None,
    }
}

pub(super) fn is_set_up(key: &str) -> bool {
    matches!(key, "AB" | "AW" | "AE")
}

/// A set-up lists the whole board, as does PlayStrategy's `IP`. Without one, the usual four discs are meant.
fn start(set_up: &[Property], side: Option<Colour>, rules: Rules) -> Result<Position, RecordError> {
    let (mut black, mut white) = (0, 0);
    let mut listed = false;
    for Property { key, value, .. } in set_up.iter().filter(|property| is_set_up(&property.key)) {
        let squares = rectangle(value)?;
        black = if key == "AB" { black | squares } else { black & !squares };
        white = if key == "AW" { white | squares } else { white & !squares };
        listed = true;
    }
    let given = set_up.iter().find(|property| &property.key == "IP" && !listed);
    if let Some(given) = given {
        return Ok(fen::of_play_strategy(&given.value, side, rules)?);
    } else if !listed {
        let usual = Position::start(Rules::Modern);
        (black, white) = (usual.discs(Colour::Black), usual.discs(Colour::White));
    }
    Ok(Position::from_discs(black, white, side.unwrap_or(Colour::Black), rules))
}

/// One point, or all from one corner to another: `aa:cc`.
fn rectangle(value: &str) -> Result<Bits, RecordError> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (point(first)?, point(last)?);
    let inside = |square: &Square| {
        (first.column()..=last.column()).contains(&square.column())
            && (first.row()..=last.row()).contains(&square.row())
    };
    Ok(Squares(!0).filter(inside).fold(0, |set, square| set | square.bit()))
}

/// `fe` or `f5`.
fn point(value: &str) -> Result<Square, RecordError> {
    let square = |column: u8, row: u8| Ok(Square::from_index(usize::from(8 * row + column - b'a')));
    match *value.as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => square(column, row - b'a'),
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] => square(column, row - b'1'),
        _ => match folded(value).split_whitespace().collect::<String>() {
            plain if plain == value => Ok(value.parse()?),
            plain => point(&plain),
        },
    }
}

pub(super) fn is_pass(value: &str) -> bool {
    !matches!(value.as_bytes(), [b'a'..=b'h', _]) && (matches!(value.trim(), "" | "tt") || moves::is_pass(value.trim()))
}

pub(super) fn parse_move(value: &str) -> Result<Move, RecordError> {
    if is_pass(value) { Ok(Move::Pass) } else { point(value).map(Move::Place) }
}

/// `B+12`, `W+Resign`, `B+Time`, `W+`, `0` or `Draw`; or a result as PGN writes it.
fn read_result(text: &str, record: &mut Record) {
    let drawn = (text == "0" || text.eq_ignore_ascii_case("draw")).then_some(GameResult::Margin(0));
    if let Some(verdict) = drawn.or_else(|| GameResult::parse(text)) {
        return record.set_tag("Result", verdict.to_string());
    }
    let Some((winner, how)) = text.split_once('+').and_then(|(winner, how)| Some((colour(winner)?, how))) else {
        return;
    };
    let lead = how.parse::<f64>().ok().map(|lead| if winner == Colour::Black { lead } else { -lead });
    let verdict = lead.and_then(|lead| GameResult::of_number(lead, record)).unwrap_or(GameResult::Win(winner));
    record.set_tag("Result", verdict.to_string());
    let ending = ENDINGS.into_iter().find(|(word, _)| how.get(..1) == word.get(..1));
    ending.into_iter().for_each(|(_, ending)| ending.set_in(record));
}

/// The value of `RE`, and the ending that it tells of.
fn result(record: &Record) -> Option<(String, Option<Ending>)> {
    let verdict = GameResult::of(record)?;
    let ending = ENDINGS.into_iter().find(|&(_, ending)| Ending::of(record) == Some(ending));
    Some(match (verdict.winner().map(letter), verdict, ending) {
        (None, ..) => ("0".into(), None),
        (Some(winner), GameResult::Margin(margin), _) => (format!("{winner}+{}", margin.abs()), None),
        (Some(winner), _, Some((word, ending))) => (format!("{winner}+{word}"), Some(ending)),
        (Some(winner), ..) => (format!("{winner}+"), None),
    })
}

/// Whether `text` adds nothing to our `own` spelling of the result. `W+22.0`, `B+R`, `Draw` and `1-0` add nothing.
fn is_same_result(text: &str, own: &str) -> bool {
    let is_plain = text.eq_ignore_ascii_case("draw") || GameResult::parse(text).is_some();
    is_plain
        || text.strip_suffix(".0").unwrap_or(text) == own
        || text.ends_with(['R', 'T', 'F']) && own.starts_with(text)
}

/// Appends all that comes before the first move.
pub(super) fn write_root(draft: &mut Draft<'_, Position>, out: &mut String) {
    out.push_str("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    for (key, tag) in TAGS {
        draft.take_tag(tag).into_iter().for_each(|value| write_text(key, value, out));
    }
    let date = draft.take_tag("Date").map(|date| date.trim_end_matches(['?', '.']));
    if let Some(date) = date.filter(|date| !date.is_empty()) {
        let is_numeric = date.chars().all(|c| c.is_ascii_digit() || c == '.');
        let dashed = if is_numeric { date.replace('.', "-") } else { date.into() };
        write_text("DT", properties::spelling(draft, "DT", "Date").unwrap_or(&dashed), out);
    }
    let mut keys = Vec::new();
    properties::write_tags(draft, TAG_PREFIX, |key, value| {
        if key != "PL" {
            write_text(if keys.last() == Some(&key) { "" } else { key }, value, out);
            keys.push(key);
        }
        key != "PL"
    });
    if let Some((text, ending)) = result(draft.record) {
        if !keys.contains(&"RE") {
            write_text("RE", properties::spelling(draft, "RE", "Result").unwrap_or(&text), out);
        }
        GameResult::take_tags(draft, ending);
    }
    write_set_up(draft.record.start(), out);
}

pub(super) fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}

pub(super) fn write_text(key: &str, value: &str, out: &mut String) {
    out.extend([key, "["]);
    let value = printable_lines(value);
    if value.contains([']', '\\', '(']) {
        // At the start of a line, `(;` would be taken for the next record.
        out.push_str(&value.replace('\\', "\\\\").replace(']', "\\]").replace("(;", "\\(;"));
    } else {
        out.push_str(&value);
    }
    out.push(']');
}

fn write_set_up(start: &Position, out: &mut String) {
    for colour in [Colour::Black, Colour::White].into_iter().filter(|&colour| start.count(colour) > 0) {
        out.extend(['A', letter(colour)]);
        for square in Squares(start.discs(colour)) {
            out.push('[');
            moves::spell(Move::Place(square), out);
            out.push(']');
        }
    }
    if start.empties() == 64 {
        out.push_str("AE[aa:hh]");
    }
    out.extend(['P', 'L', '[', letter(start.to_move()), ']']);
}
