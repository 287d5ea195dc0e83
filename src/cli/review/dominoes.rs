//! `reverses review` for a match of dominoes.

use std::process::ExitCode;

use serde::Serialize;

use super::{Args, GameReviewer, review_all};
use crate::cli::diagnostics::{refuse_flags, usage};
use crate::cli::input::{DominoReader, DominoRecord, Entry, Input};
use crate::cli::interrupt;
use crate::dominoes::computer::Computer;
use crate::dominoes::contest::Match;
use crate::dominoes::notation::Item;
use crate::dominoes::review::{Decision, Judgement, decisions, user_seat};
use crate::dominoes::rules::Variant;
use crate::dominoes::{coach, narrator};
use crate::engine::{Agent, Settings};
use crate::game::Record;
use crate::sort::SortFew;
use crate::text::{joined, printable, rounded};

/// The default node limit for each play. A match to 100 then takes a few seconds.
const DEFAULT_NODES: u64 = 400_000;

#[derive(Serialize)]
struct Review {
    game: &'static str,
    /// Each seat's player, if the record names one.
    seats: Vec<Option<String>>,
    /// The points that each seat lost by mistakes.
    lost: Vec<f64>,
    moves: Vec<Play>,
}

#[derive(Serialize)]
struct Play {
    r#move: String,
    score: f64,
    best: String,
    loss: f64,
    exact: bool,
    /// Whether the loss is too large to be sampling noise.
    mistake: bool,
    /// `hand`, `turn` and `seat` count from 1.
    hand: usize,
    turn: usize,
    seat: usize,
    /// What the player knew, as `analyze` takes it.
    position: String,
    #[serde(skip)]
    advice: String,
}

pub(super) fn review(args: &Args, input: Input, variant: Variant) -> anyhow::Result<ExitCode> {
    let files = [("--html", args.html.is_some()), ("--annotate", args.annotate.is_some())];
    args.filter.refuse_for_dominoes()?;
    refuse_flags(
        variant.title(),
        &[files, [("--given", args.given.is_some_and(|given| given > 0)), ("--effort", args.effort.is_some())]]
            .concat(),
    )?;
    let mut entries = input.records(args.game.partial_domino_rules(variant)?);
    let mut settings = args.engine.settings()?;
    if !settings.has_limit() && settings.level.is_none() {
        settings.nodes = Some(DEFAULT_NODES);
    }
    let computer = Computer::new(&settings).map_err(usage)?;
    review_all(&mut MatchReviewer { args, settings, computer, is_first: true }, &mut entries)?;
    entries.finish()
}

struct MatchReviewer<'a> {
    args: &'a Args,
    settings: Settings,
    computer: Computer,
    is_first: bool,
}

impl GameReviewer for MatchReviewer<'_> {
    type Reader = DominoReader;
    type Game = Box<Record<Match>>;

    fn accept(&self, (item, _): DominoRecord) -> Result<Self::Game, String> {
        match item {
            Item::Match(record) if !decisions(record.last(), user_seat(&record)).is_empty() => Ok(record),
            Item::Match(_) => Err("there are no plays to review".into()),
            Item::Position(_) => Err("this is one player's view, not a match; use `reverses analyze`".into()),
        }
    }

    fn review(
        &mut self,
        games: &[Entry<Self::Game>],
        index: usize,
        progress: &dyn Fn(f64),
    ) -> anyhow::Result<Option<String>> {
        let Entry { item: record, place, .. } = &games[index];
        Computer::check(&self.settings, record.last().rules()).map_err(usage)?;
        let decisions = decisions(record.last(), user_seat(record));
        let plays = decisions.iter().enumerate().map(|(done, decision)| {
            progress(done as f64 / decisions.len() as f64);
            Play::judged(decision, &mut self.computer)
        });
        let Some(plays) = plays.collect() else { return Ok(None) };
        let review = Review::new(record, plays);
        Ok(Some(match self.args.json {
            true => crate::text::json_line(&review)?,
            false if std::mem::take(&mut self.is_first) => review.text(record.last(), self.args.mistakes),
            false => format!("\n{}\n{}", printable(place), review.text(record.last(), self.args.mistakes)),
        }))
    }
}

impl Play {
    /// `None` if the user interrupts.
    fn judged(decision: &Decision, computer: &mut Computer) -> Option<Self> {
        let Decision { hand, known, played } = decision;
        let findings = computer.assess(known, interrupt::flag());
        let judged = Some(Judgement::new(decision, &findings)).filter(|_| !interrupt::is_interrupted())?;
        Some(Self {
            r#move: played.to_string(),
            score: rounded::<2>(judged.played.worth),
            best: judged.best.turn.unwrap_or(*played).to_string(),
            loss: rounded::<2>(judged.loss()),
            exact: false,
            mistake: judged.is_mistake(),
            hand: hand + 1,
            turn: known.history.turns().len() + 1,
            seat: known.seat + 1,
            position: known.to_string(),
            advice: coach::hint(known, &findings),
        })
    }
}

impl Review {
    fn new(record: &Record<Match>, moves: Vec<Play>) -> Self {
        let (rules, seats) = (record.last().rules(), 1..=record.last().rules().seats().len());
        let lost = |seat| {
            rounded::<2>(moves.iter().filter(|play| play.seat == seat && play.mistake).map(|play| play.loss).sum())
        };
        let name = |seat| record.tag(&format!("Seat{seat}")).map(printable);
        Self {
            game: rules.variant.name(),
            seats: seats.clone().map(name).collect(),
            lost: seats.map(lost).collect(),
            moves,
        }
    }

    fn text(&self, game: &Match, explained: usize) -> String {
        let rules = game.rules();
        let mut lines =
            vec![format!("{}, {rules}. Each play is judged by what its player could know.", rules.variant.title())];
        for plays in self.moves.chunk_by(|a, b| a.hand == b.hand) {
            lines.push(format!("\nHand {}\nTurn  Seat  Play     Points  Better", plays[0].hand));
            lines.extend(plays.iter().map(|play| {
                let better = if play.mistake { format!("  {}, by {:.2}", play.best, play.loss) } else { String::new() };
                format!("{:4}  {:4}  {:8}{:+7.2}{better}", play.turn, play.seat, play.r#move, play.score)
            }));
            lines.extend(Some(narrator::hand_report(game.hand(plays[0].hand - 1))).filter(|report| !report.is_empty()));
        }
        let mut worst: Vec<_> = self.moves.iter().filter(|play| play.mistake).collect();
        worst.sort_few_by(|a, b| b.loss.total_cmp(&a.loss));
        lines.extend(worst.iter().take(explained).map(
            |Play { hand, turn, seat, r#move, loss, position, advice, .. }| {
                format!("\nHand {hand}, turn {turn}: seat {seat} lost {loss:.2} by {move}.\n  {position}\n  {advice}")
            },
        ));
        lines.push(format!("\n{}", narrator::score_line(rules, &game.current().scores())));
        let seats = self.seats.iter().zip(&self.lost).zip(1..);
        lines.extend(seats.filter(|&(_, seat)| self.moves.iter().any(|play| play.seat == seat)).map(
            |((name, lost), seat)| {
                let (name, count) = (
                    name.as_ref().map(|name| format!(" ({name})")),
                    worst.iter().filter(|play| play.seat == seat).count(),
                );
                format!(
                    "Seat {seat}{} lost {lost:.2} points in {count} mistake{}.",
                    name.unwrap_or_default(),
                    if count == 1 { "" } else { "s" }
                )
            },
        ));
        joined(lines, "\n")
    }
}
