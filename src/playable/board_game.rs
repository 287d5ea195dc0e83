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

    /// The cells that a person picks, one after another, to make a legal move: the square of a
    /// disc; or a man, then each square that it lands on. A huff may begin with the piece to remove.
    ///
    /// One move's path may be the beginning of another's; the last cell is then picked twice. Of
    /// moves with the same path the first is played, and the others can be typed in full.
    /// A move with an empty path is a word: it gets a key and a button, labelled by `format_move`.
    ///
    /// The last cell is marked as the last move. Flips and captures are found by comparing positions.
    fn path(&self, legal_move: Self::Move) -> Vec<Cell>;

    // The game in sentences.

    /// The game's name in a heading.
    const TITLE: &'static str;

    /// How many moves have been made, in a game whose board shows that. In any other, moves are counted in pairs.
    fn moves_made(&self) -> Option<usize> {
        None
    }

    /// A sentence for a person whose turn is unusual: "You must capture."
    fn instruction(&self) -> Option<String>;

    /// A sentence that reports a legal move. Forced passes are played by the program, and reported like other moves.
    fn announce(&self, legal_move: Self::Move) -> Option<String>;

    /// What the first move of `line` hands to the other side, if the rest of it shows something plain: "a1".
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

    /// The starts on offer. Their records must be under `rules`.
    fn named_starts(_rules: Self::Rules) -> Vec<NamedStart<Self>> {
        Vec::new()
    }

    /// The customary name of this very position. It stays on show until another has one.
    fn opening_name(&self) -> Option<&'static str> {
        None
    }

    /// The name of the latest position of `record` that has one.
    fn opening_of(record: &Record<Self>) -> Option<&'static str> {
        let earlier = || record.steps().filter_map(|(position, _)| position.opening_name()).last();
        record.last().opening_name().or_else(earlier)
    }

    /// A customary set of openings, which `--openings` takes by its name: a transcript a line.
    fn named_openings(_name: &str) -> Option<&'static str> {
        None
    }

    // Advice.

    /// The least difference between two estimates that shows one move to be the worse.
    const TELLING: Score;

    // Each phrase follows a move's name, and is about the first move of a line that the search found, so that it
    // agrees with the search. The weightiest come first, and there may be none.

    /// What is good about a move, and is not so of its `rival`: "takes the corner h8".
    fn merits(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// What is bad about a move, and is not so of its `rival`: "lets White take a1".
    fn faults(&self, line: &Line<Self::Move>, rival: Option<&Line<Self::Move>>) -> Vec<String>;

    /// What the game's old source would praise in a move, in its own words.
    fn maxims(&self, _legal_move: Self::Move) -> Vec<String> {
        Vec::new()
    }

    /// Each term's share of the hand-made evaluation, for the side to move.
    fn terms(&self, settings: &Settings) -> Vec<(&'static str, Score)>;

    /// Whether the search shows `line` to be worse than `best`.
    fn is_worse(line: &Line<Self::Move>, best: &Line<Self::Move>) -> bool {
        let is_proven = line.value().ceiling().is_some() && best.value().floor().is_some();
        best.score - line.score >= if is_proven { Score::STEP } else { Self::TELLING }
    }

    /// Against each of `lines`, which are best first, that is worse than the first and shows why: "b2 lets White take a1".
    fn warnings(&self, lines: &[Line<Self::Move>]) -> Vec<String> {
        let warning = |line: &Line<Self::Move>| {
            let fault = self.faults(line, lines.first()).into_iter().next()?;
            Some(format!("{} {fault}", self.format_move(line.moves[0])))
        };
        lines.iter().filter(|line| Self::is_worse(line, &lines[0])).filter_map(warning).collect()
    }

    // Reviews.

    /// The searches and thresholds by which its moves are judged.
    const REVIEW: ReviewScale;

    /// How far the game has gone, from 0 to 1.
    fn stage(&self) -> f64;

    /// How far behind a side must be estimated to be, here, for its game to count as lost.
    fn losing_margin(&self) -> Score;

    /// A position that a rule has drawn, as it stands for players who go on without claiming the draw.
    fn with_draw_unclaimed(self) -> Self {
        self
    }

    /// The points, from 0 to 1, that a side with `lead` can expect from here.
    fn chance(&self, lead: Score) -> f64 {
        Self::REVIEW.chances.chance(lead, self.stage())
    }
}

/// How hard a review searches a game's positions, and what it calls a mistake.
#[derive(Clone, Copy)]
pub(crate) struct ReviewScale {
    /// The nodes of a review's search in its quick, second and deep passes.
    pub(crate) nodes: [u64; 3],
    /// From this many empty squares a review solves every position, whatever that takes.
    pub(crate) solved_at: Option<u32>,
    /// The most by which an estimate is moved towards that of a ply less, for the swing between odd and even depths.
    pub(crate) swing: Score,
    /// The greatest lead that counts. A won game is worth no more.
    pub(crate) decisive: Score,
    /// The least estimated loss that may be called a mistake.
    pub(crate) mistake: Score,
    /// An estimated lead, or a difference, below this is lost in the search's own error.
    pub(crate) slight: Score,
    /// What a lead is worth between people.
    pub(crate) chances: Curve,
}
