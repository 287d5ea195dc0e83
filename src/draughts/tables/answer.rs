//! The moves of a position that is in the tables, scored without a search.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::probe::{Probe, scored};
use super::verdict::Verdict;
use crate::draughts::bits::Bits;
use crate::draughts::board::Board;
use crate::draughts::draws::Counters;
use crate::draughts::laws::Move;
use crate::draughts::position::Position;
use crate::draughts::variant::Variant;
use crate::game::{Colour, Game, Value};
use crate::search::Line;
use crate::sort::SortFew;

/// The positions that one answer may visit to prove its wins and losses: some milliseconds' worth.
const PROOF_BUDGET: usize = 10_000;

impl<V: Variant> Probe<'_, V> {
    /// Every legal move, best first. `None` unless the tables have them all.
    pub(crate) fn rank_moves(&self, position: &Position<V>) -> Option<Vec<Line<Move<V>>>> {
        self.verdict(&position.state.board)?;
        let mut options = Vec::new();
        for legal_move in position.legal_moves() {
            let after = position.after(legal_move);
            let verdict = if after.draw().is_some() { Verdict::DRAW } else { self.verdict(&after.state.board)? };
            options.push((legal_move, after, verdict));
        }
        options.sort_by_cached_key(|(_, after, verdict)| (verdict.merit(), Reverse(self.pitfalls(&after.state.board))));

        let mut proof = Proof { probe: self, known: HashMap::new() };
        let line = |(legal_move, after, verdict): (_, Position<V>, Verdict)| {
            let exact = verdict == Verdict::DRAW
                || after.seen_twice().is_empty() && proof.holds(&after.state.board, after.counters, verdict);
            let score = -scored(verdict, 1, exact);
            Line::new(vec![legal_move], if exact { Value::exact(score) } else { Value::estimate(score) })
        };
        let mut lines: Vec<_> = options.into_iter().map(line).collect();
        lines.sort_few_by_key(|line| Reverse(line.score));
        Some(lines).filter(|lines| !lines.is_empty())
    }

    /// Follows a won or lost line to the end of the game.
    pub(crate) fn extend(&self, position: &Position<V>, moves: &mut Vec<Move<V>>) {
        let mut position = moves.iter().fold(position.clone(), |position, &played| position.after(played));
        while self.verdict(&position.state.board).is_some_and(|verdict| verdict != Verdict::DRAW) {
            let merit = |next: &Move<V>| self.verdict(&position.state.after(*next).board).map(|left| -left.merit());
            let Some(best) = position.legal_moves().into_iter().max_by_key(merit) else { return };
            moves.push(best);
            position = position.after(best);
        }
    }

    /// The percentage of the mover's moves that lose, and less than that if it may capture.
    /// Of moves that are equally good, the one that leaves most is played.
    fn pitfalls(&self, board: &Board<V>) -> i32 {
        if board.capturers() != 0 {
            return -1;
        }
        let (mut losing, mut all) = (0, 0);
        board.for_each_step(|step| {
            all += 1;
            losing += i32::from(self.verdict(&board.played(step)).is_some_and(Verdict::is_win));
        });
        100 * losing / all.max(1)
    }
}

/// Shows that a win comes before any rule on moves without progress draws the game.
struct Proof<'a, V> {
    probe: &'a Probe<'a, V>,
    known: HashMap<([Bits; 3], Colour, Counters), bool>,
}

impl<V: Variant> Proof<'_, V> {
    /// Whether the winner has a quickest line, against every defence, that no rule cuts short.
    fn holds(&mut self, board: &Board<V>, counters: Counters, verdict: Verdict) -> bool {
        if verdict.plies().is_some_and(|plies| counters.outlast::<V>(plies)) {
            return true;
        }
        let key = ([board.own, board.opponent, board.kings], board.to_move, counters);
        if let Some(&holds) = self.known.get(&key) {
            return holds;
        }
        if counters.draw::<V>().is_some() || self.known.len() >= PROOF_BUDGET {
            return false;
        }
        let mut children = Vec::new();
        board.for_each_step(|step| children.push(board.played(step)));
        let mut goes_on = |child: &Board<V>| {
            let left = self.probe.verdict(child).filter(|left| verdict.is_loss() || left.a_ply_earlier() == verdict);
            left.is_some_and(|left| self.holds(child, counters.advanced(board, child), left))
        };
        let holds = if verdict.is_win() { children.iter().any(&mut goes_on) } else { children.iter().all(goes_on) };
        self.known.insert(key, holds);
        holds
    }
}
