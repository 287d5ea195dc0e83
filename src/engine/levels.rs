//! The ten levels of Reversi.

/// Level 1 first.
pub(super) const REVERSI: [&str; 10] = [
    "eval=classic,depth=1,noise=4,discs=1,book=off",
    "eval=classic,depth=1,noise=3,book=off",
    "eval=classic,depth=2,noise=2,book=off",
    "depth=2,noise=3",
    "depth=3,noise=2",
    "depth=4,noise=1",
    "depth=6,noise=0.5",
    "depth=8",
    "depth=12",
    "time=2s",
];
