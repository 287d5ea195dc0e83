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

    fn rules_explained(rules: Rules<V>) -> Vec<String> {
        let (direction, king) = match V::INTERNATIONAL {
            true => ("forwards or backwards", "moves and takes along a whole diagonal"),
            false => ("forwards", "also moves and takes backwards"),
        };
        let duty = match (V::INTERNATIONAL, rules.huffing) {
            (true, _) => "You must take if you can, and as many as you can.",
            (false, false) => "You must take if you can.",
            (false, true) => "If you could take and don't, the other side may remove that piece: a huff.",
        };
        vec![
            format!("{} begins. A man moves one square diagonally forwards.", V::FIRST_TO_MOVE),
            format!(
                "It takes by jumping {direction} over an enemy to the empty square behind, and jumps on while it can. {duty}"
            ),
            format!("A man that stops on the far row becomes a king, which {king}."),
            "You win when the other side has no move. Long play without progress is a draw.".into(),
        ]
    }

    fn balanced_openings(_rules: Rules<V>) -> &'static str {
        match V::INTERNATIONAL {
            true => include_str!("../../../openings/polish.txt"),
            false => include_str!("../../../openings/english.txt"),
        }
    }

    fn match_rules(rules: Rules<V>) -> MatchRules {
        let book = MatchRules { by_lot: true, games_per_colour: 3, warn_after: Some(Duration::from_secs(5 * 60)) };
        if rules.huffing { book } else { MatchRules::default() }
    }

    fn named_starts(rules: Rules<V>) -> Vec<NamedStart<Self>> {
        let start = |game: &Practice| {
            Some(NamedStart {
                name: game.name.into(),
                record: game.record(Some(rules)).ok()?,
                step_through: true,
                sequel: Vec::new(),
            })
        };
        PRACTICE_GAMES.iter().filter_map(start).collect()
    }
}
