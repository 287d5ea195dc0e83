//! The engine's side of GTP and of the NBoard protocol, for Reversi.

mod clocks;
mod gtp;
mod inbox;
mod nboard;

pub(crate) use gtp::GtpServer;
pub(crate) use nboard::NBoardServer;

use crate::engine::{Engine, Settings, SettingsError};
use crate::reversi::Position;

const NAME: &str = "reverses";

/// An engine with its settings, which a controller may change one at a time.
struct Mind {
    engine: Engine<Position>,
    /// Without a clock: that is the server's to keep, and hints ignore it.
    settings: Settings,
}

impl Mind {
    fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { clock: None, ..settings.clone() };
        Ok(Self { engine: Engine::new(&settings)?, settings })
    }

    /// Keeps the old settings if the engine refuses the new.
    fn configure(&mut self, settings: Settings) -> Result<(), SettingsError> {
        let settings = Settings { clock: None, ..settings };
        self.engine.configure(&settings)?;
        self.settings = settings;
        Ok(())
    }

    fn new_game(&mut self) {
        self.engine.new_game(self.settings.seed.unwrap_or_else(rand::random));
    }
}
