//! The root: passes of growing effort, aspiration windows and several best moves.

use std::time::Instant;

use super::analysis::{Analysis, Line};
use super::line;
use super::moves::MoveList;
use super::negamax::{Best, Frame};
use super::table::{Known, Table};
use super::tree::{Depth, Selectivity, Tree, Window};
use super::worker::{Limits, Shared, Stopped, Worker};
use crate::game::Score;

/// Below this depth a full window costs no more than a narrow one that fails.
const FIRST_ASPIRATION_DEPTH: Depth = 5;
/// The table that a pass gets for each node of the passes before it.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Touching this much new memory takes a tenth of a second at worst.
const TABLE_BYTES_PER_SECOND: f64 = 32e6;

pub(crate) type Progress<'a, M> = dyn Fn(&Analysis<M>) + Sync + 'a;

/// One search of the root. Each leaves moves in the table and a centre for the next one's window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub(crate) depth: Depth,
    pub(crate) selectivity: Selectivity,
    /// Scores outside this need only be known to lie outside it.
    pub(crate) of_interest: Window,
    /// Half the width of the first window, around the last pass's score.
    pub(crate) aspiration: Score,
    /// See `Analysis::confidence`.
    pub(crate) confidence: Option<u8>,
    /// The table that it needs, where the passes before it are no guide.
    pub(crate) table_bytes: u64,
}

impl Pass {
    pub(crate) fn new(depth: Depth, selectivity: Selectivity, aspiration: Score) -> Self {
        Self { depth, selectivity, of_interest: Window::FULL, aspiration, confidence: None, table_bytes: 0 }
    }
}

/// What the engine wants from a search, whatever the game.
pub(crate) struct Job<'a, M> {
    pub(crate) table: &'a Table,
    pub(crate) limits: Limits<'a>,
    /// Whether the search runs inside a thread pool of its own.
    pub(crate) parallel: bool,
    /// How many of the best moves get a true score.
    pub(crate) lines: usize,
    /// A move that gets one too.
    pub(crate) also: Option<M>,
    /// Whether an exact score must come with its line to the end of the game.
    pub(crate) prove_lines: bool,
    pub(crate) progress: Option<&'a Progress<'a, M>>,
}

/// Runs the passes until they or the limits end. The first one is always completed.
pub(crate) fn deepen<T: Tree>(
    tree: &T,
    node: &T::Node,
    passes: impl IntoIterator<Item = Pass>,
    job: &Job<T::Move>,
) -> Analysis<T::Move> {
    let shared = Shared::new(job.table, job.limits, job.parallel);
    let mut root = Root::new(tree, node, job, &shared);
    for (number, pass) in passes.into_iter().enumerate() {
        let out_of_time = || job.limits.last_start.is_some_and(|last| Instant::now() >= last);
        if root.is_settled() || number > 0 && (root.worker.poll().is_err() || out_of_time()) {
            break;
        }
        if root.run(pass).is_err() {
            break;
        }
        root.worker.obey_limits();
        if let Some(progress) = job.progress {
            progress(&root.analysis());
        }
    }
    if job.prove_lines {
        // A limit only cuts the lines short.
        let _ = root.prove_lines();
    }
    root.analysis()
}

/// A move at the root, with the latest that is known about it.
struct Candidate<M> {
    legal_move: M,
    /// Its place in `Tree::moves`.
    index: u8,
    score: Option<Score>,
    exact: bool,
    /// The depth of the search after the move.
    depth: Depth,
    proven_line: Vec<M>,
}

struct Root<'a, T: Tree> {
    tree: &'a T,
    node: &'a T::Node,
    job: &'a Job<'a, T::Move>,
    worker: Worker<'a>,
    /// The best come first; only `job.lines` of them, and `job.also`, have true scores.
    candidates: Vec<Candidate<T::Move>>,
    completed: Option<Pass>,
    began: Instant,
}

