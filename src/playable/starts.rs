//! Where a game begins: the usual start, a position, or one of the named openings.

use std::sync::Arc;

use crate::game::{Game, GameState, Record};
use crate::text::{joined, quoted};

/// The name of the start that picks a random balanced opening for each game.
pub(crate) const RANDOM: &str = "Random";

/// The tag that says how many of a game's first moves came from a random start. Nobody chose them, so no review judges them.
pub(crate) const RANDOM_MOVES: &str = "RandomMoves";

/// The number that a `RANDOM_MOVES` tag gives.
pub(crate) fn random_moves(tag: Option<&str>) -> usize {
    tag.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// An opening or a practice game that `--opening` and the new-game menu offer.
#[derive(Clone, Debug)]
pub(crate) struct NamedStart<T: GameState> {
    /// Matched without regard to case, spaces or punctuation.
    pub(crate) name: String,
    pub(crate) record: Record<T>,
    /// Begin before the first move, to step through the moves with redo and undo and play on
    /// from any of them. Otherwise play begins after the last.
    pub(crate) step_through: bool,
    /// The moves that followed `record` in the game. Redo plays them.
    pub(crate) sequel: Vec<T::Action>,
    /// If there are any, each game begins after one of these lines, drawn at random, in place of `record`.
    pub(crate) pool: Arc<[Record<T>]>,
}

impl<T: GameState> NamedStart<T> {
    /// A start after the last move of `record`.
    pub(crate) fn unnamed(record: Record<T>) -> Self {
        Self { name: String::new(), record, step_through: false, sequel: Vec::new(), pool: Arc::new([]) }
    }

    /// Whether the lines come from the user's file, which no name can bring back.
    pub(crate) fn is_from_file(&self) -> bool {
        self.name.is_empty() && !self.pool.is_empty()
    }
}

impl<G: Game> NamedStart<G> {
    pub(crate) fn named((name, record): (&str, Record<G>)) -> Self {
        Self { name: name.into(), ..Self::unnamed(record) }
    }

    pub(crate) fn usual(rules: G::Rules) -> Self {
        Self::unnamed(Record::new(G::start(rules)))
    }
}

/// Each name in a list of openings, with its line from `start`. A row is the moves as one word, a space and the name.
/// Every line begins with the moves of `prefix`.
pub(crate) fn named_lines<G: Game>(list: &'static str, start: &G, prefix: &str) -> Vec<(&'static str, Record<G>)> {
    let named = |row: &'static str| {
        let (moves, name) = row.split_once(' ')?;
        Some((name.trim(), Record::from_word(start.clone(), &format!("{prefix}{moves}")).ok()?))
    };
    list.lines().filter(|row| !row.starts_with('#')).filter_map(named).collect()
}

/// The start called `name`, whatever its case, spaces and punctuation.
pub(crate) fn find<T: GameState>(starts: Vec<NamedStart<T>>, name: &str) -> Result<NamedStart<T>, String> {
    let plain = |name: &str| name.to_lowercase().replace("opening", "").replace(|c: char| !c.is_alphanumeric(), "");
    let found = starts.iter().find(|start| plain(&start.name) == plain(name)).cloned();
    found.ok_or_else(|| format!("no opening is called {}. {}", quoted(name), list(&starts)))
}

/// A sentence that lists the names of `starts`.
pub(crate) fn list<T: GameState>(starts: &[NamedStart<T>]) -> String {
    match joined(starts.iter().map(|start| &start.name).filter(|name| !name.is_empty()), ", ") {
        names if names.is_empty() => "This game has no named openings.".into(),
        names => format!("The names are {names}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playable::Playable;
    use crate::reversi::{Position, Rules};

    #[test]
    fn a_name_is_found_however_it_is_written() {
        let starts = || Position::start(Rules::Modern).starts();
        for (typed, name) in [("tiger", "Tiger"), ("leaders tiger", "Leader's Tiger"), ("NO CAT opening", "No-Cat")] {
            assert_eq!(find(starts(), typed).unwrap().name, name);
        }
        assert!(find(starts(), "lion").unwrap_err().contains("The names are Random, Diagonal, Parallel"));
    }
}
