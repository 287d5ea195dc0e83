//! Playing a plan's games on several threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::contested::Contested;
use super::entrant::{Entrant, Kind};
use super::error::Error;
use super::journal::Journal;
use super::openings::Openings;
use super::plan::{Fixture, Plan};
use super::player::{Fault, OwnPlayer, Player, Watch};
use super::referee::{self, Contestant, Patience};
use super::result::{Ending, GameResult, Winner};
use super::standings::Standings;
use crate::engine::Engine;
use crate::game::{Colour, Record, Seat};
use crate::parallel;
use crate::text::quoted;

/// How often progress is shown and an interrupt is noticed.
const TICK: Duration = Duration::from_millis(100);

/// One worker's copy of each entrant, started when first needed.
type Team<G> = Vec<Option<Box<dyn Player<G>>>>;

pub(crate) struct Runner<G: Contested> {
    plan: Plan,
    pairings: Vec<[usize; 2]>,
    entrants: Vec<Entrant>,
    openings: Openings<G>,
    patience: Patience,
    /// The players that `new` started, for the first worker.
    first_team: Mutex<Team<G>>,
    /// Set by the user.
    interrupt: &'static AtomicBool,
    /// Set when no more results are wanted, for whatever reason.
    halt: AtomicBool,
}

impl<G: Contested> Runner<G> {
    /// Starts every player once, so that one that can't start is an error before any game.
    pub(crate) fn new(
        plan: Plan,
        entrants: Vec<Entrant>,
        mut openings: Openings<G>,
        patience: Patience,
        interrupt: &'static AtomicBool,
    ) -> Result<Self, Error> {
        openings.shuffle(plan.seed);
        let (pairings, first_team, halt) = (plan.pairings(), Mutex::default(), AtomicBool::new(false));
        let runner = Self { plan, pairings, entrants, openings, patience, first_team, interrupt, halt };
        let team = runner.entrants.iter().map(|entrant| runner.start(entrant, interrupt).map(Some));
        *locked(&runner.first_team) = team.collect::<Result<_, _>>().map_err(Error::Refused)?;
        Ok(runner)
    }

