//! The domino games of *Every Boy's Book*: one set of rules, inference from passes, and search over sampled deals.

#[cfg(feature = "cli")]
pub(crate) mod adviser;
pub(crate) mod aim;
pub(crate) mod board;
#[cfg(feature = "cli")]
pub(crate) mod coach;
#[cfg(feature = "cli")]
pub(crate) mod computer;
pub(crate) mod contest;
pub(crate) mod deals;
mod ends;
mod game_state;
pub(crate) mod history;
pub(crate) mod knowledge;
pub(crate) mod layout;
pub(crate) mod legality;
#[cfg(feature = "cli")]
pub(crate) mod narrator;
pub(crate) mod notation;
#[cfg(feature = "cli")]
mod playable;
pub(crate) mod policy;
pub(crate) mod position;
#[cfg(feature = "cli")]
pub(crate) mod review;
pub(crate) mod rules;
#[cfg(feature = "cli")]
mod rules_card;
pub(crate) mod sampling;
pub(crate) mod search;
mod solver;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tile;
pub(crate) mod turn;
