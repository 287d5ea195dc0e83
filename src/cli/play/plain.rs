//! Play line by line, for scripts, screen readers and simple terminals.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anstream::AutoStream;

use super::command::{Command, HELP};
use super::farewell;
use super::keyboard::{Heard, Keyboard, LONGEST_LINE};
use crate::cli::board::Diagram;
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::look::Look;
use crate::play::advice::{Adviser, hint};
use crate::play::entry::{Entry, Picked};
use crate::play::session::Turn;
use crate::play::sitting::{Notice, Sitting};
use crate::play::view::cell_named;
use crate::review::Reviewable;
use crate::search::Line;
use crate::text::{joined, printable};

/// How often a wait looks up for an interrupt.
const POLL: Duration = Duration::from_millis(50);
/// How long the computer may go on thinking once there is no one left to answer it.
const GRACE: Duration = Duration::from_secs(1);

struct Dialogue<G: Reviewable> {
    sitting: Sitting<G>,
    adviser: Adviser<G>,
    look: Look,
    keyboard: Keyboard,
    interrupted: &'static AtomicBool,
    out: AutoStream<io::Stdout>,
    entry: Entry,
    /// The position that was printed last.
    shown: Option<G>,
    opening: Option<&'static str>,
}

pub(super) fn run<G: Reviewable>(sitting: Sitting<G>, adviser: Adviser<G>, look: Look) -> anyhow::Result<ExitCode> {
    let mut dialogue = Dialogue {
        sitting,
        adviser,
        look,
        keyboard: Keyboard::new(),
        interrupted: interrupt::flag(),
        out: anstream::stdout(),
        entry: Entry::default(),
        shown: None,
        opening: None,
    };
    dialogue.converse()?;
    farewell(&dialogue.sitting)?;
    Ok(ExitCode::from(if dialogue.is_interrupted() { INTERRUPTED } else { 0 }))
}

impl<G: Reviewable> Dialogue<G> {
    fn converse(&mut self) -> io::Result<()> {
        let rules = self.position().rules();
        writeln!(self.out, "{}, {rules} rules. Type a move, or help.", G::TITLE)?;
        while !self.is_interrupted() {
            self.report()?;
            if self.sitting.think() {
                self.await_computer();
                continue;
            }
            self.show_board()?;
            if self.sitting.session().turn() == Turn::Over {
                break;
            }
            match self.ask()? {
                Command::Quit => break,
                command => self.obey(command)?,
            }
        }
        self.report()
    }

