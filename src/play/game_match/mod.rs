//! A series of games between the same players. Both the plain-text interface and the full screen drive it.

mod beginning;
mod questions;
mod rated;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

pub(crate) use self::beginning::NewGame;
use self::questions::Question;
pub(crate) use self::questions::TAKE_BACK;
use super::opponent::Opponent;
use super::seating::{Party, Seating};
use super::series::{MatchScore, Series};
use super::session::{Session, Turn};
use super::store::Store;
use crate::engine::SettingsError;
use crate::game::{GameState, Record, Seat};
use crate::playable::Playable;
use crate::playable::starts::{self, NamedStart};
use crate::text::printable;

/// A message for the players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    News(String),
    /// Why a command was refused, or a reminder.
    Caution(String),
    /// Something went wrong outside the game.
    Warning(String),
}

/// Gives the computer's action in a position, if it has one prepared, from a seed.
pub(crate) type Preparation<T> = Box<dyn Fn(&T, u64) -> Option<<T as GameState>::Action>>;

pub(crate) struct Match<T: Playable> {
    session: Session<T>,
    plan: NewGame<T>,
    pub(crate) store: Store,
    opponent: Opponent<T>,
    preparation: Option<Preparation<T>>,
    /// Whether the computer has said that its preparation has ended, in this game and since the last undo.
    is_unprepared: bool,
    series: Series,
    /// Whether the person to move has had the slow-move reminder.
    warned: bool,
    question: Option<Question>,
    /// What the last game has done to the user's rating.
    rating_remark: Option<String>,
    notices: Vec<Notice>,
}

impl<T: Playable> Match<T> {
    pub(crate) fn new(plan: NewGame<T>, store: Store) -> Result<Self, SettingsError> {
        let session = Session::new(&plan.start, Seating::alone(Seat(0)), plan.settings.clone());
        let mut game = Self::with_session(session, plan, store)?;
        game.seat_players();
        Ok(game)
    }

    /// Goes on with a saved game.
    pub(crate) fn resume(session: Session<T>, store: Store) -> Result<Self, SettingsError> {
        let start = NamedStart::unnamed(Record::new(session.history.position_at(0).clone()));
        let (user, seats) = (session.seating.user, session.position().seats());
        let name = |seat| match session.seating.is_human(seat) {
            true if session.names[seat.index()].is_some() || !session.seating.is_alone() => session.name(seat),
            _ => "",
        };
        let party = Party::named(user.onwards(seats).map(name));
        let seat = (!T::HAS_COLOURS).then_some(user);
        let plan = NewGame { seat, party, options: session.options, ..NewGame::new(start, session.settings.clone()) };
        let mut game = Self::with_session(session, plan, store)?;
        game.notices.push(Notice::News(format!("The game is resumed. {}", game.introduction())));
        Ok(game)
    }

    fn with_session(session: Session<T>, plan: NewGame<T>, store: Store) -> Result<Self, SettingsError> {
        let (mut opponent, mut series) = (Opponent::new(&plan.settings)?, Series::new(plan.settings.seed));
        opponent.new_game(series.engine_seed());
        Ok(Self {
            session,
            plan,
            store,
            opponent,
            preparation: None,
            is_unprepared: false,
            series,
            warned: false,
            question: None,
            rating_remark: None,
            notices: Vec::new(),
        })
    }

    pub(crate) fn session(&self) -> &Session<T> {
        &self.session
    }

    pub(crate) fn plan(&self) -> &NewGame<T> {
        &self.plan
    }

    /// Makes the computer keep to prepared moves. Such games say nothing of its level, so they are not rated.
    pub(crate) fn prepare(&mut self, preparation: Preparation<T>) {
        self.preparation = Some(preparation);
        self.notices.push(Notice::News("The computer keeps to the given lines while it can.".into()));
        self.note_help();
    }

    pub(crate) fn is_prepared(&self) -> bool {
        self.preparation.is_some()
    }

