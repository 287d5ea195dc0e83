//! Playing a plan's games on several threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::Error;
use super::arena::{Arena, Started};
use super::entrant::{Entrant, Kind};
use super::journal::Journal;
use super::plan::{Plan, ScheduledGame};
use super::player::{Deadline, Player};
use super::referee::{self, Contestant, TimeMargins};
use super::result::{Ending, GameResult, GameSummary};
use super::standings::Standings;
use crate::game::{GameState, Seat};
use crate::parallel;
use crate::text::quoted;

/// How often progress is shown and an interrupt is noticed.
const TICK: Duration = Duration::from_millis(100);
/// How long after a crash an interrupt still voids the game. Slurm and systemd signal a job's processes one by one, so
/// an engine can die just before the signal reaches us, and that is no forfeit.
const SIGNAL_SPREAD: Duration = Duration::from_millis(500);

/// One worker's idle instances of each entrant: one for each seat that the entrant takes, started when first needed.
type PlayerPool<T> = Vec<Vec<Box<dyn Player<T>>>>;

pub(crate) struct Runner<A: Arena> {
    plan: Plan,
    pairings: Vec<[usize; 2]>,
    entrants: Vec<Entrant>,
    arena: A,
    margins: TimeMargins,
    /// The players that `new` started, for the first worker.
    first_pool: Mutex<PlayerPool<A::Table>>,
    /// Set by the user.
    interrupt: &'static AtomicBool,
    /// Set when no more results are wanted, for whatever reason.
    halt: AtomicBool,
}

impl<A: Arena> Runner<A> {
    /// Starts every player once, so that one that can't start is an error before any game.
    pub(crate) fn new(
        plan: Plan,
        entrants: Vec<Entrant>,
        mut arena: A,
        margins: TimeMargins,
        interrupt: &'static AtomicBool,
    ) -> Result<Self, Error> {
        arena.shuffle(plan.seed);
        let (pairings, first_pool, halt) = (plan.pairings(), Mutex::default(), AtomicBool::new(false));
        let runner = Self { plan, pairings, entrants, arena, margins, first_pool, interrupt, halt };
        let pool = runner.entrants.iter().map(|entrant| runner.start(entrant, interrupt).map(|player| vec![player]));
        *locked(&runner.first_pool) = pool.collect::<Result<_, _>>().map_err(Error::Refused)?;
        Ok(runner)
    }

