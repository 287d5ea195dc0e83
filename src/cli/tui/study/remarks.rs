//! What the analysis board says under the board.

use crate::cli::palette::{ACCENT, BAD, CURSOR, GOOD, MUTED, TEXT};
use crate::cli::tui::chrome::Message;
use crate::playable::BoardGame;
use crate::review::Judgement;
use crate::study::analyst::Analyst;
use crate::study::board::StudyBoard;
use crate::text::{joined, printable};

/// The user's comment, the review's verdict on the last move, and the other continuations. The review's remarks are
/// left out
/// if the next move `is_explained` in the mistake panel.
pub(super) fn remarks<G: BoardGame>(board: &StudyBoard<G>, analyst: &Analyst<G>, is_explained: bool) -> Vec<Message> {
    let (history, position) = (&board.history, board.history.position());
    let mut remarks = vec![(TEXT, printable(&board.comment().replace('\n', " ")))];
    let behind = history.stop_before(history.ply()).and_then(|ply| analyst.judgement(history, ply));
    remarks.extend(behind.filter(|_| !is_explained).map(verdict));
    if position.outcome().is_some() {
        remarks.push((ACCENT, position.verdict()));
    }
    if history.departure().is_some_and(|ply| ply < history.ply()) {
        remarks.push((CURSOR, "This is a variation; r returns to the game.".into()));
    } else if let Some(review) =
        analyst.review.as_ref().filter(|_| !is_explained && (history.ply() == 0 || !history.has_moves_ahead()))
    {
        let turn = review
            .turning_point()
            .map(|turn| format!("The game turned at move {}; m goes through the mistakes.", turn.label().number));
        remarks.push((MUTED, turn.unwrap_or_else(|| review.turning_sentence())));
    }
    if board.moves_here().count() > 1 {
        let spelt = board.moves_here().map(|(_, next)| position.format_move(next));
        remarks.push((CURSOR, format!("The study goes on with {}.", joined(spelt, " or "))));
    }
    remarks
}

fn verdict<G: BoardGame>(judged: &Judgement<G>) -> Message {
    let [played, best] = [judged.played(), judged.best()].map(|either| judged.position.format_move(either));
    let mover = judged.mover();
    if judged.best() == judged.played() {
        return (GOOD, format!("{mover}'s {played} was as good as any."));
    }
    let reason = judged.reasons().first().map(|reason| format!(": {reason}")).unwrap_or_default();
    let text = format!("{mover}'s {played} cost {}. Best was {best}{reason}.", judged.loss_text());
    (if judged.is_mistake() { BAD } else { TEXT }, text)
}
