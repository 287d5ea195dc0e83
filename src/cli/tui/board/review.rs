//! Looking back over a game: a graph of the score, and what each move cost.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::layout::Layout;
use super::panel::{self, Lead};
use super::scene::{Scene, sign_of};
use crate::cli::palette::{ACCENT, BAD, BLACK, BORDER, GOOD, MUTED, Paint, TEXT, WHITE};
use crate::cli::tui::canvas::{Canvas, take_rows};
use crate::cli::tui::chrome;
use crate::cli::tui::pane::{Button, Gesture, IDLE_FRAME, Order, Pane, Pointer, buttons};
use crate::engine::background::{Background, Job};
use crate::engine::{Engine, Settings};
use crate::game::Colour;
use crate::play::history::History;
use crate::play::session::Session;
use crate::play::view::{Piece, is_turned};
use crate::review::{Judgement, Review, Reviewable, budgeted, review};

/// It has its own place in the game, so that looking back undoes nothing.
pub(super) struct ReviewPane<G: Reviewable> {
    history: History<G>,
    turned: bool,
    job: Job<Progress<G>>,
    progress: Progress<G>,
}

enum Progress<G: Reviewable> {
    /// This percentage of the moves is judged.
    Part(usize),
    Done(Box<Review<G>>),
}

impl<G: Reviewable> ReviewPane<G> {
    pub(super) fn new(session: &Session<G>) -> Result<Self, String> {
        let record = session.history.record();
        if record.transcript().is_empty() {
            return Err("There are no moves to review yet.".into());
        }
        let history = History::new(&record);
        let Settings { threads, hash_mib, .. } = session.settings;
        let settings = budgeted::<G>(&Settings { threads, hash_mib, ..Settings::default() });
        let background = Background::<Engine<G>>::new(&settings).map_err(|error| error.to_string())?;
        let job = background.start(move |engine, stop, reports| {
            // No one listens once the review is closed.
            let report = |progress| drop(reports.send(progress));
            let judged = review(engine, &record, stop, |done, all| report(Progress::Part(100 * done / all)));
            judged.into_iter().for_each(|judged| report(Progress::Done(Box::new(judged))));
        });
        Ok(Self { history, turned: is_turned::<G>(session.seating), job, progress: Progress::Part(0) })
    }

    fn step(&mut self, key: KeyCode) {
        let (ply, last) = (self.history.ply(), self.history.stop_before(self.history.ply()));
        let mistakes: Vec<usize> =
            self.judgements().filter(|(_, judged)| judged.is_mistake()).map(|(ply, _)| ply).collect();
        let after = |mistake: Option<&usize>| mistake.map_or(ply, |mistake| mistake + 1);
        self.history.go_to(match key {
            KeyCode::Left | KeyCode::Up | KeyCode::Char('u') => last.unwrap_or(ply),
            KeyCode::Right | KeyCode::Down | KeyCode::Char('r' | ' ') => ply + 1,
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Tab => after(mistakes.iter().find(|&&mistake| mistake >= ply).or(mistakes.first())),
            KeyCode::BackTab => after(mistakes.iter().rfind(|&&mistake| Some(mistake) < last).or(mistakes.last())),
            _ => ply,
        });
    }

    /// Each with the ply of its move. There are none until the review is done.
    fn judgements(&self) -> impl Iterator<Item = (usize, &Judgement<G>)> {
        let judged = if let Progress::Done(review) = &self.progress { &review.moves[..] } else { &[] };
        self.history.stops().zip(judged)
    }

    fn judgement(&self, ply: usize) -> Option<&Judgement<G>> {
        self.judgements().find(|&(made, _)| made == ply).map(|(_, judged)| judged)
    }

    /// Of the last move on the board.
    fn current(&self) -> Option<&Judgement<G>> {
        self.judgement(self.history.stop_before(self.history.ply())?)
    }

    fn scene(&self) -> Scene<G> {
        let mut scene = Scene::bare(self.history.position().clone(), self.history.trace());
        if let Some(judged) = self.current().filter(|judged| judged.best() != judged.played) {
            scene.hint = judged.position.path(judged.best());
        }
        scene
    }

    fn comments(&self) -> Vec<(Paint, String)> {
        let review = match &self.progress {
            Progress::Part(percent) => return vec![(MUTED, format!("Reviewing the game: {percent}%"))],
            Progress::Done(review) => review,
        };
        let [black, white] = [Colour::Black, Colour::White].map(|side| review.tally(side).mistakes);
        let summary = format!("Mistakes: Black {black}, White {white}. {}", review.turning_sentence());
        let at_an_end = self.current().is_none() || !self.history.has_moves_ahead();
        self.current().map(comment).into_iter().chain(at_an_end.then_some((MUTED, summary))).collect()
    }

