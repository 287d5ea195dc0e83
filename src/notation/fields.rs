//! Labels in informal text: lines of the form `Label: value` beside a list of moves, as Othello Sensei writes a game's
//! players, and the words before a move.

use super::game_formats::{Notation, read_beside, read_part};
use super::lines::Lines;
use super::table::ColumnRole;
use super::tags::{self, Tags};
use crate::game::Record;
use crate::text::quoted;

/// More fields than any program writes.
const MOST_FIELDS: usize = 40;
const LONGEST_LABEL: usize = 32;
/// Labels and the tags that they stand for, in addition to the table headings that name a tag.
const TAGS: [(&str, &str); 9] = [
    ("year", "Date"),
    ("notes", "Notes"),
    ("note", "Notes"),
    ("comment", "Notes"),
    ("score", "Score"),
    ("black disks", DISCS[0]),
    ("black discs", DISCS[0]),
    ("white disks", DISCS[1]),
    ("white discs", DISCS[1]),
];
const DISCS: [&str; 2] = ["BlackDiscs", "WhiteDiscs"];
const COLOURS: [&str; 2] = ["Black", "White"];

/// Whether the line `index` lines after the next is a field, and so no part of the moves above it.
pub(crate) fn is_at<G: Notation>(lines: &mut Lines<'_>, index: usize) -> bool {
    field_at::<G>(lines, index, &Tags::new(), true).is_some()
}

/// Whether the next line is a field with a label that we know. Any other may be a title.
pub(super) fn begin_block<G: Notation>(lines: &mut Lines<'_>) -> bool {
    lines.peek().and_then(split).is_some_and(|(label, _)| known_tag(label).is_some()) && is_at::<G>(lines, 0)
}

/// Takes the fields that follow without a gap, as tags.
pub(super) fn take<G: Notation>(lines: &mut Lines<'_>, follows_game: bool) -> Tags {
    let mut fields = Tags::new();
    while fields.len() < MOST_FIELDS
        && let Some(field) =
            field_at::<G>(lines, 0, &fields, follows_game).filter(|_| fields.is_empty() || !lines.follows_gap())
    {
        lines.take();
        fields.push(field);
    }
    fields
}

/// Whether `fields` name a player, and so describe a game. An email's headers do not.
pub(super) fn name_a_player(fields: &Tags) -> bool {
    fields.iter().any(|(name, _)| COLOURS.contains(&name.as_str()))
}

/// Adds the non-empty fields to `record` as tags. The two disc counts become its result.
pub(super) fn add_to<G: Notation>(record: &mut Record<G>, mut fields: Tags) {
    fields.retain(|(_, value)| !value.is_empty());
    let value = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
    let counts = DISCS.map(|name| value(name)?.parse::<u8>().ok());
    if let ([Some(black), Some(white)], None) = (counts, value("Result")) {
        fields.retain(|(name, _)| !DISCS.contains(&name.as_str()));
        // Sensei writes two zeros for a game without a result.
        fields.extend((black > 0 || white > 0).then(|| ("Result".into(), format!("{black}-{white}"))));
    }
    record.tags.extend(fields);
}

