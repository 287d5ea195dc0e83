//! Fitting the constants of `Pruning` by SPSA: each probe nudges them all at random, and plays a pair of games against
//! the opposite nudge.

use std::ops::{ControlFlow, Range, RangeInclusive};

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::draughts::pruning::{Pruning, WINNING};
use crate::draughts::{Position, Rules, Variant};
use crate::engine::{Engine, Request, Settings};
use crate::game::{Colour, Game, Score};
use crate::learning::watch::Watch;
use crate::parallel::{self, all_cores};

const COUNT: usize = size_of::<Pruning>() / size_of::<i32>();
/// How far a probe moves each constant.
const NUDGES: Pruning = Pruning {
    late: 40,
    lateness: 15,
    odds: 30,
    shortfall: 45,
    offer: 70,
    threat: 60,
    floor: 500,
    floor_per_ply: 250,
    floor_per_shortfall: 400,
    probcut_margin: 18,
    static_margin: 12,
    rates: [10, 14, 16, 10],
};
/// How far a probe that wins both games moves the constants, in nudges: at first, and at the end.
const RATES: [f64; 2] = [0.07, 0.014];
/// The probes between two changes of the constants, which can be played side by side.
const PROBES_IN_A_STEP: u64 = 8;
const OPENING_PLIES: RangeInclusive<usize> = 6..=9;
/// The lead in an opening, in men. Level ones would nearly all be drawn.
const OPENING_LEAD: Range<f64> = 0.1..0.7;
const OPENING_DEPTH: u32 = 5;
/// A game is drawn once both see less than this lead three times running, with at most `FEW_PIECES` left.
const LEVEL: Score = Score(Score::UNIT / 16);
const FEW_PIECES: u32 = 12;

/// Goes on from the built-in constants for about so many `games`. `settings` must limit the nodes, since a depth would
/// reward pruning less.
pub(crate) fn fit<V: Variant>(settings: &Settings, games: u64, watch: Watch) -> Result<Pruning> {
    let player = Settings { threads: Some(1), hash_mib: settings.hash_mib.or(Some(16)), ..settings.clone() };
    let rivals = |_| Ok([Engine::<Position<V>>::new(&player)?, Engine::new(&player)?]);
    let mut workers = (0..settings.threads.unwrap_or_else(all_cores)).map(rivals).collect::<Result<Vec<_>>>()?;
    let (mut constants, steps) = (numbers(Pruning::FITTED), games.div_ceil(2 * PROBES_IN_A_STEP));
    for step in 0..steps {
        watch.report(step, steps)?;
        let (centre, rate) = (constants, RATES[0] + (RATES[1] - RATES[0]) * step as f64 / steps as f64);
        let probe = |engines: &mut [Engine<Position<V>>; 2], number| {
            let mut rng = ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or_default());
            rng.set_stream(number);
            let nudge = numbers(NUDGES).map(|size| if rng.random() { size } else { -size });
            engines[0].state_mut().pruning = Pruning::FITTED;
            let opening = opening(&mut engines[0], &mut rng);
            for (engine, sign) in engines.iter_mut().zip([1.0, -1.0]) {
                engine.state_mut().pruning = rounded(std::array::from_fn(|at| centre[at] + sign * nudge[at]));
            }
            let lead: i32 = Colour::BOTH.into_iter().map(|colour| play(engines, opening.clone(), colour)).sum();
            nudge.map(|nudge| nudge * f64::from(lead) / 2.0)
        };
        let probes = step * PROBES_IN_A_STEP..(step + 1) * PROBES_IN_A_STEP;
        let _ = parallel::in_order(&mut workers, probes, probe, |gradient| {
            constants.iter_mut().zip(gradient).for_each(|(constant, slope)| *constant += rate * slope);
            ControlFlow::<()>::Continue(())
        });
    }
    Ok(rounded(constants))
}

fn numbers(pruning: Pruning) -> [f64; COUNT] {
    bytemuck::cast::<_, [i32; COUNT]>(pruning).map(f64::from)
}

fn rounded(numbers: [f64; COUNT]) -> Pruning {
    bytemuck::cast(numbers.map(|number| number.round() as i32))
}

fn opening<V: Variant>(judge: &mut Engine<Position<V>>, rng: &mut ChaCha8Rng) -> Position<V> {
    loop {
        let mut position = Position::start(Rules::default());
        for _ in 0..rng.random_range(OPENING_PLIES) {
            position = position.legal_moves().choose(rng).map_or(position.clone(), |&next| position.after(next));
        }
        judge.clear();
        if OPENING_LEAD.contains(&judge.judge_at_depth(&position, OPENING_DEPTH).score.to_f64().abs()) {
            return position;
        }
    }
}

/// 1, 0 or -1, as the first engine, which has `colour`, wins, draws or loses. A game is won once both players see a
/// `WINNING` lead twice running.
fn play<V: Variant>(engines: &mut [Engine<Position<V>>; 2], mut position: Position<V>, colour: Colour) -> i32 {
    engines.iter_mut().for_each(Engine::clear);
    let (sign, mut scores) = (|side| if side == colour { 1 } else { -1 }, Vec::new());
    loop {
        let analysis = engines[usize::from(position.to_move() != colour)].judge(&position, &Request::default());
        scores.push(analysis.score.0 * sign(position.to_move()));
        let is_won_by =
            |sign: i32| scores.last_chunk::<4>().is_some_and(|last| last.iter().all(|score| score * sign > WINNING.0));
        let is_level = scores.last_chunk::<6>().is_some_and(|last| last.iter().all(|score| score.abs() < LEVEL.0));
        let is_dead = is_level && position.state.board.piece_count() <= FEW_PIECES;
        match analysis.best_move() {
            Some(best) if !is_won_by(1) && !is_won_by(-1) && !is_dead => position = position.after(best),
            _ if is_dead => return 0,
            _ => return scores[scores.len() - 1].signum(),
        }
    }
}
