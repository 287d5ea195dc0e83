//! Choosing games by player, colour, year and event.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::players::{FoundPlayers, NameMatch, PlayerSearch, searchable};
use crate::decode::Damage;
use crate::game::{Colour, Game, Record};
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
    /// Text that the event must contain, whatever its case and accents.
    pub(crate) event: Option<String>,
}

impl Filter {
    /// Whether every game counts. A colour alone chooses nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.player.is_none() && self.years.is_none() && self.event.is_none()
    }

    /// The colour that the player had in a game that the filter has chosen.
    pub(crate) fn colour_in<G: Game>(&self, record: &Record<G>) -> Option<Colour> {
        let search = |colour| PlayerSearch::new(self.player.as_deref().unwrap_or_default(), Some(colour));
        let fit = |&colour: &Colour| search(colour).meet(Particulars::of(record).players, true);
        self.colour.or_else(|| self.player.as_ref().and(Colour::BOTH.into_iter().max_by_key(fit)))
    }
}

/// What a filter looks at in a game.
#[derive(Clone, Copy)]
pub(crate) struct Particulars<'a> {
    /// Black, then White.
    pub(super) players: [Option<&'a str>; 2],
    pub(super) year: Option<u32>,
    pub(super) event: Option<&'a str>,
}

impl<'a> Particulars<'a> {
    pub(crate) fn of<G: Game>(record: &'a Record<G>) -> Self {
        let players = ["Black", "White"].map(|tag| record.tag(tag));
        Self { players, year: record.tag("Date").and_then(year_of), event: record.tag("Event") }
    }
}

/// "Ann Lee as White, 2015-2024". Empty if every game counts.
impl Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = self.colour.map(|colour| format!(" as {colour}")).unwrap_or_default();
        let years = self.years.as_ref().map(years_text);
        let parts = [self.player.as_ref().map(|player| format!("{player}{colour}")), years, self.event.clone()];
        f.write_str(&joined(parts.into_iter().flatten(), ", "))
    }
}

pub(crate) fn parse_years(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let year = |text: &str| text.trim().parse().ok().filter(|year| (1000..=9999).contains(year));
    let years = year(first).zip(year(last)).map(|(first, last)| first..=last);
    years.filter(|years| !years.is_empty()).ok_or("give a year such as 2020, or the first and last as in 2015-2024")
}

/// Writes what `parse_years` reads.
pub(crate) fn years_text(years: &RangeInclusive<u32>) -> String {
    if years.start() == years.end() { years.start().to_string() } else { format!("{}-{}", years.start(), years.end()) }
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
    /// The latest event, and whether it fits. The games of an event come together.
    event: Option<(String, bool)>,
}

impl Selection {
    pub(crate) fn new(filter: &Filter) -> Self {
        let search = filter.player.as_deref().map(|name| PlayerSearch::new(name, filter.colour));
        Self { filter: filter.clone(), search, event: None }
    }

    /// `damage` is that of the game's file. It is an error if the text to be searched could not be decoded.
    pub(crate) fn meet(&mut self, game: Particulars<'_>, damage: Option<&Damage>) -> Result<NameMatch, Damage> {
        if let Some(damage) = damage {
            let names = game.players.into_iter().filter(|_| self.search.is_some());
            let mut texts = names.chain(self.filter.event.as_ref().map(|_| game.event)).flatten();
            texts.try_for_each(|text| damage.check(text))?;
        }
        let is_within = |years: &RangeInclusive<u32>| game.year.is_some_and(|year| years.contains(&year));
        let fits = self.filter.years.as_ref().is_none_or(is_within) && self.fits_event(game.event);
        let name = self.search.as_mut().map_or(NameMatch::Whole, |search| search.meet(game.players, fits));
        Ok(if fits { name } else { NameMatch::None })
    }

    fn fits_event(&mut self, event: Option<&str>) -> bool {
        let (Some(wanted), Some(event)) = (&self.filter.event, event) else { return self.filter.event.is_none() };
        self.event.take_if(|(latest, _)| latest != event);
        self.event.get_or_insert_with(|| (event.into(), searchable(event).contains(&searchable(wanted)))).1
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
