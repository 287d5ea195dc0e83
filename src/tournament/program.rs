//! An outside engine as a SPEC describes it, and the limits that its protocol can pass on.

use std::path::PathBuf;
use std::time::Duration;

use crate::engine::clock::format_duration;
use crate::engine::{Clock, Settings};

/// The moves that each side makes in a game of Reversi.
const MOVES_IN_A_GAME: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Protocol {
    Gtp,
    NBoard,
    Hub,
}

impl Protocol {
    pub(super) const ALL: [Self; 3] = [Self::Gtp, Self::NBoard, Self::Hub];

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Gtp => "gtp",
            Self::NBoard => "nboard",
            Self::Hub => "hub",
        }
    }

    /// The part of `settings` that this protocol can pass on to an engine.
    pub(super) fn conveys(self, settings: &Settings) -> Settings {
        let depth = settings.depth.filter(|_| self != Self::Gtp);
        let nodes = settings.nodes.filter(|_| self == Self::Hub);
        Settings { depth, nodes, time: settings.time, clock: settings.clock, ..Settings::default() }
    }

    /// The limits in `settings` that this protocol can't pass on.
    fn drops(self, settings: &Settings) -> Settings {
        let Settings { level, depth, nodes, exact_at, .. } = *settings;
        let (depth, nodes) = (depth.filter(|_| self == Self::Gtp), nodes.filter(|_| self != Self::Hub));
        Settings { level, depth, nodes, exact_at, ..Settings::default() }
    }
}

/// An outside engine.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(super) protocol: Protocol,
    /// The program and its arguments; never empty.
    pub(super) words: Vec<String>,
    /// Its working folder, if that is not ours.
    pub(super) folder: Option<PathBuf>,
    /// The requested settings that the protocol supports.
    pub(super) stated: Box<Settings>,
    /// The limits that are sent to the engine and enforced.
    pub(super) limits: Settings,
    /// How `limits` differ from the requested settings.
    pub(super) caveats: Vec<String>,
    /// Whether each game gets a new process.
    pub(super) restart: bool,
}

impl Program {
    pub(super) fn new(protocol: Protocol, words: Vec<String>, settings: &Settings, restart: bool) -> Self {
        let (stated, dropped) = (protocol.conveys(settings), protocol.drops(settings));
        let (mut limits, mut caveats) = (stated.clone(), Vec::new());
        if dropped != Settings::default() {
            caveats.push(format!("was not given {dropped}, which its protocol can't pass on"));
        }
        if let Some(time) = limits.time.take_if(|_| protocol == Protocol::NBoard) {
            let clock = limits.clock.get_or_insert(Clock { time: time * MOVES_IN_A_GAME, increment: Duration::ZERO });
            let time = format_duration(time);
            caveats.push(format!("played by clock={clock} and not time={time}, since NBoard has no time for a move"));
        }
        Self { protocol, words, folder: None, stated: stated.into(), limits, caveats, restart }
    }
}
