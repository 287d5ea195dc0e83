//! The keys of the analysis board.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::display::Display;
use super::explorer::Explorer;
use super::files;
use super::lines::MOVES;
use super::mode::{self, HELP, Mode};
use super::remarks::remarks;
use super::set_up::SetUp;
use crate::cli::palette::{ACCENT, BAD, GOOD, MUTED};
use crate::cli::prompt::typed_path;
use crate::cli::tui::board::layout::Layout;
use crate::cli::tui::board::move_list::PLIES;
use crate::cli::tui::board::picker::Picker;
use crate::cli::tui::canvas::Canvas;
use crate::cli::tui::chooser::Chooser;
use crate::cli::tui::chrome::{self, Message};
use crate::cli::tui::line_editor::LineEditor;
use crate::cli::tui::pane::{BUSY_FRAME, Button, Gesture, IDLE_FRAME, Order, Pane, Pointer, STILL_FRAME};
use crate::cli::tui::play::{Reaction, Shelf, Venue};
use crate::engine::{Settings, SettingsError};
use crate::game::Record;
use crate::games::GameName;
use crate::notation::{Notation, Reading, Source};
use crate::play::choices::{Choices, DEFAULT_LEVEL};
use crate::play::game_match::{Match, NewGame};
use crate::play::hosted::Hosted;
use crate::play::score_words::in_words;
use crate::play::starts::NamedStart;
use crate::review::Reviewable;
use crate::study::analyst::Analyst;
use crate::study::board::StudyBoard;
use crate::study::library;
use crate::text::printable;

/// Between frames while a position has no scores yet.
const EAGER_FRAME: Duration = Duration::from_millis(4);
/// Iterations come quickly for about this long.
const FIRST_ITERATIONS: Duration = Duration::from_millis(100);

/// Makes the pane in which a game is played on.
type PlayOn<G> = fn(Match<G>, Venue) -> Result<Box<dyn Pane>, SettingsError>;

pub(in crate::cli) struct StudyPane<G: Reviewable + Notation> {
    pub(in crate::cli) board: StudyBoard<G>,
    analyst: Analyst<G>,
    /// Once it has been opened, and whether it is on show.
    explorer: Option<(Explorer<G>, bool)>,
    picker: Picker,
    mode: Mode<G>,
    /// What came of the last key.
    news: Option<Message>,
    turned: bool,
    /// Of the last drawing.
    layout: Option<Layout>,
    venue: Venue,
    play_on: PlayOn<G>,
    /// If a game in play lies beneath, its level.
    beneath: Option<Option<u32>>,
}

impl<G: Reviewable + Notation> StudyPane<G> {
    /// Opens at the end of `game`, and begins to review it. `source` is the file that it came from.
    pub(in crate::cli::tui) fn new(
        game: Reading<G>,
        source: Option<&Path>,
        venue: &Venue,
        play_on: PlayOn<G>,
    ) -> Result<Self, SettingsError> {
        let note = game.notes.first().map(|note| (ACCENT, printable(note)));
        let board = StudyBoard::open(game, source, venue.folders.as_ref().map(|folders| &*folders.studies));
        let mut analyst = Analyst::new(&venue.analysis)?;
        if board.history.last_ply() > 0 {
            analyst.start_review(&board.history)?;
        }
        let news = match (board.notebook.is_resumed, board.history.last_ply()) {
            (true, _) => Some((GOOD, "Your study of this game is back, with its variations.".into())),
            (false, 0) => note.or(Some((MUTED, "Make a move, paste a game, or press o to open one.".into()))),
            (false, _) => note,
        };
        let (picker, venue) = (Picker::default(), venue.clone());
        Ok(Self {
            board,
            analyst,
            explorer: None,
            picker,
            mode: Mode::Board,
            news,
            turned: false,
            layout: None,
            venue,
            play_on,
            beneath: None,
        })
    }

    pub(in crate::cli::tui) fn come_from_play(&mut self, turned: bool, level: Option<u32>) {
        (self.turned, self.beneath) = (turned, Some(level));
    }

    /// Lists games to choose from.
    pub(in crate::cli) fn offer(&mut self, (games, remark): Shelf) {
        self.mode = Mode::Games(Chooser::new("Choose a game", games, remark));
    }

    pub(in crate::cli) fn toggle_explorer(&mut self) {
        self.explorer.get_or_insert_with(|| (Explorer::new(self.venue.archives.clone()), false)).1 ^= true;
    }

