//! Reversi as a game that the engine plays.

use std::sync::Arc;

use super::settings::{Eval, Settings, SettingsError};
use super::{Goal, Playable, levels};
use crate::game::Score;
use crate::reversi::eval::Evaluator;
use crate::reversi::eval::classic::Classic;
use crate::reversi::eval::learned::Learned;
use crate::reversi::kernel::{KernelChoice, with_kernel};
use crate::reversi::plan::Plan;
use crate::reversi::tree::{Memory, ReversiTree};
use crate::reversi::{Move, Position, advice, book};
use crate::search::{Analysis, Job, deepen};

pub(crate) struct Brain {
    kernel: KernelChoice,
    evaluation: Evaluation,
    memory: Memory,
}

enum Evaluation {
    Classic(Classic),
    Learned(Arc<Learned>),
}

impl Playable for Position {
    type Brain = Brain;

    const CAN_BE_SOLVED: bool = true;

    fn brain(settings: &Settings, threads: usize) -> Result<Brain, SettingsError> {
        let classic = || Classic::with(&settings.weights).map(Evaluation::Classic).map_err(SettingsError);
        let evaluation = match &settings.eval {
            // A weight can only be meant for the classic evaluation.
            None if !settings.weights.is_empty() => classic()?,
            Some(Eval::Classic) => classic()?,
            Some(_) if !settings.weights.is_empty() => {
                return Err(SettingsError("only the classic evaluation has weights to set; add eval=classic".into()));
            }
            None | Some(Eval::Learned) => Evaluation::Learned(Learned::embedded().map_err(SettingsError)?),
            Some(Eval::File(path)) => Evaluation::Learned(Learned::from_file(path).map_err(SettingsError)?),
        };
        let memory = Memory::new(threads)
            .map_err(|cause| SettingsError(format!("no room for {threads} threads ({cause}); ask for fewer")))?;
        Ok(Brain { kernel: KernelChoice::chosen(), evaluation, memory })
    }

    fn forget(brain: &mut Brain) {
        brain.memory.clear();
    }

    fn search(&self, brain: &Brain, settings: &Settings, goal: Goal, job: &Job<Move>) -> Analysis<Move> {
        let to_the_end = goal != Goal::Estimate || self.is_to_be_solved(settings);
        let plan = Plan {
            empties: self.empties(),
            depth: settings.depth.filter(|_| !to_the_end),
            solve: to_the_end,
            sign_only: goal == Goal::WinLossDraw,
            selective: settings.selective != Some(false),
        };
        match &brain.evaluation {
            Evaluation::Classic(classic) => search_with(classic, self, brain, plan, job),
            Evaluation::Learned(learned) => search_with(&**learned, self, brain, plan, job),
        }
    }

    fn is_to_be_solved(&self, settings: &Settings) -> bool {
        settings.exact_at.or(settings.depth).is_some_and(|most| self.empties() <= most)
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.empties())
    }

    fn level(level: u32) -> &'static str {
        levels::REVERSI[level as usize - 1]
    }

    fn moves_to_plan_for(&self) -> u32 {
        // Once the game is solved, which is by about 16 empties, its moves cost nothing.
        self.empties().saturating_sub(16) / 2 + 2
    }

    fn book_moves(&self, settings: &Settings) -> Vec<(Move, Score)> {
        let remembered = settings.level.is_none_or(|level| levels::remembers_book(level, self));
        if remembered { book::BUILT_IN.moves(self) } else { Vec::new() }
    }

    fn least_noise(&self, settings: &Settings) -> Score {
        settings.level.map_or(Score::ZERO, |_| levels::least_noise(self))
    }

    fn canonical(&self) -> Self {
        self.transformed(self.board().canonical().1)
    }

    fn explain(&self, legal_move: Move) -> Vec<String> {
        advice::merits(self, legal_move)
    }

    fn warnings(&self, legal_move: Move) -> Vec<String> {
        advice::faults(self, legal_move)
    }

    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)> {
        Classic::with(&settings.weights).unwrap_or_default().shares(self.board())
    }
}

fn search_with<E: Evaluator>(
    evaluator: &E,
    position: &Position,
    brain: &Brain,
    plan: Plan,
    job: &Job<Move>,
) -> Analysis<Move> {
    let passes = Plan { selective: plan.selective && evaluator.errors().is_some(), ..plan }.passes();
    with_kernel!(brain.kernel, |kernel| {
        let tree = ReversiTree::new(kernel, evaluator, position.rules(), &brain.memory);
        deepen(&tree, &tree.node(position.board()), passes, job)
    })
}