impl<'a, T: Tree> Root<'a, T> {
    fn new(tree: &'a T, node: &'a T::Node, job: &'a Job<'a, T::Move>, shared: &'a Shared<'a>) -> Self {
        let mut list = MoveList::new();
        tree.moves(node, &mut list);
        let hint = job.table.recall(tree.key(node)).and_then(Known::best);
        let mut candidates: Vec<_> = (list.remaining().iter())
            .map(|listed| Candidate {
                legal_move: listed.legal_move,
                index: listed.index,
                score: None,
                exact: false,
                depth: 0,
                proven_line: Vec::new(),
            })
            .collect();
        candidates.sort_by_key(|candidate| Some(candidate.index) != hint);
        let mut worker = Worker::new(shared, Selectivity::NONE);
        worker.nodes = 1;
        Self { tree, node, job, worker, candidates, completed: None, began: Instant::now() }
    }

    /// The places of the candidates that the job asks about.
    fn wanted(&self) -> Vec<usize> {
        let is_wanted =
            |&at: &usize| at < self.job.lines.max(1) || Some(self.candidates[at].legal_move) == self.job.also;
        (0..self.candidates.len()).filter(is_wanted).collect()
    }

    fn is_settled(&self) -> bool {
        self.wanted().into_iter().all(|at| self.candidates[at].exact)
    }

    fn make_room(&self, pass: Pass) {
        let wanted = pass.table_bytes.max(self.worker.total_nodes().saturating_mul(TABLE_BYTES_PER_NODE));
        let left = self.job.limits.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let affordable = left.map_or(u64::MAX, |left| (left.as_secs_f64() * TABLE_BYTES_PER_SECOND) as u64);
        self.job.table.grow_to(wanted.min(affordable));
    }

    fn run(&mut self, pass: Pass) -> Result<(), Stopped> {
        self.make_room(pass);
        self.worker.selectivity = pass.selectivity;
        let count = self.candidates.len();
        let contested = if self.job.lines >= count { 0 } else { self.job.lines.max(1) };
        for place in 0..contested {
            self.find_best(place..count, pass)?;
        }
        for place in self.wanted().into_iter().filter(|&place| place >= contested) {
            // A selective pass must not turn a proven win back into an estimate.
            if !self.candidates[place].exact {
                self.find_best(place..place + 1, pass)?;
            }
        }
        self.candidates[..self.job.lines.min(count)].sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        if let [first, ..] = &self.candidates[..]
            && let Some(score) = first.score
        {
            let best = Best { score, index: first.index };
            Frame::new(self.tree, self.node, pass.depth).record(
                &self.worker,
                self.tree.key(self.node),
                best,
                pass.of_interest,
            );
        }
        self.completed = Some(pass);
        Ok(())
    }

    /// Brings the best candidate in `places` to the front of them, with its score.
    fn find_best(&mut self, places: std::ops::Range<usize>, pass: Pass) -> Result<(), Stopped> {
        let mut frame = Frame::new(self.tree, self.node, pass.depth);
        frame.choices = self.candidates.len();
        let candidates = &mut self.candidates[places];
        let guess = candidates[0].score.filter(|_| pass.depth >= FIRST_ASPIRATION_DEPTH);
        let mut aspiration = Aspiration::new(guess, pass, frame.grain);
        loop {
            let mut list = MoveList::new();
            candidates.iter().for_each(|candidate| list.push(candidate.legal_move));
            let window = aspiration.window;
            let best = line::search_among(&frame, &mut self.worker, &mut list, Some(0), window)?;
            let answer = aspiration.answer(best.score);
            // A move that fails high is kept at once, in case the search is stopped.
            if best.score > window.alpha {
                candidates[..=usize::from(best.index)].rotate_right(1);
            } else if answer.is_none() {
                continue;
            }
            let front = &mut candidates[0];
            front.score = Some(answer.unwrap_or(best.score));
            front.depth = self.tree.depth_after(front.legal_move, frame.choices, pass.depth);
            front.exact = answer.is_some_and(|score| {
                let final_word = self.tree.reaches_end(self.node, pass.depth) || self.tree.is_decided(score);
                final_word && self.tree.proves(score, pass.depth, pass.selectivity) && pass.of_interest.contains(score)
            });
            if answer.is_some() {
                return Ok(());
            }
        }
    }

