//! The bench positions, whose node count is the signature of Reversi's search.

use crate::engine::Goal;
use crate::engine::bench::Workload;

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

pub(super) const WORKLOADS: &[Workload] = &[
    Workload { name: "solver", positions: &ENDGAMES, goal: Goal::Exact, depth: None },
    Workload { name: "midgame", positions: &MIDGAMES, goal: Goal::Estimate, depth: Some(17) },
];
