//! One `go`: a search on a thread of its own, while the commands are still read.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::level::NO_END;
use super::message::Message;
use crate::draughts::notation::hub::write_move;
use crate::draughts::{Move, Position, Variant};
use crate::engine::{Engine, Request};
use crate::game::Game;
use crate::parallel::STACK_BYTES;
use crate::protocol::line_io::{Inbox, Outbox};
use crate::search::Analysis;
use crate::text::joined;

/// How often a wait for the search checks whether to stop it.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Scan's score for an immediate win, which clients know. Each ply until the win subtracts 0.01.
const WIN: f64 = 100.0;
/// The cap on an estimate. Clients read any score beyond 90 as a win at a known distance.
const LARGEST_ESTIMATE: f64 = 89.0;

pub(super) struct Thinking<'a, V: Variant> {
    pub(super) position: &'a Position<V>,
    /// The time limits. When pondering, they apply only after `ponder-hit`.
    pub(super) request: Request<'a, Move<V>>,
    pub(super) is_pondering: bool,
    /// Whether this is `go analyze`, which adds no noise and searches even a forced move.
    pub(super) is_analysis: bool,
    /// Whether the answer waits for `stop`.
    pub(super) is_infinite: bool,
}

/// Flags by which the command reader controls the search.
#[derive(Default)]
struct SearchSignals {
    stop: AtomicBool,
    stop_pondering: AtomicBool,
}

impl<V: Variant> Thinking<'_, V> {
    /// Returns the time that the move cost, and the first command that was not for the search.
    pub(super) fn run(
        &self,
        engine: &mut Engine<Position<V>>,
        inbox: &Inbox,
        out: &Outbox,
    ) -> io::Result<(Duration, Option<String>)> {
        let signals = &SearchSignals::default();
        // Nothing is sent on either channel: dropping the sender is the signal.
        let ((running, ended), (holding, released)) = (mpsc::channel::<()>(), mpsc::channel::<()>());
        thread::scope(|scope| {
            let search = thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES);
            let search = search.spawn_scoped(scope, move || {
                let _running = running;
                self.answer(engine, signals, &released, out)
            })?;
            let mut holding = (self.is_pondering || self.is_infinite).then_some(holding);
            let next = loop {
                let Some(line) = inbox.next() else { break None };
                match Message::parse(&line).command {
                    // If the output has closed, `done` reports that.
                    "ping" => drop(out.send("pong")),
                    "ponder-hit" if !self.is_infinite => {
                        signals.stop_pondering.store(true, Ordering::Relaxed);
                        holding = None;
                    }
                    "stop" => {
                        signals.stop.store(true, Ordering::Relaxed);
                        break None;
                    }
                    "hub" | "set-param" | "init" | "new-game" | "pos" | "level" | "go" | "quit" => break Some(line),
                    _ => {}
                }
            };
            // A script may send its next commands early. They wait for the search, which is stopped only if it would
            // never end.
            signals.stop.fetch_or(holding.is_some(), Ordering::Relaxed);
            signals.stop_pondering.store(true, Ordering::Relaxed);
            drop(holding);
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                signals.stop.fetch_or(inbox.stop().load(Ordering::Relaxed), Ordering::Relaxed);
            }
            Ok((search.join().expect("a search has panicked")?, next))
        })
    }

    fn answer(
        &self,
        engine: &mut Engine<Position<V>>,
        signals: &SearchSignals,
        released: &Receiver<()>,
        out: &Outbox,
    ) -> io::Result<Duration> {
        let progress = |so_far: &Analysis<Move<V>>| drop(out.send(&info(so_far)));
        let mut pondered = None;
        if self.is_pondering {
            let (time, stop) = (Some(NO_END), Some(&signals.stop_pondering));
            let request = Request { time, is_urgent: true, stop, progress: Some(&progress), ..Request::default() };
            pondered = Some(engine.judge(self.position, &request));
            let _ = released.recv();
        }
        // After a ponder hit, the transposition table takes the new search straight to the depth that pondering
        // reached.
        let began = Instant::now();
        let request = Request { is_urgent: true, stop: Some(&signals.stop), progress: Some(&progress), ..self.request };
        let analysis = match pondered.filter(|_| signals.stop.load(Ordering::Relaxed)) {
            Some(pondered) => pondered,
            None if self.is_analysis => engine.search(self.position, &request),
            None => engine.choose(self.position, &request),
        };
        let _ = released.recv();
        let line = analysis.lines.first().map_or(&[][..], |line| &line.moves);
        let moves = ["move", "ponder"].iter().zip(line).map(|(name, &next)| format!(" {name}={}", write_move(next)));
        out.send(&format!("{}\ndone{}", info(&analysis), joined(moves, "")))?;
        Ok(began.elapsed())
    }
}

fn info<V: Variant>(analysis: &Analysis<Move<V>>) -> String {
    let Analysis { depth, nodes, score, .. } = *analysis;
    let score = match Position::<V>::plies_to_end(score) {
        Some(plies) => (WIN - f64::from(plies) / 100.0).copysign(score.to_f64()),
        None => score.to_f64().clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE),
    };
    let seconds = analysis.elapsed.as_secs_f64();
    let speed = nodes as f64 / seconds.max(1e-6) / 1e6;
    let line = joined(analysis.lines.iter().take(1).flat_map(|line| &line.moves).map(|&next| write_move(next)), " ");
    format!("info depth={depth} score={score:.2} nodes={nodes} time={seconds:.3} nps={speed:.1} pv=\"{line}\"")
}
