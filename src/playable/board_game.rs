//! All that the commands need of a board game, besides its rules, its notation and its search.

use super::MatchRules;
use super::chances::Curve;
use super::starts::NamedStart;
use super::view::{Cell, Piece, Pieces, Surface};
use crate::engine::{Searchable, Settings};
use crate::game::{Colour, Record, Score};
use crate::notation::Notation;
use crate::search::Line;

pub(crate) trait BoardGame: Searchable + Notation {
    // The board as people see and handle it.

    /// Cells along one side of the board: 8 or 10.
    const SIDE: u8;
    const SURFACE: Surface;
    /// The lead, in discs or men, that fills three quarters of the evaluation bar.
    const CLEAR_LEAD: f64;

    /// What people type for a cell, in lower case: "d3" or "27". `None` for one that is never played on.
    fn cell_name(cell: Cell) -> Option<String>;

    /// What stands on a cell. It is asked of every cell, named or not.
    fn piece_at(&self, cell: Cell) -> Option<Piece>;

    /// The position with these pieces, or the reason why no game could have it.
    fn arranged(pieces: &Pieces, to_move: Colour, rules: Self::Rules) -> Result<Self, String>;

    /// The cells that a person picks, in order, to make a legal move: in Reversi the disc's square; in draughts the
    /// piece, then each square that it lands on. A huff may begin with the piece to remove.
    ///
    /// If one move's path is a prefix of another's, the shorter move is made by picking its last cell twice. If several
    /// moves have the same path, the first is played, and the others can be typed in full. A move with an empty path
    /// gets a key and a button instead, labelled by `format_move`.
    ///
    /// The last cell is marked as the last move. Flips and captures are found by comparing positions.
    fn path(&self, legal_move: Self::Move) -> Vec<Cell>;

    // The game in sentences.

    /// The game's name in a heading.
    const TITLE: &'static str;

    /// The number of moves made, if the board shows it, as in Reversi. With `None`, moves are numbered in pairs.
    fn moves_made(&self) -> Option<usize> {
        None
    }

    /// A sentence for a person whose turn is unusual: "You must capture."
    fn instruction(&self) -> Option<String>;

    /// A sentence that reports a legal move. Forced passes are played by the program, and reported like other moves.
    fn announce(&self, legal_move: Self::Move) -> Option<String>;

    /// What the first move of `line` gives away, if the rest of the line shows something obvious: "a1".
    fn concession(&self, line: &[Self::Move]) -> Option<String>;

    /// A sentence that says how a finished game came out, and why: "Black wins, 40 to 24."
    fn verdict(&self) -> String;

    // Rule sets and openings.

    /// Each rule set, the default first, with one line of under 50 characters for the menu.
    fn rule_sets() -> Vec<(Self::Rules, &'static str)>;

    /// The rules in a few short paragraphs.
    fn rules_explained(rules: Self::Rules) -> Vec<String>;

    /// Distinct openings that leave the game level: a transcript a line, with `#` comments.
    fn balanced_openings(rules: Self::Rules) -> &'static str;

    fn match_rules(_rules: Self::Rules) -> MatchRules {
        MatchRules::default()
    }

    /// The start with the second side to move, under rules by which either side may begin.
    fn second_start(_rules: Self::Rules) -> Option<Self> {
        None
    }

    /// The named openings and practice games. Their records must use `rules`.
    fn named_starts(_rules: Self::Rules) -> Vec<NamedStart<Self>> {
        Vec::new()
    }

    /// The customary name of exactly this position. It is displayed until a later position has a name.
    fn opening_name(&self) -> Option<&'static str> {
        None
    }

    /// The name of the latest position of `record` that has one.
    fn opening_of(record: &Record<Self>) -> Option<&'static str> {
        let earlier = || record.steps().filter_map(|(position, _)| position.opening_name()).last();
        record.last().opening_name().or_else(earlier)
    }

    /// A standard opening suite that `--openings` accepts by name: one transcript a line.
    fn named_openings(_name: &str) -> Option<&'static str> {
        None
    }

    // Advice.

    /// The smallest difference between two estimates that shows one move to be worse.
    const SIGNIFICANT_DIFFERENCE: Score;

    // Each phrase is printed after a move's name. It describes the first move of a searched line, so that it agrees
    // with the search. The most important phrases come first, and there may be none.

    /// What is good about a move and not true of its `rival`: "takes the corner h8".
    fn merits(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// What is bad about a move and not true of its `rival`: "lets White take a1".
    fn faults(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// The advice from the game's historical source that a move follows, in the source's words.
    fn maxims(&self, _legal_move: Self::Move) -> Vec<String> {
        Vec::new()
    }

    /// Each term's contribution to the hand-crafted evaluation, for the side to move.
    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)>;

    /// Whether the search shows `line` to be worse than `best`.
    fn is_worse(line: &Line<Self::Move>, best: &Line<Self::Move>) -> bool {
        let is_proven = line.value().ceiling().is_some() && best.value().floor().is_some();
        best.score - line.score >= if is_proven { Score::STEP } else { Self::SIGNIFICANT_DIFFERENCE }
    }

    /// A warning for each line that is worse than the best and shows why: "b2 lets White take a1". `lines` are sorted
    /// best first.
    fn warnings(&self, lines: &[Line<Self::Move>]) -> Vec<String> {
        let warning = |line: &Line<Self::Move>| {
            let fault = self.faults(line, lines.first()).into_iter().next()?;
            Some(format!("{} {fault}", self.format_move(line.moves[0])))
        };
        lines.iter().filter(|line| Self::is_worse(line, &lines[0])).filter_map(warning).collect()
    }

    // Combinations, in a game where captures are compulsory.

    fn has_combinations(_rules: Self::Rules) -> bool {
        false
    }

    /// Both sides' moves in a sacrifice that wins material or the game by force.
    fn combination(&self) -> Option<Vec<Self::Move>> {
        None
    }

    /// The `combination`, if `first` begins it.
    fn combination_from(&self, first: Self::Move) -> Option<Vec<Self::Move>> {
        self.combination().filter(|line| line[0] == first)
    }

    fn must_capture(&self) -> bool {
        false
    }

    // Reviews.

    /// The search budgets and thresholds of a review.
    const REVIEW: ReviewScale;

    /// How far the game has gone, from 0 to 1.
    fn stage(&self) -> f64;

    /// How far behind a side must be estimated to be, here, for its game to count as lost.
    fn losing_margin(&self) -> Score;

    /// This position with any draw by rule cleared, for a game whose players played on without claiming the draw.
    fn with_draw_unclaimed(self) -> Self {
        self
    }

    /// The expected score, from 0 to 1, of a side with `lead` in this position.
    fn chance(&self, lead: Score) -> f64 {
        Self::REVIEW.chances.chance(lead, self.stage())
    }
}

/// How hard a review searches a game's positions, and what it calls a mistake.
#[derive(Clone, Copy)]
pub(crate) struct ReviewScale {
    /// The node budgets of a review's quick, second and deep passes.
    pub(crate) nodes: [u64; 3],
    /// With this many empty squares or fewer, a review solves every position, whatever the cost.
    pub(crate) solved_at: Option<u32>,
    /// The cap on a lead. A won game is worth no more than this.
    pub(crate) decisive: Score,
    /// The least estimated loss that may be called a mistake.
    pub(crate) mistake: Score,
    /// An estimated lead or difference below this is within the search's error.
    pub(crate) slight: Score,
    /// Converts a lead to a winning chance in games between people.
    pub(crate) chances: Curve,
}
