//! Searches a batch of positions, each from a cleared engine, and prints the answers in order.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use super::progress::SearchProgress;
use crate::cli::input::Problem;
use crate::cli::{diagnostics::usage, interrupt};
use crate::engine::EnginePool;
use crate::engine::{Engine, Goal, Request, Searchable, Settings};
use crate::parallel::all_cores;
use crate::search::{Analysis, Progress};

/// An endgame of up to this many plies takes one thread well under a second.
const SMALL_ENDGAME: u32 = 20;
/// A midgame search of up to this depth also takes one thread well under a second.
const SMALL_DEPTH: u32 = 10;
/// Small searches run one per thread if there are at least this many per thread. With fewer, too many threads would be
/// idle at the end.
const MIN_SEARCHES_PER_THREAD: usize = 2;

pub(in crate::cli) struct BatchSearch {
    pub(in crate::cli) settings: Settings,
    pub(in crate::cli) goal: Goal,
    pub(in crate::cli) lines: usize,
    /// Whether the answers will be checked against the scores that the file states.
    pub(in crate::cli) checks_scores: bool,
}

impl BatchSearch {
    /// Prints `describe`'s text for each answer. After an interrupt, it prints the current answer and stops.
    pub(in crate::cli) fn run<G: Searchable>(
        &self,
        problems: &[Problem<G>],
        mut describe: impl FnMut(&Problem<G>, &Analysis<G::Move>) -> String,
    ) -> anyhow::Result<()> {
        let (status, interrupted) = (SearchProgress::new(problems.len(), !self.checks_scores), interrupt::flag());
        let mut print = |(problem, analysis): (&Problem<G>, Analysis<G::Move>)| match status
            .print_answer(&describe(problem, &analysis))
        {
            Ok(()) if !interrupted.load(Ordering::Relaxed) => ControlFlow::Continue(()),
            last => ControlFlow::Break(last),
        };
        for alike in problems.chunk_by(|one, next| self.is_small(one) == self.is_small(next)) {
            let (small, threads) = (self.is_small(&alike[0]), self.settings.threads.unwrap_or_else(all_cores));
            let flow = if small && threads > 1 && alike.len() >= MIN_SEARCHES_PER_THREAD * threads {
                let mut engines = EnginePool::new(&self.settings).map_err(usage)?;
                engines.run(alike.iter(), |engine, problem| (problem, self.search(engine, problem, None)), &mut print)
            } else {
                let mut engine = Engine::new(&self.settings).map_err(usage)?;
                alike.iter().try_for_each(|problem| {
                    engine.clear();
                    let show = |so_far: &Analysis<G::Move>| status.show_iteration(&problem.position, so_far);
                    print((problem, self.search(&mut engine, problem, Some(&show))))
                })
            };
            if let ControlFlow::Break(last) = flow {
                return Ok(last?);
            }
        }
        Ok(())
    }

    fn is_small<G: Searchable>(&self, Problem { position, .. }: &Problem<G>) -> bool {
        let to_the_end = self.goal != Goal::Estimate || position.is_to_be_solved(&self.settings);
        position.plies_left().is_some_and(|plies| plies <= SMALL_ENDGAME)
            || !to_the_end && self.settings.depth.is_some_and(|depth| depth <= SMALL_DEPTH)
    }

    fn search<G: Searchable>(
        &self,
        engine: &mut Engine<G>,
        problem: &Problem<G>,
        progress: Option<&Progress<G::Move>>,
    ) -> Analysis<G::Move> {
        let stop = Some(interrupt::flag());
        let request = Request { goal: self.goal, lines: self.lines, stop, progress, ..Request::default() };
        let first = engine.search(&problem.position, &request);
        let Some(rival) = unchecked_best_move(problem, &first).filter(|_| self.checks_scores && first.exact) else {
            return first;
        };
        let second = engine.search(&problem.position, &Request { also: Some(rival), ..request });
        Analysis { nodes: first.nodes + second.nodes, elapsed: first.elapsed + second.elapsed, ..second }
    }
}

/// The file's best move, if the file has no score for the move that the search chose. The two may be equally good.
fn unchecked_best_move<G: Searchable>(problem: &Problem<G>, analysis: &Analysis<G::Move>) -> Option<G::Move> {
    let is_stated = problem.stated.iter().any(|&(stated, _)| stated == analysis.best_move());
    let stated_moves = problem.stated.iter().filter_map(|&(stated, score)| Some((stated?, score)));
    stated_moves.max_by_key(|&(_, score)| score).filter(|_| !is_stated).map(|(stated, _)| stated)
}
