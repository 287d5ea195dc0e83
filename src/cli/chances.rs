//! `reverses train chances`.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::args::GameArgs;
use super::input::Input;
use super::usage::usage;
use crate::engine::{EnginePool, Settings};
use crate::games::{GameName, with_game};
use crate::learning::watch::Watch;
use crate::playable::BoardGame;
use crate::text::{grouped, joined};
use crate::train::chances;

/// `train chances`: fits the curve of winning chances to the games in `files`, and compares it with the built-in one.
pub(super) fn fit(files: &[OsString], game: Option<GameName>, settings: &Settings, watch: Watch) -> Result<String> {
    let input = Input::of_games(files, &GameArgs { game, ..GameArgs::default() }, &Default::default())?;
    with_game!(input.game(), |G| fit_input::<G>(input, settings, watch))
}

fn fit_input<G: BoardGame>(input: Input, settings: &Settings, watch: Watch) -> Result<String> {
    let mut entries = input.entries::<G>(None);
    let games: Vec<_> = std::iter::from_fn(|| entries.next_batch()).flatten().map(|(read, ..)| read.record).collect();
    ensure!(entries.finish()? == ExitCode::SUCCESS, "mend or remove the faulty records");

    let (mut samples, mut done) = (Vec::new(), 0);
    let flow = EnginePool::new(settings).map_err(usage)?.run(games.iter(), chances::samples, |more| {
        samples.extend(more);
        done += 1;
        watch.report(done, games.len() as u64).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or(Ok(()), Err)?;

    let curve = chances::fit(&samples).context("too few games were played to their end; give some hundreds")?;
    let scales = joined(curve.0.map(|scale| format!("{scale:.2}")), ", ");
    let [fitted, built_in] = [curve, G::REVIEW.chances].map(|curve| chances::error(&curve, &samples));
    let positions = grouped(samples.len() as u64);
    Ok(format!(
        "Curve([{scales}]) has a Brier score of {fitted:.4} on {positions} positions; the built-in one has {built_in:.4}."
    ))
}
