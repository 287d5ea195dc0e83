//! The engine for a board game: its table and threads, its limits, and its choice of a move.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::agent::Agent;
use super::book::{PackedBook, with_book};
use super::clock::Clock;
use super::request::{Goal, Request};
use super::searchable::Searchable;
use super::settings::{Settings, SettingsError, SettingsErrorKind};
use crate::game::{Game, Score};
use crate::parallel::{STACK_BYTES, all_cores};
use crate::search::table::Table;
use crate::search::time_manager::PreparationTime;
use crate::search::worker::Limits;
use crate::search::{Analysis, Job, Line, finishing};

pub(crate) const DEFAULT_HASH_MIB: usize = 256;
/// How long a search takes when nothing else limits it.
const DEFAULT_TIME: Duration = Duration::from_millis(900);
/// How long a proof may take when nothing else limits it, in a game where it may never come.
const PROOF_TIME: Duration = Duration::from_secs(10);
/// Pondering stops after this long: the opponent has probably left, and the cores need not stay busy.
const MAX_PONDER_TIME: Duration = Duration::from_secs(60);
/// What a varied book move gives away adds up over the opening. A level is played for pleasure; any other engine is
/// meant to win, and so takes only this fraction of the slack.
const SLACK_DIVISOR_WITHOUT_A_LEVEL: i32 = 4;

pub(crate) struct Engine<G: Searchable> {
    /// With the level's preset filled in.
    pub(super) settings: Settings,
    pub(super) state: G::State,
    /// For a level with a fraction, the `settings` and `state` of the whole level above.
    above: Option<(Settings, G::State)>,
    /// The user's own if the settings name one, and otherwise the built-in one, even if it is off.
    pub(super) book: PackedBook<G>,
    table: Table,
    /// `None` for one thread, which is then the caller's.
    pool: Option<ThreadPool>,
    rng: ChaCha8Rng,
    /// The rule set that the table's scores were found under. A change of rules clears the table.
    rules: Option<G::Rules>,
}

