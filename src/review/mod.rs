//! Judging every move of a game. Nothing here prints.

pub(crate) mod annotated;
pub(crate) mod chances;
pub(crate) mod html;
mod judge;
mod judgement;
mod reviewable;
pub(crate) mod summary;
#[cfg(test)]
mod tests;

pub(crate) use judge::{Judge, budgeted, budgeted_for_all_moves, review};
pub(crate) use judgement::Judgement;
pub(crate) use reviewable::Reviewable;
pub(crate) use summary::Review;
