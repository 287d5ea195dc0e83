//! One game at a table: whose turn it is, the clocks, undo and redo.

use std::time::{Duration, Instant};

use super::history::History;
use super::hosted::Hosted;
use super::seating::Seating;
use super::starts::NamedStart;
use crate::engine::{Clock, Settings};
use crate::game::{Seat, Side, Tabletop};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Human,
    Computer,
    /// The computer's turn, but its move would wipe out moves that can be redone.
    Paused,
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Session<T: Tabletop> {
    pub(crate) history: History<T>,
    pub(crate) seating: Seating,
    /// How the computer plays.
    pub(crate) settings: Settings,
    /// The name of the opening or practice game that was chosen.
    pub(crate) event: Option<String>,
    /// This many moves came with a practice game. Undo and redo take them one at a time.
    pub(super) given: usize,
    pub(super) resigned: Option<Seat>,
    /// By each seat, in turns that are over.
    pub(super) used: Vec<Duration>,
    /// As PGN writes it.
    pub(super) date: String,
    turn_began: Instant,
}

/// Today in UTC, in a form that `strftime` describes.
pub(crate) fn today(form: &str) -> String {
    jiff::Timestamp::now().strftime(form).to_string()
}

impl<T: Hosted> Session<T> {
    /// A start whose name is empty is just a position or a game.
    pub(crate) fn new(start: &NamedStart<T>, seating: Seating, settings: Settings) -> Self {
        let mut history = History::new(&start.record);
        let given = if start.step_through { history.ply() } else { 0 };
        history.go_to(history.ply() - given);
        Self {
            used: vec![Duration::ZERO; history.position().seats()],
            history,
            seating,
            settings,
            event: Some(start.name.clone()).filter(|name| !name.is_empty()),
            given,
            resigned: None,
            date: today("%Y.%m.%d"),
            turn_began: Instant::now(),
        }
    }

    pub(crate) fn position(&self) -> &T {
        self.history.position()
    }

    pub(crate) fn turn(&self) -> Turn {
        match self.position().to_act().filter(|_| self.resigned.is_none()) {
            None => Turn::Over,
            Some(seat) if self.seating.is_human(seat) => Turn::Human,
            Some(_) if self.history.has_moves_ahead() => Turn::Paused,
            Some(_) => Turn::Computer,
        }
    }

    /// `None` for a draw, and while the game goes on. A resignation makes a winner only if one side is left.
    pub(crate) fn winner(&self) -> Option<Side> {
        let table = self.position();
        let Some(loser) = self.resigned else { return table.winning_side() };
        let sides = Seat::all(table.seats()).map(|seat| table.side_of(seat));
        let mut left = sides.filter(|&side| side != table.side_of(loser));
        left.next().filter(|&first| left.all(|side| side == first))
    }

    pub(crate) fn has_won(&self, seat: Seat) -> bool {
        self.winner() == Some(self.position().side_of(seat))
    }

    /// How the game ended, or `None` while it goes on.
    pub(crate) fn verdict(&self) -> Option<String> {
        let seats = self.position().seats();
        let verdict = match self.resigned {
            Some(loser) if seats == 2 => {
                format!("{} resigns: {} wins.", T::seat_name(loser), T::seat_name(loser.next(seats)))
            }
            Some(loser) => format!("{} resigns.", T::seat_name(loser)),
            None if self.turn() == Turn::Over => self.position().conclusion(),
            None => return None,
        };
        Some(if self.seating.computer && self.has_won(self.seating.user) {
            format!("{verdict} Well played!")
        } else {
            verdict
        })
    }

    pub(crate) fn transcript(&self) -> String {
        T::in_one_line(&self.history.record())
    }

    /// How long the present turn has lasted.
    pub(crate) fn turn_time(&self) -> Duration {
        if matches!(self.turn(), Turn::Human | Turn::Computer) { self.turn_began.elapsed() } else { Duration::ZERO }
    }

    pub(crate) fn time_used(&self, seat: Seat) -> Duration {
        let running = if self.position().to_act() == Some(seat) { self.turn_time() } else { Duration::ZERO };
        self.used[seat.index()] + running
    }

    /// What is left of a seat's time, in a game with a clock.
    pub(crate) fn clock(&self, seat: Seat) -> Option<Clock> {
        let made = (0..self.history.ply()).filter(|&ply| self.history.position_at(ply).to_act() == Some(seat));
        self.settings.clock.map(|clock| clock.after(made.count() as u32, self.time_used(seat)))
    }

    /// Makes a legal move that took `time` to choose.
    pub(super) fn play(&mut self, legal_move: T::Action, time: Duration) {
        self.end_turn(time);
        self.given = self.given.min(self.history.ply());
        self.history.play(legal_move);
    }

    /// The user gives up or, of two people, the one whose turn it is.
    pub(super) fn resign(&mut self) {
        self.end_turn(self.turn_time());
        self.resigned = if self.seating.computer { Some(self.seating.user) } else { self.position().to_act() };
    }

