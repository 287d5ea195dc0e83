//! What can be typed at the prompt.

use std::path::PathBuf;

use crate::game::GameState;
use crate::text::joined;

pub(super) const HELP: &str = "\
Type a move, or one of these:
  undo, redo   take back your last move, or make it again
  hint         a good move, with its reason
  moves        the legal moves
  scores       the legal moves, each with its score
  rules        the rules in short
  board        the board again
  transcript   the moves so far, in one line
  go           make the computer move now
  save FILE    write the game to a file
  openings     the names that `new` knows
  new [NAME]   a new game, from the usual start or a named one
  rematch      this game again, with the colours changed
  resign       give up
  quit         leave; `reverses --resume` takes the game up";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Nothing,
    /// Any input that is not a command.
    Move(String),
    Undo,
    Redo,
    Advise(Advice),
    Moves,
    Rules,
    Board,
    Transcript,
    Go,
    Save {
        path: PathBuf,
        force: bool,
    },
    Openings,
    New(String),
    Rematch,
    Resign,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    /// A good move, with its reason.
    Hint,
    /// Every legal move's score.
    Scores,
}

/// The reply to the `moves` command.
pub(super) fn legal_moves<T: GameState>(table: &T) -> String {
    let actions = table.to_act().map(|seat| T::actions(&table.observe(seat))).unwrap_or_default();
    format!("Legal moves: {}", joined(actions.into_iter().map(|action| table.format_action(action)), " "))
}

impl Command {
    pub(super) fn read(line: &str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match (crate::notation::folded(word).to_lowercase().as_str(), rest) {
            ("", "") => Self::Nothing,
            ("undo" | "u", "") => Self::Undo,
            ("redo" | "r", "") => Self::Redo,
            ("hint", "") => Self::Advise(Advice::Hint),
            ("moves", "") => Self::Moves,
            ("scores", "") => Self::Advise(Advice::Scores),
            ("rules", "") => Self::Rules,
            ("board", "") => Self::Board,
            ("transcript", "") => Self::Transcript,
            ("go", "") => Self::Go,
            ("save", name) => match name.strip_prefix("--force ") {
                Some(name) => Self::Save { path: typed_path(name.trim()), force: true },
                None => Self::Save { path: typed_path(name), force: false },
            },
            ("openings", "") => Self::Openings,
            ("new", name) => Self::New(name.into()),
            ("rematch", "") => Self::Rematch,
            ("resign", "") => Self::Resign,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Move(crate::notation::folded(line).into()),
        }
    }
}

/// Parses a typed path as a shell would: strips quotes and expands `~/`.
pub(super) fn typed_path(name: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote));
    let name = unquoted.unwrap_or(name);
    match (name.strip_prefix("~/"), etcetera::home_dir()) {
        (Some(rest), Ok(home)) => home.join(rest),
        _ => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_as_people_type_them() {
        assert_eq!(Command::read("  UNDO\r"), Command::Undo);
        assert_eq!(Command::read("Save \"My  Game.pgn\""), Command::Save { path: "My  Game.pgn".into(), force: false });
        let path = etcetera::home_dir().unwrap().join("a.pgn");
        assert_eq!(Command::read("save --force ~/a.pgn"), Command::Save { path, force: true });
        assert_eq!(Command::read("ｆ５"), Command::Move("f5".into()));
    }
}
