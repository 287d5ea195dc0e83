//! The Generic Game Format, of the GGS server, NBoard and Edax.

use std::fmt::Write;

use super::properties::Properties;
use super::verdict::{RESIGNED, TIME, Verdict, ended_by};
use super::{dates, moves, refusals, setup};
use crate::game::Colour;
use crate::notation::{ReadErrorKind, Refusal, folded};
use crate::reversi::Record;
use crate::reversi::square::Squares;
use crate::reversi::{Move, Position, Rules};
use crate::text::{printable, quoted};

/// Keys with the tags that they stand for.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
    ("TI", "GgfClock"),
    ("KM", "Komi"),
];
/// GGF has no escapes, so what would end a value or a game is spelt as in a URL.
const ESCAPES: [(&str, &str); 5] = [("[", "%5B"), ("]", "%5D"), ("\\", "%5C"), (";", "%3B"), ("%", "%25")];

pub(super) fn read(properties: &Properties, rules: Rules) -> Result<Record, Refusal> {
    let mut record = Record::new(start(properties, rules)?);
    for (key, value) in properties.main_line() {
        let mover = match key.as_str() {
            "B" => Colour::Black,
            "W" => Colour::White,
            _ => continue,
        };
        let square = value.split('/').next().unwrap_or_default().replace(' ', "");
        let played = moves::parse(&square).map_err(|error| moves::at_next_move(&record, error))?;
        moves::play_for(&mut record, mover, played)?;
    }
    for (key, tag) in TAGS {
        if let Some(value) = properties.get(key) {
            record.set_tag(tag, unescaped(value));
        }
    }
    if let Some(text) = properties.get("DT") {
        dates::read_moment(&unescaped(text), &mut record);
    }
    if let Some(text) = properties.get("RE") {
        read_result(text, &mut record);
    }
    Ok(record)
}

fn start(properties: &Properties, rules: Rules) -> Result<Position, Refusal> {
    let is_reversi =
        |game: &str| ["othello", "reversi"].iter().any(|name| game.replace(' ', "").eq_ignore_ascii_case(name));
    if let Some(game) = properties.get("GM").filter(|game| !is_reversi(game)) {
        return Err(ReadErrorKind::Unsupported.because(format!("this is a game of {}, not of Reversi", quoted(game))));
    }
    if properties.get("TY").is_some_and(|kind| kind.contains('a')) {
        return Err(refusals::anti_game());
    }
    let Some(board) = properties.get("BO").map(folded) else { return Ok(Position::start(rules)) };
    match board.split_once(' ') {
        Some(("8", cells)) => Ok(setup::parse(cells, rules)?),
        Some((size, _)) => Err(refusals::wrong_size(size)),
        None => Err(Refusal::from(format!("BO holds {}; it needs the size, the cells and the side", quoted(&board)))),
    }
}

fn read_result(text: &str, record: &mut Record) {
    let (number, suffix) = text.split_once(':').unwrap_or((text, ""));
    let Ok(lead) = number.parse::<f64>() else { return };
    // The server takes the komi off the margin, and rounds.
    let lead = komi(record).filter(|_| suffix.is_empty()).map_or(lead, |komi| (lead + komi).round());
    let ending = [("r", RESIGNED), ("t", TIME)].into_iter().find(|&(sign, _)| sign == suffix);
    let verdict = match Verdict::of_number(lead, record) {
        Some(verdict) if ending.is_some() && lead.abs() == 64.0 => verdict.winner().map(Verdict::Win),
        verdict => verdict,
    };
    if let Some(verdict) = verdict {
        record.set_tag("Result", verdict.to_string());
    }
    if let Some((_, ending)) = ending {
        record.set_tag("Termination", ending);
    }
}

fn komi(record: &Record) -> Option<f64> {
    record.tag("Komi")?.parse().ok().filter(|komi: &f64| komi.abs() <= 64.0)
}

pub(super) fn write(record: &Record, out: &mut String) {
    out.push_str("(;GM[Othello]");
    // NBoard refuses a key that it does not know.
    for (key, tag) in TAGS.into_iter().filter(|&(key, _)| key != "EV") {
        if let Some(value) = record.tag(tag) {
            out.extend([key, "[", &escaped(value), "]"]);
        }
    }
    if let Some(date) = record.tag("Date") {
        let time = record.tag("Time").filter(|time| time.contains(':'));
        let zone = time.and(record.tag("TimeZone"));
        let parts = [("", Some(date)), ("_", time), (".", zone)];
        let text: String = parts.into_iter().filter_map(|(mark, part)| Some([mark, part?])).flatten().collect();
        out.extend(["DT[", &escaped(&text), "]"]);
    }
    let _ = write!(out, "TY[{}]RE[{}]BO[8", if komi(record).is_some() { "8k" } else { "8" }, result(record));
    let letter = |colour| if colour == Colour::Black { '*' } else { 'O' };
    for square in Squares(!0) {
        out.extend((square.column() == 0).then_some(' '));
        out.push(record.start().disc_at(square).map_or('-', letter));
    }
    out.extend([' ', letter(record.start().to_move()), ']']);
    for (mover, played) in moves::with_movers(record) {
        out.push_str(if mover == Colour::Black { "B[" } else { "W[" });
        if played == Move::Pass {
            out.push_str("PA")
        } else {
            moves::spell(played, out)
        }
        out.push(']');
    }
    out.push_str(";)\n");
}

fn result(record: &Record) -> String {
    let Some(verdict) = Verdict::of(record) else { return "?".into() };
    let lead = match verdict {
        Verdict::Margin(margin) => f64::from(margin),
        Verdict::Win(Colour::Black) => 64.0,
        Verdict::Win(Colour::White) => -64.0,
    };
    match verdict {
        _ if ended_by(record, TIME) => format!("{lead:+.3}:t"),
        Verdict::Margin(_) if !ended_by(record, RESIGNED) => format!("{:+.3}", lead - komi(record).unwrap_or(0.0)),
        _ => format!("{lead:+.3}:r"),
    }
}

fn escaped(value: &str) -> String {
    let value = printable(value);
    if !value.contains(['[', ']', '\\', ';', '%']) {
        return value;
    }
    ESCAPES.iter().rev().fold(value, |text, (plain, code)| text.replace(plain, code))
}

fn unescaped(value: &str) -> String {
    ESCAPES.iter().fold(value.to_owned(), |text, (plain, code)| text.replace(code, plain))
}
