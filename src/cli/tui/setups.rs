//! Connects each game to its menu and its study pane.

use std::path::{Path, PathBuf};

use super::board::BoardSetup;
use super::dominoes::DominoSetup;
use super::pane::Pane;
use super::play::{Context, GameList, Setup, StudyOpener};
use super::study::StudyPane;
use crate::engine::Settings;
use crate::games::{GameName, games_fitting, with_game};
use crate::notation::{Reader, Reading, Source};
use crate::playable::BoardGame;
use crate::text::{grouped, joined, printable};

/// The most games of one file that are offered in a list.
const MAX_LISTED: usize = 100_000;

/// A game's remembered menu choices, applied over settings that have no strength.
pub(super) fn remembered_setup(game: GameName, context: &Context, settings: &Settings) -> Box<dyn Setup> {
    with_game!(game, |G| Box::new(BoardSetup::<G>::remembered(context, settings)), |variant| {
        Box::new(DominoSetup::remembered(variant, context, settings))
    })
}

/// Lists the games in a file or a text, ready to be studied. They are read as the `usual` game if they fit it.
pub(super) fn list_games(
    mut source: Source<'static>,
    path: Option<&Path>,
    usual: GameName,
) -> Result<GameList, String> {
    let fitting = games_fitting(&mut source);
    let game = fitting.first().copied().filter(|_| !fitting.contains(&usual)).unwrap_or(usual);
    with_game!(game, |G| {
        game_list::<G>(Reader::new(source, None).map(|read| read.map_err(|error| error.to_string())), path)
    })
}

/// Lists the valid games among `readings`. If there are none, returns the first error.
pub(in crate::cli) fn game_list<G: BoardGame>(
    readings: impl Iterator<Item = Result<Reading<G>, String>>,
    source: Option<&Path>,
) -> Result<GameList, String> {
    let (mut games, mut faults): (Vec<(String, StudyOpener)>, Vec<String>) = Default::default();
    for (reading, number) in readings.zip(1..=MAX_LISTED) {
        let source = source.map(PathBuf::from);
        match reading {
            Ok(game) => games.push((
                format!("{number}. {}", describe(&game)),
                Box::new(move |context: &Context| {
                    Ok(Box::new(StudyPane::new(game.clone(), source.as_deref(), context)?) as Box<dyn Pane>)
                }),
            )),
            Err(fault) => faults.push(fault),
        }
    }
    let remark = match (faults.first(), games.len()) {
        (None, 0) => return Err(format!("there is no game or position in it; give {}", G::TO_TYPE)),
        (Some(fault), 0) => return Err(fault.clone()),
        (_, count) if count + faults.len() == MAX_LISTED => {
            Some(format!("Only the first {} are listed; --pick N opens any.", grouped(MAX_LISTED as u64)))
        }
        (fault, _) => fault.map(|fault| format!("{} skipped. The first: {fault}", grouped(faults.len() as u64))),
    };
    Ok((games, remark))
}

fn describe<G: BoardGame>(game: &Reading<G>) -> String {
    let (record, tag) =
        (&game.record, |name| game.record.tag(name).filter(|value| value.contains(char::is_alphanumeric)));
    let first = G::start(record.start().rules()).to_move();
    let players = joined([first, !first].iter().filter_map(|colour| record.tag(&colour.to_string())), " v ");
    let moves = if record.moves().is_empty() {
        record.start().to_string()
    } else {
        record.transcript().chars().take(24).collect()
    };
    let parts = [Some(&*players), tag("Result"), tag("Date"), tag("Event"), Some(&moves)];
    printable(&joined(parts.into_iter().flatten().filter(|part| !part.is_empty()), ", "))
}
