//! A drill on the full screen.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::layout::Layout;
use super::board::move_list;
use super::board::picker::Picker;
use super::board::scene::Scene;
use super::canvas::{Canvas, take_rows};
use super::chrome;
use super::pane::{Action, BUSY_FRAME, Button, MouseInput, Pane, STILL_FRAME, buttons, letter_buttons};
use super::play::{Context, Reaction};
use super::study::StudyPane;
use crate::cli::palette::{BAD, GOOD, MUTED, TEXT};
use crate::game::Colour;
use crate::play::game_match::Notice;
use crate::playable::BoardGame;
use crate::playable::view::Surface;
use crate::study::drill::{Stage, Trainer};
use crate::text::joined;

/// The least delay before the engine replies, so that the user sees their own move first.
const REPLY_DELAY: Duration = Duration::from_millis(450);

pub(in crate::cli) struct DrillPane<G: BoardGame> {
    trainer: Trainer<G>,
    /// What to say when the puzzles have run out.
    end_message: String,
    context: Context,
    picker: Picker,
    notices: Vec<Notice>,
    moved_at: Option<Instant>,
    /// The layout of the last frame, for mouse input.
    layout: Option<Layout>,
}

impl<G: BoardGame> DrillPane<G> {
    pub(in crate::cli) fn new(trainer: Trainer<G>, end_message: String, context: Context) -> Self {
        Self {
            trainer,
            end_message,
            context,
            picker: Picker::default(),
            notices: Vec::new(),
            moved_at: None,
            layout: None,
        }
    }

    fn is_turned(&self) -> bool {
        G::SURFACE == Surface::Chequered
            && self.trainer.attempt().is_some_and(|attempt| attempt.solver == Colour::Black)
    }

    fn react(&mut self, reaction: Reaction<G::Move>) {
        match reaction {
            Reaction::Act(legal_move) => {
                self.clear();
                self.moved_at = Some(Instant::now());
                self.trainer.play(legal_move);
            }
            Reaction::Refused(reason) => self.notices = vec![Notice::Caution(reason)],
            _ => {}
        }
    }

    fn clear(&mut self) {
        (self.picker, self.notices, self.moved_at) = Default::default();
    }

    fn study(&mut self) -> Option<Action> {
        let game = self.trainer.attempt()?.history.record().into();
        let mut pane = StudyPane::new(game, None, &self.context.above(None))
            .map_err(|error| self.notices.push(Notice::Caution(error.to_string())))
            .ok()?;
        pane.turned = self.is_turned();
        Some(Action::Open(Box::new(pane)))
    }
}

impl<G: BoardGame> Pane for DrillPane<G> {
    fn tick(&mut self) {
        if self.moved_at.is_none_or(|moved| moved.elapsed() >= REPLY_DELAY) {
            let was_looking = self.trainer.attempt().is_none();
            self.trainer.poll(Duration::ZERO);
            if was_looking && self.trainer.attempt().is_some() {
                // What was said of skipped positions would be taken for this one.
                self.notices.retain(|notice| matches!(notice, Notice::Warning(_)));
            }
        }
        self.notices.extend(self.trainer.notices());
    }

    fn frame_time(&self) -> Duration {
        if self.trainer.stage() == Some(Stage::Waiting) { BUSY_FRAME } else { STILL_FRAME }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) -> bool {
        self.layout = Layout::of::<G>(canvas.buffer.area, self.is_turned());
        let (Some(layout), theme) = (self.layout, canvas.theme) else { return false };
        chrome::draw_heading(G::TITLE, vec!["drill".into()], format!(" {} ", self.trainer.summary()).into(), canvas);
        let said = self.notices.iter().map(|(Notice::News(text) | Notice::Caution(text) | Notice::Warning(text))| text);
        let said = joined(said.filter(|text| !text.is_empty()), " ");
        let Some(attempt) = self.trainer.attempt() else {
            let news = if self.trainer.stage().is_some() { "Looking for a puzzle..." } else { &self.end_message };
            chrome::draw_card("Drill", &[format!("{said} {news}")], canvas);
            return true;
        };
        let position = attempt.history.position();
        let mut scene = Scene::bare(position.clone(), attempt.history.trace());
        scene.hint = attempt.solution.map(|best| position.path(best)).unwrap_or_default();
        if self.trainer.asked().is_some() {
            self.picker.mark(&mut scene);
        }
        scene.draw(&layout, theme, canvas.buffer);
        let (title, paint) = match attempt.stage {
            Stage::Solved => ("Solved".into(), GOOD),
            Stage::Failed => ("Failed".into(), BAD),
            Stage::Asking | Stage::Waiting => (format!("You have {}", attempt.solver), TEXT),
        };
        let mut area = layout.panel;
        let inside = canvas.panel(&title, true, take_rows(&mut area, (layout.panel.height * 2 / 3).min(12)));
        canvas.put(Paragraph::new(said).style(theme.ink(paint)).wrap(Wrap { trim: true }), inside);
        move_list::draw(&attempt.history, "Moves", |_| String::new(), area, canvas);
        let counts = joined(Colour::BOTH.map(|colour| format!("{colour} {}", position.count(colour))), ", ");
        let skipped = (self.trainer.skipped > 0).then(|| format!("Skipped as no puzzle: {}.", self.trainer.skipped));
        let messages =
            [self.picker.question(position).unwrap_or((MUTED, counts)), (MUTED, skipped.unwrap_or_default())];
        chrome::draw_messages(&messages, layout.messages, canvas);
        true
    }

    fn buttons(&self) -> Vec<Button> {
        let mut all = match self.trainer.stage() {
            Some(Stage::Asking) => letter_buttons(&[('i', "show me"), ('r', "start again"), ('n', "skip")]),
            Some(Stage::Solved | Stage::Failed) => {
                [buttons(&[(KeyCode::Enter, "next")]), letter_buttons(&[('r', "try again"), ('v', "study it")])]
                    .concat()
            }
            Some(Stage::Waiting) | None => Vec::new(),
        };
        all.extend(
            self.trainer.asked().and_then(Picker::word_button).into_iter().chain(letter_buttons(&[('q', "quit")])),
        );
        all
    }

    fn press(&mut self, key: KeyCode) -> Option<Action> {
        let (turned, is_over) = (self.is_turned(), matches!(self.trainer.stage(), Some(Stage::Solved | Stage::Failed)));
        let reaction =
            self.trainer.asked().map_or(Reaction::Ignored, |position| self.picker.press(position, turned, key));
        match key {
            _ if !matches!(reaction, Reaction::Ignored) => self.react(reaction),
            KeyCode::Char('q' | 'Q') => return Some(Action::Quit),
            _ if self.trainer.attempt().is_none() => {}
            KeyCode::Char('v') if is_over => return self.study(),
            KeyCode::Char('i') => self.trainer.give_up(),
            KeyCode::Char('r') => {
                self.clear();
                self.trainer.retry();
            }
            KeyCode::Enter | KeyCode::Char(' ' | 'n') if is_over || key == KeyCode::Char('n') => {
                self.clear();
                self.trainer.next();
            }
            _ => {}
        }
        None
    }

    fn point(&mut self, pointer: MouseInput) -> Option<Action> {
        let reaction = self.picker.point(self.trainer.asked()?, &self.layout?, pointer);
        self.react(reaction);
        None
    }

    fn on_exit(&self) -> io::Result<()> {
        writeln!(anstream::stdout(), "{}", self.trainer.summary())
    }
}
