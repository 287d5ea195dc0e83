//! Our record: tags as in PGN, and then for each hand a line of its deal, its turns, and a line of its points.

use std::str::FromStr;

use super::position::words;
use super::reader::PartialRules;
use super::written::{WrittenHand, replay, written_hands};
use crate::dominoes::contest::Match;
use crate::game::Record;
use crate::notation::{Lines, tags};
use crate::text::{joined, quoted};

const DEAL: &str = "deal";
/// Written in place of a deal that must stay secret. The seed reproduces the deal.
const HIDDEN: &str = "hidden";
const POINTS: &str = "points";
const TURNS_IN_A_LINE: usize = 16;
/// Tags that are parsed into the match's rules and dealer, and so are not kept in `Record::tags`.
const RULE_TAGS: [&str; 3] = ["Seats", "Target", "Seed"];

/// The values of `RULE_TAGS`. The seed is omitted once the match is over, since no more hands will be dealt.
pub(crate) fn rule_tags(game: &Match) -> Vec<(&'static str, String)> {
    let (rules, seed) = (game.rules(), (!game.is_over()).then(|| game.dealer.seed.to_string()));
    RULE_TAGS
        .into_iter()
        .zip([rules.seats().len().to_string(), rules.target.to_string()].into_iter().chain(seed))
        .collect()
}

/// Each side's score: "104-56".
pub(crate) fn result(game: &Match) -> String {
    joined(&game.current().scores()[game.rules().sides()], "-")
}

/// The body of a record, which follows the tags.
pub(crate) fn hands_text(game: &Match) -> String {
    let mut text = String::new();
    for WrittenHand { deal, plays, points } in written_hands(game) {
        let deal = deal.map_or(HIDDEN.into(), |deal| joined(deal.iter().map(|hand| hand.join(" ")), " / "));
        text += &format!("{}{DEAL} {deal}\n", if text.is_empty() { "" } else { "\n" });
        text.extend(plays.chunks(TURNS_IN_A_LINE).map(|line| line.join(" ") + "\n"));
        text.extend(points.map(|points| format!("{POINTS} {}\n", joined(points, " "))));
    }
    text
}

/// Appends `record` and an empty line.
pub(crate) fn write_record(record: &Record<Match>, out: &mut String) {
    tags::write_format(record.last().rules().variant.name(), out);
    rule_tags(record.last()).iter().for_each(|(name, value)| tags::write(name, value, out));
    record.tags.iter().for_each(|(name, value)| tags::write(name, value, out));
    *out += &format!("\n{}\n", hands_text(record.last()));
}

/// Whether this tag is kept verbatim in `Record::tags`.
pub(super) fn is_kept(name: &str) -> bool {
    tags::is_name(name) && !tags::is_setting_name(name) && !RULE_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether another program has used one of our tag names with a different meaning.
fn is_foreign(name: &str, value: &str) -> bool {
    match name.to_ascii_lowercase().as_str() {
        "format" => !value.starts_with("reverses "),
        "game" => PartialRules::stated(Some(value), None, None).is_err(),
        _ => tags::is_setting_name(name),
    }
}

pub(super) fn begins(line: &str) -> bool {
    tags::begins(line) || after(DEAL, line).is_some()
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';', '%'])
}

/// What follows a `keyword` that begins the line.
fn after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_at_checked(keyword.len())?;
    first.eq_ignore_ascii_case(keyword).then(|| rest.strip_prefix(':').unwrap_or(rest).trim())
}

/// Consumes the whole record that starts on the next line, even if it is malformed.
pub(super) fn read(lines: &mut Lines<'_>, wanted: PartialRules) -> Result<Record<Match>, String> {
    let own_tags = tags::read(lines);
    let (mut body, mut comments) = (Vec::new(), Vec::new());
    while lines.peek().is_some_and(|line| !tags::begins(line) && !line.starts_with('{')) {
        let line = lines.take().unwrap_or_default();
        if is_comment(&line) { comments.push(line[1..].trim().to_owned()) } else { body.push(line) }
    }
    let own_tags = own_tags.and_then(|own| tags::is_own_format(&own).map(|_| own)).map_err(|refusal| refusal.cause)?;
    let hands = read_hands(&body)?;
    let stated = PartialRules::stated(
        tags::setting(&own_tags, "Game").as_deref(),
        number(&own_tags, "Seats")?,
        number(&own_tags, "Target")?,
    )?;
    let mut record = replay(wanted, stated, number(&own_tags, "Seed")?, &hands)?;
    record.tags = own_tags.into_iter().filter(|(name, value)| is_kept(name) || is_foreign(name, value)).collect();
    comments.retain(|comment| !comment.is_empty());
    record.tags.extend((!comments.is_empty()).then(|| ("Notes".into(), comments.join(" "))));
    Ok(record)
}

fn number<T: FromStr>(own_tags: &tags::Tags, name: &str) -> Result<Option<T>, String> {
    let read = |text: String| {
        text.parse().map_err(|_| format!("the {name} tag can't be {}; give a whole number", quoted(&text)))
    };
    tags::setting(own_tags, name).map(read).transpose()
}

fn read_hands(body: &[String]) -> Result<Vec<WrittenHand>, String> {
    let owned = |text| words(text).map(String::from).collect::<Vec<_>>();
    let mut hands: Vec<WrittenHand> = Vec::new();
    for line in body {
        if let Some(deal) = after(DEAL, line) {
            let deal = (!deal.eq_ignore_ascii_case(HIDDEN)).then(|| deal.split('/').map(owned).collect());
            hands.push(WrittenHand { deal, ..WrittenHand::default() });
            continue;
        }
        let number = hands.len();
        let hand = hands.last_mut().ok_or_else(|| {
            format!(
                "{} comes before any deal; begin each hand with \"deal\" and each seat's tiles between slashes",
                quoted(line)
            )
        })?;
        match after(POINTS, line).map(|points| words(points).map(str::parse::<u16>).collect()) {
            Some(Ok(points)) if hand.points.is_none() => hand.points = Some(points),
            Some(_) => {
                return Err(format!("hand {number}: {} should give one number for each seat, once", quoted(line)));
            }
            None => hand.plays.extend(owned(line)),
        }
    }
    Ok(hands)
}
