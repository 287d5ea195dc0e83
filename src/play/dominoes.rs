//! The remembered menu choices for dominoes, and the start of a new match.

use std::path::Path;

use crate::dominoes::contest::{Dealer, Match};
use crate::dominoes::rules::{Rules, Variant};
use crate::engine::Settings;
use crate::game::{Record, Seat};
use crate::play::choices::StoredChoices;
use crate::play::game_match::NewGame;
use crate::play::session::Options;
use crate::playable::starts::NamedStart;

/// The lowest level that searches. With the luck of the deal, a beginner still wins often.
pub(crate) const DEFAULT_LEVEL: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choices {
    pub(crate) level: u32,
    pub(crate) rules: Rules,
}

impl Choices {
    pub(crate) fn usual(variant: Variant) -> Self {
        Self { level: DEFAULT_LEVEL, rules: Rules::new(variant, None, None).expect("the usual rules are sound") }
    }

    /// `None` if the file has no choices for this variant.
    pub(crate) fn load(path: &Path, variant: Variant) -> anyhow::Result<Option<Self>> {
        let Some(StoredChoices { level, rules, .. }) = StoredChoices::load(path, variant.name(), DEFAULT_LEVEL)? else {
            return Ok(None);
        };
        let rules = rules.map_or(Ok(Self::usual(variant).rules), |rules| Rules::parse(variant, &rules))?;
        Ok(Some(Self { level, rules }))
    }

    pub(crate) fn store(&self, path: &Path) -> anyhow::Result<()> {
        let stored = StoredChoices { level: self.level, rules: Some(self.rules.to_string()), ..Default::default() };
        stored.store(path, self.rules.variant.name())
    }
}

/// The seats are all alike, so the user has the first.
pub(crate) fn new_game(rules: Rules, settings: Settings) -> NewGame<Match> {
    let start = NamedStart::unnamed(Record::new(Match::new(rules, Dealer::default())));
    NewGame { start, seat: Some(Seat(0)), computer: true, settings, options: Options::default() }
}
