//! Reversi's adapters: all that the shared parts ask of it.

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
mod coach;
mod levels;
#[cfg(feature = "cli")]
mod openings;
mod search;
#[cfg(feature = "cli")]
mod tournament;
#[cfg(feature = "cli")]
mod view;
