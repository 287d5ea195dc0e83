//! What the games share in learning their evaluations: files of self-play, gradient descent, and the `Learner` trait.

pub(crate) mod data;
pub(crate) mod fitting;
pub(crate) mod floats;
pub(crate) mod learner;
pub(crate) mod pruning;
pub(crate) mod repeats;
pub(crate) mod watch;
