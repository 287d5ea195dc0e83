//! The GUI's side of the NBoard protocol.

use std::time::Duration;

use super::controller::{Controller, checked_move};
use super::process::Process;
use crate::engine::{Clock, Settings};
use crate::game::Colour;
use crate::reversi::Record;
use crate::reversi::{Move, Position};
use crate::tournament::player::{Fault, Watch};

pub(super) struct NBoardPlayer {
    process: Process,
    clock: Option<Clock>,
    pings: u64,
    /// How many of the game's moves the engine has been told of.
    moves_known: usize,
    /// What its last move took, until it is told of that move. It keeps its own clock from these.
    last_thought: Option<Duration>,
}

impl NBoardPlayer {
    pub(super) fn greet(process: Process, limits: &Settings, watch: Watch) -> Result<Self, Fault> {
        let mut player = Self { process, clock: limits.clock, pings: 0, moves_known: 0, last_thought: None };
        // Sent only here, since some engines rebuild their tables on it.
        let depth = limits.depth.map(|depth| format!("\nset depth {depth}")).unwrap_or_default();
        player.send_and_wait(&format!("nboard 2{depth}"), watch)?;
        player.process.mark_ready();
        Ok(player)
    }

    /// Sends `lines`, and waits until the engine has dealt with them.
    fn send_and_wait(&mut self, lines: &str, watch: Watch) -> Result<(), Fault> {
        self.pings += 1;
        let (ping, pong) = (format!("ping {}", self.pings), format!("pong {}", self.pings));
        self.process.send(&format!("{lines}\n{ping}"))?;
        while self.process.receive(&ping, watch)? != pong {}
        Ok(())
    }

    fn move_line(&mut self, played: Move) -> String {
        let (name, taken) = match played {
            Move::Place(square) => (square.to_string().to_uppercase(), self.last_thought.take()),
            // A pass earns no increment from the referee, so it must earn none on the engine's clock.
            Move::Pass => ("PA".into(), self.clock.map(|clock| clock.increment)),
        };
        match taken.filter(|_| self.clock.is_some()) {
            Some(taken) => format!("move {name}//{:.4}\n", taken.as_secs_f64()),
            None => format!("move {name}\n"),
        }
    }
}

impl Controller<Position> for NBoardPlayer {
    /// The game is sent as a set-up board, so that the opening's moves don't touch the clocks.
    fn begin(&mut self, opening: &Record, _seed: u64, watch: Watch) -> Result<(), Fault> {
        (self.moves_known, self.last_thought) = (opening.moves().len(), None);
        let board = opening.last().to_string().replace('X', "*");
        let clock = self.clock.map_or("0".into(), |Clock { time, increment }| {
            // In GGF a point parts days from hours, so a clock has whole seconds, and none at all means no clock.
            format!("{}/{}/0", time.as_secs().max(1), increment.as_secs())
        });
        let (black, white) = (Colour::Black, Colour::White);
        let game = format!("(;GM[Othello]PC[reverses]PB[{black}]PW[{white}]RE[?]TI[{clock}]TY[8]BO[8 {board}];)");
        self.send_and_wait(&format!("set game {game}"), watch)
    }

    fn choose(&mut self, game: &Record, _clock: Option<Clock>, watch: Watch) -> Result<Move, Fault> {
        let news: String = game.moves()[self.moves_known..].iter().map(|&played| self.move_line(played)).collect();
        self.moves_known = game.moves().len();
        self.process.send(&format!("{news}go"))?;
        loop {
            if let Some(answer) = self.process.receive("go", watch)?.strip_prefix("===") {
                self.last_thought = Some(watch.began.elapsed());
                return checked_move(game.last(), answer.trim().split(['/', ' ', '\t']).next().unwrap_or_default());
            }
        }
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.process.cpu_time()
    }
}
