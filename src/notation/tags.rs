//! The `[Name "value"]` tag pairs at the head of a PGN or PDN record.

use super::draft::Draft;
use super::error::{ReadErrorKind, RecordError};
use super::limits::MAX_TAGS;
use super::lines::Lines;
use super::tidy::folded;
use crate::game::Game;
use crate::text::{is_plain, one_line, quoted};

/// The value of the `Format` tag in our own files, without the version number.
const OUR_FORMAT: &str = "reverses ";
const VERSION: u64 = 1;
/// Tags that may say how to read the moves. The first 3 lead the tags in our own files.
const FRAMING: [&str; 7] = ["Format", "Game", "Rules", "GameType", "Position", "FEN", "SetUp"];
/// Well-known tags. They are read in any case, and without quotes.
const ROSTER: [&str; 16] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "Black",
    "White",
    "Result",
    "BlackElo",
    "WhiteElo",
    "Annotator",
    "Termination",
    "Variant",
    "GameType",
    "FEN",
    "P1",
    "P2",
];
/// The most comment lines that are skipped in looking for more tags.
const LONGEST_COMMENT: usize = 100;

/// Names and values, in the order read. A name may come more than once, and the first counts.
pub(crate) type Tags = Vec<(String, String)>;

/// Whether `line` begins with a tag pair, well-formed or not.
pub(crate) fn begins(line: &str) -> bool {
    name(line).is_some() || split_unquoted(line).is_some_and(|(name, ..)| well_known(name).is_some())
}

/// Takes the tags of one record. Comments among them are left for the moves that follow.
pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Tags, RecordError> {
    let (mut tags, mut comments, mut fault) = (Tags::new(), Vec::new(), None);
    while let Some(line) = lines.peek() {
        let Some((name, value, length)) =
            split(line).or_else(|| split_unquoted(line)).filter(|_| begins(line) || !tags.is_empty())
        else {
            if begins(line) {
                fault.get_or_insert(format!("the tag {} is not closed; end it with \"]", quoted(line)).into());
                lines.take();
            } else if tags.is_empty() || !take_comment(lines, &mut comments) {
                break;
            }
            continue;
        };
        let name = well_known(name).unwrap_or(name).to_owned();
        if begins_next_record(&name, &tags, lines) {
            break;
        }
        fault = fault.or_else(|| add(&mut tags, name, value).err());
        lines.advance(length);
    }
    lines.put_back(comments);
    fault.map_or(Ok(tags), Err)
}

/// Whether the tag `name` begins the next record. That can happen when a record has no moves and no result. A repeat of
/// the first tag begins a new record if a blank line comes before it, or if the next 2 tags repeat too.
fn begins_next_record(name: &str, tags: &Tags, lines: &mut Lines<'_>) -> bool {
    if tags.first().is_none_or(|(first, _)| first != name) || tags.iter().all(|(other, _)| other == name) {
        return false;
    }
    let ahead: Tags = (0..3).flat_map(|index| lines.peek_at(index).map(|line| split_off(line).0)).flatten().collect();
    let starts_over = (0..tags.len().min(3))
        .all(|index| ahead.get(index).is_some_and(|(next, _)| next.eq_ignore_ascii_case(&tags[index].0)));
    lines.follows_gap() || starts_over && name != "Format"
}

/// Takes the comments that come next, if more tags follow them.
fn take_comment(lines: &mut Lines<'_>, comments: &mut Vec<String>) -> bool {
    let is_more = |text: &str| split(text).is_some();
    let (mut texts, mut is_open) = (Vec::new(), false);
    while texts.len() < LONGEST_COMMENT
        && let Some(line) = lines.peek_at(texts.len())
    {
        let before_tag = if is_open || line.starts_with('{') {
            let (comment, rest) = line.split_at(line.find('}').map_or(line.len(), |end| end + 1));
            is_open = !comment.ends_with('}');
            Some(comment.to_owned()).filter(|_| is_more(rest.trim_start()))
        } else if line.starts_with([';', '%']) {
            None
        } else if !texts.is_empty() && is_more(line) {
            Some(String::new())
        } else {
            return false;
        };
        if let Some(last) = before_tag {
            texts.iter().for_each(|_| drop(lines.take()));
            if !last.is_empty() {
                lines.advance(last.len());
            }
            comments.extend(texts.into_iter().chain([last]));
            return true;
        }
        // Moves may follow a comment on its line.
        if !is_open && !line.ends_with('}') && !line.starts_with([';', '%']) {
            return false;
        }
        texts.extend(lines.verbatim(texts.len()).map(String::from));
    }
    false
}

