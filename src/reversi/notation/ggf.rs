//! The Generic Game Format, of the GGS server, NBoard and Edax.

use std::fmt::Write;

use super::properties::{self, Properties, Property};
use super::verdict::{Ending, GameResult};
use super::{dates, moves, refusals, setup};
use crate::game::Colour;
use crate::game::notes::{Note, Place};
use crate::game::variations::{GameTree, NodeId};
use crate::notation::{Draft, Escapes, Format, ReadErrorKind, Reading, RecordError, folded};
use crate::reversi::Record;
use crate::reversi::square::Squares;
use crate::reversi::{Move, Position, Rules};
use crate::text::{printable_lines, quoted};

/// Keys with the tags that they stand for.
const TAGS: [(&str, &str); 7] = [
    ("PC", "Site"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
    ("TI", "GgfClock"),
    ("KM", "Komi"),
];
/// Any other key of the game is kept as a tag whose name begins so.
const TAG_PREFIX: &str = "Ggf";
/// The commands for what may follow a move's square, between slashes: its score, and the seconds that it took.
const MOVE_PARTS: [&str; 2] = ["eval", "emt"];
/// GGF has no escapes, so what would end a value, a game or a line is spelt as in a URL.
const ESCAPES: Escapes = Escapes(&['[', ']', '\\', ';', '\n']);

pub(super) fn read(mut properties: Properties, rules: Rules) -> Result<Reading<Position>, RecordError> {
    let mut record = Record::new(start(&mut properties, rules)?);
    for (key, tag) in TAGS {
        properties.take(key).into_iter().for_each(|value| record.set_tag(tag, ESCAPES.undo(&value)));
    }
    if let Some(text) = properties.take("DT") {
        dates::read_moment(&ESCAPES.undo(&text), &mut record);
    }
    let places = play(&mut record, &properties)?;
    if let Some(text) = properties.get("RE") {
        read_result(text, &mut record);
    }
    let (own_result, _) = result(&record);
    properties.take_if_only("RE", |text| is_same_result(text, &own_result));
    properties.take_if_only("TY", |kind| kind == own_kind(&record));
    // NBoard refuses EV, so it is written only for a game that had it.
    properties.get("EV").into_iter().for_each(|event| record.set_tag("Event", ESCAPES.undo(event)));
    let is_of_game = |index: usize, property: &Property| {
        &property.key != "C" && (index < places.first_move || ["RE", "TY", "EV"].contains(&property.key.as_str()))
    };
    properties.take_as_tags(TAG_PREFIX, is_of_game, |value| ESCAPES.undo(value), &mut record)?;

    let mut reading = Reading::from(record);
    (reading.source.format, reading.source.settings) = (Some(Format::Ggf), properties.spellings());
    if properties.all.len() > properties.main_line().len() + 1 {
        reading.source.unread.add("variations");
    }
    let left =
        properties.all.iter().zip(places.plies).filter(|(property, _)| !property.is_taken && !is_bare_move(property));
    let mut notes =
        left.flat_map(|(property, ply)| notes_of(property).into_iter().map(move |note| (ply, note))).peekable();
    if notes.peek().is_some() {
        let mut tree = GameTree::new(&reading.record);
        let line: Vec<_> = tree.line_from(NodeId::ROOT).collect();
        notes.for_each(|(ply, note)| tree.add_note(line[ply], Place::AfterMove, note));
        reading.tree = Some(Box::new(tree));
    }
    Ok(reading)
}

/// Where the properties of a game stand among its moves.
struct Places {
    first_move: usize,
    /// For each property, how many moves have been made with it.
    plies: Vec<usize>,
}

fn play(record: &mut Record, properties: &Properties) -> Result<Places, RecordError> {
    let mut places = Places { first_move: usize::MAX, plies: Vec::with_capacity(properties.all.len()) };
    for (index, Property { key, value, .. }) in properties.main_line().iter().enumerate() {
        if let Some(mover) = super::sgf::colour(key) {
            let square = &value[..value.bytes().position(|byte| byte == b'/').unwrap_or(value.len())];
            let played = moves::parse(square)
                .or_else(|_| moves::parse(&square.replace(' ', "")))
                .map_err(|error| moves::at_next_move(record, error))?;
            moves::play_for(record, mover, played)?;
            places.first_move = places.first_move.min(index);
        }
        places.plies.push(record.moves().len());
    }
    Ok(places)
}

fn is_bare_move(property: &Property) -> bool {
    property.value.len() == 2 && super::sgf::colour(&property.key).is_some()
}

fn notes_of(property: &Property) -> Vec<Note> {
    match property.key.as_str() {
        _ if property.is_punctuation() => Vec::new(),
        "B" | "W" => {
            let parts = MOVE_PARTS.into_iter().zip(property.value.splitn(3, '/').skip(1).map(str::trim));
            parts.filter(|(_, part)| !part.is_empty()).map(|(name, part)| Note::command(name, part)).collect()
        }
        "C" => vec![Note::Comment(ESCAPES.undo(property.value.trim()))],
        _ => vec![property.to_command("ggf", &ESCAPES.undo(&property.value))],
    }
}

fn start(properties: &mut Properties, rules: Rules) -> Result<Position, RecordError> {
    let is_reversi =
        |game: &str| ["othello", "reversi"].iter().any(|name| game.replace(' ', "").eq_ignore_ascii_case(name));
    if let Some(game) = properties.take("GM").filter(|game| !is_reversi(game)) {
        return Err(ReadErrorKind::Unsupported.because(format!("this is a game of {}, not of Reversi", quoted(&game))));
    }
    if properties.get("TY").is_some_and(is_anti) {
        return Err(refusals::anti_game());
    }
    let Some(board) = properties.take("BO") else { return Ok(Position::start(rules)) };
    match folded(&board).split_once(' ') {
        Some(("8", cells)) => Ok(setup::parse(cells, rules)?),
        Some((size, _)) => Err(refusals::wrong_size(size)),
        None => {
            Err(RecordError::from(format!("BO holds {}; it needs the size, the cells and the side", quoted(&board))))
        }
    }
}

fn is_anti(kind: &str) -> bool {
    kind.contains('a')
}

fn own_kind(record: &Record) -> &'static str {
    if komi(record).is_some() { "8k" } else { "8" }
}

