//! Adapts the controller's side of a protocol to a `Player` for the referee.

use std::time::Duration;

use super::process::Process;
use crate::engine::Clock;
use crate::game::{Game, Record};
use crate::tournament::player::{Deadline, Fault, Player};
use crate::tournament::program::Program;
use crate::tournament::result::Ending;

/// The fewest moves from which an engine's use of time is judged.
const MIN_MOVES_TO_JUDGE: usize = 10;

/// Like a [`Player`], but for a game of perfect information, so it is given the whole record.
pub(super) trait Controller<G: Game>: Send {
    fn begin(&mut self, opening: &Record<G>, seed: u64, deadline: Deadline) -> Result<(), Fault>;

    fn choose(&mut self, game: &Record<G>, clock: Option<Clock>, deadline: Deadline) -> Result<G::Move, Fault>;

    fn process(&self) -> &Process;

    /// Ways in which the protocol or the engine departed from the stated limits.
    fn caveats(&self) -> impl Iterator<Item = &String>;
}

pub(super) struct OutsidePlayer<G: Game, C> {
    controller: C,
    program: Program,
    game: Record<G>,
    /// The time that the engine took for each of its moves in this game.
    move_times: Vec<Duration>,
}

impl<G: Game, C> OutsidePlayer<G, C> {
    pub(super) fn new(controller: C, program: &Program) -> Self {
        let game = Record::new(G::start(G::Rules::default()));
        Self { controller, program: program.clone(), game, move_times: Vec::new() }
    }

    /// Whether the engine used under 10% of every time limit, with no depth or node limit to explain that.
    fn underused_time(&self) -> bool {
        let (limits, move_times) = (&self.program.limits, &self.move_times);
        let by_time = limits.time.map(|time| move_times.iter().all(|&taken| taken < time / 10));
        let by_clock = limits.clock.map(|clock| move_times.iter().sum::<Duration>() < clock.time / 10);
        let underused_time = by_time.into_iter().chain(by_clock).min() == Some(true);
        underused_time && limits.depth.is_none() && limits.nodes.is_none() && move_times.len() >= MIN_MOVES_TO_JUDGE
    }

    fn catch_up(&mut self, played: &[G::Move]) {
        played[self.game.moves().len()..].iter().for_each(|&next| self.game.push(next));
    }
}

impl<G: Game, C: Controller<G>> Player<G> for OutsidePlayer<G, C> {
    fn begin(&mut self, start: &G, opening: &[G::Move], seed: u64, deadline: Deadline) -> Result<(), Fault> {
        self.game = Record::new(start.clone());
        self.move_times.clear();
        self.catch_up(opening);
        self.controller.begin(&self.game, seed, deadline)
    }

    fn choose(
        &mut self,
        _: &G,
        played: &[G::Move],
        clock: Option<Clock>,
        deadline: Deadline,
    ) -> Result<G::Move, Fault> {
        self.catch_up(played);
        let chosen = self.controller.choose(&self.game, clock, deadline);
        self.move_times.push(deadline.began.elapsed());
        chosen
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.controller.process().cpu_time()
    }

    fn caveats(&self) -> Vec<String> {
        let warning = self.controller.process().warning().map(|warning| format!("said \"{warning}\""));
        let underuse = self.underused_time().then(|| "used under a tenth of its time".into());
        self.program.caveats.iter().chain(self.controller.caveats()).cloned().chain(warning).chain(underuse).collect()
    }
}

/// Rounds down to whole seconds, but to at least 1. GTP has no fractions, and NTest reads `2.5` as 125 seconds.
pub(super) fn whole_seconds(time: Duration) -> Duration {
    Duration::from_secs(time.as_secs().max(1))
}

/// The move that an engine answered with, if the rules allow it.
pub(super) fn checked_move<G: Game>(position: &G, answer: &str) -> Result<G::Move, Fault> {
    if answer.eq_ignore_ascii_case("resign") {
        return Err(Fault::new(Ending::Resigned, "resigned"));
    }
    let answer = if answer.eq_ignore_ascii_case("pa") { "pass" } else { answer };
    position.parse_move(answer).map_err(|cause| Fault::new(Ending::Illegal, format!("made an illegal move: {cause}")))
}
