//! Background analysis for a study: live scores of the current position, and a review of a whole line.

use std::collections::HashMap;
use std::time::Duration;

use super::board::StudyBoard;
use crate::engine::background::{Background, Job};
use crate::engine::{Engine, Request, Settings, SettingsError};
use crate::game::Colour;
use crate::game::variations::NodeId;
use crate::play::history::History;
use crate::play::lead::Lead;
use crate::playable::BoardGame;
use crate::playable::starts::{RANDOM_MOVES, random_moves};
use crate::review::{Judgement, Progress, Review, Reviewer, Scope};
use crate::search::Analysis;

/// With this many empty squares or fewer, the search goes straight to an exact solve.
const SOLVE_AT: u32 = 22;
/// The hash size is modest, since a study stays open for hours beside a review and an archive.
const HASH_MIB: usize = 64;

/// The analysis of a position so far.
pub(crate) struct Findings<G: BoardGame> {
    pub(crate) analysis: Analysis<G::Move>,
    /// Whether the search has finished.
    pub(crate) is_final: bool,
}

/// A move's place among the worst few of its player.
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    pub(crate) side: Colour,
    /// From 1.
    pub(crate) place: usize,
    pub(crate) out_of: usize,
    pub(crate) is_turning_point: bool,
}

struct Reviewing<G: BoardGame> {
    /// Sends drafts, and then the final review with the flag set.
    job: Job<(Review<G>, bool)>,
    /// For each of the line's stops, in order, its node and the node after the move made there.
    stops: Vec<(NodeId, Option<NodeId>)>,
}

/// Never blocks its caller, and caches its results for each node of the tree.
pub(crate) struct Analyst<G: BoardGame> {
    settings: Settings,
    /// `None` after `rest`.
    engine: Option<Background<Engine<G>>>,
    search: Option<(NodeId, Job<Findings<G>>)>,
    findings: HashMap<NodeId, Findings<G>>,
    reviewing: Option<Reviewing<G>>,
    /// The review's judgement of each move, keyed by the node that the move leads to.
    judgements: HashMap<NodeId, Judgement<G>>,
    /// Keyed like `judgements`.
    ranks: HashMap<NodeId, Rank>,
    /// The review's value of each node. These are all on one scale, unlike live scores.
    values: HashMap<NodeId, Lead>,
    pub(crate) review: Option<Review<G>>,
}

