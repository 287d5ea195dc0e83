//! The engine's side of GTP and of the NBoard protocol, for Reversi.

mod clocks;
mod gtp;
mod inbox;
mod nboard;
mod served_engine;

pub(crate) use gtp::GtpServer;
pub(crate) use nboard::NBoardServer;
