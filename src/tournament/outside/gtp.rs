//! The controller's side of GTP.

use std::collections::BTreeSet;
use std::time::Duration;

use super::controller::{Controller, checked_move, whole_seconds};
use super::process::Process;
use crate::engine::clock::format_duration;
use crate::engine::{Clock, Settings};
use crate::game::Colour;
use crate::reversi::Record;
use crate::reversi::{Move, Position, Rules};
use crate::text::quoted;
use crate::tournament::openings::Openings;
use crate::tournament::player::{Deadline, Fault};
use crate::tournament::result::Ending;

/// Extension commands. Standard GTP can't set up a board, and has only whole seconds.
const SET_UP_COMMANDS: [&str; 2] = ["reverses-setup_board", "grhino-setup_board"];
const SET_COMMAND: &str = "reverses-set";

pub(super) struct GtpPlayer {
    process: Process,
    limits: Settings,
    commands: Vec<String>,
    /// How many of the game's moves the engine has been told of, or has made.
    moves_known: usize,
    caveats: BTreeSet<String>,
}

impl GtpPlayer {
    pub(super) fn handshake(
        process: Process,
        limits: &Settings,
        openings: &Openings<Position>,
        deadline: Deadline,
    ) -> Result<Self, Fault> {
        let mut player =
            Self { process, limits: limits.clone(), commands: Vec::new(), moves_known: 0, caveats: BTreeSet::new() };
        let listed = player.ask("list_commands", deadline)?.unwrap_or_default();
        player.commands = listed.split_whitespace().map(String::from).collect();
        if player.knows("set_game") {
            player.require("set_game Othello", deadline)?;
        }
        player.require("boardsize 8", deadline)?;
        player.require("clear_board", deadline)?;
        if openings.has_set_ups() && player.set_up_command().is_none() {
            return Err(Fault::crash("has no command to set up a board; give openings that begin at the start"));
        }
        if openings.rules() == Rules::Victorian && player.ask("play black d4", deadline)?.is_err() {
            return Err(Fault::crash("does not play by the 1887 rules; `reverses gtp --rules 1887` does"));
        }
        player.process.mark_ready();
        Ok(player)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn set_up_command(&self) -> Option<&'static str> {
        SET_UP_COMMANDS.into_iter().find(|command| self.knows(command))
    }

    /// Sends a command and returns the engine's success or failure response. Any lines before the response are ignored.
    fn ask(&mut self, command: &str, deadline: Deadline) -> Result<Result<String, String>, Fault> {
        const LONGEST_ANSWER: usize = 64 << 10;
        self.process.send(command)?;
        let mut answer = String::new();
        loop {
            let line = self.process.receive(command, deadline)?;
            match (answer.is_empty(), line.is_empty()) {
                (true, _) if line.starts_with(['=', '?']) => answer = line,
                (false, false) if answer.len() < LONGEST_ANSWER => answer = answer + "\n" + &line,
                (false, true) => break,
                _ => {}
            }
        }
        let text = answer[1..].trim().to_owned();
        Ok(if answer.starts_with('=') { Ok(text) } else { Err(text) })
    }

    /// As `ask`, but a failure response forfeits the game.
    fn require(&mut self, command: &str, deadline: Deadline) -> Result<String, Fault> {
        let refusal = |cause: String| format!("refused {}, saying {}", quoted(command), quoted(&cause));
        self.ask(command, deadline)?.map_err(|cause| Fault::new(Ending::Illegal, refusal(cause)))
    }

    /// As `ask`, but a failure response is ignored.
    fn ask_optional(&mut self, command: &str, deadline: Deadline) -> Result<(), Fault> {
        self.ask(command, deadline).map(drop)
    }

    fn catch_up(&mut self, game: &Record, deadline: Deadline) -> Result<(), Fault> {
        for (position, played) in game.steps().skip(self.moves_known) {
            let command = format!("play {} {played}", word(position.to_move()));
            match played {
                // Some engines must be told of a pass, and others treat it as an error.
                Move::Pass => self.ask_optional(&command, deadline)?,
                Move::Place(_) => drop(self.require(&command, deadline)?),
            }
        }
        self.moves_known = game.moves().len();
        Ok(())
    }

