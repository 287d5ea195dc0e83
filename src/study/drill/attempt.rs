//! One try at a puzzle: what is asked, and what each move makes of it.

use std::cmp::Ordering;

use crate::game::{Colour, Record, Score};
use crate::play::history::History;
use crate::review::Reviewable;
use crate::search::{Analysis, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The engine is at work.
    Waiting,
    /// It is the user's move.
    Asking,
    Solved,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Win,
    Draw,
    /// Lose no more than best play does, to the end of the game.
    BestScore,
    /// One good move, where nothing can be proven.
    GoodMove,
}

pub(crate) struct Attempt<G: Reviewable> {
    pub(crate) history: History<G>,
    pub(crate) solver: Colour,
    pub(crate) stage: Stage,
    aim: Aim,
    /// Of the position on the board, best first.
    lines: Vec<Line<G::Move>>,
    /// What would have been better than the move that failed.
    pub(crate) solution: Option<G::Move>,
}

impl<G: Reviewable> Attempt<G> {
    /// `analysis` has a line for every move of `position`, in which the game goes on.
    pub(super) fn new(position: &G, analysis: Analysis<G::Move>) -> Self {
        let (best, lines) = (&analysis.lines[0], &analysis.lines);
        let is_at_stake = lines.iter().any(|line| result(line) != result(best));
        let aim = match result(best) {
            Some(Ordering::Greater) if is_at_stake => Aim::Win,
            Some(Ordering::Equal) if is_at_stake && G::CAN_BE_SOLVED => Aim::Draw,
            Some(_) if G::CAN_BE_SOLVED => Aim::BestScore,
            _ => Aim::GoodMove,
        };
        let history = History::new(&Record::new(position.clone()));
        Self { history, solver: position.to_move(), stage: Stage::Asking, aim, lines: analysis.lines, solution: None }
    }

    /// "Black to play and win. 2 of the 7 moves will do."
    pub(super) fn task(&self) -> String {
        let aim = match self.aim {
            Aim::Win => "and win".into(),
            Aim::Draw => "and draw".into(),
            Aim::BestScore => format!("for the best result, {}", describe::<G>(&self.lines[0])),
            Aim::GoodMove => "a good move".into(),
        };
        let good = self.lines.iter().filter(|line| self.keeps_aim(line)).count();
        format!("{} to play {aim}. {good} of the {} moves will do.", self.solver, self.lines.len())
    }

    /// Makes the user's legal move, and says what it lost.
    pub(super) fn play(&mut self, legal_move: G::Move) -> String {
        let (position, best) = (self.history.position().clone(), &self.lines[0]);
        let line = self.lines.iter().find(|line| line.moves[0] == legal_move).expect("every legal move has a line");
        let [played, better] =
            [line, best].map(|line| format!("{} ({})", position.spell_move(line.moves[0]), describe::<G>(line)));
        let loss = match G::plies_to_end(best.score).or(G::plies_to_end(line.score)) {
            Some(_) => "time".into(),
            None => format!("{} {}", ((best.score - line.score).to_f64() * 10.0).round() / 10.0, G::SCORE_UNIT),
        };
        if !self.keeps_aim(line) {
            let lost = match self.aim {
                Aim::Win => "the win",
                Aim::Draw => "the draw",
                Aim::BestScore | Aim::GoodMove if G::plies_to_end(line.score).is_some() => "the game",
                Aim::BestScore | Aim::GoodMove => &loss,
            };
            let amount = if matches!(self.aim, Aim::Win | Aim::Draw) && G::CAN_BE_SOLVED {
                format!(", and {loss}")
            } else {
                String::new()
            };
            (self.stage, self.solution) = (Stage::Failed, Some(best.moves[0]));
            return format!("{played} loses {lost}{amount}. Best was {better}.");
        }
        let remark = if line.score == best.score {
            format!("{played} is best.")
        } else {
            format!("{played} will do, but loses {loss} to {better}.")
        };
        self.advance(legal_move);
        if self.aim == Aim::GoodMove {
            self.stage = Stage::Solved;
        }
        remark
    }

    /// Counts as a failure.
    pub(super) fn give_up(&mut self) -> String {
        let best = &self.lines[0];
        (self.stage, self.solution) = (Stage::Failed, Some(best.moves[0]));
        format!("The best move is {} ({}).", self.history.position().spell_move(best.moves[0]), describe::<G>(best))
    }

    /// Takes the engine's word on the position on the board: the defence's move, or the scores of the user's.
    pub(super) fn hear(&mut self, analysis: Analysis<G::Move>) {
        match analysis.best_move() {
            Some(defence) if self.history.position().to_move() != self.solver => self.advance(defence),
            _ => (self.lines, self.stage) = (analysis.lines, Stage::Asking),
        }
    }

    fn advance(&mut self, legal_move: G::Move) {
        self.history.play(legal_move);
        self.stage = if self.history.position().outcome().is_some() { Stage::Solved } else { Stage::Waiting };
    }

    fn keeps_aim(&self, line: &Line<G::Move>) -> bool {
        let loss = self.lines[0].score - line.score;
        match self.aim {
            _ if loss == Score::ZERO => true,
            Aim::Win => result(line) == Some(Ordering::Greater),
            Aim::Draw | Aim::BestScore => false,
            Aim::GoodMove => loss + loss < G::MISTAKE,
        }
    }
}

/// Whether a line wins, draws or loses, if that is proven.
fn result<M>(line: &Line<M>) -> Option<Ordering> {
    line.value().result()
}

fn describe<G: Reviewable>(line: &Line<G::Move>) -> String {
    line.value().text::<G>()
}
