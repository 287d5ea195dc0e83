//! The keys of the analysis board.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::editor::PositionEditor;
use super::files;
use super::filter_form::FilterForm;
use super::mode::{self, HELP, Mode};
use super::panels::MOVES;
use super::workbench::Workbench;
use crate::cli::palette::{ACCENT, BAD, GOOD, MUTED};
use crate::cli::prompt::typed_path;
use crate::cli::tui::board::BoardView;
use crate::cli::tui::board::layout::Layout;
use crate::cli::tui::board::move_list::PLIES;
use crate::cli::tui::board::picker::Picker;
use crate::cli::tui::canvas::Canvas;
use crate::cli::tui::chooser::Chooser;
use crate::cli::tui::chrome::{self, Message};
use crate::cli::tui::line_editor::LineEditor;
use crate::cli::tui::pane::{Action, Button, MouseAction, MouseInput, Pane};
use crate::cli::tui::play::{Context, GameList, PlayPane, Reaction};
use crate::cli::tui::setups::list_games;
use crate::engine::Settings;
use crate::game::{Colour, Record};
use crate::games::GameName;
use crate::notation::{ReadOptions, Reading, Source};
use crate::output::ClaimError;
use crate::play::choices::Choices;
use crate::play::game_match::{Match, NewGame};
use crate::playable::BoardGame;
use crate::playable::Playable;
use crate::playable::starts::NamedStart;
use crate::study::board::StudyBoard;
use crate::study::library;
use crate::study::notebook::FileError;
use crate::text::printable;

/// Stands for a comment's line break in the one line on which it is edited.
const LINE_BREAK: &str = "¶";

pub(in crate::cli) struct StudyPane<G: BoardGame> {
    workbench: Workbench<G>,
    mode: Mode<G>,
    /// A message about the result of the last key.
    news: Option<Message>,
    pub(in crate::cli::tui) turned: bool,
    /// The layout of the last frame, for mouse input.
    layout: Option<Layout>,
    context: Context,
}

impl<G: BoardGame> StudyPane<G> {
    /// Opens at the end of `game`, and begins to review it. `source` is the file that it came from.
    pub(in crate::cli) fn new(game: Reading<G>, source: Option<&Path>, context: &Context) -> Result<Self, String> {
        let note = game.notes.first().map(|note| (ACCENT, printable(note)));
        let board = StudyBoard::open(game, source, context.folders.as_ref().map(|folders| &*folders.studies))?;
        let news = match (board.notebook.is_resumed, board.history.last_ply()) {
            (true, _) => Some((GOOD, "Your study of this game is back, with its variations.".into())),
            (false, 0) => note.or(Some((MUTED, "Make a move, paste a game, or press o to open one.".into()))),
            (false, _) => note,
        };
        let (workbench, context) =
            (Workbench::new(board, context).map_err(|error| error.to_string())?, context.clone());
        Ok(Self { workbench, mode: Mode::Board, news, turned: false, layout: None, context })
    }

    /// Lists games to choose from.
    pub(in crate::cli) fn show_game_list(&mut self, (games, remark): GameList) {
        self.mode = Mode::Games(Chooser::new("Choose a game", games, remark));
    }

    /// Marks only the mistakes of `player`, who has just played this game. If they `have_lost`, the pane goes to the
    /// move that lost it.
    pub(in crate::cli::tui) fn coach(&mut self, player: Colour, have_lost: bool) {
        (self.workbench.player, self.workbench.jumps_to_loss) = (Some(player), have_lost);
    }

    pub(in crate::cli) fn toggle_explorer(&mut self) {
        self.workbench.toggle_explorer(&self.context);
    }

    pub(in crate::cli) fn board(&mut self) -> &mut StudyBoard<G> {
        &mut self.workbench.board
    }

    fn press_on_board(&mut self, key: KeyCode) -> Result<Option<Action>, String> {
        if !self.workbench.navigate(key) {
            match self.workbench.picker.press(self.workbench.board.history.position(), self.turned, key) {
                Reaction::Ignored => return self.execute(key),
                reaction => self.workbench.react(reaction)?,
            }
        }
        Ok(None)
    }

