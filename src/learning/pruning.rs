//! Fitting the constants of a selective search by SPSA: each probe nudges them all at random, and plays a pair of games
//! against the opposite nudge.

use std::fmt::Debug;
use std::ops::{ControlFlow, Range, RangeInclusive};

use anyhow::Result;
use bytemuck::Pod;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::watch::Watch;
use crate::engine::{Engine, Searchable, Settings};
use crate::game::Colour;
use crate::parallel::{self, all_cores};

/// The probes between two changes of the constants, which can be played side by side.
const PROBES_IN_A_STEP: u64 = 8;
/// The depth of the search that accepts an opening.
const OPENING_DEPTH: u32 = 5;

/// A game whose selective search has constants to fit.
pub(crate) trait Selective: Searchable {
    /// Nothing but `i32`s.
    type Pruning: Pod + Debug;

    const BUILT_IN: Self::Pruning;
    /// How far a probe moves each constant.
    const NUDGES: Self::Pruning;
    /// How far a probe that wins both games outright moves the constants, in nudges: at first, and at the end.
    const RATES: [f64; 2];
    /// An opening has so many random plies, and gives either side such a lead.
    const OPENING_PLIES: RangeInclusive<usize>;
    const OPENING_LEAD: Range<f64>;

    fn pruning(state: &mut Self::State) -> &mut Self::Pruning;

    /// Plays a game in which the first engine has `colour`. Returns its result, from 1 for an outright win to -1.
    fn play_out(engines: &mut [Engine<Self>; 2], opening: Self, colour: Colour) -> f64;
}

/// Goes on from the built-in constants for about so many `games`. `settings` must limit the nodes or the time, since a
/// depth would reward pruning less.
pub(crate) fn fit<G: Selective>(settings: &Settings, games: u64, watch: Watch) -> Result<G::Pruning> {
    let player = Settings { threads: Some(1), hash_mib: settings.hash_mib.or(Some(16)), ..settings.clone() };
    let rivals = |_| Ok([Engine::<G>::new(&player)?, Engine::new(&player)?]);
    let mut workers = (0..settings.threads.unwrap_or_else(all_cores)).map(rivals).collect::<Result<Vec<_>>>()?;
    let (mut constants, steps) = (numbers(G::BUILT_IN), games.div_ceil(2 * PROBES_IN_A_STEP));
    for step in 0..steps {
        watch.report(step, steps)?;
        let ([first, last], centre) = (G::RATES, constants.clone());
        let rate = first + (last - first) * step as f64 / steps as f64;
        let probe = |engines: &mut [Engine<G>; 2], number| {
            let mut rng = ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or_default());
            rng.set_stream(number);
            gradient(engines, &centre, &mut rng)
        };
        let probes = step * PROBES_IN_A_STEP..(step + 1) * PROBES_IN_A_STEP;
        let _ = parallel::in_order(&mut workers, probes, probe, |gradient| {
            constants.iter_mut().zip(gradient).for_each(|(constant, slope)| *constant += rate * slope);
            ControlFlow::<()>::Continue(())
        });
    }
    Ok(rounded(constants))
}

/// One probe: a random nudge, times the result that it got.
fn gradient<G: Selective>(engines: &mut [Engine<G>; 2], centre: &[f64], rng: &mut ChaCha8Rng) -> Vec<f64> {
    let nudge: Vec<_> = numbers(G::NUDGES).into_iter().map(|size| if rng.random() { size } else { -size }).collect();
    *G::pruning(engines[0].state_mut()) = G::BUILT_IN;
    let opening = opening(&mut engines[0], rng);
    for (engine, sign) in engines.iter_mut().zip([1.0, -1.0]) {
        let nudged = centre.iter().zip(&nudge).map(|(constant, nudge)| constant + sign * nudge);
        *G::pruning(engine.state_mut()) = rounded(nudged);
    }
    let results = Colour::BOTH.map(|colour| {
        engines.iter_mut().for_each(Engine::clear);
        G::play_out(engines, opening.clone(), colour)
    });
    nudge.into_iter().map(|nudge| nudge * (results[0] + results[1]) / 2.0).collect()
}

fn numbers(constants: impl Pod) -> Vec<f64> {
    bytemuck::cast_slice::<_, i32>(&[constants]).iter().map(|&constant| constant.into()).collect()
}

fn rounded<P: Pod>(numbers: impl IntoIterator<Item = f64>) -> P {
    let whole: Vec<_> = numbers.into_iter().map(|number| number.round() as i32).collect();
    bytemuck::cast_slice(&whole)[0]
}

fn opening<G: Selective>(judge: &mut Engine<G>, rng: &mut ChaCha8Rng) -> G {
    loop {
        let mut position = G::start(G::Rules::default());
        for _ in 0..rng.random_range(G::OPENING_PLIES) {
            position = position.legal_moves().choose(rng).map_or(position.clone(), |&next| position.after(next));
        }
        judge.clear();
        if G::OPENING_LEAD.contains(&judge.judge_at_depth(&position, OPENING_DEPTH).score.to_f64().abs()) {
            return position;
        }
    }
}