/// The field in a line. `None` if the line holds moves after all, or repeats a name in `earlier` and so starts a new
/// block.
fn field_at<G: Notation>(
    lines: &mut Lines<'_>,
    index: usize,
    earlier: &Tags,
    follows_game: bool,
) -> Option<(String, String)> {
    let line = lines.ready(index).filter(|line| split(line).is_some())?.to_owned();
    let (label, value) = split(&line)?;
    let name = match known_tag(label) {
        // "Black: f5" is a move, unless the other colour beside it has a name.
        Some(colour) if COLOURS.contains(&colour) && is_move(value) => {
            let is_named =
                |(label, value)| known_tag(label).is_some_and(|tag| COLOURS.contains(&tag)) && !is_move(value);
            let has_partner = name_a_player(earlier) || lines.ready(index + 1).and_then(split).is_some_and(is_named);
            has_partner.then(|| colour.to_owned())?
        }
        Some(_) if value.starts_with("to move") || value.starts_with("to play") => return None,
        Some(tag) => tag.to_owned(),
        // The moves of an `Opening:` field repeat the start of the game above, and are not a separate game.
        None if follows_game
            && label.eq_ignore_ascii_case("opening")
            && !lines.follows_gap()
            && is_named_opening(value) =>
        {
            "Opening".into()
        }
        None if ColumnRole::of(label).holds_records() || ColumnRole::of(label) == ColumnRole::Side => return None,
        None if label.split(' ').any(is_label) && is_move(value) || is_record::<G>(value) => return None,
        None => Some(label.split(' ').map(tags::capitalised).collect::<String>()).filter(|name| tags::is_name(name))?,
    };
    // Tidying is for moves; a name keeps its own letters.
    let value = lines.verbatim(index)?.split_once([':', '：']).map_or(value, |(_, value)| value.trim()).to_owned();
    earlier.iter().all(|(old, _)| *old != name).then_some((name, value))
}

/// Whether `value` is words, or moves with words. Lines of bare moves under one label are a list of games.
fn is_named_opening(value: &str) -> bool {
    value.split_whitespace().any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
}

/// A note that the first of `fields` with moves that are legal in `position` was read as a tag and not played.
pub(super) fn unplayed<G: Notation>(fields: &Tags, position: &G) -> Option<String> {
    let has_moves = |value: &str| {
        value.contains(|c: char| c.is_ascii_digit())
            && read_beside(position, value).is_ok_and(|game| game.record.start() == position)
    };
    let (name, value) = fields.iter().find(|(_, value)| has_moves(value))?;
    Some(format!("{} stands after a label, and was taken for the {name} and not played", quoted(value)))
}

fn split(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic() && c != ' ')?);
    let value = rest.strip_prefix(':').filter(|value| value.is_empty() || value.starts_with([' ', '\t']))?;
    // A single letter is a side to move, as in a FEN.
    let is_label = (2..=LONGEST_LABEL).contains(&label.trim().len()) && label.split_whitespace().count() <= 3;
    is_label.then(|| (label.trim(), value.trim()))
}

fn known_tag(label: &str) -> Option<&'static str> {
    match ColumnRole::of(label) {
        ColumnRole::Tag(tag) => Some(tag),
        _ => TAGS.iter().find(|(known, _)| label.eq_ignore_ascii_case(known)).map(|&(_, tag)| tag),
    }
}

/// Whether `value` begins with one move of any game: `f5`, `32-28` or a pass.
fn is_move(value: &str) -> bool {
    let word = value.split([' ', ',', ';', '.', '!', '?']).next().unwrap_or_default().to_ascii_lowercase();
    let is_square = |text: &str| matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let mut squares = word.split(['-', 'x']);
    let is_path = word.contains(['-', 'x']) && squares.all(|square| is_square(square) || square.parse::<u8>().is_ok());
    is_square(&word) || is_path || ["pass", "passes", "--", "パス"].contains(&word.as_str())
}

/// Whether `value` is a position, a valid game, or a faulty game that is too long to be a name.
fn is_record<G: Notation>(value: &str) -> bool {
    const LONGEST_NAME: usize = 12;
    read_part::<G>(value, None).is_some_and(|found| match found {
        Ok(reading) => reading.record.moves().len() != 1,
        Err(_) => value.len() > LONGEST_NAME,
    })
}

/// The words that people put before a move, as in "Move 3: Black plays c3".
const WORDS: [&str; 9] = ["move", "ply", "turn", "black", "white", "red", "plays", "played", "moves"];
/// Japanese has no spaces, so these are matched at the start of a word, longest first.
pub(crate) const JAPANESE: [&str; 9] = ["黒番", "白番", "先手", "後手", "手目", "黒", "白", "手", "第"];

pub(crate) fn is_label(word: &str) -> bool {
    // Every move of an archive is asked about, and ends in a digit.
    !word.ends_with(|c: char| c.is_ascii_digit())
        && WORDS.iter().chain(&JAPANESE).any(|label| word.eq_ignore_ascii_case(label))
}
