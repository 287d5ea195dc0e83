//! Hints and scores for a person, worked out in the background from what that person knows.

use std::time::Duration;

use super::computer::Computer;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::search::Findings;
use crate::engine::background::{Background, Job};
use crate::engine::{Settings, SettingsError};

/// The node budget, about 0.2 s. Limiting nodes instead of time keeps the advice as good on a busy machine.
const NODES: u64 = 2_000_000;

pub(crate) struct Adviser {
    computer: Background<Computer>,
    /// The position that was asked about last.
    asked: Option<(Knowledge, Job<Findings>)>,
    answer: Option<Findings>,
}

impl Adviser {
    /// The adviser uses as many threads as `opponent`, but its strength does not depend on the opponent's level.
    pub(crate) fn new(opponent: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { nodes: Some(NODES), threads: opponent.threads, ..Settings::default() };
        Ok(Self { computer: Background::new(&settings)?, asked: None, answer: None })
    }

    /// Each turn's expected points, if they are ready within `timeout`. Otherwise the search keeps running.
    pub(crate) fn findings(&mut self, known: &Knowledge, timeout: Duration) -> Option<&Findings> {
        if self.asked.as_ref().is_none_or(|(asked, _)| asked != known) {
            let question = known.clone();
            // The send fails harmlessly if a newer request has dropped the receiver.
            let job =
                self.computer.start(move |computer, stop, reports| _ = reports.send(computer.assess(&question, stop)));
            (self.asked, self.answer) = (Some((known.clone(), job)), None);
        }
        if self.answer.is_none() {
            self.answer = self.asked.as_ref()?.1.report(timeout);
        }
        self.answer.as_ref()
    }
}
