//! Saying in plain words what the article's advice sees in a move.

use super::eval::classic::hazards;
use super::position::Position;
use super::square::{Bits, CORNERS, EDGES, Move, Square, Squares, with_neighbours};
use super::stability::stable_discs;
use crate::game::Game;
use crate::text::joined;

/// What is good about a legal move, weightiest first.
pub(crate) fn merits(position: &Position, legal_move: Move) -> Vec<String> {
    let Move::Place(square) = legal_move else { return vec!["is forced: there is no move".into()] };
    let (mover, after) = (position.to_move(), position.after(legal_move));
    if position.rules().placements(position.board()) != 0 {
        return vec!["fills a centre square".into()];
    }
    if let Some(outcome) = after.outcome() {
        return vec![if outcome.winner == Some(mover) { "wins the game" } else { "ends the game" }.into()];
    }
    let replies = after.legal_squares();
    let threatened_corners = position.after(Move::Pass).legal_squares() & CORNERS & !replies & !square.bit();
    let newly_stable = (stable_discs(after.board().passed()) & !stable_discs(position.board())).count_ones();
    let fewest_otherwise = fewest_replies_but_for(position, square);
    let fewest_replies = fewest_otherwise.is_some_and(|fewest| replies.count_ones() <= fewest);

    let mut merits = Vec::new();
    let mut note = |applies: bool, merit: String| merits.extend(applies.then_some(merit));
    note(fewest_otherwise.is_none(), "is the only move".into());
    note(square.bit() & CORNERS != 0, format!("takes the corner {square}"));
    note(replies == 0, format!("makes {} pass", !mover));
    note(threatened_corners != 0, format!("keeps {} out of {}", !mover, names(threatened_corners)));
    note(newly_stable > 1, format!("makes {newly_stable} discs safe for good"));
    note(square.bit() & EDGES & !CORNERS & !hazards(position.board()) != 0, "takes a post on the edge".into());
    note(replies != 0 && fewest_replies, format!("leaves {} the fewest moves ({})", !mover, replies.count_ones()));
    note(exposed(position, square) == 0, "reverses only inner discs, so keeps the counters together".into());
    if merits.is_empty() && faults(position, legal_move).is_empty() {
        merits.push("gives no corner away".into());
    }
    merits
}

/// What is risky about a legal move, weightiest first.
pub(crate) fn faults(position: &Position, legal_move: Move) -> Vec<String> {
    const MANY_EXPOSED: u32 = 4;
    const MANY_MORE_REPLIES: u32 = 3;
    let Move::Place(square) = legal_move else { return Vec::new() };
    let (mover, after) = (position.to_move(), position.after(legal_move));
    let given = after.legal_squares() & CORNERS & !position.after(Move::Pass).legal_squares();
    let beside = with_neighbours(square.bit()) & after.board().empty_squares() & CORNERS & !given;
    let is_stable = stable_discs(after.board().passed()) & square.bit() != 0;
    let exposed = exposed(position, square);
    let replies = after.legal_squares().count_ones();
    let fewest = fewest_replies_but_for(position, square).unwrap_or(replies);

    let mut faults = Vec::new();
    let mut note = |applies: bool, fault: String| faults.extend(applies.then_some(fault));
    note(given != 0, format!("{square} would let {} take {}", !mover, names(given)));
    note(beside != 0 && !is_stable, format!("{square} would open {}", names(beside)));
    note(exposed >= MANY_EXPOSED, format!("{square} would reverse {exposed} discs on the frontier"));
    note(
        replies >= fewest + MANY_MORE_REPLIES,
        format!("{square} would leave {} {replies} moves, where {fewest} is possible", !mover),
    );
    faults
}

/// The fewest replies that any other move leaves.
fn fewest_replies_but_for(position: &Position, square: Square) -> Option<u32> {
    let others = Squares(position.legal_squares() & !square.bit());
    others.map(|other| position.after(Move::Place(other)).legal_squares().count_ones()).min()
}

/// How many of the reversed discs touch an empty square, and so give the other side moves.
fn exposed(position: &Position, square: Square) -> u32 {
    (position.flips(square) & with_neighbours(position.board().empty_squares() & !square.bit())).count_ones()
}

fn names(squares: Bits) -> String {
    joined(Squares(squares), " and ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Rules;
    use crate::reversi::random_games::random_game;

    #[test]
    fn corners_and_the_squares_beside_them_are_named() {
        let position: Position =
            format!("{:-<54}O--------- X", "------------------O--------X-----------------X").parse().unwrap();
        assert_eq!(merits(&position, "h8".parse().unwrap())[0], "takes the corner h8");
        assert_eq!(faults(&position, "b2".parse().unwrap()), ["b2 would open a1"]);
    }

    #[test]
    fn moves_are_compared_by_the_replies_that_they_leave() {
        let position: Position = "f5d6c3d3c4".parse().unwrap();
        assert_eq!(merits(&position, "b3".parse().unwrap()), ["leaves Black the fewest moves (8)"]);
        assert_eq!(faults(&position, "f4".parse().unwrap()), ["f4 would leave Black 11 moves, where 8 is possible"]);
    }

    #[test]
    fn every_move_gets_a_word_under_both_rule_sets() {
        for (rules, seed) in [Rules::Modern, Rules::Victorian].into_iter().cycle().zip(0..20) {
            for position in random_game(rules, seed) {
                for legal_move in position.legal_moves() {
                    let words = [merits(&position, legal_move), faults(&position, legal_move)].concat();
                    assert!(!words.is_empty(), "{legal_move} in {position:?}");
                }
            }
        }
    }
}