/// Adds a tag, up to `MAX_TAGS`. The tags that our writers add don't count, so that any record that was read can be
/// written and read again.
pub(crate) fn add(tags: &mut Tags, name: String, value: String) -> Result<(), RecordError> {
    tags.push((name, value));
    let counts = |(name, _): &&(String, String)| name != "Result" && !FRAMING.contains(&name.as_str());
    if tags.len() > MAX_TAGS && tags.iter().filter(counts).count() > MAX_TAGS {
        return Err(ReadErrorKind::TooLarge.because(format!("the record passes the limit of {MAX_TAGS} tags")));
    }
    Ok(())
}

/// The value of a tag that says how to read the moves, whose name may be in any case.
pub(crate) fn setting(tags: &Tags, name: &str) -> Option<String> {
    let (_, value) = tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(folded(value).trim().to_owned()).filter(|value| !value.is_empty())
}

pub(crate) fn is_setting_name(name: &str) -> bool {
    FRAMING.iter().any(|framing| framing.eq_ignore_ascii_case(name))
}

/// Whether a tag says how to read a game of `G`. Other programs use some of the same names for other things.
fn is_setting<G: Game>(name: &str, value: &str) -> bool {
    let Some(&name) = FRAMING.iter().find(|framing| framing.eq_ignore_ascii_case(name)) else { return false };
    let value = folded(value);
    match (name, value.trim()) {
        ("Format", format) => version_in(format).is_some(),
        ("Game", game) => game.eq_ignore_ascii_case(G::NAME),
        ("Rules", rules) => rules.parse::<G::Rules>().is_ok(),
        // A short value is a place in a ranking, not a board.
        ("Position", position) => position.len() >= 32 || position.contains([':', '/']),
        _ => true,
    }
}

/// Removes from `tags` those that say how to read the moves. A record holds their meaning, not the tags themselves.
pub(crate) fn take_settings<G: Game>(tags: &mut Tags) -> Tags {
    tags.extract_if(.., |(name, value)| is_setting::<G>(name, value)).collect()
}

fn version_in(format: &str) -> Option<u64> {
    format.strip_prefix(OUR_FORMAT)?.parse().ok()
}

/// Whether the tags are from one of our own files. A newer format version is refused.
pub(crate) fn is_own_format(tags: &Tags) -> Result<bool, RecordError> {
    let version = setting(tags, "Format").and_then(|format| version_in(&format));
    version.map_or(Ok(false), |version| RecordError::check_version(version, VERSION).map(|()| true))
}

/// The rules of a record with these `settings` and `other` tags. In our own files, an unknown game or rule set is an
/// error.
pub(crate) fn rules_in<G: Game>(
    settings: &Tags,
    other: &Tags,
    wanted: Option<G::Rules>,
) -> Result<G::Rules, RecordError> {
    let is_ours = is_own_format(settings)?;
    let value = |name| setting(settings, name).or_else(|| setting(other, name).filter(|_| is_ours));
    rules_of::<G>(value("Game").as_deref(), value("Rules").as_deref(), wanted)
}

/// PlayStrategy tags the players as `P1` and `P2`, in move order. Adds the matching colour tags.
pub(crate) fn name_colours<G: Game>(tags: &mut Tags) {
    let first = G::start(G::Rules::default()).to_move();
    for (turn, colour) in [("P1", first), ("P2", !first)] {
        let value = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.clone());
        if let Some(player) = value(turn).filter(|_| value(&colour.to_string()).is_none()) {
            tags.push((colour.to_string(), player));
        }
    }
}

