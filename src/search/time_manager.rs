//! How a search spends its time: on a move by how hard it is, and a little on preparing its tables.

use std::time::{Duration, Instant};

use super::worker::Limits;

/// The percentage of the usual time in which a new iteration may begin, by how many in a row have kept the best move.
const PERCENTAGES: [u32; 7] = [200, 160, 130, 110, 90, 75, 60];

/// Work on tables gets one part in so many of a search's time.
const PREPARATION_DIVISOR: u32 = 8;

/// The time that one search may give to its tables, so that most is left for the move whatever they need.
pub(crate) struct PreparationTime<'a> {
    limits: Limits<'a>,
    /// `None` without a deadline.
    left: Option<Duration>,
}

impl<'a> PreparationTime<'a> {
    pub(crate) fn new(limits: Limits<'a>) -> Self {
        let time = limits.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Self { limits, left: time.map(|time| time / PREPARATION_DIVISOR) }
    }

    /// Runs `work`, which must often ask its argument whether to stop.
    pub(crate) fn spend(&mut self, work: impl FnOnce(&dyn Fn() -> bool)) {
        let began = Instant::now();
        work(&|| self.limits.is_interrupted() || self.left.is_some_and(|left| began.elapsed() >= left));
        self.left = self.left.map(|left| left.saturating_sub(began.elapsed()));
    }
}

/// A search whose best move keeps changing goes on for longer, and one that is sure of it stops early.
pub(super) struct TimeManager<M> {
    /// When the search began, and the usual time. `None` without a clock.
    allowance: Option<(Instant, Duration)>,
    best: Option<M>,
    confirmations: usize,
}

impl<M: PartialEq> TimeManager<M> {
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
    use std::sync::atomic::AtomicBool;

    use super::*;

    #[test]
    fn preparation_ends_at_a_stop_and_when_its_share_is_spent() {
        let must_stop = |mut time: PreparationTime| {
            let mut answer = None;
            time.spend(|must_stop| answer = Some(must_stop()));
            answer.unwrap()
        };
        let hour = Limits { deadline: Some(Instant::now() + Duration::from_secs(3600)), ..Limits::default() };
        assert!(!must_stop(PreparationTime::new(hour)));
        assert!(PreparationTime::new(hour).left.unwrap() <= Duration::from_secs(450));
        assert!(must_stop(PreparationTime { limits: hour, left: Some(Duration::ZERO) }));
        assert!(must_stop(PreparationTime::new(Limits { stop: Some(&AtomicBool::new(true)), ..hour })));
    }

    #[test]
    fn a_change_of_mind_earns_time_and_a_steady_move_gives_it_back() {
        let after = |moves: &str| {
            let mut manager = TimeManager::new(None);
            moves.chars().for_each(|best| manager.note(Some(best)));
            manager.percentage()
        };
        assert!(after("aaaaaaaaab") > after("aaaaaaaabb") && after("aaaaaaaabb") > 100);
        assert!(after("baaaaaaaaa") < 100);
    }
}
