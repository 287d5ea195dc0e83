//! What may follow a board: the side to move, then moves or the scores of a problem file.

use std::fmt::Write;

use super::board::{self, Discs, strip_word};
use super::scan::holds_record;
use super::{moves, transcript};
use crate::game::{Colour, Game, ParseError};
use crate::notation::{Draft, Lines, Reading, RecordError, StatedScore, rules_of};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};
use crate::text::{joined, quoted};

/// A board string has no place for the rules, so they go in a comment.
const RULES_COMMENT: &str = "rules ";

/// Reads `rest`, which follows `discs` on their line.
pub(super) fn read(
    discs: Discs,
    rest: &str,
    following: &mut Lines<'_>,
    rules: Option<Rules>,
) -> Result<Reading<Position>, RecordError> {
    let (rest, comment) = rest.split_once(['%', '#']).unwrap_or((rest, ""));
    let own_rules = comment.trim().strip_prefix(RULES_COMMENT).filter(|name| name.parse::<Rules>().is_ok());
    let rules = rules_of::<Position>(None, own_rules, rules)?;
    // NTest's score leaves the empty squares out, so it can't be checked against ours.
    if discs.white_is_mover && rest.trim().parse::<i32>().is_ok() {
        return Ok(Record::new(discs.position(Colour::White, rules)).into());
    }
    let Some((side, rest)) = discs.side(rest) else {
        let below = Some(following).filter(|_| rest.trim().is_empty()).and_then(|lines| side_below(discs, lines));
        return Ok(Record::new(discs.position(below.ok_or_else(board::no_side)?, rules)).into());
    };
    let position = discs.position(side, rules);
    let rest = rest.trim_start();
    let rest = ["to move", "- - 0 1"].iter().find_map(|filler| strip_word(rest, filler)).unwrap_or(rest);
    let mut reading = match stated_scores(&position, rest) {
        Some(stated) => Reading { stated: stated?, ..Record::new(position).into() },
        None => transcript::read_after(position, rest, following)?,
    };
    if !comment.trim().is_empty() && own_rules.is_none() {
        reading.source.unread.add("comments");
    }
    Ok(reading)
}

/// Takes the second line of an FFO `.pos` file, and the free text under it.
fn side_below(discs: Discs, lines: &mut Lines<'_>) -> Option<Colour> {
    let (side, _) = discs.side(lines.peek().filter(|line| !holds_record(line))?)?;
    lines.take();
    while lines.ready(0).is_some_and(|line| !holds_record(line)) && !lines.follows_gap() {
        lines.take();
    }
    Some(side)
}

/// `; G8:+18; H1:+12;` or `; +18;`. `None` for anything else, such as Flippy's score, which leaves out the empty squares.
fn stated_scores(position: &Position, text: &str) -> Option<Result<Vec<StatedScore<Move>>, ParseError>> {
    let fields: Vec<&str> = text.split([';', ',']).map(str::trim).filter(|field| !field.is_empty()).collect();
    let first = fields.first()?;
    let is_score = match first.split_once(':') {
        Some((played, _)) => played.trim().len() == 2 || played.eq_ignore_ascii_case("pass"),
        None => fields.len() == 1 && first.parse::<i32>().is_ok(),
    };
    let scores = fields.iter().filter(|field| !field.starts_with("--:"));
    is_score.then(|| scores.map(|field| stated(position, field)).collect())
}

fn stated(position: &Position, field: &str) -> Result<StatedScore<Move>, ParseError> {
    let wrong = |cause: &str| ParseError::malformed(format!("the score {}: {cause}", quoted(field)));
    let (after, score) = field.split_once(':').map_or((None, field), |(after, score)| (Some(after.trim()), score));
    let after = after.map(|text| if moves::is_pass(text) { "pass" } else { text });
    let after = after.map(|text| position.parse_move(text)).transpose().map_err(|error| wrong(&error.to_string()))?;
    let score = score.trim().parse().ok().filter(|score| (-64..=64).contains(score));
    Ok(StatedScore {
        after,
        score: score.ok_or_else(|| wrong("write a move and a margin from -64 to 64, as in G8:+18"))?,
    })
}

/// Appends a game as a line of moves, after its board if that is not the usual start.
pub(super) fn write_game(record: &Record, out: &mut String) {
    let (start, moves) = (record.start(), moves::run_together(record));
    if *start == Position::start(start.rules()) && !moves.is_empty() {
        out.extend([&moves, "\n"]);
    } else {
        write_line(start, &moves, out);
    }
}

/// Appends the last position, with any scores that were stated for it.
pub(super) fn write(draft: &mut Draft<'_, Position>, out: &mut String) {
    let spelt = |&StatedScore { after, score }: &StatedScore<Move>| match after {
        Some(played) => format!("{played}:{score:+};"),
        None => format!("{score:+};"),
    };
    write_line(draft.record.last(), &joined(draft.take_stated_scores().iter().map(spelt), " "), out);
}

/// Appends a line of a board and the moves or scores, if any, that follow it.
fn write_line(position: &Position, moves: &str, out: &mut String) {
    let _ = write!(out, "{position};{}{moves}", if moves.is_empty() { "" } else { " " });
    if position.rules() != Rules::Modern {
        let _ = write!(out, " % {RULES_COMMENT}{}", position.rules());
    }
    out.push('\n');
}