    fn press_on_board(&mut self, key: KeyCode) -> Result<Option<Order>, String> {
        if !self.step(key) {
            match self.picker.press(self.board.history.position(), self.turned, key) {
                Reaction::Ignored => return self.obey(key),
                reaction => self.react(reaction)?,
            }
        }
        Ok(None)
    }

    /// Moves about in the tree, if `key` does that.
    fn step(&mut self, key: KeyCode) -> bool {
        let history = &mut self.board.history;
        let ply = history.ply();
        let is_mistake = |&ply: &usize| self.analyst.judgement(history, ply).is_some_and(|judged| judged.is_mistake());
        let mistakes: Vec<usize> = (0..history.last_ply()).filter(is_mistake).collect();
        match key {
            KeyCode::Left | KeyCode::Char('u') => history.go_to(history.stop_before(ply).unwrap_or(ply)),
            KeyCode::Right => history.go_to(ply + 1),
            KeyCode::Home => history.go_to(0),
            KeyCode::End => history.go_to(usize::MAX),
            KeyCode::Char('m') => {
                history.go_to(*mistakes.iter().find(|&&next| next > ply).or(mistakes.first()).unwrap_or(&ply))
            }
            KeyCode::Char('M') => {
                history.go_to(*mistakes.iter().rfind(|&&last| last < ply).or(mistakes.last()).unwrap_or(&ply))
            }
            KeyCode::Up | KeyCode::Down => self.board.switch_variation(key == KeyCode::Down),
            KeyCode::Char('r') => self.board.return_to_game(),
            _ => return false,
        }
        self.picker = Picker::default();
        true
    }

    fn obey(&mut self, key: KeyCode) -> Result<Option<Order>, String> {
        let position = self.board.history.position();
        match key {
            KeyCode::Char('i') => {
                let best =
                    self.analyst.findings(self.board.history.node()).and_then(|found| found.analysis.best_move());
                best.map_or(Ok(()), |best| self.react(Reaction::Act(best)))?;
            }
            KeyCode::Char('p') => return self.play_on().map(Some),
            KeyCode::Char('l') => self.toggle_explorer(),
            KeyCode::Char('t') => self.mode = Mode::Comment(LineEditor::with(&self.board.comment().replace('\n', " "))),
            KeyCode::Char('o') => {
                self.mode = Mode::Files(Chooser::new("Open", files::on_offer(self.venue.folders.as_ref()), None))
            }
            KeyCode::Char('s') => self.mode = Mode::SetUp(SetUp::of(position)),
            KeyCode::Char('n') => return self.study_anew(G::start(position.rules())),
            KeyCode::Char('w') => self.mode = Mode::Save(LineEditor::default()),
            KeyCode::Char('y') => {
                self.news = Some((GOOD, "The line is sent to the clipboard.".into()));
                return Ok(Some(Order::Copy(G::in_one_line(&self.board.line()))));
            }
            KeyCode::Char('z') => self.turned ^= true,
            KeyCode::Char('P') => self.board.promote()?,
            KeyCode::Char('R') => self.analyst.start_review(&self.board.history).map_err(|error| error.to_string())?,
            KeyCode::Delete if self.board.history.ply() > 0 => self.mode = Mode::Delete,
            KeyCode::Char('?') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Esc | KeyCode::Char('v') if self.beneath.is_some() => return Ok(Some(Order::Close)),
            KeyCode::Char('q' | 'Q') => return Ok(Some(Order::Quit)),
            _ => {}
        }
        Ok(None)
    }

