//! Judging every move of a game. Nothing here prints.

pub(crate) mod annotated;
mod budget;
mod finding;
pub(crate) mod html;
mod judge;
mod judgement;
mod reviewer;
pub(crate) mod season;
pub(crate) mod summary;
#[cfg(test)]
mod tests;
mod turning;

pub(crate) use budget::Scope;
pub(crate) use judgement::Judgement;
pub(crate) use reviewer::{Progress, Reviewer};
pub(crate) use summary::Review;