    fn execute(&mut self, key: KeyCode) -> Result<Option<Action>, String> {
        let position = self.workbench.board.history.position();
        match key {
            KeyCode::Char('i') => {
                let best = self
                    .workbench
                    .analyst
                    .findings(self.workbench.board.history.node())
                    .and_then(|found| found.analysis.best_move());
                best.map_or(Ok(()), |best| self.workbench.react(Reaction::Act(best)))?;
            }
            KeyCode::Char('p') => return self.play_on().map(Some),
            KeyCode::Char('l') => self.toggle_explorer(),
            KeyCode::Char('L') => {
                let (games, remark) = self.workbench.show_explorer(&self.context).games()?;
                self.mode = Mode::Precedents(Chooser::new(
                    "Games that reached this position, and their next move",
                    games,
                    remark,
                ));
            }
            KeyCode::Char('/') => {
                self.mode = Mode::Filter(FilterForm::of(&self.workbench.show_explorer(&self.context).filter))
            }
            KeyCode::Char('t') => {
                self.mode =
                    Mode::Comment(LineEditor::with(&self.workbench.board.own_comment().replace('\n', LINE_BREAK)))
            }
            KeyCode::Char('o') => {
                self.mode = Mode::Files(Chooser::new("Open", files::list_files(self.context.folders.as_ref()), None))
            }
            KeyCode::Char('s') => self.mode = Mode::PositionEditor(PositionEditor::of(position)),
            KeyCode::Char('n') => return self.study_anew(G::start(position.rules())),
            KeyCode::Char('w') => self.mode = Mode::Save(LineEditor::default()),
            KeyCode::Char('y') => {
                self.news = Some((GOOD, "The line is sent to the clipboard.".into()));
                return Ok(Some(Action::Copy(G::in_one_line(&self.workbench.board.line()))));
            }
            KeyCode::Char('Y') => {
                self.news = Some((GOOD, format!("Sent to the clipboard: {position}")));
                return Ok(Some(Action::Copy(position.to_string())));
            }
            KeyCode::Char('z') => self.turned ^= true,
            KeyCode::Char('P') => self.workbench.board.promote()?,
            KeyCode::Char('R') => {
                self.workbench.analyst.start_review(&self.workbench.board).map_err(|error| error.to_string())?
            }
            KeyCode::Delete if self.workbench.board.history.ply() > 0 => self.mode = Mode::Delete,
            KeyCode::Char('?') | KeyCode::F(1) => self.mode = Mode::Help,
            KeyCode::Esc | KeyCode::Char('v') if self.context.can_go_back => return Ok(Some(Action::Close)),
            KeyCode::Char('q' | 'Q') => return Ok(Some(Action::Quit)),
            _ => {}
        }
        Ok(None)
    }

    /// Handles a key in a dialog. The dialogs that open, save or set up stay open if that fails.
    fn press_in_dialog(&mut self, key: KeyCode) -> Result<Option<Action>, String> {
        match (&mut self.mode, key) {
            (Mode::Help, KeyCode::Char('q')) => return Ok(Some(Action::Quit)),
            (Mode::Delete, KeyCode::Char('y')) => {
                self.mode = Mode::Board;
                self.workbench.board.delete()?;
            }
            (Mode::Replace(path), KeyCode::Char('y')) => {
                let path = path.clone();
                self.save_to(path, true)?;
            }
            (_, KeyCode::Esc) | (Mode::Board | Mode::Help | Mode::Delete | Mode::Replace(_), _) => {
                self.mode = Mode::Board
            }
            (Mode::Comment(line), KeyCode::Enter) => {
                let saved = self.workbench.board.set_comment(&line.text().replace(LINE_BREAK, "\n"));
                self.mode = Mode::Board;
                saved?;
            }
            (Mode::Save(line), KeyCode::Enter) => {
                let path = typed_path(line.text().trim());
                self.save_to(path, false)?;
            }
            (Mode::Files(files), KeyCode::Enter) => {
                let typed = typed_path(files.typed.text().trim());
                let path = files.chosen().filter(|_| !typed.is_file()).cloned().unwrap_or(typed);
                return self.open(library::open(&path)?, Some(path));
            }
            (Mode::Games(games), KeyCode::Enter) => {
                let pane = games.chosen().map(|open| open(&self.context)).transpose();
                return Ok(pane?.map(Action::Replace));
            }
            (Mode::Precedents(games), KeyCode::Enter) => {
                let pane = games.chosen().map(|open| open(&self.context.above(self.context.level))).transpose();
                self.workbench.analyst.rest();
                return Ok(pane?.map(Action::Open));
            }
            (Mode::Filter(form), KeyCode::Enter) => {
                // A game that is opened from this board keeps the filter.
                self.context.archives.1 = form.filter()?;
                let explorer = self.workbench.show_explorer(&self.context);
                explorer.choose(self.context.archives.1.clone());
                let chosen = (!explorer.filter.is_empty()).then(|| printable(&format!("Chosen: {}.", explorer.filter)));
                (self.mode, self.news) = (Mode::Board, explorer.note().or(chosen).map(|note| (ACCENT, note)));
            }
            (Mode::PositionEditor(editor), KeyCode::Enter) => {
                let position = editor.finish()?;
                return self.study_anew(position);
            }
            (Mode::Comment(line) | Mode::Save(line), _) => line.press(key),
            (Mode::Filter(form), _) => form.press(key),
            (Mode::Files(files), _) => files.press(key),
            (Mode::Games(games) | Mode::Precedents(games), _) => games.press(key),
            (Mode::PositionEditor(editor), _) => editor.press(key, self.turned),
        }
        Ok(None)
    }

