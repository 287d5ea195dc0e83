//! A hand with every tile face up: the true state for the referee, or one determinization for the search.

use super::board::Board;
use super::ends::Turns;
use super::rules::{MAX_SEATS, Variant};
use super::tile::Tiles;
use super::turn::Turn;

/// Each seat's tiles. Unused seats have none.
pub(crate) type Hands = [Tiles; MAX_SEATS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// This seat laid its last tile.
    Out(u8),
    /// No tile in any hand fits.
    Blocked,
    /// A play's score won the match.
    Target,
}

/// The result of a finished hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub(crate) ending: Ending,
    /// The side that is out, or lightest in a block, and what it scores for that.
    pub(crate) award: Option<(usize, u8)>,
    /// Each side's total points in the hand, including the award.
    pub(crate) points: [u8; MAX_SEATS],
    /// Who wins if this hand is the whole game.
    pub(crate) winner: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) board: Board,
    hands: Hands,
    /// The tiles in all the hands.
    held: Tiles,
    ending: Option<Ending>,
}

impl Position {
    #[inline(always)]
    pub(crate) fn new(board: Board, hands: Hands) -> Self {
        let mut position = Self { board, hands, held: hands.into_iter().collect(), ending: None };
        let out = board.rules.seats().find(|&seat| hands[seat].is_empty());
        if !board.ends.is_before_lead() {
            position.ending = position.ending_after(out.unwrap_or(0));
        }
        position
    }

    #[inline(always)]
    pub(crate) fn hands(&self) -> &Hands {
        &self.hands
    }

    #[inline(always)]
    pub(crate) fn held(&self) -> Tiles {
        self.held
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The tiles of the seat to play.
    #[inline(always)]
    pub(crate) fn own_hand(&self) -> Tiles {
        self.hands[self.board.mover()]
    }

    /// The legal turns. Empty when the hand is over.
    #[inline(always)]
    pub(crate) fn turns(&self) -> Turns {
        if self.is_over() { Turns::new() } else { self.board.turns(self.own_hand()) }
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, turn: Turn) {
        let (seat, tiles) = (self.board.mover(), turn.tiles());
        self.hands[seat] -= tiles;
        self.held -= tiles;
        self.board.apply(turn);
        self.ending = self.ending_after(seat);
    }

    #[inline(always)]
    pub(crate) fn after(mut self, turn: Turn) -> Self {
        self.apply(turn);
        self
    }

    #[inline(always)]
    fn ending_after(&self, seat: usize) -> Option<Ending> {
        if self.board.target_is_reached() {
            Some(Ending::Target)
        } else if self.hands[seat].is_empty() {
            Some(Ending::Out(seat as u8))
        } else {
            (!self.held.meets(self.board.ends.fitting())).then_some(Ending::Blocked)
        }
    }

    /// The pips that each side holds.
    #[inline(always)]
    pub(crate) fn weights(&self) -> [u8; MAX_SEATS] {
        let (rules, mut weights) = (self.board.rules, [0; MAX_SEATS]);
        rules.seats().for_each(|seat| weights[rules.side_of(seat)] += self.hands[seat].weight());
        weights
    }

    /// `None` while the hand goes on.
    #[inline(always)]
    pub(crate) fn settlement(&self) -> Option<Settlement> {
        let (ending, rules, weights) = (self.ending?, self.board.rules, self.weights());
        let weights = &weights[rules.sides()];
        let taker = match ending {
            Ending::Out(seat) => Some(rules.side_of(seat.into())),
            Ending::Blocked => sole_least(weights),
            Ending::Target => None,
        };
        let award = taker.map(|side| {
            let others = weights.iter().sum::<u8>() - weights[side];
            match (rules.variant, ending) {
                (Variant::AllFives | Variant::AllThrees | Variant::TidleyWink, _) => (side, 1),
                (_, Ending::Blocked) => (side, others - weights[side]),
                _ => (side, others),
            }
        });
        let mut points = [0; MAX_SEATS];
        points[..2].copy_from_slice(&self.board.marked);
        if let Some((side, award)) = award {
            points[side] += award;
        }
        let winner = match rules.variant.divisor() {
            Some(_) => (points[0] != points[1]).then_some(usize::from(points[1] > points[0])),
            None => taker,
        };
        Some(Settlement { ending, award, points, winner })
    }
}

#[inline(always)]
fn sole_least(weights: &[u8]) -> Option<usize> {
    let least = weights.iter().min()?;
    let first = weights.iter().position(|weight| weight == least)?;
    (!weights[first + 1..].contains(least)).then_some(first)
}
