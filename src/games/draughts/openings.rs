//! The rule sets of draughts, and the book's practice games.

use std::time::Duration;

use crate::draughts::notation::practice::{PRACTICE_GAMES, Practice};
use crate::draughts::{Position, Rules, Variant};
use crate::play::hosted::MatchRules;
use crate::play::repertoire::Repertoire;
use crate::play::starts::NamedStart;

impl<V: Variant> Repertoire for Position<V> {
    fn rule_sets() -> Vec<(Rules<V>, &'static str)> {
        let modern = if V::INTERNATIONAL { "The longest capture must be made" } else { "A capture must be made" };
        let huffing = Rules::huffing().map(|rules| (rules, "Neglect a capture, and you may be huffed"));
        [(Rules::default(), modern)].into_iter().chain(huffing).collect()
    }

    fn match_rules(rules: Rules<V>) -> MatchRules {
        let book = MatchRules { by_lot: true, games_per_colour: 3, warn_after: Some(Duration::from_secs(5 * 60)) };
        if rules.huffing { book } else { MatchRules::default() }
    }

    fn named_starts(rules: Rules<V>) -> Vec<NamedStart<Self>> {
        let start = |game: &Practice| {
            Some(NamedStart { name: game.name.into(), record: game.record(Some(rules)).ok()?, step_through: true })
        };
        PRACTICE_GAMES.iter().filter_map(start).collect()
    }
}
