//! One game between two players, with their clocks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::entrant::{Brain, Entrant};
use super::games::Contested;
use super::player::{Fault, Player, Watch};
use super::result::{Ending, GameResult};
use crate::engine::clock::Clock;
use crate::game::{Colour, Game};
use crate::record::Record;

/// How much lateness the referee puts up with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// By how much a player may overstep its clock in a game, or an outside engine its time for a move.
    pub(crate) margin: Duration,
    /// For any answer of an outside engine that has no other limit.
    pub(crate) timeout: Duration,
}

/// One side of the board.
pub(super) struct Seat<'a, G> {
    entrant: &'a Entrant,
    player: &'a mut dyn Player<G>,
    seed: u64,
    thought: Duration,
    moves_made: u32,
    cpu_before: Option<Duration>,
}

impl<'a, G: Game> Seat<'a, G> {
    pub(super) fn new(entrant: &'a Entrant, player: &'a mut dyn Player<G>, seed: u64) -> Self {
        let cpu_before = player.cpu_time();
        Self { entrant, player, seed, thought: Duration::ZERO, moves_made: 0, cpu_before }
    }

    /// What is left on the clock if the player is granted `extra`.
    fn clock(&self, extra: Duration) -> Option<Clock> {
        let Clock { time, increment } = self.entrant.settings().clock?;
        Some(Clock { time: (time + increment * self.moves_made + extra).saturating_sub(self.thought), increment })
    }

    /// How long the next move may take before it loses on time.
    fn allowance(&self, Patience { margin, timeout }: Patience) -> Duration {
        let by_clock = self.clock(margin).map(|clock| clock.time);
        match &self.entrant.brain {
            // Our own search keeps to a time for a move; if it is late, the machine is busy.
            Brain::Own(_) => by_clock.unwrap_or(Duration::MAX),
            Brain::Outside(program) => {
                by_clock.into_iter().chain(program.limits.time.map(|time| time + margin)).min().unwrap_or(timeout)
            }
        }
    }

    fn take_turn(&mut self, game: &Record<G>, patience: Patience, halt: &AtomicBool) -> Result<G::Move, Fault> {
        let watch = Watch::start(self.allowance(patience), halt);
        let chosen = self.player.choose(game, self.clock(Duration::ZERO), watch);
        let taken = watch.began.elapsed();
        self.thought += taken;
        self.moves_made += 1;
        if chosen.is_ok() && taken > watch.allowed {
            let reason = format!("took {taken:.2?} for a move, with {:.2?} allowed", watch.allowed);
            return Err(Fault::new(Ending::Time, reason));
        }
        chosen
    }

    /// In this game, to the microsecond. Where the system doesn't tell, the time spent thinking.
    fn cpu_seconds(&self) -> f64 {
        let used = self.player.cpu_time().zip(self.cpu_before).map(|(now, before)| now.saturating_sub(before));
        used.unwrap_or(self.thought).as_micros() as f64 / 1e6
    }
}

/// Plays on from `game`, with Black in the first seat. The result means nothing if `halt` was set.
pub(super) fn play<G: Contested>(
    index: u64,
    mut game: Record<G>,
    mut seats: [Seat<G>; 2],
    patience: Patience,
    halt: &AtomicBool,
) -> GameResult {
    let forfeit = play_out(&mut game, &mut seats, patience, halt).err();
    let outcome = game.last().outcome();
    let winner = forfeit.as_ref().map(|(loser, _)| !*loser).or(outcome.and_then(|outcome| outcome.winner));
    let start = game.start();
    GameResult {
        index,
        black: seats[0].entrant.name.clone(),
        white: seats[1].entrant.name.clone(),
        start: (*start != G::start(start.rules())).then(|| start.to_string()),
        moves: game.transcript(),
        discs: COLOURS.map(|colour| game.last().count(colour)),
        winner: winner.into(),
        ending: forfeit.as_ref().map_or(Ending::Finished, |(_, fault)| fault.ending),
        margin: outcome.filter(|_| G::HAS_MARGIN).map(|outcome| outcome.margin),
        reason: forfeit.map(|(_, fault)| fault.reason),
        cpu_seconds: seats.map(|seat| seat.cpu_seconds()),
    }
}

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

fn play_out<G: Game>(
    game: &mut Record<G>,
    seats: &mut [Seat<G>; 2],
    patience: Patience,
    halt: &AtomicBool,
) -> Result<(), (Colour, Fault)> {
    for (seat, colour) in seats.iter_mut().zip(COLOURS) {
        seat.player.begin(game, seat.seed, Watch::start(patience.timeout, halt)).map_err(|fault| (colour, fault))?;
    }
    while game.last().outcome().is_none() && !halt.load(Ordering::Relaxed) {
        let colour = game.last().to_move();
        let seat = &mut seats[usize::from(colour == Colour::White)];
        let next = match game.last().forced_pass() {
            Some(pass) => pass,
            None => seat.take_turn(game, patience, halt).map_err(|fault| (colour, fault))?,
        };
        game.push(next);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::reversi::{Move, Position};

    struct Idle;

    impl Player<Position> for Idle {
        fn begin(&mut self, _: &Record, _: u64, _: Watch) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, game: &Record, _: Option<Clock>, _: Watch) -> Result<Move, Fault> {
            Ok(game.last().legal_moves()[0])
        }

        fn cpu_time(&self) -> Option<Duration> {
            None
        }
    }

    #[test]
    fn the_margin_is_granted_once_a_game_and_the_increment_once_a_move() {
        let seconds = Duration::from_secs;
        let patience = Patience { margin: seconds(2), timeout: seconds(99) };
        for (spec, thought, allowance) in [
            ("clock=10s+1s", 4, seconds(11)),
            ("clock=10s+1s", 14, seconds(1)),
            ("time=3s", 4, Duration::MAX),
            ("time=3s,gtp=a", 4, seconds(5)),
            ("time=3s,clock=10s,gtp=a", 9, seconds(3)),
            ("clock=200s,gtp=a", 0, seconds(202)),
            ("gtp=a", 4, seconds(99)),
        ] {
            let entrants = Entrant::parse_all(&[spec.into()], &Settings::default()).unwrap();
            let mut player = Idle;
            let seat = Seat { thought: seconds(thought), moves_made: 3, ..Seat::new(&entrants[0], &mut player, 0) };
            assert_eq!(seat.allowance(patience), allowance, "{spec}");
        }
    }
}
