//! Adapts the controller's side of a protocol to a `Player` for the referee.

use std::time::Duration;

use super::process::Process;
use crate::engine::Clock;
use crate::game::{Game, Record};
use crate::tournament::player::{Fault, Player, Watch};
use crate::tournament::program::Program;
use crate::tournament::result::Ending;

/// The fewest moves from which an engine's use of time is judged.
const MOVES_TO_JUDGE_BY: usize = 10;

/// Like a [`Player`], but for a game of perfect information, so it is given the whole record.
pub(super) trait Controller<G: Game>: Send {
    fn begin(&mut self, opening: &Record<G>, seed: u64, watch: Watch) -> Result<(), Fault>;

    fn choose(&mut self, game: &Record<G>, clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault>;

    fn process(&self) -> &Process;

    /// Ways in which the protocol or the engine departed from the stated limits.
    fn caveats(&self) -> impl Iterator<Item = &String>;
}

pub(super) struct Outsider<G: Game, C> {
    controller: C,
    program: Program,
    game: Record<G>,
    /// The time that the engine took for each of its moves in this game.
    thoughts: Vec<Duration>,
}

impl<G: Game, C> Outsider<G, C> {
    pub(super) fn new(controller: C, program: &Program) -> Self {
        let game = Record::new(G::start(G::Rules::default()));
        Self { controller, program: program.clone(), game, thoughts: Vec::new() }
    }

    /// Whether the engine used under 10% of every time limit, with no depth or node limit to explain that.
    fn was_hasty(&self) -> bool {
        let (limits, thoughts) = (&self.program.limits, &self.thoughts);
        let by_time = limits.time.map(|time| thoughts.iter().all(|&thought| thought < time / 10));
        let by_clock = limits.clock.map(|clock| thoughts.iter().sum::<Duration>() < clock.time / 10);
        let was_hasty = by_time.into_iter().chain(by_clock).min() == Some(true);
        was_hasty && limits.depth.is_none() && limits.nodes.is_none() && thoughts.len() >= MOVES_TO_JUDGE_BY
    }

    fn catch_up(&mut self, played: &[G::Move]) {
        played[self.game.moves().len()..].iter().for_each(|&next| self.game.push(next));
    }
}

impl<G: Game, C: Controller<G>> Player<G> for Outsider<G, C> {
    fn begin(&mut self, start: &G, opening: &[G::Move], seed: u64, watch: Watch) -> Result<(), Fault> {
        self.game = Record::new(start.clone());
        self.thoughts.clear();
        self.catch_up(opening);
        self.controller.begin(&self.game, seed, watch)
    }

    fn choose(&mut self, _: &G, played: &[G::Move], clock: Option<Clock>, watch: Watch) -> Result<G::Move, Fault> {
        self.catch_up(played);
        let chosen = self.controller.choose(&self.game, clock, watch);
        self.thoughts.push(watch.began.elapsed());
        chosen
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.controller.process().cpu_time()
    }

    fn caveats(&self) -> Vec<String> {
        let warning = self.controller.process().warning().map(|warning| format!("said \"{warning}\""));
        let haste = self.was_hasty().then(|| "used under a tenth of its time".into());
        self.program.caveats.iter().chain(self.controller.caveats()).cloned().chain(warning).chain(haste).collect()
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