    /// Asks before it replaces a file.
    fn save_to(&mut self, path: PathBuf, force: bool) -> Result<(), String> {
        match self.workbench.board.add_file(&path, force) {
            Err(FileError::Claim(ClaimError::Protected { .. })) => self.mode = Mode::Replace(path),
            added => {
                added.map_err(|error| error.to_string())?;
                self.workbench.board.save()?;
                let saved = format!("Saved to {}, as every change will be.", path.display());
                (self.mode, self.news) = (Mode::Board, Some((GOOD, printable(&saved))));
            }
        }
        Ok(())
    }

    /// Opens the game in `source`, or lists the games if there are several.
    fn open(&mut self, source: Source<'static>, path: Option<PathBuf>) -> Result<Option<Action>, String> {
        let game_list = list_games(source, path.as_deref(), GameName::called(G::NAME))?;
        if let ([(_, open)], None) = (&game_list.0[..], &game_list.1) {
            return Ok(Some(Action::Replace(open(&self.context)?)));
        }
        self.show_game_list(game_list);
        Ok(None)
    }

    fn study_anew(&self, position: G) -> Result<Option<Action>, String> {
        let pane = Self::new(Record::new(position).into(), None, &self.context)?;
        Ok(Some(Action::Replace(Box::new(Self { turned: self.turned, ..pane }))))
    }

    /// Starts a game from this position. The user takes the side to move, against the level last played or chosen.
    fn play_on(&mut self) -> Result<Action, String> {
        let record = self.workbench.board.history.record();
        let seat = record.last().outcome().is_none().then(|| record.last().to_move().seat());
        let chosen = || Choices::<G>::load(self.context.choices_file.as_deref()?).ok()??.level;
        let level = self.context.level.or_else(chosen);
        let Settings { threads, book, .. } = self.context.analysis.clone();
        let settings = Settings { threads, book, ..Settings::default() }.with_book_by_default();
        let seat = Some(seat.ok_or("The game is over here; go back a few moves first.")?);
        let plan =
            NewGame { seat, beginner: seat, ..NewGame::new(NamedStart::unnamed(record), settings) }.at_level(level);
        let pane = Match::new(plan, self.context.store(None))
            .and_then(|game| PlayPane::<BoardView<G>>::boxed(game, self.context.above(level)));
        self.workbench.analyst.rest();
        pane.map(Action::Open).map_err(|error| error.to_string())
    }

    /// Returns the action, or shows the error and leaves the current game unchanged.
    fn show_error(&mut self, outcome: Result<Option<Action>, String>) -> Option<Action> {
        outcome.unwrap_or_else(|cause| {
            match &mut self.mode {
                Mode::Files(files) => files.remark = Some(printable(&cause)),
                _ => self.news = Some((BAD, printable(&cause))),
            }
            None
        })
    }
}

