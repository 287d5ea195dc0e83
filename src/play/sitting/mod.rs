//! A run of games between the same players: what both the plain dialogue and the full screen drive.

use std::path::Path;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::choices::Wish;
use super::session::{Seats, Session, Turn};
use super::starts;
use super::store::Store;
use crate::atomic_file;
use crate::engine::background::{Background, Job};
use crate::engine::{Request, Settings, SettingsError};
use crate::game::Colour;
use crate::game::Record;
use crate::play::BoardGame;
use crate::play::repertoire::NamedStart;
use crate::search::Analysis;
use crate::text::printable;

/// How a game is to begin.
#[derive(Clone, Debug)]
pub(crate) struct Plan<G: BoardGame> {
    pub(crate) start: NamedStart<G>,
    pub(crate) colour: Wish,
    /// Whether the second player is the computer.
    pub(crate) computer: bool,
    pub(crate) settings: Settings,
}

/// Something to tell the players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    News(String),
    /// Why a wish was not granted, or a reminder.
    Caution(String),
    /// Something went wrong outside the game.
    Warning(String),
}

/// The games won by the first player and by the second, and those drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
}

pub(crate) struct Sitting<G: BoardGame> {
    session: Session<G>,
    plan: Plan<G>,
    pub(crate) store: Store,
    opponent: Background<Engine<G>>,
    thought: Option<Job<Analysis<G::Move>>>,
    random: ChaCha8Rng,
    /// Of the games before this one.
    tally: Tally,
    /// Games begun since the colours were chosen or changed.
    games_in_colour: u32,
    /// Whether the person to move has been told that they are slow.
    warned: bool,
    notices: Vec<Notice>,
}

impl<G: BoardGame> Sitting<G> {
    pub(crate) fn new(plan: Plan<G>, store: Store) -> Result<Self, SettingsError> {
        let seats = Seats { first: Colour::Black, computer: plan.computer };
        let mut sitting = Self::around(Session::new(&plan.start, seats, plan.settings.clone()), plan, store)?;
        sitting.seat_players();
        Ok(sitting)
    }

    /// Goes on with a saved game.
    pub(crate) fn resume(session: Session<G>, store: Store) -> Result<Self, SettingsError> {
        let start = NamedStart::unnamed(Record::new(session.history.positions()[0].clone()));
        let plan =
            Plan { start, colour: Wish::Lots, computer: session.seats.computer, settings: session.settings.clone() };
        let mut sitting = Self::around(session, plan, store)?;
        sitting.notices.push(Notice::News(format!("The game is resumed. {}", sitting.introduction())));
        Ok(sitting)
    }

    fn around(session: Session<G>, plan: Plan<G>, store: Store) -> Result<Self, SettingsError> {
        let opponent = Background::new(&plan.settings)?;
        let mut random = ChaCha8Rng::seed_from_u64(plan.settings.seed.unwrap_or_else(rand::random));
        opponent.engine().new_game(random.random());
        let (tally, notices) = (Tally::default(), Vec::new());
        Ok(Self {
            session,
            plan,
            store,
            opponent,
            thought: None,
            random,
            tally,
            games_in_colour: 1,
            warned: false,
            notices,
        })
    }

    pub(crate) fn session(&self) -> &Session<G> {
        &self.session
    }

