//! `reverses analyze` for a domino position, as one player sees it.

use std::process::ExitCode;
use std::time::Instant;

use serde::Serialize;

use super::progress::SearchProgress;
use super::{Args, answer_all};
use crate::cli::diagnostics::{refuse_flags, usage};
use crate::cli::input::{DominoReader, DominoRecord, Entry, Input, RecordLabel};
use crate::cli::{domino_text, interrupt};
use crate::dominoes::computer::Computer;
use crate::dominoes::knowledge::Knowledge;
use crate::dominoes::notation::Item;
use crate::dominoes::rules::Variant;
use crate::dominoes::search::{Estimate, Findings};
use crate::dominoes::tile::NUMBERS;
use crate::dominoes::turn::Turn;
use crate::dominoes::{coach, review};
use crate::engine::Agent;
use crate::text::{grouped, joined, json_line, rounded};

/// Standard errors on each side of a 95% interval.
const Z_95: f64 = 1.96;

#[derive(Serialize)]
struct DominoAnalysis {
    position: String,
    game: &'static str,
    seats: usize,
    /// The seat to play, numbered from 1.
    seat: usize,
    best: Option<String>,
    score: f64,
    /// Half the width of the 95% interval. `None` after a single sample.
    score_error: Option<f64>,
    exact: bool,
    pv: Vec<String>,
    nodes: u64,
    samples: u64,
    deals: u64,
    seconds: f64,
    moves: Vec<ScoredMove>,
    holds: Vec<Holding>,
    #[serde(flatten)]
    label: RecordLabel,
}

#[derive(Serialize)]
struct ScoredMove {
    r#move: String,
    score: f64,
    score_error: Option<f64>,
    exact: bool,
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
}

#[derive(Serialize)]
struct Holding {
    seat: usize,
    tiles: usize,
    /// For each number from 0 to 6, the chance that this seat holds a tile with that number.
    numbers: [f64; NUMBERS as usize],
}

pub(super) fn analyze(args: &Args, input: Input, variant: Variant) -> anyhow::Result<ExitCode> {
    refuse_flags(variant.title(), &[("--exact", args.exact), ("--wld", args.answer.wld)])?;
    let entries = input.records::<DominoReader>(args.game.partial_domino_rules(variant)?);
    let settings = args.engine.settings()?;
    let mut computer = Computer::new(&settings).map_err(usage)?;
    answer_all(
        args,
        entries,
        |entries| entries.next_batch(view),
        |positions, answers| {
            let progress = SearchProgress::new(positions.len(), false);
            for Entry { item: known, place, label } in positions.iter().take_while(|_| !interrupt::is_interrupted()) {
                Computer::check(&settings, known.history.rules()).map_err(usage)?;
                let began = Instant::now();
                let findings = computer.assess(known, interrupt::flag());
                let answer = DominoAnalysis::new(known, &findings, args, began.elapsed().as_secs_f64(), label.clone());
                let text = if args.answer.json { json_line(&answer)? } else { answer.text(known) };
                progress.print_answer(&answers.add(place, text))?;
            }
            Ok(())
        },
    )
}

/// What the seat to play knows.
fn view((item, _): DominoRecord) -> Result<Knowledge, String> {
    match item {
        Item::Position(known) => Ok(*known),
        Item::Match(record) => review::last_view(&record),
    }
}

impl DominoAnalysis {
    fn new(known: &Knowledge, findings: &Findings, args: &Args, seconds: f64, label: RecordLabel) -> Self {
        let (rules, best) = (known.history.rules(), findings.estimates[0]);
        let error = |estimate: &Estimate| Some(rounded::<3>(Z_95 * estimate.error)).filter(|error| error.is_finite());
        // A score is exact only if the hand ends here, with the same result in every possible deal. Any other score
        // depends on a model of the players.
        let is_exact = |estimate: &Estimate| {
            let ends_here = estimate.turn.is_none_or(|turn| turn.tiles() == known.hand);
            ends_here && estimate.error == 0.0 && findings.samples >= findings.deals
        };
        let scored = |estimate: &Estimate| {
            let turn = estimate.turn?;
            Some(ScoredMove {
                r#move: turn.to_string(),
                score: rounded::<3>(estimate.worth),
                score_error: error(estimate),
                exact: is_exact(estimate),
                pv: vec![turn.to_string()],
                reasons: match (args.explain, findings.estimates.len()) {
                    (false, _) => Vec::new(),
                    (true, 1) if matches!(turn, Turn::Lay(_)) => vec!["it is your only play".into()],
                    (true, _) => coach::reasons(known, turn),
                },
            })
        };
        let holding = |seat| Holding {
            seat: seat + 1,
            tiles: known.history.tiles_left(seat),
            numbers: known.chances(seat).map(rounded::<4>),
        };
        Self {
            position: known.to_string(),
            game: rules.variant.name(),
            seats: rules.seats().len(),
            seat: known.seat + 1,
            best: best.turn.map(|turn| turn.to_string()),
            score: rounded::<3>(best.worth),
            score_error: error(&best),
            exact: findings.estimates.iter().all(is_exact),
            pv: best.turn.iter().map(ToString::to_string).collect(),
            nodes: findings.nodes,
            samples: findings.samples,
            deals: findings.deals,
            seconds: rounded::<6>(seconds),
            moves: findings.estimates.iter().take(args.answer.moves).filter_map(scored).collect(),
            holds: rules.seats().filter(|&seat| seat != known.seat).map(holding).collect(),
            label,
        }
    }

    fn text(&self, known: &Knowledge) -> String {
        let points = |score: f64, error: Option<f64>| {
            format!("{score:+6.2} +/- {}", error.map_or("?".into(), |error| format!("{error:.2}")))
        };
        let plays = self.moves.iter().map(|scored| {
            format!("{:8}{}  {}", scored.r#move, points(scored.score, scored.score_error), scored.reasons.join("; "))
                .trim_end()
                .to_owned()
        });
        let plays = match self.best {
            Some(_) => format!("Play    Net points of the hand\n{}", joined(plays, "\n")),
            None => format!("The hand is over. Net points: {}", points(self.score, self.score_error).trim()),
        };
        let numbers = joined((0..NUMBERS).map(|number| format!("{number:5}")), "");
        let holds = self.holds.iter().map(|Holding { seat, numbers, .. }| {
            format!("Seat {seat}{:13}{}", "", joined(numbers.map(percentage), ""))
        });
        let (samples, deals) = (grouped(self.samples), grouped(self.deals));
        format!(
            "{}\n\n{plays}\n\nChance of holding a{numbers}\n{}\n\n{samples} samples, drawn with repeats from the {deals} deals that fit, in {:.2} s.",
            domino_text::table(known),
            joined(holds, "\n"),
            self.seconds
        )
    }
}

/// Only a certainty is shown as 0% or 100%.
fn percentage(chance: f64) -> String {
    let percent = if chance > 0.0 && chance < 1.0 { (100.0 * chance).clamp(1.0, 99.0) } else { 100.0 * chance };
    format!("{percent:4.0}%")
}
