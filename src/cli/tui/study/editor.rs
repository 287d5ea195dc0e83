//! Setting up a board piece by piece.

use ratatui::crossterm::event::KeyCode;

use crate::cli::tui::board::picker::move_cursor;
use crate::cli::tui::board::scene::Scene;
use crate::cli::tui::pane::{Button, buttons};
use crate::game::Colour;
use crate::playable::BoardGame;
use crate::playable::view::{Cell, Piece, Pieces, Surface, Trace, cells};

pub(super) struct PositionEditor<G: BoardGame> {
    rules: G::Rules,
    pieces: Pieces,
    to_move: Colour,
    cursor: Cell,
}

impl<G: BoardGame> PositionEditor<G> {
    pub(super) fn of(position: &G) -> Self {
        let pieces = cells::<G>().filter_map(|cell| Some((cell, position.piece_at(cell)?))).collect();
        Self { rules: position.rules(), pieces, to_move: position.to_move(), cursor: Cell { column: 0, row: 0 } }
    }

    /// The position, or the reason why it can't be one.
    pub(super) fn finish(&self) -> Result<G, String> {
        G::arranged(&self.pieces, self.to_move, self.rules)
    }

    /// Cycles `cell` through the kinds of piece, and then back to empty.
    pub(super) fn change(&mut self, cell: Cell) {
        let ranks: &[bool] = if G::SURFACE == Surface::Chequered { &[false, true] } else { &[false] };
        let kinds = ranks.iter().flat_map(|&king| Colour::BOTH.map(|colour| Some(Piece { colour, king })));
        let old = self.pieces.remove(&cell);
        let next = [None].into_iter().chain(kinds).skip_while(|&kind| kind != old).nth(1).flatten();
        self.pieces.extend(next.filter(|_| G::cell_name(cell).is_some()).map(|piece| (cell, piece)));
        self.cursor = cell;
    }

    /// Handles a key. `turned` says that the board is rotated by 180 degrees.
    pub(super) fn press(&mut self, key: KeyCode, turned: bool) {
        match key {
            KeyCode::Char(' ') => self.change(self.cursor),
            KeyCode::Char('t') => self.to_move = !self.to_move,
            KeyCode::Char('c') => self.pieces.clear(),
            KeyCode::Char('i') => *self = Self::of(&G::start(self.rules)),
            _ => self.cursor = move_cursor::<G>(self.cursor, key, turned),
        }
    }

    pub(super) fn scene(&self) -> Scene<G> {
        let mut scene = Scene::bare(G::start(self.rules), Trace::default());
        (scene.pieces, scene.cursor) = (Some(self.pieces.clone()), Some(self.cursor));
        scene
    }

    pub(super) fn instruction(&self) -> String {
        format!("Click a square, or use the arrows and Space, to change what is on it. {} to move.", self.to_move)
    }

    pub(super) fn buttons() -> Vec<Button> {
        let letter = |letter, label| (KeyCode::Char(letter), label);
        let keys = [letter('t', "other side to move"), letter('c', "clear"), letter('i', "initial")];
        buttons(&[&keys[..], &[(KeyCode::Enter, "study it"), (KeyCode::Esc, "cancel")]].concat())
    }
}
