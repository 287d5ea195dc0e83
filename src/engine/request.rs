//! What a client asks of one search, beyond the engine's settings.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::clock::Clock;
use crate::search::Progress;

/// How much a search must find out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The best that the limits allow.
    #[default]
    Estimate,
    /// The exact score, whatever the depth setting.
    Exact,
    /// Only whether the game is won, lost or drawn.
    WinLossDraw,
}

pub(crate) struct Request<'a, M> {
    pub(crate) goal: Goal,
    /// Multi-PV: how many of the best moves get a true score and a line; `usize::MAX` for all.
    pub(crate) lines: usize,
    /// A further move that gets a true score and a line, however bad it is.
    pub(crate) also: Option<M>,
    /// See `Job::both_parities`.
    pub(crate) both_parities: bool,
    /// What is left on the mover's clock. Without it, the `clock` setting counts as full.
    pub(crate) clock: Option<Clock>,
    /// The most that this search may take, besides the `time` setting.
    pub(crate) time: Option<Duration>,
    /// Whether someone is waiting for the answer. An urgent search does without tablebases that are still being built.
    pub(crate) is_urgent: bool,
    /// Ends the search when set. The best found so far is returned.
    pub(crate) stop: Option<&'a AtomicBool>,
    /// Called after each completed iteration, from one of the search's threads.
    pub(crate) progress: Option<&'a Progress<'a, M>>,
}

impl<M> Default for Request<'_, M> {
    fn default() -> Self {
        Self {
            goal: Goal::Estimate,
            lines: 1,
            also: None,
            both_parities: false,
            clock: None,
            time: None,
            is_urgent: false,
            stop: None,
            progress: None,
        }
    }
}
