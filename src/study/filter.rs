//! Choosing games by player, colour, year and event.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::players::{FoundPlayers, NameMatch, PlayerSearch};
use crate::game::{Colour, Game, Record};
use crate::notation::Reading;
use crate::text::{joined, quoted};

/// The most names that a note lists.
const PLAYERS_NAMED: usize = 8;

/// Which games count.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filter {
    /// A player's full name, or words that must all occur in the name.
    pub(crate) player: Option<String>,
    /// The colour that this player must have had.
    pub(crate) colour: Option<Colour>,
    pub(crate) years: Option<RangeInclusive<u32>>,
    /// Text that the event must contain, in any case.
    pub(crate) event: Option<String>,
}

impl Filter {
    /// The colour that the player had in a game that the filter has chosen.
    pub(crate) fn colour_in<G: Game>(&self, record: &Record<G>) -> Option<Colour> {
        let fit =
            |colour| PlayerSearch::new(self.player.as_deref().unwrap_or_default(), Some(colour)).meet(record, true);
        self.colour.or_else(|| self.player.as_ref().and(Colour::BOTH.into_iter().max_by_key(|&colour| fit(colour))))
    }

    fn fits_occasion<G: Game>(&self, record: &Record<G>) -> bool {
        let has = |wanted: &String| {
            record.tag("Event").is_some_and(|event| event.to_lowercase().contains(&wanted.to_lowercase()))
        };
        let is_within = |years: &RangeInclusive<u32>| {
            record.tag("Date").and_then(year_of).is_some_and(|year| years.contains(&year))
        };
        self.years.as_ref().is_none_or(is_within) && self.event.as_ref().is_none_or(has)
    }
}

/// "Ann Lee as White, 2015-2024". Empty if every game counts.
impl Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour.map(|colour| format!(" as {colour}")).unwrap_or_default();
        let years = self.years.as_ref().map(|years| match (years.start(), years.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        let parts = [self.player.as_ref().map(|player| format!("{player}{colour}")), years, self.event.clone()];
        f.write_str(&joined(parts.into_iter().flatten(), ", "))
    }
}

/// The first number of four digits, wherever the date has it.
pub(super) fn year_of(date: &str) -> Option<u32> {
    date.split(|c: char| !c.is_ascii_digit()).find(|number| matches!(number.len(), 4 | 8))?[..4].parse().ok()
}

/// Applies a filter to one game after another. A name that matches in part counts only if none matches in full, which
/// is known at the end; the caller keeps those games apart until then.
pub(crate) struct Selection {
    filter: Filter,
    search: Option<PlayerSearch>,
}

impl Selection {
    pub(crate) fn new(filter: &Filter) -> Self {
        let search = filter.player.as_deref().map(|name| PlayerSearch::new(name, filter.colour));
        Self { filter: filter.clone(), search }
    }

    /// It is an error if the text to be searched could not be decoded.
    pub(crate) fn meet<G: Game>(&mut self, Reading { record, source, .. }: &Reading<G>) -> Result<NameMatch, String> {
        if let Some(damage) = &source.damage {
            let names = ["Black", "White"].into_iter().filter(|_| self.search.is_some());
            let mut texts = names.chain(self.filter.event.as_ref().map(|_| "Event")).filter_map(|tag| record.tag(tag));
            texts.try_for_each(|text| damage.check(text)).map_err(|damage| damage.to_string())?;
        }
        let fits = self.filter.fits_occasion(record);
        let name = self.search.as_mut().map_or(NameMatch::Whole, |search| search.meet(record, fits));
        Ok(if fits { name } else { NameMatch::None })
    }

    /// Whether no name has matched in full.
    pub(crate) fn takes_partial_matches(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.best_match() == NameMatch::Part)
    }

    pub(crate) fn players(&self) -> Option<FoundPlayers> {
        self.search.as_ref().map(PlayerSearch::found)
    }

    /// Which players were matched, unless that is exactly one.
    pub(crate) fn note(&self) -> Option<String> {
        let (found, wanted) = (self.players()?, quoted(self.filter.player.as_deref()?));
        match (&found.matched[..], &found.nearest[..]) {
            ([_], _) => None,
            ([], []) => Some(format!("no player is called {wanted}, or anything like it")),
            ([], nearest) => Some(format!("no player is called {wanted}; the nearest are {}", joined(nearest, "; "))),
            (matched, _) => {
                let named = matched.iter().take(PLAYERS_NAMED).map(|(name, games)| format!("{name} ({games})"));
                let more = if matched.len() > PLAYERS_NAMED { "; and others" } else { "" };
                let (count, named) = (matched.len(), joined(named, "; "));
                Some(format!(
                    "{wanted} matches {count} names, counted together: {named}{more}. A whole name matches one player alone"
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_year_is_found_in_any_usual_date() {
        for date in ["2020", "2020.??.??", "2020-03-14 10:30", "14/03/2020", "March 14, 2020", "20200314"] {
            assert_eq!(year_of(date), Some(2020), "{date}");
        }
        assert_eq!(year_of("????.03.14"), None);
    }
}
