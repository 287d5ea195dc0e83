//! The Hub protocol, version 2, for draughts.
//!
//! `server` handles the commands between searches and `thinking` runs one search. `message` parses a line, `level`
//! holds the search limits, and `pacing` works around a client's buffering.

mod level;
mod message;
mod pacing;
mod server;
#[cfg(test)]
mod tests;
mod thinking;

pub(crate) use message::Message;
pub(crate) use pacing::PacedStdout;
pub(crate) use server::HubServer;
