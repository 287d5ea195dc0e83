//! A domino table as lines of text, in ASCII.

use crate::dominoes::history::History;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::layout::{Laid, Layout};
use crate::dominoes::legality::open_suits;
use crate::dominoes::tile::suit_name;
use crate::text::{joined, listed};

/// The number of tiles that fit in 80 columns after a label.
const TILES_IN_A_ROW: usize = 13;

/// The layout, the other players and the seat's own tiles.
pub(super) fn table(known: &Knowledge) -> String {
    let (history, rules) = (&known.history, known.history.rules());
    let other = |seat: usize| {
        let role = if rules.partner_of(known.seat) == Some(seat) { ", your partner," } else { "" };
        let passed = match history.passed_numbers(seat) {
            numbers if numbers.is_empty() => String::new(),
            numbers => format!(", and passed on {}", listed(numbers.into_iter().map(suit_name))),
        };
        let left = history.tiles_left(seat);
        format!("Seat {}{role} has {left} tile{}{passed}.", seat + 1, if left == 1 { "" } else { "s" })
    };
    let others = rules.seats().filter(|&seat| seat != known.seat).map(other);
    let own = format!("You, seat {}, have {}", known.seat + 1, known.hand);
    joined(layout(history).into_iter().chain(others).chain([own]), "\n")
}

/// The tiles on the table, and the ends. No lines before the lead.
pub(super) fn layout(history: &History) -> Vec<String> {
    let Some(Layout { lead, arms, .. }) = Layout::of(history) else { return Vec::new() };
    let outwards = |laid: &Laid| format!("[{}|{}]", laid.inner, laid.outer);
    let inwards = |laid: &Laid| format!("[{}|{}]", laid.outer, laid.inner);
    let mut lines = Vec::new();
    let mut add = |label: &str, tiles: Vec<String>| {
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        lines.extend(labels.zip(tiles.chunks(TILES_IN_A_ROW)).map(|(label, row)| format!("{label:7}{}", row.concat())));
    };
    if let [left, right] = &arms[..] {
        add("Line:", left.iter().rev().map(inwards).chain([&lead].into_iter().chain(right).map(outwards)).collect());
    } else {
        for (arm, number) in arms.iter().zip(1..) {
            add(&format!("Arm {number}:"), [&lead].into_iter().chain(arm).map(outwards).collect());
        }
    }
    let board = history.board();
    let count = board.rules.variant.divisor().map(|_| format!(", and count {}", board.ends.count()));
    lines.push(format!("The ends are {}{}.", open_suits(board), count.unwrap_or_default()));
    lines
}
