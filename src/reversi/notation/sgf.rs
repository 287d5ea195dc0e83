//! The Smart Game Format, `GM[2]`, as Quarry, Edax and Cassio write it.

use std::fmt::Write;

use super::properties::{Key, Properties};
use super::verdict::{RESIGNED, TIME, Verdict, ended_by};
use super::{dates, moves, refusals};
use crate::game::Colour;
use crate::notation::{ReadErrorKind, Refusal, folded};
use crate::reversi::Record;
use crate::reversi::square::{Bits, Squares};
use crate::reversi::{Move, Position, Rules, Square};
use crate::text::{printable, quoted};

/// Keys with the tags that they stand for.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("KM", "Komi"),
];

pub(super) fn read(properties: &Properties, rules: Rules) -> Result<Record, Refusal> {
    if let Some(game) = properties.get("GM").filter(|&game| game != "2") {
        return Err(
            ReadErrorKind::Unsupported.because(format!("this is SGF's game {}; Reversi is GM[2]", quoted(game)))
        );
    }
    if let Some(size) = properties.get("SZ").filter(|size| !["8", "8:8"].contains(size)) {
        return Err(refusals::wrong_size(size));
    }
    let line = properties.main_line();
    let (set_up, play) = line.split_at(line.iter().position(|(key, _)| colour(key).is_some()).unwrap_or(line.len()));
    let side = play.first().map(|(key, _)| key.as_str()).or(properties.get("PL")).and_then(colour);
    let mut record = Record::new(start(set_up, properties.get("PL").and_then(colour).or(side), rules)?);
    for (key, value) in play {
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
    for (key, tag) in TAGS {
        if let Some(value) = properties.get(key) {
            record.set_tag(tag, value);
        }
    }
    if let Some(date) = properties.get("DT") {
        record.set_tag("Date", dates::dotted(date));
    }
    if let Some(text) = properties.get("RE") {
        read_result(text, &mut record);
    }
    Ok(record)
}

pub(super) fn colour(letter: &str) -> Option<Colour> {
    match letter {
        "B" => Some(Colour::Black),
        "W" => Some(Colour::White),
        _ => None,
    }
}

pub(super) fn is_set_up(key: &str) -> bool {
    matches!(key, "AB" | "AW" | "AE")
}

/// A set-up lists the whole board. Without one, the usual four discs are meant.
fn start(set_up: &[(Key, String)], side: Option<Colour>, rules: Rules) -> Result<Position, Refusal> {
    let (mut black, mut white) = (0, 0);
    let mut listed = false;
    for (key, value) in set_up.iter().filter(|(key, _)| is_set_up(key)) {
        let squares = rectangle(value)?;
        black = if key == "AB" { black | squares } else { black & !squares };
        white = if key == "AW" { white | squares } else { white & !squares };
        listed = true;
    }
    if !listed {
        let usual = Position::start(Rules::Modern);
        (black, white) = (usual.discs(Colour::Black), usual.discs(Colour::White));
    }
    Ok(Position::from_discs(black, white, side.unwrap_or(Colour::Black), rules))
}

/// One point, or all from one corner to another: `aa:cc`.
fn rectangle(value: &str) -> Result<Bits, Refusal> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (point(first)?, point(last)?);
    let inside = |square: &Square| {
        (first.column()..=last.column()).contains(&square.column())
            && (first.row()..=last.row()).contains(&square.row())
    };
    Ok(Squares(!0).filter(inside).fold(0, |set, square| set | square.bit()))
}

/// `fe` or `f5`.
fn point(value: &str) -> Result<Square, Refusal> {
    let value = folded(value).replace(' ', "");
    match *value.as_bytes() {
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
            Ok(Square::from_index(usize::from(8 * (row - b'a') + column - b'a')))
        }
        _ => Ok(value.parse()?),
    }
}

pub(super) fn parse_move(value: &str) -> Result<Move, Refusal> {
    let value = value.trim();
    if matches!(value, "" | "tt") || moves::is_pass(value) { Ok(Move::Pass) } else { point(value).map(Move::Place) }
}

/// `B+12`, `W+Resign`, `B+Time`, `W+`, `0` or `Draw`.
fn read_result(text: &str, record: &mut Record) {
    if text == "0" || text.eq_ignore_ascii_case("draw") {
        return record.set_tag("Result", Verdict::Margin(0).to_string());
    }
    let Some((winner, how)) = text.split_once('+').and_then(|(winner, how)| Some((colour(winner)?, how))) else {
        return;
    };
    let lead = how.parse::<f64>().ok().map(|lead| if winner == Colour::Black { lead } else { -lead });
    let verdict = lead.and_then(|lead| Verdict::of_number(lead, record)).unwrap_or(Verdict::Win(winner));
    record.set_tag("Result", verdict.to_string());
    match how.chars().next() {
        Some('R') => record.set_tag("Termination", RESIGNED),
        Some('T') => record.set_tag("Termination", TIME),
        _ => {}
    }
}

/// Appends all that comes before the first move.
pub(super) fn write_root(record: &Record, out: &mut String) {
    out.push_str("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    for (key, tag) in TAGS {
        if let Some(value) = record.tag(tag) {
            write_text(key, value, out);
        }
    }
    let date = record.tag("Date").map(|date| date.trim_end_matches(['?', '.']));
    if let Some(date) = date.filter(|date| !date.is_empty()) {
        let is_numeric = date.chars().all(|c| c.is_ascii_digit() || c == '.');
        write_text("DT", &if is_numeric { date.replace('.', "-") } else { date.into() }, out);
    }
    if let Some(verdict) = Verdict::of(record) {
        write_result(verdict, record, out);
    }
    write_set_up(record.start(), out);
}

pub(super) fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}

pub(super) fn write_text(key: &str, value: &str, out: &mut String) {
    out.extend([key, "["]);
    for c in printable(value).chars() {
        out.extend(matches!(c, ']' | '\\').then_some('\\'));
        out.push(c);
    }
    out.push(']');
}

fn write_result(verdict: Verdict, record: &Record, out: &mut String) {
    let _ = match (verdict.winner().map(letter), verdict) {
        (None, _) => write!(out, "RE[0]"),
        (Some(winner), Verdict::Margin(margin)) => write!(out, "RE[{winner}+{}]", margin.abs()),
        (Some(winner), _) if ended_by(record, RESIGNED) => write!(out, "RE[{winner}+Resign]"),
        (Some(winner), _) if ended_by(record, TIME) => write!(out, "RE[{winner}+Time]"),
        (Some(winner), _) => write!(out, "RE[{winner}+]"),
    };
}

fn write_set_up(start: &Position, out: &mut String) {
    for colour in [Colour::Black, Colour::White].into_iter().filter(|&colour| start.count(colour) > 0) {
        out.extend(['A', letter(colour)]);
        for square in Squares(start.discs(colour)) {
            let _ = write!(out, "[{square}]");
        }
    }
    if start.empties() == 64 {
        out.push_str("AE[aa:hh]");
    }
    out.extend(['P', 'L', '[', letter(start.to_move()), ']']);
}
