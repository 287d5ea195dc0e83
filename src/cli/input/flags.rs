//! The flags of every command that reads games.

use crate::decode::{Encoding, encoding_named};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(in crate::cli) struct ReadArgs {
    /// Take each game after N moves, not counting passes; 0 is its start, and all is every position
    #[arg(long = "move", value_name = "N|all", value_parser = moment)]
    pub(in crate::cli) moment: Option<Moment>,
    /// Take only the Nth game or position of the input, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) pick: Option<u32>,
    /// The encoding of all the text files, such as windows-1252 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    pub(in crate::cli) encoding: Option<&'static Encoding>,
    /// The heading of a table's column of games or positions [default: the one that fits]
    #[arg(long, value_name = "HEADING")]
    pub(in crate::cli) column: Option<String>,
}

/// Which positions of a game are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::cli) enum Moment {
    After(usize),
    Every,
}

impl ReadArgs {
    /// The flags without `--move all`, for a command that visits every position of a game anyway.
    pub(in crate::cli) fn for_whole_games(&self) -> Self {
        Self { moment: self.moment.filter(|&moment| moment != Moment::Every), ..self.clone() }
    }
}

fn moment(text: &str) -> Result<Moment, &'static str> {
    let every = text.eq_ignore_ascii_case("all").then_some(Moment::Every);
    every.or(text.parse().ok().map(Moment::After)).ok_or("give a whole number from 0, or all")
}
