//! What the terminal can show.

use std::env;
use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    None,
    /// xterm's 256-colour palette.
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capabilities {
    pub(super) colours: Colours,
    pub(super) unicode: bool,
}

impl Capabilities {
    /// Detected from stdout, `NO_COLOR`, `COLORTERM`, `TERM` and the locale.
    pub(super) fn of_stdout() -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let colours = if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            Colours::None
        } else if cfg!(windows) || anstyle_query::truecolor() {
            Colours::True
        } else {
            Colours::Indexed
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let utf8 = locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf"));
        // The Linux console speaks UTF-8, but its font lacks most block characters.
        Self { colours, unicode: utf8 && variable("TERM").as_deref() != Some("linux") }
    }

    pub(super) fn in_ascii(self, only_ascii: bool) -> Self {
        Self { unicode: self.unicode && !only_ascii, ..self }
    }

    /// Whether pieces can be drawn as shapes rather than letters.
    pub(super) fn is_graphic(self) -> bool {
        self.unicode && self.colours != Colours::None
    }
}

/// Whether stdin and stdout are a terminal that can show the full-screen interface.
pub(super) fn has_full_screen() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
