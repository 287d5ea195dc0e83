//! Lines that hold a FEN, moves or both: one game to a line, or spread over several.

use super::dialect::{self, Pdn};
use super::{fen, hub, pdn, practice};
use crate::draughts::{Position, Rules, Variant};
use crate::game::Record;
use crate::notation::movetext::{Dialect, Movetext};
use crate::notation::tags::Tags;
use crate::notation::{Found, Lines, fields};
use crate::text::quoted;

/// The most lines joined into one game: more than any game has moves.
const MOST_JOINED_LINES: usize = 1000;
/// 4 moves in a row count as a game, whatever follows them.
const SURELY_A_GAME: usize = 4;
/// How many characters into a line the start of a record is looked for.
const LONGEST_LABEL: usize = 400;

/// The length of a label such as "My game:" before a FEN or a game. 0 if there is none, or if the moves are merely
/// mentioned in prose.
pub(super) fn prose_before(line: &str) -> usize {
    if is_comment(line) || line.starts_with("start ") {
        return 0;
    }
    let is_game = |text: &str| {
        let text = dialect::read_line(text);
        let moves = text.main_line().take_while(|word| Pdn::is_move(word)).count();
        moves >= SURELY_A_GAME || moves > 1 && moves == text.main_line().count()
    };
    let begins_word = |&at: &usize| !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-');
    let mut starts = line.char_indices().map(|(at, _)| at).take(LONGEST_LABEL).filter(begins_word);
    let start = starts.find(|&at| {
        let text = &line[at..];
        fen::begins(text) || text.starts_with(|c: char| c.is_ascii_digit()) && begins_with_move(text)
    });
    // A link or a quoted cell may go on after the record, but the record must be all there.
    start
        .filter(|&at| at > 0 && !begins_with_move(line) && (fen::begins(&line[at..]) || is_game(&line[at..])))
        .unwrap_or(0)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#']) || line.starts_with("//") || line.starts_with(';') && !line[1..].contains(';')
}

fn begins_with_move(text: &str) -> bool {
    let head = text.char_indices().nth(80).map_or(text, |(end, _)| &text[..end]);
    dialect::read_line(head).main_line().next().is_some_and(Pdn::is_move)
}

/// Reads a line, and any following lines that continue its game. Lines are separate games whenever each can be one.
pub(super) fn read<V: Variant>(lines: &mut Lines<'_>, rules: Option<Rules<V>>) -> Found<Position<V>> {
    let line = lines.take()?;
    if let Some(practice) = practice::named(&line) {
        return Some(practice.record(rules).map(Into::into).map_err(Into::into));
    }
    let (first, rest) = line.split_once(' ').unwrap_or((&line, ""));
    let of_hub = match hub::squares_in(first).map(|_| hub::read_position::<V>(first)).transpose() {
        Ok(position) => position.map(|position| fen::write(&position.state)),
        Err(cause) => return Some(Err(cause.into())),
    };
    let (fen, moves) = match (first, rest) {
        ("start", moves) => ("", moves),
        _ if of_hub.is_some() => (of_hub.as_deref().unwrap_or_default(), rest),
        _ if fen::begins(&line) => fen::split(line.split('&').next().unwrap_or_default()),
        _ if is_meant_for_moves(&line) => ("", &*line),
        _ => return None,
    };
    let read = |text: &Movetext| pdn::reading(Tags::from([("FEN".into(), fen.into())]), text.clone(), rules);
    let mut text = dialect::read_line(moves);
    let found = read(&text);
    let Some(so_far) = found.as_ref().ok().filter(|_| text.end.is_none()) else { return Some(found) };
    let mut is_longer = false;
    for continuation in continuations(&so_far.record, lines) {
        lines.take();
        text.append(continuation);
        is_longer = true;
    }
    Some(if is_longer { read(&text) } else { found })
}

fn is_meant_for_moves(line: &str) -> bool {
    let is_numbers = line.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
    !is_comment(line) && !Pdn::is_result(line) && (begins_with_move(line) || is_numbers && line.contains(' '))
}

/// The following lines that continue `record`, whether or not all their moves are legal.
fn continuations<V: Variant>(record: &Record<Position<V>>, lines: &mut Lines<'_>) -> Vec<Movetext> {
    let (mut last, start) = (record.last().clone(), Position::<V>::start(record.start().rules()));
    let (mut texts, mut sure) = (Vec::new(), 0);
    while texts.len() < MOST_JOINED_LINES
        && !fields::is_at::<Position<V>>(lines, texts.len())
        && let Some(line) = lines.ready(texts.len())
        && !is_comment(line)
        && !fen::begins(line)
        && !line.starts_with("start")
        && !line.starts_with('[')
    {
        let text = dialect::read_line(line);
        // One stray word before the moves is an error in the game; more than one make the line prose.
        let strays = text.main_line().take_while(|word| !Pdn::is_move(word)).count();
        let words: Vec<&str> = text.main_line().skip(strays).collect();
        let (as_continuation, after) = playable_prefix(&last, &words);
        let (as_new, _) = playable_prefix(&start, &words);
        let is_spoilt = as_continuation == 0 && as_new == 0 && sure > 0 && strays == 0 && !words.is_empty();
        if strays > 1 && as_continuation > as_new {
            let note = format!("{} below it was taken for a remark, and its moves were not played", quoted(line));
            lines.note(&note);
        }
        if strays > 1 || as_continuation < as_new || as_continuation == 0 && !is_spoilt {
            break;
        }
        let stops = as_continuation < words.len() || text.end.is_some();
        texts.push(text);
        sure = if as_continuation > as_new || sure > 0 { texts.len() } else { sure };
        if stops {
            break;
        }
        last = after;
    }
    texts.truncate(sure);
    texts
}

/// How many of `words` can be played from `position`, and where they lead.
fn playable_prefix<V: Variant>(position: &Position<V>, words: &[&str]) -> (usize, Position<V>) {
    let mut record = Record::new(position.clone());
    (words.iter().take_while(|word| record.push_text(word).is_ok()).count(), record.last().clone())
}

pub(super) fn write<V: Variant>(record: &Record<Position<V>>, out: &mut String) {
    let line = match (record.start().is_start(), record.transcript()) {
        (true, moves) if moves.is_empty() => "start".into(),
        (true, moves) => moves,
        (false, moves) => format!("{} {moves}", fen::write(&record.start().state)),
    };
    out.extend([line.trim_end(), "\n"]);
}
