//! The two games for practice of *Every Boy's Book*.

use super::{dialect, pdn};
use crate::draughts::{Position, Rules, Variant};
use crate::game::ParseError;
use crate::game::Record;

/// A game as the book prints it: a move gives only its first and last square, captures included.
pub(crate) struct Practice {
    /// The name by which the game can be given to any command.
    pub(crate) name: &'static str,
    event: &'static str,
    verdict: &'static str,
    moves: &'static str,
}

pub(crate) const PRACTICE_GAMES: [Practice; 2] = [
    Practice {
        name: "practice-1",
        event: "Every Boy's Book, games for practice: Game I",
        verdict: "White loses",
        moves: "11-15 22-18 15-22 25-18 8-11 29-25 4-8 25-22 12-16 24-20 10-15 27-24 16-19 23-16 15-19 24-15 \
                9-14 18-9 11-25 32-27 5-14 27-23 6-10 16-12 8-11 28-24 25-29 30-25 29-22 26-17 11-15 20-16 15-18 \
                24-20 18-27 31-24 14-18 16-11 7-16 20-11 18-23 11-8 23-27 8-4 27-31 4-8 31-27 24-20 27-23 8-11 \
                23-18 11-8 18-15",
    },
    Practice {
        name: "practice-2",
        event: "Every Boy's Book, games for practice: Game II",
        verdict: "Drawn",
        moves: "11-15 22-18 15-22 25-18 8-11 29-25 4-8 25-22 12-16 24-20 10-15 21-17 7-10 27-24 8-12 17-13 9-14 \
                18-9 5-14 24-19 15-24 28-19 14-17 32-27 10-14 27-24 3-7 30-25 6-9 13-6 1-10 22-13 14-18 23-14 \
                16-30 25-21 10-17 21-14 30-25 14-9 11-15 9-6 2-9 13-6 15-18 6-2 7-10 2-6 10-14 6-9 25-21 31-26 \
                14-17",
    },
];

pub(super) fn named(name: &str) -> Option<&'static Practice> {
    PRACTICE_GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name))
}

impl Practice {
    /// Refuses any game but English draughts.
    pub(crate) fn record<V: Variant>(&self, rules: Option<Rules<V>>) -> Result<Record<Position<V>>, ParseError> {
        let tags = [("Event", self.event), ("Verdict", self.verdict), ("GameType", "21")];
        let tags = tags.map(|(name, value)| (name.into(), value.into())).into();
        Ok(pdn::reading(tags, dialect::read_line(self.moves), rules)?.record)
    }
}
