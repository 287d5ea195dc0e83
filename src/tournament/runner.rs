//! Playing a plan's games on several threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::Error;
use super::entrant::{Brain, Entrant};
use super::games::Contested;
use super::journal::Journal;
use super::openings::Openings;
use super::plan::{Fixture, Plan};
use super::player::{OwnPlayer, Player, Watch};
use super::referee::{self, Patience, Seat};
use super::result::{Ending, GameResult, Winner};
use super::standings::Standings;
use crate::text::quoted;

/// How often progress is shown and an interrupt is noticed.
const TICK: Duration = Duration::from_millis(100);
/// A player on one thread searches on its worker's stack.
const WORKER_STACK: usize = 16 << 20;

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
        let queue = Mutex::new(self.plan.fixtures().filter(|fixture| !done.contains(fixture.index)).zip(0..));
        let desk = Mutex::new(Desk { standings, journal, early: BTreeMap::new(), next_turn: 0 });
        let (report, reports) = mpsc::channel();
        let mut outcome = Ok(());
        thread::scope(|scope| {
            for (job, report) in std::iter::repeat_n(report, jobs).enumerate() {
                let (queue, desk) = (&queue, &desk);
                let worker = thread::Builder::new().name(format!("job {job}")).stack_size(WORKER_STACK);
                if let Err(error) = worker.spawn_scoped(scope, move || report.send(self.work(queue, desk))) {
                    outcome = Err(Error::Failed(format!("can't start {jobs} jobs: {error}; give fewer --jobs")));
                    break;
                }
            }
            loop {
                if outcome.is_err() || self.interrupt.load(Ordering::Relaxed) {
                    self.halt.store(true, Ordering::Relaxed);
                }
                match reports.recv_timeout(TICK) {
                    Ok(Err(error)) if outcome.is_ok() => outcome = Err(error),
                    Ok(_) => {}
                    Err(mpsc::RecvTimeoutError::Timeout) => show(locked(&desk).standings),
                    Err(mpsc::RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        let journal = locked(&desk).journal.take();
        outcome.and(journal.map_or(Ok(()), Journal::close))
    }

    fn work(&self, queue: &Mutex<impl Iterator<Item = (Fixture, u64)>>, desk: &Mutex<Desk>) -> Result<(), Error> {
        let mut team = std::mem::take(&mut *locked(&self.first_team));
        team.resize_with(self.entrants.len(), || None);
        loop {
            let Some((fixture, turn)) = locked(queue).next() else { return Ok(()) };
            let result = self.play(fixture, &mut team);
            let mut desk = locked(desk);
            // A search that was cut short, or an engine that the same signal killed, proves nothing.
            if self.halt.load(Ordering::Relaxed) || self.interrupt.load(Ordering::Relaxed) {
                return Ok(());
            }
            let entered = result.and_then(|result| desk.hand_in(turn, result));
            if entered.is_err() || desk.standings.test_is_over() {
                self.halt.store(true, Ordering::Relaxed);
                return entered;
            }
        }
    }

    fn play(&self, fixture: Fixture, team: &mut Team<G>) -> Result<GameResult, Error> {
        let [black, white] = fixture.by_colour(self.pairings[fixture.pairing]);
        let mut take = |place: usize| match team[place].take() {
            Some(player) => Ok(player),
            None => self.start(&self.entrants[place], &self.halt).map_err(Error::Failed),
        };
        let (mut black_player, mut white_player) = (take(black)?, take(white)?);
        let [black_seed, white_seed] = self.plan.seeds(fixture);
        let seats = [
            Seat::new(&self.entrants[black], &mut *black_player, black_seed),
            Seat::new(&self.entrants[white], &mut *white_player, white_seed),
        ];
        let opening = self.openings.record(fixture.opening);
        let result = referee::play(fixture.index, opening, seats, self.patience, &self.halt);
        let forfeited = !matches!(result.ending, Ending::Finished | Ending::Resigned);
        for (place, player, side) in [(black, black_player, Winner::Black), (white, white_player, Winner::White)] {
            let needs_restart = match &self.entrants[place].brain {
                Brain::Own(_) => false,
                Brain::Outside(program) => program.restart || (forfeited && result.winner != side),
            };
            team[place] = (!needs_restart).then_some(player);
        }
        Ok(result)
    }

    fn start(&self, entrant: &Entrant, halt: &AtomicBool) -> Result<Box<dyn Player<G>>, String> {
        let name = quoted(&entrant.name);
        match &entrant.brain {
            Brain::Own(settings) => match OwnPlayer::new(settings) {
                Ok(player) => Ok(Box::new(player)),
                Err(error) => Err(format!("player {name}: {error}")),
            },
            Brain::Outside(program) => {
                let watch = Watch::start(self.patience.timeout, halt);
                let started = G::start_outside(program, &self.openings, watch);
                started.map_err(|fault| format!("player {name} did not start: it {}", fault.reason))
            }
        }
    }
}

/// Where the workers hand in their results.
struct Desk<'a> {
    standings: &'a mut Standings,
    journal: Option<Journal>,
    /// Under a sequential test, results wait here for those that began before them. Else
    /// the test would favour short games, and stop at another game for each number of jobs.
    early: BTreeMap<u64, GameResult>,
    next_turn: u64,
}

impl Desk<'_> {
    fn hand_in(&mut self, turn: u64, result: GameResult) -> Result<(), Error> {
        if self.standings.plan().sprt.is_none() {
            return self.enter(&result);
        }
        self.early.insert(turn, result);
        while let Some(result) = self.early.remove(&self.next_turn).filter(|_| !self.standings.test_is_over()) {
            self.next_turn += 1;
            self.enter(&result)?;
        }
        Ok(())
    }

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
