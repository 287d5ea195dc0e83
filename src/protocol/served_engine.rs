//! The engine that a server speaks for.

use crate::engine::{Engine, Searchable, Settings, SettingsError};

pub(crate) const NAME: &str = "reverses";

/// An engine with its settings, which a controller may change one at a time.
pub(super) struct ServedEngine<G: Searchable> {
    pub(super) engine: Engine<G>,
    /// Without a clock: that is the server's to keep, and hints ignore it.
    pub(super) settings: Settings,
}

impl<G: Searchable> ServedEngine<G> {
    pub(super) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { clock: None, ..settings.clone() };
        Ok(Self { engine: Engine::new(&settings)?, settings })
    }

    /// Keeps the old settings if the engine refuses the new.
    pub(super) fn configure(&mut self, settings: Settings) -> Result<(), SettingsError> {
        let settings = Settings { clock: None, ..settings };
        self.engine.configure(&settings)?;
        self.settings = settings;
        Ok(())
    }

    pub(super) fn new_game(&mut self) {
        self.engine.new_game(self.settings.seed.unwrap_or_else(rand::random));
    }
}
