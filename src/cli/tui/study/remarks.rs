//! What the analysis board says under the board.

use crate::cli::palette::{ACCENT, BAD, CURSOR, GOOD, MUTED, TEXT};
use crate::cli::tui::chrome::Message;
use crate::notation::Notation;
use crate::review::{Judgement, Reviewable};
use crate::study::analyst::Analyst;
use crate::study::board::StudyBoard;
use crate::text::{joined, printable};

/// The user's comment, what the review makes of the move ahead or the one just made, and the other ways on.
pub(super) fn remarks<G: Reviewable + Notation>(board: &StudyBoard<G>, analyst: &Analyst<G>) -> Vec<Message> {
    let (history, position) = (&board.history, board.history.position());
    let mut remarks = vec![(TEXT, printable(&board.comment().replace('\n', " ")))];
    let ahead = history.has_moves_ahead().then(|| analyst.judgement(history, history.ply())).flatten();
    let behind = history.stop_before(history.ply()).and_then(|ply| analyst.judgement(history, ply));
    remarks.extend(ahead.filter(|judged| judged.is_mistake()).or(behind).map(verdict));
    if position.outcome().is_some() {
        remarks.push((ACCENT, position.verdict()));
    }
    if history.departure().is_some_and(|ply| ply < history.ply()) {
        remarks.push((CURSOR, "This is a variation; r returns to the game.".into()));
    } else if let Some(review) = analyst.review.as_ref().filter(|_| history.ply() == 0 || !history.has_moves_ahead()) {
        remarks.push((MUTED, review.turning_sentence()));
    }
    if board.moves_here().count() > 1 {
        let spelt = board.moves_here().map(|(_, next)| position.spell_move(next));
        remarks.push((CURSOR, format!("The study goes on with {}.", joined(spelt, " or "))));
    }
    remarks
}

fn verdict<G: Reviewable>(judged: &Judgement<G>) -> Message {
    let [played, best] = [judged.played, judged.best()].map(|either| judged.position.spell_move(either));
    let mover = judged.mover();
    if judged.best() == judged.played {
        return (GOOD, format!("{mover}'s {played} was as good as any."));
    }
    let reason = judged.reasons().first().map(|reason| format!(": {reason}")).unwrap_or_default();
    let text =
        format!("{mover}'s {played} cost {} {}. Best was {best}{reason}.", judged.amount(judged.loss()), G::SCORE_UNIT);
    (if judged.is_mistake() { BAD } else { TEXT }, text)
}
