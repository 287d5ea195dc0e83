//! A position to be played against the engine's best defence: the task, and the feedback on each move.

use std::cmp::Ordering;

use super::aim::{Aim, MoveVerdict};
use super::attempt::{Attempt, Stage};
use crate::game::{Record, Value};
use crate::playable::BoardGame;
use crate::search::Line;
use crate::text::rounded;

/// In a game that can't be solved, holding a draw for this many moves solves the puzzle.
const MOVES_TO_HOLD: usize = 10;

#[derive(Clone)]
pub(super) struct Puzzle<G: BoardGame> {
    pub(super) attempt: Attempt<G>,
    pub(super) aim: Aim,
    /// A line for each move in the current position, best first.
    lines: Vec<Line<G::Move>>,
    /// Whether the user has played a move that scored less than the best.
    has_played_inferior: bool,
}

impl<G: BoardGame> Puzzle<G> {
    /// `lines` has a line for every move of `position`. The error says why the position is not a puzzle.
    pub(super) fn new(position: &G, lines: Vec<Line<G::Move>>, is_played_out: bool) -> Result<Self, &'static str> {
        let (aim, attempt) = (Aim::of(position, &lines, is_played_out)?, Attempt::new(position, position.to_move()));
        Ok(Self { attempt, aim, lines, has_played_inferior: false })
    }

    /// "Black to play and win. 2 of the 7 moves will do."
    pub(super) fn task(&self) -> String {
        let aim = match self.aim {
            Aim::Win => "and win".into(),
            Aim::Draw => "and draw".into(),
            Aim::BestScore => format!("for the best result, {}", self.lines[0].value().text::<G>()),
            Aim::GoodMove => "a good move".into(),
            Aim::Combination => "a winning combination".into(),
        };
        let count = |verdict| self.lines.iter().filter(|line| self.judge(line) == verdict).count();
        let hedge = match count(MoveVerdict::Doubtful) {
            0 if self.aim == Aim::GoodMove => "By estimate, ",
            0 => "",
            _ => "At least ",
        };
        let good = count(MoveVerdict::Keeps);
        format!("{} to play {aim}. {hedge}{good} of the {} moves will do.", self.attempt.solver, self.lines.len())
    }

    /// Why a move that a review has blamed makes no puzzle, unless it is shown to fail.
    pub(super) fn excuse(&self, blamed: G::Move) -> Option<&'static str> {
        (self.judge(self.line_of(blamed)) != MoveVerdict::Fails).then_some(match self.aim {
            Aim::Win => "on a second look, that move still wins",
            Aim::Draw => "on a second look, that move still draws",
            _ => "on a second look, that move will do",
        })
    }

    /// Whether the move would fail on an estimate, which a deeper search should confirm first.
    pub(super) fn would_fail_unproven(&self, legal_move: G::Move) -> bool {
        let line = self.line_of(legal_move);
        self.judge(line) == MoveVerdict::Fails && line.value().result().is_none()
    }

    /// Replaces some moves' lines with those of a deeper search. `deeper` must begin with the best move.
    pub(super) fn reconsider(&mut self, mut deeper: Vec<Line<G::Move>>) {
        self.lines.retain(|line| deeper.iter().all(|better_known| better_known.moves[0] != line.moves[0]));
        deeper.append(&mut self.lines);
        (self.lines, self.attempt.stage) = (deeper, Stage::Asking);
    }

    pub(super) fn play(&mut self, legal_move: G::Move) -> String {
        let line = self.line_of(legal_move).clone();
        if self.judge(&line) == MoveVerdict::Fails && legal_move != self.lines[0].moves[0] {
            self.attempt.fail(self.lines[0].moves[0]);
            return self.blame(&line);
        }
        let remark = self.praise(&line);
        self.has_played_inferior |= line.score < self.lines[0].score;
        self.advance(legal_move);
        let has_held =
            self.aim == Aim::Draw && !G::CAN_BE_SOLVED && self.attempt.history.ply() + 1 >= 2 * MOVES_TO_HOLD;
        if self.attempt.stage == Stage::Waiting && (has_held || self.aim == Aim::GoodMove) {
            self.attempt.stage = Stage::Solved;
        }
        if has_held { format!("{remark} You have held out for {MOVES_TO_HOLD} moves.") } else { remark }
    }

    fn blame(&self, line: &Line<G::Move>) -> String {
        let (value, best) = (line.value(), self.lines[0].value());
        let amount = amount_lost::<G>(value, best);
        let lost = match (self.aim, amount) {
            (Aim::Win | Aim::Draw, Some(amount)) if G::HAS_MARGINS => format!("{}, and {amount}", self.stake()),
            (Aim::Win | Aim::Draw, _) => self.stake().into(),
            (_, Some(amount)) => amount,
            (_, None) if best.is_end::<G>() && best.score.0 > 0 => "the win".into(),
            (_, None) => "the game".into(),
        };
        let hedge = if value.result().is_none() { ", as far as a deeper search can see" } else { "" };
        let fault =
            if self.aim == Aim::Combination { "misses the combination".into() } else { format!("loses {lost}") };
        format!("{} {fault}{hedge}. Best was {}.", self.scored(line), self.answer())
    }

    /// The best move with its score, and the rest of a combination that it begins.
    fn answer(&self) -> String {
        let (position, best) = (self.position(), &self.lines[0]);
        let combination = (self.aim == Aim::Combination).then(|| position.combination_from(best.moves[0])).flatten();
        let Some(combination) = combination else { return self.scored(best) };
        let mut rest = Record::new(position.after(combination[0]));
        combination[1..].iter().for_each(|&next| rest.push(next));
        format!("{}, and then {}", self.scored(best), rest.transcript())
    }

    fn praise(&self, line: &Line<G::Move>) -> String {
        let (value, best) = (line.value(), self.lines[0].value());
        let (played, better, stake) = (self.scored(line), self.scored(&self.lines[0]), self.stake());
        let is_comparable = value.is_exact() && best.is_exact() || matches!(self.aim, Aim::GoodMove | Aim::Combination);
        match (self.judge(line), amount_lost::<G>(value, best)) {
            _ if is_comparable && value.score >= best.score => format!("{played} is best."),
            (_, Some(amount)) if is_comparable => format!("{played} will do, but loses {amount} to {better}."),
            _ if is_comparable => format!("{played} will do, but {better} is better."),
            (MoveVerdict::Keeps, _) if value.result().is_some() => format!("{played} keeps {stake}."),
            (MoveVerdict::Keeps, _) => format!("{played} seems to keep {stake}."),
            _ => format!("{played} may lose {stake}, but that is not shown. Play on."),
        }
    }

    pub(super) fn give_up(&mut self) -> String {
        self.attempt.fail(self.lines[0].moves[0]);
        format!("The best move is {}.", self.answer())
    }

    /// Takes the search result for the current position: plays the defender's move, or stores the scores of the user's
    /// moves. Returns a message if the aim turns out to be lost already.
    pub(super) fn take_search_result(&mut self, lines: Vec<Line<G::Move>>) -> Option<String> {
        if !self.attempt.is_solvers_move() {
            self.advance(lines[0].moves[0]);
            return None;
        }
        (self.lines, self.attempt.stage) = (lines, Stage::Asking);
        if self.judge(&self.lines[0]) != MoveVerdict::Fails {
            return None;
        }
        self.attempt.stage = self.stage_on_missed_aim();
        let (stake, best) = (self.stake(), self.scored(&self.lines[0]));
        Some(match self.attempt.stage {
            Stage::Failed => format!("An earlier move lost {stake}: the best now is {best}."),
            _ => format!("You played the engine's own moves, but it misjudged {stake}: the best now is {best}."),
        })
    }

    fn advance(&mut self, legal_move: G::Move) {
        self.attempt.history.play(legal_move);
        let for_solver = |winner| if winner == self.attempt.solver { Ordering::Greater } else { Ordering::Less };
        let result = self.position().outcome().map(|end| end.winner.map_or(Ordering::Equal, for_solver));
        let position = self.position();
        let goes_on = || position.must_capture() || self.attempt.is_solvers_move() && position.combination().is_some();
        self.attempt.stage = match (self.aim, result) {
            (Aim::Combination, None) if !goes_on() => Stage::Solved,
            (_, None) => Stage::Waiting,
            (Aim::Win | Aim::Combination, Some(Ordering::Less | Ordering::Equal))
            | (Aim::Draw, Some(Ordering::Less)) => self.stage_on_missed_aim(),
            _ => Stage::Solved,
        };
    }

    /// The final stage when the aim is missed although no move was judged to fail. The user fails only after playing a
    /// move that scored less than the engine's best.
    fn stage_on_missed_aim(&self) -> Stage {
        if self.has_played_inferior { Stage::Failed } else { Stage::Solved }
    }

    pub(super) fn position(&self) -> &G {
        self.attempt.history.position()
    }

    fn line_of(&self, legal_move: G::Move) -> &Line<G::Move> {
        self.lines.iter().find(|line| line.moves[0] == legal_move).expect("every legal move has a line")
    }

    fn judge(&self, line: &Line<G::Move>) -> MoveVerdict {
        self.aim.judge(self.position(), line.value(), self.lines[0].value())
    }

    fn stake(&self) -> &'static str {
        if matches!(self.aim, Aim::Win | Aim::Combination) { "the win" } else { "the draw" }
    }

    /// A move with its score: "a7 (+12)".
    fn scored(&self, line: &Line<G::Move>) -> String {
        format!("{} ({})", self.position().format_move(line.moves[0]), line.value().text::<G>())
    }
}

/// The difference between two scores: "26 discs". `None` if either is a distance to the end of the game.
fn amount_lost<G: BoardGame>(value: Value, best: Value) -> Option<String> {
    // Each is rounded as it is printed, so that the figures shown add up.
    let shown = |value: Value| format!("{:.*}", G::SCORE_DECIMALS, value.score.to_f64()).parse().unwrap_or(0.0_f64);
    let amount = rounded::<2>(shown(best) - shown(value));
    (!value.is_end::<G>() && !best.is_end::<G>()).then(|| format!("{amount} {}", G::SCORE_UNIT))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score;
    use crate::reversi::Position;

    #[test]
    fn the_amount_lost_is_the_difference_of_the_scores_as_they_are_printed() {
        // These are 0.8 discs apart.
        let [played, best] = [Score(19), Score(122)].map(Value::estimate);
        assert_eq!([played, best].map(Value::text::<Position>), ["+0.1", "+1.0"]);
        assert_eq!(amount_lost::<Position>(played, best).unwrap(), "0.9 discs");
    }
}