    fn position(&self) -> &G {
        self.sitting.session().position()
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    fn report(&mut self) -> io::Result<()> {
        let notices = self.sitting.notices();
        self.print(notices)?;
        let opening = self.sitting.session().history.opening();
        match opening.filter(|_| opening != std::mem::replace(&mut self.opening, opening)) {
            Some(name) => writeln!(self.out, "This is the {name} opening."),
            None => Ok(()),
        }
    }

    fn print(&mut self, notices: Vec<Notice>) -> io::Result<()> {
        notices.into_iter().try_for_each(|notice| match notice {
            Notice::News(text) | Notice::Caution(text) => writeln!(self.out, "{text}"),
            Notice::Warning(text) => writeln!(io::stderr(), "warning: {text}"),
        })
    }

    fn await_computer(&mut self) {
        let mut left_at: Option<Instant> = None;
        while !self.sitting.await_move(POLL) && !self.is_interrupted() {
            let next = match self.keyboard.peek(Duration::ZERO) {
                Some(Heard::Line(line)) => Command::read(line),
                Some(Heard::End) => Command::Quit,
                Some(Heard::TooLong) | None => continue,
            };
            if next == Command::Go || next == Command::Nothing && io::stdin().is_terminal() {
                self.keyboard.take(Duration::ZERO);
                self.sitting.move_now();
            } else if next == Command::Nothing {
                self.keyboard.take(Duration::ZERO);
            } else if next == Command::Quit && left_at.get_or_insert_with(Instant::now).elapsed() >= GRACE {
                self.sitting.move_now();
            }
        }
    }

    /// Prints the board, unless that has been done.
    fn show_board(&mut self) -> io::Result<()> {
        let session = self.sitting.session();
        let position = session.position();
        if self.shown.replace(position.clone()).as_ref() == Some(position) {
            return Ok(());
        }
        self.entry.clear();
        let last = session.history.trace(session.history.ply()).end;
        writeln!(self.out, "\n{}\n", Diagram { position, last, turned: session.is_turned(), look: self.look }.text())?;
        match (session.turn(), position.instruction()) {
            (Turn::Paused, _) => {
                writeln!(self.out, "Type redo for the next move, or go to let the computer choose one.")
            }
            (Turn::Human, Some(instruction)) => writeln!(self.out, "{instruction}"),
            (Turn::Human, None) if session.history.has_moves_ahead() => {
                writeln!(self.out, "Type redo for the next move, or play on from here.")
            }
            _ => Ok(()),
        }
    }

    fn prompt(&mut self) -> io::Result<()> {
        let side = self.position().to_move();
        let left = self.sitting.session().clock(side).map(|clock| format!(" ({} s)", clock.time.as_secs()));
        write!(self.out, "{side}{}> ", left.unwrap_or_default())?;
        self.out.flush()
    }

    fn ask(&mut self) -> io::Result<Command> {
        self.prompt()?;
        loop {
            match self.keyboard.take(POLL) {
                Some(Heard::Line(line)) => {
                    // A terminal has shown the line already.
                    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
                        writeln!(self.out, "{}", printable(line.trim()))?;
                    }
                    return Ok(Command::read(&line));
                }
                Some(Heard::TooLong) => {
                    writeln!(self.out, "\nThat line is longer than {LONGEST_LINE} bytes; type one move a line.")?;
                    return Ok(Command::Nothing);
                }
                None if !self.is_interrupted() => {
                    let reminders = self.sitting.notices();
                    if !reminders.is_empty() {
                        writeln!(self.out)?;
                        self.print(reminders)?;
                        self.prompt()?;
                    }
                }
                Some(Heard::End) | None => return writeln!(self.out).map(|()| Command::Quit),
            }
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let position = self.position().clone();
        match command {
            Command::Nothing | Command::Quit => {}
            Command::Move(text) => self.enter(&position, &text)?,
            Command::Undo if !self.entry.picked().is_empty() => self.entry.clear(),
            Command::Undo => self.sitting.undo(),
            Command::Redo => self.sitting.redo(),
            Command::Hint => {
                let lines = self.scored_moves(&position);
                lines.iter().try_for_each(|lines| writeln!(self.out, "{}", hint(&position, lines)))?;
            }
            Command::Moves => {
                let spelt = position.legal_moves().into_iter().map(|legal_move| position.spell_move(legal_move));
                writeln!(self.out, "Legal moves: {}", joined(spelt, " "))?;
            }
            Command::Scores => {
                for line in self.scored_moves(&position).unwrap_or_default() {
                    let score = G::describe_score(line.score, line.exact);
                    writeln!(self.out, "{:>7} {score:>6}", position.spell_move(line.moves[0]))?;
                }
            }
            Command::Board => self.shown = None,
            Command::Transcript => writeln!(self.out, "{}", self.sitting.session().transcript())?,
            Command::Go => self.sitting.move_now(),
            Command::Save(path) => self.sitting.save_as(&path),
            Command::Openings => writeln!(self.out, "{}", crate::play::starts::list::<G>(position.rules()))?,
            Command::New(name) => self.sitting.new_game_from(&name),
            Command::Rematch => self.sitting.rematch(),
            Command::Resign => self.sitting.resign(),
            Command::Help => writeln!(self.out, "{HELP}")?,
        }
        Ok(())
    }

    /// Takes a whole move, or one more square of it.
    fn enter(&mut self, position: &G, text: &str) -> io::Result<()> {
        if !self.sitting.is_human_turn() {
            return Ok(());
        }
        let picked = match (position.parse_move(text), cell_named::<G>(text)) {
            (Ok(legal_move), _) => Picked::Whole(legal_move),
            (Err(_), Some(cell)) => match self.entry.pick(position, cell) {
                Picked::Refused => return writeln!(self.out, "{}", self.entry.refusal(position, cell)),
                picked => picked,
            },
            (Err(error), None) if text.chars().any(|c| c.is_ascii_digit()) => return writeln!(self.out, "{error}"),
            (Err(error), None) => return writeln!(self.out, "{error}. Type help for the commands."),
        };
        match picked {
            Picked::Whole(legal_move) => self.sitting.play(legal_move),
            Picked::Part => writeln!(self.out, "{}", self.entry.question(position))?,
            Picked::Dropped | Picked::Refused => {}
        }
        Ok(())
    }

    /// `None` after an interrupt.
    fn scored_moves(&mut self, position: &G) -> Option<Vec<Line<G::Move>>> {
        while !self.is_interrupted() {
            if let Some(analysis) = self.adviser.scores(position, POLL) {
                return Some(analysis.lines.clone());
            }
        }
        None
    }
}
