//! The panel of what was played here in the user's archives.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::panels::add_move_target;
use crate::cli::palette::MUTED;
use crate::cli::tui::canvas::{Canvas, take_rows};
use crate::games::{GameName, unless_of_another};
use crate::playable::BoardGame;
use crate::search;
use crate::study::archive::{Archive, Filter, Survey};
use crate::study::library;
use crate::text::grouped;

/// From this width a row has room for the opening's name.
const WIDE: u16 = 38;

pub(super) struct Explorer<G: BoardGame> {
    /// Filled by a background thread.
    archive: Arc<OnceLock<Archive>>,
    /// The current position, and the archive's statistics for it.
    survey: Option<(G, Survey<G::Move>)>,
}

impl<G: BoardGame> Explorer<G> {
    pub(super) fn new((paths, filter): (Vec<PathBuf>, Filter)) -> Self {
        let archive = Arc::new(OnceLock::new());
        let filled = Arc::clone(&archive);
        let open = |path: &Path| unless_of_another(GameName::called(G::NAME), library::open(path)?);
        std::thread::spawn(move || filled.set(Archive::read::<G>(&paths, open, &filter, None)).is_ok());
        Self { archive, survey: None }
    }

    pub(super) fn is_reading(&self) -> bool {
        self.survey.is_none()
    }

    pub(super) fn follow(&mut self, position: &G) {
        if self.survey.as_ref().is_none_or(|(surveyed, _)| surveyed != position) {
            self.survey = self.archive.get().map(|archive| (position.clone(), archive.survey(position)));
        }
    }

    /// `lines` are the engine's, for its score of each move.
    pub(super) fn draw(&self, lines: &[search::Line<G::Move>], area: Rect, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let (Some(archive), Some((position, survey))) = (self.archive.get(), &self.survey) else {
            canvas.panel("Reading the games...", false, area);
            return;
        };
        let skipped =
            if archive.bad_records > 0 { format!(", {} bad", grouped(archive.bad_records)) } else { String::new() };
        let title = format!("{} of {} games{skipped}", grouped(survey.games), grouped(archive.games() as u64));
        let mut inside = canvas.panel(&title, false, area);
        if archive.games() == 0 {
            let advice = "Give files or folders of games with --games. Your saved games are read without it.";
            let advice = archive.damage.as_deref().map_or(advice.into(), crate::text::printable);
            return canvas.put(Paragraph::new(advice).style(theme.ink(MUTED)).wrap(Wrap { trim: true }), inside);
        }
        let width = survey.moves.iter().map(|&(next, _)| position.format_move(next).len()).max().unwrap_or(0).max(4);
        let row = |[next, games, points, ours, name]: [&str; 5]| {
            format!("{next:width$} {games:>7} {points:>4} {ours:>5} {}", if inside.width >= WIDE { name } else { "" })
        };
        let rows = survey.moves.iter().map(|&(next, results)| {
            let points = results.score().map(|score| format!("{:.0}%", 100.0 * score));
            let ours = lines.iter().find(|line| line.moves[0] == next).map(|line| line.value().text_within::<G>(5));
            let name = position.after(next).opening_name().unwrap_or_default();
            (
                next,
                row([
                    &position.format_move(next),
                    &grouped(results.games),
                    &points.unwrap_or_default(),
                    &ours.unwrap_or_default(),
                    name,
                ]),
            )
        });
        let (heading, rows): (_, Vec<_>) = (row(["move", "games", "pts", "ours", ""]), rows.collect());
        canvas.put(Line::styled(heading, theme.ink(MUTED)), take_rows(&mut inside, 1));
        for ((next, text), place) in rows.into_iter().zip(inside.rows()) {
            canvas.put(Line::from(text), place);
            add_move_target(position, next, place, canvas);
        }
    }
}