/// Black's lead and the letter that says how the game ended, as in `-12.000:t`.
fn split_result(text: &str) -> Option<(f64, &str)> {
    let (number, suffix) = text.split_once(':').unwrap_or((text, ""));
    Some((number.parse().ok()?, suffix))
}

fn is_same_result(one: &str, other: &str) -> bool {
    // The server rounds to hundredths.
    let are_alike = |(one, other): ((f64, &str), (f64, &str))| (one.0 - other.0).abs() < 0.01 && one.1 == other.1;
    one == other || split_result(one).zip(split_result(other)).is_some_and(are_alike)
}

fn read_result(text: &str, record: &mut Record) {
    let Some((lead, suffix)) = split_result(text) else { return };
    // The server takes the komi off the margin, and rounds.
    let lead = komi(record).filter(|_| suffix.is_empty()).map_or(lead, |komi| (lead + komi).round());
    let ending = [("r", Ending::Resigned), ("t", Ending::Time)].into_iter().find(|&(sign, _)| sign == suffix);
    let verdict = match GameResult::of_number(lead, record) {
        Some(verdict) if ending.is_some() && lead.abs() == 64.0 => verdict.winner().map(GameResult::Win),
        verdict => verdict,
    };
    if let Some(verdict) = verdict {
        record.set_tag("Result", verdict.to_string());
    }
    ending.into_iter().for_each(|(_, ending)| ending.set_in(record));
}

fn komi(record: &Record) -> Option<f64> {
    record.tag("Komi")?.parse().ok().filter(|komi: &f64| komi.abs() <= 64.0)
}

pub(super) fn write(draft: &mut Draft<'_, Position>, out: &mut String) {
    write_header(draft, out);
    let mut nodes = draft.main_line();
    nodes.next().into_iter().for_each(|root| write_notes(draft, root, out));
    for (mover, played) in moves::with_movers(draft.record) {
        out.push_str(if mover == Colour::Black { "B[" } else { "W[" });
        if played == Move::Pass {
            out.push_str("PA")
        } else {
            moves::spell(played, out)
        }
        let node = nodes.next();
        node.into_iter().for_each(|node| write_move_parts(draft, node, out));
        out.push(']');
        node.into_iter().for_each(|node| write_notes(draft, node, out));
    }
    out.push_str(";)\n");
}

