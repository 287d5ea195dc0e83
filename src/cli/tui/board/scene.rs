//! The board on the full screen: pictures where the terminal can show them, and letters elsewhere.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::layout::Layout;
use super::sprite::{FULL_WIDTH, Picture, with_blocks};
use crate::cli::board::letter;
use crate::cli::capabilities::Colours;
use crate::cli::palette::{self, PaletteColour, paint_of};
use crate::cli::tui::theme::Theme;
use crate::game::Value;
use crate::playable::BoardGame;
use crate::playable::view::{Cell, Piece, Pieces, Surface, Trace, cells};
use crate::search::Line;

/// A position and everything that is marked on it.
pub(in crate::cli::tui) struct Scene<G> {
    pub(in crate::cli::tui) position: G,
    /// What is shown in place of the position's own pieces, while a board is set up.
    pub(in crate::cli::tui) pieces: Option<Pieces>,
    pub(in crate::cli::tui) trace: Trace,
    /// During the flip animation: the position before the last move, and the progress from 0 to 1.
    pub(in crate::cli::tui) flipping: Option<(G, f32)>,
    pub(in crate::cli::tui) choices: Vec<Cell>,
    pub(in crate::cli::tui) picked: Vec<Cell>,
    pub(in crate::cli::tui) hint: Vec<Cell>,
    pub(in crate::cli::tui) cursor: Option<Cell>,
    /// What the move under the cursor would flip or take.
    pub(in crate::cli::tui) preview: Vec<Cell>,
    /// The scores to write on squares, best first.
    pub(in crate::cli::tui) scores: Vec<(Cell, Value)>,
}

/// Why a square is highlighted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Cursor,
    Picked,
    Hint,
    Preview,
    LastMove,
    Changed,
}

impl Mark {
    fn paint(self) -> PaletteColour {
        match self {
            Self::Cursor => palette::CURSOR,
            Self::Picked => palette::PICKED,
            Self::Hint => palette::HINT,
            Self::Preview => palette::PREVIEW,
            Self::LastMove => palette::LAST_MOVE,
            Self::Changed => palette::CHANGED,
        }
    }

    fn brackets(self) -> [char; 2] {
        match self {
            Self::Cursor => ['[', ']'],
            Self::Picked => ['{', '}'],
            Self::Hint => ['>', '<'],
            Self::Preview => ['~', '~'],
            Self::LastMove => ['(', ')'],
            Self::Changed => ['\'', '\''],
        }
    }
}

impl<G: BoardGame> Scene<G> {
    pub(in crate::cli::tui) fn bare(position: G, trace: Trace) -> Self {
        let (choices, picked, hint, preview, scores) = Default::default();
        Self { position, pieces: None, trace, flipping: None, choices, picked, hint, cursor: None, preview, scores }
    }

    /// Puts each line's score on the next square to be picked for its first move.
    pub(in crate::cli::tui) fn show_scores(&mut self, lines: &[Line<G::Move>]) {
        let scored = lines.iter().filter_map(|line| {
            let next = *self.position.path(line.moves[0]).strip_prefix(&self.picked[..])?.first()?;
            Some((next, line.value()))
        });
        self.scores = scored.collect();
    }

    pub(in crate::cli::tui) fn draw(&self, layout: &Layout, theme: Theme, buffer: &mut Buffer) {
        self.draw_frame(layout, theme, buffer);
        for cell in cells::<G>() {
            let area = layout.area_of(cell);
            if theme.0.is_graphic() && area.height > 1 {
                draw_picture(self.picture(cell, area.height), area, theme, buffer);
                self.draw_labels(cell, area, theme, buffer);
            } else {
                self.draw_letters(cell, area, theme, buffer);
            }
        }
    }

