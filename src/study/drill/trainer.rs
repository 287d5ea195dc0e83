//! A series of puzzles. Both the plain-text interface and the full screen drive it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::attempt::{Attempt, Exercise, Stage};
use super::examiner::Examiner;
use super::progress::Card;
use super::puzzle::Puzzle;
use super::supply::{Supplied, Supply};
use crate::engine::background::{Background, Job};
use crate::engine::{Engine, Request, Settings, SettingsError};
use crate::play::game_match::Notice;
use crate::playable::BoardGame;
use crate::search::Line;
use crate::text::printable;

enum EngineReply<G: BoardGame> {
    Exercise(Card, Box<Exercise<G>>),
    /// A card that is not a puzzle, with the reason.
    Skipped(Card, &'static str),
    /// The search result for the current position.
    Lines(Vec<Line<G::Move>>),
    /// The user's move, and the deeper search's lines for that move and the best one.
    SecondLook(G::Move, Vec<Line<G::Move>>),
    /// There are no more puzzles. Holds the error, if one was the cause.
    End(Option<String>),
}

pub(crate) struct Trainer<G: BoardGame> {
    engine: Background<Engine<G>>,
    examiner: Examiner,
    /// Shared with the job that finds the next puzzle.
    supply: Arc<Mutex<Supply<G>>>,
    job: Option<Job<EngineReply<G>>>,
    /// The current exercise in its initial state.
    as_set: Option<(Card, Exercise<G>)>,
    /// The exercise before that one in its initial state, if it was failed.
    just_failed: Option<(Card, Exercise<G>)>,
    /// The exercise that `undo` has gone back from, which comes next.
    postponed: Option<(Card, Exercise<G>)>,
    /// `None` between exercises.
    exercise: Option<Exercise<G>>,
    /// A move that the user made before the engine had scored it, or that the deeper search is checking.
    early_move: Option<G::Move>,
    /// Whether the current puzzle has been counted. Only the first attempt counts.
    is_counted: bool,
    /// In this run, the puzzles solved and failed.
    pub(crate) tally: (u64, u64),
    /// In this run, the cards that turned out not to be puzzles.
    pub(crate) skipped: usize,
    /// The puzzles solved and failed in all runs.
    pub(crate) totals: (u64, u64),
    notices: Vec<Notice>,
}

impl<G: BoardGame> Trainer<G> {
    pub(crate) fn new(supply: Supply<G>, flags: &Settings) -> Result<Self, SettingsError> {
        let examiner = Examiner::new::<G>(flags);
        let (engine, totals, supply) =
            (Background::new(&examiner.settings)?, supply.progress.totals(), Arc::new(Mutex::new(supply)));
        let mut trainer = Self {
            engine,
            examiner,
            supply,
            job: None,
            as_set: None,
            just_failed: None,
            postponed: None,
            exercise: None,
            early_move: None,
            is_counted: false,
            tally: (0, 0),
            skipped: 0,
            totals,
            notices: Vec::new(),
        };
        trainer.next();
        Ok(trainer)
    }

    /// `None` between exercises.
    pub(crate) fn attempt(&self) -> Option<&Attempt<G>> {
        self.exercise.as_ref().map(Exercise::attempt)
    }

    /// `None` when there are no more puzzles.
    pub(crate) fn stage(&self) -> Option<Stage> {
        self.job.as_ref().map(|_| Stage::Waiting).or(self.attempt().map(|attempt| attempt.stage))
    }

