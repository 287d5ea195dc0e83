//! Which moves are legal, under the modern laws and under huffing.
//!
//! The sides strictly alternate, so a huff and the move after it count as one move. Insisting, which takes the
//! offender's move back, is a move too.

use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use super::bits::Bits;
use super::board::{Board, Step};
use super::captures::{Captures, Duplicates};
use super::square::Square;
use super::variant::Variant;
use crate::game::{ParseError, ParseErrorKind};
use crate::text::quoted;

/// A rule set for draughts: `modern`, which is the default, or `huffing` for English draughts. Parse its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules<V> {
    /// Whether a capture may be neglected, at the risk of a huff.
    pub(crate) huffing: bool,
    variant: PhantomData<V>,
}

impl<V: Variant> Rules<V> {
    /// The laws of *Every Boy's Book*, which only English draughts has.
    pub(crate) fn huffing() -> Option<Self> {
        (!V::INTERNATIONAL).then_some(Self { huffing: true, variant: PhantomData })
    }
}

impl<V: Variant> Display for Rules<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.huffing { "huffing" } else { "modern" })
    }
}

impl<V: Variant> FromStr for Rules<V> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match (text.to_ascii_lowercase().as_str(), Self::huffing()) {
            ("modern", _) => Ok(Self::default()),
            ("huffing", Some(huffing)) => Ok(huffing),
            _ => {
                let mend = if V::INTERNATIONAL { "it has only modern" } else { "choose modern or huffing" };
                Err(ParseErrorKind::UnknownRules.because(format!(
                    "{} has no rules called {}; {mend}",
                    V::TITLE,
                    quoted(text)
                )))
            }
        }
    }
}

/// A turn. `Display` writes `11-15`, `15x22`, `huff15+22-18` or `insist`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move<V>(pub(super) Action<V>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action<V> {
    Play(Step<V>),
    /// Lifts a piece that should have taken, and then plays.
    Huff(Square<V>, Step<V>),
    /// Takes back the move that neglected a capture, and obliges the capture.
    Insist,
}

impl<V: Variant> Move<V> {
    /// The step of the mover's piece. `None` for insisting.
    #[inline(always)]
    pub(super) fn step(self) -> Option<Step<V>> {
        match self.0 {
            Action::Play(step) | Action::Huff(_, step) => Some(step),
            Action::Insist => None,
        }
    }

    #[inline(always)]
    pub(crate) fn huffed(self) -> Option<Square<V>> {
        if let Action::Huff(square, _) = self.0 { Some(square) } else { None }
    }
}

impl<V: Variant> Display for Step<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from, if self.taken == 0 { '-' } else { 'x' }, self.to)
    }
}

impl<V: Variant> Display for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Action::Play(step) => step.to_string(),
            Action::Huff(square, step) => format!("huff{square}+{step}"),
            Action::Insist => "insist".into(),
        })
    }
}

impl<V: Variant> Debug for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A move that was made although a capture was due.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Neglect<V> {
    pub(super) from: Square<V>,
    pub(super) to: Square<V>,
    pub(super) crowned: bool,
}

impl<V: Variant> Neglect<V> {
    /// `board` as it was before this move.
    pub(super) fn taken_back(self, board: &Board<V>) -> Board<V> {
        let mut before = board.turned();
        let both = self.from.bit() | self.to.bit();
        before.own ^= both;
        if before.kings & self.to.bit() != 0 {
            before.kings ^= if self.crowned { self.to.bit() } else { both };
        }
        before
    }
}

/// The huffing state after the last move. Always `Nothing` under the modern rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pending<V> {
    Nothing,
    /// The side to move may huff, insist, or let it stand.
    Neglect(Neglect<V>),
    /// The side to move must take after all.
    Insisted,
}

/// Everything that determines the legal moves, apart from the draw rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State<V> {
    pub(super) board: Board<V>,
    pub(super) pending: Pending<V>,
}

