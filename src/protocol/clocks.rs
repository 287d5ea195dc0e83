//! Both sides' clocks, which the server keeps running between the controller's updates.

use std::time::Duration;

use crate::engine::{Clock, Request};
use crate::game::Colour;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clocks {
    /// Black's and White's clocks at the start of a game; `None` for no limit.
    full: [Option<Clock>; 2],
    /// Whether the increment is overtime (byo-yomi), which does not accumulate.
    overtime: bool,
    /// Whether `full` applies only once the controller has sent `time_left`.
    awaits_time_left: bool,
    left: [Option<Clock>; 2],
}

impl Clocks {
    pub(super) fn new(full: Option<Clock>) -> Self {
        Self::for_each_side([full; 2])
    }

    pub(super) fn for_each_side(full: [Option<Clock>; 2]) -> Self {
        Self { full, overtime: false, awaits_time_left: false, left: full }
    }

    /// `main` time, and after that `per_move` for each move.
    pub(super) fn with_overtime(main: Duration, per_move: Duration) -> Self {
        Self { overtime: true, ..Self::new(Some(Clock { time: main + per_move, increment: per_move })) }
    }

    /// GTP's byo-yomi period with 0 moves. By the standard this means no limit, but a controller that then sends
    /// `time_left` means an increment or, without `main` time, a time per move.
    pub(super) fn with_bare_period(main: Duration, period: Duration) -> Self {
        let overtime = main.is_zero();
        let full = Clock { time: if overtime { period } else { main }, increment: period };
        Self { full: [Some(full); 2], overtime, awaits_time_left: true, left: [None; 2] }
    }

    pub(super) fn reset(&mut self) {
        self.left = if self.awaits_time_left { [None; 2] } else { self.full };
    }

    /// The time limits for a search for `colour`'s move.
    pub(super) fn request<'a, M>(&self, colour: Colour) -> Request<'a, M> {
        match self.left(colour) {
            // Nothing is gained by saving overtime.
            Some(clock) if self.overtime && clock.time <= clock.increment => {
                Request { time: Some(clock.spendable()), ..Request::default() }
            }
            clock => Request { clock, ..Request::default() },
        }
    }

    pub(super) fn left(&self, colour: Colour) -> Option<Clock> {
        self.left[colour as usize]
    }

    /// Applies `time_left`: `time` is main time if `moves` is 0, or else the time for the next `moves` moves.
    pub(super) fn set_left(&mut self, colour: Colour, time: Duration, moves: u32) {
        let increment = self.full[colour as usize].map_or(Duration::ZERO, |full| full.increment);
        self.left[colour as usize] = Some(match moves {
            0 if self.overtime && self.awaits_time_left => Clock { time, increment: time },
            0 if self.overtime => Clock { time: time + increment, increment },
            0 => Clock { time, increment },
            _ => Clock { time: time / moves, increment: time / moves },
        });
    }

    /// Accounts for a move that took `taken`.
    pub(super) fn charge(&mut self, colour: Colour, taken: Duration) {
        if let Some(clock) = &mut self.left[colour as usize] {
            clock.time = match self.overtime {
                true => clock.after(0, taken).time.max(clock.increment),
                false => clock.after(1, taken).time,
            };
        }
    }
}

/// Parses a non-negative number of seconds, which may have a fraction. It is capped so that sums can't overflow.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse::<f64>().ok()?)
        .ok()
        .map(|time| time.min(Duration::from_secs(1 << 30)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_is_saved_up_and_overtime_is_not() {
        let time = Duration::from_secs;
        let left = |mut clocks: Clocks, moves: &[u64]| {
            moves.iter().for_each(|&taken| clocks.charge(Colour::White, time(taken)));
            [Colour::Black, Colour::White].map(|colour| clocks.left(colour).unwrap().time.as_secs())
        };
        assert_eq!(left(Clocks::new(Some("10s+5s".parse().unwrap())), &[9, 1, 1]), [10, 14]);
        assert_eq!(left(Clocks::with_overtime(time(10), time(5)), &[9, 2, 1]), [15, 5]);
    }

    #[test]
    fn a_bare_period_is_no_limit_until_a_time_left_makes_it_a_moves_time_or_an_increment() {
        let time = Duration::from_secs;
        let limits = |mut clocks: Clocks, left: Option<u64>| {
            left.inspect(|&left| clocks.set_left(Colour::Black, time(left), 0));
            let request = clocks.request::<()>(Colour::Black);
            (request.time, request.clock)
        };
        let whole_move = (Some(Duration::from_millis(4900)), None);
        assert_eq!(limits(Clocks::with_bare_period(time(0), time(5)), None), (None, None));
        assert_eq!(limits(Clocks::with_bare_period(time(0), time(5)), Some(5)), whole_move);
        assert_eq!(limits(Clocks::with_overtime(time(0), time(5)), None), whole_move);
        assert_eq!(limits(Clocks::with_bare_period(time(60), time(2)), Some(40)), (None, "40s+2s".parse().ok()));
    }

    #[test]
    fn a_period_is_shared_among_its_moves() {
        let mut clocks = Clocks::new(None);
        clocks.set_left(Colour::Black, Duration::from_secs(30), 10);
        assert_eq!((clocks.left(Colour::Black), clocks.left(Colour::White)), ("3s+3s".parse().ok(), None));
    }
}
