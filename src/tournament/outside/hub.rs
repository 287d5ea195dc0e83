//! The GUI's side of the Hub protocol, version 2.

use super::controller::Controller;
use super::process::Process;
use crate::draughts::notation::hub::{read_move, write_move, write_position};
use crate::draughts::{Move, Position, Rules, Variant};
use crate::engine::{Clock, Settings};
use crate::game::Record;
use crate::protocol::NAME;
use crate::protocol::hub::Message;
use crate::text::{joined, quoted};
use crate::tournament::player::{Deadline, Fault};
use crate::tournament::result::Ending;

/// How many recent plies are sent with a position: more than any draw rule looks back, and few enough to fit a pipe.
const PLIES_SENT: usize = 100;

pub(super) struct HubPlayer {
    process: Process,
    limits: Settings,
    /// Whether it is our own server, which takes a seed.
    is_ours: bool,
}

impl HubPlayer {
    pub(super) fn handshake<V: Variant>(
        process: Process,
        limits: &Settings,
        deadline: Deadline,
    ) -> Result<Self, Fault> {
        let mut player = Self { process, limits: limits.clone(), is_ours: false };
        player.ask("hub", "wait", deadline)?;
        player.ask("init", "ready", deadline)?;
        let start = write_position(&Position::<V>::start(Rules::default()));
        if let (_, Some(error)) = player.ask(&format!("pos pos={start}\nping"), "pong", deadline)? {
            return Err(Fault::crash(format!("does not play {}, saying {error}", V::TITLE)));
        }
        player.process.mark_ready();
        Ok(player)
    }

    /// Sends `lines`. Returns the line that has the command `answer`, and the first error before it.
    fn ask(&mut self, lines: &str, answer: &str, deadline: Deadline) -> Result<(String, Option<String>), Fault> {
        self.process.send(lines)?;
        let (request, mut error) = (lines.lines().last().unwrap_or_default(), None);
        loop {
            let line = self.process.receive(request, deadline)?;
            let message = Message::parse(&line);
            match message.command {
                "id" => self.is_ours |= message.get("name") == Some(NAME),
                "error" => error = error.or(message.get("message").map(quoted)),
                command if command == answer => return Ok((line, error)),
                _ => {}
            }
        }
    }

    /// The `level` line, if there is any limit.
    fn level(&self, clock: Option<Clock>) -> String {
        let Settings { depth, nodes, time, .. } = self.limits;
        let clock = clock.map(|Clock { time, increment }| {
            // Hub adds the increment before the move, and the referee after it.
            let increment = increment.min(time);
            format!(" time={:.3} inc={:.3}", (time - increment).as_secs_f64(), increment.as_secs_f64())
        });
        let limits = [
            depth.map(|depth| format!(" depth={depth}")),
            nodes.map(|nodes| format!(" nodes={nodes}")),
            time.map(|time| format!(" move-time={}", time.as_secs_f64())),
            clock,
        ];
        let limits: String = limits.into_iter().flatten().collect();
        if limits.is_empty() { limits } else { format!("level{limits}\n") }
    }
}

impl<V: Variant> Controller<Position<V>> for HubPlayer {
    fn begin(&mut self, _opening: &Record<Position<V>>, seed: u64, deadline: Deadline) -> Result<(), Fault> {
        let seed = if self.is_ours { format!("set-param name=seed value={seed}\n") } else { String::new() };
        self.ask(&format!("{seed}new-game\nping"), "pong", deadline).map(drop)
    }

    fn choose(
        &mut self,
        game: &Record<Position<V>>,
        clock: Option<Clock>,
        deadline: Deadline,
    ) -> Result<Move<V>, Fault> {
        let skipped = game.moves().len().saturating_sub(PLIES_SENT);
        let first = game.steps().nth(skipped).map_or_else(|| game.last().clone(), |(position, _)| position);
        let moves = joined(game.moves()[skipped..].iter().map(|&played| write_move(played)), " ");
        let moves = if moves.is_empty() { moves } else { format!(" moves=\"{moves}\"") };
        let request = format!("pos pos={}{moves}\n{}go think", write_position(&first), self.level(clock));
        let (done, error) = self.ask(&request, "done", deadline)?;
        let illegal = |reason| Fault::new(Ending::Illegal, reason);
        let Some(answer) = Message::parse(&done).get("move") else {
            return Err(illegal(error.map_or("gave no move".into(), |error| format!("gave no move, saying {error}"))));
        };
        read_move(game.last(), answer).map_err(|cause| illegal(format!("made an illegal move: {cause}")))
    }

    fn process(&self) -> &Process {
        &self.process
    }

    fn caveats(&self) -> impl Iterator<Item = &String> {
        std::iter::empty()
    }
}
