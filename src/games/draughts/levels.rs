//! The ten levels of draughts.

use crate::draughts::{Position, Variant};
use crate::engine::Levels;

/// Level 1 first.
const LEVELS: [&str; 10] = [
    "depth=1,noise=1.25,position=0",
    "depth=1,noise=0.6",
    "depth=2,noise=0.4",
    "depth=3,noise=0.25",
    "depth=4,noise=0.15",
    "depth=6,noise=0.08",
    "depth=8,noise=0.03",
    "depth=11,noise=0.01,time=1s",
    "depth=15,time=1.5s",
    "time=2.5s",
];

impl<V: Variant> Levels for Position<V> {
    fn level(level: u32) -> &'static str {
        LEVELS[level as usize - 1]
    }
}
