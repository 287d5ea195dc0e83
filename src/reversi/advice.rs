//! Explains a move in words: by modern Reversi strategy, and by the advice of the 1887 article.

use super::eval::classic::hazards;
use super::position::Position;
use super::square::{Bits, CORNERS, EDGES, Move, Square, Squares, with_neighbours};
use super::stability::stable_discs;
use crate::game::Game;
use crate::text::{joined, that_apply};

/// Only corners taken within this many plies of a line are credited to its first move.
const FORESEEN_PLIES: usize = 8;
/// The least difference, in moves or in discs, that is worth a remark.
const NOTABLE: u32 = 2;

/// What the first move of a line does, and what follows from it.
struct Effects {
    square: Square,
    after: Position,
    corners_won: Bits,
    corners_lost: Bits,
    replies: u32,
    newly_stable: u32,
    /// The flipped discs that touch an empty square, and so give the other side moves.
    frontier_flips: u32,
    /// The empty corner next to the new disc, unless that disc is stable.
    corner_beside: Bits,
}

impl Effects {
    /// Returns `None` if the line begins with a pass.
    fn of(position: &Position, line: &[Move]) -> Option<Self> {
        let Move::Place(square) = line[0] else { return None };
        let (mover, after) = (position.to_move(), position.after(line[0]));
        let end = line.iter().take(FORESEEN_PLIES).fold(*position, |position, &next| position.after(next));
        let (open_corners, empty) = (CORNERS & position.board().empty_squares(), after.board().empty_squares());
        let stable = stable_discs(after.board().passed());
        Some(Self {
            square,
            after,
            corners_won: open_corners & end.discs(mover),
            corners_lost: open_corners & end.discs(!mover),
            replies: after.legal_squares().count_ones(),
            newly_stable: (stable & !stable_discs(position.board())).count_ones(),
            frontier_flips: (position.flips(square) & with_neighbours(empty)).count_ones(),
            corner_beside: with_neighbours(square.bit() & !stable) & empty & CORNERS,
        })
    }
}

/// The good points of the first move of `line` that the first move of `rival` lacks.
pub(crate) fn merits(position: &Position, line: &[Move], rival: Option<&[Move]>) -> Vec<String> {
    let Some(own) = Effects::of(position, line) else { return vec!["is forced: there is no move".into()] };
    let (rival, opponent) = (rival.and_then(|rival| Effects::of(position, rival)), !position.to_move());
    if position.rules().placements(position.board()) != 0 {
        return vec!["fills a centre square".into()];
    }
    if let Some(outcome) = own.after.outcome() {
        return vec![if outcome.winner == Some(!opponent) { "wins the game" } else { "ends the game" }.into()];
    }
    let others = Squares(position.legal_squares() & !own.square.bit());
    let fewest_replies = others.map(|other| position.after(Move::Place(other)).legal_squares().count_ones()).min();
    let beats = |is_worse: &dyn Fn(&Effects) -> bool| rival.as_ref().is_none_or(is_worse);
    let later_corners = own.corners_won & !own.square.bit() & !rival.as_ref().map_or(0, |rival| rival.corners_won);
    let threatened = position.after(Move::Pass).legal_squares() & CORNERS & !own.square.bit();
    let saved = threatened & !own.after.legal_squares() & !own.corners_lost;
    let is_tightest = fewest_replies.is_some_and(|fewest| (1..=fewest).contains(&own.replies));
    that_apply([
        (fewest_replies.is_none(), "is the only move".into()),
        (own.square.bit() & CORNERS != 0, format!("takes the corner {}", own.square)),
        (later_corners != 0 && own.corners_lost == 0, format!("leads to {}", corners(later_corners))),
        (own.replies == 0 && beats(&|rival| rival.replies > 0), format!("makes {opponent} pass")),
        (
            saved != 0 && beats(&|rival| rival.after.legal_squares() & saved != 0),
            format!("denies {opponent} access to {}", names(saved)),
        ),
        (
            own.newly_stable >= NOTABLE && beats(&|rival| rival.newly_stable < own.newly_stable),
            format!("makes {} discs stable", own.newly_stable),
        ),
        (
            is_tightest && beats(&|rival| rival.replies > own.replies),
            format!("leaves {opponent} the fewest moves ({})", own.replies),
        ),
        (
            own.frontier_flips == 0 && beats(&|rival| rival.frontier_flips > 0),
            "is a quiet move, flipping no frontier disc".into(),
        ),
    ])
}

