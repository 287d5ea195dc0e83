//! The board as lines of text, for plain play, `analyze` and `review`.

use anstyle::{Ansi256Color, Style};

use super::capabilities::Capabilities;
use super::palette::{CLOTH, FRAME_TEXT, LAST_MOVE, LEGAL, PaletteColour, WOOD, paint_of};
use crate::game::Colour;
use crate::play::entry::MoveEntry;
use crate::play::numbering::sides;
use crate::playable::BoardGame;
use crate::playable::view::{Cell, Piece, Surface, Trace};

/// A position with its coordinates, its legal moves and the count.
pub(super) struct Diagram<'a, G> {
    pub(super) position: &'a G,
    /// Where the last move ended.
    pub(super) last: Option<Cell>,
    /// Whether the board is rotated by 180 degrees.
    pub(super) turned: bool,
    pub(super) capabilities: Capabilities,
}

/// `position` as lines for `anstream::stdout`, with the move that led to it marked.
pub(super) fn draw<G: BoardGame>(position: &G, last: Option<(&G, G::Move)>) -> String {
    let last = last.and_then(|(before, played)| Trace::of(before, played).end);
    Diagram { position, last, turned: false, capabilities: Capabilities::of_stdout() }.text()
}

/// The letter for a piece. On a chequered board, kings are capitals.
pub(super) fn letter(piece: Piece, surface: Surface) -> char {
    match (surface, piece.colour, piece.king) {
        (Surface::Cloth, Colour::Black, _) => 'X',
        (Surface::Cloth, Colour::White, _) => 'O',
        (Surface::Chequered, Colour::Black, false) => 'b',
        (Surface::Chequered, Colour::Black, true) => 'B',
        (Surface::Chequered, Colour::White, false) => 'w',
        (Surface::Chequered, Colour::White, true) => 'W',
    }
}

impl<G: BoardGame> Diagram<'_, G> {
    /// The lines, without a newline after the last.
    pub(super) fn text(&self) -> String {
        let legal = MoveEntry::default().choices(self.position);
        let order = |index: u8| if self.turned { G::SIDE - 1 - index } else { index };
        let mut lines = Vec::new();
        if G::SURFACE == Surface::Cloth {
            let letters: String = (0..G::SIDE).map(|column| format!("  {}", char::from(b'a' + column))).collect();
            lines.push(format!("  {letters}"));
        }
        for line in 0..G::SIDE {
            let cells = (0..G::SIDE).map(|column| Cell { column: order(column), row: order(line) });
            let cells: String = cells.map(|cell| self.cell(cell, legal.contains(&cell))).collect();
            let number = if G::SURFACE == Surface::Cloth { format!("{:2} ", line + 1) } else { " ".into() };
            lines.push(format!("{number}{cells}   {}", self.margin(line)).trim_end().to_owned());
        }
        lines.join("\n")
    }

    fn cell(&self, cell: Cell, legal: bool) -> String {
        let (piece, last) = (self.position.piece_at(cell), self.last == Some(cell));
        let (open, close) = if last && !self.capabilities.is_graphic() { ('(', ')') } else { (' ', ' ') };
        let (ink, sign) = match piece {
            Some(piece) => (paint_of(piece.colour), self.sign(piece)),
            None if G::SURFACE == Surface::Chequered => (FRAME_TEXT, ' '),
            None if legal => (LEGAL, '+'),
            None => (FRAME_TEXT, if self.capabilities.is_graphic() { '·' } else { '.' }),
        };
        let paint = |paper: PaletteColour, ink: PaletteColour, text: String| {
            let style = Style::new().bg_color(Some(Ansi256Color(if last { LAST_MOVE.1 } else { paper.1 }).into()));
            let style = style.fg_color(Some(Ansi256Color(ink.1).into()));
            format!("{style}{text}{style:#}")
        };
        match (G::SURFACE, G::cell_name(cell)) {
            (Surface::Cloth, _) => paint(CLOTH[0], ink, format!("{open}{sign}{close}")),
            (Surface::Chequered, None) => paint(WOOD[0], ink, " ".repeat(5)),
            (Surface::Chequered, Some(name)) => {
                let number = paint(WOOD[1], if legal { LEGAL } else { FRAME_TEXT }, format!("{open}{name:>2}"));
                number + &paint(WOOD[1], ink, format!("{sign}{close}"))
            }
        }
    }

    fn sign(&self, piece: Piece) -> char {
        match (self.capabilities.is_graphic(), piece.king) {
            (true, false) => '●',
            (true, true) => '♚',
            (false, _) => letter(piece, G::SURFACE),
        }
    }

    /// The text to the right of a row: a piece count, or whose turn it is.
    fn margin(&self, line: u8) -> String {
        let count = |colour: Colour| {
            let key = format!("{} ", letter(Piece { colour, king: false }, G::SURFACE));
            format!(
                "{}{colour} {:2}",
                if self.capabilities.is_graphic() { "" } else { &key },
                self.position.count(colour)
            )
        };
        match line {
            1 | 2 => count(sides::<G>()[usize::from(line) - 1]),
            4 if self.position.outcome().is_some() => "Game over".into(),
            4 if self.position.forced_pass().is_some() => format!("{} must pass", self.position.to_move()),
            4 => format!("{} to move", self.position.to_move()),
            _ => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::capabilities::Colours;
    use crate::playable::view::cell_named;
    use crate::reversi::Position;

    #[test]
    fn without_colour_the_letters_show_discs_legal_moves_and_the_last_move() {
        let position: Position = "f5".parse().unwrap();
        let capabilities = Capabilities { colours: Colours::None, unicode: true };
        let text =
            Diagram { position: &position, last: cell_named::<Position>("f5"), turned: false, capabilities }.text();
        let text = anstream::adapter::strip_str(&text).to_string();
        let expected = [
            "    a  b  c  d  e  f  g  h",
            " 1  .  .  .  .  .  .  .  .",
            " 2  .  .  .  .  .  .  .  .    X Black  4",
            " 3  .  .  .  .  .  .  .  .    O White  1",
            " 4  .  .  .  O  X  +  .  .",
            " 5  .  .  .  X  X (X) .  .    White to move",
            " 6  .  .  .  +  .  +  .  .",
            " 7  .  .  .  .  .  .  .  .",
            " 8  .  .  .  .  .  .  .  .",
        ];
        assert_eq!(text.lines().map(str::trim_end).collect::<Vec<_>>(), expected);
    }
}
