//! Laying out the analysis board: its heading, its marks, and the column of panels.

use ratatui::layout::Rect;

use super::panels;
use super::workbench::Workbench;
use crate::cli::tui::board::move_list;
use crate::cli::tui::board::scene::Scene;
use crate::cli::tui::canvas::{Canvas, take_rows};
use crate::cli::tui::chrome;
use crate::playable::BoardGame;
use crate::search::Line;
use crate::text::{joined, printable};

/// From this height, the column has room for both the explorer and the graph.
const TALL: u16 = 30;
/// The least height of a panel: its border and 1 row.
const MIN_PANEL_HEIGHT: u16 = 3;

impl<G: BoardGame> Workbench<G> {
    pub(super) fn draw_heading(&self, canvas: &mut Canvas<'_>) {
        let history = &self.board.history;
        let first = G::start(history.position().rules()).to_move();
        let name = |colour: crate::game::Colour| self.board.tag(&colour.to_string());
        let players = joined([first, !first].into_iter().filter_map(name).map(printable), " v ");
        let facts = [Some("study".into()), Some(players), history.opening().map(|name| format!("{name} opening"))];
        let turn = history
            .position()
            .outcome()
            .map_or_else(|| format!(" {} to move ", history.position().to_move()), |_| String::new());
        chrome::draw_heading(
            G::TITLE,
            facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect(),
            turn.into(),
            canvas,
        );
    }

    pub(super) fn scene(&self) -> Scene<G> {
        let history = &self.board.history;
        let mut scene = Scene::bare(history.position().clone(), history.trace());
        self.picker.mark(&mut scene);
        scene.show_scores(self.lines());
        if history.has_moves_ahead() && scene.picked.is_empty() {
            scene.hint = history.position().path(history.move_at(history.ply()));
        }
        scene
    }

    pub(super) fn draw_panels(&self, mut area: Rect, canvas: &mut Canvas<'_>) {
        let (history, height) = (&self.board.history, area.height);
        let findings = self.analyst.findings(history.node());
        let mistake =
            self.mark(history.ply()).and_then(|rank| Some((rank, self.analyst.judgement(history, history.ply())?)));
        if let Some((rank, judged)) = mistake {
            panels::draw_mistake(judged, rank, &mut area, canvas);
        }
        // If the mistake panel leaves little room, the best lines have priority, and then the move list.
        if area.height < MIN_PANEL_HEIGHT {
            return;
        }
        panels::draw_lines(history.position(), findings, take_rows(&mut area, height / 6 + 2), canvas);
        if (self.explorer().is_none() || height >= TALL) && area.height >= height / 6 + 2 + MIN_PANEL_HEIGHT {
            panels::draw_graph(history, &self.analyst, take_rows(&mut area, height / 6 + 2), canvas);
        }
        if let Some(explorer) = self.explorer().filter(|_| area.height > MIN_PANEL_HEIGHT) {
            explorer.draw(
                self.lines(),
                take_rows(&mut area, if height >= TALL { height / 4 } else { height / 2 - 1 }),
                canvas,
            );
        }
        let title = if history.branch_ply().is_some() { "Variation" } else { "Moves" };
        if area.height >= MIN_PANEL_HEIGHT {
            move_list::draw(history, title, |ply| self.signs(ply), area, canvas);
        }
    }

    fn lines(&self) -> &[Line<G::Move>] {
        self.analyst.findings(self.board.history.node()).map_or(&[], |findings| &findings.analysis.lines)
    }

    /// `?` for one of a player's worst mistakes, `+` for a move that has alternatives, and `"` for one that has a comment.
    fn signs(&self, ply: usize) -> String {
        let (history, tree) = (&self.board.history, self.board.history.tree());
        let signs = [
            ('?', self.mark(ply).is_some()),
            ('+', tree.children(history.node_at(ply)).len() > 1),
            ('"', !tree.comment(history.node_at(ply + 1)).is_empty()),
        ];
        signs.into_iter().filter_map(|(sign, applies)| applies.then_some(sign)).collect()
    }
}