impl<G: BoardGame> Pane for StudyPane<G> {
    fn tick(&mut self) {
        if let Some(news) = self.workbench.board.notebook.take_news() {
            self.news = Some((ACCENT, printable(&news)));
        }
        if let Err(error) = self.workbench.follow() {
            self.news = Some((BAD, error.to_string()));
        }
    }

    fn frame_time(&self) -> Duration {
        self.workbench.frame_time()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) -> bool {
        self.layout = Layout::of::<G>(canvas.buffer.area, self.turned);
        let Some(layout) = self.layout else { return false };
        self.workbench.draw_heading(canvas);
        if let Mode::PositionEditor(editor) = &self.mode {
            editor.scene().draw(&layout, canvas.theme, canvas.buffer);
        } else {
            self.workbench.scene().draw(&layout, canvas.theme, canvas.buffer);
            self.workbench.draw_panels(layout.panel, canvas);
        }
        let messages = self
            .mode
            .prompt(layout.messages.width, canvas.theme)
            .map_or_else(|| self.workbench.messages(), |prompt| vec![prompt]);
        chrome::draw_messages(&self.news.iter().cloned().chain(messages).collect::<Vec<_>>(), layout.messages, canvas);
        match &self.mode {
            Mode::Help => chrome::draw_help(&HELP, canvas),
            Mode::Filter(form) => form.draw(canvas),
            Mode::Files(files) => files.draw("Find, or type a path:", canvas),
            Mode::Games(games) | Mode::Precedents(games) => games.draw("Find:", canvas),
            _ => {}
        }
        true
    }

    fn buttons(&self) -> Vec<Button> {
        let history = &self.workbench.board.history;
        let first = Picker::word_button(history.position());
        self.mode.buttons().unwrap_or_else(|| {
            mode::board_buttons(
                first,
                history.branch_ply().is_some(),
                self.context.can_go_back,
                self.workbench.explorer().is_some(),
            )
        })
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        self.news = None;
        let outcome =
            if matches!(self.mode, Mode::Board) { self.press_on_board(key) } else { self.press_in_dialog(key) };
        self.show_error(outcome)
    }

    fn point(&mut self, pointer: MouseInput) -> Option<Action> {
        let (layout, on_board) = (self.layout?, matches!(self.mode, Mode::Board));
        self.news.take_if(|_| pointer.gesture == MouseAction::Click);
        let reaction = match (&mut self.mode, pointer.gesture, pointer.item) {
            (_, MouseAction::ScrollUp, _) => return self.press(if on_board { KeyCode::Left } else { KeyCode::Up }),
            (_, MouseAction::ScrollDown, _) => {
                return self.press(if on_board { KeyCode::Right } else { KeyCode::Down });
            }
            (Mode::Board, MouseAction::Click, Some((PLIES, ply))) => {
                self.workbench.board.history.go_to(ply.min(self.workbench.board.history.last_ply()));
                self.workbench.picker = Picker::default();
                Reaction::Handled
            }
            (Mode::Board, MouseAction::Click, Some((MOVES, place))) => self
                .workbench
                .board
                .history
                .position()
                .legal_moves()
                .get(place)
                .map_or(Reaction::Handled, |&next| Reaction::Act(next)),
            (Mode::Board, ..) => self.workbench.picker.point(self.workbench.board.history.position(), &layout, pointer),
            (mode, MouseAction::Click, item) => {
                return mode.click(item, layout.cell_at(pointer.place)).and_then(|key| self.press(key));
            }
            _ => Reaction::Ignored,
        };
        let outcome = self.workbench.react(reaction).map(|()| None);
        self.show_error(outcome)
    }

    /// Pastes into a dialog's text, or else opens the text as a game in any format or as a file name.
    fn paste(&mut self, text: &str) -> Option<Action> {
        if self.mode.paste(text) {
            return None;
        }
        let path = Some(typed_path(text.trim())).filter(|path| path.is_file());
        let source =
            path.as_deref().map_or_else(|| Ok(Source::of_text(text.into(), ReadOptions::default())), library::open);
        let outcome = source.and_then(|source| self.open(source, path));
        self.show_error(outcome.map_err(|cause| format!("That can't be read: {cause}")))
    }

    fn close(&mut self) -> Result<Vec<String>, String> {
        self.workbench.board.close()
    }
}
