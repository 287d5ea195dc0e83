//! Games as JSON: what `convert` writes, tournament journals, and the output of `analyze` and `review`.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Entry, Found, Lines, Notation, rules_of, tags};
use crate::game::Record;
use crate::game::{Colour, ParseError};
use crate::text::{printable, quoted};

/// The version of our records and journals that this program knows.
const VERSION: u64 = 1;
/// The tags that have a field of their own.
const FIELDS: [(&str, &str); 4] = [("black", "Black"), ("white", "White"), ("date", "Date"), ("result", "Result")];

/// What one value of a file leaves for the next.
#[derive(Default)]
pub(super) struct Memory {
    in_array: bool,
    /// A journal's first line, which gives the game and the rules of the others.
    header: Map<String, Value>,
}

impl Memory {
    pub(super) fn begins(&self, lines: &mut Lines<'_>) -> bool {
        let line = lines.peek().unwrap_or_default();
        match line.split_at_checked(1).map(|(first, rest)| (first, rest.trim_start())) {
            Some(("," | "]", _)) => self.in_array,
            Some(("[", "")) => lines.peek_at(1).is_some_and(|next| next.starts_with('{')),
            Some(("{", "")) => lines.peek_at(1).is_some_and(|next| next.starts_with('"')),
            Some(("[", rest)) => rest.starts_with('{'),
            Some(("{", rest)) => rest.starts_with('"'),
            _ => false,
        }
    }

    pub(super) fn read<G: Notation>(&mut self, lines: &mut Lines<'_>, rules: Option<G::Rules>) -> Found<G> {
        if let mark @ (b'[' | b',' | b']') = lines.peek()?.as_bytes()[0] {
            self.in_array = mark != b']';
            lines.advance(1);
            return None;
        }
        match serde_json::from_str::<Map<String, Value>>(&take_object(lines)) {
            Ok(object) if object.contains_key("format") && !object.contains_key("moves") => {
                self.header = object;
                check_version(&self.header).err().map(Err)
            }
            Ok(object) => Some(self.record(&object, rules).map(Entry::from)),
            Err(error) => Some(Err(ParseError(format!("the JSON is not sound: {error}")))),
        }
    }

    fn record<G: Notation>(
        &self,
        object: &Map<String, Value>,
        rules: Option<G::Rules>,
    ) -> Result<Record<G>, ParseError> {
        check_version(&self.header).and(check_version(object))?;
        let text = |key: &str| object.get(key).and_then(Value::as_str);
        let setting = |key: &str| text(key).or_else(|| setting(&self.header, key));
        let rules = rules_of::<G>(setting("game"), setting("rules"), rules)?;
        // Othello Quest keeps its moves one level down.
        let moves = object.get("moves").or_else(|| object.get("position")?.get("moves"));
        let start = text("start").map_or(Ok(G::start(rules)), |start| G::parse(start, rules))?;
        let mut record = match (moves, text("position")) {
            (Some(Value::String(transcript)), _) => Record::from_transcript(start, transcript)?,
            (_, Some(position)) => Record::new(G::parse(position, rules)?),
            (Some(Value::Array(moves)), None) => replay(start, moves)?,
            _ => return Err(ParseError("the JSON object has no \"moves\" and no \"position\"".into())),
        };
        copy_tags(object, &mut record);
        Ok(record)
    }
}

fn setting<'a>(header: &'a Map<String, Value>, key: &str) -> Option<&'a str> {
    header.get(key).or_else(|| header.get("settings")?.get(key))?.as_str()
}

fn check_version(object: &Map<String, Value>) -> Result<(), ParseError> {
    match object.get("format").and_then(Value::as_u64) {
        Some(version) if version > VERSION => {
            Err(ParseError(format!("it is in format {version}, and this program reads {VERSION}; upgrade reverses")))
        }
        _ => Ok(()),
    }
}

/// Takes one object. Only one laid out over many lines goes past its own, so a torn line spoils no other.
fn take_object(lines: &mut Lines<'_>) -> String {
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

/// Just past the brace that brings `depth` back to zero.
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

/// Plays moves given as `"f5"`, `{"move":"f5"}` or `{"m":"f5"}`.
fn replay<G: Notation>(start: G, moves: &[Value]) -> Result<Record<G>, ParseError> {
    let mut record = Record::new(start);
    for (index, item) in moves.iter().enumerate() {
        let played = match item.get("move").or(item.get("m")).unwrap_or(item) {
            Value::String(text) => record.push_text(if text == "-" { "pass" } else { text }).map_err(|error| error.0),
            // A closing entry says how the game ended.
            Value::Object(_) if index > 0 && index + 1 == moves.len() => Ok(()),
            other => Err(format!("{} is not a move", quoted(&other.to_string()))),
        };
        played.map_err(|cause| ParseError(format!("move {}: {cause}", index + 1)))?;
    }
    Ok(record)
}

fn copy_tags<G: Notation>(object: &Map<String, Value>, record: &mut Record<G>) {
    let text = |key: &str| object.get(key).and_then(Value::as_str);
    let others = object.get("tags").and_then(Value::as_object).into_iter().flatten().take(tags::MAX_TAGS / 2);
    let others = others.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)));
    let fields = FIELDS.into_iter().filter_map(|(field, name)| Some((name, text(field)?)));
    for (name, value) in fields.chain(others).filter(|(name, _)| tags::is_name(name)) {
        record.set_tag(name, value);
    }
    if let Some(ending) = text("ending") {
        let first_mover = G::start(G::Rules::default()).to_move().to_string();
        let result = match text("winner").filter(|winner| ["black", "white"].contains(winner)) {
            Some(winner) if winner.eq_ignore_ascii_case(&first_mover) => "1-0",
            Some(_) => "0-1",
            None => "1/2-1/2",
        };
        record.set_tag("Result", result);
        if ending != "finished" {
            record.set_tag("Termination", ending);
        }
    }
}

/// The `"game"` of a record or a journal on one line.
pub(super) fn game_named(line: &str) -> Option<String> {
    setting(&serde_json::from_str(line).ok()?, "game").map(String::from)
}

#[derive(Serialize)]
struct Written<'a> {
    format: u64,
    game: &'static str,
    rules: String,
    black: Option<String>,
    white: Option<String>,
    date: Option<String>,
    result: Option<String>,
    start: String,
    moves: String,
    position: String,
    discs: [u32; 2],
    finished: bool,
    #[serde(serialize_with = "other_tags")]
    tags: &'a [(String, String)],
}

fn other_tags<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    let others = tags.iter().filter(|(name, _)| FIELDS.iter().all(|(_, field)| field != name));
    serializer.collect_map(others.map(|(name, value)| (name, printable(value))))
}

pub(super) fn write<G: Notation>(record: &Record<G>, out: &mut String) {
    let [black, white, date, result] = FIELDS.map(|(_, name)| record.tag(name).map(printable));
    let last = record.last();
    let written = Written {
        format: VERSION,
        game: G::NAME,
        rules: last.rules().to_string(),
        black,
        white,
        date,
        result,
        start: record.start().to_string(),
        moves: G::transcript(record),
        position: last.to_string(),
        discs: [Colour::Black, Colour::White].map(|colour| last.count(colour)),
        finished: last.outcome().is_some(),
        tags: &record.tags,
    };
    out.push_str(&serde_json::to_string(&written).expect("strings and numbers are always JSON"));
    out.push('\n');
}
