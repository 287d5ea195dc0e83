//! The state of the full screen, and what changes in it as time passes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::board::Scene;
use super::menu::Menu;
use super::panel::Lead;
use super::review::Browser;
use crate::game::{Colour, Score};
use crate::play::advice::{Adviser, hint};
use crate::play::entry::Entry;
use crate::play::session::Turn;
use crate::play::sitting::{Notice, Sitting};
use crate::play::view::{Cell, Surface};
use crate::review::Reviewable;
use crate::search::Line;

const FLIP_TIME: Duration = Duration::from_millis(280);
/// The computer answers no sooner, so that a person sees their own move first.
const PAUSE: Duration = Duration::from_millis(550);

/// What the keys are talking to.
pub(super) enum Mode<G: Reviewable> {
    Board,
    Menu(Box<Menu<G>>),
    Help,
    /// Asking whether to resign.
    Resign,
    /// A command or a move, as plain mode would take it.
    Command(String),
    Review(Box<Browser<G>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    Unasked,
    Awaited,
    Given,
}

pub(super) struct App<G: Reviewable> {
    pub(super) sitting: Sitting<G>,
    adviser: Adviser<G>,
    /// Where the menu's choices are remembered.
    pub(super) choices_file: Option<PathBuf>,
    pub(super) mode: Mode<G>,
    pub(super) messages: Vec<Notice>,
    /// Those that are repeated on leaving, where they can't scroll away.
    pub(super) warnings: Vec<String>,
    pub(super) cursor: Option<Cell>,
    pub(super) entry: Entry,
    /// The beginning of a square's name.
    pub(super) typed: String,
    pub(super) hint: Hint,
    pub(super) shows_scores: bool,
    /// The latest that is known, which may be a move or two old.
    pub(super) lead: Option<Lead>,
    /// The present position's moves, best first, once they have been scored.
    lines: Vec<Line<G::Move>>,
    /// The ply and the position that the fields above are about.
    shown: (usize, G),
    /// When the last move was made, unless it is not to be dwelt on.
    pub(super) moved_at: Option<Instant>,
    pub(super) clipboard: Option<String>,
    /// The exit status, once the user has asked to leave.
    pub(super) exit: Option<u8>,
}

impl<G: Reviewable> App<G> {
    pub(super) fn new(sitting: Sitting<G>, adviser: Adviser<G>, choices_file: Option<PathBuf>) -> Self {
        let shown = (sitting.session().history.ply(), sitting.session().position().clone());
        Self {
            sitting,
            adviser,
            choices_file,
            mode: Mode::Board,
            messages: Vec::new(),
            warnings: Vec::new(),
            cursor: None,
            entry: Entry::default(),
            typed: String::new(),
            hint: Hint::Unasked,
            shows_scores: false,
            lead: None,
            lines: Vec::new(),
            shown,
            moved_at: None,
            clipboard: None,
            exit: None,
        }
    }

    pub(super) fn position(&self) -> &G {
        self.sitting.session().position()
    }

    /// Takes in whatever the engines have finished. It never waits for them.
    pub(super) fn tick(&mut self) {
        self.follow_game();
        match &mut self.mode {
            Mode::Menu(_) => {}
            Mode::Review(browser) => browser.tick(),
            _ => {
                if self.sitting.think() && self.moved_at.is_none_or(|moved| moved.elapsed() >= PAUSE) {
                    self.sitting.await_move(Duration::ZERO);
                    self.follow_game();
                }
                self.consult();
            }
        }
        for notice in self.sitting.notices() {
            self.tell(notice);
        }
    }

    /// How soon the screen must be drawn again.
    pub(super) fn frame_time(&self) -> Duration {
        let busy = self.sitting.session().turn() == Turn::Computer || self.wants_scores() && self.lines.is_empty();
        Duration::from_millis(if busy || self.flip_progress().is_some() { 25 } else { 100 })
    }

    pub(super) fn tell(&mut self, notice: Notice) {
        if let Notice::Warning(warning) = &notice {
            self.warnings.push(warning.clone());
        }
        self.messages.push(notice);
    }

    pub(super) fn scene(&self) -> Scene<G> {
        let (session, position) = (self.sitting.session(), self.position());
        let history = &session.history;
        let mut scene = Scene::bare(position.clone(), history.trace(history.ply()));
        let before = history.stop_before(history.ply()).map(|ply| history.positions()[ply].clone());
        scene.flipping = before.zip(self.flip_progress());
        if session.turn() != Turn::Human {
            return scene;
        }
        scene.choices = self.entry.choices(position);
        scene.picked = self.entry.picked().to_vec();
        scene.cursor = self.cursor;
        if let Some(best) = self.lines.first().filter(|_| self.hint == Hint::Given) {
            scene.hint = position.path(best.moves[0]);
        }
        let scored = self.lines.iter().filter(|_| self.shows_scores).filter_map(|line| {
            let next = *position.path(line.moves[0]).strip_prefix(self.entry.picked())?.first()?;
            Some((next, G::describe_score(line.score, line.exact)))
        });
        scene.scores = scored.collect();
        scene
    }

    fn flip_progress(&self) -> Option<f32> {
        let progress = self.moved_at?.elapsed().div_duration_f32(FLIP_TIME);
        (progress < 1.0 && G::SURFACE == Surface::Cloth).then_some(progress)
    }

    /// Forgets what belonged to the last position, if there is a new one.
    fn follow_game(&mut self) {
        let history = &self.sitting.session().history;
        let now = (history.ply(), history.position().clone());
        if now == self.shown {
            return;
        }
        let one_move_on = history.stop_before(now.0) == Some(self.shown.0);
        self.moved_at = one_move_on.then(Instant::now);
        self.lead = self.lead.filter(|_| one_move_on);
        (self.shown, self.hint) = (now, Hint::Unasked);
        self.entry.clear();
        self.lines.clear();
    }

    fn wants_scores(&self) -> bool {
        // The computer's own thinking gets all the cores.
        let idle = matches!(self.sitting.session().turn(), Turn::Human | Turn::Paused);
        idle && (self.shows_scores || self.hint == Hint::Awaited)
    }

    fn consult(&mut self) {
        let position = self.sitting.session().position();
        if let Some(outcome) = position.outcome().filter(|_| G::SURFACE == Surface::Cloth) {
            self.lead = Some(Lead::of(Colour::Black, Score::whole(outcome.margin), true));
        }
        if !self.wants_scores() {
            return;
        }
        let Some(analysis) = self.adviser.scores(position, Duration::ZERO) else { return };
        self.lead = Some(Lead::of(position.to_move(), analysis.score, analysis.exact));
        self.lines.clone_from(&analysis.lines);
        if self.hint == Hint::Awaited {
            (self.hint, self.cursor) = (Hint::Given, None);
            self.messages.push(Notice::News(hint(position, &self.lines)));
        }
    }
}
