//! The engine's side of GTP and of the NBoard protocol, for Reversi, and of Hub, for draughts.
//!
//! `gtp`, `nboard` and `hub` are the servers. They share `line_io` for input and output, `clocks` for the
//! time control, and `served_engine` for settings and pondering.

mod clocks;
mod gtp;
pub(crate) mod hub;
mod line_io;
mod nboard;
mod served_engine;

pub(crate) use gtp::GtpServer;
pub(crate) use nboard::NBoardServer;
pub(crate) use served_engine::NAME;