/// Keeps the result that ends the moves. If the `Result` tag says something else, both stay, and a note is returned.
pub(crate) fn add_result(tags: &mut Tags, result: &str, is_same: impl Fn(&str) -> bool) -> Option<String> {
    match tags.iter_mut().find(|(name, _)| name == "Result") {
        Some((_, stated)) if matches!(stated.trim(), "" | "*" | "?") => *stated = result.into(),
        Some((_, stated)) if is_same(stated) => {}
        stated => {
            let note = stated.map(|(_, stated)| {
                format!("the moves end in {result}, but the Result tag, which counts, says {}", quoted(stated))
            });
            tags.push(("Result".into(), result.into()));
            return note;
        }
    }
    None
}

/// The tags that mark a file as ours, so that its `Rules` tag is trusted.
pub(crate) fn ours<G: Game>(rules: G::Rules) -> [(&'static str, String); 3] {
    [("Format", format!("{OUR_FORMAT}{VERSION}")), ("Game", G::NAME.into()), ("Rules", rules.to_string())]
}

/// Appends the tag pairs of a PGN or PDN record: its own tags, with each value passed through `spelt`, a `Result` if it
/// has none, and the `settings` that it needs. Settings that were read with the record are written back unchanged.
pub(crate) fn write_all<G: Game>(
    draft: &mut Draft<'_, G>,
    result: &str,
    settings: &[(&str, String)],
    spelt: impl for<'v> Fn(&str, &'v str) -> &'v str,
    out: &mut String,
) {
    let read = draft.own_source.map_or(&[][..], |source| &source.settings);
    let is_board = |name: &str| ["Position", "FEN"].iter().any(|board| board.eq_ignore_ascii_case(name));
    let was_read = |name| {
        let is_it = |own: &str| own.eq_ignore_ascii_case(name) || is_board(own) && is_board(name);
        read.iter().any(|(own, value)| is_it(own) && !value.trim().is_empty())
    };
    let needed = settings.iter().filter(|(name, _)| !was_read(name)).map(|(name, value)| (*name, value));
    let all = needed.chain(read.iter().map(|(name, value)| (name.as_str(), value)));
    let is_ours = all.clone().any(|(name, _)| name == "Format");
    let leads = |name: &str| is_ours && FRAMING[..3].contains(&name);
    all.clone().filter(|(name, _)| leads(name)).for_each(|(name, value)| write(name, value, out));
    // The first tag's repeats stay beside it, or they might be taken for the start of another record.
    let first = draft.record.tags.first().map(|(name, _)| name.as_str());
    for takes_first in [true, false] {
        draft.take_tags(|name, value| {
            let is_due = (Some(name) == first) == takes_first && is_name(name) && !is_setting::<G>(name, value);
            is_due.then(|| write(name, spelt(name, value), out)).is_some()
        });
    }
    if draft.record.tag("Result").is_none() {
        write("Result", result, out);
    }
    all.filter(|(name, _)| !leads(name)).for_each(|(name, value)| write(name, value, out));
}

/// Appends the tags that name our format and the game.
pub(crate) fn write_format(game: &str, out: &mut String) {
    write("Format", &format!("{OUR_FORMAT}{VERSION}"), out);
    write("Game", game, out);
}

/// The rules of a record that may name its game and its rules, as our own files do.
pub(crate) fn rules_of<G: Game>(
    game: Option<&str>,
    own: Option<&str>,
    wanted: Option<G::Rules>,
) -> Result<G::Rules, RecordError> {
    let other = |cause| Err(ReadErrorKind::Unsupported.because(cause));
    if let Some(game) = game.filter(|game| !folded(game).trim().eq_ignore_ascii_case(G::NAME)) {
        return other(format!("this is a game of {}, not of {}", quoted(game), G::NAME));
    }
    match (own.map(|own| folded(own).trim().parse::<G::Rules>()).transpose()?, wanted) {
        (Some(own), Some(wanted)) if own != wanted => {
            other(format!("the game was played under the {own} rules; leave out --rules {wanted}"))
        }
        (own, wanted) => Ok(own.or(wanted).unwrap_or_default()),
    }
}

