//! The panel of what was played here in the user's archives.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::StudyPane;
use super::panels::add_move_target;
use crate::cli::palette::MUTED;
use crate::cli::tui::canvas::{Canvas, take_rows, title_room};
use crate::cli::tui::pane::Pane;
use crate::cli::tui::play::{Context, GameList, StudyOpener};
use crate::games::{GameName, unless_of_another};
use crate::notation::Reader;
use crate::play::numbering::sides;
use crate::playable::BoardGame;
use crate::search;
use crate::study::archive::{Archive, Precedent, Survey};
use crate::study::filter::Filter;
use crate::study::library;
use crate::text::{grouped, printable};

/// From this width a row has room for the opening's name.
const WIDE: u16 = 38;
/// The most games that a list offers.
const MAX_LISTED: usize = 10_000;

pub(super) struct Explorer<G: BoardGame> {
    /// Brings the archive from a background thread.
    reading: Receiver<Archive>,
    archive: Option<Archive>,
    /// The current position, and the archive's statistics for it.
    survey: Option<(G, Survey<G::Move>)>,
    pub(super) filter: Filter,
    /// Why the filter can't be applied.
    fault: Option<String>,
}

impl<G: BoardGame> Explorer<G> {
    pub(super) fn new((paths, filter): (Vec<PathBuf>, Filter)) -> Self {
        let (sender, reading) = mpsc::channel();
        let open = |path: &Path| unless_of_another(GameName::called(G::NAME), library::open(path)?);
        std::thread::spawn(move || sender.send(Archive::read::<G>(&paths, open, None, true)).is_ok());
        Self { reading, archive: None, survey: None, filter, fault: None }
    }

    pub(super) fn is_reading(&self) -> bool {
        self.survey.is_none()
    }

    pub(super) fn choose(&mut self, filter: Filter) {
        self.fault = self.archive.as_mut().and_then(|archive| archive.choose(&filter).err());
        (self.filter, self.survey) = (filter, None);
    }

    pub(super) fn follow(&mut self, position: &G) {
        if let Ok(archive) = self.reading.try_recv() {
            self.archive = Some(archive);
            self.choose(self.filter.clone());
        }
        if self.survey.as_ref().is_none_or(|(surveyed, _)| surveyed != position) {
            self.survey = self.archive.as_ref().map(|archive| (position.clone(), archive.survey(position)));
        }
    }

    /// Which players the filter's name matched, unless that is exactly one.
    pub(super) fn note(&self) -> Option<String> {
        self.archive.as_ref()?.note_on_players.as_deref().map(printable)
    }

    /// The games that reached the position, each ready to be opened there.
    pub(super) fn games(&self) -> Result<GameList, String> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let (Some(archive), Some((position, survey))) = (&self.archive, &self.survey) else {
            return Err("The games are still being read; try again in a moment.".into());
        };
        let [first, _] = sides::<G>();
        let width = move_width(position, survey);
        let opener = |Precedent { heading, file, next }: Precedent<G::Move>| {
            let next = next.map(|next| position.format_move(next)).unwrap_or_default();
            let (file, number, position) = (file.to_owned(), heading.record, position.clone());
            let open: StudyOpener = Box::new(move |context| open_at(&file, number, &position, context));
            (format!("{next:width$} {}", heading.text(first)), open)
        };
        let games: Vec<_> = archive.list(position).take(MAX_LISTED).map(opener).collect();
        let remark = (survey.games > MAX_LISTED as u64)
            .then(|| format!("These are the newest {}. Esc and / choose among them all.", grouped(MAX_LISTED as u64)));
        if games.is_empty() { Err("No game reached this position.".into()) } else { Ok((games, remark)) }
    }

    /// `lines` are the engine's, for its score of each move.
    pub(super) fn draw(&self, lines: &[search::Line<G::Move>], area: Rect, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let (Some(archive), Some((position, survey))) = (&self.archive, &self.survey) else {
            canvas.panel("Reading the games...", false, area);
            return;
        };
        let skipped =
            if archive.bad_records > 0 { format!(", {} bad", grouped(archive.bad_records)) } else { String::new() };
        let games = if self.fault.is_some() { 0 } else { archive.games() as u64 };
        let (reached, all) = (grouped(survey.games.min(games)), grouped(games));
        let chosen = printable(&self.filter.to_string());
        let title = Some(format!("{reached} of {all}{skipped}: {chosen}"))
            .filter(|title| !chosen.is_empty() && title.width() <= title_room(area));
        let below_title = Some(chosen).filter(|chosen| title.is_none() && !chosen.is_empty());
        let mut inside = canvas.panel(&title.unwrap_or(format!("{reached} of {all} games{skipped}")), false, area);
        if let Some(chosen) = below_title {
            let rows = if chosen.width() > inside.width.into() { 2 } else { 1 };
            canvas.put(Paragraph::new(chosen).wrap(Wrap { trim: true }), take_rows(&mut inside, rows));
        }
        if games == 0 {
            let advice = "Give files or folders of games with --games. Your saved games are read without it.";
            let advice = if self.filter.is_empty() { advice } else { "No game fits the filter; / changes it." };
            let advice = self.fault.as_deref().map(printable).or_else(|| self.note()).unwrap_or(advice.into());
            return canvas.put(Paragraph::new(advice).style(theme.ink(MUTED)).wrap(Wrap { trim: true }), inside);
        }
        let width = move_width(position, survey);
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

/// The width of a column of the survey's moves.
fn move_width<G: BoardGame>(position: &G, survey: &Survey<G::Move>) -> usize {
    survey.moves.iter().map(|&(next, _)| position.format_move(next).len()).max().unwrap_or(0).max("move".len())
}

/// Opens the game with this `number` in `file`, at `position` or its mirror image.
fn open_at<G: BoardGame>(file: &Path, number: usize, position: &G, context: &Context) -> Result<Box<dyn Pane>, String> {
    let changed = || format!("{} has changed since it was read; start the study again", file.display());
    let game = Reader::<G>::new(library::open(file)?, None).nth(number - 1).and_then(Result::ok).ok_or_else(changed)?;
    let positions = game.record.steps().map(|(before, _)| before).chain([game.record.last().clone()]);
    let ply = positions.map(|own| own.canonical().digest()).position(|own| own == position.canonical().digest());
    let (ply, mut pane) = (ply.ok_or_else(changed)?, StudyPane::new(game, Some(file), context)?);
    pane.board().history.go_to(ply);
    Ok(Box::new(pane))
}
