//! Matches between engine settings and outside programs, for any game.
//!
//! A [`Plan`] schedules every game by its index. The [`Runner`]'s workers have the `referee` play each game, and add
//! its `result` to the `journal` and the [`Standings`], from which a [`Report`] is made with `stats`.
//!
//! - Players: `entrant` and `program` parse a SPEC, `player` wraps the built-in engine, and `outside` drives other
//!   engines.
//! - Start positions: an [`Arena`] supplies them, from `openings` for board games or `duplicate` deals for dominoes.

mod arena;
mod cpu;
mod duplicate;
mod entrant;
pub(crate) mod journal;
mod openings;
pub(crate) mod outside;
mod plan;
mod player;
mod program;
mod referee;
mod report;
mod result;
mod runner;
mod shard;
mod standings;
pub(crate) mod stats;

pub(crate) use arena::{Arena, HasProtocols};
pub(crate) use cpu::TIME_HEADING;
pub(crate) use duplicate::Duplicate;
pub(crate) use entrant::Entrant;
pub(crate) use openings::Openings;
pub(crate) use plan::Plan;
pub(crate) use referee::TimeMargins;
pub(crate) use report::{MatchReport, PlayerReport, Report, SprtReport};
pub(crate) use result::Ending;
pub(crate) use runner::Runner;
pub(crate) use shard::Shard;
pub(crate) use standings::Standings;

/// Why a tournament can't begin or go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The request is invalid; no game was played.
    #[error("{0}")]
    Refused(String),
    /// A file or a program failed.
    #[error("{0}")]
    Failed(String),
}
