//! The adapters of English and Polish draughts: all that the shared parts ask of them.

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
