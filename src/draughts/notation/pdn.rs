//! Portable Draughts Notation, version 3.0.

use super::dialect::{self, is_claim};
use super::fen;
use super::kinds::Kind;
use super::replay::replay;
use crate::draughts::{Position, Rules, Variant};
use crate::game::Game;
use crate::game::Record;
use crate::game::variations::GameTree;
use crate::notation::movetext::{self, End, Movetext};
use crate::notation::tags::{self, Tags, setting};
use crate::notation::{Found, Lines, MoveWriter, Reading, Refusal, WriteError, rules_of};

const SPLIT_GAME: &str = "a position is set up in mid-game, so the rest of the game is the next record";
const UNCROWNED_MAN: &str = "a man stands on the row where men are crowned; if it is a king, write K before its square";
/// A win for the side that begins, a draw and a loss. An international game is worth two points.
const RESULTS: [[&str; 3]; 2] = [["1-0", "1/2-1/2", "0-1"], ["2-0", "1-1", "0-2"]];

/// Whether `line` begins as only PDN does.
pub(super) fn begins(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_number.starts_with('.') && after_number.len() < line.len();
    tags::begins(line) || is_numbered || line.starts_with(['{', '(']) || line.starts_with("/FEN")
}

/// Reads one game. If a position is set up in the middle of it, the rest is
/// another record, for which the tags are left in `carried`.
pub(super) fn read<V: Variant>(
    lines: &mut Lines<'_>,
    carried: &mut Option<Tags>,
    rules: Option<Rules<V>>,
) -> Found<Position<V>> {
    let tags = carried.take().map_or_else(|| tags::read(lines), Ok);
    let is_tagged = !tags.as_ref().is_ok_and(Vec::is_empty);
    let text = dialect::read(lines, is_tagged);
    if !is_tagged && text.main_line().next().is_none() && text.set_up.is_none() && text.fault.is_none() {
        return None;
    }
    *carried = matches!(text.end, Some(End::SetUp)).then(|| tags.clone().unwrap_or_default());
    let note = carried.is_some().then_some(SPLIT_GAME);
    Some(tags.and_then(|tags| reading(tags, text, rules)).map(|reading| reading.noting(note)))
}

/// The game that some tags and moves describe.
pub(super) fn reading<V: Variant>(
    mut tags: Tags,
    text: Movetext,
    rules: Option<Rules<V>>,
) -> Result<Reading<Position<V>>, Refusal> {
    let is_ours = tags::are_ours(&tags)?;
    Kind::named_by(&tags).map_or(Ok(()), Kind::check::<V>)?;
    let rules = rules.or(Rules::huffing().filter(|_| text.main_line().any(is_claim)));
    let game = setting(&tags, "Game").filter(|_| is_ours);
    let rules = rules_of::<Position<V>>(game.as_deref(), setting(&tags, "Rules").as_deref(), rules)?;
    let fen = text.set_up.clone().or_else(|| setting(&tags, "FEN")).or_else(|| setting(&tags, "Position"));
    let start = fen.map_or(Ok(Position::start(rules)), |fen| Position::parse(&fen, rules))?;

    let result = text.result().map(String::from);
    let mut reading = replay(&start, text)?;
    tags.retain(|(name, _)| !tags::is_framing(name));
    reading.record.tags = tags;
    if let Some(result) = result.filter(|_| reading.record.tag("Result").is_none()) {
        reading.record.set_tag("Result", result);
    }
    Ok(reading.noting(start.has_uncrowned_man().then_some(UNCROWNED_MAN)))
}

pub(super) fn write<V: Variant>(
    record: &Record<Position<V>>,
    tree: Option<&GameTree<Position<V>>>,
    out: &mut String,
) -> Result<(), WriteError> {
    let start = record.start();
    for (name, value) in record.tags.iter().filter(|(name, _)| !tags::is_framing(name)) {
        tags::write(name, if name == "Result" { in_points::<V>(value) } else { value }, out);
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
    match tree {
        Some(tree) => movetext::write_tree(tree, &mut writer)?,
        None => record.steps().for_each(|(position, played)| writer.play(&position.spell_move(played))),
    }
    writer.finish("*");
    out.push('\n');
    Ok(())
}

/// A result of either family as the standard asks it for this game.
fn in_points<V: Variant>(result: &str) -> &str {
    let result = if result == "½-½" { "1/2-1/2" } else { result };
    let kind = RESULTS.iter().find_map(|family| family.iter().position(|&known| known == result));
    kind.map_or(result, |kind| RESULTS[usize::from(V::INTERNATIONAL)][kind])
}

fn result<V: Variant>(last: &Position<V>) -> &'static str {
    let [won, drawn, lost] = RESULTS[usize::from(V::INTERNATIONAL)];
    match last.outcome().map(|outcome| outcome.winner) {
        None => "*",
        Some(None) => drawn,
        Some(Some(winner)) if winner == V::FIRST_TO_MOVE => won,
        Some(Some(_)) => lost,
    }
}
