//! Flags that several commands share.

use clap::ValueEnum;

use super::usage::usage;
use crate::dominoes::rules::{Rules, Variant};
use crate::engine::Settings;
use crate::game::Game;
use crate::games::{ALL_TERMS, GameName};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub(super) struct GameArgs {
    /// The game [default: reversi]
    #[arg(long, value_name = "GAME")]
    pub(super) game: Option<GameName>,
    /// The rule set: modern (the default), 1887 for Reversi, or huffing for English draughts
    #[arg(long, value_name = "NAME")]
    pub(super) rules: Option<String>,
    /// The number of players, in a domino game that leaves a choice [default: 4; 2 for dominoes]
    #[arg(long, value_name = "N")]
    pub(super) seats: Option<usize>,
    /// The points that end a domino match; 0 for a single hand [default: the game's own]
    #[arg(long, value_name = "POINTS")]
    pub(super) target: Option<u32>,
}

impl GameArgs {
    pub(super) fn name(&self) -> GameName {
        self.game.unwrap_or_default()
    }

    /// The rule set, if one was named.
    pub(super) fn rules<G: Game>(&self) -> anyhow::Result<Option<G::Rules>> {
        if self.seats.is_some() || self.target.is_some() {
            return Err(usage(format!("--seats and --target are for dominoes; leave them out for {}", G::NAME)));
        }
        self.rules.as_deref().map(str::parse).transpose().map_err(usage)
    }

    /// The rules that the flags give to a domino game.
    pub(super) fn domino_rules(&self, variant: Variant) -> anyhow::Result<Rules> {
        if self.rules.is_some() {
            return Err(usage("a domino game has one set of rules; leave out --rules, and give --seats or --target"));
        }
        Rules::new(variant, self.seats, self.target).map_err(usage)
    }
}

/// Lets a command that knows one game say so, instead of calling `--game` unexpected.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(about = None, long_about = None)]
pub(super) struct ReversiOnly {
    #[arg(long = "game", value_name = "GAME", hide = true, value_parser = only_reversi)]
    _game: Option<GameName>,
}

fn only_reversi(name: &str) -> Result<GameName, &'static str> {
    let game = GameName::from_str(name, true).ok().filter(|&game| game == GameName::Reversi);
    game.ok_or("this command is for Reversi only")
}

/// The engine settings as flags. They stay text, for `Settings::set` to read.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None, next_help_heading = "Engine settings")]
pub(super) struct EngineArgs {
    /// Strength from 1 to 10, a preset of the settings below
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// Plies to search
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Time for a move or a position: 200ms, 2s, 1.5, 1m
    #[arg(long, value_name = "TIME")]
    time: Option<String>,
    /// Time for the game, with an optional increment: 5m, 10s+100ms
    #[arg(long, value_name = "TIME")]
    clock: Option<String>,
    /// Node budget
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Solve exactly when this many squares or fewer are empty
    #[arg(long, value_name = "N")]
    exact_at: Option<String>,
    /// learned, classic, or the path of a weights file
    #[arg(long, value_name = "EVAL")]
    eval: Option<String>,
    /// A weight of the classic evaluation, as in corner=0; may be repeated
    #[arg(long, value_name = "TERM=N")]
    weight: Vec<String>,
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Table size in MiB
    #[arg(long, value_name = "MIB")]
    hash: Option<String>,
    /// Use the opening book [default: on in play, off elsewhere]
    #[arg(long, value_name = "on|off")]
    book: Option<String>,
    /// Fixes every random choice
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// When playing, misjudge each move by about this many discs or men
    #[arg(long, value_name = "N")]
    noise: Option<String>,
    /// Reach the depth with statistical pruning [default: on]
    #[arg(long, value_name = "on|off")]
    selective: Option<String>,
    /// In draughts, use endgame tables of at most N pieces; 0 for none [default: all there are]
    #[arg(long, value_name = "N")]
    tables: Option<String>,
    /// Think on the opponent's time [default: on in play at full strength, off elsewhere]
    #[arg(long, value_name = "on|off")]
    ponder: Option<String>,
    /// In dominoes: random, greedy or careful, or search by rollouts, tree or solve
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    /// In dominoes, forget the passes before the last N turns
    #[arg(long, value_name = "N")]
    memory: Option<String>,
}

impl EngineArgs {
    /// The settings for an analysis, in which a depth of 0 asks for the static evaluation. No game can be played so.
    pub(super) fn analysis_settings(&self) -> anyhow::Result<Settings> {
        match self.depth.as_deref() {
            Some("0") => Ok(Settings { depth: Some(0), ..Self { depth: None, ..self.clone() }.settings()? }),
            _ => self.settings(),
        }
    }

    pub(super) fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        for (key, value) in [
            ("level", &self.level),
            ("depth", &self.depth),
            ("time", &self.time),
            ("clock", &self.clock),
            ("nodes", &self.nodes),
            ("exact-at", &self.exact_at),
            ("eval", &self.eval),
            ("threads", &self.threads),
            ("hash", &self.hash),
            ("book", &self.book),
            ("seed", &self.seed),
            ("noise", &self.noise),
            ("selective", &self.selective),
            ("tables", &self.tables),
            ("ponder", &self.ponder),
            ("policy", &self.policy),
            ("memory", &self.memory),
        ] {
            if let Some(value) = value {
                settings.set(key, value).map_err(|error| usage(format!("--{error}")))?;
            }
        }
        for pair in self.weight.iter().flat_map(|pairs| pairs.split(',')) {
            settings.set_pair(pair, ALL_TERMS).map_err(|error| usage(format!("--weight: {error}")))?;
        }
        Ok(settings)
    }
}
