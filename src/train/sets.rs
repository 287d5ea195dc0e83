//! The training set and the held-out set of labelled positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::self_play::mark_in;
use crate::learning::data::GamesReader;
use crate::learning::learner::Learner;
use crate::learning::repeats::{self, Labelled};

/// One game in this many is held out. Whole games, since their positions resemble each other.
const ONE_IN_HELD_OUT: usize = 100;

pub(crate) struct Sets<S> {
    pub(crate) training: Vec<S>,
    pub(crate) held_out: Vec<S>,
    /// How many samples were merged into others of `training`.
    pub(crate) repeats: usize,
}

impl<S: Labelled> Sets<S> {
    /// `lambda` is the percentage of a label that comes from later in the game.
    pub(crate) fn read<G: Learner<Sample = S>>(paths: &[PathBuf], lambda: u8) -> Result<Self> {
        let mut sets = Self { training: Vec::new(), held_out: Vec::new(), repeats: 0 };
        let mut origins = Vec::new();
        for path in paths {
            let (mut reader, shown) = (GamesReader::open(path)?, path.display());
            ensure!(
                mark_in(&reader.origin) == G::MARK,
                "{shown} holds another game than {}; say which with --game",
                G::NAME
            );
            ensure!(!origins.contains(&reader.origin), "{shown} repeats the games of an earlier file; leave it out");
            origins.push(reader.origin.clone());
            while let Some(batch) = reader.batch()? {
                for (number, game) in batch.iter().enumerate() {
                    let set = if number % ONE_IN_HELD_OUT == 0 { &mut sets.held_out } else { &mut sets.training };
                    G::label(number, game, lambda, set).ok_or_else(|| reader.damaged())?;
                }
            }
        }
        ensure!(!sets.held_out.is_empty(), "there are no games to learn from; make some with `reverses train play`");
        let unmerged = sets.training.len();
        repeats::merge(&mut sets.training, &mut sets.held_out);
        sets.repeats = unmerged - sets.training.len();
        ensure!(!sets.held_out.is_empty(), "the games repeat each other; make more with `reverses train play`");
        Ok(sets)
    }
}
