//! What one player's games add up to: by colour, by opening and by phase, and the mistakes that recur.

use std::collections::BTreeMap;

use super::summary::{Review, Tally};
use crate::game::Colour;
use crate::playable::BoardGame;
use crate::sort::SortFew;
use crate::study::archive::{Results, winner_of};

/// Each is a third of the game's length, as `BoardGame::stage` measures it.
pub(crate) const PHASES: [&str; 3] = ["Opening", "Midgame", "Endgame"];

/// Some of the player's games, or one phase of them all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Part {
    pub(crate) results: Results,
    pub(crate) tally: Tally,
}

/// A mistake in one position, or its mirror images.
pub(crate) struct Habit {
    /// The moves before it and the mistake, in the first game that had it.
    pub(crate) line: String,
    pub(crate) best: String,
    pub(crate) times: usize,
}

#[derive(Default)]
pub(crate) struct Season {
    pub(crate) colours: BTreeMap<String, Part>,
    /// By the opening's name and the player's colour. Games without a name are left out.
    pub(crate) openings: BTreeMap<String, Part>,
    pub(crate) phases: [Part; 3],
    /// By the digests of the positions before and after the mistake.
    mistakes: BTreeMap<[u64; 2], Habit>,
}

impl Season {
    pub(crate) fn add<G: BoardGame>(&mut self, review: &Review<G>, side: Colour) {
        let opening = review.opening().map(|name| self.openings.entry(format!("{name} as {side}")).or_default());
        for part in opening.into_iter().chain([self.colours.entry(format!("As {side}")).or_default()]) {
            part.results.add(winner_of(&review.record), side);
            review.moves_of(side).for_each(|judged| part.tally.add_move(judged));
        }
        for judged in review.moves_of(side) {
            let phase = (judged.position.stage() * PHASES.len() as f64) as usize;
            self.phases[phase.min(PHASES.len() - 1)].tally.add_move(judged);
            if judged.is_mistake() {
                let position = &judged.position;
                let key = [position, &position.after(judged.played())].map(|either| either.canonical().digest());
                let habit = self.mistakes.entry(key).or_insert_with(|| Habit {
                    line: review.record.cut_after(judged.number).map(|line| line.transcript()).unwrap_or_default(),
                    best: position.format_move(judged.best()),
                    times: 0,
                });
                habit.times += 1;
            }
        }
    }

    /// The mistakes that were made more than once, the commonest first.
    pub(crate) fn habits(&self) -> Vec<&Habit> {
        let mut habits: Vec<_> = self.mistakes.values().filter(|habit| habit.times > 1).collect();
        habits.sort_few_by(|one, other| other.times.cmp(&one.times).then(one.line.cmp(&other.line)));
        habits
    }
}