impl<G: BoardGame> Analyst<G> {
    /// Unless `settings` limit it, a search goes on until it is exact.
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let engine = Some(Background::new(&Self::unending(settings))?);
        let (findings, judgements, ranks, values) = Default::default();
        Ok(Self {
            settings: settings.clone(),
            engine,
            search: None,
            findings,
            reviewing: None,
            judgements,
            ranks,
            values,
            review: None,
        })
    }

    fn unending(settings: &Settings) -> Settings {
        let unending =
            Settings { nodes: Some(u64::MAX), exact_at: G::CAN_BE_SOLVED.then_some(SOLVE_AT), ..Settings::default() };
        let sized = Settings { hash_mib: settings.hash_mib.or(Some(HASH_MIB)), ..settings.clone() };
        let sized = sized.with_book_by_default();
        if settings.has_limit() || settings.level.is_some() { sized } else { sized.over(unending) }
    }

    /// Switches the search to `history`'s current position, and collects any new results.
    pub(crate) fn follow(&mut self, history: &History<G>) -> Result<(), SettingsError> {
        let node = history.node();
        self.search.take_if(|(searched, _)| *searched != node);
        if self.search.is_none() && self.findings.get(&node).is_none_or(|known| !known.is_final) {
            self.search = Some((node, self.start_search(history.position().clone())?));
        }
        while let Some(found) = self.search.as_ref().and_then(|(_, job)| job.report(Duration::ZERO)) {
            self.search.take_if(|_| found.is_final);
            // A restarted search replaces the cached result only once it has reached the same depth.
            let effort = |found: &Findings<G>| (found.is_final, found.analysis.depth, found.analysis.confidence);
            if self.findings.get(&node).is_none_or(|known| effort(known) <= effort(&found)) {
                self.findings.insert(node, found);
            }
        }
        while let Some((review, is_final)) =
            self.reviewing.as_ref().and_then(|reviewing| reviewing.job.report(Duration::ZERO))
        {
            self.store_review(review, is_final);
        }
        Ok(())
    }

    fn start_search(&mut self, position: G) -> Result<Job<Findings<G>>, SettingsError> {
        let engine = self.engine.take().map_or_else(|| Background::new(&Self::unending(&self.settings)), Ok)?;
        Ok(self.engine.insert(engine).start(move |engine, stop, reports| {
            // The receiver is gone once the position has changed.
            let report = |analysis, is_final| _ = reports.send(Findings { analysis, is_final });
            let progress = |so_far: &Analysis<G::Move>| report(so_far.clone(), false);
            let request =
                Request { lines: usize::MAX, stop: Some(stop), progress: Some(&progress), ..Request::default() };
            report(engine.search(&position, &request), true);
        }))
    }

    /// Stops the live search and frees its transposition table, until the next `follow`.
    pub(crate) fn rest(&mut self) {
        (self.search, self.engine) = (None, None);
    }

    /// Begins to review the whole line that `board` is on.
    pub(crate) fn start_review(&mut self, board: &StudyBoard<G>) -> Result<(), SettingsError> {
        let (history, given) = (&board.history, random_moves(board.tag(RANDOM_MOVES)));
        let mut reviewer = Reviewer::new(&self.settings, Scope::default())?;
        let record = history.tree().record_to(history.node_at(history.last_ply()));
        let job = Job::start(move |stop, reports| {
            // The receiver is gone once the study is closed.
            let report = |review, is_final| _ = reports.send((review, is_final));
            let whole = reviewer.review(&record, given, stop, |progress| {
                if let Progress::Draft(draft) = progress {
                    report(draft.clone(), false);
                }
            });
            whole.into_iter().for_each(|review| report(review, true));
        });
        let stop = |ply| (history.node_at(ply), (ply < history.last_ply()).then(|| history.node_at(ply + 1)));
        (self.reviewing, self.review) = (Some(Reviewing { job, stops: history.stops().map(stop).collect() }), None);
        Ok(())
    }

    /// Stores a review. A draft only fills in the graph: moves are judged when the review is final.
    fn store_review(&mut self, review: Review<G>, is_final: bool) {
        let Some(Reviewing { stops, .. }) = &self.reviewing else { return };
        for judged in &review.moves {
            self.values.insert(stops[judged.number].0, Lead(judged.value_for(Colour::Black)));
            self.values.insert(stops[judged.number - 1].0, Lead::of(judged.mover(), judged.before));
        }
        if !is_final {
            return;
        }
        let node_of = |judged: &Judgement<G>| stops[judged.number - 1].1.expect("a move is made there");
        for judged in &review.moves {
            self.ranks.remove(&node_of(judged));
            self.judgements.insert(node_of(judged), judged.clone());
        }
        let turn = review.turning_point().map(|turn| turn.number);
        for side in Colour::BOTH {
            let worst = review.worst_of(side);
            for (place, judged) in (1..).zip(&worst) {
                let is_turning_point = turn == Some(judged.number);
                self.ranks.insert(node_of(judged), Rank { side, place, out_of: worst.len(), is_turning_point });
            }
        }
        (self.review, self.reviewing) = (Some(review), None);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.search.is_some() || self.is_reviewing()
    }

    pub(crate) fn is_reviewing(&self) -> bool {
        self.reviewing.is_some()
    }

    pub(crate) fn findings(&self, node: NodeId) -> Option<&Findings<G>> {
        self.findings.get(&node)
    }

    /// The review's judgement of the move at `ply`.
    pub(crate) fn judgement(&self, history: &History<G>, ply: usize) -> Option<&Judgement<G>> {
        self.judgements.get(&history.node_at(ply + 1))
    }

    /// The rank of the move at `ply`, if it is among its player's worst.
    pub(crate) fn rank(&self, history: &History<G>, ply: usize) -> Option<Rank> {
        self.ranks.get(&history.node_at(ply + 1)).copied()
    }

    /// Who is ahead at `ply`, if that is known yet.
    pub(crate) fn lead(&self, history: &History<G>, ply: usize) -> Option<Lead> {
        let node = history.node_at(ply);
        let mover = history.position_at(ply).to_move();
        let live = self.findings(node).map(|found| Lead::of(mover, found.analysis.value()));
        live.filter(|lead| lead.is_proven()).or(self.values.get(&node).copied()).or(live)
    }
}
