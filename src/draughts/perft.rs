//! Perft, by the conventions of the published figures: draws are ignored, and a game that ends early adds no leaf.

use super::board::Board;
use super::captures::{Captures, Duplicates};
use super::laws::{Rules, State};
use super::variant::Variant;

pub(super) fn count<V: Variant>(state: &State<V>, rules: Rules<V>, depth: u32) -> u64 {
    // By convention, English figures count every capture route, and international ones merge routes with the same
    // result.
    let duplicates = if V::INTERNATIONAL { Duplicates::Merged } else { Duplicates::Apart };
    match depth {
        0 => 1,
        _ if !rules.huffing => count_steps(&state.board, depth, duplicates),
        _ => {
            let mut leaves = 0;
            state.for_each_move(rules, |legal_move| leaves += count(&state.after(legal_move), rules, depth - 1));
            leaves
        }
    }
}

/// `depth` is at least 1.
fn count_steps<V: Variant>(board: &Board<V>, depth: u32, duplicates: Duplicates) -> u64 {
    if depth == 1 {
        return count_leaves(board, duplicates);
    }
    let mut leaves = 0;
    let mut visit = |step| {
        let next = board.played(step);
        leaves += if depth == 2 { count_leaves(&next, duplicates) } else { count_steps(&next, depth - 1, duplicates) };
    };
    match board.capturers() {
        0 => board.for_each_quiet_step(visit),
        capturers => {
            let mut captures = Captures::new();
            board.list_captures(capturers, duplicates, &mut captures);
            captures.iter().for_each(|&step| visit(step));
        }
    }
    leaves
}

#[inline(always)]
fn count_leaves<V: Variant>(board: &Board<V>, duplicates: Duplicates) -> u64 {
    match board.capturers() {
        0 => board.count_quiet_steps().into(),
        capturers => {
            if let Some(jumps) = board.count_single_jumps(capturers) {
                return jumps.into();
            }
            let mut captures = Captures::new();
            board.list_captures(capturers, duplicates, &mut captures);
            captures.len() as u64
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::tests::position;
    use crate::draughts::{English, Polish};

    /// The figures published with the DCTL library, from depth 1.
    const ENGLISH: [u64; 14] =
        [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673, 1766623630, 7978439499];
    const POLISH: [(&str, &[u64]); 5] = [
        ("W:W31-50:B1-20", &[9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423, 258895763, 1665861398]),
        (
            "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
            &[14, 55, 1168, 5432, 87195, 629010, 9041010, 86724219, 1216917193],
        ),
        (
            "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38",
            &[6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88050, 377436, 1910989, 9872645, 58360286, 346184885],
        ),
        ("W:WK31-50:BK1-20", &[17, 79, 352, 1399, 7062, 37589, 217575, 1333217, 8558321, 58381162, 417920283]),
        ("W:W6,7,8,9,10:B41,42,43,44,45", &[9, 81, 795, 7578, 86351, 936311, 11448262, 138362698, 1799526674]),
    ];

    /// Checks the figures up to ten million, or up to `REVERSES_PERFT_LEAVES`.
    fn check<V: Variant>(fen: &str, duplicates: Duplicates, first_depth: u32, figures: &[u64]) {
        let most = std::env::var("REVERSES_PERFT_LEAVES").map_or(10_000_000, |text| text.parse().unwrap());
        let board = position::<V>(fen).state.board;
        for (depth, &leaves) in (first_depth..).zip(figures).filter(|&(_, &leaves)| leaves <= most) {
            assert_eq!(count_steps(&board, depth, duplicates), leaves, "{fen} at depth {depth}");
        }
    }

    #[test]
    fn english_counts_are_the_published_ones() {
        check::<English>("B:W21-32:B1-12", Duplicates::Apart, 1, &ENGLISH);
        check::<English>("B:W21-32:B1-12", Duplicates::Merged, 1, &[&ENGLISH[..11], &[388617999, 1766564893]].concat());
    }

    #[test]
    fn polish_counts_are_the_published_ones() {
        for (fen, figures) in POLISH {
            check::<Polish>(fen, Duplicates::Merged, 1, figures);
        }
        check::<Polish>(POLISH[0].0, Duplicates::Apart, 8, &[6483971, 41022614, 258935682, 1666207133]);
    }
}
