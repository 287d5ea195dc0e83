//! The two evaluations. Both answer in discs, in integers, so that every CPU agrees.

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
