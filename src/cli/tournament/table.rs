//! The standings as a table or JSON, and the progress bar with the running score.

use std::io::{self, Write};

use anstyle::Style;
use indicatif::ProgressBar;
use ratatui::text::Span;

use crate::cli::diagnostics::note;
use crate::cli::progress::progress_bar;
use crate::text::{grouped, joined, printable};
use crate::tournament::stats::{MIN_PAIRS, SprtVerdict};
use crate::tournament::{Ending, MatchReport, Plan, PlayerReport, Report, Shard, SprtReport, Standings, TIME_HEADING};

const BOLD: Style = Style::new().bold();
const NO_FIGURE: &str = "-";

pub(in crate::cli) fn print(report: &Report, plan: &Plan, json: bool) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    if json {
        writeln!(out, "{}", crate::text::json_line(report)?)?;
    } else {
        write_tables(&mut out, report, plan)?;
    }
    if report.repeated_games > 0 {
        note(&format!(
            "{} games repeat others move for move, because there are too few openings ({}); the intervals count them once",
            grouped(report.repeated_games),
            grouped(report.openings)
        ));
    } else if plan.games.div_ceil(plan.sides() as u64) > report.openings
        && report.games > 2 * report.openings * report.matches.len() as u64
    {
        note(&format!("the openings repeat, because there are too few ({})", grouped(report.openings)));
    }
    Ok(())
}

fn write_tables(out: &mut impl Write, report: &Report, plan: &Plan) -> io::Result<()> {
    let mut ranked: Vec<&PlayerReport> = report.players.iter().collect();
    let rank = |player: &PlayerReport| player.elo.or(player.score).unwrap_or(f64::MIN);
    ranked.sort_by(|a, b| rank(b).total_cmp(&rank(a)));

    let shard = if plan.shard == Shard::WHOLE { String::new() } else { format!(", shard {}", plan.shard) };
    let (games, game, rules) = (grouped(report.games), printable(&plan.game), printable(&plan.rules));
    let rules = if plan.table.is_some() { rules } else { format!("{rules} rules") };
    writeln!(out, "{games} games of {game}, {rules}, seed {}{shard}\n", plan.seed)?;
    write_grid(out, &ranking(&ranked))?;
    writeln!(out)?;
    match &report.matches[..] {
        [only] => writeln!(out, "{}", summary(only, report.even_score))?,
        _ => write_grid(out, &cross_table(&ranked, &report.matches))?,
    }
    if report.players.iter().any(|player| player.elo.is_some() && player.elo_error.is_none()) {
        writeln!(out, "An Elo has no interval after a sweep, or without {MIN_PAIRS} pairs of games that vary enough.")?;
    }
    for player in &report.players {
        write_forfeits(out, player)?;
        for caveat in &player.caveats {
            let (name, text, games) = (printable(&player.name), printable(&caveat.text), grouped(caveat.games));
            writeln!(out, "Caution: in {games} of its games, {name} {text}.")?;
        }
    }
    report.sprt.as_ref().map_or(Ok(()), |sprt| writeln!(out, "{}", test_result(sprt)))
}

fn ranking(ranked: &[&PlayerReport]) -> Vec<Vec<String>> {
    const MARGIN_COLUMN: usize = 6;
    let rating = if ranked.len() == 2 { "Elo lead" } else { "Elo" };
    let heading =
        ["   Player", rating, "Score", "Won", "Drawn", "Lost", "Margin", TIME_HEADING].map(String::from).to_vec();
    let rows = ranked.iter().zip(1..).map(|(player, place)| {
        vec![
            label(place, player),
            elo(player.elo, player.elo_error),
            percentage(player.score),
            grouped(player.wins),
            grouped(player.draws),
            grouped(player.losses),
            player.mean_margin.map_or(NO_FIGURE.into(), |margin| format!("{margin:+.1}")),
            format!("{:.2} s", player.cpu_seconds),
        ]
    });
    let mut grid: Vec<_> = std::iter::once(heading).chain(rows).collect();
    if ranked.iter().all(|player| player.mean_margin.is_none()) {
        grid.iter_mut().for_each(|row| drop(row.remove(MARGIN_COLUMN)));
    }
    grid
}

