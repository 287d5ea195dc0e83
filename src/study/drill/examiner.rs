//! The searches that judge a drill's moves: a normal one, and a deeper one before a move is failed on an estimate.

use std::sync::atomic::AtomicBool;

use super::aim::{Aim, MoveVerdict};
use crate::engine::settings::MAX_DEPTH;
use crate::engine::{Engine, Request, Settings};
use crate::playable::BoardGame;
use crate::search::Line;

/// Positions with up to this many empty squares are solved exactly.
pub(crate) const MAX_SOLVED_EMPTIES: u32 = 22;
/// The search depth for a position with more empty squares.
const DEPTH: u32 = 18;
/// The node budget for all the moves of a position, in a game that can't be solved.
const NODES: u64 = 1_500_000;
const HASH_MIB: usize = 64;
/// A deeper search has this many times the nodes or the time, or this many more plies.
const DEEPER: u32 = 4;

#[derive(Clone)]
pub(super) struct Examiner {
    pub(super) settings: Settings,
}

impl Examiner {
    /// Uses the drill's default budget, unless the `flags` set a limit.
    pub(super) fn new<G: BoardGame>(flags: &Settings) -> Self {
        let exact_at = G::CAN_BE_SOLVED.then_some(MAX_SOLVED_EMPTIES);
        let mut usual = Settings { hash_mib: Some(HASH_MIB), exact_at, ..Settings::default() };
        if !flags.has_limit() {
            (usual.depth, usual.nodes) = if G::CAN_BE_SOLVED { (Some(DEPTH), None) } else { (None, Some(NODES)) };
        }
        Self { settings: flags.clone().over(usual) }
    }

    /// A line for every move, best first. If even the best seems to miss the `aim`, the deeper search is used instead.
    pub(super) fn all_moves<G: BoardGame>(
        &self,
        engine: &mut Engine<G>,
        position: &G,
        aim: Option<Aim>,
        stop: &AtomicBool,
    ) -> Vec<Line<G::Move>> {
        let request = Request { lines: usize::MAX, stop: Some(stop), ..Request::default() };
        let lines = engine.judge(position, &request).lines;
        let misses = |best: &Line<_>, aim: Aim| aim.judge(position, best.value(), best.value()) == MoveVerdict::Fails;
        let is_missed = lines.first().zip(aim).is_some_and(|(best, aim)| misses(best, aim));
        if is_missed { self.deeper(engine, position, &request) } else { lines }
    }

    /// The lines of the best move and of `played`, from the deeper search.
    pub(super) fn second_look<G: BoardGame>(
        &self,
        engine: &mut Engine<G>,
        position: &G,
        played: G::Move,
        stop: &AtomicBool,
    ) -> Vec<Line<G::Move>> {
        self.deeper(engine, position, &Request { also: Some(played), stop: Some(stop), ..Request::default() })
    }

    fn deeper<G: BoardGame>(
        &self,
        engine: &mut Engine<G>,
        position: &G,
        request: &Request<G::Move>,
    ) -> Vec<Line<G::Move>> {
        let Settings { depth, time, nodes, .. } = self.settings;
        let deeper = Settings {
            depth: depth.map(|depth| MAX_DEPTH.min(depth + DEEPER)),
            time: time.map(|time| time * DEEPER),
            nodes: nodes.map(|nodes| nodes.saturating_mul(DEEPER.into())),
            ..self.settings.clone()
        };
        let limit = |engine: &mut Engine<G>, settings| engine.configure(settings).expect("only limits change");
        limit(engine, &deeper);
        let lines = engine.judge(position, request).lines;
        limit(engine, &self.settings);
        lines
    }
}