/// The bad points of the first move of `line` that the first move of `rival` avoids.
pub(crate) fn faults(position: &Position, line: &[Move], rival: Option<&[Move]>) -> Vec<String> {
    let Some(own) = Effects::of(position, line) else { return Vec::new() };
    let (rival, opponent) = (rival.and_then(|rival| Effects::of(position, rival)), !position.to_move());
    let mut faults = Vec::new();
    let wiped_out = |end: Position| end.count(!opponent) == 0 && end.outcome().is_some_and(|end| end.winner.is_some());
    if wiped_out(line.iter().fold(*position, |position, &next| position.after(next))) {
        faults.push("loses every disc".into());
    }
    let given = own.corners_lost & !rival.as_ref().map_or(0, |rival| rival.corners_lost);
    let is_at_once = matches!(line.get(1), Some(Move::Place(reply)) if reply.bit() == given);
    let kind = if own.square.bit() & EDGES == 0 { "an X-square" } else { "a C-square" };
    let beside = own.corner_beside & !given & !own.corners_won;
    faults.extend(that_apply([
        (given != 0, format!("lets {opponent} take {}{}", names(given), if is_at_once { "" } else { " before long" })),
        (
            beside != 0 && rival.as_ref().is_none_or(|rival| rival.corner_beside == 0),
            format!("is {kind}, beside the empty corner {}", names(beside)),
        ),
    ]));
    if let Some(Effects { square, replies, frontier_flips, .. }) = rival {
        faults.extend(that_apply([
            (
                own.replies >= replies + NOTABLE,
                format!("leaves {opponent} {} moves, where {square} leaves {replies}", own.replies),
            ),
            (
                own.frontier_flips >= frontier_flips + NOTABLE,
                format!("flips {} frontier discs, where {square} flips {frontier_flips}", own.frontier_flips),
            ),
        ]));
    }
    faults
}

/// Which pieces of the article's advice a move follows.
pub(crate) fn maxims(position: &Position, legal_move: Move) -> Vec<String> {
    let Some(Effects { square, frontier_flips, .. }) = Effects::of(position, &[legal_move]) else { return Vec::new() };
    let is_post = square.bit() & EDGES & !CORNERS & !hazards(position.board()) != 0;
    let is_inward = frontier_flips == 0 && position.flips(square) != 0;
    that_apply([
        (is_post, "takes a post along the outside, as the 1887 article advises".into()),
        (is_inward, "keeps the counters together, as the 1887 article advises".into()),
    ])
}

fn corners(squares: Bits) -> String {
    format!("the corner{} {}", if squares.count_ones() > 1 { "s" } else { "" }, names(squares))
}

fn names(squares: Bits) -> String {
    joined(Squares(squares), " and ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(moves: &str) -> Vec<Move> {
        moves.split(' ').map(|name| name.parse().unwrap()).collect()
    }

    #[test]
    fn corners_and_the_squares_beside_them_are_named() {
        let position: Position =
            format!("{:-<54}O--------- X", "------------------O--------X-----------------X").parse().unwrap();
        assert_eq!(merits(&position, &line("h8"), None)[0], "takes the corner h8");
        assert_eq!(faults(&position, &line("b2"), None), ["is an X-square, beside the empty corner a1"]);
    }

    #[test]
    fn a_corner_is_given_away_only_if_the_line_takes_it_and_the_rival_keeps_it() {
        let position: Position = "d3c3c4e3".parse().unwrap();
        let (soon, late) = (line("b2 b3 f3 a1"), line("b2 b3"));
        assert_eq!(faults(&position, &soon, None), ["lets White take a1 before long"]);
        assert!(!faults(&position, &late, None).concat().contains("take"));
        assert_eq!(faults(&position, &soon, Some(&soon)), [""; 0]);
    }

    #[test]
    fn moves_are_compared_by_the_replies_that_they_leave() {
        let position: Position = "f5d6c3d3c4".parse().unwrap();
        let (tight, loose) = (line("b3"), line("f4"));
        assert_eq!(merits(&position, &tight, Some(&loose)), ["leaves Black the fewest moves (8)"]);
        assert_eq!(faults(&position, &loose, Some(&tight)), ["leaves Black 11 moves, where b3 leaves 8"]);
        assert_eq!(faults(&position, &tight, Some(&loose)), [""; 0]);
    }
}