    /// Takes the notices since the last call.
    pub(crate) fn notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Handles the engine's next answer, if it comes within `timeout`.
    pub(crate) fn poll(&mut self, timeout: Duration) {
        let Some(answer) = self.job.as_ref().and_then(|job| job.report(timeout)) else { return };
        self.job = None;
        match (answer, &mut self.exercise) {
            (EngineReply::Exercise(card, exercise), _) => self.set(card, *exercise),
            (EngineReply::Skipped(card, reason), _) => {
                self.notices.push(Notice::News(printable(format!("{} Skipped: {reason}.", card.about).trim_start())));
                self.skipped += 1;
                self.next();
            }
            (EngineReply::SecondLook(played, lines), Some(Exercise::Puzzle(puzzle))) => {
                puzzle.reconsider(lines);
                self.early_move = None;
                self.judge(played);
            }
            (EngineReply::Lines(lines), Some(Exercise::Puzzle(puzzle))) => {
                let ply = puzzle.attempt.history.ply();
                self.notices.extend(puzzle.take_search_result(lines).map(Notice::Caution));
                self.go_on(ply);
                self.early_move.take().into_iter().for_each(|early| self.play(early));
            }
            (EngineReply::End(fault), _) => self.notices.extend(fault.map(|fault| Notice::Warning(printable(&fault)))),
            (EngineReply::Lines(_) | EngineReply::SecondLook(..), _) => {}
        }
    }

    fn set(&mut self, card: Card, exercise: Exercise<G>) {
        let again = if card.has_failed() { "You failed this one before. " } else { "" };
        self.notices.push(Notice::News(printable(&format!("{again}{}", card.about))));
        (self.as_set, self.is_counted) = (Some((card, exercise)), false);
        self.retry();
    }

    /// The position, if it is the user's move.
    pub(crate) fn asked(&self) -> Option<&G> {
        let attempt = self.attempt().filter(|_| self.early_move.is_none())?;
        (attempt.is_solvers_move() && matches!(attempt.stage, Stage::Asking | Stage::Waiting))
            .then(|| attempt.history.position())
    }

    /// Makes a legal move in the position that is `asked`.
    pub(crate) fn play(&mut self, legal_move: G::Move) {
        self.early_move = self.job.is_some().then_some(legal_move);
        let puzzle = match self.exercise.as_mut().filter(|exercise| exercise.attempt().stage == Stage::Asking) {
            Some(Exercise::Puzzle(puzzle)) if puzzle.would_fail_unproven(legal_move) => puzzle,
            Some(_) => return self.judge(legal_move),
            None => return,
        };
        let position = puzzle.position().clone();
        (puzzle.attempt.stage, self.early_move) = (Stage::Waiting, Some(legal_move));
        self.ask(move |examiner, engine, stop| {
            EngineReply::SecondLook(legal_move, examiner.second_look(engine, &position, legal_move, stop))
        });
    }

    fn judge(&mut self, legal_move: G::Move) {
        let Some(exercise) = &mut self.exercise else { return };
        let (ply, remark) = (exercise.attempt().history.ply(), exercise.play(legal_move));
        let has_failed = exercise.attempt().stage == Stage::Failed;
        self.notices.push(if has_failed { Notice::Caution(remark) } else { Notice::News(remark) });
        self.go_on(ply + 1);
    }

    pub(crate) fn give_up(&mut self) {
        if let Some(exercise) = self.exercise.as_mut().filter(|exercise| exercise.attempt().stage == Stage::Asking) {
            self.notices.push(Notice::Caution(exercise.give_up()));
            self.count(false);
        }
    }

    /// Restarts the current puzzle.
    pub(crate) fn retry(&mut self) {
        if let Some((_, exercise)) = &self.as_set {
            self.notices.push(Notice::News(exercise.task()));
            (self.exercise, self.job, self.early_move) = (Some(exercise.clone()), None, None);
        }
    }

    /// Restarts the current puzzle or, before its first move, the one that has just been failed.
    pub(crate) fn undo(&mut self) {
        let first_ply = self.as_set.as_ref().map(|(_, exercise)| exercise.attempt().history.ply());
        let is_untouched = self.attempt().map(|attempt| attempt.history.ply()) == first_ply;
        if let Some(failed) = self.just_failed.take_if(|_| is_untouched) {
            (self.postponed, self.is_counted) = (self.as_set.replace(failed), true);
        }
        self.retry();
    }

