//! The best moves, each with its score and the play expected after it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::cli::palette::{ACCENT, MUTED, TEXT};
use crate::cli::tui::canvas::{Canvas, Target};
use crate::game::Game;
use crate::playable::BoardGame;
use crate::study::analyst::Findings;

/// The list ID of click targets that play a move. The index is the move's place among the legal moves.
pub(super) const MOVES: usize = 1;

pub(super) fn draw<G: BoardGame>(position: &G, findings: Option<&Findings<G>>, area: Rect, canvas: &mut Canvas<'_>) {
    let theme = canvas.theme;
    let inside = canvas.panel(&findings.map_or("Searching...".into(), title), true, area);
    let lines = findings.map_or(&[][..], |findings| &findings.analysis.lines);
    let longest_move = lines.iter().map(|line| position.format_move(line.moves[0]).len()).max().unwrap_or(0);
    let room = usize::from(inside.width).saturating_sub(longest_move + 1);
    let scores: Vec<String> = lines.iter().map(|line| line.value().text_within::<G>(room)).collect();
    let width = scores.iter().take(inside.height.into()).map(String::len).max().unwrap_or(0);
    for ((line, score), row) in lines.iter().zip(&scores).zip(inside.rows()) {
        let mut spelt = line.moves.iter().take(row.width.into()).scan(position.clone(), |position, &next| {
            Some(std::mem::replace(position, position.after(next)).format_move(next))
        });
        let mut text = Line::from(Span::styled(
            format!("{score:>width$} "),
            theme.ink(if line.score == lines[0].score { ACCENT } else { TEXT }),
        ));
        text.push_span(Span::styled(spelt.next().unwrap_or_default(), theme.bold(TEXT)));
        for later in spelt {
            if text.width() + later.len() >= row.width.into() {
                break;
            }
            text.push_span(Span::styled(format!(" {later}"), theme.ink(MUTED)));
        }
        canvas.put(text, row);
        offer(position, line.moves[0], row, canvas);
    }
}

/// Lets a click on `area` play `legal_move`.
pub(super) fn offer<G: Game>(position: &G, legal_move: G::Move, area: Rect, canvas: &mut Canvas<'_>) {
    let place = position.legal_moves().into_iter().position(|other| other == legal_move);
    canvas.targets.extend(place.map(|place| (area, Target::Item((MOVES, place)))));
}

fn title<G: BoardGame>(Findings { analysis, is_final }: &Findings<G>) -> String {
    let going = if *is_final { "" } else { "..." };
    match analysis.confidence {
        _ if analysis.lines.is_empty() => "Game over".into(),
        _ if analysis.lines.iter().all(|line| line.exact) => "Exact".into(),
        Some(percent) => format!("To the end, {percent}%{going}"),
        None => format!("Depth {}{going}", analysis.depth),
    }
}