fn write_header(draft: &mut Draft<'_, Position>, out: &mut String) {
    let record = draft.record;
    out.push_str("(;GM[Othello]");
    for (key, tag) in TAGS {
        draft.take_tag(tag).into_iter().for_each(|value| write_text(key, value, out));
    }
    if let Some(date) = draft.take_tag("Date") {
        let time = record.tag("Time").filter(|time| time.contains(':')).and_then(|_| draft.take_tag("Time"));
        let zone = time.and_then(|_| draft.take_tag("TimeZone"));
        let parts = [("", Some(date)), ("_", time), (".", zone)];
        let text: String = parts.into_iter().filter_map(|(mark, part)| Some([mark, part?])).flatten().collect();
        write_text("DT", &properties::spelling(draft, "DT", "Date").map_or(text, |own| ESCAPES.undo(own)), out);
    }
    let mut keys = Vec::new();
    properties::write_tags(draft, TAG_PREFIX, |key, value| {
        let fits = key != "TY" || !is_anti(value);
        if fits {
            write_text(key, value, out);
            keys.push(key);
        }
        fits
    });
    if keys.contains(&"EV") {
        draft.take_tag("Event");
    }
    if !keys.contains(&"TY") {
        out.extend(["TY[", own_kind(record), "]"]);
    }
    let (text, ending) = result(record);
    if !keys.contains(&"RE") {
        write_text("RE", properties::spelling(draft, "RE", "Result").unwrap_or(&text), out);
    }
    GameResult::take_tags(draft, ending);
    out.push_str("BO[8");
    let letter = |colour| if colour == Colour::Black { '*' } else { 'O' };
    for square in Squares(!0) {
        if square.column() == 0 {
            out.push(' ');
        }
        out.push(record.start().disc_at(square).map_or('-', letter));
    }
    let _ = write!(out, " {}]", letter(record.start().to_move()));
}

fn write_move_parts(draft: &mut Draft<'_, Position>, node: NodeId, out: &mut String) {
    let mut parts = [""; 2];
    // Another program's score or time may be in another form, as `#3` and `0:01:05` are.
    let is_own = draft.own_source.is_some();
    draft.take_notes(node, |_, note| {
        let Note::Command { name, value } = note else { return false };
        let part = MOVE_PARTS.iter().position(|part| part == name).map(|index| &mut parts[index]);
        let fits = value.parse::<f64>().is_ok() || is_own && !value.contains(ESCAPES.0);
        part.filter(|part| part.is_empty() && fits).map(|part| *part = value).is_some()
    });
    let count = parts.iter().rposition(|part| !part.is_empty()).map_or(0, |last| last + 1);
    parts[..count].iter().for_each(|part| out.extend(["/", &printable_lines(part)]));
}

/// NBoard refuses a key that it does not know, so comments are written only for a game that came as GGF.
fn write_notes(draft: &mut Draft<'_, Position>, node: NodeId, out: &mut String) {
    let is_own = draft.own_source.is_some();
    draft.take_notes(node, |_, note| {
        let property = match note {
            Note::Comment(text) if is_own => Some(("C", text.as_str())),
            Note::Command { name, value } if name == "ggf" => {
                Property::of_command(value).filter(|(key, _)| *key != "TY")
            }
            _ => None,
        };
        property.map(|(key, value)| write_text(key, value, out)).is_some()
    });
}

/// The value of `RE`, and the ending that it tells of.
fn result(record: &Record) -> (String, Option<Ending>) {
    let Some(verdict) = GameResult::of(record) else { return ("?".into(), None) };
    let lead = match verdict {
        GameResult::Margin(margin) => f64::from(margin),
        GameResult::Win(Colour::Black) => 64.0,
        GameResult::Win(Colour::White) => -64.0,
    };
    match (verdict, Ending::of(record)) {
        (_, ending @ Some(Ending::Time)) => (format!("{lead:+.3}:t"), ending),
        (_, ending @ Some(Ending::Resigned)) => (format!("{lead:+.3}:r"), ending),
        (GameResult::Margin(_), _) => (format!("{:+.3}", lead - komi(record).unwrap_or(0.0)), None),
        (GameResult::Win(_), _) => (format!("{lead:+.3}:r"), None),
    }
}

/// A `;` is hidden only where it would end the game.
fn write_text(key: &str, value: &str, out: &mut String) {
    let value = printable_lines(value);
    let escaped = ESCAPES.apply(&value);
    let hides_needlessly = value.contains(';') && !value.contains(";)") && !value.contains("(;");
    out.extend([key, "[", &if hides_needlessly { escaped.replace("%3B", ";").into() } else { escaped }, "]"]);
}
