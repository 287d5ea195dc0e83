//! The engine's side of GTP and of the NBoard protocol, for Reversi, and of Hub, for draughts.

mod clocks;
mod gtp;
pub(crate) mod hub;
mod inbox;
mod nboard;
mod outbox;
mod served_engine;

pub(crate) use gtp::GtpServer;
pub(crate) use nboard::NBoardServer;
pub(crate) use served_engine::NAME;