    /// As `ask`, for a command that sets a limit. If the engine refuses it, the game goes on with a caveat.
    fn limit(&mut self, command: &str, arguments: &str, deadline: Deadline) -> Result<(), Fault> {
        if let Err(cause) = self.ask(&format!("{command} {arguments}"), deadline)? {
            self.caveats.insert(format!("refused {command}, saying {}", quoted(&cause)));
        }
        Ok(())
    }

    fn tell_time_control(&mut self, deadline: Deadline) -> Result<(), Fault> {
        let Settings { time, clock, .. } = self.limits;
        if self.knows(SET_COMMAND) {
            // The clock is sent before each move instead.
            return time
                .map_or(Ok(()), |time| self.limit(SET_COMMAND, &format!("time={}", format_duration(time)), deadline));
        }
        let (told, arguments) = match (clock, time) {
            (None, None) => return Ok(()),
            (Some(clock), _) => {
                let time = whole_seconds(clock.time);
                let clock = Some(Clock { time, increment: Duration::ZERO });
                (Settings { clock, ..Settings::default() }, format!("{} 0 0", time.as_secs()))
            }
            (None, Some(time)) => {
                let time = whole_seconds(time);
                // Edax reads the main time as its time per move. Other engines learn from `time_left` that the main
                // time is used up.
                let main = if self.knows("time_left") { time.as_secs() } else { 0 };
                (Settings { time: Some(time), ..Settings::default() }, format!("{main} {} 1", time.as_secs()))
            }
        };
        if told != self.limits {
            let (stated, why) = (&self.limits, "GTP has one limit, in whole seconds and without an increment");
            self.caveats.insert(format!("was told {told} but held to {stated}, since {why}"));
        }
        self.limit("time_settings", &arguments, deadline)
    }

    fn tell_time_left(&mut self, colour: Colour, clock: Option<Clock>, deadline: Deadline) -> Result<(), Fault> {
        let (time, moves) = match (clock, self.limits.time) {
            (Some(clock), _) if self.knows(SET_COMMAND) => {
                let clock = Clock { time: clock.time.max(Duration::from_millis(1)), ..clock };
                return self.limit(SET_COMMAND, &format!("clock={clock}"), deadline);
            }
            (Some(clock), _) => (clock.time, 0),
            (None, Some(time)) if self.knows("time_left") && !self.knows(SET_COMMAND) => (whole_seconds(time), 1),
            (None, _) => return Ok(()),
        };
        self.limit("time_left", &format!("{} {} {moves}", word(colour), time.as_secs()), deadline)
    }
}

impl Controller<Position> for GtpPlayer {
    fn begin(&mut self, opening: &Record, seed: u64, deadline: Deadline) -> Result<(), Fault> {
        if self.knows(SET_COMMAND) {
            self.ask_optional(&format!("{SET_COMMAND} seed={seed}"), deadline)?;
        }
        self.require("clear_board", deadline)?;
        self.moves_known = 0;
        let start = opening.start();
        if let Some(command) = self.set_up_command().filter(|_| *start != Position::start(start.rules())) {
            self.require(&format!("{command} {start}"), deadline)?;
        }
        self.tell_time_control(deadline)?;
        self.catch_up(opening, deadline)
    }

    fn choose(&mut self, game: &Record, clock: Option<Clock>, deadline: Deadline) -> Result<Move, Fault> {
        self.catch_up(game, deadline)?;
        let colour = game.last().to_move();
        self.tell_time_left(colour, clock, deadline)?;
        let answer = self.require(&format!("genmove {}", word(colour)), deadline)?;
        self.moves_known += 1;
        checked_move(game.last(), answer.split_whitespace().next().unwrap_or_default())
    }

    fn process(&self) -> &Process {
        &self.process
    }

    fn caveats(&self) -> impl Iterator<Item = &String> {
        self.caveats.iter()
    }
}

fn word(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}
