//! Portable Draughts Notation, version 3.0.

use super::fen;
use super::movetext::{End, Movetext, is_claim};
use crate::draughts::{English, Polish, Position, Rules, Variant};
use crate::game::Record;
use crate::game::{Game, ParseError};
use crate::notation::{Entry, Lines, MoveWriter, rules_of, tags};
use crate::text::quoted;

pub(super) type Tags = Vec<(String, String)>;

/// The `Format` tag of our saved games, up to the version.
const OUR_FORMAT: &str = "reverses ";
const VERSION: u32 = 1;
/// Tags that say how to read the moves. A record holds their meaning, not them.
const FRAMING: [&str; 7] = ["Format", "Game", "GameType", "Rules", "Position", "FEN", "SetUp"];
const SPLIT_GAME: &str = "a position is set up in mid-game, so the rest of the game is the next record";
const UNCROWNED_MAN: &str = "a man stands on the row where men are crowned; if it is a king, write K before its square";

/// Reads one game. If a position is set up in the middle of it, the rest is
/// another record, for which the tags are left in `carried`.
pub(super) fn read<V: Variant>(
    lines: &mut Lines<'_>,
    carried: &mut Option<Tags>,
    rules: Option<Rules<V>>,
) -> Option<Result<Entry<Position<V>>, ParseError>> {
    let tags = carried.take().map_or_else(|| tags::read(lines), Ok);
    let text = Movetext::read(lines);
    if tags.as_ref().is_ok_and(Vec::is_empty) && text.moves.is_empty() && text.setup.is_none() && text.fault.is_none() {
        return None;
    }
    *carried = matches!(text.end, Some(End::Setup)).then(|| tags.clone().unwrap_or_default());
    let note = carried.is_some().then_some(SPLIT_GAME);
    Some(
        tags.and_then(|tags| record(tags, text, rules))
            .map(entry)
            .map(|entry| Entry { note: note.or(entry.note), ..entry }),
    )
}

pub(super) fn entry<V: Variant>(record: Record<Position<V>>) -> Entry<Position<V>> {
    Entry { note: record.start().has_uncrowned_man().then_some(UNCROWNED_MAN), ..record.into() }
}

/// The game that some tags and moves describe.
pub(super) fn record<V: Variant>(
    mut tags: Tags,
    text: Movetext,
    rules: Option<Rules<V>>,
) -> Result<Record<Position<V>>, ParseError> {
    let tag = |name: &str| tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim());
    let version = tag("Format").and_then(|format| format.strip_prefix(OUR_FORMAT)?.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(ParseError(format!(
            "it is in format {version}, and this program reads {VERSION}; upgrade reverses"
        )));
    }
    tag("GameType").map_or(Ok(()), check_game_type::<V>)?;
    let claims = text.moves.iter().any(|word| is_claim(word));
    let rules = rules.or(Rules::huffing().filter(|_| claims));
    let rules = rules_of::<Position<V>>(tag("Game").filter(|_| version.is_some()), tag("Rules"), rules)?;
    let fen = text.setup.as_deref().or(tag("FEN")).or(tag("Position")).filter(|fen| !fen.is_empty());
    let start = fen.map_or(Ok(Position::start(rules)), |fen| Position::parse(fen, rules))?;

    let mut record = replay(start, &text.moves)?;
    if let Some(fault) = text.fault {
        return Err(at_next_move(&record, fault));
    }
    tags.retain(|(name, _)| !is_framing(name));
    record.tags = tags;
    if let Some(End::Result(result)) = text.end.filter(|_| record.tag("Result").is_none())
        && result != "*"
    {
        record.set_tag("Result", result);
    }
    Ok(record)
}

fn is_framing(name: &str) -> bool {
    FRAMING.iter().any(|framing| framing.eq_ignore_ascii_case(name))
}

/// The number that begins a `GameType` such as `20,W,10,10,N2,0`.
pub(super) fn game_type(value: &str) -> Option<u32> {
    value.split(',').next()?.trim().parse().ok()
}

fn check_game_type<V: Variant>(value: &str) -> Result<(), ParseError> {
    let other = |title, name| format!("it is {title}, not {}; read it with --game {name}", V::TITLE);
    Err(ParseError(match game_type(value) {
        Some(number) if number == V::GAME_TYPE => return Ok(()),
        Some(English::GAME_TYPE) => other(English::TITLE, English::NAME),
        Some(Polish::GAME_TYPE) => other(Polish::TITLE, Polish::NAME),
        _ => format!("its GameType is {}; only 20 (Polish) and 21 (English) are supported", quoted(value)),
    }))
}

fn replay<V: Variant>(start: Position<V>, moves: &[String]) -> Result<Record<Position<V>>, ParseError> {
    let mut record = Record::new(start);
    for word in moves {
        record.push_text(word).map_err(|cause| at_next_move(&record, cause))?;
    }
    Ok(record)
}

/// The number that PDN gives to the move after `plies` others.
fn move_number<V: Variant>(record: &Record<Position<V>>, plies: usize) -> usize {
    (plies + usize::from(record.start().to_move() != V::FIRST_TO_MOVE)) / 2 + 1
}

fn at_next_move<V: Variant>(record: &Record<Position<V>>, cause: impl std::fmt::Display) -> ParseError {
    ParseError(format!("{}'s move {}: {cause}", record.last().to_move(), move_number(record, record.moves().len())))
}

pub(super) fn write<V: Variant>(record: &Record<Position<V>>, out: &mut String) {
    let start = record.start();
    for (name, value) in record.tags.iter().filter(|(name, _)| !is_framing(name)) {
        tags::write(name, value, out);
    }
    if record.tag("Result").is_none() {
        tags::write("Result", result(record.last()), out);
    }
    tags::write("GameType", &V::GAME_TYPE.to_string(), out);
    if start.rules.huffing {
        tags::write("Rules", &start.rules.to_string(), out);
    }
    if !start.is_start() {
        tags::write("FEN", &fen::write(&start.state), out);
    }
    out.push('\n');
    let mut writer = MoveWriter::new(start, out);
    record.steps().for_each(|(position, played)| writer.play(&position.spell_move(played)));
    writer.finish("*");
    out.push('\n');
}

/// The first mover's points come first, and an international game is worth two.
fn result<V: Variant>(last: &Position<V>) -> &'static str {
    let [won, drawn, lost] = if V::INTERNATIONAL { ["2-0", "1-1", "0-2"] } else { ["1-0", "1/2-1/2", "0-1"] };
    match last.outcome().map(|outcome| outcome.winner) {
        None => "*",
        Some(None) => drawn,
        Some(Some(winner)) if winner == V::FIRST_TO_MOVE => won,
        Some(Some(_)) => lost,
    }
}
