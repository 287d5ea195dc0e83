//! The positions from which a tournament's games begin.

use std::borrow::Cow;
use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::game::Game;
use crate::game::Record;
use crate::playable::BoardGame;

/// The most openings that one set may hold.
const MAX_OPENINGS: usize = 1_000_000;

/// An opening is kept as text, so that a short match doesn't replay thousands that it never uses.
struct Opening<G> {
    /// `None` for the usual start.
    set_up: Option<G>,
    transcript: Cow<'static, str>,
}

/// A set of openings under one rule set.
pub(crate) struct Openings<G: Game> {
    rules: G::Rules,
    list: Vec<Opening<G>>,
    /// The final positions of the openings given to `add`, to detect transpositions.
    positions: HashSet<String>,
}

impl<G: Game> Openings<G> {
    pub(crate) fn new(rules: G::Rules) -> Self {
        Self { rules, list: Vec::new(), positions: HashSet::new() }
    }

    /// Distinct, balanced openings for when the user brings none.
    pub(crate) fn built_in(rules: G::Rules) -> Self
    where
        G: BoardGame,
    {
        Self::embedded(rules, G::balanced_openings(rules))
    }

    /// Reads one transcript a line, with `#` comments. The moves are not checked here, so a test must check them.
    pub(crate) fn embedded(rules: G::Rules, text: &'static str) -> Self {
        let lines = text.lines().map(|line| line.split_once('#').map_or(line, |(moves, _)| moves).trim());
        let list = lines.filter(|line| !line.is_empty()).map(|line| Opening { set_up: None, transcript: line.into() });
        Self { list: list.collect(), ..Self::new(rules) }
    }

    /// Adds the first `plies` of `record`. Returns false if an earlier opening leads to the same position.
    pub(crate) fn add(&mut self, record: &Record<G>, plies: usize) -> Result<bool, String> {
        let mut opening = Record::new(record.start().clone());
        record.moves().iter().take(plies).for_each(|&played| opening.push(played));
        let start = opening.start();
        if start.rules() != self.rules {
            return Err(format!(
                "it follows the {} rules, not {}; choose them with --rules",
                start.rules(),
                self.rules
            ));
        }
        if opening.last().outcome().is_some() {
            return Err("the game is already over; --plies N takes only the first moves of each".into());
        }
        if self.list.len() == MAX_OPENINGS {
            return Err(format!("a tournament takes at most {MAX_OPENINGS} openings"));
        }
        let is_new = self.positions.insert(opening.last().to_string());
        if is_new {
            let set_up = (*start != G::start(self.rules)).then(|| start.clone());
            self.list.push(Opening { set_up, transcript: opening.transcript().into() });
        }
        Ok(is_new)
    }

    /// Truncates every opening to `plies`, and drops the duplicates.
    pub(crate) fn cut(&self, plies: usize) -> Result<Self, String> {
        let mut cut = Self::new(self.rules);
        (0..self.len()).try_for_each(|index| cut.add(&self.record(index), plies).map(drop))?;
        Ok(cut)
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn rules(&self) -> G::Rules {
        self.rules
    }

    /// Whether any opening begins from a set-up board.
    pub(super) fn has_set_ups(&self) -> bool {
        self.list.iter().any(|opening| opening.set_up.is_some())
    }

    /// A checksum of the openings and their order. It does not depend on the file or format that they came from.
    pub(super) fn digest(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        for Opening { set_up, transcript } in &self.list {
            if let Some(board) = set_up {
                hasher.update(board.to_string().as_bytes());
            }
            hasher.update(transcript.as_bytes());
            hasher.update(b"\n");
        }
        format!("{:08x}", hasher.finalize())
    }

    pub(super) fn shuffle(&mut self, seed: u64) {
        self.list.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    }

    pub(super) fn record(&self, index: usize) -> Record<G> {
        let Opening { set_up, transcript } = &self.list[index];
        let start = set_up.clone().unwrap_or_else(|| G::start(self.rules));
        Record::from_transcript(start, transcript).expect("openings are checked when added, or by a test")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::{Position, Rules};

    fn record(transcript: &str) -> Record<Position> {
        Record::from_transcript(Position::start(Rules::Modern), transcript).unwrap()
    }

    #[test]
    fn the_built_in_openings_are_legal_distinct_and_unfinished() {
        for rules in [Rules::Modern, Rules::Victorian] {
            let built_in = Openings::<Position>::built_in(rules);
            assert!(built_in.len() >= 100);
            let mut checked = Openings::new(rules);
            for index in 0..built_in.len() {
                assert_eq!(checked.add(&built_in.record(index), usize::MAX), Ok(true));
            }
            assert_eq!(checked.digest(), built_in.digest());
        }
    }

    #[test]
    fn the_ballots_are_legal_and_distinct_and_have_every_first_move() {
        type English = crate::draughts::Position<crate::draughts::English>;
        let ballots = Openings::<English>::embedded(Default::default(), English::named_openings("three-move").unwrap());
        assert!((0..ballots.len()).all(|index| ballots.record(index).moves().len() == 3));
        assert_eq!([3, 1].map(|plies| ballots.cut(plies).unwrap().len()), [157, 7]);
    }

    #[test]
    fn a_position_is_taken_once_and_a_finished_game_only_in_part() {
        let mut openings = Openings::new(Rules::Modern);
        let finished = record("f5f4c3e6f7g6g4e8g8g5h5");
        assert!(openings.add(&finished, usize::MAX).unwrap_err().contains("--plies"));
        assert_eq!(openings.add(&finished, 2), Ok(true));
        assert_eq!(openings.add(&record("f5f4"), usize::MAX), Ok(false));
        assert_eq!(openings.record(0).transcript(), "f5f4");
    }

    /// A new `rand` that shuffles otherwise would give old journals other games when they are resumed.
    #[test]
    fn a_seed_keeps_its_order() {
        let mut openings = Openings::<Position>::embedded(Rules::Modern, "# four\nd3\nc4 # two\n\nf5\ne6\n");
        openings.shuffle(1);
        assert_eq!([0, 1, 2, 3].map(|index| openings.record(index).transcript()), ["e6", "d3", "c4", "f5"]);
    }
}
