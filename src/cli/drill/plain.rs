//! A drill in plain mode: line by line, without the full screen.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use crate::cli::board::Diagram;
use crate::cli::capabilities::Capabilities;
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::prompt::{Advice, Command, legal_moves};
use crate::cli::stdin_reader::{InputLine, StdinReader};
use crate::play::notice::Notice;
use crate::playable::BoardGame;
use crate::study::drill::{Stage, Trainer};
use crate::text::printable;

/// How often to check for an interrupt while waiting.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const HELP: &str = "\
Type a move, or one of these:
  moves   the legal moves
  board   the board again
  hint    the best move, which fails the puzzle
  undo    start the puzzle again
  next    another puzzle
  quit    leave; your progress is kept";

pub(super) fn run<G: BoardGame>(
    mut trainer: Trainer<G>,
    end_message: &str,
    capabilities: Capabilities,
) -> anyhow::Result<ExitCode> {
    let (mut reader, mut out, mut shown) = (StdinReader::new(), anstream::stdout(), None);
    interrupt::flag();
    writeln!(out, "{} drill. Type a move, or help.", G::TITLE)?;
    while !interrupt::is_interrupted() {
        for notice in trainer.notices() {
            match notice {
                Notice::News(text) if text.is_empty() => {}
                Notice::News(text) | Notice::Caution(text) => writeln!(out, "{text}")?,
                Notice::Warning(text) => writeln!(io::stderr(), "warning: {text}")?,
            }
        }
        let history = match (trainer.stage(), &trainer.attempt) {
            (None, _) => {
                writeln!(out, "{end_message}")?;
                break;
            }
            (Some(Stage::Asking), Some(attempt)) => &attempt.history,
            (Some(Stage::Solved | Stage::Failed), _) => {
                shown = writeln!(out).map(|()| None)?;
                trainer.next();
                continue;
            }
            (Some(_), _) => {
                trainer.poll(POLL_INTERVAL);
                continue;
            }
        };
        let position = history.position().clone();
        if shown.replace(position.clone()).as_ref() != Some(&position) {
            writeln!(
                out,
                "\n{}\n",
                Diagram { position: &position, last: history.trace().end, turned: false, capabilities }.text()
            )?;
        }
        write!(out, "{}> ", position.to_move()).and_then(|()| out.flush())?;
        match ask(&mut reader)? {
            Command::Quit => break,
            Command::Nothing => {}
            Command::Board => shown = None,
            Command::Moves => writeln!(out, "{}", legal_moves(&position))?,
            Command::Advise(Advice::Hint) | Command::Resign => trainer.give_up(),
            Command::Undo => trainer.retry(),
            Command::Move(word) if word.eq_ignore_ascii_case("next") => trainer.next(),
            Command::Move(text) => match position.parse_move(&text) {
                Ok(legal_move) => trainer.play(legal_move),
                Err(error) => writeln!(out, "{error}")?,
            },
            _ => writeln!(out, "{HELP}")?,
        }
    }
    writeln!(out, "{}", trainer.summary())?;
    Ok(ExitCode::from(if interrupt::is_interrupted() { INTERRUPTED } else { 0 }))
}

fn ask(reader: &mut StdinReader) -> io::Result<Command> {
    let input_line =
        std::iter::from_fn(|| (!interrupt::is_interrupted()).then(|| reader.take(POLL_INTERVAL))).flatten().next();
    let (echo, command) = match input_line {
        // The terminal has already echoed the line.
        Some(InputLine::Line(line)) if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            return Ok(Command::read(&line));
        }
        Some(InputLine::Line(line)) => (printable(line.trim()), Command::read(&line)),
        Some(InputLine::TooLong) => (String::new(), Command::Help),
        Some(InputLine::End) | None => (String::new(), Command::Quit),
    };
    writeln!(anstream::stdout(), "{echo}").map(|()| command)
}
