//! One seat's information set: what the seat knows, and the deals consistent with that. A player is never given
//! anything else.

use arrayvec::ArrayVec;

use super::board::Board;
use super::ends::Turns;
use super::history::History;
use super::position::{Hands, Position};
use super::rules::MAX_SEATS;
use super::tile::{NUMBERS, Tile, Tiles};
use crate::dominoes::deals::{Deals, Holder, MAX_HOLDERS};

/// A `memory` that forgets nothing.
pub(crate) const EVERY_TURN: usize = usize::MAX;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Knowledge {
    pub(crate) seat: usize,
    pub(crate) hand: Tiles,
    pub(crate) history: History,
}

impl Knowledge {
    pub(crate) fn board(&self) -> &Board {
        self.history.board()
    }

    /// The tiles that are in the other hands or in the stock.
    pub(crate) fn unseen(&self) -> Tiles {
        Tiles::ALL - self.hand - self.history.laid()
    }

    /// The seat's legal turns, if it is to play and the hand goes on.
    pub(crate) fn turns(&self) -> Turns {
        let board = self.board();
        if board.mover() != self.seat || self.is_over() { Turns::new() } else { board.turns(self.hand) }
    }

    /// Whether the hand is over in every consistent deal.
    pub(crate) fn is_over(&self) -> bool {
        let board = self.board();
        board.target_is_reached()
            || board.rules.seats().any(|seat| self.history.tiles_left(seat) == 0)
            || self.must_pass() && self.count_unblocked(|seat| self.possible(seat, EVERY_TURN)) == 0
    }

    fn must_pass(&self) -> bool {
        !self.board().ends.is_before_lead() && !self.hand.meets(self.board().ends.fitting())
    }

    /// The number of deals in which another seat holds a tile that fits.
    fn count_unblocked(&self, possible: impl Fn(usize) -> Tiles) -> u64 {
        self.count(&possible) - self.count(|seat| possible(seat) - self.board().ends.fitting())
    }

    /// The tiles that `seat` may hold, inferred from the lead and the passes, as far as they are among the last
    /// `memory` turns.
    pub(crate) fn possible(&self, seat: usize, memory: usize) -> Tiles {
        if seat == self.seat {
            return self.hand;
        }
        let forgotten = self.history.turns().len().saturating_sub(memory);
        let passes = self.history.passes(seat).filter(|&(number, _)| number >= forgotten);
        let passed_on: Tiles = passes.map(|(_, step)| step.before.ends.fitting()).collect();
        let is_leading = self.board().mover() == self.seat;
        let lead = self.history.lead().or(self.hand.first_called().filter(|_| is_leading));
        self.unseen() - passed_on - lead.filter(|_| forgotten == 0).map_or(Tiles::NONE, Tile::called_before)
    }

    /// The deals consistent with the last `memory` turns.
    pub(crate) fn determinizations(&self, memory: usize) -> Determinizations {
        let mut hands = [Tiles::NONE; MAX_SEATS];
        hands[self.seat] = self.hand;
        Determinizations {
            board: *self.board(),
            hands,
            deals: Deals::new(self.unseen().0, &self.holders(|seat| self.possible(seat, memory))),
        }
    }

    /// How many deals give each other seat only its `possible` tiles.
    pub(super) fn count(&self, possible: impl Fn(usize) -> Tiles) -> u64 {
        Deals::count_of(self.unseen().0, &self.holders(possible))
    }

    /// A holder for each seat and then one for the stock. The observer's has size 0, since its tiles are known.
    fn holders(&self, possible: impl Fn(usize) -> Tiles) -> ArrayVec<Holder, MAX_HOLDERS> {
        let size = |seat| if seat == self.seat { 0 } else { self.history.tiles_left(seat) };
        let seats = self.history.rules().seats();
        let mut holders: ArrayVec<_, MAX_HOLDERS> =
            seats.map(|seat| Holder { size: size(seat), allowed: possible(seat).0 }).collect();
        let stock = self.unseen().len() - holders.iter().map(|holder| holder.size).sum::<usize>();
        holders.push(Holder { size: stock, allowed: Tiles::ALL.0 });
        holders
    }

    /// The probability that `seat`, which is not the observer, holds at least one of `tiles`.
    pub(crate) fn chance_of_any(&self, seat: usize, tiles: Tiles) -> f64 {
        self.chances_of_any(seat, [tiles])[0]
    }

    /// The probability that `seat` holds each number, 0 to 6.
    pub(crate) fn chances(&self, seat: usize) -> [f64; NUMBERS as usize] {
        self.chances_of_any(seat, std::array::from_fn(|number| Tiles::suit(number as u8)))
    }

    fn chances_of_any<const N: usize>(&self, seat: usize, sets: [Tiles; N]) -> [f64; N] {
        // If the observer must pass and the hand goes on, another seat must hold a tile that fits.
        let another_fits = self.must_pass() && !self.is_over();
        let count = |lacked: Tiles| {
            let possible = |other| self.possible(other, EVERY_TURN) - if other == seat { lacked } else { Tiles::NONE };
            if another_fits { self.count_unblocked(possible) } else { self.count(possible) }
        };
        let all = count(Tiles::NONE).max(1) as f64;
        sets.map(|tiles| 1.0 - count(tiles) as f64 / all)
    }
}

/// The positions that one seat can't tell apart, indexed from 0.
pub(crate) struct Determinizations {
    board: Board,
    /// Only the observer's hand is filled in.
    hands: Hands,
    deals: Deals,
}

impl Determinizations {
    pub(crate) fn count(&self) -> u64 {
        self.deals.count()
    }

    /// The position with index `number`, which must be below `count()`.
    pub(crate) fn position(&self, number: u64) -> Position {
        let (dealt, mut hands) = (self.deals.deal(number), self.hands);
        self.board.rules.seats().for_each(|seat| hands[seat] |= Tiles(dealt[seat]));
        Position::new(self.board, hands)
    }
}
