//! Telling a wrong call from work that failed.

/// A fault in the call rather than in the work, which exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Usage(String);

/// Refuses the first of `flags` that was given, since it means nothing in `game`.
pub(super) fn refuse_flags(game: &str, flags: &[(&str, bool)]) -> anyhow::Result<()> {
    let given = flags.iter().find(|(_, given)| *given);
    given.map_or(Ok(()), |(flag, _)| Err(usage(format!("{flag} does not apply to {game}; leave it out"))))
}

/// Marks `cause` as a fault in the call.
pub(super) fn usage(cause: impl std::fmt::Display) -> anyhow::Error {
    Usage(format!("{cause:#}")).into()
}