impl<V: Variant> State<V> {
    #[inline(always)]
    pub(super) fn neglect(&self) -> Option<Neglect<V>> {
        // Testing the constant compiles this check out of Polish draughts.
        if let (Pending::Neglect(neglect), false) = (self.pending, V::INTERNATIONAL) { Some(neglect) } else { None }
    }

    /// The opponent's pieces that should have taken, where they now stand.
    pub(super) fn offenders(&self) -> Bits {
        let Some(neglect) = self.neglect() else { return 0 };
        let (capturers, from) = (neglect.taken_back(&self.board).capturers(), neglect.from.bit());
        if capturers & from == 0 { capturers } else { capturers ^ from ^ neglect.to.bit() }
    }

    #[inline(always)]
    pub(super) fn has_move(&self) -> bool {
        self.board.has_quiet_step() || self.board.capturers() != 0 || self.neglect().is_some()
    }

    /// Visits the legal moves. Those that neglect a capture come last.
    #[inline(always)]
    pub(super) fn for_each_move(&self, rules: Rules<V>, mut visit: impl FnMut(Move<V>)) {
        self.for_each_move_without_neglect(&mut visit);
        if rules.huffing && self.pending != Pending::Insisted {
            self.for_each_board(|board, huffed| {
                if board.capturers() != 0 {
                    board.for_each_quiet_step(|step| visit(Self::compose(huffed, step)));
                }
            });
        }
    }

    /// Visits the legal moves that neglect no capture.
    #[inline(always)]
    pub(super) fn for_each_move_without_neglect(&self, mut visit: impl FnMut(Move<V>)) {
        if self.neglect().is_none() {
            return self.board.for_each_step(
                #[inline(always)]
                |step| visit(Move(Action::Play(step))),
            );
        }
        visit(Move(Action::Insist));
        self.for_each_board(|board, huffed| board.for_each_step(|step| visit(Self::compose(huffed, step))));
    }

    /// Visits each board that the side may play on: after each huff, and as it stands.
    fn for_each_board(&self, mut visit: impl FnMut(Board<V>, Option<Square<V>>)) {
        for square in Square::each(self.offenders()) {
            visit(self.board.without(square.bit()), Some(square));
        }
        visit(self.board, None);
    }

    fn compose(huffed: Option<Square<V>>, step: Step<V>) -> Move<V> {
        Move(huffed.map_or(Action::Play(step), |square| Action::Huff(square, step)))
    }

    /// The board that the step of `legal_move` is played on.
    #[inline(always)]
    pub(super) fn board_for(&self, legal_move: Move<V>) -> Board<V> {
        self.board.without(legal_move.huffed().map_or(0, Square::bit))
    }

    #[inline(always)]
    pub(super) fn after(&self, legal_move: Move<V>) -> Self {
        let Some(step) = legal_move.step() else {
            let neglect = self.neglect().expect("only a neglected capture can be insisted on");
            return Self { board: neglect.taken_back(&self.board), pending: Pending::Insisted };
        };
        let board = self.board_for(legal_move);
        let pending = if !V::INTERNATIONAL && step.taken == 0 && board.capturers() != 0 {
            Pending::Neglect(Neglect { from: step.from, to: step.to, crowned: board.crowns(step) })
        } else {
            Pending::Nothing
        };
        Self { board: board.played(step), pending }
    }
}

impl<V: Variant> Board<V> {
    /// Visits the captures or, if there are none, the other steps.
    #[inline(always)]
    pub(super) fn for_each_step(&self, mut visit: impl FnMut(Step<V>)) {
        if self.for_each_irreversible_step(&mut visit) {
            self.for_each_king_step(visit);
        }
    }

    /// Visits the captures or, if there are none, the men's steps. Returns true if there were no captures.
    #[inline(always)]
    pub(super) fn for_each_irreversible_step(&self, mut visit: impl FnMut(Step<V>)) -> bool {
        let capturers = self.capturers();
        if capturers == 0 {
            self.for_each_man_step(visit);
        } else {
            let mut captures = Captures::new();
            self.list_captures(capturers, Duplicates::Merged, &mut captures);
            for &step in &captures {
                visit(step);
            }
        }
        capturers == 0
    }
}
