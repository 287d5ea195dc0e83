//! Reading games from JSON values: ours, those that `exports` adapts, and plain lists.

use serde_json::{Map, Value};

use super::exports;
use super::write::{FIELDS, VERSION};
use crate::game::Record;
use crate::notation::error::{ReadErrorKind, RecordError};
use crate::notation::game_formats::{Notation, read_beside, read_part};
use crate::notation::lines::Lines;
use crate::notation::losses::Losses;
use crate::notation::reading::{Found, Reading};
use crate::notation::tags::{self, rules_of};
use crate::text::{joined, quoted};

type Object = Map<String, Value>;

/// The fields that are read, or that follow from those that are.
const UNDERSTOOD: [&str; 17] = [
    "format",
    "game",
    "rules",
    "black",
    "white",
    "date",
    "result",
    "start",
    "moves",
    "transcript",
    "position",
    "discs",
    "finished",
    "tags",
    "winner",
    "ending",
    "index",
];

/// The parser's state between the JSON values of one file.
#[derive(Default)]
pub(in crate::notation) struct JsonState {
    in_array: bool,
    /// A journal's first line, which gives the game and the rules for the other lines.
    header: Object,
}

impl JsonState {
    pub(in crate::notation) fn begins(&self, lines: &mut Lines<'_>) -> bool {
        let line = lines.peek().unwrap_or_default();
        match line.split_at_checked(1).map(|(first, rest)| (first, rest.trim_start())) {
            Some(("," | "]", _)) => self.in_array,
            Some(("[", "")) => lines.peek_at(1).is_some_and(|next| next.starts_with('{')),
            Some(("{", "")) => lines.peek_at(1).is_some_and(|next| next.starts_with('"')),
            Some(("[", rest)) => rest.starts_with('{') || strings(line).is_some(),
            Some(("(", _)) => strings(line).is_some(),
            Some(("{", rest)) => rest.starts_with('"'),
            _ => false,
        }
    }

    pub(in crate::notation) fn read<G: Notation>(
        &mut self,
        lines: &mut Lines<'_>,
        rules: Option<G::Rules>,
        id: &mut Option<Value>,
    ) -> Found<G> {
        // Put the strings back as lines. They are then read as separate games if each can be one, or else as one game's
        // moves.
        if let Some(strings) = strings(lines.peek()?) {
            lines.take();
            lines.put_back(strings);
            return None;
        }
        if let mark @ (b'[' | b',' | b']') = lines.peek()?.as_bytes()[0] {
            self.in_array = mark != b']';
            lines.advance(1);
            return None;
        }
        match serde_json::from_str::<Object>(&take_object(lines)) {
            Ok(object) if object.contains_key("format") && !object.contains_key("moves") => {
                self.header = object;
                check_version(&self.header).err().map(Err)
            }
            Ok(object) if object.get("games").is_some_and(Value::is_array) && !object.contains_key("moves") => {
                let spelt = |game: &Value| game.as_str().map_or_else(|| game.to_string(), String::from);
                lines.put_back(object["games"].as_array().into_iter().flatten().map(spelt).collect());
                None
            }
            Ok(mut object) => {
                *id = object.get("id").cloned();
                let mut unread = Losses::default();
                exports::adapt(&mut object, &mut unread);
                let others = object.keys().filter(|key| !UNDERSTOOD.contains(&key.as_str()));
                others.for_each(|key| unread.add_named("fields", key));
                Some(self.reading(&object, rules).map(|mut reading| {
                    reading.source.unread = unread;
                    reading
                }))
            }
            Err(error) => Some(Err(format!("the JSON is not sound: {error}").into())),
        }
    }

