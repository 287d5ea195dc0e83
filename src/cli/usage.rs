//! Telling a wrong call from work that failed.

/// A fault in the call rather than in the work, which exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(String);

/// Marks `cause` as a fault in the call.
pub(super) fn usage(cause: impl std::fmt::Display) -> anyhow::Error {
    Usage(format!("{cause:#}")).into()
}
