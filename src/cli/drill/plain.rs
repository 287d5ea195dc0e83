//! A drill in plain mode: line by line, without the full screen.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::cli::board::Diagram;
use crate::cli::capabilities::Capabilities;
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::prompt::{Advice, Command, Commands, POLL_INTERVAL, legal_moves, print_notices};
use crate::playable::BoardGame;
use crate::study::drill::{Stage, Trainer};

const HELP: &str = "\
Type a move, or one of these:
  moves   the legal moves
  board   the board again
  hint    the best move, which fails the puzzle
  undo    start the puzzle again, or go back to the one just failed
  next    another puzzle
  quit    leave; your progress is kept";

pub(super) fn run<G: BoardGame>(
    mut trainer: Trainer<G>,
    end_message: &str,
    capabilities: Capabilities,
) -> anyhow::Result<ExitCode> {
    let (mut commands, mut out, mut shown) = (Commands::new()?, anstream::stdout(), None);
    interrupt::flag();
    writeln!(out, "{} drill. Type a move, or help.", G::TITLE)?;
    while !interrupt::is_interrupted() {
        print_notices(trainer.notices())?;
        let history = match (trainer.stage(), trainer.attempt()) {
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
        match ask(&mut commands)? {
            Command::Quit => break,
            Command::Nothing => {}
            Command::Board => shown = None,
            Command::Moves => writeln!(out, "{}", legal_moves(&position))?,
            Command::Advise(Advice::Hint) | Command::Resign => trainer.give_up(),
            Command::Undo => trainer.undo(),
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

fn ask(commands: &mut Commands) -> io::Result<Command> {
    loop {
        if let Some(command) = commands.poll()? {
            return Ok(command);
        }
    }
}
