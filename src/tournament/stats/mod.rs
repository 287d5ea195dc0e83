//! Match statistics. The two games from one opening are not independent, so the sample unit is the game pair.
//!
//! `pairs` has Elo and the pentanomial counts, `rounds` the equivalent for more than 2 sides, `sprt` the sequential
//! test, and `ratings` the fit for 3 or more players.

mod pairs;
mod ratings;
mod rounds;
mod sprt;

pub(crate) use pairs::MIN_PAIRS;
pub(super) use pairs::{Pairs, elo_among, finite_score, score};
pub(super) use ratings::{PairingResults, Rating, fit_ratings};
pub(super) use rounds::Rounds;
pub(crate) use sprt::{Scale, Sprt, SprtVerdict};