    /// Goes back to a person's last choice, a resignation included. Says whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        let ply = self.history.ply();
        let target = match self.resigned {
            Some(_) => Some(ply),
            None => self.history.stops().rfind(|&stop| stop < ply && self.is_step(stop)),
        };
        self.go_to(target)
    }

    /// Undoes an undo. Says whether there was one.
    pub(super) fn redo(&mut self) -> bool {
        let (ply, end) = (self.history.ply(), self.history.last_ply());
        let target = self.history.stops().find(|&stop| stop > ply && (stop == end || self.is_step(stop)));
        self.go_to(target)
    }

    fn is_step(&self, ply: usize) -> bool {
        ply < self.given || self.history.position_at(ply).to_act().is_some_and(|seat| self.seating.is_human(seat))
    }

    fn go_to(&mut self, target: Option<usize>) -> bool {
        let Some(ply) = target else { return false };
        self.end_turn(self.turn_time());
        self.resigned = None;
        self.history.go_to(ply);
        true
    }

    fn end_turn(&mut self, time: Duration) {
        if let Some(seat) = self.position().to_act() {
            self.used[seat.index()] += time;
        }
        self.turn_began = Instant::now();
    }
}

#[cfg(test)]
pub(super) mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::game::Record;
    use crate::game::{Colour, Game};
    use crate::reversi::{Position, Rules};

    /// After these moves Black must pass.
    const BEFORE_A_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

    pub(in crate::play) fn session(transcript: &str, first: Colour, step_through: bool) -> Session<Position> {
        let record = Record::from_transcript(Position::start(Rules::Modern), transcript).unwrap();
        let start = NamedStart { name: String::new(), record, step_through };
        Session::new(&start, Seating { user: first.seat(), computer: true }, Settings::default())
    }

    /// Sessions in every state that random moves, undos and resignations reach.
    pub(in crate::play) fn wanderings() -> impl Iterator<Item = Session<Position>> {
        let mut random = ChaCha8Rng::seed_from_u64(1887);
        (0..200).map(move |_| {
            let rules = if random.random() { Rules::Modern } else { Rules::Victorian };
            let first = if random.random() { Colour::Black } else { Colour::White };
            let seats = Seating { user: first.seat(), computer: random.random() };
            let start = NamedStart::<Position>::usual(rules);
            let mut session = Session::new(&start, seats, "level=3,clock=60s".parse().unwrap());
            for _ in 0..random.random_range(0..90) {
                if let Some(&chosen) = session.position().legal_moves().choose(&mut random) {
                    session.play(chosen, Duration::from_millis(1500));
                }
            }
            for _ in 0..random.random_range(0..3) {
                session.undo();
            }
            if session.turn() != Turn::Over && random.random_ratio(1, 5) {
                session.resign();
            }
            session
        })
    }

    #[test]
    fn undo_takes_back_the_reply_too_and_redo_restores_both() {
        let mut session = session("f5d6c3d3", Colour::Black, false);
        assert!(session.undo());
        assert_eq!(session.history.record().transcript(), "f5d6");
        assert!(session.redo());
        assert_eq!((session.history.record().transcript().as_str(), session.turn()), ("f5d6c3d3", Turn::Human));
        assert!(!session.redo());
    }

    #[test]
    fn the_computers_first_move_is_not_undone() {
        assert!(!session("f5", Colour::White, false).undo());
    }

    #[test]
    fn a_pass_is_made_once_and_undo_goes_past_it() {
        let mut session = session(BEFORE_A_PASS, Colour::Black, false);
        assert_eq!((session.history.ply(), session.turn()), (17, Turn::Computer));
        assert!(session.undo());
        assert_eq!(session.history.ply(), 14);
    }

    #[test]
    fn a_practice_game_goes_a_move_at_a_time_and_the_computer_waits() {
        let mut session = session("f5d6c3", Colour::Black, true);
        let mut turns = vec![session.turn()];
        while session.redo() {
            turns.push(session.turn());
        }
        assert_eq!(turns, [Turn::Human, Turn::Paused, Turn::Human, Turn::Computer]);
        assert!(session.undo() && session.undo());
        assert_eq!(session.history.ply(), 1);
    }

    #[test]
    fn a_clock_loses_the_time_taken_and_gains_the_increment() {
        let mut session = session("", Colour::Black, false);
        session.settings = "clock=60s+2s".parse().unwrap();
        session.play(session.position().parse_move("f5").unwrap(), Duration::from_secs(10));
        assert_eq!(session.clock(Colour::Black.seat()).unwrap().time, Duration::from_secs(52));
    }

    #[test]
    fn redo_always_undoes_undo() {
        for mut session in wanderings().filter(|session| session.resigned.is_none()) {
            let before = session.history.record();
            if session.undo() {
                assert_eq!(session.turn(), Turn::Human);
                assert!(session.redo());
            }
            assert_eq!(session.history.record(), before);
        }
    }
}
