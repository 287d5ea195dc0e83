//! The menu's row for the computer's strength.

use crate::cli::tui::form::Row;
use crate::engine::Settings;
use crate::play::choices::TOP_LEVEL;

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
        let base = Self::apart_from_strength(settings);
        let level = settings.level.filter(|&level| *settings == Settings { level: Some(level), ..base.clone() });
        Self { level, custom: level.is_none().then(|| settings.clone()), base }
    }

    /// The settings that hold for any level of any game.
    pub(super) fn apart_from_strength(settings: &Settings) -> Settings {
        let Settings { clock, threads, hash_mib, book, seed, .. } = *settings;
        Settings { clock, threads, hash_mib, book, seed, ..Settings::default() }
    }

    pub(in crate::cli::tui) fn row(&self) -> Row {
        let options = (1..=TOP_LEVEL).map(|level| level.to_string()).chain(self.custom.iter().map(|_| "custom".into()));
        let explanation = match self.level {
            None => "The settings that the program was started with",
            Some(..=2) => "For beginners and children",
            Some(3..=4) => "For those who have played a little",
            Some(5..=6) => "For practised players",
            Some(7..=9) => "For experts",
            Some(_) => "Full strength",
        };
        Row::new("Level", options, self.level.map_or(TOP_LEVEL, |level| level - 1) as usize, explanation)
    }

    pub(in crate::cli::tui) fn choose(&mut self, option: usize) {
        self.level = Some(option as u32 + 1).filter(|&level| level <= TOP_LEVEL);
    }

    pub(in crate::cli::tui) fn settings(&self) -> Settings {
        let custom = self.custom.clone().filter(|_| self.level.is_none());
        custom.unwrap_or_else(|| Settings { level: self.level, ..self.base.clone() })
    }
}
