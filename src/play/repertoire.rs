//! The ways in which a board game can begin: its rule sets and its named openings.

use super::hosted::MatchRules;
use super::starts::NamedStart;
use crate::game::{Game, Record};

pub(crate) trait Repertoire: Game {
    /// Each rule set, the default first, with one line of under 50 characters for the menu.
    fn rule_sets() -> Vec<(Self::Rules, &'static str)>;

    /// The rules in a few short paragraphs.
    fn rules_explained(rules: Self::Rules) -> Vec<String>;

    /// Distinct openings that leave the game level: a transcript a line, with `#` comments.
    fn balanced_openings(rules: Self::Rules) -> &'static str;

    fn match_rules(_rules: Self::Rules) -> MatchRules {
        MatchRules::default()
    }

    /// The starts on offer. Their records must be under `rules`.
    fn named_starts(_rules: Self::Rules) -> Vec<NamedStart<Self>> {
        Vec::new()
    }

    /// The customary name of this very position. It stays on show until another has one.
    fn opening_name(&self) -> Option<&'static str> {
        None
    }

    /// The name of the latest position of `record` that has one.
    fn opening_of(record: &Record<Self>) -> Option<&'static str> {
        let earlier = || record.steps().filter_map(|(position, _)| position.opening_name()).last();
        record.last().opening_name().or_else(earlier)
    }
}
