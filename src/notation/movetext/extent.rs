//! Finds where a game's movetext ends. The result is optional, so the next record or a paragraph of prose ends it too.

use super::lexer::{Dialect, Lexer, is_json, is_number, move_number, resumes, words};
use super::tokens::Movetext;
use crate::notation::game_formats::Notation;
use crate::notation::lines::Lines;
use crate::notation::{fields, tags};

/// A line with this many moves in a row is movetext, not prose about a game.
const SURELY_MOVES: usize = 3;

/// Reads a game that may take many lines. `is_tagged` says that tags came before it.
pub(crate) fn read<G: Notation, D: Dialect>(lines: &mut Lines<'_>, is_tagged: bool) -> Movetext {
    let mut lexer = Lexer::<D>::new(is_tagged);
    // Without tags, the caller has found the game's beginning on the next line.
    let mut is_first = !is_tagged;
    while std::mem::take(&mut is_first) || goes_on::<G, D>(&lexer, lines) {
        match lexer.open_comment {
            Some(_) => lexer.break_line(&lines.untidy()),
            None => lexer.break_line("\n"),
        }
        let length = lexer.read_line(lines.peek().unwrap_or_default());
        lines.advance(length);
    }
    lexer.finish()
}

fn goes_on<G: Notation, D: Dialect>(lexer: &Lexer<D>, lines: &mut Lines<'_>) -> bool {
    if lexer.has_ended() && lexer.open_comment.is_none() {
        // A comment directly under the result belongs to the game.
        let is_comment = |line: &str| line.starts_with(['{', ';']) && !is_json(line) && line != "{";
        return lexer.has_result()
            && lines.ready(0).is_some_and(is_comment)
            && !lines.is_in_mid_line()
            && !lines.follows_gap();
    }
    let after_gap = lines.peek().is_some() && lines.follows_gap();
    let Some(line) = lines.peek() else { return false };
    if tags::begins(line) {
        // After a blank line, a tag ends even a comment that was left open.
        return lexer.open_comment.is_some() && !after_gap;
    }
    if lexer.open_comment.is_some() || !lexer.open_variations.is_empty() {
        return true;
    }
    if move_number::<D>(line).is_some() {
        return !lexer.has_moves || resumes::<D>(line);
    }
    let is_note = line.starts_with(['{', ')', '$', ';', '%']) || line.starts_with('(') && !line.starts_with("(;");
    if is_json(line) || !is_note && D::begins_record(line, lexer.has_moves) {
        return false;
    }
    if is_note || line.starts_with("(;") || line.starts_with("/FEN") || holds_moves::<D>(line, after_gap) {
        return is_note || !fields::is_at::<G>(lines, 0);
    }
    // Prose in the middle of a game is read as part of the game, and so reported as its error.
    let is_sequel = |next: &str| move_number::<D>(next).is_some() || !after_gap && !D::begins_record(next, true);
    lines.ready(1).is_some_and(|next| resumes::<D>(next) && is_sequel(next))
}

/// Whether `line` is moves, perhaps with a typo, rather than prose.
fn holds_moves<D: Dialect>(line: &str, after_gap: bool) -> bool {
    let words = words::<D>(line).filter(|word| !is_number(word) && !fields::is_label(word.trim_end_matches(':')));
    let are_moves: Vec<bool> =
        words.map(|word| D::is_move(word) || D::is_result(word) && !line.contains(':')).collect();
    let strays = are_moves.iter().filter(|&&is_move| !is_move).count();
    match are_moves[..] {
        // A line break may separate a move number from its move.
        [] => is_number(line) || line.starts_with(['.', '!', '?']),
        [true, true, ..] => true,
        [true, ..] if !after_gap => true,
        _ if strays <= 1 && strays < are_moves.len() => true,
        _ => !after_gap && are_moves.windows(SURELY_MOVES).any(|run| !run.contains(&false)),
    }
}
