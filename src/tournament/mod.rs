//! Matches between engine settings and outside programs, for any game.
//!
//! A [`Plan`] fixes every game by its index. The runner's workers have a
//! referee play each one, and enter its result in the journal and the
//! [`Standings`], from which a [`Report`] is drawn.

mod cpu;
mod entrant;
mod games;
pub(crate) mod journal;
mod openings;
mod outside;
mod plan;
mod player;
mod referee;
mod report;
mod result;
mod runner;
mod standings;
pub(crate) mod stats;

pub(crate) use entrant::Entrant;
pub(crate) use games::Contested;
pub(crate) use openings::Openings;
pub(crate) use plan::{Plan, Shard};
pub(crate) use referee::Patience;
pub(crate) use report::{MatchReport, PlayerReport, Report, SprtReport};
pub(crate) use result::Ending;
pub(crate) use runner::Runner;
pub(crate) use standings::Standings;

/// Why a tournament can't begin or go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// What was asked for can't be done; no game was played.
    #[error("{0}")]
    Refused(String),
    /// A file or a program failed.
    #[error("{0}")]
    Failed(String),
}
