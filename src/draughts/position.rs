//! A draughts position, with the history that its draw rules need.

use std::fmt::{self, Debug, Display};

use super::board::Board;
use super::draws::{Counters, Draw};
use super::eval::{self, TERMS, Weights};
use super::laws::{Move, Pending, Rules, State};
use super::notation::{fen, moves};
use super::square::Square;
use super::variant::Variant;
use crate::game::{Colour, Game, MoveError, Outcome, ParseError, Score};

/// A position of English or Polish draughts. It is written as a FEN, which leaves the history out.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Position<V> {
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

    pub(super) fn is_start(&self) -> bool {
        self.state.board == Board::start()
    }

    /// Whether a man stands where it would have been crowned, as only a FEN can have it.
    pub(super) fn has_uncrowned_man(&self) -> bool {
        [self.state.board, self.state.board.turned()]
            .iter()
            .any(|side| side.own & !side.kings & side.crowning_row() != 0)
    }

    pub(crate) fn colour_on(&self, square: Square<V>) -> Option<Colour> {
        [Colour::Black, Colour::White].into_iter().find(|&colour| self.state.board.pieces(colour) & square.bit() != 0)
    }

    pub(crate) fn has_king_on(&self, square: Square<V>) -> bool {
        self.state.board.kings & square.bit() != 0
    }

    /// Where the moving piece starts, then each square that it lands on. Insisting has no route.
    pub(crate) fn route(&self, legal_move: Move<V>) -> Vec<Square<V>> {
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

    /// By how much the side to move leads in each term of the evaluation. `None` while a capture hangs over it.
    pub(crate) fn features(&self) -> Option<[i32; TERMS]> {
        (self.state.board.capturers() == 0).then(|| eval::features(&self.state.board))
    }

    /// Since the last capture or man's move.
    pub(crate) fn idle_plies(&self) -> u8 {
        self.counters.idle
    }

    /// What each term of the evaluation adds for the side to move.
    pub(crate) fn shares(&self, weights: &Weights) -> Vec<(&'static str, Score)> {
        weights.shares(&self.state.board)
    }

    /// The rule by which the game is drawn, if it is. A side that can't move has lost all the same.
    pub(crate) fn draw(&self) -> Option<Draw> {
        // Nobody escapes a huff by neglecting a capture with the move that draws.
        let huff_is_due = self.state.neglect().is_some() && self.counters.idle <= V::IDLE_LIMIT;
        if huff_is_due || !self.state.has_move() {
            return None;
        }
        let board = &self.state.board;
        let repeated = self.earlier.iter().filter(|&earlier| earlier == board).count() >= 2;
        if repeated { Some(Draw::Repetition) } else { self.counters.draw(board) }
    }
}

impl<V: Variant> Game for Position<V> {
    type Move = Move<V>;
    type Rules = Rules<V>;

    const NAME: &'static str = V::NAME;
    const SCORE_UNIT: &'static str = "men";
    const MOVE_SEPARATOR: &'static str = " ";

    fn start(rules: Rules<V>) -> Self {
        Self::new(State { board: Board::start(), pending: Pending::Nothing }, rules)
    }

    fn parse(text: &str, rules: Rules<V>) -> Result<Self, ParseError> {
        fen::read(text, rules).map_err(ParseError)
    }

    fn rules(&self) -> Rules<V> {
        self.rules
    }

    fn to_move(&self) -> Colour {
        self.state.board.to_move
    }

    fn legal_moves(&self) -> Vec<Move<V>> {
        let mut legal_moves = Vec::new();
        if self.draw().is_none() {
            self.state.for_each_move(self.rules, |legal_move| legal_moves.push(legal_move));
        }
        legal_moves.sort_by_key(|legal_move| {
            let ends = legal_move.step().map(|step| (step.taken == 0, step.from.number(), step.to.number()));
            (legal_move.huffed().map(Square::number), ends)
        });
        legal_moves
    }

    fn after(&self, legal_move: Move<V>) -> Self {
        let state = self.state.after(legal_move);
        let counters = self.counters.advanced(&self.state.board, &state.board);
        let mut earlier = Vec::new();
        if counters.idle > 0 {
            let forgotten = self.earlier.len().saturating_sub(V::IDLE_LIMIT.into());
            earlier = [&self.earlier[forgotten..], &[self.state.board]].concat();
        }
        Self { state, rules: self.rules, counters, earlier }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.state.has_move() {
            return self.draw().map(|_| Outcome::with_margin(0));
        }
        Some(Outcome::with_margin(if self.to_move() == Colour::Black { -1 } else { 1 }))
    }

    fn count(&self, colour: Colour) -> u32 {
        self.state.board.pieces(colour).count_ones()
    }

    /// Over the board a draw must be claimed, so a recorded game may go on past one.
    fn parse_move(&self, text: &str) -> Result<Move<V>, MoveError> {
        moves::read(self, text).map_err(MoveError)
    }

    fn spell_move(&self, legal_move: Move<V>) -> String {
        moves::spell(&self.state, legal_move)
    }

    fn describe_score(score: Score, exact: bool) -> String {
        super::score::describe(score, exact)
    }

    fn plies_to_end(score: Score) -> Option<i32> {
        super::score::distance(score)
    }

    /// A game that ends early is no leaf, and the draw rules are ignored.
    fn perft(&self, depth: u32) -> u64 {
        super::perft::count(&self.state, self.rules, depth)
    }
}

impl<V: Variant> Display for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen::write(&self.state))
    }
}

impl<V: Variant> Debug for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({}, {} rules)", V::NAME, self.rules)
    }
}