    /// Moves on to the next puzzle. An unfinished puzzle is not counted.
    pub(crate) fn next(&mut self) {
        if let Some(exercise) = self.exercise.take() {
            self.just_failed = self.as_set.take().filter(|_| exercise.attempt().stage == Stage::Failed);
        }
        self.early_move = None;
        if let Some((card, exercise)) = self.postponed.take() {
            return self.set(card, exercise);
        }
        let supply = Arc::clone(&self.supply);
        self.ask(move |examiner, engine, stop| {
            let mut supply = locked(&supply);
            let Supplied { card, lines } = match supply.next(stop) {
                Ok(Some(supplied)) => supplied,
                end => return EngineReply::End(end.err()),
            };
            if let Some(recital) = supply.recital(&card) {
                return EngineReply::Exercise(card, Box::new(Exercise::Recital(recital)));
            }
            let Some(position) = card.position::<G>() else { return EngineReply::End(None) };
            let blamed = card.blamed.as_ref().and_then(|text| position.parse_move(text).ok());
            // The puzzle must not depend on what was searched before it.
            engine.clear();
            let lines = lines.unwrap_or_else(|| examiner.all_moves(engine, &position, None, stop));
            let unless_excused =
                |puzzle: Puzzle<G>| blamed.and_then(|blamed| puzzle.excuse(blamed)).map_or(Ok(puzzle), Err);
            match Puzzle::new(&position, lines, supply.is_played_out()).and_then(unless_excused) {
                Ok(puzzle) => EngineReply::Exercise(card, Box::new(Exercise::Puzzle(puzzle))),
                Err(reason) => {
                    supply.skip(&card);
                    EngineReply::Skipped(card, reason)
                }
            }
        });
    }

    fn ask(&mut self, work: impl FnOnce(&Examiner, &mut Engine<G>, &AtomicBool) -> EngineReply<G> + Send + 'static) {
        let examiner = self.examiner.clone();
        // The receiver is gone after a restart, or once the user has quit.
        self.job =
            Some(self.engine.start(move |engine, stop, reports| _ = reports.send(work(&examiner, engine, stop))));
    }

    /// Reports the moves from `ply` on, and then counts the puzzle or asks the engine.
    fn go_on(&mut self, ply: usize) {
        let Some(exercise) = &self.exercise else { return };
        let Attempt { history, stage, .. } = exercise.attempt();
        let reports = (ply..history.ply()).filter_map(|ply| history.position_at(ply).announce(history.move_at(ply)));
        self.notices.extend(reports.map(Notice::News));
        let position = history.position().clone();
        let verdict = position.outcome().map(|_| position.verdict());
        match (stage, exercise) {
            (Stage::Asking, _) | (Stage::Waiting, Exercise::Recital(_)) => {}
            (Stage::Failed, _) => {
                self.notices.extend(verdict.map(Notice::Caution));
                self.count(false);
            }
            (Stage::Solved, _) => {
                self.notices.push(Notice::News(verdict.map_or("Solved!".into(), |verdict| verdict + " Solved!")));
                self.count(true);
            }
            (Stage::Waiting, &Exercise::Puzzle(Puzzle { ref attempt, aim, .. })) if attempt.is_solvers_move() => self
                .ask(move |examiner, engine, stop| {
                    EngineReply::Lines(examiner.all_moves(engine, &position, Some(aim), stop))
                }),
            (Stage::Waiting, _) => self.ask(move |_, engine, stop| {
                EngineReply::Lines(engine.judge(&position, &Request { stop: Some(stop), ..Request::default() }).lines)
            }),
        }
    }

    fn count(&mut self, solved: bool) {
        let Some((card, ..)) = self.as_set.as_ref().filter(|_| !std::mem::replace(&mut self.is_counted, true)) else {
            return;
        };
        *(if solved { &mut self.tally.0 } else { &mut self.tally.1 }) += 1;
        let mut supply = locked(&self.supply);
        self.notices.extend(supply.record(card, solved).err().map(|fault| Notice::Warning(printable(&fault))));
        self.totals = supply.progress.totals();
    }

    /// "Solved 3 of 4; 40 of 61 in all."
    pub(crate) fn summary(&self) -> String {
        let [now, ever] = [self.tally, self.totals].map(|(solved, failed)| format!("{solved} of {}", solved + failed));
        format!("Solved {now}; {ever} in all.")
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
