//! Balanced openings: random walks that end in distinct, level positions.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::engine::EnginePool;
use crate::engine::{Engine, Request, Searchable};
use crate::game::Record;
use crate::game::Score;
use crate::search::Analysis;

/// After this many walks in a row that find nothing new, hardly anything is left to find.
const MOST_FRUITLESS_WALKS: usize = 20_000;
/// From this depth on, a search is given up if its score is hopelessly far from level.
const SCREENING_DEPTH: u32 = 4;
/// A score is hopeless beyond this many times the margin, plus 1 piece.
const SCREENING_FACTOR: i32 = 2;

pub(crate) struct Recipe<G: Searchable> {
    pub(crate) rules: G::Rules,
    pub(crate) plies: u32,
    /// The greatest lead that either side may have.
    pub(crate) margin: Score,
    pub(crate) seed: u64,
}

impl<G: Searchable> Recipe<G> {
    /// Hands the openings to `take` until it breaks, `stop` is set or there are no more.
    pub(crate) fn find(
        &self,
        engines: &mut EnginePool<G>,
        stop: &AtomicBool,
        mut take: impl FnMut(Record<G>) -> ControlFlow<()>,
    ) {
        let walks = self.distinct_walks().take_while(|_| !stop.load(Ordering::Relaxed));
        let judge = |engine: &mut Engine<G>, walk: Record<G>| self.is_level(engine, walk.last()).then_some(walk);
        let _ = engines.run(walks, judge, |level| level.map_or(ControlFlow::Continue(()), &mut take));
    }

    fn distinct_walks(&self) -> impl Iterator<Item = Record<G>> + Send {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut seen = HashSet::new();
        std::iter::from_fn(move || {
            let mut walks = (0..MOST_FRUITLESS_WALKS).filter_map(|_| self.walk(&mut rng));
            walks.find(|walk| seen.insert(walk.last().canonical().to_string()))
        })
    }

    /// `None` unless the walk ends where there is a choice of moves.
    fn walk(&self, rng: &mut ChaCha8Rng) -> Option<Record<G>> {
        let mut walk = Record::new(G::start(self.rules));
        for _ in 0..self.plies {
            walk.push(*walk.last().legal_moves().choose(rng)?);
        }
        // A transcript leaves passes out, so one at its end would be lost.
        let ends_in_pass = walk.steps().last().is_some_and(|(position, _)| position.forced_pass().is_some());
        (walk.last().legal_moves().len() > 1 && !ends_in_pass).then_some(walk)
    }

    fn is_level(&self, engine: &mut Engine<G>, position: &G) -> bool {
        let hopeless = AtomicBool::new(false);
        let screen = |so_far: &Analysis<G::Move>| {
            let far_off = so_far.score.0.abs() > self.margin.0 * SCREENING_FACTOR + Score::UNIT;
            hopeless.store(so_far.depth >= SCREENING_DEPTH && far_off, Ordering::Relaxed);
        };
        let request = Request { stop: Some(&hopeless), progress: Some(&screen), ..Request::default() };
        engine.search(position, &request).score.0.abs() <= self.margin.0
    }
}