    fn draw_frame(&self, layout: &Layout, theme: Theme, buffer: &mut Buffer) {
        let Layout { frame, board, square, .. } = *layout;
        buffer.set_style(frame, theme.on(palette::FRAME_TEXT, palette::FRAME));
        if G::SURFACE != Surface::Cloth {
            return;
        }
        let style = |current: bool| if current { theme.bold(palette::WHITE) } else { Style::new() };
        for index in 0..G::SIDE {
            let area = layout.area_of(Cell { column: index, row: index });
            let column = style(self.cursor.is_some_and(|cursor| cursor.column == index));
            let row = style(self.cursor.is_some_and(|cursor| cursor.row == index));
            for y in [frame.y, board.bottom()] {
                buffer.set_string(area.x + square.width / 2, y, char::from(b'a' + index).to_string(), column);
            }
            for x in [frame.x + 1, board.right() + 1] {
                buffer.set_string(x, middle_row(area), (index + 1).to_string(), row);
            }
        }
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.pieces.as_ref().map_or_else(|| self.position.piece_at(cell), |pieces| pieces.get(&cell).copied())
    }

    fn mark(&self, cell: Cell) -> Option<Mark> {
        let marks = [
            (Mark::Cursor, self.cursor == Some(cell)),
            (Mark::Picked, self.picked.contains(&cell)),
            (Mark::Hint, self.hint.contains(&cell)),
            (Mark::Preview, self.preview.contains(&cell)),
            (Mark::LastMove, self.trace.end == Some(cell)),
            (Mark::Changed, self.trace.changed.contains(&cell)),
        ];
        marks.into_iter().find(|&(_, applies)| applies).map(|(mark, _)| mark)
    }

    fn paper(&self, cell: Cell) -> PaletteColour {
        self.mark(cell).map(Mark::paint).unwrap_or_else(|| match G::SURFACE {
            Surface::Cloth => palette::CLOTH[usize::from((cell.column + cell.row) % 2)],
            Surface::Chequered => palette::WOOD[usize::from(G::cell_name(cell).is_some())],
        })
    }

    /// The score of the best move through `cell`, and whether no move is better.
    fn score(&self, cell: Cell) -> Option<(Value, bool)> {
        let &(_, value) = self.scores.iter().find(|(scored, _)| *scored == cell)?;
        Some((value, value.score == self.scores[0].1.score))
    }

    fn picture(&self, cell: Cell, height: u16) -> Picture {
        let (mut piece, mut width) = (self.piece_at(cell), FULL_WIDTH);
        if let Some((before, progress)) = self.flipping.as_ref().filter(|_| self.trace.changed.contains(&cell)) {
            piece = if *progress < 0.5 { before.piece_at(cell) } else { piece };
            width = ((2.0 * progress - 1.0).abs() * f32::from(FULL_WIDTH)).ceil().max(1.0) as u8;
        }
        Picture { paper: self.paper(cell), piece, width, dot: self.has_dot(cell) && height.is_multiple_of(2) }
    }

    fn has_dot(&self, cell: Cell) -> bool {
        G::SURFACE == Surface::Cloth && self.choices.contains(&cell) && self.score(cell).is_none()
    }

    /// Writes over a picture: the square's number, a score, a dot.
    fn draw_labels(&self, cell: Cell, area: Rect, theme: Theme, buffer: &mut Buffer) {
        let (paper, piece, choice) = (self.paper(cell), self.piece_at(cell), self.choices.contains(&cell));
        let small = area.height == 2;
        // On a small square the number would cover part of a piece, so an occupied square shows it only when it can be
        // picked.
        let numbered = G::SURFACE == Surface::Chequered && (choice || !small || piece.is_none());
        if let Some(name) = G::cell_name(cell).filter(|_| numbered) {
            let style =
                if choice { theme.on(palette::BLACK, palette::LEGAL) } else { theme.on(palette::WOOD[0], paper) };
            buffer.set_string(area.x, area.y, name, style);
        }
        if let Some((score, best)) = self.score(cell) {
            let row = if small && G::SURFACE == Surface::Chequered { area.y + 1 } else { middle_row(area) };
            let paper = if piece.is_some() { palette::BACKGROUND } else { paper };
            write_centred(
                &shortened::<G>(score, area),
                area,
                row,
                score_style(best, theme).bg(theme.colour(paper)),
                buffer,
            );
        } else if self.has_dot(cell) && area.height % 2 == 1 {
            write_centred("●", area, middle_row(area), theme.on(palette::LEGAL, paper), buffer);
        }
    }

