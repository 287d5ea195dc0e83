//! A draughts position, with the history that its draw rules need.

use super::board::Board;
use super::draws::{Counters, Draw};
use super::eval::{self, TERMS, Weights};
use super::laws::{Move, Pending, Rules, State};
use super::network::inputs::Inputs;
use super::square::Square;
use super::variant::Variant;
use crate::game::{Colour, Score};

/// A position of English or Polish draughts. It is written as a FEN, which leaves the history out.
#[derive(Clone, PartialEq, Eq)]
pub struct Position<V> {
    pub(super) state: State<V>,
    pub(super) rules: Rules<V>,
    pub(super) counters: Counters,
    /// The boards since the last capture or man's move, oldest first, without this one.
    pub(super) earlier: Vec<Board<V>>,
}

impl<V: Variant> Position<V> {
    pub(super) fn new(state: State<V>, rules: Rules<V>) -> Self {
        Self { state, rules, counters: Counters::default(), earlier: Vec::new() }
    }

    /// The same position with the draw counters and the repetition history reset.
    pub(crate) fn without_history(&self) -> Self {
        Self::new(self.state, self.rules)
    }

    pub(super) fn is_start(&self) -> bool {
        self.state.board == Board::start()
    }

    /// Whether an uncrowned man stands on its crowning row, which only a FEN can set up.
    pub(super) fn has_uncrowned_man(&self) -> bool {
        [self.state.board, self.state.board.turned()]
            .iter()
            .any(|side| side.own & !side.kings & side.crowning_row() != 0)
    }

    /// The colour of the piece on `square`, if any.
    pub fn colour_on(&self, square: Square<V>) -> Option<Colour> {
        [Colour::Black, Colour::White].into_iter().find(|&colour| self.state.board.pieces(colour) & square.bit() != 0)
    }

    /// Whether a king of either colour stands on `square`.
    pub fn has_king_on(&self, square: Square<V>) -> bool {
        self.state.board.kings & square.bit() != 0
    }

    /// Where the moving piece starts, then each square that it lands on. Insisting has no route.
    pub fn route(&self, legal_move: Move<V>) -> Vec<Square<V>> {
        let Some(step) = legal_move.step() else { return Vec::new() };
        let routes = if step.taken == 0 { Vec::new() } else { self.state.board_for(legal_move).routes() };
        let route = routes.into_iter().find(|route| route.step() == step);
        route.map_or(vec![step.from, step.to], |route| route.squares.to_vec())
    }

    /// The legal moves, if they are all captures.
    pub(crate) fn compulsory_captures(&self) -> Vec<Move<V>> {
        let legal_moves = self.legal_moves();
        let takes = |legal_move: &Move<V>| legal_move.step().is_some_and(|step| step.taken != 0);
        if legal_moves.iter().all(takes) { legal_moves } else { Vec::new() }
    }

    /// The pieces that the side to move may huff.
    pub(crate) fn offenders(&self) -> Vec<Square<V>> {
        Square::each(self.state.offenders()).collect()
    }

    /// The mover's lead in each term of the classic evaluation. `None` if the mover has a capture.
    pub(crate) fn features(&self) -> Option<[i32; TERMS]> {
        (self.state.board.capturers() == 0).then(|| eval::features(&self.state.board))
    }

    /// The network's inputs. `None` if the mover has a capture.
    pub(crate) fn inputs(&self) -> Option<Inputs<V>> {
        (self.state.board.capturers() == 0).then(|| Inputs::of(&self.state.board))
    }

    /// The inverse of `inputs`, with Black to move.
    pub(crate) fn from_inputs(inputs: Inputs<V>) -> Self {
        Self::new(State { board: inputs.board(), pending: Pending::Nothing }, Rules::default())
    }

    /// The piece count, or `None` if the tablebases don't apply: under huffing, or with an uncrowned man on its
    /// crowning row.
    pub(crate) fn pieces_for_tables(&self) -> Option<u32> {
        (!self.rules.huffing && !self.has_uncrowned_man()).then(|| self.state.board.piece_count())
    }

    /// The boards that would draw the game if they came up again.
    pub(super) fn seen_twice(&self) -> Vec<Board<V>> {
        let earlier = &self.earlier;
        (0..earlier.len()).filter(|&at| earlier[..at].contains(&earlier[at])).map(|at| earlier[at]).collect()
    }

    /// The plies since the last capture or man's move.
    pub(crate) fn idle_plies(&self) -> u8 {
        self.counters.idle
    }

    /// What each term of the evaluation adds for the side to move.
    pub(crate) fn shares(&self, weights: &Weights) -> Vec<(&'static str, Score)> {
        weights.shares(&self.state.board)
    }

    /// The rule that draws the game, if any. A side that can't move loses even if a draw rule applies.
    pub(crate) fn draw(&self) -> Option<Draw> {
        // Nobody escapes a huff by neglecting a capture with the move that draws.
        let huff_is_due = self.state.neglect().is_some() && self.counters.idle <= V::IDLE_LIMIT;
        if huff_is_due || !self.state.has_move() {
            return None;
        }
        let board = &self.state.board;
        let repeated = self.earlier.iter().filter(|&earlier| earlier == board).count() >= 2;
        if repeated { Some(Draw::Repetition) } else { self.counters.draw::<V>() }
    }
}
