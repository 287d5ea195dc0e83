//! Portable Draughts Notation, version 3.0.

use super::dialect::{self, is_huff_or_insist};
use super::fen;
use super::kinds::Kind;
use super::moves::is_algebraic;
use super::replay::replay;
use crate::draughts::{Position, Rules, Variant};
use crate::game::Game;
use crate::notation::movetext::{self, End, Movetext};
use crate::notation::tags::{self, Tags, setting};
use crate::notation::{Draft, Format, Found, Lines, Reading, RecordError, WriteError};

const SPLIT_GAME: &str = "a position is set up in mid-game, so the rest of the game is the next record";
const UNCROWNED_MAN: &str = "a man stands on the row where men are crowned; if it is a king, write K before its square";
/// The results (first player wins, draw, first player loses) for English and for international draughts, where a game
/// is worth 2 points.
const RESULTS: [[&str; 3]; 2] = [["1-0", "1/2-1/2", "0-1"], ["2-0", "1-1", "0-2"]];

/// Whether `line` begins in a way that only PDN does.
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
    let mut is_part = carried.is_some();
    let tags = carried.take().map_or_else(|| tags::read(lines), Ok);
    let is_tagged = !tags.as_ref().is_ok_and(Vec::is_empty);
    let stated = tags.as_ref().ok().and_then(|tags| setting(tags, "Result"));
    let text = dialect::read::<V>(lines, is_tagged, stated.as_deref());
    if !is_tagged && text.main_line().next().is_none() && text.set_up.is_none() && text.fault.is_none() {
        return None;
    }
    *carried = matches!(text.end, Some(End::SetUp)).then(|| tags.clone().unwrap_or_default());
    // A record that holds only part of a game can't be written back verbatim.
    is_part |= carried.is_some();
    let note = carried.is_some().then_some(SPLIT_GAME);
    Some(tags.and_then(|tags| reading(tags, text, rules)).map(|mut reading| {
        reading.source.format = (is_tagged && !is_part).then_some(Format::Pdn);
        reading.noting(note)
    }))
}

/// The game that some tags and moves describe.
pub(super) fn reading<V: Variant>(
    mut tags: Tags,
    mut text: Movetext,
    rules: Option<Rules<V>>,
) -> Result<Reading<Position<V>>, RecordError> {
    let kind = Kind::named_by(&tags);
    let mut settings = tags::take_settings::<Position<V>>(&mut tags);
    tags::is_own_format(&settings)?;
    kind.clone().map_or(Ok(()), Kind::check::<V>)?;
    let rules = rules.or(Rules::huffing().filter(|_| text.main_line().any(is_huff_or_insist)));
    let rules = tags::rules_in::<Position<V>>(&settings, &tags, rules)?;
    let fen = text.set_up.clone().or_else(|| setting(&settings, "FEN")).or_else(|| setting(&settings, "Position"));
    let start = fen.map_or(Ok(Position::start(rules)), |fen| Position::parse(&fen, rules))?;
    let has_letters = text.main_line().any(is_algebraic);
    if has_letters && kind.is_none() {
        Kind::check_unnamed(&start, &text)?;
    }
    // Drop tags that would be wrong once the record is written with numbered squares and a single start.
    let is_outdated =
        |name: &str| has_letters && name == "GameType" || text.set_up.is_some() && ["FEN", "Position"].contains(&name);
    settings.retain(|(name, _)| !is_outdated(name));

    let mut reading = match replay(&start, &text) {
        Err(refusal) if !dialect::take_points(&mut text) => return Err(refusal),
        Err(refusal) => replay(&start, &text).or(Err(refusal))?,
        Ok(reading) => reading,
    };
    tags::name_colours::<Position<V>>(&mut tags);
    if let Some(result) = text.result() {
        reading.notes.extend(tags::add_result(&mut tags, result, |stated| {
            in_points::<V>(stated).replace(' ', "") == in_points::<V>(result).replace(' ', "")
        }));
    }
    (reading.record.tags, reading.source.settings) = (tags, settings);
    Ok(reading.noting(start.has_uncrowned_man().then_some(UNCROWNED_MAN)))
}

pub(super) fn write<V: Variant>(draft: &mut Draft<'_, Position<V>>, out: &mut String) -> Result<(), WriteError> {
    let (record, start) = (draft.record, draft.record.start());
    let mut settings = vec![("GameType", V::GAME_TYPE.to_string())];
    settings.extend(start.rules.huffing.then(|| ("Rules", start.rules.to_string())));
    settings.extend((!start.is_start()).then(|| ("FEN", fen::write(&start.state))));
    let result = result(record.last());
    tags::write_all(
        draft,
        result,
        &settings,
        |name, value| if name == "Result" { in_points::<V>(value) } else { value },
        out,
    );
    movetext::write(draft, "*", out, |writer| {
        record.steps().for_each(|(position, played)| writer.play(&position.format_move(played)));
    })
}

/// Converts a result in either scoring (1-0 or 2-0) to the one that the PDN standard requires for this variant.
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
