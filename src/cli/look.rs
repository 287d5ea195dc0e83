//! What the terminal can show.

use std::env;

use anstream::{AutoStream, ColorChoice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    None,
    /// The 256 of xterm.
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) colours: Colours,
    pub(super) unicode: bool,
}

impl Look {
    /// Judged from stdout, `NO_COLOR`, `COLORTERM`, `TERM` and the locale.
    pub(super) fn of_stdout() -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let colours = if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
            Colours::None
        } else if cfg!(windows) || matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit")) {
            Colours::True
        } else {
            Colours::Indexed
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let utf8 = locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf"));
        // The Linux console speaks UTF-8, but its font lacks most block characters.
        Self { colours, unicode: utf8 && variable("TERM").as_deref() != Some("linux") }
    }

    /// Whether pieces can be drawn as shapes rather than letters.
    pub(super) fn is_graphic(self) -> bool {
        self.unicode && self.colours != Colours::None
    }
}
