//! A review as comments, marks and variations in its game's tree.

use super::judgement::Judgement;
use super::summary::Review;
use crate::game::notes::Note;
use crate::game::variations::{GameTree, NodeId};
use crate::playable::BoardGame;
use crate::text::joined;

/// PGN's numbers for `?` and `??`.
const POOR: u8 = 2;
const VERY_POOR: u8 = 4;
/// A mistake that loses this much of the chance of winning gets `??`.
const BLUNDER: f64 = 0.25;

/// Adds the review to `tree`, whose main line is its game. What the tree already says is kept.
pub(crate) fn annotate<G: BoardGame>(review: &Review<G>, tree: &mut GameTree<G>) {
    let opening = review.opening().map(|name| format!(" Opening: {name}.")).unwrap_or_default();
    let scale = format!("Scores are in {} for the side that moved.", G::SCORE_UNIT);
    say(tree, NodeId::ROOT, &format!("Reviewed by reverses. {scale}{opening} {}", review.turning_sentence()));

    let line: Vec<_> = tree.line_from(NodeId::ROOT).collect();
    let steps: Vec<_> = line.windows(2).filter(|step| tree.position(step[0]).forced_pass().is_none()).collect();
    for judged in &review.moves {
        let (before, after) = (steps[judged.number - 1][0], steps[judged.number - 1][1]);
        say(tree, after, &comment(judged));
        if judged.is_mistake() {
            if !tree.notes(after).iter().any(|(_, note)| matches!(note, Note::Mark(_))) {
                tree.insert_note(
                    after,
                    Note::numbered_mark(if judged.chance_lost() >= BLUNDER { VERY_POOR } else { POOR }),
                );
            }
            let mut node = before;
            for (_, next) in judged.best_steps() {
                if !tree.is_full() {
                    node = tree.add(node, next);
                }
            }
        }
    }
}

fn comment<G: BoardGame>(judged: &Judgement<G>) -> String {
    let score = judged.score_text();
    if !judged.is_mistake() {
        return score;
    }
    let (best, best_score) = (judged.position.format_move(judged.best()), judged.best_score_text());
    let reasons = joined(judged.reasons().iter().map(|reason| format!(" {reason}.")), "");
    format!("{score}, where {best} scores {best_score}. {}{reasons}", judged.fall())
}

/// Puts `text` before the node's comment, unless an earlier review has.
fn say<G: BoardGame>(tree: &mut GameTree<G>, node: NodeId, text: &str) {
    if !tree.comment(node).starts_with(text) {
        tree.insert_note(node, Note::Comment(text.into()));
    }
}