    fn draw_letters(&self, cell: Cell, area: Rect, theme: Theme, buffer: &mut Buffer) {
        let (piece, choice) = (self.piece_at(cell), self.choices.contains(&cell));
        let name = G::cell_name(cell);
        buffer.set_style(area, theme.on(palette::FRAME_TEXT, self.paper(cell)));
        if name.is_none() {
            let shade = if theme.0.colours == Colours::None { theme.sign("░", ":") } else { " " };
            for place in area.positions() {
                buffer[place].set_symbol(shade);
            }
            return;
        }
        let numbered = G::SURFACE == Surface::Chequered;
        let row = if numbered { area.y + area.height / 2 } else { middle_row(area) };
        let (sign, style) = match piece {
            Some(piece) => (piece_symbol::<G>(piece, theme), theme.bold(paint_of(piece.colour))),
            None if choice => ('+', theme.bold(palette::LEGAL)),
            None => (if numbered { ' ' } else { '.' }, Style::new()),
        };
        let [open, close] = self.mark(cell).map_or([' '; 2], Mark::brackets);
        let style = if self.cursor == Some(cell) { emphasised(style, theme) } else { style };
        let number = name.filter(|_| numbered).unwrap_or_default();
        match self.score(cell).filter(|_| piece.is_none()) {
            Some((score, best)) if self.cursor != Some(cell) => {
                write_centred(&shortened::<G>(score, area), area, row, score_style(best, theme), buffer);
            }
            _ if numbered && area.height == 1 => buffer.set_string(area.x, row, format!("  {sign}{close}"), style),
            _ => write_centred(&format!("{open}{sign}{close}"), area, row, style, buffer),
        }
        let style = if choice { emphasised(theme.bold(palette::LEGAL), theme) } else { Style::new() };
        buffer.set_string(area.x, area.y, number, style);
    }
}

pub(super) fn draw_picture(picture: Picture, area: Rect, theme: Theme, buffer: &mut Buffer) {
    with_blocks(picture, area.as_size(), |blocks| {
        for (place, block) in area.positions().zip(blocks) {
            buffer[place].set_char(block.sign).set_style(theme.on(block.ink, block.paper));
        }
    });
}

/// A piece as one character.
pub(in crate::cli::tui) fn piece_symbol<G: BoardGame>(piece: Piece, theme: Theme) -> char {
    if theme.0.is_graphic() { if piece.king { '♛' } else { '●' } } else { letter(piece, G::SURFACE) }
}

/// Adds reverse video on a terminal without colour.
fn emphasised(style: Style, theme: Theme) -> Style {
    if theme.0.colours == Colours::None { style.add_modifier(Modifier::REVERSED) } else { style }
}

fn score_style(best: bool, theme: Theme) -> Style {
    if best { theme.bold(palette::ACCENT) } else { theme.ink(palette::TEXT) }
}

fn middle_row(area: Rect) -> u16 {
    area.y + (area.height - 1) / 2
}

fn write_centred(text: &str, area: Rect, row: u16, style: Style, buffer: &mut Buffer) {
    let margin = area.width.saturating_sub(text.chars().count() as u16) / 2;
    buffer.set_stringn(area.x + margin, row, text, area.width.into(), style);
}

/// A score, shortened to leave a gap before the score on the next square.
fn shortened<G: BoardGame>(value: Value, area: Rect) -> String {
    value.text_within::<G>(usize::from(area.width - 1).max(3))
}