    fn draw_panel(&self, mut area: Rect, canvas: &mut Canvas<'_>) {
        let lead = self.current().map(lead_after);
        let title = lead.map_or("Review".into(), |lead| format!("Review: {}", lead.text::<G>()));
        let height = area.height / 5 * 2 + 2;
        let graph = canvas.panel(&title, true, take_rows(&mut area, height));
        self.draw_graph(graph, canvas);
        let remark = |ply| if self.judgement(ply).is_some_and(Judgement::is_mistake) { "?" } else { "" };
        panel::draw_moves(&self.history, self.history.ply(), remark, area, canvas);
    }

    /// Each column is a moment of the game. The better Black stands, the higher the black.
    fn draw_graph(&self, area: Rect, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let leads: Vec<Lead> = self.judgements().map(|(_, judged)| lead_after(judged)).collect();
        let now = self.current().map(|judged| judged.number - 1);
        let width = usize::from(area.width);
        let now_column = now.map(|index| (2 * index + 1) * width / (2 * leads.len()));
        for (index, column) in area.columns().enumerate().filter(|_| !leads.is_empty()) {
            let is_now = now_column == Some(index);
            let lead = leads[now.filter(|_| is_now).unwrap_or((2 * index + 1) * leads.len() / (2 * width))];
            let eighths = (lead.share::<G>() * f64::from(area.height) * 8.0).round() as usize;
            for (row, place) in column.rows().rev().enumerate() {
                let black = eighths.saturating_sub(8 * row).min(8);
                let cell = &mut canvas.buffer[place.as_position()];
                if theme.0.is_graphic() {
                    let style = if is_now { theme.on(BORDER, ACCENT) } else { theme.on(BLACK, WHITE) };
                    cell.set_char(" ▁▂▃▄▅▆▇█".chars().nth(black).unwrap_or(' ')).set_style(style);
                } else if black >= 4 {
                    cell.set_char(sign_of::<G>(Piece { colour: Colour::Black, king: false }, theme));
                } else if is_now {
                    cell.set_char('|');
                }
            }
        }
    }
}

impl<G: Reviewable> Pane for ReviewPane<G> {
    fn tick(&mut self) {
        while matches!(self.progress, Progress::Part(_))
            && let Some(progress) = self.job.report(Duration::ZERO)
        {
            self.progress = progress;
        }
    }

    fn frame_time(&self) -> Duration {
        IDLE_FRAME
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>) -> bool {
        let Some(layout) = Layout::of::<G>(canvas.buffer.area, self.turned) else { return false };
        chrome::draw_heading(G::TITLE, vec!["review".into()], "".into(), canvas);
        self.scene().draw(&layout, canvas.theme, canvas.buffer);
        self.draw_panel(layout.panel, canvas);
        chrome::draw_messages(&self.comments(), layout.messages, canvas);
        true
    }

    fn buttons(&self) -> Vec<Button> {
        let steps = [(KeyCode::Left, "earlier"), (KeyCode::Right, "later"), (KeyCode::Tab, "next mistake")];
        buttons(&[&steps[..], &[(KeyCode::Esc, "back"), (KeyCode::Char('q'), "quit")]].concat())
    }

    fn press(&mut self, key: KeyCode) -> Option<Order> {
        match key {
            KeyCode::Esc | KeyCode::Char('v') => return Some(Order::Close),
            KeyCode::Char('q') => return Some(Order::Quit),
            _ => self.step(key),
        }
        None
    }

    fn point(&mut self, pointer: Pointer) -> Option<Order> {
        match pointer.gesture {
            Gesture::ScrollUp => self.press(KeyCode::Left),
            Gesture::ScrollDown => self.press(KeyCode::Right),
            Gesture::Hover | Gesture::Click => None,
        }
    }
}

fn lead_after<G: Reviewable>(judged: &Judgement<G>) -> Lead {
    Lead { score: judged.black_lead(), exact: judged.exact }
}

fn comment<G: Reviewable>(judged: &Judgement<G>) -> (Paint, String) {
    let [played, best] = [judged.played, judged.best()].map(|either| judged.position.spell_move(either));
    let mover = judged.mover();
    if judged.best() == judged.played {
        return (GOOD, format!("{mover}'s {played} was as good as any."));
    }
    let reason = judged.reasons().first().map(|reason| format!(": {reason}")).unwrap_or_default();
    let text =
        format!("{mover}'s {played} cost {} {}. Best was {best}{reason}.", judged.amount(judged.loss()), G::SCORE_UNIT);
    (if judged.is_mistake() { BAD } else { TEXT }, text)
}
