//! Records in the shape of chess's PGN, our own saved games among them.

use super::moves::{self, play_all, play_from_start};
use super::parse_position;
use super::scan::Scan;
use super::verdict::Verdict;
use crate::game::ParseError;
use crate::notation::{Entry, Lines, MAX_NESTING, MoveWriter, folded, rules_of, tags};
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};
use crate::text::quoted;

/// The `Format` tag of our saved games, up to the version.
const OUR_FORMAT: &str = "reverses ";
const VERSION: u32 = 1;
/// Tags that say how to read the moves. A record holds their meaning, not them.
const FRAMING: [&str; 6] = ["Format", "Game", "Rules", "Position", "FEN", "SetUp"];

pub(super) fn read(lines: &mut Lines<'_>, rules: Option<Rules>) -> Result<Entry<Position>, ParseError> {
    let tags = tags::read(lines);
    let body = Body::read(lines);
    let mut tags = tags?;
    let tag = |name: &str| tags.iter().find(|(key, _)| key == name).map(|(_, value)| folded(value));
    let version = tag("Format").and_then(|format| format.strip_prefix(OUR_FORMAT)?.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(ParseError(format!(
            "it is in format {version}, and this program reads {VERSION}; upgrade reverses"
        )));
    }
    if tag("GameType").is_some_and(|kind| kind.starts_with("20") || kind.starts_with("21")) {
        return Err(ParseError("this is a game of draughts; keep each game in a file of its own kind".into()));
    }
    if tag("Variant").is_some_and(|variant| variant.to_lowercase().starts_with("anti")) {
        return Err(super::anti_game());
    }
    // Other programs may use these two tags for something else.
    let own_rules = tag("Rules").filter(|name| version.is_some() || name.parse::<Rules>().is_ok());
    let game = tag("Game").filter(|_| version.is_some());
    let rules = rules_of::<Position>(game.as_deref(), own_rules.as_deref(), rules)?;
    let entry = match tag("Position").or_else(|| tag("FEN")) {
        Some(board) => play_all(Record::new(parse_position(&board, rules)?), &body.moves)?.into(),
        None => play_from_start(&body.moves, rules)?,
    };
    if let Some(fault) = body.fault {
        return Err(moves::at_next_move(&entry.record, fault));
    }
    tags.retain(|(name, _)| !FRAMING.contains(&name.as_str()));
    let mut entry = entry.tagged(tags);
    if let Some(result) = body.result.filter(|result| result != "*" && entry.record.tag("Result").is_none()) {
        entry.record.set_tag("Result", result);
    }
    Ok(entry)
}

/// What follows the tags.
#[derive(Default)]
struct Body {
    moves: Vec<Move>,
    result: Option<String>,
    /// The first thing that made no sense. No move after it is kept.
    fault: Option<String>,
    /// Whether a move number has been met.
    numbered: bool,
    in_comment: bool,
    variations: usize,
}

impl Body {
    fn read(lines: &mut Lines<'_>) -> Self {
        let mut body = Self::default();
        while body.result.is_none() && lines.peek().is_some() {
            // After a blank line, a tag ends even a comment that was left open.
            let is_free = !body.in_comment || lines.follows_gap();
            let is_open = body.in_comment || body.variations > 0 || body.is_amid_moves(lines);
            let belongs = |line: &&str| !(is_free && tags::begins(line)) && (is_open || body.goes_on_with(line));
            let Some(line) = lines.peek().filter(belongs) else { break };
            let length = body.read_line(line);
            lines.advance(length);
        }
        if body.in_comment || body.variations > 0 {
            body.fault.get_or_insert("a comment or a variation is not closed".into());
        }
        body
    }

    /// Whether the next line, whatever it holds, has numbered moves of this game straight after it.
    fn is_amid_moves(&self, lines: &mut Lines<'_>) -> bool {
        let is_odd = lines.peek().is_some_and(|line| !tags::begins(line) && !self.goes_on_with(line));
        is_odd
            && !lines.follows_gap()
            && lines.ready(1).map(Scan::of).is_some_and(|next| next.resumes && next.is_part())
    }

