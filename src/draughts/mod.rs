//! English and Polish draughts: one set of rules, generic over the [`Variant`].

pub(crate) mod advice;
mod bits;
mod board;
mod captures;
mod draws;
pub(crate) mod eval;
mod game;
mod history;
mod laws;
pub(crate) mod notation;
mod perft;
mod position;
mod score;
mod square;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tree;
mod variant;

pub(crate) use laws::{Move, Rules};
pub(crate) use position::Position;
pub(crate) use square::Square;
pub(crate) use variant::{English, Polish, Variant};
