//! Plays one game of any kind, and enforces the time control.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::entrant::{Entrant, Kind};
use super::player::{Deadline, Fault, Player};
use super::result::Ending;
use crate::engine::clock::Clock;
use crate::game::{GameState, Record, Seat};

/// The time margin and timeout that the referee allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeMargins {
    /// By how much a player may exceed its clock in a game, or an outside engine its time per move.
    pub(crate) margin: Duration,
    /// The timeout for any answer of an outside engine that has no other limit.
    pub(crate) timeout: Duration,
}

/// A player in its seat.
pub(super) struct Contestant<'a, T> {
    pub(super) entrant: &'a Entrant,
    player: &'a mut dyn Player<T>,
    seed: u64,
    time_used: Duration,
    moves_made: u32,
    cpu_before: Option<Duration>,
}

impl<'a, T: GameState> Contestant<'a, T> {
    pub(super) fn new(entrant: &'a Entrant, player: &'a mut dyn Player<T>, seed: u64) -> Self {
        let cpu_before = player.cpu_time();
        Self { entrant, player, seed, time_used: Duration::ZERO, moves_made: 0, cpu_before }
    }

    /// What is left on the clock if the player is granted `extra`.
    fn clock(&self, extra: Duration) -> Option<Clock> {
        let clock = self.entrant.settings().clock?;
        Some(Clock { time: clock.time + extra, ..clock }.after(self.moves_made, self.time_used))
    }

    /// How long the next move may take before it loses on time.
    fn allowance(&self, TimeMargins { margin, timeout }: TimeMargins) -> Duration {
        let by_clock = self.clock(margin).map(|clock| clock.time);
        match &self.entrant.kind {
            // The built-in search obeys its time per move; if it is late, the machine is busy.
            Kind::Own(_) => by_clock.unwrap_or(Duration::MAX),
            Kind::Outside(program) => {
                by_clock.into_iter().chain(program.limits.time.map(|time| time + margin)).min().unwrap_or(timeout)
            }
        }
    }

    fn take_turn(
        &mut self,
        game: &Record<T>,
        seat: Seat,
        margins: TimeMargins,
        halt: &AtomicBool,
    ) -> Result<T::Action, Fault> {
        let deadline = Deadline::start(self.allowance(margins), halt);
        let chosen = self.player.choose(&game.last().observe(seat), game.moves(), self.clock(Duration::ZERO), deadline);
        let taken = deadline.began.elapsed();
        self.time_used += taken;
        self.moves_made += 1;
        if chosen.is_ok() && taken > deadline.allowed {
            let reason = format!("took {taken:.2?} for a move, with {:.2?} allowed", deadline.allowed);
            return Err(Fault::new(Ending::Time, reason));
        }
        chosen
    }

    pub(super) fn caveats(&self) -> Vec<String> {
        self.player.caveats()
    }

    /// The CPU time used in this game, to the microsecond. If the system doesn't report it, the time spent thinking.
    pub(super) fn cpu_seconds(&self) -> f64 {
        let used = self.player.cpu_time().zip(self.cpu_before).map(|(now, before)| now.saturating_sub(before));
        used.unwrap_or(self.time_used).as_micros() as f64 / 1e6
    }
}

/// Plays `game` to its end or to a forfeit, with one contestant for each seat. The result is invalid if `halt` was set.
pub(super) fn play_out<T: GameState>(
    game: &mut Record<T>,
    contestants: &mut [Contestant<T>],
    margins: TimeMargins,
    halt: &AtomicBool,
) -> Result<(), (Seat, Fault)> {
    for (seat, contestant) in Seat::all(game.start().seats()).zip(&mut *contestants) {
        let deadline = Deadline::start(margins.timeout, halt);
        let begun = contestant.player.begin(&game.start().observe(seat), game.moves(), contestant.seed, deadline);
        begun.map_err(|fault| (seat, fault))?;
    }
    while let Some(seat) = game.last().to_act().filter(|_| !halt.load(Ordering::Relaxed)) {
        let next = match game.last().forced_action() {
            Some(forced) => forced,
            None => contestants[seat.index()].take_turn(game, seat, margins, halt).map_err(|fault| (seat, fault))?,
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
        fn begin(&mut self, _: &Position, _: &[Move], _: u64, _: Deadline) -> Result<(), Fault> {
            Ok(())
        }

        fn choose(&mut self, position: &Position, _: &[Move], _: Option<Clock>, _: Deadline) -> Result<Move, Fault> {
            Ok(position.legal_moves()[0])
        }

        fn cpu_time(&self) -> Option<Duration> {
            None
        }
    }

    #[test]
    fn the_margin_is_granted_once_a_game_and_the_increment_once_a_move() {
        let seconds = Duration::from_secs;
        let margins = TimeMargins { margin: seconds(2), timeout: seconds(99) };
        for (spec, time_used, allowance) in [
            ("clock=10s+1s", 4, seconds(11)),
            ("clock=10s+1s", 14, seconds(1)),
            ("time=3s", 4, Duration::MAX),
            ("time=3s,gtp=a", 4, seconds(5)),
            ("time=3s,clock=10s,gtp=a", 9, seconds(3)),
            ("clock=200s,gtp=a", 0, seconds(202)),
            ("gtp=a", 4, seconds(99)),
        ] {
            let entrants = Entrant::parse_all(&[spec.into()], &Settings::default(), &[]).unwrap();
            let mut player = Idle;
            let seat = Contestant {
                time_used: seconds(time_used),
                moves_made: 3,
                ..Contestant::new(&entrants[0], &mut player, 0)
            };
            assert_eq!(seat.allowance(margins), allowance, "{spec}");
        }
    }
}