    fn prove_lines(&mut self) -> Result<(), Stopped> {
        for place in self.wanted() {
            let candidate = &mut self.candidates[place];
            let child = self.tree.play(self.node, candidate.legal_move);
            if let (Some(score), true) = (candidate.score, candidate.exact) {
                candidate.proven_line.push(candidate.legal_move);
                line::prove(self.tree, &mut self.worker, child, candidate.depth, -score, &mut candidate.proven_line)?;
            }
        }
        Ok(())
    }

    fn line(&self, candidate: &Candidate<T::Move>) -> Option<Line<T::Move>> {
        let mut moves = candidate.proven_line.clone();
        if moves.is_empty() {
            moves.push(candidate.legal_move);
            let child = self.tree.play(self.node, candidate.legal_move);
            // Unproven moves must not pass for the line of an exact score.
            if !(candidate.exact && self.tree.reaches_end(&child, candidate.depth)) {
                line::recall(self.tree, &self.worker, child, candidate.depth, &mut moves);
            }
        }
        Some(Line { moves, score: candidate.score?, exact: candidate.exact })
    }

    fn analysis(&self) -> Analysis<T::Move> {
        let mut lines: Vec<_> = self.wanted().into_iter().filter_map(|at| self.line(&self.candidates[at])).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        let score = lines.first().map_or_else(|| self.tree.final_score(self.node), |line| line.score);
        // When every move has a line, the best is proven only if none of the others can overtake it.
        let exact = lines.first().is_none_or(|first| {
            first.exact && (self.tree.is_decided(first.score) || lines.iter().all(|line| line.exact))
        });
        Analysis {
            lines,
            score,
            exact,
            depth: self.completed.map_or(0, |pass| pass.depth as u32),
            nodes: self.worker.total_nodes(),
            elapsed: self.began.elapsed(),
            confidence: self.completed.and_then(|pass| pass.confidence),
            from_book: false,
        }
    }
}

/// A narrow window around a guess, moved until it holds the score.
struct Aspiration {
    window: Window,
    /// Failed searches have shown the score to be at least `alpha` and at most `beta`.
    shown: Window,
    of_interest: Window,
    step: Score,
    grain: Score,
}

impl Aspiration {
    fn new(guess: Option<Score>, pass: Pass, grain: Score) -> Self {
        let Pass { of_interest, aspiration: step, .. } = pass;
        let window = guess.map_or(of_interest, |guess| {
            let centre = Score((guess.0 + grain.0 / 2).div_euclid(grain.0) * grain.0);
            let centre = centre.clamp(of_interest.alpha + grain, of_interest.beta - grain);
            Window { alpha: (centre - step).max(of_interest.alpha), beta: (centre + step).min(of_interest.beta) }
        });
        Self { window, shown: Window::FULL, of_interest, step, grain }
    }

    /// The root's score, if `found` settles it. Otherwise moves the window.
    fn answer(&mut self, found: Score) -> Option<Score> {
        if self.window.contains(found) || !self.of_interest.contains(found) {
            return Some(found);
        }
        if found >= self.window.beta {
            self.shown.alpha = found;
            self.window = Window { alpha: found - self.grain, beta: (found + self.step).min(self.of_interest.beta) };
        } else {
            self.shown.beta = found;
            self.window = Window { alpha: (found - self.step).max(self.of_interest.alpha), beta: found + self.grain };
        }
        self.step = self.step + self.step;
        // Selective searches can contradict each other, and would go back and forth for ever.
        (self.shown.alpha >= self.shown.beta).then_some(found)
    }
}