/// The score of each row's player against each column's.
fn cross_table(ranked: &[&PlayerReport], matches: &[MatchReport]) -> Vec<Vec<String>> {
    let score = |player: &str, opponent: &str| {
        matches.iter().find_map(|pairing| match (&pairing.player[..], &pairing.opponent[..]) {
            names if names == (player, opponent) => pairing.score,
            names if names == (opponent, player) => pairing.score.map(|score| 1.0 - score),
            _ => None,
        })
    };
    let heading = std::iter::once("   Score against".into()).chain((1..=ranked.len()).map(|place| place.to_string()));
    let rows = ranked.iter().zip(1..).map(|(player, place)| {
        let cells = ranked.iter().map(|opponent| percentage(score(&player.name, &opponent.name)));
        std::iter::once(label(place, player)).chain(cells).collect()
    });
    std::iter::once(heading.collect()).chain(rows).collect()
}

fn label(place: usize, player: &PlayerReport) -> String {
    format!("{place:<2} {}", printable(&player.name))
}

/// Writes a table. The first row is the heading. The first column is left-aligned and the others right-aligned.
fn write_grid(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |cell: &String| Span::raw(cell).width();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    for (row, style) in rows.iter().zip(std::iter::once(BOLD).chain(std::iter::repeat(Style::new()))) {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, widest))| {
            let padding = " ".repeat(widest - width(cell));
            if column == 0 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(out, "{style}{}{style:#}", joined(cells, "  "))?;
    }
    Ok(())
}

fn summary(pairing: &MatchReport, even_score: Option<f64>) -> String {
    let name = printable(&pairing.player);
    let share = pairing.score_error.map(|error| {
        let (score, error, even) = (percentage(pairing.score), 100.0 * error, percentage(even_score));
        format!("Over deals played from every side, {name} scores {score} ± {error:.1}; an equal would score {even}.")
    });
    let pairs = pairing
        .pairs
        .map(|pairs| format!("Pairs in which {name} took 0, ½, 1, 1½ and 2 points: {}", joined(pairs, " ")));
    let elo = pairing.normalised_elo.map(|elo| format!("; normalised Elo {elo:+.1}")).unwrap_or_default();
    let los = pairing.los.map(|los| format!("Its likelihood of superiority is {}{elo}.", percentage(Some(los))));
    joined([share, pairs, los].into_iter().flatten(), "\n")
}

fn write_forfeits(out: &mut impl Write, player: &PlayerReport) -> io::Result<()> {
    for forfeit in &player.forfeits {
        let (name, games, reason) = (printable(&player.name), grouped(forfeit.games), printable(&forfeit.first_reason));
        let how = match forfeit.ending {
            Ending::Time => "on time",
            Ending::Illegal => "by an illegal move",
            Ending::Crash => "by a crash",
            Ending::Resigned | Ending::Finished => {
                writeln!(out, "{name} resigned {games}.")?;
                continue;
            }
        };
        writeln!(out, "{name} forfeited {games} {how}. In game {} it {reason}.", forfeit.first_index)?;
    }
    Ok(())
}

fn test_result(SprtReport { test, llr, llr_bounds: [low, high], verdict }: &SprtReport) -> String {
    let verdict = match verdict {
        SprtVerdict::H0 => format!("H0 accepted: the first player's lead is nearer {} than {}.", test.elo0, test.elo1),
        SprtVerdict::H1 => format!("H1 accepted: the first player's lead is nearer {} than {}.", test.elo1, test.elo0),
        SprtVerdict::Undecided => "Undecided: it takes more games, from new openings.".into(),
    };
    format!("SPRT of {test}: LLR {llr:+.2} ({low:+.2}, {high:+.2})\n{BOLD}{verdict}{BOLD:#}")
}

pub(super) fn percentage(share: Option<f64>) -> String {
    share.map_or(NO_FIGURE.into(), |share| format!("{:.1}%", 100.0 * share))
}

pub(super) fn elo(elo: Option<f64>, error: Option<f64>) -> String {
    match (elo, error) {
        (Some(elo), Some(error)) => format!("{elo:+.1} ± {error:.1}"),
        (Some(elo), None) => format!("{elo:+.1} ± ?"),
        (None, _) => NO_FIGURE.into(),
    }
}

/// The progress bar, with the running score. It clears itself when dropped.
pub(super) struct ScoreBar(ProgressBar);

impl ScoreBar {
    pub(super) fn new(standings: &Standings) -> Self {
        let plan = standings.plan();
        // The length of an SPRT is not known in advance, so it gets no bar or ETA.
        let template = match plan.sprt {
            Some(_) => "{spinner} {human_pos} games in {elapsed}  {wide_msg}",
            None => "{bar:16} {human_pos}/{human_len}, {eta} left  {wide_msg}",
        };
        let bar = progress_bar(plan.games_in(plan.shard), template).with_position(standings.games());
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
