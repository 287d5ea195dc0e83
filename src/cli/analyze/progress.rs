//! What stderr shows while a search runs.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::ProgressBar;

use super::report::{depth_text, format_line, score_text};
use crate::cli::progress::progress_bar;
use crate::game::Game;
use crate::search::Analysis;

/// Iterations are listed only once a search has run for this long.
const LONG_SEARCH: Duration = Duration::from_secs(1);
const MOVES_SHOWN: usize = 8;

/// A status line, shown on a terminal only, and a permanent line for each iteration of a long search.
pub(super) struct SearchProgress {
    status: ProgressBar,
    lists_iterations: bool,
}

impl SearchProgress {
    pub(super) fn new(positions: usize, lists_iterations: bool) -> Self {
        let count = if positions > 1 { "{pos}/{len}  " } else { "" };
        let status = progress_bar(positions as u64, &format!("{{spinner}} {{elapsed:>4}}  {count}{{wide_msg}}"));
        if !status.is_hidden() {
            status.enable_steady_tick(Duration::from_millis(120));
        }
        Self { status, lists_iterations }
    }

    pub(super) fn show_iteration<G: Game>(&self, position: &G, so_far: &Analysis<G::Move>) {
        let Some(best) = so_far.lines.first() else { return };
        let line = format_line(position, &best.moves[..best.moves.len().min(MOVES_SHOWN)]).join(" ");
        let iteration = format!("{:<20}{:>6}  {line}", depth_text(so_far), score_text::<G>(best, so_far));
        if self.lists_iterations && so_far.elapsed >= LONG_SEARCH && !so_far.exact {
            // A failure to print progress must not stop the search.
            let _ =
                self.status.suspend(|| writeln!(io::stderr(), "{:5.1}s  {iteration}", so_far.elapsed.as_secs_f64()));
        }
        self.status.set_message(iteration);
    }

    pub(super) fn print_answer(&self, answer: &str) -> io::Result<()> {
        self.status.set_message("");
        self.status.inc(1);
        let print = || writeln!(anstream::stdout(), "{answer}");
        if self.status.is_hidden() || !io::stdout().is_terminal() { print() } else { self.status.suspend(print) }
    }
}
