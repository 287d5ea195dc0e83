//! The new-game menu's rows for the computer's strength, the clock and the coach.

use std::time::Duration;

use crate::cli::tui::form::FormRow;
use crate::engine::{Clock, Settings};
use crate::play::choices::TOP_LEVEL;
use crate::play::session::Options;

pub(in crate::cli::tui) struct LevelChoice {
    /// `None` if `custom` is chosen.
    pub(in crate::cli::tui) level: Option<u32>,
    /// The command line's settings, if they are not simply a level. The menu lists them after the last level.
    custom: Option<Settings>,
    /// The rest of the engine's settings.
    base: Settings,
}

impl LevelChoice {
    pub(in crate::cli::tui) fn new(settings: &Settings) -> Self {
        let base = Self::without_strength(settings);
        let level = settings.level.filter(|&level| *settings == Settings { level: Some(level), ..base.clone() });
        Self { level, custom: level.is_none().then(|| settings.clone()), base }
    }

    /// The settings that hold for any level of any game.
    pub(super) fn without_strength(settings: &Settings) -> Settings {
        let Settings { clock, threads, hash_mib, book, seed, .. } = settings.clone();
        Settings { clock, threads, hash_mib, book, seed, ..Settings::default() }
    }

    pub(in crate::cli::tui) fn row(&self) -> FormRow {
        let options = (1..=TOP_LEVEL).map(|level| level.to_string()).chain(self.custom.iter().map(|_| "custom".into()));
        let explanation = match self.level {
            None => "The settings that the program was started with",
            Some(..=2) => "For beginners and children",
            Some(3..=4) => "For those who have played a little",
            Some(5..=6) => "For practised players",
            Some(7..=9) => "For experts",
            Some(_) => "Full strength",
        };
        FormRow::new("Level", options, self.level.map_or(TOP_LEVEL, |level| level - 1) as usize, explanation)
    }

    pub(in crate::cli::tui) fn choose(&mut self, option: usize) {
        self.level = Some(option as u32 + 1).filter(|&level| level <= TOP_LEVEL);
    }

    pub(in crate::cli::tui) fn settings(&self) -> Settings {
        let custom = self.custom.clone().filter(|_| self.level.is_none());
        custom.unwrap_or_else(|| Settings { level: self.level, ..self.base.clone() })
    }
}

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

    pub(in crate::cli::tui) fn rows(&self) -> [FormRow; 3] {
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
            FormRow::new("Clock", self.clocks.iter().map(name), clock, "Each player's time for the whole game"),
            FormRow::new("Time up", ["Play on", "Lose"], lose_on_time.into(), "What happens when a clock runs out"),
            FormRow::new("Coach", ["Off", "On"], coach.into(), "After a blunder, it offers to take the move back"),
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
