//! Finding a player by name among the games of an archive.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use crate::game::Colour;

/// How many similar names are suggested when none matches.
const NEAREST_OFFERED: usize = 3;
/// The least Jaro-Winkler similarity at which a word may be a misspelling of another.
const LEAST_SIMILARITY: f64 = 0.8;

/// How well a name matches the wanted one. Case, accents, punctuation and word order are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameMatch {
    None,
    /// The name has every wanted word, and others too.
    Part,
    Whole,
}

/// The result of a search for a player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FoundPlayers {
    /// Each matching name with its number of games in the wanted colour, most games first.
    pub(crate) matched: Vec<(String, usize)>,
    /// If no name matched, the most similar names.
    pub(crate) nearest: Vec<String>,
}

pub(super) struct PlayerSearch {
    wanted: BTreeSet<String>,
    colour: Option<Colour>,
    /// Every name seen so far, with its match and its number of games in the wanted colour.
    met: HashMap<String, (NameMatch, usize)>,
}

/// `text` as it is compared: in lower case and without accents, which archives and keyboards often lack.
pub(super) fn searchable(text: &str) -> String {
    // The marks of other scripts, such as Japanese, make another letter, so they stay.
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfkd().filter(|c| !is_accent(c)).nfc().collect::<String>().to_lowercase()
}

fn words(name: &str) -> BTreeSet<String> {
    searchable(name).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

impl PlayerSearch {
    pub(super) fn new(name: &str, colour: Option<Colour>) -> Self {
        Self { wanted: words(name), colour, met: HashMap::new() }
    }

    /// Records a game's players, and returns the best match among those of the wanted colour. Only a game that
    /// `counts` adds to their numbers of games.
    pub(super) fn meet(&mut self, players: [Option<&str>; 2], counts: bool) -> NameMatch {
        let mut best = NameMatch::None;
        for (colour, name) in Colour::BOTH.into_iter().zip(players) {
            let Some(name) = name else { continue };
            // Looking first spares an allocation for each name that is met again.
            let (fit, games) = match self.met.get_mut(name) {
                Some(known) => known,
                None => self.met.entry(name.into()).or_insert(match words(name) {
                    own if own == self.wanted => (NameMatch::Whole, 0),
                    own if own.is_superset(&self.wanted) => (NameMatch::Part, 0),
                    _ => (NameMatch::None, 0),
                }),
            };
            if self.colour.is_none_or(|wanted| wanted == colour) {
                *games += usize::from(counts);
                best = best.max(*fit);
            }
        }
        best
    }

    /// The kind of match that counts: if any name matches in full, partial matches are ignored.
    pub(super) fn best_match(&self) -> NameMatch {
        self.met.values().map(|&(fit, _)| fit).fold(NameMatch::Part, NameMatch::max)
    }

    pub(super) fn found(&self) -> FoundPlayers {
        let (best, by_name): (_, BTreeMap<_, _>) = (self.best_match(), self.met.iter().collect());
        let matching = by_name.iter().filter(|(_, (fit, _))| *fit == best);
        let mut matched: Vec<_> = matching.map(|(&name, &&(_, games))| (name.clone(), games)).collect();
        if matched.iter().any(|&(_, games)| games > 0) {
            matched.retain(|&(_, games)| games > 0);
        }
        matched.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        let others = by_name.into_keys().filter(|_| matched.is_empty()).map(|name| (self.similarity(name), name));
        let mut near: Vec<_> = others.filter(|&(similarity, _)| similarity >= LEAST_SIMILARITY).collect();
        near.sort_by(|one, other| other.0.total_cmp(&one.0));
        FoundPlayers {
            matched,
            nearest: near.into_iter().take(NEAREST_OFFERED).map(|(_, name)| name.clone()).collect(),
        }
    }

    /// The mean similarity, from 0 to 1, of each wanted word to the closest word of `name`.
    fn similarity(&self, name: &str) -> f64 {
        let own = words(name);
        let closest = |wanted: &String| own.iter().map(|word| strsim::jaro_winkler(wanted, word)).fold(0.0, f64::max);
        self.wanted.iter().map(closest).sum::<f64>() / self.wanted.len().max(1) as f64
    }
}