    fn reading<G: Notation>(&self, object: &Object, rules: Option<G::Rules>) -> Result<Reading<G>, RecordError> {
        check_version(&self.header).and(check_version(object))?;
        let text = |key: &str| object.get(key).and_then(Value::as_str);
        let setting = |key: &str| text(key).or_else(|| setting(&self.header, key));
        let rules = rules_of::<G>(setting("game"), setting("rules"), rules)?;
        let moves = object.get("moves").or(object.get("transcript"));
        let start = text("start").map(|start| G::parse(start, rules)).transpose()?;
        let position = text("position").map(|position| position_in::<G>(position, rules));
        let mut reading = match (moves, start, position) {
            (Some(Value::Array(moves)), _, Some(Ok(position))) if are_choices(moves, &position, object) => {
                Record::new(position).into()
            }
            (Some(Value::Array(moves)), None, Some(position)) => read_beside(&position?, &joined(spelt(moves)?, " "))?,
            (Some(Value::Array(moves)), start, _) => replay(start.unwrap_or(G::start(rules)), moves)?.into(),
            (Some(Value::String(moves)), None, Some(position)) if !moves.is_empty() => read_beside(&position?, moves)?,
            (Some(Value::String(moves)), start @ Some(_), _) | (Some(Value::String(moves)), start, None) => {
                let is_usual = start.is_none();
                let strict = Record::from_transcript(start.unwrap_or(G::start(rules)), moves).map(Reading::from);
                // Other programs number their moves, or write passes.
                let as_people_write = || read_part(moves, Some(rules)).filter(|_| is_usual);
                strict.or_else(|error| {
                    as_people_write().unwrap_or(Err(ReadErrorKind::IllegalMove.because(error.to_string())))
                })?
            }
            (_, _, Some(position)) => Record::new(position?).into(),
            _ => return Err("the JSON object has no \"moves\" and no \"position\"".into()),
        };
        copy_tags(object, &mut reading.record)?;
        Ok(reading)
    }
}

/// The strings of a line that is an array of strings. An array of such arrays, in JSON or Python syntax, gives one
/// joined string for each inner array.
fn strings(line: &str) -> Option<Vec<String>> {
    let nested = || {
        line.strip_prefix(['[', '('])?.trim_start().strip_prefix(['[', '('])?;
        let json = line.replace('(', "[").replace(')', "]").replace('\'', "\"").replace(",]", "]");
        Some(serde_json::from_str::<Vec<Vec<String>>>(&json).ok()?.iter().map(|moves| moves.join(" ")).collect())
    };
    serde_json::from_str(line).ok().or_else(nested).filter(|strings: &Vec<String>| !strings.is_empty())
}

/// Parses a position, which may also be given by the moves that lead to it, as on the command line.
fn position_in<G: Notation>(text: &str, rules: G::Rules) -> Result<G, RecordError> {
    G::parse(text, rules).or_else(|error| match read_part::<G>(text, Some(rules)) {
        Some(found) => found.map(|reading| reading.record.last().clone()),
        None => Err(error.into()),
    })
}

/// Whether `moves` are the choices in `position`, as an analysis lists them, and not the moves of a game.
fn are_choices<G: Notation>(moves: &[Value], position: &G, object: &Object) -> bool {
    let is_choice = |item: &Value| item["move"].as_str().is_some_and(|spelt| position.parse_move(spelt).is_ok());
    object.contains_key("best") || moves.iter().all(is_choice)
}

fn setting<'a>(header: &'a Object, key: &str) -> Option<&'a str> {
    header.get(key).or_else(|| header.get("settings")?.get(key))?.as_str()
}

fn check_version(object: &Object) -> Result<(), RecordError> {
    object.get("format").and_then(Value::as_u64).map_or(Ok(()), |version| RecordError::check_version(version, VERSION))
}

/// Takes one object. Only a pretty-printed object may span lines, so a truncated line spoils no other.
pub(crate) fn take_object(lines: &mut Lines<'_>) -> String {
    let laid_out = lines.peek() == Some("{");
    let mut text = String::new();
    let mut depth = 0;
    while let Some(line) = lines.peek() {
        let end = closing(line, &mut depth);
        let length = end.unwrap_or(line.len());
        text.push_str(&line[..length]);
        lines.advance(length);
        if end.is_some() || !laid_out {
            break;
        }
    }
    text
}