    /// Plays the games that `standings` lacks, `jobs` at a time, until all are done, the SPRT is over or the user
    /// interrupts.
    pub(crate) fn run(
        &self,
        standings: &mut Standings,
        journal: Option<Journal>,
        jobs: usize,
        mut show: impl FnMut(&Standings),
    ) -> Result<(), Error> {
        if standings.sprt_is_over() {
            return Ok(());
        }
        let done = standings.indices().clone();
        let schedule = self.plan.schedule().filter(|scheduled_game| !done.contains(scheduled_game.index));
        let mut pools = vec![std::mem::take(&mut *locked(&self.first_pool))];
        pools.resize_with(jobs, || self.entrants.iter().map(|_| Vec::new()).collect());
        let sink = Mutex::new(ResultSink { standings, journal });
        let (running, finished) = mpsc::channel::<()>();
        let flow = thread::scope(|scope| {
            let games = scope.spawn(|| {
                let _running = running;
                self.play_all(&mut pools, schedule, &sink)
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
        pools: &mut [PlayerPool<A::Table>],
        schedule: impl Iterator<Item = ScheduledGame> + Send,
        sink: &Mutex<ResultSink>,
    ) -> Result<(), Error> {
        let is_halted = || self.halt.load(Ordering::Relaxed) || self.interrupt.load(Ordering::Relaxed);
        let work = |pool: &mut PlayerPool<A::Table>, scheduled_game| match self.play(scheduled_game, pool) {
            // Discard the game: a search may have been cut short, or the same signal may have killed an engine.
            _ if is_halted() => Ok(None),
            // An SPRT takes games in the order in which they began. Otherwise it would favour short games, and its
            // stopping point would depend on the number of jobs.
            Ok(result) if self.plan.sprt.is_some() => Ok(Some(result)),
            result => result.and_then(|result| locked(sink).enter(&result)).map(|()| None),
        };
        let take = |held: Result<Option<GameResult>, Error>| {
            let mut sink = locked(sink);
            let entered = held.and_then(|held| held.map_or(Ok(()), |result| sink.enter(&result)));
            if entered.is_ok() && !is_halted() && !sink.standings.sprt_is_over() {
                return ControlFlow::Continue(());
            }
            self.halt.store(true, Ordering::Relaxed);
            ControlFlow::Break(entered)
        };
        parallel::in_order(pools, schedule.take_while(|_| !is_halted()), work, take).break_value().unwrap_or(Ok(()))
    }

    fn play(&self, scheduled_game: ScheduledGame, pool: &mut PlayerPool<A::Table>) -> Result<GameResult, Error> {
        let places = self.plan.seating(scheduled_game, self.pairings[scheduled_game.pairing]);
        let take = |&place: &usize| pool[place].pop().map_or_else(|| self.start(&self.entrants[place], &self.halt), Ok);
        let mut players: Vec<_> = places.iter().map(take).collect::<Result<_, _>>().map_err(Error::Failed)?;
        let seated = places.iter().zip(&mut players).zip(self.plan.seeds(scheduled_game));
        let mut contestants: Vec<_> = seated
            .map(|((&place, player), seed)| Contestant::new(&self.entrants[place], &mut **player, seed))
            .collect();
        let mut game = self.arena.game(scheduled_game.opening);
        let forfeit = referee::play_out(&mut game, &mut contestants, self.margins, &self.halt).err();
        if forfeit.as_ref().is_some_and(|(_, fault)| fault.ending == Ending::Crash) {
            thread::sleep(SIGNAL_SPREAD);
        }

        let loser = forfeit.as_ref().map(|(seat, _)| places[seat.index()]);
        let other_player = || Seat::all(places.len()).find(|seat| Some(places[seat.index()]) != loser);
        let winner = if loser.is_some() {
            other_player().map(|seat| game.last().side_of(seat))
        } else {
            game.last().winning_side()
        };
        let ending = forfeit.as_ref().map_or(Ending::Finished, |(_, fault)| fault.ending);
        let summary = GameSummary {
            index: scheduled_game.index,
            names: contestants.iter().map(|contestant| contestant.entrant.name.clone()).collect(),
            winner: winner.map(|side| side.0.into()),
            ending,
            reason: forfeit.map(|(_, fault)| fault.reason),
            cpu_seconds: contestants.iter().map(Contestant::cpu_seconds).collect(),
            caveats: contestants.iter().map(Contestant::caveats).collect(),
        };
        for (place, player) in places.into_iter().zip(players) {
            let needs_restart = match &self.entrants[place].kind {
                Kind::Own(_) => false,
                Kind::Outside(program) => program.restart || (loser == Some(place) && ending != Ending::Resigned),
            };
            pool[place].extend((!needs_restart).then_some(player));
        }
        Ok(A::result(&game, summary))
    }

    fn start(&self, entrant: &Entrant, halt: &AtomicBool) -> Started<A::Table, String> {
        let name = quoted(&entrant.name);
        match &entrant.kind {
            Kind::Own(settings) => self.arena.start_own(settings).map_err(|error| format!("player {name}: {error}")),
            Kind::Outside(program) => {
                let started = self.arena.start_outside(program, Deadline::start(self.margins.timeout, halt));
                started.map_err(|fault| format!("player {name} did not start: it {}", fault.reason))
            }
        }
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

/// Ignores poisoning: a worker's panic is raised when the workers are joined, and until then the others carry on.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