/// The well-formed tag pairs at the start of `line`, and the rest of the line.
pub(crate) fn split_off(mut line: &str) -> (Tags, &str) {
    let mut tags = Tags::new();
    while let Some((name, value, length)) = split(line).or_else(|| split_unquoted(line).filter(|_| begins(line))) {
        tags.push((name.to_owned(), value));
        line = line[length..].trim_start();
    }
    (tags, line)
}

/// Appends one tag pair and a newline. The value is escaped, so that any text is read back as a value.
pub(crate) fn write(name: &str, value: &str, out: &mut String) {
    // PDN's grammar asks for a capital.
    out.push('[');
    let start = out.len();
    out.push_str(name);
    out.get_mut(start..=start).into_iter().for_each(str::make_ascii_uppercase);
    out.push_str(" \"");
    if is_plain(value) && !value.contains(['"', '\\']) {
        out.push_str(value);
    } else {
        out.push_str(&one_line(value).replace('\\', "\\\\").replace('"', "\\\""));
    }
    out.push_str("\"]\n");
}

/// Whether `text` may name a tag.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_name_letter)
}

pub(super) fn is_whole_line(line: &str) -> bool {
    begins(line) && line.ends_with(']')
}

/// The value of a `Game` tag.
pub(super) fn game_named(line: &str) -> Option<String> {
    split(line).filter(|&(name, ..)| name == "Game").map(|(_, value, _)| value)
}

pub(super) fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

fn well_known(name: &str) -> Option<&'static str> {
    ROSTER.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// As `split`, for `[White Lee, Ann]`. A caption such as `[White to move]` is no tag.
fn split_unquoted(line: &str) -> Option<(&str, String, usize)> {
    let (inside, _) = line.strip_prefix('[')?.split_once(']')?;
    let (name, value) = inside.trim().split_once(' ')?;
    let is_capitalised = name.starts_with(|c: char| c.is_ascii_uppercase());
    let is_square = matches!(name.as_bytes(), [b'A'..=b'H', b'1'..=b'8']);
    let is_caption = value.starts_with("to ") || value.trim_start().starts_with(['"', '“']);
    (is_name(name) && is_capitalised && !is_square && !is_caption)
        .then(|| (name, value.trim().into(), inside.len() + 2))
}

fn is_name_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A tag's name, and what follows its opening quote.
fn name(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_letter(c))?);
    Some((name, rest.trim_start().strip_prefix(['"', '“'])?)).filter(|_| is_name(name))
}

/// The name, the value and the length of the tag pair that begins `line`. Many programs don't escape quotes in a value,
/// so only a quote before `]` ends it.
fn split(line: &str) -> Option<(&str, String, usize)> {
    let (name, rest) = name(line)?;
    let closing = if line[..line.len() - rest.len()].ends_with('“') { '”' } else { '"' };
    let mut value = String::new();
    let mut letters = rest.chars();
    while let Some(c) = letters.next() {
        let after = letters.as_str();
        if c == '\\' && after.starts_with(['"', '\\']) && after != "\"]" {
            value.extend(letters.next());
        } else if c == closing
            && let Some(left) = after.trim_start().strip_prefix(']')
        {
            return Some((name, value, line.len() - left.len()));
        } else {
            value.push(c);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn careless_quoting_is_understood() {
        for (line, value) in
            [(r#"[Black "the "Tiger""]"#, r#"the "Tiger""#), (r#"[Site "C:\"]"#, r"C:\"), ("[A “b”]", "b")]
        {
            assert_eq!(split(line).unwrap().1, value);
        }
    }

    proptest! {
        #![proptest_config(crate::notation::seeded())]

        #[test]
        fn any_value_survives(value in r#"[a\\"\]\[ ”]{0,8}"#) {
            let mut line = String::new();
            write("Black", &value, &mut line);
            prop_assert_eq!(split(line.trim_end()), Some(("Black", value, line.len() - 1)));
        }
    }
}