impl<G: Searchable> Engine<G> {
    pub(crate) fn new(settings: &Settings) -> Result<Self, SettingsError> {
        if settings.policy.is_some() || settings.memory.is_some() {
            return Err(SettingsErrorKind::Unsupported
                .because(format!("policy and memory are for hidden hands; leave them out for {}", G::NAME)));
        }
        let threads = settings.threads.unwrap_or_else(all_cores);
        let filled_in = |settings: &Settings| {
            let settings = settings.with_preset(&G::LEVELS, G::TERMS)?;
            G::new_state(&settings, threads).map(|state| (settings, state))
        };
        let above = settings.rounded_up().as_ref().map(filled_in).transpose()?;
        let (settings, state) = filled_in(settings)?;
        let book = settings.book_file().map_or_else(|| Ok(PackedBook::built_in()), PackedBook::read);
        let book = book.map_err(|cause| SettingsErrorKind::BadFile.because(cause))?;
        let mebibytes = settings.hash_mib.unwrap_or(DEFAULT_HASH_MIB);
        let table = Table::new(mebibytes).map_err(|cause| {
            SettingsErrorKind::OutOfResources
                .because(format!("no room for a table of {mebibytes} MiB ({cause}); give a smaller hash"))
        })?;
        let pool = thread_pool(threads)?;
        let rng = ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or_else(rand::random));
        Ok(Self { settings, state, above, book, table, pool, rng, rules: None })
    }

    /// With the level's preset filled in.
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For a tuner, which varies constants that no setting names.
    pub(crate) fn state_mut(&mut self) -> &mut G::State {
        &mut self.state
    }

    /// Changes the settings. The table and the threads are kept if only limits changed.
    pub(crate) fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        let (old, new) = (&self.settings, settings.with_preset(&G::LEVELS, G::TERMS)?);
        let is_same_state = (&old.eval, &old.weights, old.book_file()) == (&new.eval, &new.weights, new.book_file());
        let is_whole = self.above.is_none() && settings.rounded_up().is_none();
        if is_whole && is_same_state && (old.threads, old.hash_mib) == (new.threads, new.hash_mib) {
            self.settings = new;
        } else {
            *self = Self::new(settings)?;
        }
        Ok(())
    }

    /// Resets the engine, and seeds its random choices with `seed`.
    pub(crate) fn new_game(&mut self, seed: u64) {
        self.clear();
        self.rng = ChaCha8Rng::seed_from_u64(seed);
    }

    /// Empties the tables, at next to no cost.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        G::clear(&mut self.state);
        self.above.iter_mut().for_each(|(_, state)| G::clear(state));
    }

    /// Analyzes a position within the limits. The book, if it is on, gives the estimates that it has.
    pub(crate) fn search(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        let wants_estimates = request.goal == Goal::Estimate && !position.is_to_be_solved(&self.settings);
        let book = match wants_estimates.then(|| self.look_up(position)).flatten() {
            Some(mut known) if known.lines.len() >= request.lines.min(position.legal_moves().len()) => {
                known.lines.truncate(request.lines);
                return known;
            }
            known => known.map_or_else(Vec::new, |known| known.lines),
        };
        let limits = self.limits(position, request);
        if request.lines < 2 || request.also.is_some() {
            return self.run(position, request, limits, true);
        }
        let finish = |analysis| with_book(unify_symmetric_lines(position, analysis), &book);
        finishing(finish, request.progress, |progress| {
            self.run(position, &Request { progress, ..*request }, limits, true)
        })
    }

    /// The static score, in an analysis without lines.
    pub(crate) fn evaluate(&mut self, position: &G) -> Analysis<G::Move> {
        self.judge_at_depth(position, 0)
    }

    /// `judge` at `depth`, whatever depth the settings have.
    pub(crate) fn judge_at_depth(&mut self, position: &G, depth: u32) -> Analysis<G::Move> {
        let limits = (self.settings.depth.replace(depth), self.settings.exact_at.take());
        let analysis = self.judge(position, &Request::default());
        (self.settings.depth, self.settings.exact_at) = limits;
        analysis
    }

    /// A cheaper `search` for callers that want only scores and best moves: exact lines are not extended to the end of
    /// the game, and symmetric moves may differ in score.
    pub(crate) fn judge(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        let limits = self.limits(position, request);
        self.run(position, request, limits, false)
    }

    /// Chooses a move to play, which comes first in the analysis.
    pub(crate) fn choose(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        if !self.settings.level.is_some_and(|level| level.rises(&mut self.rng)) {
            return self.choose_at_level(position, request);
        }
        self.swap_levels();
        let analysis = self.choose_at_level(position, request);
        self.swap_levels();
        analysis
    }

    /// Changes between the whole levels below and above a fraction. Neither may see what the other has found.
    fn swap_levels(&mut self) {
        if let Some((settings, state)) = &mut self.above {
            std::mem::swap(&mut self.settings, settings);
            std::mem::swap(&mut self.state, state);
            self.table.clear();
        }
    }

    /// The settings of the strongest level that may move, which needs the most preparation.
    fn strongest(&self) -> &Settings {
        self.above.as_ref().map_or(&self.settings, |(settings, _)| settings)
    }

    fn choose_at_level(&mut self, position: &G, request: &Request<G::Move>) -> Analysis<G::Move> {
        if let Some(mut known) = self.look_up(position) {
            let slack = G::BOOK_SLACK.0 / if self.settings.level.is_some() { 1 } else { SLACK_DIVISOR_WITHOUT_A_LEVEL };
            known.lines.sort_by_cached_key(|line| -(line.score + Score(self.rng.random_range(0..slack))));
            return Analysis { score: known.lines[0].score, ..known };
        }
        let mut limits = self.limits(position, request);
        if position.legal_moves().len() == 1 {
            limits.soft_deadline = Some(Instant::now());
        }
        let noise = self.settings.noise.unwrap_or_else(|| position.default_noise(&self.settings));
        let instinct = self.settings.instinct.unwrap_or(Score::ZERO);
        if noise == Score::ZERO && instinct == Score::ZERO {
            return self.run(position, request, limits, false);
        }
        let mut analysis = self.run(position, &Request { lines: usize::MAX, ..*request }, limits, false);
        // Instinct misleads only where a good move looks bad or a bad one good, which is where people err. With
        // bell-shaped noise, the engine often plays a move that is nearly best, and seldom a bad one.
        analysis.lines.sort_by_cached_key(|line| {
            let error: i32 = (0..3).map(|_| self.rng.random_range(-noise.0..=noise.0)).sum();
            let bias = position.illusion(line.moves[0], line.score).0 * instinct.0 / Score::UNIT;
            -(line.score + Score(bias + error))
        });
        if let Some(chosen) = analysis.lines.first() {
            analysis.exact &= chosen.score == analysis.score;
            analysis.score = chosen.score;
        }
        analysis
    }

    /// Searches the position in which the opponent is to move, to fill the transposition table.
    pub(crate) fn ponder(&mut self, position: &G, stop: &AtomicBool) {
        G::prepare(Some(position), &self.settings, true, &|| true);
        let deadline = Some(Instant::now() + MAX_PONDER_TIME);
        self.run(position, &Request::default(), Limits { deadline, stop: Some(stop), ..Limits::default() }, false);
    }

    fn run(
        &mut self,
        position: &G,
        request: &Request<G::Move>,
        limits: Limits,
        prove_lines: bool,
    ) -> Analysis<G::Move> {
        if self.rules.replace(position.rules()).is_some_and(|rules| rules != position.rules()) {
            self.clear();
        }
        self.table.begin_search();
        let Request { goal, lines, also, both_parities, progress, .. } = *request;
        let job = Job {
            table: &mut self.table,
            limits,
            parallel: self.pool.is_some(),
            lines,
            also,
            prove_lines,
            both_parities,
            progress,
        };
        let search = || position.search(&self.state, &self.settings, goal, job);
        match &self.pool {
            Some(pool) => pool.install(search),
            None => search(),
        }
    }

    /// Runs `Searchable::prepare` and returns the search's limits. The preparation counts against the time of an urgent
    /// search; otherwise the time starts after it.
    pub(super) fn limits<'a>(&self, position: &G, request: &Request<'a, G::Move>) -> Limits<'a> {
        let limits = self.limits_from_now(position, request);
        // A seed without a time limit asks for a reproducible game, so that search waits for complete tables.
        if request.is_urgent && (self.settings.seed.is_none() || limits.deadline.is_some()) {
            PreparationTime::new(limits).spend(|must_stop| G::prepare(Some(position), &self.settings, true, must_stop));
            return limits;
        }
        let untimed = Limits { deadline: None, ..limits };
        G::prepare(Some(position), &self.settings, false, &|| untimed.is_interrupted());
        self.limits_from_now(position, request)
    }

    /// Starts, in the background, the preparation that a later search will need.
    pub(crate) fn begin_preparing(&self) {
        G::prepare(None, self.strongest(), true, &|| false);
    }

    /// The limits of a search that starts now.
    fn limits_from_now<'a>(&self, position: &G, request: &Request<'a, G::Move>) -> Limits<'a> {
        let is_estimate = request.goal == Goal::Estimate && !position.is_to_be_solved(&self.settings);
        let usual_time = if is_estimate { Some(DEFAULT_TIME) } else { (!G::CAN_BE_SOLVED).then_some(PROOF_TIME) };
        let usual_time = self.settings.level_time.or(usual_time);
        let default_time = usual_time.filter(|_| request.time.is_none());
        let limits = self.settings.limits(request.clock, position.moves_to_plan_for(), default_time, request.stop);
        let asked = request.time.map(|time| std::time::Instant::now() + time);
        Limits { deadline: limits.deadline.into_iter().chain(asked).min(), ..limits }
    }
}