/// The offset just past the brace that brings `depth` back to 0.
fn closing(line: &str, depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut escaped) = (false, false);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' if !in_string => *depth += 1,
            b'}' if !in_string && *depth <= 1 => return Some(index + 1),
            b'}' if !in_string => *depth -= 1,
            _ => {}
        }
    }
    None
}

/// Moves given as `"f5"`, `{"move":"f5"}` or `{"m":"f5"}`.
fn spelt(moves: &[Value]) -> Result<Vec<&str>, RecordError> {
    let mut spelt = Vec::new();
    for (index, item) in moves.iter().enumerate() {
        let refusal = match item.get("move").or(item.get("m")).unwrap_or(item) {
            Value::String(text) => {
                spelt.push(if text == "-" { "pass" } else { text });
                continue;
            }
            // A closing entry says how the game ended.
            Value::Object(_) if index > 0 && index + 1 == moves.len() => continue,
            Value::Number(number) => ReadErrorKind::Ambiguous
                .because(format!("{number} is a bare number, and programs number moves in several ways; spell it out")),
            other => format!("{} is not a move", quoted(&other.to_string())).into(),
        };
        return Err(refusal.at(format!("move {}", index + 1)));
    }
    Ok(spelt)
}

fn replay<G: Notation>(start: G, moves: &[Value]) -> Result<Record<G>, RecordError> {
    let mut record = Record::new(start);
    for (number, text) in (1..).zip(spelt(moves)?) {
        record.push_text(text).map_err(|error| RecordError::from(error).at(format!("move {number}")))?;
    }
    Ok(record)
}

fn copy_tags<G: Notation>(object: &Object, record: &mut Record<G>) -> Result<(), RecordError> {
    let text = |key: &str| object.get(key).and_then(Value::as_str);
    let fields = FIELDS.into_iter().filter_map(|(field, name)| Some((name, text(field)?.to_owned())));
    let others = object.get("tags").and_then(Value::as_object).into_iter().flatten();
    let others = others.filter(|(name, value)| tags::is_name(name) && (value.is_string() || value.is_number()));
    let others = others.map(|(name, value)| (name.as_str(), value.as_str().map_or(value.to_string(), String::from)));
    let ending = text("ending").filter(|&ending| ending != "finished").map(|ending| ("Termination", ending.to_owned()));
    for (name, value) in fields.chain(others).chain(ending) {
        if record.tag(name).is_none() {
            tags::add(&mut record.tags, name.into(), value)?;
        }
    }
    if let Some((has_won, way)) = object.get("moves").and_then(exports::quest_ending)
        && record.last().outcome().is_none()
    {
        let last = record.last().forced_pass().map_or(record.last().clone(), |pass| record.last().after(pass));
        let mover_began = last.to_move() == G::start(last.rules()).to_move();
        record
            .set_tag("Result", has_won.map_or("1/2-1/2", |has_won| if has_won == mover_began { "1-0" } else { "0-1" }));
        way.into_iter().for_each(|way| record.set_tag("Termination", way));
    }
    if text("ending").is_some() {
        let first_mover = G::start(G::Rules::default()).to_move().to_string();
        let result = match text("winner").filter(|winner| ["black", "white"].contains(winner)) {
            Some(winner) if winner.eq_ignore_ascii_case(&first_mover) => "1-0",
            Some(_) => "0-1",
            None => "1/2-1/2",
        };
        record.set_tag("Result", result);
    }
    Ok(())
}

/// The `"game"` field of a one-line record or journal header.
pub(in crate::notation) fn game_named(line: &str) -> Option<String> {
    setting(&serde_json::from_str(line).ok()?, "game").map(String::from)
}
