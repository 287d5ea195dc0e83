//! The engine's side of Hub: the commands between searches.

use std::io::{self, Read, Write};

use super::level::Level;
use super::message::{Message, error};
use super::thinking::Thinking;
use crate::draughts::notation::hub::{read_move, read_position, write_position};
use crate::draughts::{Position, Rules, Variant};
use crate::engine::settings::{MAX_HASH_MIB, MAX_THREADS};
use crate::engine::{DEFAULT_HASH_MIB, Searchable, Settings, SettingsError, SettingsErrorKind};
use crate::game::Game;
use crate::parallel::all_cores;
use crate::protocol::clocks::Clocks;
use crate::protocol::line_io::{Inbox, Outbox, Urgency};
use crate::protocol::served_engine::{NAME, ServedEngine};
use crate::text::quoted;

/// Hub's name for the standard variant.
const NORMAL: &str = "normal";

pub(crate) struct HubServer<V: Variant> {
    served: ServedEngine<Position<V>>,
    /// The settings from the flags and `set-param`, without the limits that `level` adds.
    settings: Settings,
    /// `None` after a bad `pos`, so that no move is made for the position before it.
    position: Option<Position<V>>,
    level: Level,
    /// Whether a search has used `level`. If so, the next `level` line replaces it instead of adding to it.
    is_level_used: bool,
    /// Used when the GUI sends no time.
    clocks: Clocks,
}

impl<V: Variant> HubServer<V> {
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self {
            served: ServedEngine::new(settings)?,
            settings: settings.clone(),
            position: Some(Position::start(Rules::default())),
            level: Level::default(),
            is_level_used: false,
            clocks: Clocks::new(settings.clock),
        })
    }

    /// Obeys commands until `quit` or the end of `input`.
    pub(crate) fn serve(&mut self, input: impl Read + Send + 'static, mut out: impl Write + Send) -> io::Result<()> {
        let inbox = Inbox::open(input, |line| match Message::parse(line).command {
            "stop" => Urgency::Interrupts,
            "quit" => Urgency::Ends,
            _ => Urgency::Waits,
        })?;
        let out = Outbox::new(&mut out);
        let mut early = None;
        while let Some(line) = early.take().or_else(|| inbox.next()) {
            let message = Message::parse(&line);
            match message.command {
                "go" => early = self.go(&message, &inbox, &out)?,
                _ => match self.obey(&message) {
                    Ok(None) => {}
                    Ok(Some(answer)) => out.send(&answer)?,
                    Err(cause) => out.send(&error(&format!("{}: {cause}", message.command)))?,
                },
            }
        }
        Ok(())
    }

    fn obey(&mut self, message: &Message) -> Result<Option<String>, String> {
        match message.command {
            "hub" => return Ok(Some(self.introduction())),
            "init" => {
                self.served.engine.begin_preparing();
                return Ok(Some("ready".into()));
            }
            "ping" => return Ok(Some("pong".into())),
            "set-param" => self.set_param(message)?,
            "new-game" => {
                self.served.new_game();
                self.clocks.reset();
            }
            "pos" => {
                self.position = None;
                self.position = Some(position(message)?);
            }
            "level" => {
                self.level = if self.is_level_used { Level::default() } else { self.level }.with(message)?;
                self.is_level_used = false;
            }
            // The protocol says to ignore unknown lines.
            _ => {}
        }
        Ok(None)
    }

    fn introduction(&self) -> String {
        let Settings { threads, hash_mib, .. } = self.settings;
        let (threads, hash) = (threads.unwrap_or_else(all_cores), hash_mib.unwrap_or(DEFAULT_HASH_MIB));
        format!(
            "id name={NAME} version={}\n\
             param name=variant value={NORMAL} type=enum values=\"{NORMAL}\"\n\
             param name=threads value={threads} type=int min=1 max={MAX_THREADS}\n\
             param name=hash value={hash} type=int min=1 max={MAX_HASH_MIB}\n\
             wait",
            env!("CARGO_PKG_VERSION")
        )
    }

    fn set_param(&mut self, message: &Message) -> Result<(), String> {
        let (name, value) = message.get("name").zip(message.get("value")).ok_or("give name= and value=")?;
        let value = match (name, value) {
            ("variant", _) if [NORMAL, V::NAME].contains(&value) => return Ok(()),
            ("variant", _) => return Err(format!("variant can't be {}; this is {}", quoted(value), V::TITLE)),
            (_, "true") => "on",
            (_, "false") => "off",
            _ => value,
        };
        let mut settings = self.settings.clone();
        match settings.set_key(name, value, &[Position::<V>::TERMS]) {
            Err(error) if error.kind() == SettingsErrorKind::UnknownKey => return Ok(()),
            set => set.and_then(|()| self.served.configure(settings.clone())).map_err(|error| error.to_string())?,
        }
        if settings.clock != self.settings.clock {
            self.clocks = Clocks::new(settings.clock);
        }
        self.settings = settings;
        Ok(())
    }

    /// Runs a search. Returns the command, if any, that arrived during it and has yet to be handled.
    fn go(&mut self, message: &Message, inbox: &Inbox, out: &Outbox) -> io::Result<Option<String>> {
        self.is_level_used = true;
        let position = self.position.as_ref().ok_or("the last position was refused; send another");
        let position =
            position.and_then(|position| position.outcome().map_or(Ok(position), |_| Err("the game is over")));
        let configured = self.served.configure(self.level.over(&self.settings)).map_err(|error| error.to_string());
        let position = match configured.and(position.map_err(String::from)) {
            Ok(position) => position,
            // The GUI waits for `done`.
            Err(cause) => return out.send(&format!("{}\ndone", error(&format!("go: {cause}")))).map(|()| None),
        };
        let thinking = Thinking {
            position,
            request: self.level.request(self.clocks.request(position.to_move())),
            is_pondering: message.get("ponder").is_some(),
            is_analysis: message.get("analyze").is_some(),
            is_infinite: self.level.is_infinite,
        };
        let (taken, early) = thinking.run(&mut self.served.engine, inbox, out)?;
        self.clocks.charge(position.to_move(), taken);
        Ok(early)
    }
}

fn position<V: Variant>(message: &Message) -> Result<Position<V>, String> {
    let mut position = message.get("pos").map_or(Ok(Position::start(Rules::default())), read_position)?;
    for (text, number) in message.get("moves").unwrap_or_default().split_whitespace().zip(1..) {
        position = position.after(read_move(&position, text).map_err(|cause| format!("move {number}: {cause}"))?);
        // The GUI has played on past a draw, so its draw rules differ from ours. Drop the history.
        if position.draw().is_some() {
            position = read_position(&write_position(&position))?;
        }
    }
    Ok(position)
}
