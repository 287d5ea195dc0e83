//! The ten levels of draughts. docs/levels.md gives their measured strength.

/// Level 1 first.
pub(super) const ENGLISH: [&str; 10] = [
    "eval=classic,tables=0,depth=1,noise=1.25,position=0",
    "eval=classic,tables=0,depth=1,noise=0.85",
    "eval=classic,tables=0,depth=1,noise=0.42",
    "eval=classic,tables=0,depth=2,noise=0.45",
    "eval=classic,tables=0,depth=2,noise=0.2",
    "tables=0,depth=2,noise=0.14",
    "tables=0,depth=3,noise=0.07",
    "depth=5,noise=0.03",
    "depth=11,noise=0.01",
    "time=2.5s",
];
/// Depth 2 gains far more in Polish draughts than in English, so those levels have more noise.
pub(super) const POLISH: [&str; 10] = [
    "eval=classic,tables=0,depth=1,noise=1.25,position=0",
    "eval=classic,tables=0,depth=1,noise=0.8",
    "eval=classic,tables=0,depth=1,noise=0.35",
    "eval=classic,tables=0,depth=2,noise=0.9",
    "eval=classic,tables=0,depth=2,noise=0.5",
    "tables=0,depth=2,noise=0.15",
    "tables=0,depth=3,noise=0.08",
    "depth=6,noise=0.04",
    "depth=9,noise=0.01",
    "time=2.5s",
];

pub(super) const ENGLISH_GAINS: [u16; 9] = [208, 182, 199, 174, 430, 329, 272, 338, 241];
pub(super) const POLISH_GAINS: [u16; 9] = [193, 140, 132, 195, 259, 360, 482, 352, 382];
