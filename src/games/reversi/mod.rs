//! Reversi's adapters: all that the shared parts ask of it.

mod bench;
mod coach;
mod levels;
mod openings;
mod search;
mod tournament;
mod view;
