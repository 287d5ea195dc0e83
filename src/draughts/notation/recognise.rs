//! Detecting from the start of a text whether it holds draughts, and which variant.

use super::dialect::{self, Pdn};
use super::kinds::Kind;
use super::{fen, hub, line, practice};
use crate::draughts::{English, Polish, Position, Variant};
use crate::game::Record;
use crate::notation::movetext::Dialect;
use crate::notation::tags::{self, Tags};

const ENGLISH: &[u32] = &[English::GAME_TYPE];
const POLISH: &[u32] = &[Polish::GAME_TYPE];
const EITHER: &[u32] = &[English::GAME_TYPE, Polish::GAME_TYPE];

/// Each `GameType` that `head` may be about, by its tags, its position or its first moves.
pub(super) fn game_types(head: &str) -> &'static [u32] {
    let (mut tags, mut last) = (Tags::new(), "");
    for line in head.lines() {
        let own;
        (own, last) = tags::split_off(line);
        tags.extend(own);
    }
    let prose = line::prose_before(last);
    let text = &last[prose..];
    match (Kind::named_by(&tags), tags::setting(&tags, "FEN").as_deref().unwrap_or(fen::split(text).0)) {
        (Some(Kind::Played(Polish::GAME_TYPE)), _) => POLISH,
        // Unsupported variants go to the English reader too, since it can name them in its error.
        (Some(_), _) => ENGLISH,
        (None, fen) if fen::begins(fen) && fen::highest_square(fen) > Some(English::SQUARES) => POLISH,
        (None, fen) if fen::begins(fen) => EITHER,
        (None, word) if hub::squares_in(word).is_some_and(|squares| squares > 40) => POLISH,
        (None, word) if hub::squares_in(word).is_some() => ENGLISH,
        _ if practice::named(text).is_some() => ENGLISH,
        _ => by_first_moves(text, prose > 0, !tags.is_empty()).unwrap_or_default(),
    }
}

/// `None` unless `text` begins with a move.
fn by_first_moves(text: &str, follows_prose: bool, follows_tags: bool) -> Option<&'static [u32]> {
    let movetext = dialect::read_line(text);
    let words: Vec<&str> = movetext.main_line().take(2).collect();
    let first = *words.first()?;
    let squares: Vec<u32> = first.split(['-', 'x']).map(|square| square.trim().parse().ok()).collect::<Option<_>>()?;
    let &[from, to] = &squares[..] else { return None };
    // A game of Reversi without moves is only its result, such as 34-30.
    let is_disc_count = follows_tags && first == text;
    let begins_game = opens::<English>(&words) || opens::<Polish>(&words);
    let is_sure =
        begins_game || !follows_prose && (movetext.is_numbered || words.iter().all(|word| Pdn::is_move(word)));
    let are_squares = [from, to].iter().all(|square| (1..=Polish::SQUARES).contains(square));
    (are_squares && is_sure && !is_disc_count).then_some(if from > English::SQUARES / 2 { POLISH } else { ENGLISH })
}

/// Whether the moves among `words` begin a game.
fn opens<V: Variant>(words: &[&str]) -> bool {
    let mut record = Record::new(Position::<V>::start(Default::default()));
    words.iter().filter(|word| Pdn::is_move(word)).all(|word| record.push_text(word).is_ok())
}
