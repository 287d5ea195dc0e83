//! The bench: fixed searches that time a machine, and whose node count is the search's signature.

use std::time::Duration;

use super::driver::Engine;
use super::request::{Goal, Request};
use super::searchable::Searchable;
use super::settings::{Settings, SettingsError};

#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) positions: &'static [&'static str],
    pub(crate) goal: Goal,
    pub(crate) depth: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Workload {
    /// The quickest of `runs` runs. On one thread the nodes are the same on every CPU.
    pub(crate) fn time<G: Searchable>(self, threads: usize, runs: u32) -> Result<Timing, SettingsError> {
        let settings = Settings {
            depth: self.depth,
            threads: Some(threads),
            hash_mib: Some(32),
            tables: Some(0),
            ..Settings::default()
        };
        let mut engine = Engine::<G>::new(&settings)?;
        Ok((0..runs).map(|_| self.run(&mut engine)).min_by_key(|timing| timing.elapsed).unwrap_or_default())
    }

    fn run<G: Searchable>(self, engine: &mut Engine<G>) -> Timing {
        let mut timing = Timing::default();
        for position in self.positions.iter().flat_map(|text| G::parse(text, G::Rules::default())) {
            engine.clear();
            let analysis = engine.judge(&position, &Request { goal: self.goal, ..Request::default() });
            timing.nodes += analysis.nodes;
            timing.elapsed += analysis.elapsed;
        }
        timing
    }
}
