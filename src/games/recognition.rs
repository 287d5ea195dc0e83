//! Which game a file is about, when nobody has said.

use super::{GameName, with_game};
use crate::notation::{Reader, Source};

/// `source`, unless it could be read as `game` only by taking it for the less likely of two games, as a file of
/// English problems can be read as Polish.
pub(crate) fn unless_of_another(game: GameName, mut source: Source<'_>) -> Result<Source<'_>, String> {
    match games_fitting(&mut source)[..] {
        [likeliest, _, ..] if likeliest != game => Err("it is about another game".into()),
        _ => Ok(source),
    }
}

/// The games that `source` may be about, the likeliest first. None if it shows nothing of any.
pub(crate) fn games_fitting(source: &mut Source<'_>) -> Vec<GameName> {
    let fitting = |head: &str| {
        let mut games = <GameName as clap::ValueEnum>::value_variants().to_vec();
        games.retain(|&game| {
            with_game!(game, |G| Source::is_about::<G>(head), |variant| Source::is_labelled(head, variant.name()))
        });
        // The default game is the least particular about what it takes for its own.
        if games.len() > 1 {
            games.retain(|&game| game != GameName::default());
        }
        Some(games).filter(|games| !games.is_empty())
    };
    let mut games = source.find_game(fitting).unwrap_or_default();
    if games.len() > 1 {
        let head = source.head();
        let sound_records = |game| {
            with_game!(game, |G| Reader::<G>::new(Source::new(head.as_bytes(), None), None).flatten().count(), |_| {
                usize::MAX
            })
        };
        games.sort_by_cached_key(|&game| std::cmp::Reverse(sound_records(game)));
    }
    games
}
