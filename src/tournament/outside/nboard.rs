//! The GUI's side of the NBoard protocol.

use std::time::Duration;

use super::controller::{Controller, checked_move, whole_seconds};
use super::process::Process;
use crate::engine::{Clock, Settings};
use crate::game::Colour;
use crate::protocol::NAME;
use crate::reversi::Record;
use crate::reversi::{Move, Position};
use crate::tournament::player::{Deadline, Fault};

/// A depth that covers a whole game, and so is no limit.
const WHOLE_GAME: u32 = 60;
/// The prefix of NTest's name. NTest makes no move until it has a depth, and obeys its clock at any depth.
const NTEST: &str = "ntest";

pub(super) struct NBoardPlayer {
    process: Process,
    /// The time control that was sent to the engine, rounded to whole seconds.
    told: Option<Clock>,
    /// The time left on the engine's own clock, which it computes from the times sent with its moves.
    engine_time_left: Duration,
    pings: u64,
    /// How many of the game's moves the engine has been told of.
    moves_known: usize,
    /// Whether the next move to be sent is the engine's own.
    has_moved: bool,
    caveats: Vec<String>,
}

impl NBoardPlayer {
    pub(super) fn handshake(process: Process, limits: &Settings, deadline: Deadline) -> Result<Self, Fault> {
        let told = limits.clock.map(|Clock { time, increment }| Clock {
            time: whole_seconds(time),
            increment: Duration::from_secs(increment.as_secs()),
        });
        let rounding = told.zip(limits.clock).filter(|(told, stated)| told != stated).map(|(told, stated)| {
            format!("was told clock={told} but held to clock={stated}, since NBoard's clocks are in whole seconds")
        });
        let (engine_time_left, caveats) = (Duration::ZERO, rounding.into_iter().collect());
        let mut player = Self { process, told, engine_time_left, pings: 0, moves_known: 0, has_moved: false, caveats };
        // The depth is sent only here, since some engines rebuild their tables when they get it.
        let depth = limits.depth.map(|depth| format!("\nset depth {depth}")).unwrap_or_default();
        let name = player.send_and_wait(&format!("nboard 2{depth}"), deadline)?;
        if limits.depth.is_none() && limits.clock.is_some() && name != NAME {
            // Engines send their names when they are given a depth. Edax would search to that depth whatever its clock.
            if !player.send_and_wait(&format!("set depth {WHOLE_GAME}"), deadline)?.starts_with(NTEST) {
                return Err(Fault::crash(format!(
                    "has a time but no depth, and over NBoard many engines, Edax among them, ignore the clock; \
                     enter it with gtp=, or add a depth= that it reaches in time ({WHOLE_GAME} if it keeps to a clock)"
                )));
            }
            player.caveats.push(format!("was told depth={WHOLE_GAME}, since it had a clock and no depth"));
        }
        player.process.mark_ready();
        Ok(player)
    }

    /// Sends `lines`, and waits until the engine has dealt with them. Returns the name that it gave
    /// meanwhile, if any, in lower case.
    fn send_and_wait(&mut self, lines: &str, deadline: Deadline) -> Result<String, Fault> {
        self.pings += 1;
        let (ping, pong) = (format!("ping {}", self.pings), format!("pong {}", self.pings));
        self.process.send(&format!("{lines}\n{ping}"))?;
        let mut name = String::new();
        loop {
            match self.process.receive(&ping, deadline)? {
                line if line == pong => return Ok(name),
                line => name = line.strip_prefix("set myname ").map_or(name, str::to_lowercase),
            }
        }
    }

    /// A `move` command. The engine's own move is sent with the time that brings its clock nearest to the real time
    /// `left`.
    fn move_line(&mut self, played: Move, left: Option<Clock>) -> String {
        let is_own = std::mem::take(&mut self.has_moved);
        match (played, self.told.zip(left)) {
            (Move::Pass, None) => "move PA\n".into(),
            // A pass earns no increment from the referee, so it must earn none on the engine's clock.
            (Move::Pass, Some((told, _))) => format!("move PA//{}\n", told.increment.as_secs()),
            (Move::Place(square), Some((told, left))) if is_own => {
                let taken = (self.engine_time_left + told.increment).saturating_sub(left.time);
                self.engine_time_left = self.engine_time_left + told.increment - taken;
                format!("move {}//{:.4}\n", square.to_string().to_uppercase(), taken.as_secs_f64())
            }
            (Move::Place(square), _) => format!("move {}\n", square.to_string().to_uppercase()),
        }
    }
}

impl Controller<Position> for NBoardPlayer {
    /// The game is sent as a set-up board, so that the opening's moves don't touch the clocks.
    fn begin(&mut self, opening: &Record, _seed: u64, deadline: Deadline) -> Result<(), Fault> {
        (self.moves_known, self.has_moved) = (opening.moves().len(), false);
        self.engine_time_left = self.told.map_or(Duration::ZERO, |clock| clock.time);
        let board = opening.last().to_string().replace('X', "*");
        let clock =
            self.told.map_or("0".into(), |clock| format!("{}/{}/0", clock.time.as_secs(), clock.increment.as_secs()));
        let (black, white) = (Colour::Black, Colour::White);
        let game = format!("(;GM[Othello]PC[reverses]PB[{black}]PW[{white}]RE[?]TI[{clock}]TY[8]BO[8 {board}];)");
        self.send_and_wait(&format!("set game {game}"), deadline).map(drop)
    }

    fn choose(&mut self, game: &Record, clock: Option<Clock>, deadline: Deadline) -> Result<Move, Fault> {
        let news = game.moves()[self.moves_known..].iter().map(|&played| self.move_line(played, clock));
        let news: String = news.collect();
        self.moves_known = game.moves().len();
        self.process.send(&format!("{news}go"))?;
        loop {
            let line = self.process.receive("go", deadline)?;
            if let Some(answer) = line.strip_prefix("===") {
                self.has_moved = true;
                return checked_move(game.last(), answer.trim().split(['/', ' ', '\t']).next().unwrap_or_default());
            }
            if line.starts_with("warning") && line.contains("set depth") {
                return Err(Fault::crash("wants a depth; add depth= to its SPEC"));
            }
        }
    }

    fn process(&self) -> &Process {
        &self.process
    }

    fn caveats(&self) -> impl Iterator<Item = &String> {
        self.caveats.iter()
    }
}