    /// Plays the games that `standings` lacks, `jobs` at a time, until all are done, the
    /// sequential test is over or the user interrupts.
    pub(crate) fn run(
        &self,
        standings: &mut Standings,
        journal: Option<Journal>,
        jobs: usize,
        mut show: impl FnMut(&Standings),
    ) -> Result<(), Error> {
        if standings.test_is_over() {
            return Ok(());
        }
        let done = standings.indices().clone();
        let fixtures = self.plan.fixtures().filter(|fixture| !done.contains(fixture.index));
        let mut teams = vec![std::mem::take(&mut *locked(&self.first_team))];
        teams.resize_with(jobs, || self.entrants.iter().map(|_| None).collect());
        let sink = Mutex::new(ResultSink { standings, journal });
        let (running, finished) = mpsc::channel::<()>();
        let flow = thread::scope(|scope| {
            let games = scope.spawn(|| {
                let _running = running;
                self.play_all(&mut teams, fixtures, &sink)
            });
            while finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.halt.fetch_or(self.interrupt.load(Ordering::Relaxed), Ordering::Relaxed);
                show(locked(&sink).standings);
            }
            games.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let journal = locked(&sink).journal.take();
        flow.and(journal.map_or(Ok(()), Journal::close))
    }

    fn play_all(
        &self,
        teams: &mut [Team<G>],
        fixtures: impl Iterator<Item = Fixture> + Send,
        sink: &Mutex<ResultSink>,
    ) -> Result<(), Error> {
        let is_halted = || self.halt.load(Ordering::Relaxed) || self.interrupt.load(Ordering::Relaxed);
        let work = |team: &mut Team<G>, fixture| match self.play(fixture, team) {
            // A search that was cut short, or an engine that the same signal killed, proves nothing.
            _ if is_halted() => Ok(None),
            // A sequential test takes games in the order in which they began. Else it would
            // favour short games, and stop at another game for each number of jobs.
            Ok(result) if self.plan.sprt.is_some() => Ok(Some(result)),
            result => result.and_then(|result| locked(sink).enter(&result)).map(|()| None),
        };
        let take = |held: Result<Option<GameResult>, Error>| {
            let mut sink = locked(sink);
            let entered = held.and_then(|held| held.map_or(Ok(()), |result| sink.enter(&result)));
            if entered.is_ok() && !is_halted() && !sink.standings.test_is_over() {
                return ControlFlow::Continue(());
            }
            self.halt.store(true, Ordering::Relaxed);
            ControlFlow::Break(entered)
        };
        parallel::in_order(teams, fixtures.take_while(|_| !is_halted()), work, take).break_value().unwrap_or(Ok(()))
    }

    fn play(&self, fixture: Fixture, team: &mut Team<G>) -> Result<GameResult, Error> {
        let [black, white] = fixture.by_colour(self.pairings[fixture.pairing]);
        let mut take = |place: usize| match team[place].take() {
            Some(player) => Ok(player),
            None => self.start(&self.entrants[place], &self.halt).map_err(Error::Failed),
        };
        let (mut black_player, mut white_player) = (take(black)?, take(white)?);
        let [black_seed, white_seed] = self.plan.seeds(fixture);
        let mut contestants = [
            Contestant::new(&self.entrants[black], &mut *black_player, black_seed),
            Contestant::new(&self.entrants[white], &mut *white_player, white_seed),
        ];
        let mut game = self.openings.record(fixture.opening);
        let forfeit = referee::play_out(&mut game, &mut contestants, self.patience, &self.halt).err();
        let result = result_of(fixture.index, &game, &contestants, forfeit);
        let forfeited = !matches!(result.ending, Ending::Finished | Ending::Resigned);
        for (place, player, side) in [(black, black_player, Winner::Black), (white, white_player, Winner::White)] {
            let needs_restart = match &self.entrants[place].kind {
                Kind::Own(_) => false,
                Kind::Outside(program) => program.restart || (forfeited && result.winner != side),
            };
            team[place] = (!needs_restart).then_some(player);
        }
        Ok(result)
    }

    fn start(&self, entrant: &Entrant, halt: &AtomicBool) -> Result<Box<dyn Player<G>>, String> {
        let name = quoted(&entrant.name);
        match &entrant.kind {
            Kind::Own(settings) => match OwnPlayer::<Engine<G>>::new(settings) {
                Ok(player) => Ok(Box::new(player)),
                Err(error) => Err(format!("player {name}: {error}")),
            },
            Kind::Outside(program) => {
                let watch = Watch::start(self.patience.timeout, halt);
                let started = G::start_outside(program, &self.openings, watch);
                started.map_err(|fault| format!("player {name} did not start: it {}", fault.reason))
            }
        }
    }
}

fn result_of<G: Contested>(
    index: u64,
    game: &Record<G>,
    contestants: &[Contestant<G>; 2],
    forfeit: Option<(Seat, Fault)>,
) -> GameResult {
    let (start, outcome) = (game.start(), game.last().outcome());
    let winner = forfeit.as_ref().map(|&(loser, _)| !Colour::at(loser)).or(outcome.and_then(|outcome| outcome.winner));
    let [black, white] = contestants.each_ref().map(|contestant| contestant.entrant.name.clone());
    GameResult {
        index,
        black,
        white,
        start: (*start != G::start(start.rules())).then(|| start.to_string()),
        moves: game.transcript(),
        discs: Colour::BOTH.map(|colour| game.last().count(colour)),
        winner: winner.into(),
        ending: forfeit.as_ref().map_or(Ending::Finished, |(_, fault)| fault.ending),
        margin: outcome.filter(|_| G::HAS_MARGIN).map(|outcome| outcome.margin),
        reason: forfeit.map(|(_, fault)| fault.reason),
        cpu_seconds: contestants.each_ref().map(Contestant::cpu_seconds),
    }
}

/// Where the workers hand in their results.
struct ResultSink<'a> {
    standings: &'a mut Standings,
    journal: Option<Journal>,
}

impl ResultSink<'_> {
    fn enter(&mut self, result: &GameResult) -> Result<(), Error> {
        if let Some(journal) = &mut self.journal {
            journal.append(result)?;
        }
        self.standings.add(result).map_err(Error::Failed)
    }
}

/// A worker's panic is raised when the workers are joined; until then the others carry on.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
