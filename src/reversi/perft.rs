//! Perft: leaf counts that check move generation against published figures.

use super::board::Board;
use super::kernel::Kernel;
use super::rules::Rules;
use super::square::Squares;
use crate::cpu::{KernelChoice, with_kernel};

/// Counts the leaves at `depth`. A pass is a ply, and a game that ends early is 1 leaf.
pub(crate) fn count(board: Board, rules: Rules, depth: u32, choice: KernelChoice) -> u64 {
    if depth == 0 { 1 } else { with_kernel!(choice, |kernel| leaves(kernel, board, rules, depth)) }
}

fn leaves<K: Kernel>(kernel: K, board: Board, rules: Rules, depth: u32) -> u64 {
    kernel.run(
        #[inline(always)]
        move || {
            let legal = kernel.legal_squares(board, rules);
            if depth == 1 {
                return u64::from(legal.count_ones().max(1));
            }
            if legal == 0 {
                let over = kernel.moves(board.passed()) == 0;
                return if over { 1 } else { leaves(kernel, board.passed(), rules, depth - 1) };
            }
            let mut total = 0;
            for square in Squares(legal) {
                let child = board.played(square, kernel.legal_flips(board, square, rules));
                total += leaves(kernel, child, rules, depth - 1);
            }
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::Position;

    #[test]
    fn every_kernel_matches_the_known_counts_under_both_rules() {
        let modern = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284];
        let victorian = [4, 12, 24, 24, 96, 320, 1536, 6624, 38208, 220736, 1477440, 10321920];
        for choice in KernelChoice::available() {
            for (rules, counts) in [(Rules::Modern, &modern[..]), (Rules::Victorian, &victorian)] {
                for (depth, &expected) in (1..).zip(counts) {
                    let found = count(Position::start(rules).board(), rules, depth, choice);
                    assert_eq!(found, expected, "{rules}, depth {depth}, {choice}");
                }
            }
        }
    }
}
