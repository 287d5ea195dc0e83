//! The classic and the learned evaluation. Both score in discs with integer arithmetic, so that every CPU agrees.

pub(crate) mod classic;
pub(crate) mod errors;
mod evaluator;
mod first_network;
mod indices;
pub(crate) mod learned;
mod packing;
pub(crate) mod patterns;
pub(crate) mod weights;

pub(crate) use evaluator::Evaluator;
