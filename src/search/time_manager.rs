//! Time management within one search: the soft limit, and the time budget for preparing tables.

use std::time::{Duration, Instant};

use super::worker::Limits;

/// The soft time limit's scale in percent, indexed by how many iterations in a row have kept the best move.
const PERCENT_BY_STABILITY: [u32; 7] = [200, 160, 130, 110, 90, 75, 60];

/// Preparing tables gets 1/8 of the time to the deadline.
const PREPARATION_DIVISOR: u32 = 8;

/// The time budget for growing the transposition table or preparing a game's tables. However much work they need, most
/// of the time is left for the search.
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

    /// Runs `work` and charges its time to the budget. `work` must poll its argument often, and stop when that is true.
    pub(crate) fn spend(&mut self, work: impl FnOnce(&dyn Fn() -> bool)) {
        let began = Instant::now();
        work(&|| self.limits.is_interrupted() || self.left.is_some_and(|left| began.elapsed() >= left));
        self.left = self.left.map(|left| left.saturating_sub(began.elapsed()));
    }
}

/// Scales the soft time limit by best-move stability: more time while the best move changes, less once it is stable.
pub(super) struct TimeManager<M> {
    /// When the search began, and the unscaled soft limit from then. `None` if there is no soft limit.
    soft_limit: Option<(Instant, Duration)>,
    best: Option<M>,
    /// How many iterations in a row have kept the best move.
    stability: usize,
}

impl<M: PartialEq> TimeManager<M> {
    pub(super) fn new(soft_deadline: Option<Instant>) -> Self {
        let soft_limit = soft_deadline.map(|last| (Instant::now(), last.saturating_duration_since(Instant::now())));
        Self { soft_limit, best: None, stability: 0 }
    }

    /// Records the best move of a completed iteration.
    pub(super) fn record_best_move(&mut self, best: Option<M>) {
        self.stability = if best == self.best { self.stability + 1 } else { 0 };
        self.best = best;
    }

    /// Whether it is too late to begin another iteration.
    pub(super) fn has_run_out(&self) -> bool {
        self.soft_limit.is_some_and(|(began, limit)| began.elapsed() >= limit * self.percentage() / 100)
    }

    fn percentage(&self) -> u32 {
        PERCENT_BY_STABILITY[self.stability.min(PERCENT_BY_STABILITY.len() - 1)]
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
            moves.chars().for_each(|best| manager.record_best_move(Some(best)));
            manager.percentage()
        };
        assert!(after("aaaaaaaaab") > after("aaaaaaaabb") && after("aaaaaaaabb") > 100);
        assert!(after("baaaaaaaaa") < 100);
    }
}
