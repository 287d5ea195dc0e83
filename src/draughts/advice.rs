//! What is good or risky about a move, in plain words.

use super::board::{Board, Step};
use super::eval::{Regions, runaways};
use super::laws::Move;
use super::position::Position;
use super::variant::Variant;

pub(crate) fn merits<V: Variant>(position: &Position<V>, legal_move: Move<V>) -> Vec<String> {
    let opponent = !position.to_move();
    let Some(step) = legal_move.step() else { return vec![format!("makes {opponent} take after all")] };
    let before = position.state.board_for(legal_move);
    let after = before.played(step);
    let is_man = before.kings & step.from.bit() == 0;
    let runs = |board: &Board<V>| runaways(board).into_iter().fold(0, |all, men| all | men);
    let gain = exchange(&before, step);
    let huff = legal_move.huffed().map(|square| format!("huffs the piece on {square}"));
    let notes = [
        (step.taken != 0, format!("takes {}", pieces(step.taken.count_ones() as i32))),
        (!position.state.after(legal_move).has_move(), format!("leaves {opponent} no move")),
        (before.crowns(step), format!("crowns a king on {}", step.to)),
        (gain > 0 && after.capturers() != 0, format!("comes out of the exchange {} up", pieces(gain))),
        (gain >= 0 && after.capturers() == 0 && after.turned().capturers() != 0, "threatens a capture".into()),
        (gain >= 0 && is_man && runs(&after.turned()) & step.to.bit() != 0, "has a clear run to the crown".into()),
        (gain >= 0 && V::CENTRE & step.to.bit() != 0, "plays towards the centre".into()),
    ];
    let mut merits: Vec<String> = huff.into_iter().chain(that_apply(notes)).collect();
    if merits.is_empty() && gain == 0 {
        merits
            .push(if after.capturers() == 0 { "leaves nothing to be taken" } else { "offers an even exchange" }.into());
    }
    merits
}

pub(crate) fn faults<V: Variant>(position: &Position<V>, legal_move: Move<V>) -> Vec<String> {
    let Some(step) = legal_move.step() else { return Vec::new() };
    let (before, spelt) = (position.state.board_for(legal_move), position.spell_move(legal_move));
    let mut best = i32::MIN;
    before.for_each_step(|other| best = best.max(exchange(&before, other)));
    let gain = exchange(&before, step);
    let neglects = position.state.after(legal_move).neglect().is_some();
    let opens = runaways(&before.turned())[0] == 0 && runaways(&before.played(step))[0] != 0;
    that_apply([
        (neglects, format!("{spelt} would neglect a capture, and risk a huff")),
        (!neglects && gain < best.min(0), format!("{spelt} would lose {}", pieces(-gain))),
        (opens && step.taken == 0, format!("{spelt} would let {} crown", !before.to_move)),
    ])
    .collect()
}

fn that_apply(notes: impl IntoIterator<Item = (bool, String)>) -> impl Iterator<Item = String> {
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}

/// The pieces that `step` gains once the captures that it starts are over.
fn exchange<V: Variant>(board: &Board<V>, step: Step<V>) -> i32 {
    let next = board.played(step);
    let mut best_reply = None;
    if next.capturers() != 0 {
        next.for_each_step(|reply| best_reply = best_reply.max(Some(exchange(&next, reply))));
    }
    step.taken.count_ones() as i32 - best_reply.unwrap_or(0)
}

fn pieces(count: i32) -> String {
    if count == 1 { "a piece".into() } else { format!("{count} pieces") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::English;
    use crate::draughts::tests::{huffing, position};

    fn said(
        advice: fn(&Position<English>, Move<English>) -> Vec<String>,
        at: &Position<English>,
        text: &str,
    ) -> String {
        advice(at, at.parse_move(text).unwrap()).join("; ")
    }

    #[test]
    fn merits_and_faults_are_named() {
        assert_eq!(said(merits, &position("B:W18,27,29:B14"), "14x32"), "takes 2 pieces; crowns a king on 32");
        assert_eq!(said(faults, &position("B:W22,25:B14,1"), "14-18"), "14-18 would lose a piece");
        assert_eq!(said(faults, &position("B:W22,25:B14,1"), "1-5"), "");
        assert_eq!(said(faults, &position("B:W5,32:B1,12"), "1-6"), "1-6 would let White crown");
        assert_eq!(said(faults, &huffing("B:W18,30:B9,15"), "9-13"), "9-13 would neglect a capture, and risk a huff");
    }
}
