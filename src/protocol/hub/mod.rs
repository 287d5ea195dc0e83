//! The Hub protocol, version 2, for draughts.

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
