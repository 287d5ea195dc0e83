//! The menu's rows for the clock and the coach.

use std::time::Duration;

use crate::cli::tui::form::Row;
use crate::engine::Clock;
use crate::play::options::Options;

const MINUTES: [u64; 5] = [1, 3, 5, 10, 25];

pub(in crate::cli::tui) struct ClockOptions {
    /// No clock, the usual ones, and any other from the command line.
    clocks: Vec<Option<Clock>>,
    pub(in crate::cli::tui) clock: Option<Clock>,
    pub(in crate::cli::tui) options: Options,
}

impl ClockOptions {
    pub(in crate::cli::tui) fn new(clock: Option<Clock>, options: Options) -> Self {
        let usual =
            MINUTES.map(|minutes| Some(Clock { time: Duration::from_secs(60 * minutes), increment: Duration::ZERO }));
        let mut clocks: Vec<_> = [None].into_iter().chain(usual).collect();
        clocks.extend((!clocks.contains(&clock)).then_some(clock));
        Self { clocks, clock, options }
    }

    pub(in crate::cli::tui) fn rows(&self) -> [Row; 3] {
        let name = |clock: &Option<Clock>| match clock {
            None => "None".into(),
            Some(clock) if clock.increment.is_zero() && clock.time.as_millis() % 60_000 == 0 => {
                format!("{}m", clock.time.as_secs() / 60)
            }
            Some(clock) => clock.to_string(),
        };
        let clock = self.clocks.iter().position(|&clock| clock == self.clock).unwrap_or_default();
        let Options { lose_on_time, coach } = self.options;
        [
            Row::new("Clock", self.clocks.iter().map(name), clock, "Each player's time for the whole game"),
            Row::new("Time up", ["Play on", "Lose"], lose_on_time.into(), "What happens when a clock runs out"),
            Row::new("Coach", ["Off", "On"], coach.into(), "After a blunder, it offers to take the move back"),
        ]
    }

    pub(in crate::cli::tui) fn choose(&mut self, row: usize, option: usize) {
        match row {
            0 => self.clock = self.clocks[option],
            1 => self.options.lose_on_time = option == 1,
            _ => self.options.coach = option == 1,
        }
    }
}
