//! The engine behind a protocol server.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::line_io::Inbox;
use crate::engine::{Engine, Searchable, Settings, SettingsError};
use crate::game::Colour;
use crate::parallel::STACK_BYTES;

pub(crate) const NAME: &str = "reverses";

/// An engine with its settings, which a controller may change one at a time.
pub(super) struct ServedEngine<G: Searchable> {
    pub(super) engine: Engine<G>,
    /// The settings, without a clock: the server keeps the clocks, and hints ignore them.
    pub(super) settings: Settings,
    /// The side for which the engine last chose a move in this game.
    pub(super) side: Option<Colour>,
}

impl<G: Searchable> ServedEngine<G> {
    pub(super) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { clock: None, ..settings.clone() };
        Ok(Self { engine: Engine::new(&settings)?, settings, side: None })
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
        self.side = None;
    }

    /// Waits for the next command, and meanwhile ponders if that is switched on and the opponent is to move.
    pub(super) fn next_command(&mut self, inbox: &Inbox, position: &G) -> io::Result<Option<String>> {
        if self.settings.ponder != Some(true) || self.side != Some(!position.to_move()) {
            return Ok(inbox.next());
        }
        let stop = AtomicBool::new(false);
        thread::scope(|scope| {
            let thread = thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || self.engine.ponder(position, &stop))?;
            let command = inbox.next();
            stop.store(true, Ordering::Relaxed);
            Ok(command)
        })
    }
}
