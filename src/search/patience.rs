//! Spending a clock by how hard the move is.

use std::time::{Duration, Instant};

/// The percentage of the usual time in which a new iteration may begin, by how many in a row have kept the best move.
const PERCENTAGES: [u32; 7] = [200, 160, 130, 110, 90, 75, 60];

/// A search whose best move keeps changing goes on for longer, and one that is sure of it stops early.
pub(super) struct Patience<M> {
    /// When the search began, and the usual time. `None` without a clock.
    allowance: Option<(Instant, Duration)>,
    best: Option<M>,
    confirmations: usize,
}

impl<M: PartialEq> Patience<M> {
    pub(super) fn new(last_start: Option<Instant>) -> Self {
        let allowance = last_start.map(|last| (Instant::now(), last.saturating_duration_since(Instant::now())));
        Self { allowance, best: None, confirmations: 0 }
    }

    /// Hears an iteration's best move.
    pub(super) fn note(&mut self, best: Option<M>) {
        self.confirmations = if best == self.best { self.confirmations + 1 } else { 0 };
        self.best = best;
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.allowance.is_some_and(|(began, usual)| began.elapsed() >= usual * self.percentage() / 100)
    }

    fn percentage(&self) -> u32 {
        PERCENTAGES[self.confirmations.min(PERCENTAGES.len() - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_mind_earns_time_and_a_steady_move_gives_it_back() {
        let after = |moves: &str| {
            let mut patience = Patience::new(None);
            moves.chars().for_each(|best| patience.note(Some(best)));
            patience.percentage()
        };
        assert!(after("aaaaaaaaab") > after("aaaaaaaabb") && after("aaaaaaaabb") > 100);
        assert!(after("baaaaaaaaa") < 100);
    }
}
