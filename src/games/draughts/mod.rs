//! The adapters of English and Polish draughts: all that the shared parts ask of them.

mod bench;
mod coach;
mod levels;
mod openings;
mod search;
mod view;