    /// A dialog that fails stays open.
    fn press_in_dialog(&mut self, key: KeyCode) -> Result<Option<Order>, String> {
        match (&mut self.mode, key) {
            (Mode::Help, KeyCode::Char('q')) => return Ok(Some(Order::Quit)),
            (Mode::Delete, KeyCode::Char('y')) => {
                self.mode = Mode::Board;
                self.board.delete()?;
            }
            (_, KeyCode::Esc) | (Mode::Board | Mode::Help | Mode::Delete, _) => self.mode = Mode::Board,
            (Mode::Comment(line), KeyCode::Enter) => {
                let saved = self.board.set_comment(line.text());
                self.mode = Mode::Board;
                saved?;
            }
            (Mode::Save(line), KeyCode::Enter) => {
                self.board.save_to(&typed_path(line.text().trim()), false)?;
                self.news = Some((GOOD, format!("Saved to {}, as every change will be.", line.text())));
                self.mode = Mode::Board;
            }
            (Mode::Files(files), KeyCode::Enter) => {
                let typed = typed_path(files.typed.text().trim());
                let path = files.chosen().filter(|_| !typed.is_file()).cloned().unwrap_or(typed);
                return self.open(library::open(&path)?, Some(path));
            }
            (Mode::Games(games), KeyCode::Enter) => {
                let pane = games.chosen().map(|open| open(&self.venue)).transpose();
                return Ok(pane.map_err(|error| error.to_string())?.map(Order::Replace));
            }
            (Mode::SetUp(set_up), KeyCode::Enter) => {
                let position = set_up.finish()?;
                return self.study_anew(position);
            }
            (Mode::Comment(line) | Mode::Save(line), _) => line.press(key),
            (Mode::Files(files), _) => files.press(key),
            (Mode::Games(games), _) => games.press(key),
            (Mode::SetUp(set_up), _) => set_up.press(key, self.turned),
        }
        Ok(None)
    }

    fn react(&mut self, reaction: Reaction<G::Move>) -> Result<(), String> {
        match reaction {
            Reaction::Act(legal_move) => {
                self.picker = Picker::default();
                self.board.play(legal_move)
            }
            Reaction::Refused(reason) => Err(reason),
            _ => Ok(()),
        }
    }

    /// Studies the one game in `source`, or offers the several.
    fn open(&mut self, source: Source<'static>, path: Option<PathBuf>) -> Result<Option<Order>, String> {
        let shelf = (self.venue.games_in)(source, path.as_deref(), GameName::called(G::NAME))?;
        if let ([(_, open)], None) = (&shelf.0[..], &shelf.1) {
            return Ok(Some(Order::Replace(open(&self.venue).map_err(|error| error.to_string())?)));
        }
        self.offer(shelf);
        Ok(None)
    }

    fn study_anew(&self, position: G) -> Result<Option<Order>, String> {
        let pane = Self::new(Record::new(position).into(), None, &self.venue, self.play_on)
            .map_err(|error| error.to_string())?;
        Ok(Some(Order::Replace(Box::new(Self { turned: self.turned, beneath: self.beneath, ..pane }))))
    }

    /// The user takes the side to move, against the level last played or chosen.
    fn play_on(&mut self) -> Result<Order, String> {
        let record = self.board.history.record();
        let seat = record.last().outcome().is_none().then(|| record.last().to_move().seat());
        let chosen = || Some(Choices::<G>::load(self.venue.choices_file.as_deref()?).ok()??.level);
        let level = self.beneath.flatten().or_else(chosen).or(Some(DEFAULT_LEVEL));
        let settings =
            Settings { level, book: Some(true), threads: self.venue.analysis.threads, ..Settings::default() };
        let seat = Some(seat.ok_or("The game is over here; go back a few moves first.")?);
        let plan =
            NewGame { start: NamedStart::unnamed(record), seat, computer: true, settings, options: Default::default() };
        let pane = Match::new(plan, self.venue.store(None)).and_then(|game| (self.play_on)(game, self.venue.clone()));
        self.analyst.rest();
        pane.map(Order::Open).map_err(|error| error.to_string())
    }

    /// Shows what went wrong, and leaves the game in hand as it is.
    fn told(&mut self, outcome: Result<Option<Order>, String>) -> Option<Order> {
        outcome.unwrap_or_else(|cause| {
            match &mut self.mode {
                Mode::Files(files) => files.remark = Some(printable(&cause)),
                _ => self.news = Some((BAD, printable(&cause))),
            }
            None
        })
    }

    fn messages(&self) -> Vec<Message> {
        let position = self.board.history.position();
        let (findings, aimed) = (self.analyst.findings(self.board.history.node()), self.picker.aimed_move(position));
        let aimed = findings.and_then(|found| found.analysis.lines.iter().find(|line| Some(line.moves[0]) == aimed));
        let prompt = self.picker.question(position).or(aimed.map(|line| (MUTED, in_words(position, line))));
        prompt.into_iter().chain(remarks(&self.board, &self.analyst)).collect()
    }
}

impl<G: Reviewable + Notation> Pane for StudyPane<G> {
    fn tick(&mut self) {
        if let Err(error) = self.analyst.follow(&self.board.history) {
            self.news = Some((BAD, error.to_string()));
        }
        if let Some((explorer, true)) = &mut self.explorer {
            explorer.follow(self.board.history.position());
        }
    }

