//! Paces the display to one turn at a time, although the game itself makes passes and deals the next hand instantly.

use std::time::{Duration, Instant};

use crate::dominoes::contest::{Hand, Match};
use crate::play::history::History;

/// How long each turn is shown before the next.
const TURN_PAUSE: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Pace {
    /// How many turns have been shown. `None` for all of them.
    shown: Option<usize>,
    /// When the latest turn was shown. `None` if there is no pause for it.
    since: Option<Instant>,
    /// Whether the latest turn ended a hand. The tiles then stay face up until the user goes on.
    at_showdown: bool,
}

impl Pace {
    /// Shows one more turn if that is due.
    pub(super) fn tick(&mut self, history: &History<Match>) {
        let shown = self.ply(history);
        self.shown = Some(shown);
        if shown < history.ply() && !self.at_showdown && !self.is_pausing() {
            let at_showdown = history.position_at(shown + 1).hand_number() > history.position_at(shown).hand_number();
            *self = Self { shown: Some(shown + 1), since: Some(Instant::now()), at_showdown };
        }
    }

    pub(super) fn ply(&self, history: &History<Match>) -> usize {
        self.shown.map_or(history.ply(), |shown| shown.min(history.ply()))
    }

    /// The hand on show, and its number from 0.
    pub(super) fn hand<'a>(&self, history: &'a History<Match>) -> (&'a Hand, usize) {
        let game = history.position_at(self.ply(history));
        let number = game.hand_number().saturating_sub(self.at_showdown.into());
        (game.hand(number), number)
    }

    pub(super) fn at_showdown(&self) -> bool {
        self.at_showdown
    }

    /// Whether the game is ahead of the display.
    pub(super) fn is_behind(&self, history: &History<Match>) -> bool {
        self.at_showdown || self.ply(history) < history.ply()
    }

    pub(super) fn is_pausing(&self) -> bool {
        self.since.is_some_and(|since| since.elapsed() < TURN_PAUSE)
    }

    /// Ends the pause on the latest turn.
    pub(super) fn skip_pause(&mut self) {
        self.since = None;
    }

    /// Leaves the showdown for the next hand.
    pub(super) fn deal(&mut self) {
        (self.at_showdown, self.since) = (false, Some(Instant::now()));
    }
}