    /// A game need not end in a result, so prose or another kind of record ends it too.
    fn goes_on_with(&self, line: &str) -> bool {
        let first = line.split(is_separator).next().unwrap_or_default();
        let is_number = first.parse::<u32>().is_ok() && (first == line || line[first.len()..].starts_with('.'));
        let is_remark =
            line.starts_with(['{', '(', '$', ';', '%']) && !line.starts_with("(;") && !line.starts_with("{\"");
        let has_moves = || {
            let scan = Scan::of(&folded(line));
            let is_new_game = scan.words == 1 && !self.moves.is_empty() && scan.is_whole_game();
            !is_new_game && (scan.is_part() || scan.fault.is_some())
        };
        is_number || is_remark || is_result(first) || has_moves()
    }

    /// Returns how much of `line` is this game's: another may follow on it.
    fn read_line(&mut self, line: &str) -> usize {
        let mut rest = line;
        while let Some(first) = rest.chars().next().filter(|_| self.result.is_none()) {
            let mut length = first.len_utf8();
            match first {
                _ if self.in_comment => self.in_comment = first != '}',
                '{' => self.in_comment = true,
                '[' if tags::begins(rest) => break,
                ';' | '%' => length = rest.len(),
                '(' if self.variations == MAX_NESTING => {
                    self.fault = Some(format!("variations nest more than {MAX_NESTING} deep"));
                    (self.variations, length) = (0, rest.len());
                }
                '(' => self.variations += 1,
                ')' => self.variations = self.variations.saturating_sub(1),
                _ if self.variations > 0 || is_separator(first) => {}
                _ => {
                    length = rest.find(|c| is_separator(c) || "{();".contains(c)).unwrap_or(rest.len());
                    self.read_word(&folded(&rest[..length]));
                }
            }
            rest = &rest[length..];
        }
        line.len() - rest.len()
    }

    fn read_word(&mut self, word: &str) {
        let is_number = word.parse::<u32>().is_ok();
        // In "1. 11-15" or "1. 56", the first move would pass for a result or a move number.
        if self.numbered && self.moves.is_empty() && (is_number || word != "*" && is_result(word)) {
            self.fault
                .get_or_insert(format!("{} is not a square from a1 to h8; is this a game of draughts?", quoted(word)));
        }
        self.numbered |= is_number;
        if is_result(word) {
            self.result = Some(word.to_owned());
        } else if self.fault.is_none() && !word.starts_with('$') {
            match moves::parse_run(word) {
                Ok(run) => self.moves.extend(run),
                Err(ParseError(cause)) => self.fault = Some(cause),
            }
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '.' | ',' | '!' | '?')
}

fn is_result(word: &str) -> bool {
    word == "*" || Verdict::parse(word).is_some()
}

pub(super) fn write(record: &Record, out: &mut String) {
    let start = record.start();
    let stated = record.tag("Result").filter(|result| is_result(result));
    let result = stated.map(String::from).or_else(|| Some(Verdict::of(record)?.to_string())).unwrap_or("*".into());
    if start.rules() != Rules::Modern {
        tags::write("Format", &format!("{OUR_FORMAT}{VERSION}"), out);
        tags::write("Game", "reversi", out);
        tags::write("Rules", &start.rules().to_string(), out);
    }
    for (name, value) in record.tags.iter().filter(|(name, _)| !FRAMING.contains(&name.as_str())) {
        tags::write(name, value, out);
    }
    if record.tag("Result").is_none() {
        tags::write("Result", &result, out);
    }
    if *start != Position::start(start.rules()) {
        tags::write("Position", &start.to_string(), out);
    }
    out.push('\n');
    let (mut writer, mut spelt) = (MoveWriter::new(start, out), String::new());
    for &played in record.moves() {
        spelt.clear();
        moves::spell(played, &mut spelt);
        writer.play(&spelt);
    }
    writer.finish(&result);
    out.push('\n');
}
