//! Dominoes for the engine, for play, for review and for tournaments.

pub(crate) mod adviser;
pub(crate) mod choices;
pub(crate) mod coach;
pub(crate) mod computer;
mod hosted;
pub(crate) mod narrator;
pub(crate) mod review;
mod rules_card;
#[cfg(test)]
mod tests;
mod tournament;
