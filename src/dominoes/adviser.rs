//! Hints and scores for a person, worked out in the background from what that person knows.

use std::time::Duration;

use super::computer::Computer;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::search::Findings;
use crate::engine::background::{Background, Job};
use crate::engine::{Settings, SettingsError};

/// About a fifth of a second. A number of nodes keeps the advice as good on a busy machine.
const NODES: u64 = 2_000_000;

pub(crate) struct Adviser {
    computer: Background<Computer>,
    /// The position that was asked about last.
    asked: Option<(Knowledge, Job<Findings>)>,
    answer: Option<Findings>,
}

impl Adviser {
    /// It uses as many threads as `opponent`, and is as strong whatever the level.
    pub(crate) fn new(opponent: &Settings) -> Result<Self, SettingsError> {
        let settings = Settings { nodes: Some(NODES), threads: opponent.threads, ..Settings::default() };
        Ok(Self { computer: Background::new(&settings)?, asked: None, answer: None })
    }

    /// Each turn's expected points, if they are ready within `patience`. The work goes on otherwise.
    pub(crate) fn findings(&mut self, known: &Knowledge, patience: Duration) -> Option<&Findings> {
        if self.asked.as_ref().is_none_or(|(asked, _)| asked != known) {
            let question = known.clone();
            // No one listens once another position has been asked about.
            let job =
                self.computer.start(move |computer, stop, reports| _ = reports.send(computer.assess(&question, stop)));
            (self.asked, self.answer) = (Some((known.clone(), job)), None);
        }
        if self.answer.is_none() {
            self.answer = self.asked.as_ref()?.1.report(patience);
        }
        self.answer.as_ref()
    }
}
