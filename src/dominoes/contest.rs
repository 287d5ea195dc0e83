//! A match: hand after hand, until a side reaches the target.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::history::{History, Scores};
use super::knowledge::Knowledge;
use super::legality::read_turn;
use super::position::{Hands, Position, Settlement};
use super::rules::{MAX_SEATS, Rules};
use super::tile::{Tile, Tiles};
use super::turn::Turn;
use crate::game::{GameState, MoveError, Seat, Side};

/// One hand of a match, from its deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub(crate) deal: Hands,
    pub(crate) history: History,
    pub(crate) position: Position,
}

impl Hand {
    /// `deal` gives each seat its number of tiles, and no tile twice.
    pub(crate) fn new(rules: Rules, deal: Hands, scores: Scores) -> Self {
        let lead = deal.into_iter().collect::<Tiles>().first_called();
        let leader = rules.seats().find(|&seat| deal[seat].first_called() == lead).unwrap_or(0);
        let history = History::new(rules, leader, scores);
        Self { deal, position: Position::new(*history.board(), deal), history }
    }

    pub(crate) fn apply(&mut self, turn: Turn) {
        self.history.push(turn);
        self.position.apply(turn);
    }

    pub(crate) fn seen_by(&self, seat: usize) -> Knowledge {
        Knowledge { seat, hand: self.position.hands()[seat], history: self.history.clone() }
    }

    pub(crate) fn settlement(&self) -> Option<Settlement> {
        self.position.settlement()
    }

    /// Each side's points in the match, including those scored so far in this hand.
    pub(crate) fn scores(&self) -> Scores {
        let Some(settlement) = self.settlement() else { return self.history.running_scores() };
        std::array::from_fn(|side| self.history.scores[side] + u16::from(settlement.points[side]))
    }

    /// Each turn of the hand, with what the mover knew before it.
    pub(crate) fn decisions(&self) -> impl Iterator<Item = (Knowledge, Turn)> + '_ {
        let start = Self::new(self.history.rules(), self.deal, self.history.scores);
        self.history.turns().iter().scan(start, |hand, &turn| {
            let known = hand.seen_by(hand.position.board.mover());
            hand.apply(turn);
            Some((known, turn))
        })
    }
}

/// The source of deals: the stored deals first, and then shuffles determined by the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dealer {
    pub(crate) stored: Arc<[Hands]>,
    pub(crate) seed: u64,
}

impl Dealer {
    pub(crate) fn shuffling(seed: u64) -> Self {
        Self { stored: Arc::default(), seed }
    }

    /// The deal of a hand depends on its `number` and not on the play, so a match can be played in duplicate.
    fn deal(&self, rules: Rules, number: usize) -> Hands {
        if let Some(&deal) = self.stored.get(number) {
            return deal;
        }
        // Saved games depend on this shuffle. Only the generator's raw output is guaranteed stable across versions, so
        // sort by that.
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number as u64);
        let mut tiles: Vec<Tile> = Tiles::ALL.iter().collect();
        tiles.sort_by_cached_key(|_| rng.next_u64());
        let mut deal = [Tiles::NONE; MAX_SEATS];
        for (seat, hand) in rules.seats().zip(tiles.chunks(rules.hand_size())) {
            deal[seat] = hand.iter().copied().collect();
        }
        deal
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) dealer: Dealer,
    /// The finished hands. Shared, since a match is copied for every turn that may be undone.
    earlier: Arc<Vec<Arc<Hand>>>,
    current: Hand,
}

impl Match {
    pub(crate) fn new(rules: Rules, dealer: Dealer) -> Self {
        Self { current: Hand::new(rules, dealer.deal(rules, 0), Scores::default()), earlier: Arc::default(), dealer }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.current.history.rules()
    }

    /// The hand being played or, when the match is over, its last.
    pub(crate) fn current(&self) -> &Hand {
        &self.current
    }

    /// Every hand so far, the current one last.
    pub(crate) fn hands(&self) -> impl DoubleEndedIterator<Item = &Hand> {
        self.earlier.iter().map(Arc::as_ref).chain([&self.current])
    }

    /// The 0-based index of the current hand.
    pub(crate) fn hand_number(&self) -> usize {
        self.earlier.len()
    }

    /// The hand with this index, which must not exceed `hand_number()`.
    pub(crate) fn hand(&self, number: usize) -> &Hand {
        self.earlier.get(number).map_or(&self.current, Arc::as_ref)
    }

    /// Whether a hand's deal must stay hidden: the hand is not over, and its deal came from the seed, not a record.
    pub(crate) fn is_secret(&self, number: usize) -> bool {
        !self.hand(number).position.is_over() && number >= self.dealer.stored.len()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.current.position.is_over()
    }

    /// The side that has won. `None` also when a single hand was drawn.
    pub(crate) fn winner(&self) -> Option<usize> {
        match self.rules().target {
            0 => self.current.settlement()?.winner,
            target => self.current.scores().iter().position(|&score| score >= target),
        }
    }

    /// Takes a legal turn, and deals again if it ends the hand but not the match.
    pub(crate) fn apply(&mut self, turn: Turn) {
        self.current.apply(turn);
        let rules = self.rules();
        if self.current.position.is_over() && rules.target > 0 && self.winner().is_none() {
            let next = Hand::new(rules, self.dealer.deal(rules, self.earlier.len() + 1), self.current.scores());
            Arc::make_mut(&mut self.earlier).push(Arc::new(std::mem::replace(&mut self.current, next)));
        }
    }
}

impl GameState for Match {
    type Action = Turn;
    type Observation = Knowledge;

    fn seats(&self) -> usize {
        self.rules().seats().len()
    }

    fn side_of(&self, seat: Seat) -> Side {
        Side(self.rules().side_of(seat.index()) as u8)
    }

    fn to_act(&self) -> Option<Seat> {
        (!self.is_over()).then(|| Seat(self.current().position.board.mover() as u8))
    }

    fn observe(&self, seat: Seat) -> Knowledge {
        self.current().seen_by(seat.index())
    }

    fn actions(seen: &Knowledge) -> Vec<Turn> {
        seen.turns().to_vec()
    }

    fn forced_action(&self) -> Option<Turn> {
        self.current().position.turns().first().copied().filter(|&turn| turn == Turn::Go)
    }

    fn applied(&self, turn: Turn) -> Self {
        let mut next = self.clone();
        next.apply(turn);
        next
    }

    fn winning_side(&self) -> Option<Side> {
        self.winner().map(|side| Side(side as u8))
    }

    fn format_action(&self, turn: Turn) -> String {
        turn.to_string()
    }

    fn parse_action(&self, text: &str) -> Result<Turn, MoveError> {
        let position = &self.current().position;
        if position.is_over() {
            return Err(MoveError::illegal("the game is over"));
        }
        read_turn(&position.board, position.own_hand(), text).map_err(MoveError::illegal)
    }
}
