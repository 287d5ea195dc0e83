//! Telling from the head of a text whether it is about draughts, and which game.

use super::movetext::{Movetext, without_label};
use super::{fen, pdn, practice};
use crate::draughts::{English, Polish, Variant};
use crate::notation::tags;

/// The `GameType` that `head` is about, by its tag, its position or its first move.
/// What fits both boards is English, whose files seldom say so.
pub(super) fn game_type(head: &str) -> Option<u32> {
    let tag = |name: &str| head.split_once(&format!("[{name} \""))?.1.split('"').next();
    let line = head.lines().last().filter(|line| !tags::begins(line)).unwrap_or_default();
    let is_polish = match (tag("GameType").and_then(pdn::game_type), tag("FEN").unwrap_or(line)) {
        // Any other type is best refused by a reader that knows what a type is.
        (Some(number), _) => number == Polish::GAME_TYPE,
        (None, fen) if fen::begins(fen) => numbers(fen).any(|number| number > English::SQUARES),
        _ if practice::named(line).is_some() => false,
        _ => first_square(without_label(line), head.starts_with('['))? > English::SQUARES / 2,
    };
    Some(if is_polish { Polish::GAME_TYPE } else { English::GAME_TYPE })
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Where the first move of `line` starts, if the line begins with a move.
fn first_square(line: &str, follows_tags: bool) -> Option<u32> {
    let text = Movetext::of_line(line);
    let word = text.moves.first().filter(|word| word.chars().all(|c| c.is_ascii_digit() || "-x ".contains(c)))?;
    let is_square = |number| (1..=Polish::SQUARES).contains(&number);
    // A game of Reversi without moves is only its result, such as 34-30.
    let is_disc_count = follows_tags && word == line;
    match numbers(word).collect::<Vec<_>>()[..] {
        [from, to] if is_square(from) && is_square(to) && !is_disc_count => Some(from),
        _ => None,
    }
}