    pub(crate) fn tell(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    /// Takes the notices since the last call, after checking for a loss on time.
    pub(crate) fn notices(&mut self) -> Vec<Notice> {
        if self.question.is_none() && self.session.check_time_forfeit() {
            self.changed();
        }
        let reminder = self.reminder(self.session.turn_time());
        self.notices.drain(..).chain(reminder).collect()
    }

    /// The rule set's slow-move reminder, given once to a person who has spent `time` on a move.
    fn reminder(&mut self, time: Duration) -> Option<Notice> {
        let limit = self.session.position().house_rules().warn_after?;
        let due = time >= limit && self.session.turn() == Turn::Human && !std::mem::replace(&mut self.warned, true);
        let (side, minutes) = (T::seat_name(self.session.position().to_act()?), limit.as_secs() / 60);
        due.then(|| Notice::Caution(format!("{side} has taken {minutes} minutes over this move, and must now play.")))
    }

    /// The match score. The current game counts once it is over.
    pub(crate) fn score(&self) -> MatchScore {
        self.series.score.with(&self.session)
    }

    /// Starts a new game. If the settings are refused, the old game goes on.
    pub(crate) fn new_game(&mut self, plan: NewGame<T>) {
        if let Err(error) = self.opponent.configure(&plan.settings) {
            return self.caution(error.to_string());
        }
        let same_game = plan.start.record.start().game_name() == self.session.position().game_name();
        self.series.score =
            if same_game && plan.party == self.plan.party { self.score() } else { MatchScore::default() };
        self.plan = plan;
        self.next_game();
        self.seat_players();
    }

    /// Starts a new game from the start called `name`, or without one from the user's file of starts or the usual start.
    pub(crate) fn new_game_from(&mut self, name: &str) {
        if name.is_empty() && self.plan.start.is_from_file() {
            return self.new_game(self.plan.clone());
        }
        match starts::find(self.session.position().starts(), name) {
            Ok(start) => self.new_game(NewGame { start, ..self.plan.clone() }),
            Err(cause) => self.caution(cause),
        }
    }

    /// Plays again from the same start, changing seats when the rules say so.
    pub(crate) fn rematch(&mut self) {
        self.series.score = self.score();
        let (table, user) = (self.session.position(), self.session.seating.user);
        let (seat, reason) = match self.series.changes_seats(table.house_rules().games_per_colour) {
            _ if !T::HAS_COLOURS => (user, ""),
            true => (user.next(table.seats()), "Colours change. "),
            false => (user, "Same colours. "),
        };
        self.next_game();
        self.begin(seat, reason);
    }

    /// Makes a person's legal move.
    pub(crate) fn play(&mut self, legal_move: T::Action) {
        if self.is_human_turn() {
            let time = self.session.turn_time();
            let blunder_warning =
                self.session.options.coach.then(|| self.session.position().blunder_warning(legal_move)).flatten();
            self.make(legal_move, time);
            self.question = blunder_warning.filter(|_| self.session.turn() != Turn::Over).map(Question::TakeBack);
            if self.question.is_some() {
                self.note_help();
            }
        }
    }

    /// Shows the person to act their hand, on their word that they have the keyboard, or hides it again.
    pub(crate) fn show_hand(&mut self, is_shown: bool) {
        if self.session.needs_handovers() && matches!(self.session.turn(), Turn::Human | Turn::Handover) {
            self.session.show_hand(is_shown);
        }
    }

    /// Whether the moves of the seat to act may be shown. If not, adds a notice that says why.
    pub(crate) fn may_show_moves(&mut self) -> bool {
        !T::HAS_SECRETS || self.is_human_turn()
    }

    /// Whether a person is to move. If not, adds a notice that says why.
    pub(crate) fn is_human_turn(&mut self) -> bool {
        self.caution(match self.session.turn() {
            Turn::Human => return true,
            Turn::Handover => "The hand is hidden until its player has the keyboard.",
            Turn::Computer | Turn::Paused => "It is the computer's turn.",
            Turn::Over => "The game is over.",
        });
        false
    }

    /// Starts the computer's search on its turn, or pondering on the user's. Returns whether a search is running.
    pub(crate) fn think(&mut self) -> bool {
        match self.session.turn() {
            Turn::Computer if self.question.is_none() => self.start_thinking(),
            Turn::Human if self.session.seating.is_alone() => self.opponent.ponder(&self.session),
            _ => {}
        }
        self.opponent.is_thinking()
    }

    fn start_thinking(&mut self) {
        let preparation = self.preparation.as_ref().filter(|_| !self.opponent.is_thinking());
        let prepared = preparation.map(|choose| choose(self.session.position(), self.series.engine_seed()));
        if let Some(prepared) = prepared
            && !std::mem::replace(&mut self.is_unprepared, prepared.is_none())
            && self.is_unprepared
        {
            self.notices.push(Notice::News("The lines end here, and the computer thinks for itself.".into()));
        }
        self.opponent.think(&self.session, prepared.flatten());
    }

    /// Makes the computer's move, if that is ready within `timeout`. Returns whether it was.
    pub(crate) fn await_move(&mut self, timeout: Duration) -> bool {
        self.opponent.answer(timeout).map(|(chosen, time)| self.make(chosen, time)).is_some()
    }

    /// Makes the computer cut its thinking short, or play on from a game that is being stepped through.
    pub(crate) fn move_now(&mut self) {
        match self.session.turn() {
            _ if self.opponent.is_thinking() => self.opponent.hurry(),
            Turn::Computer | Turn::Paused => self.start_thinking(),
            Turn::Human | Turn::Handover | Turn::Over => self.caution("It is not the computer's turn."),
        }
    }

    pub(crate) fn undo(&mut self) {
        if let Some(objection) = self.session.objection_to_undo() {
            return self.caution(objection);
        }
        let ending =
            self.session.resigned.map(|_| "the resignation").or(self.session.out_of_time.map(|_| "the loss on time"));
        let (ending, ply) = (ending.or(self.session.is_draw_agreed.then_some("the draw")), self.session.history.ply());
        if !self.session.undo() {
            return self.caution("There is nothing to undo.");
        }
        let undone = (self.session.history.ply()..ply).map(|ply| self.session.history.spelling(ply));
        let undone = ending.map_or_else(|| crate::text::joined(undone, ", "), String::from);
        self.notices.push(Notice::News(format!("Taken back: {undone}.")));
        self.is_unprepared = false;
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
        if self.may_resign() {
            self.session.resign();
            self.changed();
        }
    }

    /// Among people with hidden hands, each resigns on their own turn. If not, adds a notice that says why.
    pub(crate) fn may_resign(&mut self) -> bool {
        self.session.turn() != Turn::Over && !self.session.needs_handovers() || self.is_human_turn()
    }

    pub(crate) fn turn_board(&mut self) {
        self.session.is_turned_round ^= true;
    }

    /// The position in one line. If it has secrets, adds a notice that says so.
    pub(crate) fn position_text(&mut self) -> Option<String> {
        let text = self.session.position().position_text();
        self.notices.extend(
            text.is_none().then(|| Notice::Caution("This game has hidden hands; ask for the transcript.".into())),
        );
        text
    }

    /// Writes a copy of the game as it stands.
    pub(crate) fn save_as(&mut self, path: &Path, force: bool) {
        if path.as_os_str().is_empty() {
            return self.caution("Name a file, as in: save game.pgn");
        }
        let name = printable(&path.display().to_string());
        self.notices.push(match self.session.text_for(path).and_then(|text| self.store.save_copy(path, text, force)) {
            Ok(()) => Notice::News(format!("Saved to {name}.")),
            Err(cause) => Notice::Warning(printable(&format!("Can't save: {cause}. Play goes on."))),
        });
    }

    fn next_game(&mut self) {
        self.opponent.new_game(self.series.engine_seed());
        if let Some(path) = self.store.next_game() {
            self.notices.push(Notice::News(printable(&format!("This game will be saved to {}.", path.display()))));
        }
    }

    fn make(&mut self, legal_move: T::Action, time: Duration) {
        let ply = self.session.history.ply();
        self.session.play(legal_move, time);
        self.announce_from(ply);
        self.changed();
    }

    fn announce_from(&mut self, first: usize) {
        let history = &self.session.history;
        let reports = (first..history.ply()).filter_map(|ply| history.position_at(ply).report(history.move_at(ply)));
        self.notices.extend(reports.map(|report| Notice::News(self.session.with_names(&report))));
    }

    fn changed(&mut self) {
        self.opponent.stop();
        (self.warned, self.question) = (false, None);
        self.rate();
        self.save();
    }

    fn save(&mut self) {
        let warnings = self.store.save(self.session.position().game_name(), &|path| self.session.text_for(path));
        self.warn(warnings);
    }

    fn warn(&mut self, warnings: Vec<String>) {
        self.notices.extend(warnings.iter().map(|warning| Notice::Warning(printable(warning))));
    }

    fn caution(&mut self, text: impl Into<String>) {
        self.notices.push(Notice::Caution(text.into()));
    }
}
