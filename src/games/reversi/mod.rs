//! Reversi's adapters: all that the shared parts ask of it.

pub(crate) mod bench;
mod coach;
mod levels;
mod openings;
mod search;
mod tournament;
mod view;