    pub(crate) fn plan(&self) -> &Plan<G> {
        &self.plan
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    /// What has happened since the last call.
    pub(crate) fn notices(&mut self) -> Vec<Notice> {
        let reminder = self.reminder(self.session.turn_time());
        self.notices.drain(..).chain(reminder).collect()
    }

    /// What the rules have to say, once, to a person who has taken `time` over a move.
    fn reminder(&mut self, time: Duration) -> Option<Notice> {
        let limit = G::match_rules(self.session.position().rules()).warn_after?;
        let due = time >= limit && self.session.turn() == Turn::Human && !std::mem::replace(&mut self.warned, true);
        let (side, minutes) = (self.session.position().to_move(), limit.as_secs() / 60);
        due.then(|| Notice::Caution(format!("{side} has taken {minutes} minutes over this move, and must now play.")))
    }

    /// The present game counts once it is over.
    pub(crate) fn tally(&self) -> Tally {
        let mut tally = self.tally;
        match self.session.winner() {
            Some(winner) => tally.wins[usize::from(winner != self.session.seats.first)] += 1,
            None => tally.draws += u32::from(self.session.turn() == Turn::Over),
        }
        tally
    }

    /// Begins afresh. If the settings are refused, the old game goes on.
    pub(crate) fn new_game(&mut self, plan: Plan<G>) {
        self.thought = None;
        let configured = self.opponent.engine().configure(&plan.settings);
        if let Err(error) = configured {
            return self.caution(error.to_string());
        }
        self.tally = if plan.computer == self.plan.computer { self.tally() } else { Tally::default() };
        self.plan = plan;
        self.next_game();
        self.seat_players();
    }

    /// Begins afresh from the start called `name`, or from the usual one if that is empty.
    pub(crate) fn new_game_from(&mut self, name: &str) {
        let rules = self.session.position().rules();
        match if name.is_empty() { Ok(NamedStart::usual(rules)) } else { starts::find(name, rules) } {
            Ok(start) => self.new_game(Plan { start, ..self.plan.clone() }),
            Err(cause) => self.caution(cause),
        }
    }

    /// Plays again from the same start, changing colours when the rules say so.
    pub(crate) fn rematch(&mut self) {
        self.tally = self.tally();
        let change = self.games_in_colour >= G::match_rules(self.session.position().rules()).games_per_colour;
        self.games_in_colour = if change { 1 } else { self.games_in_colour + 1 };
        self.next_game();
        let first = self.session.seats.first;
        self.begin(if change { !first } else { first }, if change { "Colours change. " } else { "Same colours. " });
    }

    /// Makes a person's legal move.
    pub(crate) fn play(&mut self, legal_move: G::Move) {
        if self.is_human_turn() {
            self.make(legal_move, self.session.turn_time());
        }
    }

    /// Cautions the user if it is not.
    pub(crate) fn is_human_turn(&mut self) -> bool {
        self.caution(match self.session.turn() {
            Turn::Human => return true,
            Turn::Computer | Turn::Paused => "It is the computer's turn.",
            Turn::Over => "The game is over.",
        });
        false
    }

    /// Sets the computer thinking if it is its turn. Says whether it is thinking.
    pub(crate) fn think(&mut self) -> bool {
        if self.session.turn() == Turn::Computer {
            self.start_thought();
        }
        self.thought.is_some()
    }

    /// Makes the computer's move, if that is ready within `patience`. Says whether it was.
    pub(crate) fn await_move(&mut self, patience: Duration) -> bool {
        let Some(analysis) = self.thought.as_ref().and_then(|thought| thought.report(patience)) else { return false };
        let chosen = analysis.best_move().expect("the engine has a move while the game goes on");
        self.make(chosen, analysis.elapsed);
        true
    }

    /// Makes the computer cut its thinking short, or play on from a game that is being stepped through.
    pub(crate) fn move_now(&mut self) {
        match (&self.thought, self.session.turn()) {
            (Some(thought), _) => thought.hurry(),
            (None, Turn::Computer | Turn::Paused) => self.start_thought(),
            (None, _) => self.caution("It is not the computer's turn."),
        }
    }

    pub(crate) fn undo(&mut self) {
        let (ply, resigned) = (self.session.history.ply(), self.session.resigned);
        if !self.session.undo() {
            return self.caution("There is nothing to undo.");
        }
        let undone = (self.session.history.ply()..ply).map(|ply| self.session.history.spelling(ply));
        let undone = if resigned.is_some() { "the resignation".into() } else { crate::text::joined(undone, ", ") };
        self.notices.push(Notice::News(format!("Taken back: {undone}.")));
        self.changed();
    }

    pub(crate) fn redo(&mut self) {
        let ply = self.session.history.ply();
        if !self.session.redo() {
            return self.caution("There is nothing to redo.");
        }
        self.announce_from(ply);
        self.changed();
    }

    pub(crate) fn resign(&mut self) {
        if self.session.turn() == Turn::Over {
            return self.caution("The game is over.");
        }
        self.session.resign();
        self.changed();
    }

    /// Writes a copy of the game as it stands.
    pub(crate) fn save_as(&mut self, path: &Path) {
        if path.as_os_str().is_empty() {
            return self.caution("Name a file, as in: save game.pgn");
        }
        let name = printable(&path.display().to_string());
        self.notices.push(match atomic_file::write(path, self.session.text().as_bytes()) {
            Ok(()) => Notice::News(format!("Saved to {name}.")),
            Err(error) => Notice::Warning(format!("Can't save to {name}: {error}. Play goes on.")),
        });
    }

    fn seat_players(&mut self) {
        self.games_in_colour = 1;
        match self.plan.colour {
            Wish::Black => self.begin(Colour::Black, ""),
            Wish::White => self.begin(Colour::White, ""),
            Wish::Lots => {
                let first = if self.random.random() { Colour::Black } else { Colour::White };
                self.begin(first, "Lots are drawn. ");
            }
        }
    }

    fn begin(&mut self, first: Colour, reason: &str) {
        let seats = Seats { first, computer: self.plan.computer };
        self.session = Session::new(&self.plan.start, seats, self.plan.settings.clone());
        self.warned = false;
        self.notices.push(Notice::News(format!("{reason}{}", self.introduction())));
        self.announce_from(self.session.history.stop_before(self.session.history.ply()).unwrap_or(0));
        let warnings = self.store.prepare(&self.session.text());
        self.warn(warnings);
    }

    fn introduction(&self) -> String {
        let Seats { first, computer } = self.session.seats;
        if computer {
            format!("You play {first}.")
        } else {
            format!("Player one has {first}, and player two {}.", !first)
        }
    }

    fn next_game(&mut self) {
        self.thought = None;
        self.opponent.engine().new_game(self.random.random());
        if let Some(path) = self.store.next_game() {
            self.notices.push(Notice::News(printable(&format!("This game will be saved to {}.", path.display()))));
        }
    }

    fn start_thought(&mut self) {
        self.thought.get_or_insert_with(|| {
            let position = self.session.position().clone();
            let clock = self.session.clock(position.to_move());
            self.opponent.start(move |engine, stop, reports| {
                // No one listens after an undo.
                let _ =
                    reports.send(engine.choose(&position, &Request { clock, stop: Some(stop), ..Request::default() }));
            })
        });
    }

    fn make(&mut self, legal_move: G::Move, time: Duration) {
        let ply = self.session.history.ply();
        self.session.play(legal_move, time);
        self.announce_from(ply);
        self.changed();
    }

    fn announce_from(&mut self, first: usize) {
        let history = &self.session.history;
        let reports = (first..history.ply()).filter_map(|ply| history.positions()[ply].announce(history.moves()[ply]));
        self.notices.extend(reports.map(Notice::News));
    }

    fn changed(&mut self) {
        (self.thought, self.warned) = (None, false);
        let warnings = self.store.save(G::NAME, &self.session.text());
        self.warn(warnings);
    }

    fn warn(&mut self, warnings: Vec<String>) {
        self.notices.extend(warnings.iter().map(|warning| Notice::Warning(printable(warning))));
    }

    fn caution(&mut self, text: impl Into<String>) {
        self.notices.push(Notice::Caution(text.into()));
    }
}

#[cfg(test)]
mod tests;
