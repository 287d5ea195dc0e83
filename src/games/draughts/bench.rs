//! The positions that sign draughts' search. They are from self-play: four after 20 plies, and four with kings.

use crate::draughts::{English, Polish, Position};
use crate::engine::Goal;
use crate::engine::bench::{Benched, Workload};

const ENGLISH: [&str; 8] = [
    "B:W11,19,21,26,27,29,30,31,32:B1,2,4,6,10,12,13,14,28",
    "B:W13,19,21,22,23,24,25,26,27,30,32:B1,2,4,6,10,11,12,14,15,16,20",
    "B:W16,19,21,22,23,24,25,29,31,32:B1,2,4,8,9,10,12,13,14,15",
    "B:W15,19,21,26,29,30,31,32:B1,2,4,7,8,10,12,13,20",
    "B:WK15,21,24,25,29,32:B4,14,18,28,K30",
    "B:WK1,K9,18,32:B8,11,12,16,K17,K22,K31",
    "B:W9,K15,16,21,28,29:B5,27,K30",
    "B:WK9,22,30:B2,4,15,23,K31",
];

impl Benched for Position<English> {
    const WORKLOADS: &[Workload] =
        &[Workload { name: "english", positions: &ENGLISH, goal: Goal::Estimate, depth: Some(17) }];
}

const POLISH: [&str; 8] = [
    "W:W23,25,31,35,36,37,38,39,40,41,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,14,15,17,21,24,26",
    "W:W24,26,27,30,32,34,35,36,39,40,41,42,43,44,45,46,47,48,50:B1,3,4,5,6,8,9,10,11,12,13,14,15,16,17,19,21,23,25",
    "W:W27,29,30,33,34,35,36,37,39,41,42,43,44,45,46,47,48,50:B1,2,4,5,6,7,9,11,12,13,14,15,16,18,19,20,23,25",
    "W:W27,31,33,34,35,36,38,39,40,41,43,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,10,11,13,14,15,16,20,24,25",
    "W:W8,25,29,30,35,45,46:B5,6,9,14,15,16,K39",
    "W:W24,34,35,40,46:B12,15,K23,25",
    "W:W14,16,18,21,23,26,31,35,36,45:B5,6,7,8,11,12,24,K48",
    "W:W15,24,25,35,45,46:B4,5,6,26,K28",
];

impl Benched for Position<Polish> {
    const WORKLOADS: &[Workload] =
        &[Workload { name: "polish", positions: &POLISH, goal: Goal::Estimate, depth: Some(14) }];
}
