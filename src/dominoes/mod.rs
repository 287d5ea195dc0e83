//! The domino games of *Every Boy's Book*: one set of rules, inference from passes, and search over sampled deals.

pub(crate) mod aim;
pub(crate) mod board;
pub(crate) mod contest;
mod ends;
pub(crate) mod history;
mod ismcts;
pub(crate) mod knowledge;
pub(crate) mod layout;
pub(crate) mod legality;
pub(crate) mod notation;
pub(crate) mod policy;
pub(crate) mod position;
pub(crate) mod rules;
pub(crate) mod search;
mod solver;
mod tabletop;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tile;
pub(crate) mod turn;