impl<G: Searchable> Agent for Engine<G> {
    type Table = G;

    fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Self::new(settings)
    }

    fn configure(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        self.configure(settings)
    }

    fn warm_up(&self) {
        G::prepare(None, self.strongest(), false, &|| false);
    }

    fn new_game(&mut self, seed: u64) {
        self.new_game(seed);
    }

    fn act(&mut self, position: &G, clock: Option<Clock>, stop: &AtomicBool) -> Option<G::Move> {
        self.choose(position, &Request { clock, is_urgent: true, stop: Some(stop), ..Request::default() }).best_move()
    }

    fn ponders(settings: &Settings) -> bool {
        let is_full_strength =
            || settings.with_preset(&G::LEVELS, G::TERMS).is_ok_and(|whole| whole.is_full_strength());
        settings.ponder.unwrap_or_else(is_full_strength)
    }

    fn ponder(&mut self, position: &G, stop: &AtomicBool) {
        self.ponder(position, stop);
    }

    fn threads(&self) -> Option<&ThreadPool> {
        self.pool.as_ref()
    }
}

/// `None` for one thread, which is then the caller's.
pub(crate) fn thread_pool(threads: usize) -> Result<Option<ThreadPool>, SettingsError> {
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build());
    pool.transpose().map_err(|cause| {
        SettingsErrorKind::OutOfResources.because(format!("can't start {threads} threads ({cause}); ask for fewer"))
    })
}

/// Gives symmetric moves the same score: each line is followed by its mirror images, which replace what the search
/// found for those moves. Such moves are equivalent, but the table and the pruning make their searches differ.
fn unify_symmetric_lines<G: Game>(position: &G, mut analysis: Analysis<G::Move>) -> Analysis<G::Move> {
    let mut lines: Vec<Line<G::Move>> = Vec::new();
    for line in &analysis.lines {
        for moves in [line.moves.clone()].into_iter().chain(position.images_of(&line.moves)) {
            if lines.iter().all(|earlier| earlier.moves[0] != moves[0]) {
                lines.push(Line::new(moves, line.value()));
            }
        }
    }
    lines.truncate(analysis.lines.len());
    analysis.lines = lines;
    analysis
}
