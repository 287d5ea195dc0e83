//! What `play` prints on exit, in plain and in full-screen mode.

use std::io::{self, Write};

use crate::play::game_match::Match;
use crate::playable::Playable;
use crate::text::printable;

/// Prints the result, the transcript, and the command that reviews or resumes the saved game.
pub(super) fn print_game_summary<T: Playable>(game: &Match<T>) -> io::Result<()> {
    let (session, mut out) = (game.session(), anstream::stdout());
    let verdict = session.verdict();
    verdict.as_deref().into_iter().chain(game.rating_remark()).try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    if session.history.ply() > 0 {
        writeln!(out, "Transcript: {}", session.transcript())?;
    }
    let Some(path) = game.store.path() else { return Ok(()) };
    let path = printable(&path.to_string_lossy());
    let word = shlex::try_quote(&path).ok().filter(|_| cfg!(unix)).map_or_else(|| format!("\"{path}\""), String::from);
    let follow = if game.is_prepared() { ", with --follow as before" } else { "" };
    match verdict {
        Some(_) => writeln!(out, "To review the game: reverses review {word}"),
        None if game.store.is_automatic() => writeln!(out, "The game is saved. To go on{follow}: reverses --resume"),
        None => writeln!(out, "The game is saved. To go on{follow}: reverses --resume {word}"),
    }
}
