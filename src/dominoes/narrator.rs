//! Messages that report the play. None reveals a hidden tile.

use crate::dominoes::board::Board;
use crate::dominoes::contest::{Hand, Match};
use crate::dominoes::history::Scores;
use crate::dominoes::legality::open_suits;
use crate::dominoes::position::Ending;
use crate::dominoes::rules::{Rules, Variant};
use crate::dominoes::turn::Turn;
use crate::text::{joined, listed};

/// "Seat 2", or "Seats 1 and 3".
pub(crate) fn side_name(rules: Rules, side: usize) -> String {
    match rules.partner_of(side) {
        Some(partner) => format!("Seats {} and {}", side + 1, partner + 1),
        None => format!("Seat {}", side + 1),
    }
}

/// "Seat 2 wins", or "Seats 1 and 3 win".
fn side_does(rules: Rules, side: usize, verb: &str) -> String {
    format!("{} {verb}{}", side_name(rules, side), if rules.partner_of(side).is_some() { "" } else { "s" })
}

/// Reports a legal turn. `tiles` is the size of the mover's hand before the turn.
pub(crate) fn turn_report(board: &Board, turn: Turn, tiles: usize) -> String {
    let (seat, (ends, points)) = (board.mover() + 1, board.preview(turn));
    if turn == Turn::Go {
        return format!("Seat {seat} passes on {}.", open_suits(board));
    }
    let verb = if board.ends.is_before_lead() { "leads" } else { "plays" };
    let scored = if points > 0 { format!(", counts {} and scores {points}", ends.count()) } else { String::new() };
    let end = match (turn.tiles().len() == tiles, board.rules.variant) {
        (false, _) => ".",
        (true, Variant::TidleyWink) => " and calls \"Tidley-Wink!\"",
        (true, _) => ", and is out.",
    };
    format!("Seat {seat} {verb} {turn}{scored}{end}")
}

/// How a hand ended, and who scored what for the ending. Empty while the hand is in play.
pub(crate) fn hand_report(hand: &Hand) -> String {
    let (Some(settlement), rules) = (hand.settlement(), hand.history.rules()) else { return String::new() };
    let award = settlement.award.map(|(side, points)| match rules.variant {
        Variant::TidleyWink => format!("{} the hand", side_does(rules, side, "win")),
        _ => format!("{} {points}", side_does(rules, side, "score")),
    });
    match (settlement.ending, award) {
        (Ending::Target, _) => format!("That reaches {}.", rules.target),
        (Ending::Out(_), award) => format!("{} for going out.", award.unwrap_or_default()),
        (Ending::Blocked, award) => {
            let weights = listed(&hand.position.weights()[rules.sides()]);
            format!("Blocked, with {weights} pips left. {}.", award.unwrap_or("Nobody is lightest".into()))
        }
    }
}

/// "Seats 1 and 3: 12, Seats 2 and 4: 30".
pub(crate) fn score_line(rules: Rules, scores: &Scores) -> String {
    joined(rules.sides().map(|side| format!("{}: {}", side_name(rules, side), scores[side])), ", ")
}

/// How the last hand of a match ended, and who has won.
pub(crate) fn conclusion(game: &Match) -> String {
    let (rules, scores, last) = (game.rules(), game.current().scores(), hand_report(game.current()));
    let Some(winner) = game.winner() else { return format!("{last} The game is drawn.") };
    let runner_up = rules.sides().filter(|&side| side != winner).map(|side| scores[side]).max().unwrap_or(0);
    let wins = side_does(rules, winner, "win");
    match (rules.target, rules.variant) {
        (0, Variant::TidleyWink) => last,
        (0, variant) if variant.divisor().is_none() => format!("{last} {wins}."),
        _ => format!("{last} {wins}, {} to {runner_up}.", scores[winner]),
    }
}
