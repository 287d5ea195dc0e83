//! The progress bar, with the running score.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::table::{elo, percentage};
use crate::text::printable;
use crate::tournament::{Report, Standings};

/// The progress bar, with the running score. It clears itself when dropped.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub(super) fn new(standings: &Standings) -> Self {
        let plan = standings.plan();
        // The length of an SPRT is not known in advance, so it gets no bar or ETA.
        let template = match plan.sprt {
            Some(_) => "{spinner} {human_pos} games in {elapsed}  {wide_msg}",
            None => "{bar:16} {human_pos}/{human_len}, {eta} left  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(plan.games_in(plan.shard)).with_style(style).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_position(standings.games());
        bar.reset_eta();
        Self(bar)
    }

    pub(super) fn show(&self, standings: &Standings) {
        if !self.0.is_hidden() {
            self.0.set_position(standings.games());
            self.0.set_message(running_score(&Report::new(standings)));
        }
    }
}

/// The first player's score so far. The name comes last because a narrow terminal cuts the line short.
fn running_score(report: &Report) -> String {
    let first = &report.players[0];
    let test = report.sprt.as_ref().map(|sprt| format!("LLR {:+.2}  ", sprt.llr)).unwrap_or_default();
    let (score, elo, name) = (percentage(first.score), elo(first.elo, first.elo_error), printable(&first.name));
    format!("{test}+{} ={} -{}  {score}  Elo {elo}  {name}", first.wins, first.draws, first.losses)
}
