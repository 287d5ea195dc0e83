//! Replaying a text's moves. Where the notation is ambiguous, the interpretation that is legal to the end is taken.

use std::borrow::Cow;

use super::moves::captures_fitting;
use super::moves::{is_algebraic, numbered};
use crate::draughts::{Position, Variant};
use crate::game::Record;
use crate::notation::movetext::{Movetext, Token, with_annotations};
use crate::notation::{ReadErrorKind, Reading, RecordError};

/// The most interpretations of ambiguous captures (given by their ends only) that are followed at once.
const MOST_READINGS: usize = 16;
const BRACKETS: &str = "the moves in brackets were read as the other side's, not as variations";
const ALGEBRAIC: &str = "its squares are named as on a chessboard, which is read only for English draughts";

/// The game that `text` plays from `start`.
pub(super) fn replay<V: Variant>(start: &Position<V>, text: &Movetext) -> Result<Reading<Position<V>>, RecordError> {
    let mut text = Cow::Borrowed(text);
    if text.main_line().any(is_algebraic) {
        if V::INTERNATIONAL {
            return Err(ReadErrorKind::Unsupported.because(ALGEBRAIC));
        }
        // PlayStrategy seats the side that begins at rank 1, and English books the other.
        let by_numbers = |black_below| {
            let mut text = Movetext::clone(&text);
            text.has_other_squares = true;
            text.respell(|word| numbered::<V>(word, black_below).map(|word| vec![word]));
            text
        };
        let opens = |text: &Movetext| text.main_line().next().is_some_and(|word| start.parse_move(word).is_ok());
        text = Cow::Owned(Some(by_numbers(false)).filter(opens).unwrap_or_else(|| by_numbers(true)));
    }
    let found = as_written(start, &text);
    if found.as_ref().is_ok_and(|reading| reading.notes.is_empty()) || !has_replies_in_brackets(&text) {
        return found;
    }
    text.to_mut().tokens.retain(|token| !matches!(token, Token::Open(_) | Token::Close));
    as_written(start, &text).map(|reading| reading.noting(Some(BRACKETS))).or(found)
}

/// Dutch books write `32-27 (17-21) 34-29`.
fn has_replies_in_brackets(text: &Movetext) -> bool {
    text.tokens.windows(3).any(|tokens| matches!(tokens, [Token::Open(_), Token::Word(_), Token::Close]))
        && text.tokens.iter().filter(|token| matches!(token, Token::Open(_))).count() + 1 >= text.main_line().count()
}

fn as_written<V: Variant>(start: &Position<V>, text: &Movetext) -> Result<Reading<Position<V>>, RecordError> {
    let mut readings = vec![Record::new(start.clone())];
    let mut ambiguity = None;
    for word in text.main_line() {
        let (mut forks, mut refusal) = (Vec::new(), None);
        readings.retain_mut(|record| {
            let Err(error) = record.push_text(word) else { return true };
            refusal.get_or_insert(at_next_move(record, error.into()));
            for capture in captures_fitting(record.last(), word) {
                forks.push(record.clone());
                forks.last_mut().into_iter().for_each(|fork| fork.push(capture));
            }
            false
        });
        let is_forked = !forks.is_empty();
        readings.append(&mut forks);
        match refusal {
            Some(refusal) if readings.is_empty() => return Err(refusal),
            Some(refusal) if is_forked => {
                ambiguity = ambiguity.or(Some(ReadErrorKind::Ambiguous.because(refusal.cause)))
            }
            _ => {}
        }
        if readings.len() > MOST_READINGS {
            break;
        }
        ambiguity = ambiguity.filter(|_| readings.len() > 1);
    }
    let record = ambiguity.map_or_else(|| Ok(readings.swap_remove(0)), Err)?;
    match &text.fault {
        Some(fault) => Err(at_next_move(&record, fault.clone())),
        None => with_annotations(record, text),
    }
}

fn at_next_move<V: Variant>(record: &Record<Position<V>>, refusal: RecordError) -> RecordError {
    let number = (record.moves().len() + usize::from(record.start().to_move() != V::FIRST_TO_MOVE)) / 2 + 1;
    refusal.at(format!("{}'s move {number}", record.last().to_move()))
}