    fn frame_time(&self) -> Duration {
        let is_reading = matches!(&self.explorer, Some((explorer, true)) if explorer.is_reading());
        match self.analyst.findings(self.board.history.node()) {
            None if self.analyst.is_busy() => EAGER_FRAME,
            Some(found) if !found.is_final && found.analysis.elapsed < FIRST_ITERATIONS => BUSY_FRAME,
            _ if self.analyst.is_busy() || is_reading => IDLE_FRAME,
            _ => STILL_FRAME,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) -> bool {
        self.layout = Layout::of::<G>(canvas.buffer.area, self.turned);
        let Some(layout) = self.layout else { return false };
        let explorer = self.explorer.as_ref().filter(|(_, shown)| *shown).map(|(explorer, _)| explorer);
        let display = Display { board: &self.board, analyst: &self.analyst, explorer };
        display.draw_heading(canvas);
        if let Mode::SetUp(set_up) = &self.mode {
            set_up.scene().draw(&layout, canvas.theme, canvas.buffer);
        } else {
            display.scene(&self.picker).draw(&layout, canvas.theme, canvas.buffer);
            display.draw_panels(layout.panel, canvas);
        }
        let messages = self
            .mode
            .prompt(layout.messages.width, canvas.theme)
            .map_or_else(|| self.messages(), |prompt| vec![prompt]);
        chrome::draw_messages(&self.news.iter().cloned().chain(messages).collect::<Vec<_>>(), layout.messages, canvas);
        match &self.mode {
            Mode::Help => chrome::draw_help(&HELP, canvas),
            Mode::Files(files) => files.draw("Find, or type a path:", canvas),
            Mode::Games(games) => games.draw("Find:", canvas),
            _ => {}
        }
        true
    }

    fn buttons(&self) -> Vec<Button> {
        let history = &self.board.history;
        let first = Picker::word_button(history.position());
        self.mode
            .buttons()
            .unwrap_or_else(|| mode::board_buttons(first, history.departure().is_some(), self.beneath.is_some()))
    }

    fn press(&mut self, key: KeyCode) -> Option<Order> {
        self.news = None;
        let outcome =
            if matches!(self.mode, Mode::Board) { self.press_on_board(key) } else { self.press_in_dialog(key) };
        self.told(outcome)
    }

    fn point(&mut self, pointer: Pointer) -> Option<Order> {
        let (layout, on_board) = (self.layout?, matches!(self.mode, Mode::Board));
        self.news.take_if(|_| pointer.gesture == Gesture::Click);
        let reaction = match (&mut self.mode, pointer.gesture, pointer.item) {
            (_, Gesture::ScrollUp, _) => return self.press(if on_board { KeyCode::Left } else { KeyCode::Up }),
            (_, Gesture::ScrollDown, _) => return self.press(if on_board { KeyCode::Right } else { KeyCode::Down }),
            (Mode::Board, Gesture::Click, Some((PLIES, ply))) => {
                self.board.history.go_to(ply.min(self.board.history.last_ply()));
                self.picker = Picker::default();
                Reaction::Handled
            }
            (Mode::Board, Gesture::Click, Some((MOVES, place))) => self
                .board
                .history
                .position()
                .legal_moves()
                .get(place)
                .map_or(Reaction::Handled, |&next| Reaction::Act(next)),
            (Mode::Board, ..) => self.picker.point(self.board.history.position(), &layout, pointer),
            (mode, Gesture::Click, item) => {
                return mode.click(item, layout.cell_at(pointer.place)).and_then(|key| self.press(key));
            }
            _ => Reaction::Ignored,
        };
        let outcome = self.react(reaction).map(|()| None);
        self.told(outcome)
    }

    /// On the board, a game in any format, or the name of a file.
    fn paste(&mut self, text: &str) -> Option<Order> {
        if self.mode.paste(text) {
            return None;
        }
        let path = Some(typed_path(text.trim())).filter(|path| path.is_file());
        let source = path.as_deref().map_or_else(|| Ok(Source::new(Cursor::new(text.to_owned()), None)), library::open);
        let outcome = source.and_then(|source| self.open(source, path));
        self.told(outcome.map_err(|cause| format!("That can't be read: {cause}")))
    }

    fn farewell(&self) -> io::Result<()> {
        let Some(path) = self.board.notebook.path() else { return Ok(()) };
        writeln!(anstream::stdout(), "The study is saved in {}", printable(&path.to_string_lossy()))
    }
}
