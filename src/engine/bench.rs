//! A fixed piece of work, to time a machine and to sign the search by its node count.

use std::time::Duration;

use super::{Engine, Goal, Request, Settings, SettingsError};
use crate::reversi::Position;

/// From self-play, with 20 empties.
const ENDGAMES: [&str; 8] = [
    "--X-O-----XOOO----OOOOXX-XXOXXOX-OOXOOOXOOOXXXXX--XOXX-X-XXXXX-- X",
    "-XXXXXXX--XOOOOO-XXXOXOOOXXOOOO-OXOXOOO-OOOOOOOXO---O----------- X",
    "XXXXXO---XXXXX---XXXXXOO-XOXXOX-OOOXOXXXOOOXXOX---OO-O------OO-- X",
    "---X----X-XX----XXOXOOO-XOOXXOOOXOOXOOO-XOOOXXX--OOOXXX---O-XXXX X",
    "--OO------OOO---XXOXOOOOXXXOXXXXXXXXXXX-XOXOXX-OOOOXX---X-XXX--- X",
    "OOXXX---OOOXXX--OOXOOXXX-OXXOOOO--XOXOO--XXOOOOO--XXO-----OXO--- X",
    "--OOOO----OXOO-X-XOOXOXX--OOXXOX-OOOXOXXOOOOOXXX--OOXX-X--O--X-- X",
    "-X--XXX---XXXO----OXOOO--OOOXOXOOOOXXOXO-OOXOOOO-OOOXX-O-OOX---- X",
];

/// From self-play, with 36 empties.
const MIDGAMES: [&str; 8] = [
    "-XXX--O---OXXO----XOXOO-XXXXXOO---XOOO----XOOO------------------ X",
    "----------OOOX----XOOOO---XOOX----XOXX----XXXO----XXXO----XXX--- X",
    "-----------X------XXXO----XXOXXX--XXXXX---OXOXOO---OXX----OXX--- X",
    "---O------OO----OOOOOX---OOOO----XOXXXXX--XOXXX----OOX---------- X",
    "--OOX-----OOXO----OOXO---OXOXO----XXXX--XXXXXX----OX------------ X",
    "----OO-X----OXXX---XXX-X---XXX----OOOOO--OOXOO----X-OO------O--- X",
    "---X-O----OOX-----XOXXX--XXOOX---OOOOX---OOOXXO----OO----------- X",
    "---X------X------XXOOOOO---OOO----OOXOO---XXXOO-----XXX------XXX X",
];

#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) name: &'static str,
    positions: &'static [&'static str],
    goal: Goal,
    depth: Option<u32>,
}

pub(crate) const WORKLOADS: [Workload; 2] = [
    Workload { name: "solver", positions: &ENDGAMES, goal: Goal::Exact, depth: None },
    Workload { name: "midgame", positions: &MIDGAMES, goal: Goal::Estimate, depth: Some(17) },
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Workload {
    /// The quickest of `runs` runs. On one thread the nodes are the same on every CPU.
    pub(crate) fn time(self, threads: usize, runs: u32) -> Result<Timing, SettingsError> {
        let settings =
            Settings { depth: self.depth, threads: Some(threads), hash_mib: Some(32), ..Settings::default() };
        let mut engine = Engine::<Position>::new(&settings)?;
        Ok((0..runs).map(|_| self.run(&mut engine)).min_by_key(|timing| timing.elapsed).unwrap_or_default())
    }

    fn run(self, engine: &mut Engine<Position>) -> Timing {
        let mut timing = Timing::default();
        for position in self.positions.iter().flat_map(|text| text.parse()) {
            engine.forget();
            let analysis = engine.judge(&position, &Request { goal: self.goal, ..Request::default() });
            timing.nodes += analysis.nodes;
            timing.elapsed += analysis.elapsed;
        }
        timing
    }
}
