//! The two ways in which a tournament goes wrong.

/// Why a tournament can't begin or go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The request is invalid; no game was played.
    #[error("{0}")]
    Refused(String),
    /// A file or a program failed.
    #[error("{0}")]
    Failed(String),
}
